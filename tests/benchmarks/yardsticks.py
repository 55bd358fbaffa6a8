"""The yardsticks that cube explanations quote, against the nets' winning chances in self-play."""

from collections import defaultdict
from random import Random
from statistics import median

from trainer.backgammon.selfplay import play_games
from trainer.drills.solvers import Solvers
from trainer.explain.cube.arguments import View
from trainer.explain.cube.guides import yardsticks
from trainer.explain.cube.wording import YOU

GAMES = 1000


def main():
    found = defaultdict(list)
    for game in play_games(Solvers(use_engine=True).engine().evaluate, GAMES, Random(2)):
        for turn, chances in enumerate(game.chances):
            for yardstick in yardsticks(View(game.board(turn), True, YOU)):
                found[yardstick].append(100 * chances[0])
    for (quoted, words), wins in sorted(found.items(), key=lambda each: each[0][::-1]):
        print(f"quoted {quoted}, median {median(wins):.0f} of {len(wins)}: {words}")


if __name__ == "__main__":
    main()
