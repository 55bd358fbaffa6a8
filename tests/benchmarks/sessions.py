"""Starting a session, answering and undoing, with no history and with 100,000 attempts."""

from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from trainer.drills.questions import Cards, Choices
from trainer.drills.solvers import Solvers
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply

ATTEMPTS = 100_000
PLAYED = 200
STARTS = 30
DAY = 86_400_000


class Stopwatch:
    def __init__(self):
        self.ms = defaultdict(list)

    @contextmanager
    def timing(self, name):
        began = perf_counter()
        yield
        self.ms[name].append(1000 * (perf_counter() - began))


def some_answer(turn, rng):
    """Right more often than not."""
    reply = turn.question.reply
    if rng.random() < 0.65:
        return turn.drill.best_answer(turn.problem, turn.answers, Solvers(bank_only=True))
    if isinstance(reply, Choices):
        return rng.choice(reply.options).key
    return rng.choice(reply.playable) if isinstance(reply, Cards) else f"{reply.lowest:g}"


def play(record, watch):
    rng = Random(1)
    session = record.start(Plan(problems=PLAYED), Supply(None, rng))
    while session.progress < 1:
        with watch.timing("next, made on the spot"):
            turn = session.next()
        while turn.grade is None:
            text = some_answer(turn, rng)
            with watch.timing("answer"):
                turn = session.answer(text)
        if rng.random() < 0.1:
            with watch.timing("undo"):
                session.undo()


def daily_copies(attempts):
    """The same sitting on each earlier day, as if its problems were new."""
    for day in count(1):
        for attempt in attempts:
            yield replace(
                attempt,
                id=f"{attempt.id}-{day}",
                at=attempt.at - day * DAY,
                origin=attempt.origin and f"{attempt.origin}-{day}",
                fingerprint=f"{attempt.fingerprint}-{day}",
            )


def start(folder, seed, watch):
    with watch.timing("open the record"):
        record = Record.open(folder, rng=Random(seed))
    with watch.timing("Today"):
        record.today()
    with watch.timing("start, to the first problem"):
        record.start(Plan(), Supply(None, Random(seed))).next()
    record.close()


def main() -> None:
    with TemporaryDirectory() as scratch:
        watches = {Path(scratch, "none"): Stopwatch(), Path(scratch, "long"): Stopwatch()}
        (empty, with_none), (long, with_many) = watches.items()
        with Record.open(Path(scratch, "sample"), rng=Random(1)) as record:
            play(record, with_none)
            sample = [event for event in record.log.events() if event.kind == "attempt"]
        with Record.open(long) as record:
            record.log.merge(islice(daily_copies(sample), ATTEMPTS))
        for seed in range(STARTS):
            for folder in (empty, long):
                start(folder, seed, watches[folder])
        with Record.open(long, rng=Random(1)) as record:
            play(record, with_many)
        megabytes = (long / "trainer.db").stat().st_size / 1e6
    print(f"Milliseconds, median (95th percentile). The long record is {megabytes:.0f} MB.")
    print(f"{'':30}{'no history':>16}{f'{ATTEMPTS:,} attempts':>20}")
    for name in with_none.ms:
        few, many = (
            f"{median(watch.ms[name]):.1f} ({quantiles(watch.ms[name], n=20)[-1]:.1f})"
            for watch in (with_none, with_many)
        )
        print(f"{name:30}{few:>16}{many:>20}")
    print("Targets: starting is no slower with the long record; answer and next take under 25 ms.")


if __name__ == "__main__":
    main()
