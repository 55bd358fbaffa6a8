"""A unit's worked example and the problems that follow it. Every key comes from a solver."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from random import Random

from trainer.backgammon.position import Board, Position, side
from trainer.bridge.suits.holding import parse_holding
from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.contract import Problem
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE, DecisionDrill
from trainer.drills.solvers import Solvers
from trainer.drills.suits.analyse import problem_for
from trainer.drills.woolsey.drill import WOOLSEY_METHOD
from trainer.explain.suits.goal import Goal
from trainer.practice.course.units import Unit
from trainer.practice.session.plan import Plan, UnitPlan
from trainer.store import lookups
from trainer.store.log import Log

SOLVERS = Solvers(bank_only=True)
PROBLEMS, FACTS = 6, 8
_TRIES = 40


def _bear_off(drill: DecisionDrill, roller: str, opponent: str) -> Problem:
    """For money, solved exactly. Each digit is a checker on that point."""
    sides = (side({int(point): points.count(point) for point in points}) for points in (roller, opponent))
    return drill.problem_for(*SOLVERS.explained(Position(Board(*sides), None), reply_only=drill is CUBE_TAKE))


def _suit(holding: str, tricks: int) -> Problem:
    return problem_for(SOLVERS, parse_holding(holding), Goal(tricks))


def _dealt(drill: str, skill: str, seed: int = 0) -> Problem:
    return drill_for(drill).make(skill, 1, Random(seed), SOLVERS)


def _board(drill: DecisionDrill, skill: str, like_money: bool = False) -> Problem:
    """From the starter bank: a game with contact, in which the score decides the answer or does not."""
    for seed in range(_TRIES):
        problem = drill.make(skill, 1 + seed % 2, Random(seed), SOLVERS)
        analysis, money = problem.data.analysis, problem.data.evidence.money
        if money and analysis.position.board.has_contact:
            replies = {
                equities.double_take < 1 for equities in (money, analysis.equities) if equities.double_take
            }
            if (len(replies) == 1) == like_money:
                break
    return problem


_EXAMPLES: dict[str, Callable[[], Problem]] = {
    "what-is-a-take-point": partial(_bear_off, CUBE_TAKE, "41", "1"),
    "cube-decisions": partial(_bear_off, CUBE_ACTION, "11111111", "11111111"),
    "reading-the-board": partial(_board, CUBE_TAKE, "level", like_money=True),
    "match-equity": partial(_dealt, "match-equity", "4-6-cube1"),
    "take-points": partial(_dealt, "take-point", "2-4-cube1"),
    "gammon-values": partial(_dealt, "gammon-value", "4-4-cube2"),
    "woolsey-method": partial(_dealt, "woolsey-method", "gammonish-take"),
    "trailing": partial(_board, CUBE_ACTION, "trailing"),
    "leading": partial(_board, CUBE_ACTION, "leading"),
    "two-away": partial(_board, CUBE_TAKE, "two-away"),
    "redoubles": partial(_board, CUBE_TAKE, "redouble-leading"),
    "what-is-a-finesse": partial(_suit, "KQx xxx", 2),
    "suit-breaks": partial(_dealt, "suit-break", "4-2"),
    "suit-combinations": partial(_suit, "AKJxx xxxx", 5),
    "double-finesses": partial(_suit, "AQ9 xxx", 2),
    "safety-plays": partial(_suit, "AKQTx xx", 4),
}
"""Any other unit's is a problem of its first skill."""

_SET_PROBLEMS: dict[str, Callable[[], tuple[Problem, ...]]] = {
    "what-is-a-take-point": lambda: tuple(
        _bear_off(CUBE_TAKE, roller, "1") for roller in ("51", "5", "22", "42", "31")
    ),
    "cube-decisions": lambda: tuple(
        _bear_off(CUBE_ACTION, *sides)
        for sides in (("43", "1"), ("51", "1"), ("1111", "1111"), ("62", "21"), ("22", "11"))
    ),
    "woolsey-examples": WOOLSEY_METHOD.four_examples,
    "what-is-a-finesse": lambda: tuple(
        _suit(*each)
        for each in (("Kxx xxx", 1), ("AJx Kxx", 3), ("Qxx Axx", 2), ("AQJ xxx", 3), ("xxx AQx", 2))
    ),
}
"""For the first units, simpler ones than a drill would deal."""
_ALWAYS_SET = ("woolsey-examples",)


@cache
def example_of(unit: Unit) -> Problem:
    return _EXAMPLES.get(unit.key, partial(_dealt, *unit.skills[0]))()


def plan_of(unit: Unit, log: Log) -> Plan:
    """The set problems that the player has yet to meet, or else fresh ones."""
    problems = _SET_PROBLEMS.get(unit.key, tuple)()
    if unit.key not in _ALWAYS_SET:
        problems = tuple(
            each
            for each in problems
            if not lookups.has_seen(log.database, drill_for(each.drill).fingerprint(each))
        )
    skills = sum(not listing_for(drill).is_facts for drill, _ in unit.skills)
    return Plan(
        problems=len(problems) or (max(PROBLEMS, skills) if skills else FACTS),
        focus=unit.focus,
        unit=UnitPlan(unit.key, unit.skills, example_of(unit), problems),
    )
