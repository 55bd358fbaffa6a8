"""The solver's cards as they are shown: with a seat, and a real rank for each defender's card."""

from collections.abc import Sequence

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, NO_CARD, NORTH, SOUTH, WEST, Card, card_of, rank_of
from trainer.bridge.suits.layouts import Layouts
from trainer.drills.figures import PlayedCard, Playthrough

Tricks = tuple[tuple[PlayedCard, ...], ...]


def tricks_shown(layouts: Layouts, cards: Sequence[Card], west: str, east: str) -> Tricks:
    """Of equal cards a defender plays the one that comes first in his hand as given."""
    hands = {WEST: list(west), EAST: list(east)}
    played: list[PlayedCard] = []
    for place, card in enumerate(cards):
        leader = NORTH if place % 4 == 0 and rank_of(card) in layouts.holding.north else SOUTH
        seat = NEXT_SEAT[played[-1].seat] if place % 4 else leader
        rank = None if card == NO_CARD else rank_of(card)
        if rank and seat in hands:
            rank = next(held for held in hands[seat] if layouts.group_of(card_of(held)).card == card)
            hands[seat].remove(rank)
        played.append(PlayedCard(seat, rank))
    return tuple(tuple(played[start : start + 4]) for start in range(0, len(played), 4))


def playthrough(tricks: Tricks) -> Playthrough:
    return Playthrough(tricks, tuple(winner(trick).seat in (NORTH, SOUTH) for trick in tricks))


def winner(trick: Sequence[PlayedCard]) -> PlayedCard:
    return max(trick, key=lambda card: card_of(card.rank) if card.rank else NO_CARD)
