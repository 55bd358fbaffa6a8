"""Kills a practising process again and again, and prints the id of every answer that was confirmed."""

import os
import signal
import sys
import time
from pathlib import Path
from random import Random

from tests.practice.simulation import Clock, toy_drills
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply


def practise(folder, run, pipe):
    clock, rng = Clock(), Random(run)
    clock.advance(hours=6 * run)
    session = Record.open(folder, clock, rng).start(Plan(minutes=60), Supply(None, rng))
    while session.next():
        if attempt_id := session.answer(rng.choice("AK")).attempt_id:
            os.write(pipe, f"{attempt_id}\n".encode())


def main(folder, kills):
    rng = Random(0)
    for run in range(kills):
        reading, writing = os.pipe()
        child = os.fork()
        if not child:
            practise(folder, run, writing)
            os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as confirmed:
            # The first few die while making the record, and the rest among their answers.
            first = confirmed.readline() if run >= 10 else ""
            time.sleep(rng.random() / 50)
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            print(first + confirmed.read(), end="", flush=True)


if __name__ == "__main__":
    with toy_drills():
        main(Path(sys.argv[1]), int(sys.argv[2]))
