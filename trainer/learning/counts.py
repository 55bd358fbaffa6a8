"""What the model of ability takes and gives. They are apart from it because it loads numpy."""

from collections.abc import Hashable
from typing import NamedTuple

Z_95 = 1.96


class Trait(NamedTuple):
    """Something that problems share: a skill, or the value of a tag such as the score."""

    kind: str
    """SKILL, or the name of the tag."""
    value: Hashable


SKILL = "skill"


class Count(NamedTuple):
    """First attempts at problems that the model cannot tell apart."""

    period: int
    level: int | None
    """None for a fact, which has no levels."""
    traits: tuple[Trait, ...]
    attempts: int
    errors: int


class Band(NamedTuple):
    """A figure inside its 95% interval."""

    low: float
    value: float
    high: float
