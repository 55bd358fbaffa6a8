"""The starter bank: problems dealt in advance, for when the window cannot wait or the engine cannot run."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

from trainer.drills.contract import Drill, Problem, Tags
from trainer.errors import SetupError
from trainer.folders import resource

# With a focus, the skill and level narrow the choice only while this many problems are left to choose from.
ENOUGH = 6


def bank_file(drill: str) -> Path:
    """One problem a line, as JSON."""
    return resource("bank", f"{drill}.jsonl")


@cache
def banked(drill: Drill) -> tuple[Problem, ...]:
    try:
        lines = bank_file(drill.key).read_text(encoding="utf-8").splitlines()
        return tuple(drill.read(stored) for stored in json.loads(f"[{','.join(lines)}]"))
    except (OSError, ValueError) as error:
        raise SetupError(
            f"the starter bank of {drill.key} cannot be read; install the trainer again"
        ) from error


def draw(
    drill: Drill, skill: str, level: int, rng: Random, focus: Tags, unlike: Problem | None = None
) -> Problem:
    """As near to the order as the bank allows. `unlike` asks for another board of that problem's type."""
    problems = list(banked(drill))

    def narrow(wanted: Callable[[Problem], bool], least: int) -> None:
        kept = [problem for problem in problems if wanted(problem)]
        if len(kept) >= least:
            problems[:] = kept

    if "score" in focus:
        narrow(lambda problem: problem.tags.get("score") == focus["score"], 1)
    if "position_type" in focus:
        narrow(lambda problem: problem.tags["position_type"] == focus["position_type"], 1)
    narrow(lambda problem: problem.skill == skill, ENOUGH if focus else 1)
    if unlike:
        narrow(lambda problem: problem.data["xgid"] != unlike.data["xgid"], 1)
        narrow(lambda problem: problem.tags["position_type"] == unlike.tags["position_type"], ENOUGH)
    narrow(lambda problem: problem.level == level, ENOUGH if focus or unlike else 1)
    # A corner of the bank may lean to one answer, so the answer is drawn as often as it occurs overall.
    overall = Counter(problem.data["answer"] for problem in banked(drill))
    here = Counter(problem.data["answer"] for problem in problems)
    weights = [overall[problem.data["answer"]] / here[problem.data["answer"]] for problem in problems]
    return rng.choices(problems, weights)[0]
