"""The side suits that declarer has counted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from trainer.bridge.odds.cards import SUITS, Defender, Suit
from trainer.bridge.odds.leads import MAJORS
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.english import listed
from trainer.explain.odds.words import NUMBERS

FIT = 8
"""Cards in a suit between your two hands, to make it trumps."""

_HELD_UP = ((7, 1), (7, 2), (6, 1), (6, 2), (5, 2))
"""The splits that show when the defenders lead a suit and you hold up the ace."""
_CASHED = ((6, 1), (5, 0), (5, 1), (5, 2), (4, 1), (4, 2), (4, 3), (3, 1))
"""And those that show when you cash your top cards."""
_FEWEST_PLACES = 6
_UNCOUNTED_LENGTHS = (4.5, 7)
"""The least and the most cards, on average, that you hold in an uncounted suit."""


class CountedSuit(NamedTuple):
    """The cards that each defender began with."""

    suit: Suit
    west: int
    east: int

    @property
    def long_hand(self) -> Defender:
        return max(Defender, key=self.of)

    @property
    def split(self) -> tuple[int, int]:
        return max(self.west, self.east), min(self.west, self.east)

    @property
    def total(self) -> int:
        return self.west + self.east

    @property
    def rounds(self) -> int:
        """That must be played for a defender to show out."""
        return min(self.west, self.east) + 1

    def of(self, defender: Defender) -> int:
        return self.west if defender is Defender.WEST else self.east

    def name(self, defender: Defender) -> str:
        """The suit as it follows his length: "one heart", "six hearts"."""
        return self.suit.singular if self.of(defender) == 1 else self.suit


def counted_suit(suit: Suit, first: Defender, lengths: tuple[int, int]) -> CountedSuit:
    """`lengths` are this defender's and then his partner's."""
    return CountedSuit(suit, *(lengths if first is Defender.WEST else reversed(lengths)))


@dataclass(frozen=True, slots=True)
class Count:
    suits: tuple[CountedSuit, ...]
    """The longest holding first."""

    @classmethod
    def of(cls, suits: Iterable[CountedSuit]) -> Count:
        return cls(tuple(sorted(suits, key=lambda each: (-each.split[0], each.suit.place))))

    @classmethod
    def from_json(cls, stored: Json) -> Count:
        return cls.of(CountedSuit(Suit(suit), held["West"], held["East"]) for suit, held in stored.items())

    def to_json(self) -> Json:
        return {suit.value: {"West": west, "East": east} for suit, west, east in self.suits}

    @property
    def vacant(self) -> Vacant:
        return Vacant(*(HAND_SIZE - sum(suit.of(defender) for suit in self.suits) for defender in Defender))

    @property
    def held_up(self) -> CountedSuit | None:
        """The suit that the defenders lead, if it is one of these."""
        long_enough = [suit for suit in self.suits if suit.split in _HELD_UP]
        return max(long_enough, key=lambda suit: suit.total, default=None)

    def mirrored(self) -> Count:
        return Count.of(CountedSuit(suit, east, west) for suit, west, east in self.suits)

    def neighbours(self) -> Iterator[Count]:
        """Those in which one suit breaks otherwise, with the same defender long in it."""
        for changed in self.suits:
            others = [suit for suit in self.suits if suit != changed]
            for split in _HELD_UP if changed == self.held_up else _CASHED:
                yield Count.of((*others, counted_suit(changed.suit, changed.long_hand, split)))

    def leaves_a_likely_deal(self, suit: Suit, yours: int) -> bool:
        """With `yours` cards in that suit. A count comes from play in no-trumps, so allows no major fit."""
        lengths = {suit: yours, **{each.suit: HAND_SIZE - each.total for each in self.suits}}
        uncounted = (2 * HAND_SIZE - sum(lengths.values())) / (len(SUITS) - len(lengths))
        return (
            min(self.vacant.west, self.vacant.east) >= _FEWEST_PLACES
            and _UNCOUNTED_LENGTHS[0] <= uncounted <= _UNCOUNTED_LENGTHS[1]
            # A long suit and a cashed one are too many tricks for 3NT, and two tricks lost too many for 6NT.
            and not (yours > FIT and len(self.suits) > 1 and self.held_up and self.held_up.rounds > 2)
            and not (self.suits and any(lengths.get(major, 0) >= FIT for major in MAJORS))
        )

    def longest_suit_leaves_less_room(self) -> bool:
        """Whether one defender has the longest suit, and fewer vacant places too."""
        west, east = (max((suit.of(defender) for suit in self.suits), default=0) for defender in Defender)
        return (west - east) * (self.vacant.west - self.vacant.east) < 0

    def __str__(self) -> str:
        """Such as "West began with six hearts and one club, East with two and four"."""
        west, east = Defender
        his = listed(f"{NUMBERS[suit.west] if suit.west else 'no'} {suit.name(west)}" for suit in self.suits)
        return f"{west} began with {his}, {east} with {listed(NUMBERS[suit.east] for suit in self.suits)}"

    def notes(self, defender: Defender) -> tuple[str, ...]:
        return tuple(f"{suit.of(defender) or 'no'} {suit.name(defender)}" for suit in self.suits)


def draw_suit_and_count(rng: Random, yours: int, how_many: Sequence[int]) -> tuple[Suit, Count]:
    """A suit in which you hold `yours` cards, and a count of one of these numbers of other suits."""
    while True:
        splits = ((), (_HELD_UP + _CASHED,), (_HELD_UP, _CASHED))[rng.choice(how_many)]
        suit, *others = rng.sample(SUITS, 1 + len(splits))
        count = Count.of(
            counted_suit(other, rng.choice(tuple(Defender)), rng.choice(choices))
            for other, choices in zip(others, splits, strict=True)
        )
        if count.leaves_a_likely_deal(suit, yours):
            return suit, count
