"""Jobs for the worker's tests; the worker has to be able to import them."""

import os
import time

from trainer.errors import InputError


def clock(_):
    return time.monotonic_ns()


def sleep(_, seconds):
    time.sleep(seconds)


def crash(_):
    os._exit(1)


def refuse(_):
    raise InputError("no such board")


def uses_engine(solvers):
    return solvers.use_engine
