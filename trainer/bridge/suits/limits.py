"""What limits declarer at one moment of the play: entries, tricks to spare, and a danger hand.

Leading from the hand on lead is free; leading from the other spends one of its outside entries. After a
defender wins a trick, neither hand is on lead. Play ends when no hand with cards can be reached.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from trainer.bridge.suits.cards import EAST, NO_CARD, NORTH, PARTNER, SOUTH, WEST, Card

ENOUGH = 13
"""A count that never runs out."""


class Limits(NamedTuple):
    on_lead: str = ""
    """Within a trick, who is winning it. Empty wherever that makes no difference."""
    north: int = ENOUGH
    south: int = ENOUGH
    """The outside entries left."""
    losers: int = ENOUGH
    """The tricks that may still be lost. Below zero, the defenders have stopped the play."""
    danger: str = ""
    """The defender who stops the play by winning a trick."""

    @property
    def is_free(self) -> bool:
        return self == FREE

    @property
    def is_stopped(self) -> bool:
        return self.losers < 0

    @property
    def counts_entries(self) -> bool:
        """Whether it can matter which of declarer's hands wins a trick."""
        return self.north != ENOUGH or self.south != ENOUGH

    def entries(self, seat: str) -> int:
        return self.north if seat == NORTH else self.south

    def reaches(self, seat: str) -> bool:
        return self.losers >= 0 and (seat == self.on_lead or self.entries(seat) > 0)

    def costs_an_entry(self, seat: str) -> bool:
        """Whether leading from this hand spends one of the entries that are counted."""
        return seat != self.on_lead and self.entries(seat) != ENOUGH

    def may_need_any_card(self, leader: str) -> bool:
        """Whether third hand can gain by a card that is neither his lowest nor the best so far."""
        return bool(self.danger) or self.entries(leader) != ENOUGH

    def after_lead(self, seat: str) -> Limits:
        return self if self is FREE else _after_lead(self, seat)

    def after_trick(self, winner: str) -> Limits:
        return self if self is FREE else _after_trick(self, winner)

    def after_third_hand(self, leader: str, led: Card, second: Card, third: Card) -> tuple[Card, Limits]:
        """The card that fourth hand has to beat, and the limits with its owner on lead.

        Once second hand has beaten both cards, only a danger hand makes it matter who wins. Without one,
        the card is NO_CARD.
        """
        higher = led if led > third else third
        if higher > second:
            return higher, self.after_trick(leader if led > third else PARTNER[leader])
        if self.danger:
            return second, self._replace(on_lead=WEST if leader == SOUTH else EAST)
        return NO_CARD, self

    def unless_beaten(self) -> tuple[bool, Limits]:
        """If fourth hand does not win: whether declarer does, and the limits for the next trick."""
        if self.on_lead in (WEST, EAST):
            return False, self.after_trick(self.on_lead)
        return True, self


FREE = Limits()
_STOPPED = Limits(north=0, south=0, losers=-1)


@lru_cache(maxsize=1 << 10)
def that_matter(limits: Limits, north_length: int, south_length: int) -> Limits:
    """Without the counts that hands of these lengths cannot use up, so that equal positions look alike."""
    if limits.is_stopped:
        return _STOPPED
    plain = limits._replace(
        north=limits.north if limits.north < north_length else ENOUGH,
        south=limits.south if limits.south < south_length else ENOUGH,
        losers=limits.losers if limits.losers < max(north_length, south_length) else ENOUGH,
    )
    if plain.on_lead in (NORTH, SOUTH) and plain.entries(plain.on_lead) == ENOUGH:
        plain = plain._replace(on_lead="")
    return FREE if plain == FREE else plain


@lru_cache(maxsize=1 << 10)
def _after_lead(limits: Limits, seat: str) -> Limits:
    left = limits.entries(seat) - limits.costs_an_entry(seat)
    return (
        limits._replace(on_lead="", north=left) if seat == NORTH else limits._replace(on_lead="", south=left)
    )


@lru_cache(maxsize=1 << 10)
def _after_trick(limits: Limits, winner: str) -> Limits:
    if winner in (NORTH, SOUTH):
        return limits._replace(on_lead="" if limits.entries(winner) == ENOUGH else winner)
    if winner == limits.danger:
        return limits._replace(on_lead="", losers=-1)
    return limits._replace(on_lead="", losers=limits.losers - (limits.losers != ENOUGH))
