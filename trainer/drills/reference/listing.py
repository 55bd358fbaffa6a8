"""The catalogue's entry for the reference positions."""

from trainer.backgammon.reference_file import reference_rows
from trainer.drills.contract import Game, Listing, Skill


def _same_series(skill: str) -> list[tuple[str, str]]:
    series = {row["key"]: row["series"] for row in reference_rows()}
    return [("reference", key) for key in series if series[key] == series.get(skill)]


REFERENCE = Listing(
    key="reference",
    game=Game.BACKGAMMON,
    title="Reference positions",
    blurb="Close-outs, holding games, roll positions and more: the winning chance and the money action.",
    lesson="reference-positions",
    code="reference.drill:REFERENCE",
    skills=tuple(Skill(row["key"], row["title"], float(row["commonness"])) for row in reference_rows()),
    is_facts=True,
    back_shows=_same_series,
)

LISTINGS = (REFERENCE,)
