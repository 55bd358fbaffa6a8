"""`trainer problems`."""

import secrets
from typing import Any

import click

from trainer.cli.output import Result, complain, json_option, show
from trainer.drills.catalogue import listing_for
from trainer.drills.contract import LEVELS, Game
from trainer.drills.cube.situations import MATCH_LENGTHS
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.practice.worker.jobs import Worker
from trainer.practice.worker.samples import described, sample_problems


@click.command()
@click.argument("key")
@click.option("--count", type=int, default=1, show_default=True, help="How many problems.")
@click.option("--seed", type=int, help="The same seed gives the same problems.")
@click.option("--skill", help="Only this skill of the drill.")
@click.option("--level", type=click.IntRange(min(LEVELS), max(LEVELS)), help="Only this level.")
@click.option(
    "--match-length",
    "lengths",
    type=click.IntRange(min(MATCH_LENGTHS), max(MATCH_LENGTHS)),
    multiple=True,
    help="Cube problems from matches of this length; may be repeated.",
)
@click.option("--money", is_flag=True, help="Cube problems from money play.")
@click.option("--only-double", is_flag=True, help="For cube-action: leave out the take.")
@json_option
def command(
    key: str,
    count: int,
    seed: int | None,
    skill: str | None,
    level: int | None,
    lengths: tuple[int, ...],
    money: bool,
    only_double: bool,
    as_json: bool,
) -> None:
    """Generate fresh problems of one drill, with their answers."""
    seed = secrets.randbits(32) if seed is None else seed
    drill = listing_for(key)
    focus = ({"stakes": "money"} if money else {}) | ({"ask": "double"} if only_double else {})
    if not all(drill.can_aim_at(*asked) for asked in focus.items()):
        raise InputError("--money is for cube-action and cube-take, and --only-double for cube-action")
    with Worker() as worker:
        if (
            drill.game is Game.BACKGAMMON
            and not drill.is_facts
            and (why := worker.run(Solvers.engine_problem))
        ):
            complain(f"boards come from the starter bank: {why}")
        problems = sample_problems(worker, described, key, count, seed, skill, level, focus, lengths)
        for number, problem in enumerate(problems, 1):
            show(Result(problem, _report(number, problem)), as_json)


def _report(number: int, problem: dict[str, Any]) -> str:
    lines = [problem["question"], problem.get("xgid"), f"Answer: {problem['answer']}"]
    return f"{number}. " + "\n   ".join(filter(None, lines)) + "\n"
