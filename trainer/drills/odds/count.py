"""The side suits that declarer has counted, and the diagram of one suit round the table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from trainer.bridge.odds.cards import SUITS, Defender, Suit
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.explain.figures import DealDiagram, Seat
from trainer.explain.odds.words import NUMBERS, holding_text

_PRE_EMPTS = ((7, 1), (7, 2), (6, 0), (6, 1), (6, 2), (6, 3))
_SHORTER_SUITS = ((5, 1), (5, 2), (5, 3), (4, 1), (4, 2), (4, 3))
_SPLITS = ((*_PRE_EMPTS, *_SHORTER_SUITS), ((6, 1), (6, 2), (5, 0), *_SHORTER_SUITS))
"""Of the first counted suit, and of the second."""
_FEWEST_PLACES = 4
_LONGEST_SIDE = 11


class CountedSuit(NamedTuple):
    """The cards that each defender began with."""

    suit: Suit
    west: int
    east: int

    @property
    def long_hand(self) -> Defender:
        return max(Defender, key=self.of)

    def of(self, defender: Defender) -> int:
        return self.west if defender is Defender.WEST else self.east


def counted_suit(suit: Suit, first: Defender, lengths: tuple[int, int]) -> CountedSuit:
    """`lengths` are this defender's and then his partner's."""
    return CountedSuit(suit, *(lengths if first is Defender.WEST else reversed(lengths)))


@dataclass(frozen=True, slots=True)
class Count:
    suits: tuple[CountedSuit, ...]
    """The longest holding first."""

    @classmethod
    def of(cls, suits: Iterable[CountedSuit]) -> Count:
        return cls(tuple(sorted(suits, key=lambda each: (-each.of(each.long_hand), each.suit.place))))

    @classmethod
    def draw(
        cls, rng: Random, beside: Suit, missing: int, most_suits: int = 2, least_suits: int = 0
    ) -> Count:
        """Counted suits that leave a likely deal, with `missing` cards out in the suit `beside` them."""
        while True:
            wanted = max(least_suits, min(most_suits, rng.choice((0, 1, 1, 1, 2, 2, 2))))
            suits = rng.sample([suit for suit in SUITS if suit is not beside], wanted)
            count = cls.of(
                counted_suit(suit, rng.choice(tuple(Defender)), rng.choice(splits))
                for suit, splits in zip(suits, _SPLITS, strict=False)
            )
            west, east = count.vacant.west, count.vacant.east
            uncounted = (west + east - missing) / (len(SUITS) - 1 - wanted)
            if min(west, east, uncounted) >= _FEWEST_PLACES and uncounted <= _LONGEST_SIDE:
                return count

    @classmethod
    def from_json(cls, stored: Json) -> Count:
        return cls.of(CountedSuit(Suit(suit), held["West"], held["East"]) for suit, held in stored.items())

    def to_json(self) -> Json:
        return {suit.value: {"West": west, "East": east} for suit, west, east in self.suits}

    @property
    def vacant(self) -> Vacant:
        return Vacant(*(HAND_SIZE - sum(suit.of(defender) for suit in self.suits) for defender in Defender))

    def story(self) -> str:
        if not self.suits:
            return "You know nothing about the other suits."
        facts = [
            f"{each.long_hand} began with {NUMBERS[each.of(each.long_hand)]} {each.suit} "
            f"and {each.long_hand.partner} with {NUMBERS[each.of(each.long_hand.partner)]}"
            for each in self.suits
        ]
        return f"The bidding and play show that {', and that '.join(facts)}. You know nothing else."

    def notes(self, defender: Defender) -> tuple[str, ...]:
        lengths = ((each.suit, each.of(defender)) for each in self.suits)
        return tuple(f"{length or 'no'} {suit.singular if length == 1 else suit}" for suit, length in lengths)


def suit_row(suit: Suit, ranks: str) -> tuple[str, str]:
    return suit.symbol, holding_text(ranks, " ")


def suit_diagram(
    suit: Suit, north: str, south: str, count: Count, centre: Iterable[str], notes: Mapping[Defender, str]
) -> DealDiagram:
    """Your holding in one suit, and what is known of each defender."""
    west, east = (
        Seat(notes=(*count.notes(defender), *filter(None, [notes.get(defender)]))) for defender in Defender
    )
    return DealDiagram(
        Seat((suit_row(suit, north),)), east, Seat((suit_row(suit, south),)), west, tuple(centre)
    )
