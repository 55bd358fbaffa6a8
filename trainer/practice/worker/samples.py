"""Problems with their answers, outside any session."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, TypeVar

from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.contract import LEVELS, NO_FOCUS, Problem, Tags
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.job import UNWATCHED, Job
from trainer.practice.worker.jobs import Worker
from trainer.practice.worker.supply import Order, fill

T = TypeVar("T")

MOST_PROBLEMS = 100_000
TRIES_FOR_DIFFERENT = 5


def sample_problems(
    worker: Worker,
    present: Callable[[Solvers, Problem], T],
    key: str,
    count: int,
    seed: int,
    skill: str | None = None,
    level: int | None = None,
    focus: Tags = NO_FOCUS,
    match_lengths: tuple[int, ...] = (),
    job: Job = UNWATCHED,
) -> Iterator[T]:
    """Every skill in turn, in an order and at levels drawn from the seed. `present` runs in the worker."""
    skills = [each.key for each in listing_for(key).skills]
    if skill is not None and skill not in skills:
        raise InputError(f"{key} has no skill {skill!r}; `trainer drills --json` lists the skills")
    if not 0 <= count <= MOST_PROBLEMS:
        raise InputError(f"the count must be from 0 to {MOST_PROBLEMS:,}, not {count}")
    rng = Random(f"{key} {seed}")
    seen: set[str] = set()
    waiting: list[str] = []
    for _ in range(count):
        waiting = waiting or rng.sample(skills, len(skills))
        order = Order(key, skill or waiting.pop(), level or rng.choice(LEVELS), dict(focus), match_lengths)
        for _ in range(TRIES_FOR_DIFFERENT):
            fingerprint, presented = worker.run_for(job, _sample, present, order, rng.getrandbits(48))
            if fingerprint not in seen:
                break
        seen.add(fingerprint)
        yield presented


def described(solvers: Solvers, problem: Problem) -> dict[str, Any]:
    heading = {"drill": problem.drill, "skill": problem.skill, "level": problem.level}
    return heading | drill_for(problem.drill).describe(problem, solvers)


def _sample(
    solvers: Solvers, present: Callable[[Solvers, Problem], T], order: Order, seed: int
) -> tuple[str, T]:
    problem = fill(solvers, order, seed)
    return drill_for(order.drill).fingerprint(problem), present(solvers, problem)
