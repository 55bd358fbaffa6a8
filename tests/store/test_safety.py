"""The record is never lost: kills, a full disk, a read-only folder, damage and newer files."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.practice.simulation import Player, toy_drills
from trainer.errors import SetupError
from trainer.practice.record import Record, check_record, latest_backup, recover
from trainer.store import database as database_module
from trainer.store.database import Database
from trainer.store.faults import DamagedRecordError, NewerRecordError
from trainer.store.log import Log

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, file modes or resource limits")
PAGE = 4096


@pytest.fixture(autouse=True)
def toys():
    with toy_drills():
        yield


def practised(folder, days=1):
    """The record's path, after a session on each day."""
    player = Player(folder)
    for _ in range(days):
        player.practise(lambda turn: 0.7)
        player.restart()
        player.clock.advance(days=1)
    player.clock.advance(days=-1)
    player.record.close()
    return folder / "trainer.db"


def events_in(path):
    with Database.read(path) as database:
        return list(Log(database).events())


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def spoil_an_index(path):
    ((page,),) = run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'attempts_by_day'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


@posix_only
def test_a_hundred_kills_during_writes_lose_no_confirmed_answer(home):
    command = [sys.executable, "-m", "tests.store.killing", home, "100"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    confirmed = set(run.stdout.split())
    assert len(confirmed) >= 90
    assert confirmed <= {event.id for event in events_in(home / "trainer.db")}
    assert check_record(home) == []


@contextmanager
def no_more_pages(database):
    database.execute("PRAGMA max_page_count = 1")
    yield
    database.execute("PRAGMA max_page_count = 1000000")


@contextmanager
def no_more_bytes(_):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("full_disk", [no_more_pages, no_more_bytes])
def test_on_a_full_disk_no_verdict_is_given_and_the_answer_can_be_given_again(home, full_disk):
    player = Player(home)
    session = player.start(problems=50)
    confirmed = [player.solve(session)]
    with full_disk(player.record.log.database), pytest.raises(SetupError, match="disk is full"):
        while waiting := session.next():
            confirmed.append(player.solve(session))
    assert [event.id for event in player.record.log.events()] == [turn.attempt_id for turn in confirmed]
    assert player.solve(session).problem == waiting.problem
    player.record.close()
    assert check_record(home) == []


def test_on_a_full_disk_the_settings_stay_as_they_were(home):
    with Record.open(home) as record:
        record.change_settings(theme="dark")
        with no_more_bytes(None), pytest.raises(SetupError, match="disk is full"):
            record.change_settings(theme="light")
        assert record.settings.theme == "dark"
    with Record.open(home) as record:
        assert record.settings.theme == "dark"


@posix_only
@pytest.mark.parametrize("locked", [".", "trainer.db"])
def test_a_read_only_record_is_refused_for_practice_but_can_be_read(locked, monkeypatch):
    with TemporaryDirectory() as scratch:
        path = practised(Path(scratch))
        content = path.read_bytes()
        Path(scratch, locked).chmod(0o555)
        if os.getuid() == 0:
            # File modes do not bind root, so have the system's answer follow them.
            monkeypatch.setattr(os, "access", lambda place, _: bool(place.stat().st_mode & 0o200))
        with pytest.raises(SetupError, match="read-only"):
            Record.open(path.parent)
        assert len(events_in(path)) == 20
        assert not list(path.parent.glob("trainer.db-*"))
        assert path.read_bytes() == content


def test_a_file_from_a_newer_version_is_left_untouched(home):
    path = practised(home)
    run_sql(path, "PRAGMA user_version = 99")
    content = path.read_bytes()
    for action in (Record.open, recover):
        with pytest.raises(NewerRecordError, match="newer version"):
            action(home)
    assert "newer version" in check_record(home)[0]
    assert path.read_bytes() == content


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


DAMAGE = {
    "junk": lambda path: path.write_bytes(b"not a database" * 500),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE]),
    "bad page": spoil_an_index,
    "lost table": lambda path: run_sql(path, "DROP TABLE schedules"),
    "lost log": lambda path: run_sql(path, "DROP TABLE events"),
    "another program's": foreign,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_kept_and_the_backup_takes_its_place(home, damage):
    path = practised(home)
    before = events_in(path)
    DAMAGE[damage](path)
    content = path.read_bytes()
    with pytest.raises(DamagedRecordError, match="is damaged"):
        Record.open(home)
    assert "is damaged" in check_record(home)[0]
    assert path.read_bytes() == content
    recovery = recover(home)
    assert (recovery.kept.read_bytes(), recovery.backup.name) == (content, "trainer-2026-03-02.db")
    assert (events_in(path), check_record(home)) == (before, [])


def test_recovery_saves_answers_given_since_the_backup_and_passes_over_a_bad_backup(home):
    path = practised(home, days=2)
    before = events_in(path)
    latest_backup(home).write_bytes(b"junk" * 2000)
    spoil_an_index(path)
    assert recover(home).salvaged == 20
    assert events_in(path) == before


def test_without_a_backup_recovery_starts_afresh_and_never_overwrites_a_kept_file(home):
    home.mkdir()
    for junk in (b"one" * 99, b"two" * 99):
        (home / "trainer.db").write_bytes(junk)
        assert recover(home).backup is None
    assert [path.read_bytes()[:3] for path in sorted(home.glob("damaged-*.db"))] == [b"one", b"two"]
    assert check_record(home) == []


def test_the_last_seven_daily_backups_are_kept(home):
    path = practised(home, days=9)
    names = sorted(backup.name for backup in (home / "backups").iterdir())
    assert names == [f"trainer-2026-03-{day:02}.db" for day in range(4, 11)]
    assert events_in(latest_backup(home)) == events_in(path)


def test_a_record_begun_afresh_does_not_displace_the_days_fuller_backup(home):
    before = events_in(practised(home))
    (home / "trainer.db").unlink()
    player = Player(home)
    player.practise(problems=1)
    player.record.close()
    assert events_in(latest_backup(home)) == before


def test_damage_in_a_large_record_is_found_by_its_backup_and_displaces_no_good_one(home, monkeypatch):
    monkeypatch.setattr(database_module, "CHECKED_ON_OPENING", 0)
    spoil_an_index(practised(home))
    record = Record.open(home)
    record.close()
    assert isinstance(record.backup_fault, DamagedRecordError)
    assert [path.name for path in (home / "backups").iterdir()] == ["trainer-2026-03-02.db"]


def test_checking_where_there_is_no_record_creates_none(home):
    assert check_record(home) == []
    assert not home.exists()


def test_a_file_where_the_folder_should_be_is_named(home):
    home.write_text("")
    with pytest.raises(SetupError, match="not a folder"):
        Record.open(home)
