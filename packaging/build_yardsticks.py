"""Rebuild resources/yardsticks.tsv from the engine's self-play. The same seed gives the same table.

python packaging/build_yardsticks.py [--seed N] [--games N]
"""

from collections import defaultdict
from random import Random
from statistics import median, quantiles

import click

from trainer.backgammon.selfplay import play_games
from trainer.drills.solvers import Solvers
from trainer.explain.cube.board.view import View
from trainer.explain.cube.lessons.yardsticks import TABLE, yardsticks
from trainer.explain.cube.wording import YOU

# Boards of one game are alike, so a step needs this many different games.
FEWEST_GAMES = 25
# A figure is worth learning only if the middle half of its boards lie this close together.
WIDEST = 0.13


def spread(chances: tuple[float, ...]) -> float:
    low, _, high = quantiles(chances)
    return high - low


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--games", default=8000, show_default=True)
def main(seed: int, games: int) -> None:
    seen: dict[tuple[str, int, str], list[tuple[int, float, float]]] = defaultdict(list)
    for number, game in enumerate(
        play_games(Solvers(use_engine=True).engine().evaluate, games, Random(seed))
    ):
        for turn, (win, gammon, *_) in enumerate(game.chances.tolist()):
            for found in yardsticks(View(game.board(turn), True, YOU)):
                seen[found.setting, found.step, found.steps[found.step]].append((number, win, gammon))
    lines = ["setting\tstep\twin\tgammon\tgames\n"]
    for (setting, _, step), boards in sorted(seen.items()):
        numbers, wins, gammons = zip(*boards, strict=True)
        if (count := len(set(numbers))) >= FEWEST_GAMES and spread(wins) <= WIDEST:
            lines.append(
                f"{setting}\t{step}\t{100 * median(wins):.0f}\t{100 * median(gammons):.0f}\t{count}\n"
            )
    TABLE.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
