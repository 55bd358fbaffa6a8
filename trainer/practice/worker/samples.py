"""Problems with their answers, outside any session."""

from collections.abc import Iterator
from random import Random
from typing import Any

from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.contract import LEVELS, NO_FOCUS, Tags
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.practice.worker.jobs import Worker
from trainer.practice.worker.supply import Order, fill

MOST_PROBLEMS = 100_000
TRIES_FOR_DIFFERENT = 5


def sample_problems(
    worker: Worker,
    key: str,
    count: int,
    seed: int,
    skill: str | None = None,
    level: int | None = None,
    focus: Tags = NO_FOCUS,
    match_lengths: tuple[int, ...] = (),
) -> Iterator[dict[str, Any]]:
    """Every skill in turn, in an order and at levels drawn from the seed."""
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
            fingerprint, described = worker.run(_sample, order, rng.getrandbits(48), timeout=300)
            if fingerprint not in seen:
                break
        seen.add(fingerprint)
        yield described


def _sample(solvers: Solvers, order: Order, seed: int) -> tuple[str, dict[str, Any]]:
    drill, problem = drill_for(order.drill), fill(solvers, order, seed)
    described = {"drill": problem.drill, "skill": problem.skill, "level": problem.level}
    return drill.fingerprint(problem), described | drill.describe(problem, solvers)
