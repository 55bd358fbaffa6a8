"""The themes of arguments about a board."""

from enum import Enum, auto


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
    OFF = auto()
    GAMMON = auto()


class Theme(Enum):
    RACE_LEAD = Topic.RACE, "{whose} race lead"
    CLOSE_RACE = Topic.RACE, "the close race"
    ON_THE_BAR = Topic.BOARD, "{whose} trouble on the bar"
    CLOSED_OUT = Topic.BOARD, "the closed board"
    BETTER_BOARD = Topic.BOARD, "{whose} better board"
    STRONG_BOARD = Topic.BOARD, "{whose} strong board"
    WAITING_BOARD = Topic.BOARD, "{whose} ready board"
    HOME_PRIME = Topic.BOARD, "{whose} prime"
    PRIME = Topic.PRIME, "{whose} prime"
    BLOCKADE = Topic.PRIME, "{whose} blocking points"
    GAP = Topic.PRIME, "the gap in {whose} prime"
    HITTING = Topic.THREAT, "{whose} shots"
    POINTING = Topic.THREAT, "{whose} attack"
    BUILDING = Topic.THREAT, "{whose} good chance of another point"
    GETTING_HOME = Topic.THREAT, "{whose} safe rolls"
    RETURN_SHOT = Topic.THREAT, "{whose} return shots"
    GETTING_OUT = Topic.THREAT, "{whose} chance to escape"
    ANCHORING = Topic.THREAT, "{whose} chance to anchor"
    ENTERING = Topic.THREAT, "{whose} chance to enter"
    SLOT = Topic.SLOT, "the point {they} are about to cover"
    ZONE = Topic.ATTACK, "{whose} checkers in the zone"
    THIN_ATTACK = Topic.ATTACK, "{whose} few checkers in the zone"
    ATTACK = Topic.ATTACK, "{whose} attack"
    SHOTS = Topic.BLOTS, "{whose} shots"
    LAST_SHOT = Topic.BLOTS, "the shot"
    LOOSE_BLOTS = Topic.BLOTS, "the loose blots"
    EXPOSED = Topic.BLOTS, "the shots {they} may leave"
    BEAROFF_SHOT = Topic.BLOTS, "a shot in the bear-off"
    ANCHOR = Topic.ANCHOR, "{whose} anchor"
    TWO_ANCHORS = Topic.ANCHOR, "{whose} anchors"
    ESCAPED = Topic.BACK_CHECKERS, "the escape already made"
    NEARLY_HOME = Topic.BACK_CHECKERS, "how little is left to clear"
    LITTLE_CONTACT = Topic.BACK_CHECKERS, "the little contact that a bar-point anchor keeps"
    LONE_CHECKER = Topic.BACK_CHECKERS, "the one checker that is all {they} must free"
    EDGE = Topic.BACK_CHECKERS, "{whose} place at the edge"
    STUCK = Topic.OTHER_BACK_CHECKERS, "{whose} stuck back checker"
    NO_ANCHOR = Topic.OTHER_BACK_CHECKERS, "{whose} lack of an anchor"
    MANY_BACK = Topic.OTHER_BACK_CHECKERS, "{whose} extra checkers back"
    STILL_BACK = Topic.OTHER_BACK_CHECKERS, "the escape {they} have still to make"
    BURIED = Topic.OTHER_BOARD, "{whose} buried checkers"
    STACKED = Topic.OTHER_BOARD, "{whose} stack"
    GAPPY_BOARD = Topic.OTHER_BOARD, "{whose} open high points and deep checkers"
    WEAK_BOARD = Topic.OTHER_BOARD, "{whose} weak board"
    OPEN_POINTS = Topic.OTHER_BOARD, "the open points"
    TIMING = Topic.TIMING, "the timing"
    TO_CLEAR = Topic.TIMING, "{whose} points to clear"
    OFF = Topic.OFF, "{whose} checkers off"
    FAR_FROM_HOME = Topic.GAMMON, "{whose} long way home"

    def __init__(self, topic: Topic, noun: str) -> None:
        self.topic = topic
        self.noun = noun
        """Its name in a few words, with places for the argument's subject."""
