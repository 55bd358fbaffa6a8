"""The units in their order. Reading the list loads no drill."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Game, Tags
from trainer.drills.odds.listing import BREAKS
from trainer.folders import resource

Skills = tuple[tuple[str, str], ...]
"""The keys of a drill and of one of its skills."""


@dataclass(frozen=True, eq=False)
class Unit:
    key: str
    """Stored for ever. It names its lesson's file in resources/lessons/."""
    blurb: str
    skills: Skills
    focus: Tags = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return listing_for(self.skills[0][0]).game

    @property
    def title(self) -> str:
        return self._file[0].removeprefix("# ")

    @property
    def lesson(self) -> str:
        """Markdown, without the title."""
        return self._file[2].strip()

    @cached_property
    def _file(self) -> tuple[str, str, str]:
        return resource("lessons", f"{self.key}.md").read_text(encoding="utf-8").partition("\n")


def _of(drill: str, *skills: str) -> Skills:
    """With none named, all of them."""
    return tuple((drill, skill) for skill in skills or (each.key for each in listing_for(drill).skills))


def _cubes(doubling: Iterable[str], doubled: Iterable[str]) -> Skills:
    return _of("cube-action", *doubling) + _of("cube-take", *doubled)


def _suits(*motifs: str) -> Skills:
    return _of("suit-play", *motifs) + _of("suit-line", *motifs)


def _those(drill: str, wanted: Callable[[str], bool]) -> Skills:
    return tuple(skill for skill in _of(drill) if wanted(skill[1]))


_MONEY = {"stakes": "money"}
_MONEY_BEAR_OFF = {**_MONEY, "position_type": "bearoff"}
_TWO_AWAY = ("two-away", "against-two-away")
_REDOUBLES = ("redouble-trailing", "redouble-leading")
_ONE_HONOUR = ("missing-q", "missing-k", "missing-j", "missing-a")
_AFTER_A_PRE_EMPT = {fact.key for fact in BREAKS if fact.west_side}

