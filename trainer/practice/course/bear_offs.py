"""Bear-offs for money that a beginner can count. They are solved exactly, with no engine."""

from collections.abc import Callable, Iterator
from random import Random

from trainer.backgammon.position import Board, Position, side
from trainer.drills.contract import Problem
from trainer.drills.cube.drill import CUBE_TAKE, DecisionDrill
from trainer.drills.solvers import Solvers

# The roller's checkers and then the opponent's, each as the digit of its point. The simplest come first.
TAKES = """
    51-1 5-1 22-1 42-1 31-1 41-11 4-1 52-11 1111-1111 32-11 22-21 42-11 111111-111111 5-11 51-11 5-31
    5-5 65-532 43-52 66-54 41-2 441-62 621-61 64-43 65-54 431-44 431-43 522-65 611-62 41-31 42-52 32-52
    22-4 6-52 64-66 42-4 611-63 62-65 65-61 531-53 22-52 33-32 61-53 66-63 22-41 54-52 6-22 52-43 222-52
    32-61 61-54 432-63 421-53 62-64 64-64 52-5 44-44 55-651 54-111 22-6
""".split()  # noqa: SIM905
DOUBLES = """
    43-1 51-1 1111-1111 62-21 22-11 41-1 61-1 42-11 53-1 111111-111111 32-21 44-1 5-1 33-1 1111-11
    621-43 533-62 43-5 64-43 42-62 61-42 41-21 65-52 43-6 5-5 53-63 33-5 62-65 64-442 5-3 33-4 66-654
    6-22 22-2 22-21 52-3 631-55 633-54 443-55 44-111 33-6 64-64 61-6 611-52 331-66 642-55 622-54 63-532
    32-6 531-64 553-65 62-6 51-6 543-65 533-64 63-62 62-32 43-4 641-61 54-43
""".split()  # noqa: SIM905

_SOLVERS = Solvers(bank_only=True)


def bear_off(drill: DecisionDrill, checkers: str) -> Problem:
    return drill.problem_for(*_SOLVERS.explained(_position(checkers), reply_only=drill is CUBE_TAKE))


def bear_offs(
    drill: DecisionDrill, listed: list[str], is_new: Callable[[Problem], bool], rng: Random
) -> Iterator[Problem]:
    """The new ones in their order, and then the others in any."""
    known = []
    for checkers in listed:
        # Without its evidence, which is most of the work.
        if is_new(drill.problem_for(_SOLVERS.cube(_position(checkers)))):
            yield bear_off(drill, checkers)
        else:
            known.append(checkers)
    yield from (bear_off(drill, checkers) for checkers in rng.sample(known, len(known)))


def _position(checkers: str) -> Position:
    sides = (side({int(point): each.count(point) for point in each}) for each in checkers.split("-"))
    return Position(Board(*sides), None)
