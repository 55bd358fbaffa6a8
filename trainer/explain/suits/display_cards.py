"""The solver's cards as they are shown: with a seat, and a real rank for each defender's card."""

from collections.abc import Sequence

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, NO_CARD, NORTH, SOUTH, WEST, Card, rank_of
from trainer.bridge.suits.layouts import Layouts
from trainer.explain.figures import PlayedCard, Playthrough, winner

Tricks = tuple[tuple[PlayedCard, ...], ...]


def tricks_shown(layouts: Layouts, cards: Sequence[Card], west: str, east: str) -> Tricks:
    """Of equal cards a defender plays the one that comes first in his hand as given."""
    hands = {WEST: _by_group(layouts, west), EAST: _by_group(layouts, east)}
    played: list[PlayedCard] = []
    for place, card in enumerate(cards):
        if place % 4:
            seat = NEXT_SEAT[played[-1].seat]
        else:
            seat = NORTH if rank_of(card) in layouts.holding.north else SOUTH
        if card == NO_CARD:
            played.append(PlayedCard(seat, None))
        else:
            played.append(PlayedCard(seat, hands[seat][card].pop(0) if seat in hands else rank_of(card)))
    return tuple(tuple(played[start : start + 4]) for start in range(0, len(played), 4))


def _by_group(layouts: Layouts, hand: str) -> dict[Card, list[str]]:
    return {group.card: [rank for rank in hand if rank in group.ranks] for group in layouts.groups}


def playthrough(tricks: Tricks) -> Playthrough:
    return Playthrough(tricks, tuple(winner(trick).seat in (NORTH, SOUTH) for trick in tricks))
