"""What a session is asked to be."""

from dataclasses import dataclass, field

from trainer.drills.contract import Tags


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
    mistakes: bool = False
    """Ask again what was missed, in drills and in the player's own matches."""
    flashcards: bool = False
    """Facts only, those due first."""
