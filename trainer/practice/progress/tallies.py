"""Counts of answers, and how far a figure that rests on them can be trusted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from trainer.learning.weakness import Z_95, error_band

ORDINARY_ANSWERS = 10


class Band(NamedTuple):
    """A figure inside its 95% confidence interval."""

    low: float
    value: float
    high: float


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
        low, high = error_band(self.errors, self.attempts)
        return Band(low, self.rate, high)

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


def drift(tallies: Iterable[Tally]) -> float:
    """How many standard errors the error rate climbs along these tallies: Cochran and Armitage's test.

    A tally is placed by the answers that came before it, so a holiday stretches nothing.
    """
    attempts = errors = 0
    places = squares = error_places = 0.0
    for tally in tallies:
        place = attempts + tally.attempts / 2
        places += tally.attempts * place
        squares += tally.attempts * place**2
        error_places += tally.errors * place
        attempts += tally.attempts
        errors += tally.errors
    if not attempts:
        return 0.0
    rate = errors / attempts
    variance = rate * (1 - rate) * (squares - places**2 / attempts)
    return (error_places - rate * places) / sqrt(variance) if variance > 0 else 0.0
