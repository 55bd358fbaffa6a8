"""The division of sides, and the ways in which it can be shared between the defenders."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from math import comb, prod

from trainer.bridge.odds.cards import SUITS, Suit
from trainer.bridge.odds.layouts import ImpossibleError, Odds
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.errors import InputError

Shape = tuple[int, ...]
"""Suit lengths from spades to clubs."""


def shape_text(shape: Shape) -> str:
    return "=".join(map(str, shape))


@dataclass(frozen=True, slots=True)
class Sides:
    """The defenders' combined length in each suit."""

    lengths: Shape

    def __post_init__(self) -> None:
        if len(self.lengths) != len(SUITS):
            raise InputError(f"give four suit lengths, such as 8-7-6-5, not {len(self.lengths)}")
        if (total := sum(self.lengths)) != 2 * HAND_SIZE:
            raise ImpossibleError(f"the defenders' suit lengths add up to {total}, not 26")
        for suit, length in zip(SUITS, self.lengths, strict=True):
            if not 0 <= length <= HAND_SIZE:
                raise ImpossibleError(f"the defenders cannot hold {length} {suit}: a suit has 13 cards")

    def of(self, suit: Suit) -> int:
        return self.lengths[suit.place]

    @property
    def chance(self) -> Fraction:
        """Of these lengths in these suits, before the deal."""
        return Fraction(prod(comb(HAND_SIZE, length) for length in self.lengths), comb(52, 26))

    @property
    def pattern_chance(self) -> Fraction:
        """Of these lengths in any order of the suits."""
        return self.chance * len(set(permutations(self.lengths)))

    def weight(self, west: Shape) -> int:
        return prod(map(comb, self.lengths, west))

    def east(self, west: Shape) -> Shape:
        return tuple(both - his for both, his in zip(self.lengths, west, strict=True))

    def shapes(self, voids: bool = True) -> Odds[Shape]:
        """A layout is West's shape. Without `voids`, deals in which either defender has one are left out."""
        least = 0 if voids else 1
        *others, clubs = (range(least, length + 1 - least) for length in self.lengths)
        shapes = [(*three, rest) for three in product(*others) if (rest := HAND_SIZE - sum(three)) in clubs]
        if not shapes:
            raise ImpossibleError(f"with sides of {shape_text(self.lengths)} a defender must have a void")
        return Odds.of(shapes, self.weight)


def likeliest(odds: Odds[Shape]) -> list[Shape]:
    """The shapes that are still possible, likeliest first; of equals, the longer in the higher suit."""
    ranked = sorted(zip(odds.scores, odds.layouts, strict=True), reverse=True)
    return [shape for score, shape in ranked if score]
