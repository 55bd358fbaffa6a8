"""Counting pips quickly: by blocks of points, stacks and pairs, rather than checker by checker."""

from __future__ import annotations

from collections import Counter
from enum import Enum, auto
from itertools import combinations, groupby
from typing import NamedTuple

from trainer.backgammon.position import BAR, OFF, Side

SHORTEST_BLOCK = 3
WIDEST_STEP = 3
"""Between the points of a block. Nobody sees points further apart as one shape."""


class Shape(Enum):
    BLOCK = auto()
    """As many checkers on each of several evenly spaced points."""
    ROUND_PAIR = auto()
    """As many checkers on each of two points that add up to a round number."""
    STACK = auto()
    SINGLES = auto()


class Cluster(NamedTuple):
    shape: Shape
    points: tuple[int, ...]
    each: int
    """Checkers counted on each of the points."""

    @property
    def pips(self) -> int:
        return self.each * sum(self.points)


def clusters(checkers: Side) -> list[Cluster]:
    """Every checker in play is in exactly one."""
    left = Counter({point: count for point, count in enumerate(checkers) if count and point != OFF})
    found: list[Cluster] = []

    def take(shape: Shape, points: tuple[int, ...], each: int) -> None:
        found.append(Cluster(shape, points, each))
        left.subtract(dict.fromkeys(points, each))

    for is_made, run in groupby(range(1, BAR), lambda point: checkers[point] >= 2):
        points = tuple(run)
        # Under taller stacks a block would only leave as many stacks to count again.
        if is_made and len(points) >= max(SHORTEST_BLOCK, 2 + sum(checkers[point] > 3 for point in points)):
            take(Shape.BLOCK, points, min(checkers[point] for point in points))
    for low, middle, high in combinations(sorted(left), 3):
        each = min(left[low], left[middle], left[high])
        # A block is worth taking if it clears two of its three points.
        if (
            each > 1
            and middle - low == high - middle <= WIDEST_STEP
            and left[low] + left[middle] + left[high] <= 3 * each + 1
        ):
            take(Shape.BLOCK, (low, middle, high), each)
    for low, high in combinations(sorted(left), 2):
        if left[low] == left[high] > 1 and ((low + high) * left[low]) % 10 == 0:
            take(Shape.ROUND_PAIR, (high, low), left[low])
    for point in sorted(left, reverse=True):
        if left[point] > 1:
            take(Shape.STACK, (point,), left[point])
    if singles := tuple(sorted(+left, reverse=True)):
        take(Shape.SINGLES, singles, 1)
    return _round_totals_first(found)


def _round_totals_first(found: list[Cluster]) -> list[Cluster]:
    """In an order for adding up: those that are a round number, then pairs that make one, then the rest."""
    first = [cluster for cluster in found if cluster.pips % 10 == 0]
    for pair in combinations(found, 2):
        if sum(cluster.pips for cluster in pair) % 10 == 0 and not set(pair) & set(first):
            first += pair
    return first + [cluster for cluster in found if cluster not in first]


def unmatched(own: Side, other: Side) -> Side:
    """What is left of one side when checkers on the same point numbers cancel."""
    return tuple(max(mine - theirs, 0) for mine, theirs in zip(own, other, strict=True))
