"""Checkers being set up. Unlike a Board, a draft may stand as no game could."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.backgammon.position import BAR, CHECKERS, OFF, Side, side
from trainer.errors import InputError

_ALL_OFF = side({})


@dataclass(frozen=True, slots=True)
class Draft:
    """Points are numbered from your side. BAR and OFF are each player's own."""

    yours: Side = _ALL_OFF
    theirs: Side = _ALL_OFF

    def count(self, point: int, yours: bool) -> int:
        return self.yours[point] if yours else self.theirs[_their_number(point)]

    def with_stack(self, point: int, yours: bool, count: int) -> Draft:
        """As near to `count` as the player's tray allows. The other side's checkers there are taken off."""
        present, spare = self.count(point, yours), self.count(OFF, yours)
        if count > present and not spare:
            whose = "your" if yours else "your opponent's"
            raise InputError(f"all {CHECKERS} of {whose} checkers are in play: take one off first")
        count = max(0, min(count, present + spare))
        cleared = self._set(point, not yours, 0) if count and point != BAR else self
        return cleared._set(point, yours, count)

    def moved(self, start: int, end: int, yours: bool) -> Draft:
        """One checker; a blot that it lands on goes to the bar."""
        if start == end or not self.count(start, yours):
            return self
        blockers = 0 if end in (OFF, BAR) else self.count(end, not yours)
        if blockers > 1:
            raise InputError(f"the other side holds the {end}-point")
        draft = self.moved(end, BAR, not yours) if blockers else self
        for point, change in ((start, -1), (end, 1)):
            if point != OFF:
                draft = draft._set(point, yours, draft.count(point, yours) + change)
        return draft

    def _set(self, point: int, yours: bool, count: int) -> Draft:
        if yours:
            return Draft(side({**dict(enumerate(self.yours)), point: count}), self.theirs)
        return Draft(self.yours, side({**dict(enumerate(self.theirs)), _their_number(point): count}))


def _their_number(point: int) -> int:
    return point if point in (OFF, BAR) else BAR - point
