"""The themes of arguments about a board, and a principle that is drawn from them."""

from enum import Enum, auto
from typing import NamedTuple


class Topic(Enum):
    """A side makes at most one argument on each."""

    RACE = auto()
    BOARD = auto()
    PRIME = auto()
    THREAT = auto()
    SLOT = auto()
    ATTACK = auto()
    BLOTS = auto()
    ANCHOR = auto()
    BACK_CHECKERS = auto()
    OTHER_BACK_CHECKERS = auto()
    OTHER_BOARD = auto()
    TIMING = auto()
    CLEARING = auto()
    OFF = auto()
    GAMMON = auto()


class Theme(Enum):
    RACE_LEAD = Topic.RACE, auto()
    CLOSE_RACE = Topic.RACE, auto()
    RACE_ALONE = Topic.RACE, auto()
    ON_THE_BAR = Topic.BOARD, auto()
    CLOSED_OUT = Topic.BOARD, auto()
    BETTER_BOARD = Topic.BOARD, auto()
    STRONG_BOARD = Topic.BOARD, auto()
    WAITING_BOARD = Topic.BOARD, auto()
    HOME_PRIME = Topic.BOARD, auto()
    PRIME = Topic.PRIME, auto()
    BLOCKADE = Topic.PRIME, auto()
    GAP = Topic.PRIME, auto()
    OUTPOST = Topic.PRIME, auto()
    NEXT_TURN = Topic.THREAT, auto()
    SLOT = Topic.SLOT, auto()
    ZONE = Topic.ATTACK, auto()
    THIN_ATTACK = Topic.ATTACK, auto()
    LONE_TARGET = Topic.ATTACK, auto()
    STRIPPED = Topic.ATTACK, auto()
    ATTACK = Topic.ATTACK, auto()
    SHOTS = Topic.BLOTS, auto()
    LAST_SHOT = Topic.BLOTS, auto()
    LAST_MISS = Topic.BLOTS, auto()
    LOOSE_BLOTS = Topic.BLOTS, auto()
    EXPOSED = Topic.BLOTS, auto()
    BEAROFF_SHOT = Topic.BLOTS, auto()
    ANCHOR = Topic.ANCHOR, auto()
    TWO_ANCHORS = Topic.ANCHOR, auto()
    ESCAPED = Topic.BACK_CHECKERS, auto()
    NEARLY_HOME = Topic.BACK_CHECKERS, auto()
    LONE_CHECKER = Topic.BACK_CHECKERS, auto()
    EDGE = Topic.BACK_CHECKERS, auto()
    STUCK = Topic.OTHER_BACK_CHECKERS, auto()
    NO_ANCHOR = Topic.OTHER_BACK_CHECKERS, auto()
    MANY_BACK = Topic.OTHER_BACK_CHECKERS, auto()
    STILL_BACK = Topic.OTHER_BACK_CHECKERS, auto()
    BURIED = Topic.OTHER_BOARD, auto()
    STACKED = Topic.OTHER_BOARD, auto()
    GAPPY_BOARD = Topic.OTHER_BOARD, auto()
    WEAK_BOARD = Topic.OTHER_BOARD, auto()
    OPEN_POINTS = Topic.OTHER_BOARD, auto()
    TIMING = Topic.TIMING, auto()
    CRASHING = Topic.TIMING, auto()
    TO_CLEAR = Topic.CLEARING, auto()
    STRAGGLER = Topic.CLEARING, auto()
    SAFE_ROLL = Topic.CLEARING, auto()
    OFF = Topic.OFF, auto()
    FAR_FROM_HOME = Topic.GAMMON, auto()

    def __init__(self, topic: Topic, _: int) -> None:
        self.topic = topic


class Maxim(NamedTuple):
    weight: float
    """Decides only which is taught. Roughly what its feature is worth, a gammon being half a win."""
    for_the_doubler: bool
    themes: tuple[Theme, ...]
    """The arguments that name its feature."""
    words: str
    example: str = ""
