import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from threading import Barrier, Thread

import pytest

from tests.practice.simulation import TOYS, Player, toy_drills
from trainer.errors import InputError
from trainer.learning.events import Attempt, RetentionChange, Void
from trainer.learning.schedule import Result, Schedule, replay
from trainer.practice.progress.reports import read_report
from trainer.practice.record import Record, check_record
from trainer.store import schedules, schema
from trainer.store.database import Database
from trainer.store.log import Log


@pytest.fixture(autouse=True)
def toys():
    with toy_drills():
        yield


def eventful(folder, seed):
    """A history with undos, notes, own positions, changes of retention and a clock that jumps both ways."""
    player = Player(folder, seed)
    rng, record = player.rng, player.record
    record.add_card(TOYS["cube-action"].make("s1", 1, Random(0), None), {"cost": 0.1})
    for _ in range(8):
        session = player.start()
        while session.next():
            turn = player.solve(session, rng.random() < 0.7)
            if rng.random() < 0.1:
                record.set_note(turn.attempt_id, f"note {rng.random()}")
            if rng.random() < 0.1:
                session.undo()
        record.set_retention(rng.choice([0.8, 0.9, 0.95]))
        record.suspend("bluff", "s0", rng.random() < 0.5)
        player.clock.advance(hours=rng.choice([-30, 20, 50, 100]))
    return record


def recounted(events):
    """Schedules from the bare events, without the store."""
    events = sorted(events, key=lambda event: (event.at, event.id))
    voided = {event.attempt for event in events if isinstance(event, Void)}
    retention = [event.retention for event in events if isinstance(event, RetentionChange)][-1]
    attempts = [event for event in events if isinstance(event, Attempt) and event.id not in voided]
    return {
        card: replay(
            Schedule(card, drill, skill),
            [Result(a.day, a.role, a.level, a.verdict.passed) for a in attempts if a.card == card],
            retention,
        )
        for card, drill, skill in {(a.card, a.drill, a.skill) for a in attempts}
    }


def tables(log):
    return {table: set(log.database.execute(f"SELECT * FROM {table}")) for table in schema.DERIVED_TABLES}


@pytest.mark.parametrize("seed", [1, 2])
def test_schedules_rebuilt_from_the_log_equal_the_stored_ones_after_undos(home, seed):
    with eventful(home, seed) as record:
        assert schedules.stored(record.log.database) == recounted(record.log.events())
        assert check_record(home) == []


def test_two_computers_agree_after_merging_in_any_order(tmp_path):
    with eventful(tmp_path / "desk", 1) as desk, eventful(tmp_path / "laptop", 2) as laptop:
        from_desk, from_laptop = list(desk.log.events()), list(laptop.log.events())
        assert desk.log.merge(from_laptop) == len(from_laptop)
        Random(3).shuffle(from_desk)
        laptop.log.merge(from_desk[::2])
        laptop.log.merge(from_desk)
        assert tables(desk.log) == tables(laptop.log)
        assert (desk.retention, desk.suspended()) == (laptop.retention, laptop.suspended())
        assert schedules.stored(desk.log.database) == recounted(from_desk + from_laptop)
        assert desk.log.merge(from_desk + from_laptop) == 0


def test_a_merge_that_fails_part_way_adds_nothing(tmp_path):
    def cut_short(events):
        yield from events
        raise InputError("cut short")

    with eventful(tmp_path / "desk", 1) as desk, Record.open(tmp_path / "new") as new:
        with pytest.raises(InputError):
            new.log.merge(cut_short(desk.log.events()))
        assert not list(new.log.events())
        assert not any(tables(new.log).values())


def test_programs_that_create_the_record_at_the_same_moment_all_open_it(tmp_path):
    def create(folder):
        together.wait()
        Database.open(folder).close()

    together = Barrier(3)
    with ThreadPoolExecutor(3) as pool:
        for number in range(30):
            folder = tmp_path / str(number)
            list(pool.map(create, [folder] * 3))
            assert check_record(folder) == []


def test_two_writers_at_once_lose_nothing(home):
    def practise(seed):
        player = Player(home, seed)
        player.practise(lambda turn: 0.7, problems=60)
        player.record.close()

    writers = [Thread(target=practise, args=[seed]) for seed in (1, 2)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    with Record.open(home) as record:
        assert len(list(record.log.events())) == 120
    assert check_record(home) == []


@pytest.mark.parametrize(
    ("tampering", "part"),
    [("UPDATE schedules SET due = '2030-01-01'", "schedules"), ("DELETE FROM notes", "notes")],
)
def test_the_check_finds_a_table_that_differs_from_the_log(home, tampering, part):
    eventful(home, 1).close()
    with closing(sqlite3.connect(home / "trainer.db", isolation_level=None)) as outsider:
        outsider.execute(tampering)
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            outsider.execute("DELETE FROM events")
    (fault,) = check_record(home)
    assert part in fault


def test_a_check_names_a_part_that_another_program_dropped(home):
    eventful(home, 1).close()
    with closing(sqlite3.connect(home / "trainer.db")) as outsider:
        outsider.execute("DROP INDEX attempts_by_card")
    (fault,) = check_record(home)
    assert "the index attempts_by_card" in fault


@pytest.mark.parametrize("killed", [False, True])
def test_a_merge_in_batches_lets_answers_in_and_leaves_true_schedules(tmp_path, killed, monkeypatch):
    def with_answers_between(events):
        for number, event in enumerate(events):
            if number % 30 == 0:
                player.solve(session)
                session.undo() if number % 60 else None
            yield event

    with eventful(tmp_path / "desk", 1) as desk:
        events = list(desk.log.events())
    player = Player(tmp_path / "laptop", 2)
    session = player.start()
    with Database.open(tmp_path / "laptop") as database, monkeypatch.context() as patch:
        if killed:
            patch.setattr(Log, "finish_merge", lambda _: None)
        assert Log(database).merge_in_batches(with_answers_between(events)) == len(events)
    assert check_record(tmp_path / "laptop") == []
    player.restart()
    with player.record as record:
        assert schedules.stored(record.log.database) == recounted(record.log.events())


@pytest.mark.parametrize("days_before", [0, 3])
def test_a_session_with_the_clock_years_ahead_leaves_its_cards_due_soon(home, days_before):
    player = Player(home)
    player.live(days_before, lambda day, turn: 1.0)
    player.clock.advance(days=2000)
    player.practise(problems=40)
    player.clock.advance(days=-2000)
    with player.record as record:
        moved = {
            card
            for card, each in schedules.stored(record.log.database).items()
            if each.due and each.due.year > 2030
        }
        seen = record.log.schedules(record.day)
        assert moved
        assert all((seen[card].due - record.day).days < 30 for card in moved)
        player.live(20, lambda day, turn: 1.0)
        later = record.log.schedules(record.day)
        assert all(
            later[card].reviews > seen[card].reviews for card in moved if seen[card].is_due(record.day)
        )
        assert max(read_report(home, record.day).calendar) <= record.day
    assert check_record(home) == []
