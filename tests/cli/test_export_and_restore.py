import csv
import errno
import json
import shutil
import subprocess
import sys
import zipfile
from random import Random
from unittest import mock

import pytest

from tests.practice.histories import events_in, notes_of, standing, write_history
from tests.practice.simulation import Clock, toy_drills
from trainer import textfile
from trainer.drills import catalogue
from trainer.practice.record import Record
from trainer.store import schedules
from trainer.store.database import Database


@pytest.fixture(autouse=True)
def toys():
    with toy_drills():
        yield


@pytest.fixture
def exported(cli, home, tmp_path):
    """An export of the record, which is then moved away to leave an empty home."""
    write_history(home, Clock(), days=6, a_day=20)
    assert cli("export", tmp_path / "all.jsonl").status == 0
    home.rename(tmp_path / "original")
    return tmp_path / "all.jsonl"


def contents(folder):
    with Database.read(folder / "trainer.db") as database:
        return events_in(folder), schedules.stored(database), set(database.execute("SELECT * FROM notes"))


def edit_line(path, number, change):
    """As a script would: without the line's checksum."""
    lines = path.read_text().splitlines()
    event = json.loads(lines[number - 1])
    del event["check"]
    change(event)
    lines[number - 1] = json.dumps(event)
    path.write_text("\n".join(lines))


def refusal(outcome):
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    return outcome.err


@pytest.mark.parametrize("source", ["all.jsonl", "original/trainer.db"])
def test_restoring_into_an_empty_folder_gives_the_same_statistics_schedules_and_notes(
    cli, exported, home, tmp_path, monkeypatch, source
):
    original = contents(tmp_path / "original")
    assert all(original)
    assert cli("restore", tmp_path / source, "--json").lines[0]["added"] == len(original[0])
    assert cli("restore", tmp_path / source, "--json").lines[0]["added"] == 0
    assert contents(home) == original
    stats = cli("stats", "--json").lines
    monkeypatch.setenv("TRAINER_HOME", str(tmp_path / "original"))
    assert stats == cli("stats", "--json").lines


def test_two_computers_agree_once_each_has_restored_the_other(cli, exported, home, tmp_path, monkeypatch):
    write_history(home, Clock(), days=4, a_day=10, seed=2)
    cli("export", tmp_path / "laptop.jsonl")
    cli("restore", exported)
    monkeypatch.setenv("TRAINER_HOME", str(tmp_path / "original"))
    cli("restore", tmp_path / "laptop.jsonl")
    assert contents(home) == contents(tmp_path / "original")


RESAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "twice over": lambda text: (text * 2).encode(),
    "respelt": lambda text: "\n".join(
        json.dumps(json.loads(line), sort_keys=True, ensure_ascii=False) for line in text.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_an_export_survives_an_editor(cli, exported, home, tmp_path, resave):
    exported.write_bytes(resave(exported.read_text()))
    assert cli("restore", exported).status == 0
    assert contents(home) == contents(tmp_path / "original")


DAMAGED = {
    "is incomplete": lambda text: text[: text.rindex("\n", 0, -1) + 1],
    "cut short": lambda text: text[:-20],
    "has changed since": lambda text: text.replace('"seconds":9.5', '"seconds":9.6', 1),
    "not the heading": lambda text: text.partition("\n")[2],
    "newer version": lambda text: text.replace('"version": 2', '"version": 3'),
    "is empty": lambda text: "\n",
    "line is damaged": lambda text: text + "[" * 100_000,
    "longer than the limit": lambda text: text + "x" * 10_000_001,
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_export_changes_nothing(cli, exported, home, cause):
    write_history(home, Clock(), days=1, a_day=5, seed=2)
    before = (home / "trainer.db").read_bytes(), contents(home)
    exported.write_text(DAMAGED[cause](exported.read_text()))
    assert cause in refusal(cli("restore", exported))
    assert ((home / "trainer.db").read_bytes(), contents(home)) == before


def test_no_changed_byte_slips_through(cli, exported, home, tmp_path):
    sound, rng = exported.read_bytes(), Random(1)
    for _ in range(40):
        at = rng.randrange(len(sound) // 4)
        exported.write_bytes(sound[:at] + bytes([rng.randrange(256)]) + sound[at + 1 :])
        if cli("restore", exported).status == 0:
            assert contents(home) == contents(tmp_path / "original")
            shutil.rmtree(home)
        assert not home.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda event: event["problem"]["data"].pop("key"), "cannot be reopened"),
        (lambda event: event.update(answers=["Q"]), "cannot be reopened"),
        (lambda event: event.update(answers=[]), "answers are incomplete"),
        (lambda event: event["problem"].update(drill="chess"), "no drill 'chess'"),
        (lambda event: event.update(game=event["game"].title()), "its game must be"),
        (lambda event: event.update(cost="a lot"), "unusable 'cost'"),
        (lambda event: event["problem"]["data"].update(deal=float("nan")), "cannot be stored"),
    ],
)
def test_an_attempt_that_could_not_be_reopened_is_refused_by_its_line(
    cli, exported, home, change, cause, monkeypatch
):
    monkeypatch.setattr("trainer.practice.exchange.restore.SEALED_SAMPLE", 0)
    edit_line(exported, 2, change)
    message = refusal(cli("restore", exported))
    assert "line 2" in message
    assert cause in message
    assert not home.exists()


def test_a_sound_export_with_a_drill_that_this_version_lacks_is_refused(cli, exported, home):
    with mock.patch.dict(catalogue.CATALOGUE):
        del catalogue.CATALOGUE["cube-action"]
        assert "there is no drill 'cube-action'" in refusal(cli("restore", exported))
    assert not home.exists()


