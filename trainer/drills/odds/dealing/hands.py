"""Dealing cards to hands until they fit, and what a dealer asks of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random
from typing import NamedTuple

from trainer.bridge.odds.cards import Card, Suit, without
from trainer.bridge.odds.layouts import ImpossibleError
from trainer.bridge.odds.play import HONOURS
from trainer.bridge.suits.holding import HAND_SIZE, RANKS
from trainer.drills.odds.deal import Deal, Hand, ranks_in

LOW = without(RANKS, HONOURS)
GAME_POINTS = range(24, 32)
_TRIES = 200
"""Few tries fit an auction, and none fits a scene that cannot be dealt."""

Hands = dict[str, list[Card]]
"""By seat."""


class Holding(NamedTuple):
    """The suit that a scene is about."""

    suit: Suit
    north: str
    south: str


def require(condition: object) -> None:
    if not condition:
        raise ImpossibleError("the cards do not fit the scene")


def first_that_fits(attempt: Callable[[], Deal]) -> Deal:
    for _ in range(_TRIES - 1):
        with suppress(ImpossibleError):
            return attempt()
    return attempt()


def cards_of(suit: Suit, ranks: Iterable[str]) -> list[Card]:
    return [Card(suit, rank) for rank in ranks]


def your_points(hands: Hands) -> int:
    return sum(card.points for seat in "NS" for card in hands[seat])


def length_in(suit: Suit, *hands: Iterable[Card]) -> int:
    return sum(card.suit is suit for hand in hands for card in hand)


def fill(rng: Random, hands: Hands, seats: str, cards: Iterable[Card]) -> None:
    """Deals these cards at random to two hands, so that each has thirteen."""
    loose, (first, second) = list(cards), (hands[seat] for seat in seats)
    rng.shuffle(loose)
    room = HAND_SIZE - len(first)
    require(0 <= room <= len(loose))
    first += loose[:room]
    second += loose[room:]


def sorted_hand(hand: Iterable[Card]) -> Hand:
    return tuple(sorted(hand, key=lambda card: (card.suit.place, RANKS.index(card.rank))))


def top_tricks(suit: Suit, north: Sequence[Card], south: Sequence[Card], gone: str = "") -> int:
    """Sure winners, once the ranks `gone` have been played."""
    held = ranks_in(suit, (*north, *south))
    masters = len(list(takewhile(held.__contains__, without(RANKS, gone))))
    return min(masters, max(length_in(suit, north), length_in(suit, south)))
