"""A unit's worked example and the problems that follow it. Every key comes from a solver."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice, starmap
from random import Random

from trainer.backgammon.analysis import Action, CubeAnalysis, Equities
from trainer.bridge.suits.holding import parse_holding
from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.contract import NO_FOCUS, Problem, Tags
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE, DecisionDrill
from trainer.drills.questions import Cards, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits.analyse import problem_for
from trainer.drills.woolsey.drill import WOOLSEY_METHOD
from trainer.explain.suits.goal import Goal
from trainer.practice.course.bear_offs import DOUBLES, TAKES, bear_off, bear_offs
from trainer.practice.course.units import Unit
from trainer.practice.session.plan import Plan, UnitPlan
from trainer.store import lookups
from trainer.store.log import Log

SOLVERS = Solvers(bank_only=True)
PROBLEMS, FACTS, SET_AT_ONCE = 6, 8, 5
_TRIES = 200


def _suit(holding: str, tricks: int) -> Problem:
    return problem_for(SOLVERS, parse_holding(holding), Goal(tricks))


def _dealt(drill: str, skill: str, seed: int = 0, focus: Tags = NO_FOCUS) -> Problem:
    return drill_for(drill).make(skill, 1, Random(seed), SOLVERS, focus)


def _board(drill: DecisionDrill, skill: str, is_telling: Callable[[Equities, CubeAnalysis], bool]) -> Problem:
    """From the starter bank, one that makes the lesson's point beside the same board for money."""
    for seed in range(_TRIES):
        problem = drill.make(skill, 1 + seed % 2, Random(seed), SOLVERS)
        analysis, money = problem.data.analysis, problem.data.evidence.money
        if money and analysis.position.board.has_contact and is_telling(money, analysis):
            return problem
    raise LookupError(f"the starter bank has no example of {drill.key} {skill}")


def _take_becomes_pass(money: Equities, here: CubeAnalysis) -> bool:
    return money.double_take < 1 and here.action is Action.DOUBLE_PASS


def _double_is_too_early(money: Equities, here: CubeAnalysis) -> bool:
    return min(money.double_take, 1) > money.no_double and here.action is Action.NO_DOUBLE_TAKE


_EXAMPLES: dict[str, Callable[[], Problem]] = {
    "what-is-a-take-point": partial(bear_off, CUBE_TAKE, "41-1"),
    "cube-decisions": partial(bear_off, CUBE_ACTION, "11111111-11111111"),
    "reading-the-board": partial(_dealt, "cube-take", "level", seed=4, focus={"stakes": "money"}),
    "reference-positions": partial(_dealt, "reference", "5-point-holding-game-20-pips-ahead"),
    "match-equity": partial(_dealt, "match-equity", "4-6-cube1"),
    "take-points": partial(_dealt, "take-point", "2-4-cube1"),
    "gammon-values": partial(_dealt, "gammon-value", "4-4-cube2"),
    "woolsey-method": partial(_dealt, "woolsey-method", "gammonish-take"),
    "trailing": partial(_board, CUBE_ACTION, "trailing", _take_becomes_pass),
    "leading": partial(_board, CUBE_ACTION, "leading", _double_is_too_early),
    "two-away": partial(_board, CUBE_TAKE, "two-away", _take_becomes_pass),
    "redoubles": partial(_board, CUBE_TAKE, "redouble-leading", _take_becomes_pass),
    "what-is-a-finesse": partial(_suit, "KQx xxx", 2),
    "suit-breaks": partial(_dealt, "suit-break", "4-2"),
    "suit-combinations": partial(_suit, "AKJxx xxxx", 5),
    "double-finesses": partial(_suit, "AQ9 xxx", 2),
    "safety-plays": partial(_suit, "AKQTx xx", 4),
    "entries": partial(_dealt, "suit-entries", "ducking", seed=1),
    "entries-for-finesses": partial(_dealt, "suit-entries", "running", seed=1),
    "bluffing": partial(_dealt, "bluff", "close-out", seed=1),
}
"""Any other unit's is a problem of its first skill."""

_FINESSES = (("Kx xx", 1), ("xx AQ", 2), ("Qx Axx", 2), ("AQJ xxx", 3), ("AJx Kxx", 3))

_SET_PROBLEMS: dict[str, Callable[[Callable[[Problem], bool], Random], Iterable[Problem]]] = {
    "what-is-a-take-point": partial(bear_offs, CUBE_TAKE, TAKES),
    "cube-decisions": partial(bear_offs, CUBE_ACTION, DOUBLES),
    "woolsey-examples": lambda *_: WOOLSEY_METHOD.four_examples(),
    "what-is-a-finesse": lambda is_new, _: filter(is_new, starmap(_suit, _FINESSES)),
}
"""For the first units, simpler ones than a drill would deal. Each gets a test for what is new."""


def question_of(problem: Problem, questions: Sequence[Question]) -> Question:
    """A problem of several steps as one question, to stand above its answer."""
    last = questions[-1]
    if len({question.story for question in questions}) > 1:
        return replace(last, story="", prompt=listing_for(problem.drill).blurb)
    if isinstance(last.reply, Cards):
        return replace(last, prompt=" ".join(question.prompt for question in questions))
    return last


@cache
def example_of(unit: Unit) -> Problem:
    return _EXAMPLES.get(unit.key, partial(_dealt, *unit.skills[0]))()


def plan_of(unit: Unit, log: Log, rng: Random) -> Plan:
    """Set problems while the unit has any to give, or else fresh ones."""

    def is_new(problem: Problem) -> bool:
        return not lookups.has_seen(log.database, drill_for(problem.drill).fingerprint(problem))

    setter = _SET_PROBLEMS.get(unit.key)
    problems = tuple(islice(setter(is_new, rng), SET_AT_ONCE)) if setter else ()
    skills = sum(not listing_for(drill).is_facts for drill, _ in unit.skills)
    return Plan(
        problems=len(problems) or (max(PROBLEMS, skills) if skills else FACTS),
        focus=unit.focus,
        unit=UnitPlan(unit.key, unit.skills, example_of(unit), problems),
    )
