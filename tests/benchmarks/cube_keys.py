"""Freshly generated cube problems judged by GNU Backgammon, and their spread of answers, types and scores.

python -m tests.benchmarks.cube_keys [--count 500] [--seed 2] [--plies 2] [--bank]
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice, product
from random import Random

from tests.benchmarks._gnubg import GNUBG, judge
from tests.reference.analyses import banked
from trainer.backgammon.position_types import PositionType
from trainer.drills.catalogue import drill_for
from trainer.drills.contract import LEVELS
from trainer.drills.cube.answers import margin_of
from trainer.drills.cube.grading import loss_of
from trainer.drills.cube.situations import COMMON_AWAY
from trainer.drills.solvers import Solvers

BAD_KEY = 0.04
# Each drill's share of the problems, and how often one answer may be right.
DRILLS = {"cube-action": (0.7, 0.4), "cube-take": (0.3, 0.6)}


def generate(drill, count, seed):
    solvers, rng = Solvers(use_engine=True), Random(seed)
    orders = islice(cycle(product(drill.listing.skills, LEVELS)), count)
    began = time.process_time()
    dealt = [drill.deal(skill.key, level, rng, solvers) for skill, level in orders]
    each = (time.process_time() - began) / count
    print(f"{drill.key}: {each:.2f} s CPU a problem; {dealt.count(None)} searches found nothing")
    return [problem for problem in dealt if problem]


def shares(values):
    counts = Counter(values)
    return ", ".join(f"{value} {count / counts.total():.0%}" for value, count in counts.most_common())


def report(drill, problems, plies):
    """Print the spread, and give what each key loses."""
    positions = [problem.data.analysis.position for problem in problems]
    keys = [drill.answers.read(problem.data.answer) for problem in problems]
    losses = [loss_of(key, theirs).total for key, theirs in zip(keys, judge(positions, plies), strict=True)]
    for_money = judge([replace(position, score=None) for position in positions], plies)
    unlike = [key != drill.answers.right(money) for key, money in zip(keys, for_money, strict=True)]
    types = [problem.tags["position_type"] for problem in problems]
    scores = [position.score for position in positions if position.score]
    costly = sum({score.away, score.opponent_away} <= {3, 4, 5} for score in scores)
    short = sum(max(score.away, score.opponent_away) <= COMMON_AWAY for score in scores)
    print(f"{drill.key}: {len(problems)} problems, mean loss of the key {sum(losses) / len(losses):.4f}")
    print(f"  answers (none above {DRILLS[drill.key][1]:.0%}): {shares(key.key for key in keys)}")
    for level in LEVELS:
        chosen = [index for index, problem in enumerate(problems) if problem.level == level]
        differing = sum(unlike[index] for index in chosen) / len(chosen)
        spread = shares(keys[index].key for index in chosen)
        print(f"  level {level}: {differing:.0%} unlike money (about half); {spread}")
    print(f"  types: {shares(types)}; missing: {', '.join(sorted(set(PositionType) - set(types))) or 'none'}")
    print(
        f"  scores: {len(set(scores))} different, {short / len(scores):.0%} within {COMMON_AWAY}-away, ",
        end="",
    )
    print(f"{sum(score.post_crawford for score in scores) / len(scores):.0%} after Crawford")
    print(f"  both 3- to 5-away: {costly / len(scores):.0%} (at least 40%)")
    gross = [
        margin_of(drill.answers, problem.data.analysis) > 0.3 for problem in problems if problem.level == 1
    ]
    print(f"  level 1 with a margin over 0.3: {sum(gross) / len(gross):.0%}")
    print(f"  cubes: {shares(f'on {position.cube}:' for position in positions)}")
    for problem, loss in zip(problems, losses, strict=True):
        if loss > BAD_KEY:
            kind = problem.tags["position_type"]
            print(f"  loses {loss:.3f}: {problem.data.xgid} {problem.data.answer} ({kind})")
    return losses


def main(count=500, seed=2, plies=2, bank=False) -> None:
    if not GNUBG or Solvers(use_engine=True).engine_problem():
        print("Skipped: this needs GNU Backgammon and the engine.")
        return
    losses = []
    for key, (share, _) in DRILLS.items():
        drill = drill_for(key)
        losses += report(drill, banked(key) if bank else generate(drill, round(share * count), seed), plies)
    bad = sum(loss > BAD_KEY for loss in losses)
    print(f"Keys that lose more than {BAD_KEY} at {plies}-ply: {bad} of {len(losses)} (at most 1%)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--count", "--seed", "--plies"):
        parser.add_argument(option, type=int, default=argparse.SUPPRESS)
    parser.add_argument("--bank", action="store_true", help="judge the starter bank instead")
    main(**vars(parser.parse_args()))
