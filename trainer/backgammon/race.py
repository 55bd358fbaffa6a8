"""Judging a race: Reichert's iSight count on Trice's scale, Keith's count, and counting rolls."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, pairwise, product, zip_longest
from math import floor
from operator import mul
from typing import NamedTuple

from trainer.backgammon.position import OFF, Board, Side, pips, rearmost

LAST_TAKE_CHANCE = 0.78
EVEN_LEAD = -4
"""The roller is an even bet when four pips behind: half a roll."""
SHORT_BEAROFF = 20
"""At this many pips or fewer, a pip count fails and rolls are counted."""
ROUGH_RACE = 40
"""At this many pips or fewer, the estimate is about 4 points out on average."""
_NEVER = 1e-9
_HOME = 6
_DIE = range(1, 7)
_ROLLS = dict.fromkeys(combinations(_DIE, 2), 2) | {(die,) * 4: 1 for die in _DIE}
"""The dice to play, and in how many of 36 throws."""

Checkers = tuple[int, ...]
"""Each checker's point, lowest first."""


class AdjustedCount(NamedTuple):
    """One side's pips, and what the iSight count adds for wastage."""

    pips: int
    stacks: int
    """2 for each checker over two on the ace point, 1 over two on the deuce, 1 over three on the three."""
    gaps: int
    """1 for each empty 4-, 5- or 6-point that the other side has filled."""
    extra_checkers: int
    extra_crossovers: int

    @classmethod
    def of(cls, own: Side, other: Side) -> AdjustedCount:
        return cls(
            pips(own),
            stacks=2 * _over(own[1], 2) + _over(own[2], 2) + _over(own[3], 3),
            gaps=sum(not own[point] and other[point] > 0 for point in (4, 5, 6)),
            extra_checkers=_over(checkers_left(own), checkers_left(other)),
            extra_crossovers=_over(crossovers(own), crossovers(other)),
        )

    @property
    def total(self) -> int:
        return self.pips + self.stacks + self.gaps + self.extra_checkers + self.extra_crossovers


@dataclass(frozen=True, slots=True)
class Race:
    """A board with no contact, from the side of the player on roll."""

    board: Board

    @property
    def count(self) -> AdjustedCount:
        return AdjustedCount.of(self.board.roller, self.board.opponent)

    @property
    def opponent_count(self) -> AdjustedCount:
        return AdjustedCount.of(self.board.opponent, self.board.roller)

    @property
    def lead(self) -> int:
        return self.opponent_count.total - self.count.total

    @property
    def last_take(self) -> int:
        """The largest lead that is still a take for money."""
        return floor(self.exact_last_take)

    @property
    def exact_last_take(self) -> float:
        count = self.count.total
        return count / 10 + 2 if count > 62 else (count - 5) / 7

    @property
    def chance_per_pip(self) -> float:
        """Up to the last take; beyond it a pip is worth half as much."""
        return (LAST_TAKE_CHANCE - 0.5) / max(self.last_take - EVEN_LEAD, 3)

    @property
    def win(self) -> float:
        """The rule's estimate of the roller's chance. Where `counts_rolls`, do not trust it."""
        return self.win_with_lead(self.lead)

    def win_with_lead(self, lead: int) -> float:
        if lead <= self.last_take:
            return max(0.5 + self.chance_per_pip * (lead - EVEN_LEAD), 0.0)
        return min(LAST_TAKE_CHANCE + self.chance_per_pip / 2 * (lead - self.last_take), 1.0)

    @property
    def keith_counts(self) -> tuple[int, int]:
        """The roller's has a seventh added. Double if it is at most 4 more, redouble 3; take from 2."""
        own = keith_count(self.board.roller)
        return own + own // 7, keith_count(self.board.opponent)

    @property
    def counts_rolls(self) -> bool:
        """Whether this is a bear-off so short, or so low, that rolls say more than pips."""
        sides = (self.board.roller, self.board.opponent)
        if any(rearmost(side) > _HOME for side in sides):
            return False
        return pips(self.board.roller) <= SHORT_BEAROFF or all(map(seldom_misses, sides))

    @property
    def rolls(self) -> tuple[int, int]:
        """What each side needs with no doubles and no misses."""
        return (checkers_left(self.board.roller) + 1) // 2, (checkers_left(self.board.opponent) + 1) // 2

    @property
    def win_by_rolls(self) -> float:
        """The roller's chance if nobody misses and every double saves a roll."""
        return roll_race(*self.rolls)


def checkers_left(side: Side) -> int:
    return sum(side) - side[OFF]