PARTS: dict[str, tuple[Unit, ...]] = {
    "The cube for money": (
        Unit(
            "what-is-a-take-point",
            "Why it can be right to take a double in a game that you will usually lose.",
            _of("cube-take", "level"),
            _MONEY_BEAR_OFF,
        ),
        Unit(
            "cube-decisions",
            "The four answers to a cube decision, in bear-offs that you can count.",
            _of("cube-action", "level"),
            _MONEY_BEAR_OFF,
        ),
        Unit(
            "reading-the-board",
            "Race, position and threats, and what gammons do to a take.",
            _cubes(["level"], ["level"]),
            _MONEY,
        ),
        Unit("pip-count", "A quick, sure way to count a board.", _of("pip-count")),
        Unit(
            "races",
            "From the pip count to a winning chance, and so to the cube.",
            _of("race-cube", "long-race", "short-race"),
        ),
        Unit("counting-rolls", "The end of a bear-off, where pips mislead.", _of("race-cube", "rolls")),
        Unit("reference-positions", "Boards to know by heart, and to reason from.", _of("reference")),
    ),
    "The numbers of a score": (
        Unit("match-equity", "Your chance of the match from each score.", _of("match-equity")),
        Unit("take-points", "How the score moves the chance that you need to take.", _of("take-point")),
        Unit(
            "gammon-values",
            "When a gammon is worth twice as much as for money, and when nothing.",
            _of("gammon-value"),
        ),
        Unit(
            "woolsey-method",
            "Settle a take with a pencil and the table.",
            _of("woolsey-method", "take", "gammonish-take"),
        ),
        Unit(
            "woolsey-examples",
            "Play the four decisions of his 1982 article.",
            _of("woolsey-method", "last-roll", "shot", "race", "take"),
        ),
    ),
    "The cube at a score": (
        Unit(
            "trailing",
            "Doubling from behind, and being doubled in the lead.",
            _cubes(["trailing"], ["leading"]),
        ),
        Unit(
            "leading",
            "Doubling in the lead, and being doubled from behind.",
            _cubes(["leading"], ["trailing"]),
        ),
        Unit("two-away", "Dead cubes, free redoubles and wasted gammons.", _cubes(_TWO_AWAY, _TWO_AWAY)),
        Unit("after-crawford", "The automatic double and the free drop.", _of("cube-take", "free-drop")),
        Unit("redoubles", "Where the score matters most.", _cubes(_REDOUBLES, _REDOUBLES)),
        Unit("score-flip", "See where the answer changes while the board does not.", _of("score-flip")),
    ),
    "Against a human": (
        Unit(
            "bluffing",
            "Zare's price for a double that is wrong, against an opponent who may be too.",
            _of("bluff", "close-out", "even-race", "gin-lost"),
        ),
        Unit(
            "bluffing-at-a-score",
            "Bluffs with gammons about, and doubling when you are too good.",
            _of("bluff", "early-gammon", "gin-gammon"),
        ),
    ),
    "Playing one suit": (
        Unit(
            "what-is-a-finesse",
            "Win a trick with a card that is not the highest.",
            _of("suit-play", "leading-towards", "finesse-or-drop"),
        ),
        Unit(
            "suit-breaks",
            "How the missing cards are likely to divide.",
            _those("suit-break", lambda key: key not in _AFTER_A_PRE_EMPT),
        ),
        Unit(
            "suit-combinations",
            "Finesse or drop? Find where two lines differ, and add up.",
            _of("suit-line", "finesse-or-drop", "leading-towards"),
        ),
        Unit(
            "double-finesses",
            "Two honours missing: which card first?",
            _suits("double-finesse", "deep-finesse"),
        ),
        Unit("safety-plays", "Give up a trick to make sure of the rest.", _suits("safety-play", "ducking")),
        Unit("suit-chances", "How often the standard combinations come home.", _of("suit-chance")),
        Unit(
            "classics-one-honour",
            "The standard combinations without the ace, king, queen or jack.",
            _of("suit-classic", *_ONE_HONOUR),
        ),
        Unit(
            "classics-two-honours",
            "The standard combinations with two or three honours out.",
            _those("suit-classic", lambda key: key not in _ONE_HONOUR),
        ),
        Unit(
            "entries",
            "Duck, unblock or overtake to reach a long suit.",
            _of("suit-entries", "ducking", "unblocking", "overtaking"),
        ),
        Unit(
            "entries-for-finesses",
            "Finessing when you cannot come back to hand.",
            _of("suit-entries", "running", "one-entry"),
        ),
    ),
    "Odds that change": (
        Unit(
            "vacant-places",
            "A defender who is long in one suit has less room for another.",
            _of("vacant-places", "place-a-card") + _those("suit-break", _AFTER_A_PRE_EMPT.__contains__),
        ),
        Unit(
            "eight-ever",
            "The old rule for a missing queen, and when the count overturns it.",
            _of("vacant-places", "nine-never", "eight-ever", "last-honour"),
        ),
        Unit("doors", "Monty Hall's puzzle, which is restricted choice without the cards.", _of("doors")),
        Unit(
            "restricted-choice",
            "An honour falls. Was it bare?",
            _of("restricted-choice", "equal-honours") + _suits("restricted-choice"),
        ),
        Unit(
            "reading-every-card",
            "Spot cards, several plays together, and defenders with habits.",
            _of("restricted-choice", "card-by-card", "spot-cards", "false-cards", "several-plays"),
        ),
    ),
    "Reading the whole deal": (
        Unit(
            "honour-odds",
            "What the bidding says about where an honour lies.",
            _of("honour-odds", "find-the-queen", "honour-chance"),
        ),
        Unit(
            "king-or-jack",
            "Guessing right when the ace and queen are both out.",
            _of("honour-odds", "king-or-jack", "rise-or-run"),
        ),
        Unit(
            "opening-lead",
            "Mackinnon's way from the suit led to the leader's shape.",
            _of("opening-lead", "likeliest-shape", "lead-length"),
        ),
        Unit(
            "virtual-places",
            "Placing an honour from the opening lead alone.",
            _of("opening-lead", "virtual-places", "lead-information"),
        ),
    ),
}

UNITS = {unit.key: unit for part in PARTS.values() for unit in part}


def path_of(game: Game) -> list[Unit]:
    return [unit for unit in UNITS.values() if unit.game is game]


@cache
def first_taught_in(unit: Unit) -> Skills:
    path = path_of(unit.game)
    earlier = {skill for each in path[: path.index(unit)] for skill in each.skills}
    return tuple(skill for skill in unit.skills if skill not in earlier)


def lessons_of(drill: str) -> list[Unit]:
    """In order: the one that the drill rests on, and each that teaches one of its skills."""
    first = listing_for(drill).lesson
    return [unit for unit in UNITS.values() if unit.key == first or drill in dict(unit.skills)]


def teaching(drill: str, skill: str) -> Unit:
    """The furthest unit that teaches this skill. For an unknown skill, the drill's own lesson."""
    units = [unit for unit in UNITS.values() if (drill, skill) in unit.skills]
    return units[-1] if units else UNITS[listing_for(drill).lesson]
