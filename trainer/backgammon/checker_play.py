"""Rolls of the dice, and a play of the checkers as players write it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from trainer.backgammon.position import BAR, OFF, Board, Side

Dice = tuple[int, int]
ROLLS: tuple[Dice, ...] = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
NO_MOVE = "no move"

_NAMES = {BAR: "bar", OFF: "off"}
_POINTS = {_NAMES.get(point, str(point)): point for point in range(BAR + 1)}


def ways(dice: Dice) -> int:
    """In how many of 36 throws this roll comes up."""
    return 1 if dice[0] == dice[1] else 2


class Move(NamedTuple):
    """One checker's journey as far as its next hit, by the mover's point numbers."""

    source: int
    target: int
    hits: bool = False


class Play(NamedTuple):
    moves: tuple[Move, ...] = ()

    @classmethod
    def between(cls, before: tuple[Side, Side], after: tuple[Side, Side], dice: Dice) -> Play:
        """The play of these dice that leads from one pair of sides to the other, the mover's first."""
        orders = [dice * 2] if dice[0] == dice[1] else [dice, dice[::-1]]
        for order in orders:
            if (steps := _steps(before, after, order)) is not None:
                return cls(_joined(steps))
        raise ValueError(f"no play of {dice[0]}{dice[1]} leads to that board")

    @classmethod
    def parse(cls, notation: str) -> Play:
        """Reads back what `str` writes."""
        moves: list[Move] = []
        for path, times in re.findall(r"(\w+/[\w/*]+)(?:\((\d)\))?", notation):
            for repeat in range(int(times or 1)):
                moves += (
                    Move(_POINTS[start.rstrip("*")], _POINTS[end.rstrip("*")], "*" in end and not repeat)
                    for start, end in pairwise(path.split("/"))
                )
        return cls(tuple(sorted(moves, reverse=True)))

    def __str__(self) -> str:
        paths: list[list[Move]] = []
        for move in self.moves:
            path = next((path for path in paths if path[-1].hits and path[-1].target == move.source), None)
            if path:
                path.append(move)
            else:
                paths.append([move])
        counts = Counter((path[0].source, *(move.target for move in path)) for path in paths)
        unmarked = {move.target for move in self.moves if move.hits}
        words = []
        for (source, *targets), count in counts.items():
            stops = [_name(source), *(_name(point) + "*" * (point in unmarked) for point in targets)]
            unmarked.difference_update(targets)
            words.append("/".join(stops) + (f"({count})" if count > 1 else ""))
        return " ".join(words) or NO_MOVE

    def sides_after(self, board: Board) -> tuple[Side, Side]:
        """The roller's checkers and the opponent's. Unlike a Board, these may be the end of a game."""
        sides = (board.roller, board.opponent)
        for move in self.moves:
            sides = moved(sides, move.source, move.target)
        return sides

    def after(self, board: Board) -> Board | None:
        """The mover is still the roller. None if the play ends the game."""
        mover, other = self.sides_after(board)
        return Board(mover, other) if any(mover[1:]) else None


def moved(sides: tuple[Side, Side], source: int, target: int) -> tuple[Side, Side]:
    """The mover's and the other side after one checker goes from point to point, hitting any blot there."""
    mover, other = list(sides[0]), list(sides[1])
    mover[source] -= 1
    mover[target] += 1
    if target != OFF and other[BAR - target] == 1:
        other[BAR - target] = 0
        other[BAR] += 1
    return tuple(mover), tuple(other)


def _steps(sides: tuple[Side, Side], after: tuple[Side, Side], dice: Sequence[int]) -> list[Move] | None:
    """Checkers only go forward, so each die in turn must move the rearmost one that is out of place."""
    steps = []
    for die in dice:
        source = next((point for point in range(BAR, OFF, -1) if sides[0][point] > after[0][point]), None)
        if source is None:
            break
        target = max(source - die, OFF)
        defenders = sides[1][BAR - target] if target != OFF else 0
        if defenders > 1:
            return None
        steps.append(Move(source, target, defenders == 1))
        sides = moved(sides, source, target)
    return steps if sides == after else None


def _joined(steps: Sequence[Move]) -> tuple[Move, ...]:
    """13/8 and 8/5 are written 13/5, unless the first hits."""
    moves: list[Move] = []
    for step in steps:
        earlier = next((move for move in moves if move.target == step.source and not move.hits), None)
        if earlier:
            moves.remove(earlier)
        moves.append(step._replace(source=earlier.source) if earlier else step)
    return tuple(sorted(moves, reverse=True))


def _name(point: int) -> str:
    return _NAMES.get(point, str(point))
