"""The one idea behind every model.

List the layouts, weigh them, strike out what the bidding excludes, and multiply by the chance of what
was seen:

    Odds.of(layouts, weight).given(fits_the_bidding, "...").seeing(chance_of_the_play, "...")
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from trainer.errors import InputError

Layout = TypeVar("Layout")
Group = TypeVar("Group", bound=Hashable)

Chance = Fraction | int


class ImpossibleError(InputError):
    """No layout fits all that is said to be known."""


class Row(NamedTuple, Generic[Layout]):
    layout: Layout
    prior: Fraction
    """Its chance before the evidence."""
    fit: Fraction
    """The chance of the evidence, were this the layout."""
    chance: Fraction
    """Its chance now."""


@dataclass(frozen=True, slots=True)
class Odds(Generic[Layout]):
    layouts: tuple[Layout, ...]
    weights: tuple[int, ...]
    """The number of deals behind each layout."""
    scores: tuple[int, ...]
    """Weight times the chance of the evidence, times `scale`: whole numbers add far faster than fractions."""
    scale: int = 1

    @classmethod
    def of(cls, layouts: Iterable[Layout], weight: Callable[[Layout], int]) -> Odds[Layout]:
        """The layouts that can be dealt, with their weights."""
        dealt = [(layout, deals) for layout in layouts if (deals := weight(layout))]
        if not dealt:
            raise ImpossibleError("there is no layout with a weight above 0")
        listed, weights = zip(*dealt, strict=True)
        return cls(listed, weights, weights)

    def given(self, allowed: Callable[[Layout], bool], impossible: str) -> Odds[Layout]:
        """Strike out the layouts that are excluded. `impossible` is the complaint if none is left."""
        return self.seeing(allowed, impossible)

    def seeing(self, chance: Callable[[Layout], Chance], impossible: str) -> Odds[Layout]:
        """Multiply each layout by the chance that it would have shown what was seen."""
        chances = [chance(layout) if score else 0 for layout, score in self._scored()]
        common = lcm(*{each.denominator for each in chances})
        scores = tuple(
            score * each.numerator * (common // each.denominator)
            for score, each in zip(self.scores, chances, strict=True)
        )
        if not any(scores):
            raise ImpossibleError(impossible)
        return Odds(self.layouts, self.weights, scores, self.scale * common)

    @property
    def evidence(self) -> Fraction:
        """The chance, beforehand, of all that has been given and seen."""
        return Fraction(sum(self.scores), sum(self.weights) * self.scale)

    def chance(self, event: Callable[[Layout], bool]) -> Fraction:
        return self.mean(event)

    def mean(self, value: Callable[[Layout], Chance]) -> Fraction:
        total = sum(score * each for layout, score in self._scored() if score and (each := value(layout)))
        return Fraction(total, sum(self.scores))

    def spread(self) -> dict[Layout, Fraction]:
        """The chance of each layout that is still possible, in the order listed."""
        total = sum(self.scores)
        return {layout: Fraction(score, total) for layout, score in self._scored() if score}

    def grouped(self, group: Callable[[Layout], Group]) -> Odds[Group]:
        """The same odds with layouts merged, such as all those in which West holds three cards."""
        weights: Counter[Group] = Counter()
        scores: Counter[Group] = Counter()
        for layout, weight, score in zip(self.layouts, self.weights, self.scores, strict=True):
            merged = group(layout)
            weights[merged] += weight
            scores[merged] += score
        return Odds(tuple(weights), tuple(weights.values()), tuple(scores.values()), self.scale)

    def rows(self, layouts: Iterable[Layout] | None = None) -> list[Row[Layout]]:
        """The working for these layouts, or for all, those struck out included."""
        deals, total = sum(self.weights), sum(self.scores)
        rows = []
        for place in range(len(self.layouts)) if layouts is None else map(self.layouts.index, layouts):
            weight, score = self.weights[place], self.scores[place]
            fit = Fraction(score, weight * self.scale)
            rows.append(Row(self.layouts[place], Fraction(weight, deals), fit, Fraction(score, total)))
        return rows

    def _scored(self) -> Iterable[tuple[Layout, int]]:
        return zip(self.layouts, self.scores, strict=True)


def check_chance(chance: Chance) -> None:
    if not 0 <= chance <= 1:
        raise InputError(f"a chance must be from 0 to 1, not {float(chance):g}")
