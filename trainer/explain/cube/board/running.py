"""The race that would be left if contact ended now."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.position import BAR
from trainer.backgammon.race import AdjustedCount, Race
from trainer.english import listed, percent
from trainer.explain.cube.board.view import Clause, View

_STILL_TO_SHAPE = 75
"""In pips. Beyond this, gaps and crossovers even out, and charging for them doubles the count's error."""
_A_WAIT = 2
"""In pips."""


def wait_on_the_bar(me: View) -> int:
    """The pips that are lost, on average, before all have entered. None are counted for a closed board."""
    entering = features.entering_rolls(me.other.own)
    pips = round(me.own[BAR] * features.ROLL * (36 - entering) / entering) if entering else 0
    return pips if pips >= _A_WAIT else 0


class Running(NamedTuple):
    """From the side of the player on roll."""

    roller: View
    own: int
    other: int
    allowances: str
    """Such as "wastage and the wait on the bar". Empty where the plain pips stand."""

    @classmethod
    def of(cls, roller: View) -> Running:
        views = roller, roller.other
        counts = [AdjustedCount.of(view.own, view.other.own) for view in views]
        is_long = max(count.pips for count in counts) > _STILL_TO_SHAPE
        wasted = [count.stacks if is_long else count.total - count.pips for count in counts]
        waits = [wait_on_the_bar(view) for view in views]
        names = ["wastage"] * any(wasted) + ["the wait on the bar"] * any(waits)
        own, other = (counts[place].pips + wasted[place] + waits[place] for place in (0, 1))
        return cls(roller, own, other, listed(names) if names else "")

    @property
    def lead(self) -> int:
        return self.other - self.own

    @property
    def win(self) -> float:
        return min(max(Race(self.roller.board).win_with_lead(self.lead), 0.01), 0.99)

    @property
    def racing_chances(self) -> Clause:
        """Those of the side that is not on roll."""
        return self.roller.other.says(f"have about {percent(1 - self.win, 0)} in the race alone")

    @property
    def allowing(self) -> str:
        """To follow a figure."""
        return self.allowances and f" with {self.allowances}"

    @property
    def worked_out(self) -> str:
        return (
            f"Count it as a race first. It is {self.own} to {self.other}{self.allowing}; "
            f"{Race(self.roller.board).last_take} ahead is 78% and 4 behind is 50%, so that gives "
            f"{self.roller.voice.object} {percent(self.win, 0)}."
        )
