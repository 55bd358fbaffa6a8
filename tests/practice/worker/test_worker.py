import os
import signal
import time
from random import Random
from types import SimpleNamespace

import pytest

from tests.practice.worker import worker_jobs as jobs
from trainer.drills.catalogue import drill_for, listing_for
from trainer.errors import InputError
from trainer.practice.worker.jobs import CRASHES_TO_GIVE_UP, ENGINE_PAUSE, Priority, Worker, WorkerLostError
from trainer.practice.worker.supply import Order, Supply


@pytest.fixture
def worker():
    with Worker() as running:
        yield running


def test_what_is_on_screen_goes_before_refills(worker):
    worker.submit(jobs.sleep, 0.2)
    refill = worker.submit(jobs.clock, priority=Priority.REFILL)
    screen = worker.submit(jobs.clock)
    assert screen.result() < refill.result()


def test_bad_input_keeps_its_message(worker):
    with pytest.raises(InputError, match="no such board"):
        worker.run(jobs.refuse)


def test_a_hung_worker_is_replaced(worker):
    with pytest.raises(WorkerLostError, match="stopped answering"):
        worker.run(jobs.sleep, 600, timeout=0.3)
    assert worker.run(jobs.uses_engine)


def test_a_running_job_can_be_cancelled(worker):
    losses = []
    worker.on_lost = lambda: losses.append(1)
    first, endless = worker.submit(jobs.clock), worker.submit(jobs.sleep, 600, timeout=600)
    first.result()
    endless.cancel()
    assert worker.submit(jobs.clock).result(timeout=60)
    assert not losses


def test_an_engine_that_keeps_crashing_is_left_out_for_a_while_and_the_player_is_told(worker, monkeypatch):
    told = []
    worker.on_engine_paused = lambda: told.append(1)
    for _ in range(CRASHES_TO_GIVE_UP):
        assert worker.run(jobs.uses_engine)
        with pytest.raises(WorkerLostError, match="ended unexpectedly"):
            worker.run(jobs.crash)
    assert not worker.run(jobs.uses_engine)
    assert told == [1]
    later = SimpleNamespace(monotonic=lambda: time.monotonic() + ENGINE_PAUSE)
    monkeypatch.setattr("trainer.practice.worker.jobs.time", later)
    assert worker.run(jobs.uses_engine)


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")
def test_closing_ends_a_busy_worker():
    worker = Worker()
    worker.run(jobs.clock)
    pid, endless = worker.pid, worker.submit(jobs.sleep, 600)
    worker.close()
    assert endless.cancelled()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, signal.SIGCONT)


def order_for(key):
    return Order(key, listing_for(key).skills[0].key, 1)


def test_a_problem_is_served_while_the_worker_is_busy(worker):
    supply, order = Supply(worker, Random(1)), order_for("cube-action")
    endless = worker.submit(jobs.sleep, 600)
    supply.expect([order])
    assert supply.take(order, lambda _: False).drill == "cube-action"
    assert not endless.done()


def test_the_worker_makes_boards_that_are_not_in_the_starter_bank(worker):
    pytest.importorskip("bgsage")
    order, drill = order_for("cube-action"), drill_for("cube-action")
    from_bank = Supply(None, Random(1))
    banked = {drill.fingerprint(from_bank.take(order, lambda _: False)) for _ in range(400)}
    supply = Supply(worker, Random(1))
    supply.expect([order])
    worker.submit(jobs.clock, priority=Priority.BACKGROUND).result()
    assert drill.fingerprint(supply.take(order, lambda _: False)) not in banked
