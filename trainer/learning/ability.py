"""One logistic model of a player's errors in one game.

Practice aims at weaknesses and raises the level, so a raw error rate can stay flat while the player improves.
The model separates the two: log-odds of an error = ability in that period + the level + the problem's traits.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from trainer.learning.counts import SKILL, Z_95, Band, Count, Trait

Vector = NDArray[np.float64]

# How far each effect is expected to lie from zero, in log-odds. A small figure shrinks the effect, so that
# a few answers cannot make a weakness.
USUAL_RATE_SPREAD = 2.0
SLOPE_SPREAD = 1.0
"""From the first period to the last."""
WANDER_SPREAD = 0.1
"""From one period to the next, beyond the slope."""
LEVEL_SPREAD = 0.7
SKILL_SPREAD = 0.6
TAG_SPREAD = 0.35
REAL_WEAKNESS = 1.2
"""In log-odds: a skill missed 59% of the time by a player who usually misses 30%."""

_LEVELS = 3
_NEWTON_STEPS = 20


class Ability:
    def __init__(self, counts: Sequence[Count]) -> None:
        """There is at least one count, and periods are numbered from 0."""
        self._periods = 1 + max(count.period for count in counts)
        self.traits = list(dict.fromkeys(trait for count in counts for trait in count.traits))
        self._levels = slice(1 + self._periods, 1 + self._periods + _LEVELS)
        self._effects = slice(self._levels.stop, None)
        self._column = {trait: self._levels.stop + at for at, trait in enumerate(self.traits)}
        self._attempts = np.array([count.attempts for count in counts], float)
        self._times = self._time_columns()
        self._design = self._times[[count.period for count in counts]]
        for row, count in zip(self._design, counts, strict=True):
            if count.level:
                row[self._levels.start + min(count.level, _LEVELS) - 1] = 1
            for trait in count.traits:
                row[self._column[trait]] = 1
        self._errors = np.array([count.errors for count in counts], float)
        self._fit()

    def error_rates(self, mix: Mapping[Trait, float]) -> list[Band]:
        """In each period, on these skills in these proportions, with the three levels equally often."""
        skills = [self._column[skill] for skill in mix]
        typical = self._typical()
        typical[skills] = 0
        problems = np.tile(typical, (len(skills), _LEVELS, 1))
        problems[np.arange(len(skills)), :, skills] = 1
        problems[:, :, self._levels] = np.eye(_LEVELS)
        problems = problems.reshape(-1, len(typical))
        shares = np.repeat(list(mix.values()), _LEVELS) / (_LEVELS * sum(mix.values()))
        bands = []
        for time in self._times:
            rates = _chance((problems + time) @ self._weights)
            rate = float(shares @ rates)
            gradient = (shares * rates * (1 - rates)) @ (problems + time) / (rate * (1 - rate))
            centre, reach = np.log(rate / (1 - rate)), Z_95 * self._doubt(gradient)
            low, high = _chance(np.array([centre - reach, centre + reach]))
            bands.append(Band(float(low), rate, float(high)))
        return bands

    def climb(self) -> float:
        """By how many standard errors the error rate rises over the periods; negative if it falls."""
        if self._periods == 1:
            return 0.0
        return self._certainty(np.linspace(-1, 1, self._periods) @ self._times)

    def excesses(self) -> dict[Trait, float]:
        """By how many standard errors problems with each trait are missed more than the player's usual ones.

        All their traits count, so a weakness is found even when a skill and a motif share it between them.
        """
        traits = self._design[:, self._effects]
        together = (self._attempts * traits.T) @ traits
        differences = np.zeros((len(self.traits), len(self._weights)))
        differences[:, self._effects] = together / together.diagonal()[:, None] - self._usual_traits
        return dict(zip(self.traits, map(self._certainty, differences), strict=True))

    def suspicions(self) -> dict[Trait, float]:
        """For each trait, the log of how much better its answers fit a real weakness than the usual rate."""
        fixed = slice(self._levels.stop)
        usual = _chance(self._design[:, fixed] @ self._weights[fixed] + self._typical() @ self._weights)
        fit = REAL_WEAKNESS * self._errors - self._attempts * np.log1p(usual * np.expm1(REAL_WEAKNESS))
        return dict(zip(self.traits, (fit @ self._design[:, self._effects]).tolist(), strict=True))

    def usual_rates(self) -> Vector:
        """How often the player now misses an ordinary problem of each level, the easiest first."""
        return _chance((self._times[-1] + self._typical()) @ self._weights + self._weights[self._levels])

    def _time_columns(self) -> Vector:
        """For each period: the usual rate, the slope, and every step of wandering up to that period."""
        times = np.zeros((self._periods, self._levels.stop + len(self.traits)))
        times[:, 0] = 1
        times[:, 1] = np.linspace(-0.5, 0.5, self._periods) if self._periods > 1 else 0
        times[:, 2 : self._levels.start] = np.tri(self._periods, self._periods - 1, -1)
        return times

    def _fit(self) -> None:
        spreads = [USUAL_RATE_SPREAD, SLOPE_SPREAD, *[WANDER_SPREAD] * (self._periods - 1)]
        spreads += [LEVEL_SPREAD] * _LEVELS
        spreads += [SKILL_SPREAD if trait.kind == SKILL else TAG_SPREAD for trait in self.traits]
        precision = np.array(spreads) ** -2
        self._weights = np.zeros(len(spreads))
        for _ in range(_NEWTON_STEPS):
            rates = _chance(self._design @ self._weights)
            scaled = self._design * np.sqrt(self._attempts * rates * (1 - rates))[:, None]
            curvature = scaled.T @ scaled + np.diag(precision)
            slope = (self._errors - self._attempts * rates) @ self._design - precision * self._weights
            step = np.linalg.solve(curvature, slope)
            self._weights += step
            if np.abs(step).max() < 0.01:
                break
        self._covariance = np.linalg.inv(curvature)
        self._usual_traits = self._attempts @ self._design[:, self._effects] / self._attempts.sum()

    def _typical(self) -> Vector:
        """A problem with each trait in the share in which the player has met it."""
        return np.concatenate([np.zeros(self._levels.stop), self._usual_traits])

    def _doubt(self, direction: Vector) -> float:
        return float(np.sqrt(direction @ self._covariance @ direction))

    def _certainty(self, difference: Vector) -> float:
        doubt = self._doubt(difference)
        return float(difference @ self._weights) / doubt if doubt > 1e-9 else 0.0


def _chance(log_odds: Vector) -> Vector:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
