"""The defenders, the suits and the cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from trainer.bridge.suits.holding import RANKS
from trainer.errors import InputError

POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}


class Defender(StrEnum):
    """West is on declarer's left and makes the opening lead."""

    WEST = "West"
    EAST = "East"

    @property
    def partner(self) -> Defender:
        return Defender.EAST if self is Defender.WEST else Defender.WEST


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    @property
    def place(self) -> int:
        """Where it stands in a shape such as 4=3=3=3."""
        return SUITS.index(self)

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[self.place]

    @property
    def singular(self) -> str:
        return self.removesuffix("s")


SUITS = tuple(Suit)


class Card(NamedTuple):
    suit: Suit
    rank: str

    @property
    def points(self) -> int:
        return POINTS.get(self.rank, 0)

    def __str__(self) -> str:
        return self.suit.symbol + self.rank.replace("T", "10")


def in_order(ranks: Iterable[str]) -> str:
    """Highest first."""
    return "".join(sorted(ranks, key=RANKS.index))


def without(ranks: str, gone: Iterable[str]) -> str:
    return "".join(rank for rank in ranks if rank not in gone)


def check_once(cards: Iterable[object], deed: str) -> None:
    for card, times in Counter(cards).items():
        if times > 1:
            raise InputError(f"the {card} is {deed} twice")
