"""A quick way to count one board, step by step, with each step marked on it."""

from __future__ import annotations

from itertools import combinations

from trainer.backgammon.clusters import Cluster, Shape, clusters, unmatched
from trainer.backgammon.position import BAR, Board, Side, pips
from trainer.english import listed
from trainer.explain.cube.wording import counted, spelt
from trainer.explain.figures import BoardNote, BoardNotes, Mark, Overlay

_CLOSED_BOARD = (1, 2, 3, 4, 5, 6)
_TIPS = {
    Shape.BLOCK: "Equal stacks on evenly spaced points count as all their checkers on the middle one.",
    Shape.ROUND_PAIR: "Look for two stacks of one height that add up to a round number.",
    Shape.STACK: "Add first the stacks that make round numbers, and keep only the running total.",
    Shape.SINGLES: "Add single checkers in pairs that make a round number.",
}
_KNOWN: dict[tuple[tuple[int, ...], int], str] = {
    ((24,), 2): "two back are 48",
    ((20,), 2): "the 20-point anchor is 40",
    ((13,), 5): "five on the midpoint are 65",
    ((13,), 4): "four on the midpoint are 52",
    ((13,), 3): "three on the midpoint are 39",
}
# Cancelling pays only if it removes this many checkers a side, and leaves no more than a few.
_FEWEST_PAIRS, _FEW = 3, 7


def count_own(board: Board) -> tuple[str, tuple[BoardNotes, ...]]:
    """The reason, and the steps, for the roller's pips."""
    found = clusters(board.roller)
    return f"{_sum(found)} pips. {_tip(found)}", (_steps("Your checkers", found, True),)


def count_lead(board: Board) -> tuple[str, tuple[BoardNotes, ...]]:
    own, other = unmatched(board.roller, board.opponent), unmatched(board.opponent, board.roller)
    pairs = _in_play(board.roller) - _in_play(own)
    cancels = pairs >= _FEWEST_PAIRS and max(_in_play(own), _in_play(other)) <= _FEW
    if not cancels:
        own, other = board.roller, board.opponent
    mine, theirs = clusters(own), clusters(other)
    lead = pips(other) - pips(own)
    standing = f"you {'lead' if lead > 0 else 'trail'} by {abs(lead)}" if lead else "the race is level"
    method = "Too few checkers stand on the same point numbers for cancelling to pay, so count each side."
    if cancels:
        method = (
            f"Checkers on the same point numbers cancel, here {spelt(pairs)} a side. Count only the rest."
        )
    reason = f"{method} Yours: {_sum(mine)}. Theirs: {_sum(theirs)}. So {standing}."
    suffix = " that do not cancel" if cancels else ""
    steps = _steps(f"Your checkers{suffix}", mine, True), _steps(f"Their checkers{suffix}", theirs, False)
    return reason, tuple(each for each in steps if each.notes)


def _in_play(side: Side) -> int:
    return sum(side[1:])


def _sum(found: list[Cluster]) -> str:
    total = sum(cluster.pips for cluster in found)
    return f"{' + '.join(str(cluster.pips) for cluster in found)} = {total}" if len(found) > 1 else str(total)


def _tip(found: list[Cluster]) -> str:
    if any(cluster.points == _CLOSED_BOARD and cluster.shape is Shape.BLOCK for cluster in found):
        return "A closed board is 42: add only the spares."
    tip = _TIPS[min((cluster.shape for cluster in found), key=list(Shape).index)]
    known = [_KNOWN[each.points, each.each] for each in found if (each.points, each.each) in _KNOWN]
    return f"{tip} Know by heart that {listed(known)}." if known else tip


def _steps(title: str, found: list[Cluster], of_roller: bool) -> BoardNotes:
    notes: list[BoardNote] = []
    total, begun = 0, set[int]()
    for cluster in found:
        total += cluster.pips
        running = f" That makes {total}." if notes else ""
        marked = Overlay((Mark(of_roller, cluster.points, str(cluster.pips)),))
        step = _step(cluster, begun.issuperset(cluster.points))
        notes.append(BoardNote(f"{'+' if notes else ''}{cluster.pips}", step + running, marked))
        begun.update(cluster.points)
    return BoardNotes(title, tuple(notes))


def _step(cluster: Cluster, again: bool) -> str:
    """`again` if other checkers on its points have been counted."""
    shape, points, each = cluster
    many = spelt(each).capitalize() + " more" * again
    if shape is Shape.BLOCK:
        middle = (points[0] + points[-1]) / 2
        where = f"each point from {points[0]} to {points[-1]}"
        if points[1] > points[0] + 1:
            where = f"each of {listed(points)}"
        return f"{many} on {where}: {each * len(points)} × {middle:g}."
    if shape is Shape.ROUND_PAIR:
        return f"{many} each on {listed(map(_name, points))}: {each} × {sum(points)}."
    if shape is Shape.STACK:
        return f"{many} on {_name(points[0])}: {each} × {points[0]}."
    return f"{counted(len(points), 'single checker').capitalize()}: {_in_pairs(points)}."


def _in_pairs(points: tuple[int, ...]) -> str:
    """A sum, with brackets round the pairs that make a multiple of five."""
    left, terms = list(points), []
    for pair in combinations(points, 2):
        if len(points) > 2 and sum(pair) % 5 == 0 and set(pair) <= set(left):
            left = [point for point in left if point not in pair]
            terms.append("({} + {})".format(*pair))
    return " + ".join([*terms, *map(str, left)])


def _name(point: int) -> str:
    return "the bar" if point == BAR else f"the {point}-point"
