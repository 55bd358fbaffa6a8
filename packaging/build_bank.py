"""Rebuild the starter bank in resources/bank/ with the engine. The same seed gives the same bank.

python packaging/build_bank.py [--seed N] [--each N] [--keep-boards] [DRILL...]
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from typing import Generic

import click

from trainer.backgammon.position_types import PositionType
from trainer.drills.catalogue import drill_for
from trainer.drills.contract import LEVELS, NO_FOCUS, Problem, Tags
from trainer.drills.cube.board_drill import BoardData, BoardDrill
from trainer.drills.cube.data import OneDecision
from trainer.drills.cube.drill import DecisionDrill
from trainer.drills.races.race_cube import RaceCube
from trainer.drills.solvers import Solvers

PER_SKILL_AND_LEVEL = {"cube-action": 29, "cube-take": 15, "score-flip": 9, "race-cube": 27}
# Multiples of that number: the problems for money at each level, and the fewest of any position type.
MONEY_PER_LEVEL = 0.7
LEAST_PER_TYPE = 0.35
TRIES_PER_PROBLEM = 3


class Bank(Generic[BoardData]):
    """No decision twice. Each problem has a seed of its own, so a larger bank extends a smaller one."""

    def __init__(self, drill: BoardDrill[BoardData], seed: int, solvers: Solvers) -> None:
        self.problems: dict[str, Problem[BoardData]] = {}
        self._drill: BoardDrill[BoardData] = drill
        self._seed = seed
        self._solvers = solvers

    def fill(self, each: int) -> None:
        listing = self._drill.listing
        orders = list(product((skill.key for skill in listing.skills), LEVELS))
        for order in orders:
            self._add(each, cycle([order]))
        if listing.can_aim_at("stakes", "money"):
            for level in LEVELS:
                self._add(round(MONEY_PER_LEVEL * each), cycle([(orders[0][0], level)]), {"stakes": "money"})
        for kind in map(PositionType, listing.focus_options.get("position_type", ())):
            held = sum(problem.tags["position_type"] == kind for problem in self.problems.values())
            mixed = Random(kind.value).sample(orders, len(orders))
            self._add(round(LEAST_PER_TYPE * each) - held, cycle(mixed), {"position_type": kind.value})

    def _add(self, wanted: int, orders: Iterator[tuple[str, int]], focus: Tags = NO_FOCUS) -> None:
        total = len(self.problems) + wanted
        for number, (skill, level) in enumerate(islice(orders, TRIES_PER_PROBLEM * max(wanted, 0))):
            if len(self.problems) >= total:
                break
            rng = Random(
                " ".join(map(str, (self._seed, self._drill.key, skill, level, number, *focus.values())))
            )
            if problem := self._drill.deal(skill, level, rng, self._solvers, focus):
                self.problems.setdefault(self._drill.fingerprint(problem), problem)
        click.echo(f"{self._drill.key}: {len(self.problems)} problems", err=True)


def explained_again(drill: DecisionDrill, solvers: Solvers) -> Iterator[Problem[OneDecision]]:
    for problem in map(drill.read, drill.bank):
        analysis = solvers.cube(problem.data.analysis.position)
        evidence = solvers.evidence(analysis, reply_only=not drill.answers.player_on_roll)
        yield replace(drill.problem_for(analysis, evidence), level=problem.level)


def races_explained_again(drill: RaceCube, solvers: Solvers) -> Iterator[Problem[OneDecision]]:
    for problem in map(drill.read, drill.bank):
        evidence = solvers.evidence(solvers.cube(problem.data.analysis.position))
        yield replace(problem, data=replace(problem.data, evidence=evidence))


def write(path: Path, problems: Iterable[Problem[BoardData]]) -> None:
    lines = [json.dumps(problem.to_json(), separators=(",", ":")) + "\n" for problem in problems]
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


@click.command(help=__doc__)
@click.argument("keys", nargs=-1, type=click.Choice(list(PER_SKILL_AND_LEVEL)))
@click.option("--seed", default=1, show_default=True)
@click.option("--each", type=click.IntRange(1), help="Problems for each skill and level.")
@click.option("--keep-boards", is_flag=True, help="Only work out position types and evidence again.")
def main(keys: tuple[str, ...], seed: int, each: int | None, keep_boards: bool) -> None:
    solvers = Solvers(use_engine=True)
    if obstacle := solvers.engine_problem():
        raise click.ClickException(obstacle)
    for key in keys or PER_SKILL_AND_LEVEL:
        drill = drill_for(key)
        assert isinstance(drill, BoardDrill)
        if not keep_boards:
            bank = Bank(drill, seed, solvers)
            bank.fill(each or PER_SKILL_AND_LEVEL[key])
            write(drill.bank_file, bank.problems.values())
        elif isinstance(drill, DecisionDrill):
            write(drill.bank_file, explained_again(drill, solvers))
        elif isinstance(drill, RaceCube):
            write(drill.bank_file, races_explained_again(drill, solvers))


if __name__ == "__main__":
    main()
