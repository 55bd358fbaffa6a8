"""Files written in each released format. Every later version must open them: never rebuild them."""

import gzip
import shutil
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest

from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Grade
from trainer.drills.solvers import Solvers
from trainer.learning.events import Attempt, Role
from trainer.practice.exchange.restore import restore
from trainer.practice.library.items import Library
from trainer.practice.record import Record, check_record
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.worker.supply import Supply

REFERENCE = Path(__file__).parents[1] / "reference"
EVERY_EVENT_KIND, EVERY_SKILL = "format-1.db", "format-1-every-skill.db"
FORMAT_2 = "format-2.db"


@pytest.fixture
def record(home, request):
    home.mkdir()
    shutil.copyfile(REFERENCE / getattr(request, "param", EVERY_EVENT_KIND), home / "trainer.db")
    with Record.open(home, rng=Random(1)) as record:
        yield record


def attempts(record):
    return [event for event in record.log.events() if isinstance(event, Attempt)]


def test_everything_in_it_is_still_there(record):
    kinds = Counter(event.kind for event in record.log.events())
    assert kinds == {"attempt": 31, "void": 1, "note": 1, "card": 1, "suspension": 1, "retention": 1}
    first = attempts(record)[0]
    assert (first.day, record.note(first.id)) == (date(2026, 3, 2), "Count the shots first ♠")
    assert (record.retention, [drill for drill, _ in record.suspended()]) == (0.85, ["doors"])
    assert check_record(record.folder) == []


@pytest.mark.parametrize("record", [EVERY_EVENT_KIND, EVERY_SKILL, FORMAT_2], indirect=True)
def test_its_attempts_reopen_with_the_same_grades_and_fingerprints(record):
    solvers = Solvers(bank_only=True)
    for attempt in attempts(record):
        drill, problem = drill_for(attempt.drill), read_problem(attempt.problem)
        grade = drill.step(problem, attempt.answers, solvers)
        assert isinstance(grade, Grade)
        assert (grade.verdict, grade.unit) == (attempt.verdict, attempt.unit)
        assert grade.cost == pytest.approx(attempt.cost, abs=1e-6)
        assert drill.fingerprint(problem) == attempt.fingerprint
        assert drill.explain(problem, attempt.answers, solvers).reason


@pytest.mark.parametrize(
    ("record", "name", "events"),
    [(EVERY_SKILL, EVERY_SKILL, 312), (FORMAT_2, FORMAT_2, 317)],
    indirect=["record"],
)
def test_its_export_and_its_backup_restore_to_the_same_record(record, name, events, tmp_path):
    export, backup = tmp_path / "all.jsonl", shutil.copy(REFERENCE / name, tmp_path)
    export.write_bytes(gzip.decompress((REFERENCE / name).with_suffix(".jsonl.gz").read_bytes()))
    for source in (export, Path(backup)):
        folder = tmp_path / source.suffix[1:]
        assert restore(folder, source).added == events
        with Record.open(folder) as restored:
            assert list(restored.log.events()) == list(record.log.events())
    assert check_record(record.folder) == []


def test_its_settings_keep_their_values(home):
    home.mkdir()
    shutil.copyfile(REFERENCE / "format-1-settings.json", home / "settings.json")
    with Record.open(home) as record:
        assert (record.settings.session_length, record.settings.language, record.settings.theme) == (
            35,
            "de",
            "dark",
        )


def test_the_settings_of_format_2_keep_their_values(home):
    home.mkdir()
    shutil.copyfile(REFERENCE / "format-2-settings.json", home / "settings.json")
    with Record.open(home) as record:
        settings = record.settings
    assert (settings.size, settings.cube_match_length, settings.cube_match_pace) == (150, 7, "fast")


def test_its_mistakes_can_be_practised(record):
    session = record.start(Plan(mode=Mode.MISTAKES, problems=1), Supply(None, Random(1)))
    turn = session.next()
    assert turn.role is Role.RETRY
    while turn.grade is None:
        turn = session.answer(turn.drill.best_answer(turn.problem, turn.answers, Solvers(bank_only=True)))
    assert record.attempt(turn.attempt_id).verdict.passed


@pytest.mark.parametrize("record", [FORMAT_2], indirect=True)
def test_format_2_keeps_its_library(record):
    library = Library(record.log)
    assert Counter(item.kind for item in library.find()) == {"card": 12, "match": 2, "deal": 1}
    assert len(library.collection("Club night")) == 3
    assert len(Library(record.log, removed=True).find()) == 1