def test_what_is_no_export_and_no_sound_backup_is_refused(cli, exported, home, tmp_path):
    database = (tmp_path / "original" / "trainer.db").read_bytes()
    (tmp_path / "half.db").write_bytes(database[: len(database) // 2])
    (tmp_path / "noise.db").write_bytes(Random(1).randbytes(5000))
    assert "damaged" in refusal(cli("restore", tmp_path / "half.db"))
    assert "not a text file" in refusal(cli("restore", tmp_path / "noise.db"))
    assert "No such file" in refusal(cli("restore", tmp_path / "absent.jsonl"))
    assert "is a folder" in refusal(cli("restore", tmp_path))
    assert not home.exists()


def test_a_damaged_record_is_never_restored_over(cli, exported, home):
    home.mkdir()
    (home / "trainer.db").write_text("junk " * 500)
    outcome = cli("restore", exported)
    assert (outcome.status, (home / "trainer.db").read_text()) == (1, "junk " * 500)
    assert "trainer repair" in outcome.err


def table_in(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_csv_has_a_row_for_each_attempt_that_stands(cli, home, tmp_path):
    write_history(home, Clock(), days=6, a_day=20)
    events = events_in(home)
    assert cli("export", tmp_path / "A.CSV", "--json").lines[0]["attempts"] == len(standing(events))
    for row, attempt in zip(table_in(tmp_path / "A.CSV"), standing(events), strict=True):
        assert (row["id"], row["verdict"], float(row["cost"])) == (attempt.id, attempt.verdict, attempt.cost)
        assert f"{row['away']}-{row['opponent_away']}" == attempt.tags.get("score", "-")
        assert row["note"].removeprefix("'") == notes_of(events).get(attempt.id, "")


@pytest.mark.parametrize("note", ["=SUM(A1:A9)", "+1", "-2 tricks", "@home", "\t=1", " =1"])
def test_a_note_that_looks_like_a_formula_stays_text(cli, home, tmp_path, note):
    write_history(home, Clock(), days=1, a_day=2)
    with Record.open(home) as record:
        record.set_note(standing(events_in(home))[0].id, note)
    cli("export", tmp_path / "a.csv")
    assert table_in(tmp_path / "a.csv")[0]["note"] == f"'{note}"


def test_an_export_that_fails_leaves_the_earlier_file(cli, exported, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = exported.read_bytes(), set(tmp_path.iterdir())
    monkeypatch.setattr("os.fsync", full_disk)
    outcome = cli("export", exported)
    assert (outcome.status, outcome.err) == (
        1,
        f"trainer: cannot write {exported}: no space left on device\n",
    )
    assert (exported.read_bytes(), set(tmp_path.iterdir())) == before


def test_an_export_needs_a_known_ending_and_a_folder(cli, tmp_path):
    (tmp_path / "taken.csv").mkdir()
    assert "must end in .jsonl" in refusal(cli("export", tmp_path / "all.txt"))
    assert "there is no folder" in refusal(cli("export", tmp_path / "absent" / "all.apkg"))
    assert "is a folder" in refusal(cli("export", tmp_path / "taken.csv"))


def test_an_anki_deck_comes_with_its_diagrams(cli, home, tmp_path, qapp):
    write_history(home, Clock(), days=1, a_day=30)
    assert cli("export", tmp_path / "deck.apkg", "--json").lines[0]["cards"] > 0
    with zipfile.ZipFile(tmp_path / "deck.apkg") as deck:
        assert deck.read("0").startswith(b"\x89PNG")


def test_stats_count_every_answer_that_stands(cli, home):
    assert "No answers yet" in cli("stats").out
    write_history(home, Clock(), days=6, a_day=20)
    attempts = standing(events_in(home))
    cube = [attempt.verdict == "error" for attempt in attempts if attempt.drill == "cube-action"]
    (stats,) = cli("stats", "--json").lines
    assert (stats["attempts"], stats["errors"]) == (
        len(attempts),
        sum(each.verdict == "error" for each in attempts),
    )
    assert stats["drills"]["cube-action"] == {"attempts": len(cube), "errors": sum(cube)}
    assert f"Answers: {len(attempts)} ({stats['errors']} wrong" in cli("stats").out


def test_an_empty_record_goes_round_without_qt(tmp_path):
    program = (
        "import sys; from trainer.cli.main import run\n"
        "assert run(['export', 'a.jsonl']) == run(['restore', 'a.jsonl']) == run(['stats']) == 0\n"
        "assert 'PySide6' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_note_edited_late_in_an_export_is_restored_as_typed(cli, exported, home, encoding):
    heading, *events = map(json.loads, exported.read_text().splitlines())
    last = [event for event in events if event["kind"] == "attempt"][-1]
    note = {
        "id": last["id"][::-1],
        "kind": "note",
        "at": events[-1]["at"] + 1,
        "offset": 0,
        "attempt": last["id"],
        "text": "Café für Zoë",
    }
    lines = [json.dumps(fields, ensure_ascii=fields is not note) for fields in (heading, *events, note)]
    exported.write_text("\n".join(lines), encoding=encoding)
    assert cli("restore", exported).status == 0
    with Record.open(home) as record:
        assert record.note(last["id"]) == "Café für Zoë"


def test_an_export_that_changes_its_encoding_far_in_is_refused_and_not_misread(cli, exported, monkeypatch):
    content = exported.read_bytes()
    monkeypatch.setattr(textfile, "TEXT_LIMIT", len(content))
    exported.write_bytes(content + '{"kind": "note", "text": "Café"}'.encode("cp1252"))
    assert "save the file as UTF-8" in refusal(cli("restore", exported))
