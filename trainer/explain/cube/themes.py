"""The themes of arguments about a board, each with the lesson that carries over to other boards."""

from enum import Enum, auto


class Topic(Enum):
    """A side makes at most one argument on each."""

    RACE = auto()
    BOARD = auto()
    PRIME = auto()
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


_PRIME = "Behind a prime the race hardly counts: a checker must get to the edge and jump in time."


class Theme(Enum):
    RACE_LEAD = (
        Topic.RACE,
        "A race lead wins the games in which nothing is hit, once the back checkers are out.",
    )
    CLOSE_RACE = Topic.RACE, "In a close race one big double turns the game, so the trailer needs no shot."
    ON_THE_BAR = (
        Topic.BOARD,
        "A checker on the bar gives the other side free rolls to attack, cover or escape; the stronger the "
        "board, the more of them.",
    )
    CLOSED_OUT = (
        Topic.BOARD,
        "A close-out nearly always wins, unless the other side has checkers off or the closer's own back "
        "checker is stuck until the board breaks.",
    )
    FULL_PRIME = Topic.PRIME, "Nothing jumps a full prime: it holds until its owner runs out of other moves."
    STUCK = (
        Topic.OTHER_BACK_CHECKERS,
        "One particular number comes with 11 rolls of 36, and one of two with 20: compare that wait with the "
        "spare moves.",
    )
    EARLY_ANCHOR = Topic.ANCHOR, "Even a low anchor rules out a close-out, and so keeps the game going."
    BETTER_BOARD = (
        Topic.BOARD,
        "The better board wins an exchange of hits, so its owner can afford loose plays.",
    )
    STRONG_BOARD = Topic.BOARD, "A strong board punishes loose play: one hit can turn the game."
    WAITING_BOARD = Topic.BOARD, "With four or five home points behind it, one late hit usually wins."
    HOME_PRIME = Topic.BOARD, _PRIME
    PRIME = Topic.PRIME, _PRIME
    BLOCKADE = (
        Topic.PRIME,
        "Four blocking points are one good roll from a prime: count the rolls that add a fifth.",
    )
    GAP = Topic.PRIME, "A gap in a prime is a place to anchor on or to step through."
    SLOT = (
        Topic.SLOT,
        "A slotted point makes a position volatile: count the covers, the likeliest market losers.",
    )
    ZONE = (
        Topic.ATTACK,
        "Count the checkers in the zone, the 11-point and nearer: ten can finish an attack, and eight tend "
        "to run out.",
    )
    ATTACK = (
        Topic.ATTACK,
        "A blot in a strong board can be hit loose, and each checker on the bar adds gammons.",
    )
    NO_ANCHOR = Topic.OTHER_BACK_CHECKERS, "Without an anchor, back checkers can be closed out and gammoned."
    SHOTS = Topic.BLOTS, "Count the shots, then the board behind them: it says what a hit is worth."
    LAST_SHOT = (
        Topic.BLOTS,
        "At a shot, add two games: the hits times the wins after a hit, and the misses times the wins after "
        "a miss.",
    )
    LOOSE_BLOTS = Topic.BLOTS, "Each further blot that is picked up makes a gammon much likelier."
    EXPOSED = (
        Topic.BLOTS,
        "A favourite with blots to tidy up is one bad roll from being hit: count the safe rolls.",
    )
    BEAROFF_SHOT = (
        Topic.BLOTS,
        "A shot in the bear-off is rare, and wins only with a board and few checkers off.",
    )
    HIGH_ANCHOR = (
        Topic.ANCHOR,
        "A high anchor cannot be closed out, and keeps its shots for as long as it can be held.",
    )
    LOW_ANCHOR = Topic.ANCHOR, "A low anchor wins by a late shot, and only if its board is still standing."
    TWO_ANCHORS = (
        Topic.ANCHOR,
        "Two anchors get many shots, but need time, and lose many gammons when they miss.",
    )
    ESCAPED = (
        Topic.BACK_CHECKERS,
        "A side with no back checkers cannot be attacked or primed.",
    )
    NEARLY_HOME = (
        Topic.BACK_CHECKERS,
        "Most of an anchor's shots go with the last outside points to be cleared.",
    )
    LONE_CHECKER = (
        Topic.BACK_CHECKERS,
        "A lone checker cannot anchor, but one good roll frees it: ask who wins the race then.",
    )
    EDGE = (
        Topic.BACK_CHECKERS,
        "From the edge of a prime one number jumps it; from further back it takes two.",
    )
    MANY_BACK = (
        Topic.OTHER_BACK_CHECKERS,
        "Each extra checker back adds gammons, and is one fewer for the board.",
    )
    STILL_BACK = (
        Topic.OTHER_BACK_CHECKERS,
        "Take something off for back checkers that are not out yet: they can be blocked or attacked, and "
        "the rest of the position may break while they wait.",
    )
    BURIED = (
        Topic.OTHER_BOARD,
        "Checkers on the ace and deuce points are out of play: that side can hardly hold a hit checker, and "
        "its pips are worse than they look.",
    )
    STACKED = Topic.OTHER_BOARD, "Stacked checkers make points slowly and roll awkwardly."
    WEAK_BOARD = (
        Topic.OTHER_BOARD,
        "A hit wins only if a board holds the checker, so a weak one makes risks cheap.",
    )
    OPEN_POINTS = (
        Topic.OTHER_BOARD,
        "Until a board is closed, a checker can enter and get away: count the open points.",
    )
    TIMING = (
        Topic.TIMING,
        "Spare pips divided by 8 are the rolls left before a position must give something up.",
    )
    TO_CLEAR = (
        Topic.TIMING,
        "Each point still to clear is a chance of a shot, and the farthest is the hardest.",
    )
    OFF = (
        Topic.OFF,
        "Checkers off say what a hit is worth: closed out, a player wins 22% with five off and 68% with ten.",
    )
    FAR_FROM_HOME = (
        Topic.GAMMON,
        "For the gammon, count crossovers: a roll makes nearly two, and a whole bear-off takes about eight "
        "rolls.",
    )

    def __init__(self, topic: Topic, lesson: str) -> None:
        self.topic = topic
        self.lesson = lesson
