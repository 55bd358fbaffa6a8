import json
import re
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from tests.backgammon.formats.match_samples import BLITZ, EARLY_DOUBLE
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.drills.catalogue import CATALOGUE, drill_for
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError
from trainer.learning.events import Role
from trainer.practice.exchange.anki import export_deck
from trainer.practice.exchange.restore import restore
from trainer.practice.record import Record
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.worker.supply import Supply

PASS = CUBE_TAKE.problem_for(CubeAnalysis(BLITZ, Chances(0.72, 0.45), 0.9, 1.3, Method.ENGINE, "test"))
NO_DOUBLE = CUBE_ACTION.problem_for(
    CubeAnalysis(EARLY_DOUBLE, Chances(0.45, 0.1), 0, -0.4, Method.ENGINE, "test")
)


@pytest.fixture
def record(home):
    with Record.open(home) as opened:
        yield opened


@pytest.fixture
def export(record, tmp_path):
    """The notes as Anki would read them, by their ids."""

    def notes():
        path = tmp_path / "deck.apkg"
        count = export_deck(record, path, lambda figure: repr(figure).encode())
        with zipfile.ZipFile(path) as package:
            pictures = {name: package.read(key) for key, name in json.loads(package.read("media")).items()}
            collection = package.extract("collection.anki2", tmp_path)
        with closing(sqlite3.connect(collection)) as database:
            found = {
                guid: text.split("\x1f") for guid, text in database.execute("SELECT guid, flds FROM notes")
            }
            assert database.execute("SELECT count(*) FROM cards").fetchone() == (count,) == (len(found),)
        assert set(re.findall('<img src="(.*?)"', str(found))) == pictures.keys()
        return found

    return notes


def test_a_card_asks_on_its_front_and_explains_on_its_back(record, export):
    record.add_card(PASS, {"file": "final.mat", "game": 2, "move": 7})
    [(position, diagram, question, answer, explanation, notes)] = export().values()
    assert position == PASS.data.xgid
    assert diagram.startswith("<img")
    assert "<li>Take</li><li>Pass</li>" in question
    assert answer == "Pass"
    assert "1.300" in explanation
    assert "<b>Threats:</b>" in explanation
    assert "<img" in explanation
    assert "1.300" not in question
    assert "From final.mat, game 2, move 7." in notes


def test_exporting_again_updates_the_same_notes(record, export):
    record.add_card(PASS)
    [first] = export()
    session = record.start(Plan(mode=Mode.MISTAKES), Supply(None, Random(1)))
    session.next()
    record.set_note(session.answer("take").attempt_id, "Too many gammons")
    record.add_card(NO_DOUBLE)
    again = export()
    assert len(again) == 2
    assert "Too many gammons" in again[first][-1]


def test_a_problem_missed_in_a_drill_is_exported_and_one_got_right_is_not(record, export):
    session = record.start(Plan(problems=6, drills=("cube-take",)), Supply(None, Random(1)))
    missed = set()
    while turn := session.next():
        if not session.answer("take").grade.verdict.passed:
            missed.add(turn.problem.data.xgid)
    assert {fields[0] for fields in export().values()} == missed != set()


def test_every_drill_makes_a_card(record, export):
    for drill in CATALOGUE.values():
        record.add_card(drill_for(drill.key).make(drill.skills[0].key, 1, Random(1), Solvers(bank_only=True)))
    notes = export()
    assert len(notes) == len(CATALOGUE.values())
    assert all(all(fields) for fields in notes.values())


def test_a_players_text_stays_text(record, export):
    record.add_card(PASS, {"file": "<script>a&b</script>\x1f[sound:x.mp3]", "game": 1, "move": 1})
    [fields] = export().values()
    assert len(fields) == 6
    assert "&lt;script&gt;a&amp;b" in fields[-1]
    assert "[sound:" not in fields[-1]


def test_an_export_leaves_nothing_behind(record, export, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    record.add_card(PASS)
    assert len(export()) == 1
    with pytest.raises(SetupError, match="nowhere"):
        export_deck(record, tmp_path / "nowhere" / "deck.apkg", lambda figure: b"")
    assert [*scratch.iterdir(), *tmp_path.glob("*.partial")] == []


def test_notes_keep_the_ids_that_the_first_release_gave_them(record, export, tmp_path):
    reference = Path(__file__).parents[2] / "reference"
    restore(record.folder, Path(shutil.copy(reference / "format-1-every-skill.db", tmp_path)))
    released = (reference / "format-1-anki-ids.txt").read_text(encoding="utf-8").splitlines()
    assert set(export()) == {line.split()[1] for line in released}


def times_in_deck(record, folder):
    """Of each note and of the note type: Anki replaces its own copy with one that is later."""
    export_deck(record, folder / "deck.apkg", lambda figure: b"")
    with zipfile.ZipFile(folder / "deck.apkg") as package:
        collection = package.extract("collection.anki2", folder)
    with closing(sqlite3.connect(collection)) as database:
        note_types = json.loads(database.execute("SELECT models FROM col").fetchone()[0])
        notes = [changed for (changed,) in database.execute("SELECT mod FROM notes")]
    return notes, [note_type["mod"] for note_type in note_types.values()]


def test_a_note_is_dated_by_its_last_real_change_and_not_by_the_export(home, tmp_path):
    now = start = datetime(2026, 3, 1, 12, tzinfo=UTC)
    with Record.open(home, lambda: now) as record:
        record.add_card(PASS)
        now += timedelta(days=1)
        session = record.start(Plan(mode=Mode.MISTAKES), Supply(None, Random(1)))
        session.next()
        attempt = session.answer("take").attempt_id
        notes, note_type = times_in_deck(record, tmp_path)
        assert notes == [start.timestamp()]
        assert note_type[0] < start.timestamp()
        now += timedelta(days=1)
        record.set_note(attempt, "Gammons")
        assert times_in_deck(record, tmp_path) == ([now.timestamp()], note_type)


def test_a_note_written_on_a_retry_is_exported(record, export):
    session = record.start(Plan(problems=12, drills=("cube-take",)), Supply(None, Random(1)))
    while session.next():
        attempt = record.attempt(session.answer("take").attempt_id)
        if attempt.role is Role.RETRY:
            record.set_note(attempt.id, "Second thoughts")
    assert any("Second thoughts" in fields[-1] for fields in export().values())
