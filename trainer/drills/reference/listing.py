"""The catalogue's entry for the reference positions."""

from trainer.backgammon.reference import references
from trainer.drills.contract import Game, Listing, Skill


def _same_series(skill: str) -> list[tuple[str, str]]:
    series = {each.key: each.series for each in references()}
    return [("reference", key) for key in series if series[key] is series.get(skill)]


REFERENCE = Listing(
    key="reference",
    game=Game.BACKGAMMON,
    title="Reference positions",
    blurb="Close-outs, holding games, roll positions and more: the winning chance and the money action.",
    lesson="reference-positions",
    code="reference.drill:REFERENCE",
    skills=tuple(Skill(each.key, each.title, each.commonness) for each in references()),
    is_facts=True,
    back_shows=_same_series,
)

LISTINGS = (REFERENCE,)
