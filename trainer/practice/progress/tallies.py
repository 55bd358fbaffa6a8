"""Counts of answers, and how far a figure that rests on them can be trusted."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

from trainer.learning.counts import Z_95, Band

ORDINARY_ANSWERS = 10


@dataclass(frozen=True, slots=True)
class Tally:
    attempts: int = 0
    errors: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.attempts + other.attempts, self.errors + other.errors)

    @property
    def rate(self) -> float:
        return self.errors / self.attempts if self.attempts else 0.0

    @property
    def band(self) -> Band:
        """Wilson's interval."""
        if not self.attempts:
            return Band(0.0, 0.0, 1.0)
        total, centre = self.attempts + Z_95**2, self.errors + Z_95**2 / 2
        reach = Z_95 * sqrt(self.errors * (1 - self.rate) + Z_95**2 / 4)
        return Band(max(0.0, (centre - reach) / total), self.rate, min(1.0, (centre + reach) / total))

    def tempered_rate(self, usual: float) -> float:
        """The rate as if some ordinary answers had come too, so that 1 wrong in 1 ranks below 12 in 20."""
        return (self.errors + ORDINARY_ANSWERS * usual) / (self.attempts + ORDINARY_ANSWERS)


@dataclass(frozen=True, slots=True)
class Costs:
    """The costs of some answers, all in one unit."""

    attempts: int = 0
    total: float = 0.0
    squares: float = 0.0

    def __add__(self, other: Costs) -> Costs:
        return Costs(self.attempts + other.attempts, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float:
        return self.total / self.attempts if self.attempts else 0.0

    @property
    def band(self) -> Band:
        """The normal interval of the mean; a single answer has none."""
        if self.attempts < 2:
            return Band(self.mean, self.mean, self.mean)
        variance = max(0.0, self.squares - self.total * self.mean) / (self.attempts - 1)
        reach = Z_95 * sqrt(variance / self.attempts)
        return Band(max(0.0, self.mean - reach), self.mean, self.mean + reach)
