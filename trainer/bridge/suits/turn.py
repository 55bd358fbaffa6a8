"""A moment in the play of the suit, as declarer sees it."""

from __future__ import annotations

from typing import NamedTuple

from trainer.bridge.suits.cards import (
    ACE,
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
from trainer.bridge.suits.limits import FREE, Limits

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
    limits: Limits = FREE

    @property
    def seat(self) -> str:
        """Who plays next, within a trick."""
        return _PLACES[self.leader][len(self.trick)]

    @property
    def is_declarers(self) -> bool:
        return len(self.trick) % 2 == 0

    @property
    def is_over(self) -> bool:
        """With limits, the play can end while declarer still has cards."""
        return not (self.trick or self.leaders)

    @property
    def leaders(self) -> list[str]:
        """Between tricks, the hands that have a card and can be reached."""
        return [seat for seat in (SOUTH, NORTH) if self.hand(seat) and self.limits.reaches(seat)]

    @property
    def position(self) -> tuple[Hand, Hand, Unseen, Limits]:
        """Between tricks, all that the rest of the play depends on until a defender shows out."""
        return self.north, self.south, self.unseen, self.limits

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

    def stands_alone(self, card: Card) -> bool:
        """Whether this card of declarer's has no equal in either hand."""
        levels = self.unseen.levels
        return (self.north + self.south).translate(levels).count(levels[card]) == 1

    def equals(self, card: Card) -> Hand:
        """The cards of its own hand that this card of declarer's could be exchanged for, itself included.

        A missing card parts two cards, also one that is on the table. So does a card of partner's when
        it matters which hand wins.
        """
        seat = NORTH if card in self.north else SOUTH
        rivals = [*self.unseen.groups, *self.trick[1:2]]
        if self.limits.counts_entries:
            rivals += [*self.hand(PARTNER[seat]), *self.trick[:1]]
        below = max((rival for rival in rivals if rival < card), default=NO_CARD)
        above = min((rival for rival in rivals if rival > card), default=ACE + 1)
        return bytes(other for other in self.hand(seat) if below < other < above)

    def seat_of(self, card: Card) -> str:
        """Who would play this card now."""
        if self.trick:
            return self.seat
        return NORTH if card in self.north else SOUTH

    def legal_cards(self) -> list[Card]:
        """Lowest first. For a defender, whatever he might play in some layout."""
        if not self.trick:
            return sorted(card for seat in self.leaders for card in self.hand(seat))
        if self.is_declarers:
            return list(self.hand(self.seat)) or [NO_CARD]
        if self.seat == self.void or not self.unseen.cards:
            return [NO_CARD]
        return [*self.unseen.groups] if self.void else [*self.unseen.groups, NO_CARD]

    def after(self, card: Card) -> Turn:
        north, south, unseen, leader, trick, won, west_played, void, limits = self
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
            limits = limits if trick else limits.after_lead(seat)
            return Turn(north, south, unseen, leader or seat, (*trick, card), won, west_played, void, limits)
        if limits is not FREE:
            cards = (*trick, card)
            limits = limits.after_trick(_PLACES[leader][cards.index(max(cards))])
        won += winning_card(*trick) > card
        return Turn(north, south, unseen, "", (), won, west_played, void, limits)
