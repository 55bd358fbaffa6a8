"""Simulated learners through the real scheduler and the real list of skills, with toy problems.

They answer nine first attempts a day in one game. They show nothing about people.
"""

import sys
from collections import Counter
from math import exp, log
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from tests.practice.simulation import Player, toy_drills, toys_like
from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.practice.progress.trend import Course, read_trend

RUNS = 40
A_DAY = 9
LEVEL_EFFECT = {1: -0.8, 2: 0.0, 3: 0.8}
USUAL, HALVED = (log(rate / (1 - rate)) for rate in (0.28, 0.13))
"""Log-odds of an error at level 2, which give about 30% and 15% over the three levels."""


def live(seed, game, days, log_odds):
    """The skills of the first attempts; and the trend and the weaknesses on day 60 and on the last day."""
    with TemporaryDirectory() as scratch:
        player, asked, seen = Player(Path(scratch), seed), [], {}
        player.record.change_settings(backgammon=game is Game.BACKGAMMON, bridge=game is Game.BRIDGE)
        with player.without_backups(), player.record as record:
            for day in range(days):
                session, wanted = player.start(), len(asked) + A_DAY
                while len(asked) < wanted and (turn := session.next()):
                    skill = turn.drill.key, turn.problem.skill
                    passes = 1 / (1 + exp(log_odds(day, skill) + LEVEL_EFFECT[turn.problem.level]))
                    player.solve(session, player.rng.random() < passes)
                    asked += [skill] * turn.role.is_first
                player.clock.advance(days=1)
                if day + 1 in (60, days):
                    seen[day + 1] = (
                        read_trend(record.log.database, game, record.day).course,
                        record.today().weaknesses,
                    )
    return asked, seen


def planted(games, at_table, usual_counts):
    """How often one weak skill is named on day 60, and how many times its usual share of practice it gets."""
    named, shares = [], []
    for seed, game in enumerate(games, 2 * len(games)):
        drills = [each for each in CATALOGUE.values() if each.game is game and each.at_table == at_table]
        skills = [(drill.key, skill.key) for drill in drills if not drill.is_facts for skill in drill.skills]
        weak = Random(seed).choice(skills)
        asked, seen = live(seed, game, 60, lambda _, skill, weak=weak: USUAL + 1.2 * (skill == weak))
        named.append(any((each.plan.drills[0], each.plan.skill) == weak for each in seen[60][1]))
        shares.append(asked.count(weak) / max(usual_counts[weak] / games.count(game), 1))
    twice = mean(share >= 2 for share in shares)
    return f"named {mean(named):.0%}; a median of {median(shares):.1f} times its share, twice in {twice:.0%}"


def main(runs=RUNS) -> None:
    games = [list(Game)[seed % 2] for seed in range(runs)]
    print(f"{runs} runs of each, half in each game.")
    with toy_drills(toys_like(CATALOGUE.values())):
        ends = [
            live(seed, game, 90, lambda day, _: USUAL + (HALVED - USUAL) * day / 89)[1][90][0]
            for seed, game in enumerate(games)
        ]
        print(f"Errors halve in 90 days: reported {ends.count(Course.FALLING) / runs:.0%} (target 55%)")
        steady = [live(runs + seed, game, 90, lambda *_: USUAL) for seed, game in enumerate(games)]
        for day in (60, 90):
            trend = mean(seen[day][0] is not Course.LEVEL for _, seen in steady)
            weakness = mean(bool(seen[day][1]) for _, seen in steady)
            print(f"Steady and even, day {day}: a trend {trend:.0%} (3%), a weakness {weakness:.0%} (15%)")
        usual_counts = Counter(skill for asked, _ in steady for skill in asked[: 60 * A_DAY])
        print("One skill 1.2 logits worse (targets: named 85%, twice its share)")
        print("  on boards or suits:", planted(games, True, usual_counts), flush=True)
        print("  in another drill:  ", planted(games, False, usual_counts))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
