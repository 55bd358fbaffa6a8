"""A moment in the play of the suit, as declarer sees it."""

from __future__ import annotations

from typing import NamedTuple

from trainer.bridge.suits.cards import (
    EAST,
    NEXT_SEAT,
    NO_CARD,
    NORTH,
    PARTNER,
    SOUTH,
    WEST,
    Card,
    Hand,
    without,
)
from trainer.bridge.suits.fronts import winning_card
from trainer.bridge.suits.layouts import Unseen

_PLACES = {NORTH: (NORTH, EAST, SOUTH, WEST), SOUTH: (SOUTH, WEST, NORTH, EAST)}


class Turn(NamedTuple):
    """A defender's card is named by its group. A hand with none of the suit plays NO_CARD."""

    north: Hand
    south: Hand
    unseen: Unseen
    leader: str = ""
    trick: tuple[Card, ...] = ()
    won: int = 0
    west_played: int = 0
    """West's cards so far, as the number of a layout."""
    void: str = ""
    """The defender who showed out first."""

    @property
    def seat(self) -> str:
        """Who plays next, within a trick."""
        return _PLACES[self.leader][len(self.trick)]

    @property
    def is_declarers(self) -> bool:
        return len(self.trick) % 2 == 0

    @property
    def is_over(self) -> bool:
        return not (self.north or self.south or self.trick)

    @property
    def layouts(self) -> int:
        """One bit for each layout that fits the cards seen."""
        unplayed = 1 << self.unseen.void_layout[self.void] if self.void else self.unseen.every_layout
        return unplayed << self.west_played

    @property
    def sides(self) -> tuple[str, Hand, Hand]:
        """Second hand's seat, the leader's cards and his partner's."""
        return NEXT_SEAT[self.leader], self.hand(self.leader), self.hand(PARTNER[self.leader])

    def hand(self, seat: str) -> Hand:
        return self.north if seat == NORTH else self.south

    def seat_of(self, card: Card) -> str:
        """Who would play this card now."""
        if self.trick:
            return self.seat
        return NORTH if card in self.north else SOUTH

    def legal_cards(self) -> list[Card]:
        """Lowest first. For a defender, whatever he might play in some layout."""
        if not self.trick:
            return sorted(self.north + self.south)
        if self.is_declarers:
            return list(self.hand(self.seat)) or [NO_CARD]
        if self.seat == self.void or not self.unseen.cards:
            return [NO_CARD]
        return [*self.unseen.groups] if self.void else [*self.unseen.groups, NO_CARD]

    def after(self, card: Card) -> Turn:
        north, south, unseen, leader, trick, won, west_played, void = self
        seat = self.seat_of(card)
        if seat == NORTH:
            north = without(north, card)
        elif seat == SOUTH:
            south = without(south, card)
        elif card == NO_CARD:
            void = void or seat
        else:
            _, unseen, shift, _ = unseen.plays[seat][unseen.groups.index(card)]
            west_played += shift
        if len(trick) < 3:
            return Turn(north, south, unseen, leader or seat, (*trick, card), won, west_played, void)
        return Turn(north, south, unseen, "", (), won + (winning_card(*trick) > card), west_played, void)
