"""The record is never lost: kills, a full disk, a read-only folder, damage and newer files."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory

import pytest

from tests.practice.simulation import Player, toy_drills
from trainer.errors import SetupError
from trainer.practice.record import Record, check_record, repair, window_lock
from trainer.store import database as database_module
from trainer.store.backups import backups_in
from trainer.store.database import Database, sqlite_address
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
    for action in (Record.open, repair):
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
    assert repair(home).kept.read_bytes() == content
    assert (events_in(path), check_record(home)) == (before, [])


def test_a_repair_saves_answers_given_since_the_backup_and_passes_over_a_bad_backup(home):
    path = practised(home, days=2)
    before = events_in(path)
    backups_in(home)[-1].write_bytes(b"junk" * 2000)
    spoil_an_index(path)
    assert repair(home).from_record == 20
    assert events_in(path) == before


def test_without_a_backup_a_repair_starts_afresh_and_never_overwrites_a_kept_file(home):
    home.mkdir()
    for junk in (b"one" * 99, b"two" * 99):
        (home / "trainer.db").write_bytes(junk)
        assert repair(home).events == 0
    assert [path.read_bytes()[:3] for path in sorted(home.glob("damaged-*.db"))] == [b"one", b"two"]
    assert check_record(home) == []


def test_the_last_seven_daily_backups_are_kept(home):
    path = practised(home, days=9)
    names = sorted(backup.name for backup in (home / "backups").iterdir())
    assert names == [f"trainer-2026-03-{day:02}.db" for day in range(4, 11)]
    assert events_in(backups_in(home)[-1]) == events_in(path)


def test_a_missing_record_is_not_silently_begun_afresh(home):
    before = events_in(practised(home))
    (home / "trainer.db").unlink()
    with pytest.raises(DamagedRecordError, match="is missing"):
        Record.open(home)
    assert "is missing" in check_record(home)[0]
    assert repair(home).kept is None
    assert events_in(home / "trainer.db") == before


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


@pytest.mark.parametrize("left", ["", "4242\ntrainer\nanother-computer\n", "\0\0\0"])
def test_only_a_running_window_keeps_another_out(home, left):
    home.mkdir()
    (home / "window.lock").write_text(left)
    for _ in range(2):
        with window_lock(home, "open"), pytest.raises(SetupError, match="open"), window_lock(home, "open"):
            pass


def test_sqlite_is_given_a_network_share_as_a_path_and_not_as_a_host(tmp_path):
    assert sqlite_address(PureWindowsPath(r"\\server\share\a b.db")) == "file:////server/share/a%20b.db"
    assert sqlite_address(PureWindowsPath(r"C:\Users\José\a.db")) == "file:///C:/Users/Jos%C3%A9/a.db"
    assert sqlite_address(PurePosixPath("/home/a?b#.db")) == "file:///home/a%3Fb%23.db"


@contextmanager
def unreadable(place):
    """File modes do not bind root, who therefore acts as somebody else."""
    user = os.geteuid()
    place.chmod(0)
    try:
        if not user:
            os.setresuid(65534, 65534, 0)
        yield
    finally:
        os.seteuid(user)
        os.setuid(user)
        place.chmod(0o777)


@pytest.fixture
def shared_home():
    with TemporaryDirectory() as scratch:
        practised(Path(scratch, "home"))
        for place in (Path(scratch), *Path(scratch).rglob("*")):
            place.chmod(0o777)
        yield Path(scratch, "home")


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="changes the user")


@linux_only
def test_an_inaccessible_home_is_named(shared_home):
    with unreadable(shared_home.parent):
        for action in (Record.open, repair, lambda folder: window_lock(folder, "").__enter__()):
            with pytest.raises(SetupError, match=f"Cannot open {shared_home.parent}: .* permission"):
                action(shared_home)


@linux_only
def test_an_unreadable_backups_folder_is_named_and_stops_neither_practice_nor_a_repair(shared_home):
    with unreadable(shared_home / "backups"):
        with Record.open(shared_home) as record:
            record.set_retention(0.8)
        assert "backups: you do not have permission" in str(record.backup_fault)
        assert check_record(shared_home) == [str(record.backup_fault)]
        assert str(record.backup_fault) in repair(shared_home).summary
    assert len(events_in(shared_home / "trainer.db")) == 21
