"""Files written by the first release. Every later version must open them: never rebuild them."""

import gzip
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
from trainer.practice.restore import restore
from trainer.practice.supply import Supply

REFERENCE = Path(__file__).parents[1] / "reference"
EVERY_EVENT_KIND, EVERY_SKILL = "format-1.db", "format-1-every-skill.db"


@pytest.fixture
def coach(home, request):
    home.mkdir()
    shutil.copyfile(REFERENCE / getattr(request, "param", EVERY_EVENT_KIND), home / "trainer.db")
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


@pytest.mark.parametrize("coach", [EVERY_EVENT_KIND, EVERY_SKILL], indirect=True)
def test_its_attempts_reopen_with_the_same_grades_and_fingerprints(coach):
    solvers = Solvers(hurried=True)
    for attempt in attempts(coach):
        drill, problem = drill_for(attempt.drill), Problem.from_json(attempt.problem)
        grade = drill.step(problem, attempt.answers, solvers)
        assert isinstance(grade, Grade)
        assert (grade.verdict, grade.unit) == (attempt.verdict, attempt.unit)
        assert grade.cost == pytest.approx(attempt.cost, abs=1e-6)
        assert drill.fingerprint(problem) == attempt.fingerprint
        assert drill.explain(problem, attempt.answers, solvers).reason


@pytest.mark.parametrize("coach", [EVERY_SKILL], indirect=True)
def test_its_export_and_its_backup_restore_to_the_same_record(coach, tmp_path):
    export, backup = tmp_path / "all.jsonl", shutil.copy(REFERENCE / EVERY_SKILL, tmp_path)
    export.write_bytes(gzip.decompress((REFERENCE / "format-1-every-skill.jsonl.gz").read_bytes()))
    for source in (export, Path(backup)):
        folder = tmp_path / source.suffix[1:]
        assert restore(folder, source).added == 312
        with Coach.open(folder) as restored:
            assert list(restored.log.events()) == list(coach.log.events())
    assert check_record(coach.folder) == []


def test_its_settings_keep_their_values(home):
    home.mkdir()
    shutil.copyfile(REFERENCE / "format-1-settings.json", home / "settings.json")
    with Coach.open(home) as coach:
        assert (coach.settings.session_length, coach.settings.language, coach.settings.theme) == (
            35,
            "de",
            "dark",
        )


def test_its_mistakes_can_be_practised(coach):
    session = coach.start(Plan(mistakes=True, problems=1), Supply(None, Random(1)))
    turn = session.next()
    assert turn.role is Role.RETRY
    while turn.grade is None:
        turn = session.answer(turn.drill.best_answer(turn.problem, turn.answers, Solvers(hurried=True)))
    assert coach.attempt(turn.attempt_id).verdict.passed
