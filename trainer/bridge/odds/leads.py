"""What the suit of the opening lead says about West's shape, and so about where any other card lies."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import comb, log10

from trainer.bridge.odds.cards import SUITS, Suit
from trainer.bridge.odds.layouts import Chance, Odds
from trainer.bridge.odds.shapes import Shape, Sides, shape_text
from trainer.bridge.odds.vacant import virtual_places
from trainer.bridge.suits.holding import HAND_SIZE

MAJORS = (Suit.SPADES, Suit.HEARTS)
MOST_ENTROPY = log10(len(SUITS))

_ONE_IN = {ties: Fraction(1, ties) for ties in (1, 2, 3)}


class LeadRule(StrEnum):
    """All but RANDOM lead a longest suit; they differ over suits of equal length."""

    LONGEST = "longest"
    MAJOR = "major"
    """A major before a minor."""
    HEARTS = "hearts"
    """As MAJOR, and hearts before spades."""
    RANDOM = "random"
    """Takes no notice of West's shape: each suit in proportion to the defenders' cards in it."""

    def chance(self, suit: Suit, west: Shape, sides: Sides) -> Chance:
        """That West leads this suit from this shape."""
        if self is LeadRule.RANDOM:
            return Fraction(sides.of(suit), 2 * HAND_SIZE)
        longest = max(west)
        if west[suit.place] < longest:
            return 0
        tied = [each for each, length in zip(SUITS, west, strict=True) if length == longest]
        if self is not LeadRule.LONGEST:
            tied = [each for each in tied if each in MAJORS] or tied
        if self is LeadRule.HEARTS and Suit.HEARTS in tied:
            tied = [Suit.HEARTS]
        return _ONE_IN[len(tied)] if suit in tied else 0


def information(chance: Fraction) -> float:
    """How much a lead of this chance tells, in decimal digits: the rarer, the more."""
    return log10(1 / chance)


@dataclass(frozen=True)
class OpeningLead:
    sides: Sides
    suit: Suit
    rule: LeadRule
    voids: bool = True

    @cached_property
    def odds(self) -> Odds[Shape]:
        """West's shape, given the lead. Its `evidence` is the chance of that lead."""
        sides = shape_text(self.sides.lengths)
        cause = "it is never West's longest suit" if self.sides.of(self.suit) else "they have none"
        return self._shapes.seeing(
            lambda west: self.rule.chance(self.suit, west, self.sides),
            f"{self.suit} cannot be led: when the defenders hold {sides} {cause}",
        )

    def lengths(self, suit: Suit) -> Odds[int]:
        """West's length in any suit."""
        place = suit.place
        return self.odds.grouped(lambda west: west[place])

    def mean_length(self, suit: Suit) -> Fraction:
        place = suit.place
        return self.odds.mean(lambda west: west[place])

    def card_with_east(self, suit: Suit) -> Fraction:
        """The chance that East holds a named card of a suit that was not led."""
        return 1 - self.mean_length(suit) / self.sides.of(suit)

    def virtual_places(self) -> tuple[Fraction, Fraction]:
        return virtual_places(self.sides.of(self.suit), self.mean_length(self.suit))

    @cached_property
    def suit_chances(self) -> dict[Suit, Fraction]:
        """How often each suit would be led."""
        return {suit: self._chance_of_leading(suit) for suit in SUITS}

    @property
    def entropy(self) -> float:
        """How much the lead tells on average, in decimal digits."""
        return sum(float(chance) * information(chance) for chance in self.suit_chances.values() if chance)

    @cached_property
    def _shapes(self) -> Odds[Shape]:
        return self.sides.shapes(self.voids)

    def _chance_of_leading(self, suit: Suit) -> Fraction:
        return self._shapes.mean(lambda west: self.rule.chance(suit, west, self.sides))


@dataclass(frozen=True, kw_only=True)
class FourthBest(OpeningLead):
    """The card led is West's fourth highest. Weights and evidence are for hands in which it is."""

    lower: int
    """How many of the defenders' cards in the suit are below it."""

    @cached_property
    def _shapes(self) -> Odds[Shape]:
        place, out = self.suit.place, self.sides.of(self.suit)

        def deals(west: Shape) -> int:
            length = west[place]
            if length < 4:
                return 0
            return self.sides.weight(west) // comb(out, length) * comb(self.lower, length - 4)

        return Odds.of(self.sides.shapes(self.voids).layouts, deals)
