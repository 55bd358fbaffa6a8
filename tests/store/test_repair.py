"""A damaged record always has a way back."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import pytest

from tests.practice.histories import events_in
from trainer.job import CancelledError, Job
from trainer.learning.events import Note
from trainer.store.backups import back_up
from trainer.store.database import Database
from trainer.store.faults import DamagedRecordError
from trainer.store.integrity import verify_record
from trainer.store.log import Log
from trainer.store.repair import repair

FORMAT_1 = Path(__file__).parents[1] / "reference" / "format-1.db"
DAY = date(2026, 3, 2)
PAGE = 4096


def bodies(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as connection:
        return dict(connection.execute("SELECT id, CAST(body || checksum AS BLOB) FROM events"))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Real problems of every drill, and a note that spans three pages. The backup holds the first 25."""
    folder = tmp_path_factory.mktemp("original")
    with Database.read(FORMAT_1) as old:
        events = list(Log(old).events())
    note = next(event for event in events if isinstance(event, Note))
    with Database.open(folder) as database:
        Log(database).merge(events[:25])
        back_up(folder, DAY)
        Log(database).merge([*events[25:], replace(note, id="long", at=note.at + 1, text="Count! " * 1400)])
    return folder


def damage(content, rng):
    """The damaged content, or None for a deleted file; and how many events it may have destroyed."""
    kind = rng.choices(["flip", "header", "event", "page", "cut", "delete"], [8, 3, 3, 2, 4, 1])[0]
    spoilt = bytearray(content)
    if kind == "delete":
        return None, None
    if kind == "cut":
        return content[: rng.choice([0, len(content) - PAGE, *rng.sample(range(len(content)), 6)])], None
    if kind == "page":
        start = rng.randrange(0, len(content), PAGE)
        spoilt[start : start + PAGE] = rng.choice([bytes(PAGE), rng.randbytes(PAGE)])
        return bytes(spoilt), None
    if kind == "event":
        places = [
            content.index(b'"problem"', rng.randrange(content.rindex(b'"problem"'))) + rng.randrange(200)
        ]
    elif kind == "header":
        places = [rng.randrange(rng.choice([120, PAGE]))]
    else:
        places = rng.sample(
            [at for at in rng.sample(range(len(content)), 200) if content[at]], rng.randint(1, 3)
        )
    for place in places:
        spoilt[place] ^= rng.choice([0xFF, 1 << rng.randrange(8)])
    return bytes(spoilt), len(places)


@pytest.mark.parametrize("seed", range(200))
def test_damage_is_harmless_or_is_noticed_and_repaired_with_every_readable_event(original, tmp_path, seed):
    folder = shutil.copytree(original, tmp_path / "home")
    path, whole = folder / "trainer.db", bodies(original / "trainer.db")
    backed_up = set(bodies(folder / "backups" / f"trainer-{DAY}.db")) if seed % 2 else set()
    if not backed_up:
        shutil.rmtree(folder / "backups")
    content, at_most_lost = damage(path.read_bytes(), Random(seed))
    path.unlink() if content is None else path.write_bytes(content)
    try:
        verify_record(folder)
    except DamagedRecordError:
        kept = repair(folder).kept
        assert (kept and kept.read_bytes()) == content
    else:
        at_most_lost = 0
    with Database.open(folder) as database:
        Log(database).append(Note(id="later", at=1, offset=0, attempt="x", text="It can be written to"))
    saved = bodies(path)
    del saved["later"]
    assert saved.items() <= whole.items()
    assert saved.keys() >= backed_up | {event for event, body in whole.items() if body in (content or b"")}
    assert at_most_lost is None or len(whole) - len(saved) <= at_most_lost


def test_a_first_format_record_without_its_last_page_keeps_what_can_be_read(home):
    home.mkdir()
    content = FORMAT_1.read_bytes()[:-PAGE]
    (home / "trainer.db").write_bytes(content)
    assert repair(home).events == content.count(b'{"kind":"') >= 30
    verify_record(home)


def test_answers_that_a_kill_left_in_the_write_ahead_log_outlive_a_lost_header(original, home, tmp_path):
    running = shutil.copytree(original, tmp_path / "running")
    with Database.open(running) as database:
        Log(database).append(Note(id="last", at=1, offset=0, attempt="x", text="Long " * 1900))
        shutil.copytree(running, home)
    (home / "trainer.db").write_bytes(bytes(PAGE) + (home / "trainer.db").read_bytes()[PAGE:])
    repair(home)
    assert events_in(home) == events_in(running)


def test_a_garbled_event_is_not_backed_up_and_comes_back_from_the_backup(original, home):
    path = shutil.copytree(original, home) / "trainer.db"
    path.write_bytes(path.read_bytes().replace(b'"no_double":0.537563', b'"no_double":0.937563'))
    for day in (DAY, date(2026, 3, 3)):
        with pytest.raises(DamagedRecordError, match="1 event cannot be read"):
            back_up(home, day)
    assert [backup.name for backup in (home / "backups").iterdir()] == [f"trainer-{DAY}.db"]
    repair(home)
    assert events_in(home) == events_in(original)


def test_backups_that_hold_more_than_the_record_are_never_rotated_away(original, home, tmp_path):
    with Database.open(home) as database:
        shutil.copytree(original / "backups", home / "backups")
        for day in range(2, 14):
            Log(database).append(Note(id=f"{day}", at=day, offset=0, attempt="x", text="Begun afresh"))
            back_up(home, date(2026, 3, day))
    assert len(list((home / "backups").iterdir())) == 7 + 1
    with pytest.raises(DamagedRecordError, match="incomplete"):
        verify_record(home)
    assert repair(home).events == 25 + 12
    verify_record(home)


def test_a_cancelled_repair_changes_nothing(original, home):
    path = shutil.copytree(original, home) / "trainer.db"
    path.write_bytes(b"junk")
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        repair(home, job)
    assert path.read_bytes() == b"junk"
    assert not [*home.glob("damaged*"), *home.glob("*.partial*")]
