"""Where the missing honours lie, given vacant places and what the bidding has promised or denied."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product
from math import comb, prod
from operator import mul

from trainer.bridge.odds.cards import Card, Defender, check_once
from trainer.bridge.odds.layouts import ImpossibleError, Odds
from trainer.bridge.odds.vacant import Vacant
from trainer.errors import InputError

PACK_POINTS = 40
MOST_LAYOUTS = 3000
"""Any eleven honours can be told apart; of more, only some."""

Placing = tuple[int, ...]
"""How many cards West holds of each kind. Cards are of one kind when no condition tells them apart."""


@dataclass(frozen=True, slots=True)
class Points:
    """A defender's high-card points, counting `shown` in cards already seen."""

    defender: Defender
    least: int = 0
    most: int = PACK_POINTS
    shown: int = 0

    def __str__(self) -> str:
        if self.least == self.most:
            return f"{self.defender} has {self.least} points"
        if self.most == PACK_POINTS:
            return f"{self.defender} has at least {self.least} points"
        span = f"{self.least} to {self.most}" if self.least else f"at most {self.most}"
        return f"{self.defender} has {span} points"


@dataclass(frozen=True, slots=True)
class Holds:
    """A defender holds all of these cards, or at least one of them."""

    defender: Defender
    cards: tuple[Card, ...]
    every: bool = True

    def __str__(self) -> str:
        return f"{self.defender} holds the {(' and ' if self.every else ' or ').join(map(str, self.cards))}"


Condition = Points | Holds


@dataclass(frozen=True)
class Honours:
    """The cards not yet seen that matter. `asked` are the events whose chance will be wanted."""

    cards: tuple[Card, ...]
    vacant: Vacant
    limits: tuple[Condition, ...] = ()
    asked: tuple[Condition, ...] = ()

    def __post_init__(self) -> None:
        if not self.cards:
            raise InputError("name at least one missing honour")
        check_once(self.cards, "missing")
        self.vacant.check_room(len(self.cards))
        for holds in self._named:
            if strays := [card for card in holds.cards if card not in self.cards]:
                raise ImpossibleError(f"the {strays[0]} is not among the missing honours")
        if prod(len(kind) + 1 for kind in self.kinds) > MOST_LAYOUTS:
            raise InputError("too many honours to tell apart: leave out those already placed or played")

    @cached_property
    def kinds(self) -> list[list[Card]]:
        kinds: defaultdict[object, list[Card]] = defaultdict(list)
        for card in self.cards:
            kinds[card.points, *(card in holds.cards for holds in self._named)].append(card)
        return list(kinds.values())

    @cached_property
    def odds(self) -> Odds[Placing]:
        sizes = [len(kind) for kind in self.kinds]
        fillings = [self.vacant.deals(len(self.cards), held) for held in range(len(self.cards) + 1)]
        odds: Odds[Placing] = Odds.of(
            product(*(range(size + 1) for size in sizes)),
            lambda west: prod(map(comb, sizes, west)) * fillings[sum(west)],
        )
        for number, limit in enumerate(self.limits):
            odds = odds.given(self.test(limit), self._complaint(limit, self.limits[:number]))
        return odds

    def chance(self, *events: Condition) -> Fraction:
        """That all of these are so. Those that name cards must be among `asked` or `limits`."""
        tests = [self.test(event) for event in events]
        return self.odds.chance(lambda west: all(test(west) for test in tests))

    def with_west(self) -> dict[Card, Fraction]:
        """The chance that West holds each card."""
        shares = [self._mean_held(number) / len(kind) for number, kind in enumerate(self.kinds)]
        chances = {card: share for kind, share in zip(self.kinds, shares, strict=True) for card in kind}
        return {card: chances[card] for card in self.cards}

    def points(self, defender: Defender) -> Odds[int]:
        """A defender's points in the missing cards."""
        return self.odds.grouped(self._tally(defender, lambda card: card.points))

    def test(self, condition: Condition) -> Callable[[Placing], bool]:
        if isinstance(condition, Points):
            points = self._tally(condition.defender, lambda card: card.points)
            return lambda west: condition.least <= condition.shown + points(west) <= condition.most
        held = self.count(condition)
        needed = len(set(condition.cards)) if condition.every else 1
        return lambda west: held(west) >= needed

    def count(self, holds: Holds) -> Callable[[Placing], int]:
        """How many of these cards the defender has in a layout."""
        if holds not in self._named:
            raise LookupError(f"not asked beforehand: {holds}")
        return self._tally(holds.defender, lambda card: card in holds.cards)

    @cached_property
    def _named(self) -> list[Holds]:
        return [each for each in (*self.limits, *self.asked) if isinstance(each, Holds)]

    def _tally(self, defender: Defender, worth: Callable[[Card], int]) -> Callable[[Placing], int]:
        worths = [worth(kind[0]) for kind in self.kinds]
        if defender is Defender.WEST:
            return lambda west: sum(map(mul, worths, west))
        total = sum(map(worth, self.cards))
        return lambda west: total - sum(map(mul, worths, west))

    def _mean_held(self, kind: int) -> Fraction:
        return self.odds.mean(lambda west: west[kind])

    def _complaint(self, limit: Condition, earlier: Sequence[Condition]) -> str:
        return (
            f"no deal meets the limits: with {sum(card.points for card in self.cards)} points missing and "
            f"{self.vacant.west} and {self.vacant.east} vacant places, "
            f"it cannot be that {' and '.join(map(str, (*earlier, limit)))}"
        )


def median(odds: Odds[int]) -> int:
    """The lowest value that is not exceeded at least half the time."""
    values, chances = zip(*sorted(odds.spread().items()), strict=True)
    return int(values[bisect_left(list(accumulate(chances)), Fraction(1, 2))])
