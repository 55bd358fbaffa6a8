"""`trainer cube` on the reference positions, and the time of an analysis beside GNU Backgammon."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace

from tests.benchmarks._gnubg import GNUBG, judge
from tests.reference.analyses import analyses
from trainer.backgammon.analysis import Action
from trainer.backgammon.formats.ids import to_xgid
from trainer.drills.cube.answers import Answer
from trainer.drills.cube.grading import loss_of
from trainer.drills.solvers import Solvers
from trainer.explain.figures import ScoreMap

TARGET = 0.003


def mean_loss(reference, bottom_on_roll):
    ids = "\n".join(to_xgid(replace(row.position, bottom_on_roll=bottom_on_roll)) for row in reference)
    command = [sys.executable, "-m", "trainer", "cube", "--file", "-", "--json"]
    lines = subprocess.run(command, input=ids, capture_output=True, text=True, check=True).stdout.splitlines()
    actions = [Action(json.loads(line)["action"]) for line in lines]
    answers = [Answer(action, action.doubles, action.passes) for action in actions]
    return sum(loss_of(answer, row).total for answer, row in zip(answers, reference, strict=True)) / len(
        reference
    )


def cpu_seconds(work):
    """Child processes included."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def compare(name, positions, per, solvers):
    ours = cpu_seconds(lambda: [solvers.cube(position) for position in positions]) / per
    line = f"{name}: {ours:.3f} s CPU"
    if GNUBG:
        theirs = (cpu_seconds(lambda: judge(positions)) - cpu_seconds(lambda: judge([]))) / per
        line += f" (GNU Backgammon 2-ply, without its start-up: {theirs:.3f} s)"
    print(line)


def main() -> None:
    solvers = Solvers(use_engine=True)
    if why := solvers.engine_problem():
        print(f"Skipped: {why}")
        return
    reference = analyses("contact.tsv")
    for seat in ("bottom", "top"):
        loss = mean_loss(reference, bottom_on_roll=seat == "bottom")
        print(
            f"Mean loss over {len(reference)} decisions, {seat} player on roll: {loss:.4f} (at most {TARGET})"
        )
    sample = [row.position for row in reference[::4]]
    compare("One analysis", sample, len(sample), solvers)
    centred = next(row for row in reference[30:] if row.position.cube == 1)
    began = time.process_time()
    cells = solvers.cubes(ScoreMap(centred).positions(centred.position.owner))
    print(f"The score map's estimate: {1000 * (time.process_time() - began):.0f} ms (at most 100)")
    compare("The 36-score map", [cell.position for cell in cells if cell.position.score], 1, solvers)
