"""`trainer problems`."""

import secrets
from typing import Any

import click

from trainer.cli.output import Result, complain, json_option, show
from trainer.drills.catalogue import listing_for
from trainer.drills.contract import LEVELS, Game
from trainer.drills.solvers import Solvers
from trainer.practice.worker.jobs import Worker
from trainer.practice.worker.samples import sample_problems


@click.command()
@click.argument("key")
@click.option("--count", type=int, default=1, show_default=True, help="How many problems.")
@click.option("--seed", type=int, help="The same seed gives the same problems.")
@click.option("--skill", help="Only this skill of the drill.")
@click.option("--level", type=click.IntRange(min(LEVELS), max(LEVELS)), help="Only this level.")
@json_option
def command(
    key: str, count: int, seed: int | None, skill: str | None, level: int | None, as_json: bool
) -> None:
    """Generate fresh problems of one drill, with their answers."""
    seed = secrets.randbits(32) if seed is None else seed
    drill = listing_for(key)
    with Worker() as worker:
        if (
            drill.game is Game.BACKGAMMON
            and not drill.is_facts
            and (why := worker.run(Solvers.engine_problem))
        ):
            complain(f"boards come from the starter bank: {why}")
        for number, problem in enumerate(sample_problems(worker, key, count, seed, skill, level), 1):
            show(Result(problem, _report(number, problem)), as_json)


def _report(number: int, problem: dict[str, Any]) -> str:
    lines = [problem["question"], problem.get("xgid"), f"Answer: {problem['answer']}"]
    return f"{number}. " + "\n   ".join(filter(None, lines)) + "\n"
