"""`trainer play`."""

import click

from trainer.cli.practice import open_window
from trainer.learning.events import HIGHEST_SEED
from trainer.practice.session.plan import MatchPlan
from trainer.practice.settings import CUBE_MATCH_LENGTHS


@click.command()
@click.option(
    "--length",
    type=click.IntRange(CUBE_MATCH_LENGTHS[0], CUBE_MATCH_LENGTHS[-1]),
    metavar="N",
    help="The points to play to. A 1-point match has no cube.",
)
@click.option(
    "--seed", type=click.IntRange(0, HIGHEST_SEED), metavar="S", help="The same seed, the same dice."
)
def command(length: int | None, seed: int | None) -> None:
    """Open the window on a cube match: the engine moves the checkers, and you handle the cube.

    Space rolls or goes on, D doubles, T takes, P passes. With no option, an unfinished match is resumed.
    """
    open_window(MatchPlan(length, seed))
