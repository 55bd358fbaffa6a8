"""What one side has going for it on a board with contact."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from trainer.backgammon.features import DIRECT_SHOT
from trainer.explain.cube.board.arguments import Argument, View
from trainer.explain.cube.board.attacks import attacks_and_shots
from trainer.explain.cube.board.coming_home import ENDINGS, easy_way_home
from trainer.explain.cube.board.counterplay import work_left
from trainer.explain.cube.board.race_standing import race_standing
from trainer.explain.cube.board.structure import structure
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.board.timing import first_to_run, stuck, timing
from trainer.explain.cube.board.weaknesses import far_from_home, second_checker, weaknesses

GAMMON_SOURCES = (
    Theme.LOOSE_BLOTS,
    Theme.ATTACK,
    Theme.ZONE,
    Theme.MANY_BACK,
    Theme.SHOTS,
    Theme.FAR_FROM_HOME,
)
MOSTLY_GAMMONS = 0.3


def arguments_for(view: View, gammon_share: float = 0) -> Iterator[Argument]:
    """Where a large share of the wins are gammons, their sources move up."""
    sources = (
        race_standing,
        attacks_and_shots,
        structure,
        weaknesses,
        timing,
        first_to_run,
        stuck,
        easy_way_home,
    )
    found = [each for source in sources for each in source(view)]
    gammonish = gammon_share >= MOSTLY_GAMMONS
    if not view.on_roll:
        found += work_left(view.other)
    elif gammonish or (gammon_share >= 0.05 and view.kind in ENDINGS):
        found += far_from_home(view.other)
    if view.on_roll and gammon_share >= 0.1:
        found += second_checker(view)
    for each in found:
        # A blot out of range matters only for the gammon.
        if (
            each.theme is Theme.LOOSE_BLOTS
            and not gammon_share
            and view.shots(view.other.outside_blots) < DIRECT_SHOT
        ):
            continue
        if gammonish and each.theme in GAMMON_SOURCES:
            yield replace(each, priority=each.priority + 1.5)
        elif gammonish and each.theme is Theme.RACE_LEAD:
            yield replace(each, priority=min(each.priority, 4.5))
        else:
            yield each
