"""A record written by the first release. Every later version must open it: never rebuild the file."""

import shutil
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest

from trainer.drills.contract import Grade, Problem
from trainer.drills.registry import drill_for
from trainer.drills.solvers import Solvers
from trainer.learning.events import Attempt, Role
from trainer.practice.coach import Coach, check_record
from trainer.practice.plan import Plan
from trainer.practice.supply import Supply


@pytest.fixture
def coach(home):
    home.mkdir()
    shutil.copyfile(Path(__file__).parents[1] / "reference" / "format-1.db", home / "trainer.db")
    with Coach.open(home, rng=Random(1)) as coach:
        yield coach


def attempts(coach):
    return [event for event in coach.log.events() if isinstance(event, Attempt)]


def test_everything_in_it_is_still_there(coach):
    kinds = Counter(event.kind for event in coach.log.events())
    assert kinds == {"attempt": 31, "void": 1, "note": 1, "card": 1, "suspension": 1, "retention": 1}
    first = attempts(coach)[0]
    assert (first.day, coach.note(first.id)) == (date(2026, 3, 2), "Count the shots first ♠")
    assert (coach.retention, [drill for drill, _ in coach.suspended()]) == (0.85, ["doors"])
    assert check_record(coach.folder) == []


def test_its_attempts_reopen_in_every_drill(coach):
    solvers = Solvers(hurried=True)
    for attempt in attempts(coach):
        drill, problem = drill_for(attempt.drill), Problem.from_json(attempt.problem)
        grade = drill.step(problem, attempt.answers, solvers)
        assert isinstance(grade, Grade)
        assert grade.cost == pytest.approx(attempt.cost, abs=1e-6)
        assert drill.explain(problem, attempt.answers, solvers).reason


def test_its_mistakes_can_be_practised(coach):
    session = coach.start(Plan(mistakes=True, problems=1), Supply(None, Random(1)))
    turn = session.next()
    assert turn.role is Role.RETRY
    while turn.grade is None:
        turn = session.answer(turn.drill.best_answer(turn.problem, turn.answers, Solvers(hurried=True)))
    assert coach.attempt(turn.attempt_id).verdict.passed
