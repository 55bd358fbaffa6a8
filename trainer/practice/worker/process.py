"""The worker's process, which answers jobs until its parent is gone."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from typing import Any

from trainer.drills.solvers import Solvers
from trainer.errors import InputError, SetupError

_PR_SET_PDEATHSIG = 1


class Process:
    """One life of the worker."""

    def __init__(self, use_engine: bool, low_priority: bool, forked: bool = False) -> None:
        start = multiprocessing.get_context("fork") if forked else multiprocessing.get_context("spawn")
        self.pipe, far_end = start.Pipe()
        self.process = start.Process(target=serve, args=(far_end, use_engine, low_priority), daemon=True)
        self.process.start()
        far_end.close()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def serve(pipe: Any, use_engine: bool, low_priority: bool) -> None:
    # Ctrl+C in a terminal reaches both processes; the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _end_with_parent()
    if low_priority and sys.platform != "win32":
        os.nice(5)
    solvers = Solvers(use_engine=use_engine)
    try:
        while True:
            function, arguments = pipe.recv()
            try:
                reply = True, function(solvers, *arguments)
            except (InputError, SetupError) as error:
                reply = False, error
            except Exception:
                reply = False, RuntimeError(f"a job failed in the worker:\n{traceback.format_exc()}")
            pipe.send(reply)
            if low_priority:
                _give_back_memory()
    except (EOFError, OSError):
        return


def _give_back_memory() -> None:
    """glibc would keep as much as the largest job has needed, for as long as the window is open."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _end_with_parent() -> None:
    if sys.platform == "linux":
        # The kernel ends even a worker that is stuck in the engine, where no Python thread can run.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
