"""From format 1 to format 2."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from trainer.practice.exchange.restore import restore
from trainer.store import search, search_index
from trainer.store.database import Database
from trainer.store.faults import DamagedRecordError
from trainer.store.integrity import check_record
from trainer.store.log import Log
from trainer.store.repair import repair

FORMAT_1 = Path(__file__).parents[1] / "reference" / "format-1.db"


@pytest.fixture
def old(home):
    home.mkdir()
    return shutil.copyfile(FORMAT_1, home / "trainer.db")


def plainly(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


def test_a_migration_is_backed_up_first_and_changes_no_event_or_schedule(old):
    kept = ("SELECT id, kind, at, subject, body FROM events", "SELECT * FROM schedules")
    whole, before = dump(old), [plainly(old, sql) for sql in kept]
    Database.open(old.parent).close()
    assert plainly(old, "PRAGMA user_version") == [(2,)]
    assert [plainly(old, sql) for sql in kept] == before
    assert dump(old.parent / "backups" / "before-format-2.db") == whole
    assert check_record(old.parent) == []


def test_a_migration_that_fails_at_its_end_changes_nothing(old, monkeypatch):
    def fail(db, create=search_index.create):
        create(db)
        raise KeyboardInterrupt

    before = dump(old)
    monkeypatch.setattr(search_index, "create", fail)
    with pytest.raises(KeyboardInterrupt):
        Database.open(old.parent)
    assert dump(old) == before


def test_old_attempts_can_be_searched(old):
    with Database.open(old.parent) as database:
        ((attempt, note),) = search.latest(database, [search.Word("HOTS")], search.Only.ALL, 50)
        assert (attempt.caption, note) == ("Prime at 4-away, 4-away", "Count the shots first ♠")


def test_reading_an_old_file_leaves_it_as_it_is(old):
    with Database.read(old) as database:
        assert len(list(Log(database).events())) == 36
    assert old.read_bytes() == FORMAT_1.read_bytes()


def test_a_backup_of_format_1_restores(old, tmp_path):
    assert restore(tmp_path / "new", FORMAT_1).added == 36
    for sql in (
        "SELECT id, at FROM events ORDER BY id",
        "SELECT card, due, level FROM schedules ORDER BY card",
    ):
        assert plainly(tmp_path / "new" / "trainer.db", sql) == plainly(old, sql)


def test_a_garbled_event_is_not_given_a_checksum_but_is_repaired_from_a_backup(old):
    (old.parent / "backups").mkdir()
    shutil.copyfile(old, old.parent / "backups" / "trainer-2026-03-02.db")
    old.write_bytes(old.read_bytes().replace(b'"verdict"', b'"verdicu"', 1))
    with pytest.raises(DamagedRecordError, match="1 event cannot be read"):
        Database.open(old.parent)
    assert repair(old.parent).events == 36
    assert check_record(old.parent) == []
