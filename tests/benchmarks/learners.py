"""Simulated learners through the real scheduler and the real list of skills, with toy problems.

They answer nine first attempts a day in one game. They show nothing about people.
"""

import sys
from collections import Counter
from heapq import heapify, heapreplace
from itertools import cycle
from math import exp, log
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.practice.simulation import Player, Toy, toy_drills, toys_like
from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.practice.progress.trend import Course, read_trend

RUNS = 100
A_DAY = 9
WORSE = 1.2
FEW_SKILLS = 16
"""As in the prototype from which the targets come."""
LEVEL_EFFECT = {1: -0.8, 2: 0.0, 3: 0.8}
USUAL, HALVED = (log(rate / (1 - rate)) for rate in (0.28, 0.13))
"""Log-odds of an error at level 2, which give about 30% and 15% over the three levels."""


class Life(NamedTuple):
    asked: list
    """The skill of each first attempt."""
    named: list
    """The weaknesses shown after each day."""
    trends: dict
    """On day 60 and on the last day."""


def live(seed, game, days, log_odds):
    with TemporaryDirectory() as scratch:
        player, life = Player(Path(scratch), seed), Life([], [], {})
        player.record.change_settings(backgammon=game is Game.BACKGAMMON, bridge=game is Game.BRIDGE)
        with player.without_backups(), player.record as record:
            for day in range(days):
                session, wanted = player.start(), len(life.asked) + A_DAY
                while len(life.asked) < wanted and (turn := session.next()):
                    skill = turn.drill.key, turn.problem.skill
                    passes = 1 / (1 + exp(log_odds(day, skill) + LEVEL_EFFECT[turn.problem.level]))
                    player.solve(session, player.rng.random() < passes)
                    life.asked.extend([skill] * turn.role.is_first)
                player.clock.advance(days=1)
                life.named.append(
                    [(each.plan.drills[0], each.plan.skill) for each in record.today().weaknesses]
                )
                if day + 1 in (60, days):
                    life.trends[day + 1] = read_trend(record.log.database, game, record.day).course
    return life


def skills_of(game):
    drills = [drill for drill in CATALOGUE.values() if drill.game is game and not drill.is_facts]
    return [(drill.key, skill.key) for drill in drills for skill in drill.skills]


def usual_counts(lives):
    """How often an even learner meets each skill in 60 days."""
    counts = Counter(skill for life in lives for skill in life.asked[: 60 * A_DAY])
    return Counter({skill: times / len(lives) for skill, times in counts.items()})


def planted(game, runs, usual):
    """Each skill of the game in turn is the weak one."""
    results, skills = [], skills_of(game)
    Random(game.value).shuffle(skills)
    for run, weak in zip(range(runs), cycle(skills)):
        life = live(
            f"{game.value} {run}", game, 60, lambda _, skill, weak=weak: USUAL + WORSE * (skill == weak)
        )
        share = life.asked.count(weak) / max(usual[weak], 1)
        results.append((weak, any(weak in day for day in life.named), weak in life.named[-1], share))
    for name, kinds in (("any skill", (True, False)), ("on boards or suits", (True,)), ("others", (False,))):
        if some := [each[1:] for each in results if CATALOGUE[each[0][0]].at_table in kinds]:
            ever, last, shares = zip(*some, strict=True)
            print(
                f"  {game.value}, {name} ({len(some)} runs): named by day 60 {mean(ever):.0%}, on day 60 "
                f"{mean(last):.0%}; median share {median(shares):.1f}, twice in "
                f"{mean(share >= 2 for share in shares):.0%}",
                flush=True,
            )


def ideal_search(skills, rng):
    """Whether skill 0 is found when every answer goes to the likeliest suspect and both rates are known."""
    usual, weak = (1 / (1 + exp(-log_odds)) for log_odds in (USUAL, USUAL + WORSE))
    suspects = [(0.0, rng.random(), skill) for skill in range(skills)]
    heapify(suspects)
    for _ in range(60 * A_DAY):
        innocence, _, skill = suspects[0]
        missed = rng.random() < (usual if skill else weak)
        innocence += log(usual / weak if missed else (1 - usual) / (1 - weak))
        heapreplace(suspects, (innocence, rng.random(), skill))
    return suspects[0][2] == 0


def with_few_skills(runs):
    game = Game.BACKGAMMON
    with toy_drills({"cube-action": Toy("cube-action", game, FEW_SKILLS, 1.0)}):
        even = [live(f"few {run}", game, 60, lambda *_: USUAL) for run in range(runs)]
        weakness = mean(bool(life.named[-1]) for life in even)
        print(f"With only {FEW_SKILLS} skills, in one drill. Even, day 60: a weakness {weakness:.0%}")
        planted(game, runs, usual_counts(even))


def main(runs=RUNS) -> None:
    games = [list(Game)[run % 2] for run in range(runs)]
    print(f"{runs} runs of each, half in each game.")
    with toy_drills(toys_like(CATALOGUE.values())):
        ends = [
            live(seed, game, 90, lambda day, _: USUAL + (HALVED - USUAL) * day / 89).trends[90]
            for seed, game in enumerate(games)
        ]
        print(f"Errors halve in 90 days: reported {ends.count(Course.FALLING) / runs:.0%} (target 55%)")
        steady = [live(runs + seed, game, 90, lambda *_: USUAL) for seed, game in enumerate(games)]
        for day in (60, 90):
            trend = mean(life.trends[day] is not Course.LEVEL for life in steady)
            weakness = mean(bool(life.named[day - 1]) for life in steady)
            print(f"Steady and even, day {day}: a trend {trend:.0%} (3%), a weakness {weakness:.0%} (15%)")
        days, ever = (mean(over(map(bool, life.named[:60])) for life in steady) for over in (mean, any))
        print(f"  a weakness on {days:.0%} of the first 60 days, and on at least one in {ever:.0%} of runs")
        print(
            f"One skill {WORSE} logits worse, {runs} runs in each game (targets: named 85%, twice its share)"
        )
        for game in Game:
            own = [life for life, played in zip(steady, games, strict=True) if played is game]
            planted(game, runs, usual_counts(own))
            skills = len(skills_of(game))
            ideal = mean(ideal_search(skills, Random(seed)) for seed in range(2000))
            print(f"  with no reviews, an ideal search among its {skills} skills ends on it in {ideal:.0%}")
    with_few_skills(runs)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
