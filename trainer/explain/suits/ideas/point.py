"""One point of an explanation, and what it is about."""

from enum import Flag, auto
from typing import NamedTuple


class Topic(Flag):
    """So that a fault is not told again where the idea has made the same point."""

    NONE = 0
    FINESSE_OR_DROP = auto()
    HURRY = auto()
    TWO_LEADS = auto()
    TENACE = auto()
    GUARD = auto()
    LOW_LEAD = auto()
    RUN = auto()
    HIGHER_CARD = auto()
    LOWER_CARD = auto()
    DIRECTION = auto()
    DUCK = auto()
    RESTRICTED_CHOICE = auto()
    DANGER = auto()


class Point(NamedTuple):
    words: str
    topic: Topic = Topic.NONE
    covers_the_next: bool = False
    """Whether it also explains the step that follows."""
    covers_the_winners: bool = False
    """Whether it also explains the winners before it."""
    tells_when: bool = False
    """Whether it names all the layouts on which the line works, which then need not be listed."""
    names_every_loss: bool = False
    """Of a fault: whether its example is all that the play loses to, which then need not be listed."""
    tells_both_sides: bool = False
    """Of a fault: whether it says where each of the two plays gains."""
    about: str = ""
    """Of a fault: the defender whose holding is supposed."""
    premise: str = ""
    """What is said before any play, also before the points of earlier rounds."""
    predicate: str = ""
    """Of a fault that says what the play does: those words, for a sentence that names the play."""


def that(predicate: str, topic: Topic) -> Point:
    return Point(f"That {predicate}", topic, predicate=predicate)
