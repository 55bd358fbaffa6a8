"""Rebuild the starter bank in resources/bank/ with the engine. The same seed gives the same bank.

python packaging/build_bank.py [--seed N] [--each N] [DRILL...]
"""

import json
from collections.abc import Iterator
from itertools import count, product
from random import Random

import click

from trainer.drills.catalogue import drill_for
from trainer.drills.contract import LEVELS, Problem
from trainer.drills.cube.board_drill import BoardData, BoardDrill
from trainer.drills.solvers import Solvers

PER_SKILL_AND_LEVEL = {"cube-action": 32, "cube-take": 16, "score-flip": 10}


def fresh_problems(
    drill: BoardDrill[BoardData], each: int, seed: int, solvers: Solvers
) -> Iterator[Problem[BoardData]]:
    """No decision twice. Each problem has a seed of its own, so a larger bank extends a smaller one."""
    seen: set[str] = set()
    for skill, level in product(drill.listing.skills, LEVELS):
        click.echo(f"{drill.key}: {skill.key}, level {level}", err=True)
        wanted = len(seen) + each
        for number in count():
            if len(seen) == wanted:
                break
            rng = Random(f"{seed} {drill.key} {skill.key} {level} {number}")
            problem = drill.deal(skill.key, level, rng, solvers)
            if problem and drill.fingerprint(problem) not in seen:
                seen.add(drill.fingerprint(problem))
                yield problem


@click.command(help=__doc__)
@click.argument("keys", nargs=-1, type=click.Choice(list(PER_SKILL_AND_LEVEL)))
@click.option("--seed", default=1, show_default=True)
@click.option("--each", type=click.IntRange(1), help="Problems for each skill and level.")
def main(keys: tuple[str, ...], seed: int, each: int | None) -> None:
    solvers = Solvers(use_engine=True)
    if obstacle := solvers.engine_problem():
        raise click.ClickException(obstacle)
    for key in keys or PER_SKILL_AND_LEVEL:
        drill = drill_for(key)
        assert isinstance(drill, BoardDrill)
        problems = fresh_problems(drill, each or PER_SKILL_AND_LEVEL[key], seed, solvers)
        lines = [json.dumps(problem.to_json(), separators=(",", ":")) + "\n" for problem in problems]
        drill.bank_file.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
