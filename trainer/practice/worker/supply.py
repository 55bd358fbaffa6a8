"""Problems made ahead in the worker, so that the next one is there when it is wanted."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from random import Random

from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.contract import LEVELS, Json, Listing, Problem, Tags
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError
from trainer.loading import loading
from trainer.practice.worker.jobs import Priority, Worker

SPARES = 12
TRIES_FOR_UNSEEN = 6

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Order:
    drill: str
    skill: str
    level: int
    focus: Tags = field(default_factory=dict)
    match_lengths: tuple[int, ...] = ()
    twin_of: Json | None = None
    """As stored, so that ordering a twin does not load its drill."""


def fill(solvers: Solvers, order: Order, seed: int) -> Problem:
    drill, rng = drill_for(order.drill), Random(seed)
    if order.twin_of:
        return drill.twin(drill.read(order.twin_of), rng, solvers)
    lengths = {"match_lengths": " ".join(map(str, order.match_lengths))} if order.match_lengths else {}
    return drill.make(order.skill, order.level, rng, solvers, {**order.focus, **lengths})


def load(listing: Listing) -> None:
    """Sets and explains one problem, so that the drill's code, bank and tables are there when wanted."""
    with loading():
        drill, solvers = drill_for(listing.key), Solvers(bank_only=True)
        drill.solution(drill.make(listing.skills[0].key, LEVELS[0], Random(0), solvers), solvers)


class Supply:
    def __init__(self, worker: Worker | None, rng: Random) -> None:
        self._worker = worker
        self._rng = rng
        self._solvers = Solvers(bank_only=True)
        self._queue: list[tuple[Order, Future[Problem]]] = []
        self._awaited: Future[Problem] | None = None

    def expect(self, orders: Iterable[Order]) -> None:
        """Have these made next. Finished problems that are not among them are kept as spares."""
        if self._worker is None:
            return
        unclaimed, self._queue = self._queue, []
        for order in orders:
            if listing_for(order.drill).is_facts:
                continue
            entry = next((entry for entry in unclaimed if entry[0] == order), None)
            if entry:
                unclaimed.remove(entry)
            else:
                entry = order, self._worker.submit(fill, order, self._seed(), priority=Priority.REFILL)
            self._queue.append(entry)
        self._queue += [(order, future) for order, future in unclaimed if not future.cancel()][:SPARES]

    def take(self, order: Order, seen: Callable[[Problem], bool]) -> Problem:
        """Never waits for the worker: what it has not finished comes from the starter bank."""
        for entry in [entry for entry in self._queue if entry[0] == order and entry[1].done()]:
            self._queue.remove(entry)
            problem = _made(entry[1])
            if problem and not seen(problem):
                return problem
        return self._from_bank(order, seen)

    def is_ready(self, order: Order, seen: Callable[[Problem], bool]) -> bool:
        """False only while the worker is making a problem with a focus that the starter bank lacks."""
        making = [future for ordered, future in self._queue if ordered == order]
        if not (order.focus and making) or any(future.done() for future in making):
            return True
        if making[0] is self._awaited:
            return False
        problem = self._from_bank(order, seen)
        if order.focus.items() <= problem.tags.items() and not seen(problem):
            found: Future[Problem] = Future()
            found.set_result(problem)
            self._queue.insert(0, (order, found))
            return True
        self._awaited = making[0]
        return False

    def _from_bank(self, order: Order, seen: Callable[[Problem], bool]) -> Problem:
        for _ in range(TRIES_FOR_UNSEEN):
            problem = fill(self._solvers, order, self._seed())
            if listing_for(order.drill).is_facts or not seen(problem):
                break
        return problem

    def _seed(self) -> int:
        return self._rng.getrandbits(48)


def _made(future: Future[Problem]) -> Problem | None:
    if future.cancelled():
        return None
    error = future.exception()
    if error and not isinstance(error, SetupError):
        log.error("A problem could not be made", exc_info=error)
    return None if error else future.result()
