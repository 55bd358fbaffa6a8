"""Why to double now or wait: what each roll and each reply to it does to a cube decision.

An exchange, a roll and its reply, loses the market if the same double would be passed after it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, TIE
from trainer.backgammon.checker_play import ROLLS, Dice, Play, ways
from trainer.backgammon.outlook import Outlook

_WAYS = [ways(dice) for dice in ROLLS]


class Continuation(NamedTuple):
    """The best play of a roll, and the equity after the best play of each of ROLLS in reply."""

    play: Play
    equities: Sequence[float]

    @property
    def equity(self) -> float:
        return sum(count * equity for count, equity in zip(_WAYS, self.equities, strict=True)) / 36


def plays_on(waiting: Sequence[Continuation]) -> bool:
    """Whether not doubling is worth more than a pass. The plays shown are then the undoubled game's."""
    return sum(count * each.equity for count, each in zip(_WAYS, waiting, strict=True)) > 36


class RollOutcome(NamedTuple):
    """Equities are the roller's after this roll, normalised to the cube before any double."""

    dice: Dice
    play: Play
    no_double: float
    double_take: float
    losers: int
    """How many of the 36 replies leave a pass."""
    worst_reply: Dice
    """The reply that does the roller most harm if he has not doubled."""


class Market(NamedTuple):
    """gain + too_good - cost is what a taken double gains over waiting."""

    gain: float
    """What doubling adds in the exchanges that lose the market."""
    too_good: float
    """At most 0: what it gives up in those where an undoubled gammon is worth still more."""
    cost: float
    """What it loses in all the others."""
    rolls: tuple[RollOutcome, ...]
    outlook: Outlook | None = None
    """The exact bear-off solver gives none."""

    @property
    def wins_in_order(self) -> list[float]:
        """After each of the 36 rolls, the worst first. Empty without an outlook."""
        after = zip(self.outlook.wins, _WAYS, strict=True) if self.outlook else ()
        return sorted(win for win, count in after for _ in range(count))

    @classmethod
    def of(
        cls, waiting: Sequence[Continuation], doubled: Sequence[Continuation], outlook: Outlook | None = None
    ) -> Market:
        """From each of ROLLS after no double, and after double and take."""
        gain = too_good = cost = 0.0
        rolls = []
        undoubled = plays_on(waiting)
        for dice, waited, taken in zip(ROLLS, waiting, doubled, strict=True):
            losers = 0
            for count, no_double, double_take in zip(_WAYS, waited.equities, taken.equities, strict=True):
                difference = ways(dice) * count * (double_take - no_double) / 36**2
                if double_take > DOUBLE_PASS + TIE:
                    losers += count
                    gain += max(difference, 0)
                    too_good += min(difference, 0)
                else:
                    cost -= difference
            worst_reply = ROLLS[waited.equities.index(min(waited.equities))]
            play = waited.play if undoubled else taken.play
            rolls.append(RollOutcome(dice, play, waited.equity, taken.equity, losers, worst_reply))
        return cls(gain, too_good, cost, tuple(rolls), outlook)

    @property
    def losers(self) -> int:
        """How many of the 1,296 exchanges lose the market."""
        return sum(ways(roll.dice) * roll.losers for roll in self.rolls)

    def to_json(self) -> dict[str, Any]:
        """Each of ROLLS is one string: no double, double/take, losers, worst reply, play."""
        return {
            "gain": round(self.gain, 4),
            "too_good": round(self.too_good, 4),
            "cost": round(self.cost, 4),
            "rolls": [
                f"{roll.no_double:.3f} {roll.double_take:.3f} {roll.losers}"
                f" {roll.worst_reply[0]}{roll.worst_reply[1]} {roll.play}"
                for roll in self.rolls
            ],
            **({"outlook": self.outlook.to_json()} if self.outlook else {}),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Market:
        rolls = (_read_roll(dice, text) for dice, text in zip(ROLLS, stored["rolls"], strict=True))
        outlook = Outlook.from_json(stored["outlook"]) if "outlook" in stored else None
        return cls(stored["gain"], stored["too_good"], stored["cost"], tuple(rolls), outlook)


def _read_roll(dice: Dice, text: str) -> RollOutcome:
    no_double, double_take, losers, reply, play = text.split(maxsplit=4)
    return RollOutcome(
        dice, Play.parse(play), float(no_double), float(double_take), int(losers), divmod(int(reply), 10)
    )
