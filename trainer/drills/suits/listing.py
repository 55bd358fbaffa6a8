"""The catalogue's entries for the suit combinations."""

from typing import NamedTuple

from trainer.bridge.suits.motifs import EntryPlay, Motif
from trainer.drills.contract import Game, Listing, Skill
from trainer.explain.suits.goal import Goal

MOTIF_SKILLS = (
    Skill(Motif.FINESSE_OR_DROP.value, "Finesse or drop", 1.0),
    Skill(Motif.LEADING_TOWARDS.value, "Leading towards honours", 0.9),
    Skill(Motif.DOUBLE_FINESSE.value, "Double finesses", 0.8),
    Skill(Motif.SAFETY_PLAY.value, "Safety plays", 0.7),
    Skill(Motif.DEEP_FINESSE.value, "Deep finesses", 0.6),
    Skill(Motif.DUCKING.value, "Ducking", 0.4),
    Skill(Motif.RESTRICTED_CHOICE.value, "Restricted choice in a suit", 0.3),
)

CLASSIC_SKILLS = (
    Skill("missing-q", "Missing the queen", 1.0),
    Skill("missing-k", "Missing the king", 0.9),
    Skill("missing-j", "Missing the jack", 0.9),
    Skill("missing-kq", "Missing the king and queen", 0.8),
    Skill("missing-qj", "Missing the queen and jack", 0.8),
    Skill("missing-kj", "Missing the king and jack", 0.8),
    Skill("missing-a", "Missing the ace", 0.6),
    Skill("missing-aj", "Missing the ace and jack", 0.6),
    Skill("missing-aq", "Missing the ace and queen", 0.6),
    Skill("missing-ak", "Missing the ace and king", 0.4),
    Skill("missing-three", "Missing three top honours", 0.4),
)

_MOTIFS = {"motif": tuple(motif.value for motif in Motif)}


class Fact(NamedTuple):
    north: str
    south: str
    target: int
    commonness: float

    @property
    def skill(self) -> Skill:
        title = f"{self.north} opposite {self.south}, {Goal(self.target).title}"
        return Skill(f"{self.north}-{self.south}-{self.target}".lower(), title, self.commonness)


FACTS = {
    fact.skill.key: fact
    for fact in (
        Fact("AQx", "xxx", 2, 0.9),
        Fact("AJT", "xxx", 2, 0.9),
        Fact("AKJxx", "xxx", 5, 0.9),
        Fact("AKJxx", "xxxx", 5, 0.9),
        Fact("AKQxx", "xxx", 5, 0.9),
        Fact("AKQx", "xxx", 4, 0.8),
        Fact("AQT", "xxx", 2, 0.8),
        Fact("AQT", "xxx", 3, 0.7),
        Fact("KQx", "xxx", 2, 0.7),
        Fact("KJx", "xxx", 1, 0.7),
        Fact("AJ9", "xxx", 2, 0.7),
        Fact("AKJx", "xxx", 3, 0.6),
        Fact("AQJxx", "xxx", 5, 0.6),
        Fact("AKQTx", "xx", 5, 0.5),
        Fact("AKQT", "xxx", 4, 0.5),
        Fact("AKxxx", "xxxx", 5, 0.5),
        Fact("AKxxx", "xxx", 4, 0.5),
        Fact("AQ9", "xxx", 2, 0.5),
        Fact("QTx", "xxx", 1, 0.4),
        Fact("AJTxx", "xxxx", 4, 0.4),
        Fact("KJ9x", "ATxx", 4, 0.4),
        Fact("AQxxx", "xxxx", 4, 0.4),
        Fact("AKT9x", "xxxx", 5, 0.3),
        Fact("AKQxxx", "xx", 6, 0.3),
        Fact("AKJTxx", "xx", 6, 0.3),
        Fact("AQJTxx", "xxxxx", 6, 0.2),
    )
}


SUIT_PLAY = Listing(
    key="suit-play",
    game=Game.BRIDGE,
    title="Play the suit",
    blurb="Play a suit combination card by card, against defenders who false-card.",
    lesson="what-is-a-finesse",
    code="suits.suit_play:SUIT_PLAY",
    skills=MOTIF_SKILLS,
    weight=1.0,
    at_table=True,
    focus_options=_MOTIFS,
)

SUIT_LINE = Listing(
    key="suit-line",
    game=Game.BRIDGE,
    title="Choose the line",
    blurb="Pick the best of a few lines: for a target, for most tricks, or at matchpoints.",
    lesson="suit-combinations",
    code="suits.suit_line:SUIT_LINE",
    skills=MOTIF_SKILLS,
    weight=0.4,
    at_table=True,
    focus_options=_MOTIFS,
)

SUIT_CLASSIC = Listing(
    key="suit-classic",
    game=Game.BRIDGE,
    title="Classic combinations",
    blurb="The standard combinations, by the honours missing, played card by card for each goal.",
    lesson="suit-combinations",
    code="suits.suit_classic:SUIT_CLASSIC",
    skills=CLASSIC_SKILLS,
    weight=0.6,
    at_table=True,
)

SUIT_ENTRIES = Listing(
    key="suit-entries",
    game=Game.BRIDGE,
    title="Entries",
    blurb="Play a suit with few entries: when to duck, unblock or overtake, and which card to run.",
    lesson="entries",
    code="suits.suit_entries:SUIT_ENTRIES",
    skills=(
        Skill(EntryPlay.DUCKING.value, "Ducking to keep an entry", 0.7),
        Skill(EntryPlay.ONE_ENTRY.value, "Few entries for a finesse", 0.6),
        Skill(EntryPlay.UNBLOCKING.value, "Unblocking", 0.55),
        Skill(EntryPlay.RUNNING.value, "Running the right card", 0.5),
        Skill(EntryPlay.OVERTAKING.value, "Overtaking", 0.35),
    ),
    weight=0.6,
    at_table=True,
)


def _on_the_back(skill: str) -> list[tuple[str, str]]:
    """The suit's other targets, and the three breaks that every back quotes."""
    same_suit = [("suit-chance", key) for key, fact in FACTS.items() if fact[:2] == FACTS[skill][:2]]
    return [*same_suit, *(("suit-break", key) for key in ("3-2", "2-2", "3-3"))]


SUIT_CHANCE = Listing(
    key="suit-chance",
    game=Game.BRIDGE,
    title="Suit chances",
    blurb="How often the best line succeeds with the standard combinations.",
    lesson="suit-chances",
    code="suits.suit_chance:SUIT_CHANCE",
    skills=tuple(fact.skill for fact in FACTS.values()),
    is_facts=True,
    back_shows=_on_the_back,
)

LISTINGS = (SUIT_PLAY, SUIT_CLASSIC, SUIT_ENTRIES, SUIT_LINE, SUIT_CHANCE)
