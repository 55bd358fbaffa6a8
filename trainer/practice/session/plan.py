"""What a session is asked to be."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from trainer.drills.contract import Problem, Tags


class Mode(Enum):
    PRACTICE = auto()
    MISTAKES = auto()
    """Ask again what was missed, in drills and in the player's own matches."""
    FLASHCARDS = auto()
    """Facts only, those due first."""
    CARDS = auto()
    """The player's own cards that the plan names, those due first."""


class UnitPlan(NamedTuple):
    """The problems of one unit of the course."""

    key: str
    skills: tuple[tuple[str, str], ...]
    """The keys of each drill and skill."""
    example: Problem
    """Just shown with its answer, and so not asked."""
    set_problems: tuple[Problem, ...] = ()
    """Asked first, in this order."""


@dataclass(frozen=True, slots=True)
class Plan:
    """With nothing chosen, the scheduler's mix at the length in the settings."""

    problems: int | None = None
    minutes: int | None = None
    drills: tuple[str, ...] = ()
    skill: str | None = None
    """One skill of the one drill chosen."""
    level: int | None = None
    focus: Tags = field(default_factory=dict)
    mode: Mode = Mode.PRACTICE
    cards: tuple[str, ...] = ()
    unit: UnitPlan | None = None
    match_lengths: tuple[int, ...] = ()
    """From the settings."""


class MatchPlan(NamedTuple):
    """Which cube match to play. With neither field, the one left unfinished or else a new one."""

    length: int | None = None
    seed: int | None = None
