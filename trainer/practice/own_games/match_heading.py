"""Who played a match and when, and how it stands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any


@dataclass(frozen=True, slots=True)
class Heading:
    match: str
    """Its id in the record."""
    day: date
    length: int
    """0 for a money session."""
    opponent: str
    file: str = ""
    seed: int | None = None
    """Of the dice, for a match played here."""
    points: int = 0
    opponent_points: int = 0
    finished: bool = False

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Heading:
        return cls(
            stored["match"],
            date.fromisoformat(stored["date"]),
            stored["length"],
            stored["opponent"],
            stored["file"],
            stored["seed"],
            stored["points"],
            stored["opponent_points"],
            bool(stored["finished"]),
        )

    @property
    def played_here(self) -> bool:
        return self.seed is not None

    @property
    def kind(self) -> str:
        return f"{self.length}-point match" if self.length else "Money session"

    @property
    def score(self) -> str:
        """The player's points first."""
        return f"{self.points}–{self.opponent_points}"

    @property
    def result(self) -> str:
        if not self.finished:
            return f"Unfinished at {self.score}"
        lead = self.points - self.opponent_points
        return f"{'Won' if lead > 0 else 'Lost' if lead else 'Level at'} {self.score}"