def crossovers(side: Side) -> int:
    """The quarters of the board that checkers must still cross into to get home."""
    return sum(count * ((point - 1) // _HOME) for point, count in enumerate(side) if point != OFF)


def keith_count(side: Side) -> int:
    stacks = 2 * _over(side[1], 1) + _over(side[2], 1) + _over(side[3], 3)
    return pips(side) + stacks + sum(not side[point] for point in (4, 5, 6))


def seldom_misses(side: Side) -> bool:
    """Whether the checkers stand so low that nearly every roll bears off two."""
    return rearmost(side) <= 3 and pips(side) <= 2 * checkers_left(side)


@cache
def roll_race(rolls: int, opponent_rolls: int) -> float:
    """The chance that the player on roll is off first: 86% at two rolls each, 79% at three."""
    if rolls <= 1:
        return 1.0
    return 1 - (5 * roll_race(opponent_rolls, rolls - 1) + _after_doubles(rolls, opponent_rolls)) / 6


def _after_doubles(rolls: int, opponent_rolls: int) -> float:
    return 0.0 if rolls == 2 else roll_race(opponent_rolls, rolls - 2)


def rolls_bearing_off(side: Side, checkers: int) -> int:
    """The rolls of 36 that can bear off at least this many checkers, all of them being home."""
    home = _listed(side)
    return sum(
        ways
        for dice, ways in _ROLLS.items()
        if len(home) - min(map(len, _after_roll(home, dice, _after_die))) >= checkers
    )


def missing_chance(side: Side) -> float:
    """How often, with no doubles, all the checkers at home need more rolls than two at a time would."""
    return 1 - rolls_needed(side).get((checkers_left(side) + 1) // 2, 0)


def rolls_needed(side: Side) -> dict[int, float]:
    """How often, with no doubles, checkers all at home need each number of rolls, the likeliest first."""
    left = enumerate(pairwise((*_still_on(_listed(side), False), 0.0)), 1)
    chances = {rolls: before - after for rolls, (before, after) in left if before - after > _NEVER}
    return dict(sorted(chances.items(), key=lambda each: -each[1]))


def win_with_misses(own: Side, other: Side) -> float:
    """For the side on roll: the table of rolls, weighed by how often each side needs each number."""
    pairs = product(rolls_needed(own).items(), rolls_needed(other).items())
    return sum(
        chance * other_chance * roll_race(rolls, others) for (rolls, chance), (others, other_chance) in pairs
    )


def off_within(side: Side, rolls: int) -> float:
    """How often all the checkers at home are off in so many rolls, doubles included."""
    return 1 - sum(_still_on(_listed(side), True)[rolls:][:1])


@lru_cache(maxsize=8192)
def _still_on(home: Checkers, doubles: bool) -> tuple[float, ...]:
    """The chance that checkers are left after 0, 1, 2... rolls. Its sum is the mean number of rolls."""
    if not home:
        return ()
    rolls = {dice: ways for dice, ways in _ROLLS.items() if doubles or len(dice) == 2}
    after = [min((_still_on(left, doubles) for left in _most_off(home, dice)), key=sum) for dice in rolls]
    throws = sum(rolls.values())
    return 1.0, *(sum(map(mul, each, rolls.values())) / throws for each in zip_longest(*after, fillvalue=0.0))


def _listed(side: Side) -> Checkers:
    return tuple(point for point in _DIE for _ in range(side[point]))


def _most_off(home: Checkers, dice: tuple[int, ...]) -> set[Checkers]:
    """The plays that bear off whenever they can. Trying every play takes seconds."""
    found = _after_roll(home, dice, _off_or_any)
    fewest = min(map(len, found))
    return {left for left in found if len(left) == fewest}


@lru_cache(maxsize=2048)
def _off_or_any(home: Checkers, die: int) -> list[Checkers]:
    plays = _after_die(home, die)
    return [left for left in plays if len(left) < len(home)] or plays


def _after_roll(
    home: Checkers, dice: tuple[int, ...], plays: Callable[[Checkers, int], list[Checkers]]
) -> set[Checkers]:
    found: set[Checkers] = set()
    for order in {dice, dice[::-1]}:
        ways = {home}
        for die in order:
            ways = {left for each in ways for left in plays(each, die)}
        found |= ways
    return found


def _after_die(home: Checkers, die: int) -> list[Checkers]:
    found = []
    for point in {point for point in home if point >= die} or home[-1:]:
        left = list(home)
        left.remove(point)
        found.append(tuple(sorted([*left, point - die]) if point > die else left))
    return found or [home]


def _over(count: int, allowed: int) -> int:
    return max(count - allowed, 0)
