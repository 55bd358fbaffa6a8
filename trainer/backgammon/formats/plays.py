"""Moving the checkers as a transcript says, and telling whether the roll allowed it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainer.backgammon.checker_play import Dice, moved
from trainer.backgammon.formats.match import MatchFileError
from trainer.backgammon.position import BAR, OFF, Side, rearmost

HOME = 6

Step = tuple[int, int]
"""One checker's journey, from and to, by the mover's point numbers. It may take several dice."""


class Checkers(NamedTuple):
    """Unlike a Board, this may be the end of a game."""

    mover: Side
    other: Side


def play(before: Checkers, dice: Dice, steps: Sequence[Step]) -> tuple[Checkers, bool]:
    """The checkers after these steps, and whether the roll allows them. An illegal play stands as written."""
    written = _as_written(before, steps)
    with_hit_on_the_way = None
    for after in _ways(before, tuple(steps), dice * 2 if dice[0] == dice[1] else dice):
        if after == written:
            return written, True
        # "13/7" with 51 hits on the 8-point if the 12-point is blocked, and not every site says so.
        with_hit_on_the_way = after
    return with_hit_on_the_way or written, with_hit_on_the_way is not None


def point_name(point: int) -> str:
    return "the bar" if point == BAR else f"the {point}-point"


def _as_written(before: Checkers, steps: Sequence[Step]) -> Checkers:
    """Sites list the steps in any order, so the checkers are counted only at the end."""
    for start, end in steps:
        if not OFF < start <= BAR or not OFF <= end < BAR:
            raise MatchFileError(f"{start}/{end} is not a move on the board")
        if _is_blocked(before, end):
            raise MatchFileError(f"a checker lands on {point_name(end)}, which the opponent holds")
    after = before
    for step in steps:
        after = _moved(after, *step)
    for start, _ in steps:
        if after.mover[start] < 0:
            raise MatchFileError(f"there is no checker to move from {point_name(start)}")
    return after


def _ways(checkers: Checkers, steps: tuple[Step, ...], dice: tuple[int, ...]) -> Iterator[Checkers]:
    """Where the steps lead, played one die at a time until no die is left that can be played."""
    if not steps:
        if not any(_can_move(checkers, start, die) for die in set(dice) for start in range(1, BAR + 1)):
            yield checkers
        return
    for start, end in dict.fromkeys(steps):
        for die in dict.fromkeys(dice):
            landing = max(start - die, OFF)
            if landing >= end and _can_move(checkers, start, die):
                index, used = steps.index((start, end)), dice.index(die)
                onward = ((landing, end),) if landing > end else ()
                yield from _ways(
                    _moved(checkers, start, landing),
                    steps[:index] + onward + steps[index + 1 :],
                    dice[:used] + dice[used + 1 :],
                )


def _can_move(checkers: Checkers, start: int, die: int) -> bool:
    if not checkers.mover[start] or (checkers.mover[BAR] and start != BAR):
        return False
    if start > die:
        return not _is_blocked(checkers, start - die)
    last = rearmost(checkers.mover)
    return last <= HOME and start in (die, last)


def _is_blocked(checkers: Checkers, point: int) -> bool:
    return point != OFF and checkers.other[BAR - point] >= 2


def _moved(checkers: Checkers, start: int, end: int) -> Checkers:
    return Checkers(*moved(checkers, start, end))
