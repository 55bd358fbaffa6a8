"""One side's arguments from what is wrong with the other's position."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import HOME, MIDPOINT, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import crossovers
from trainer.explain.cube.board.arguments import POINT_NAMES, Argument, View
from trainer.explain.cube.board.coming_home import ENDINGS
from trainer.explain.cube.board.race_standing import OPENING
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.wording import counted, spelt

_FAR = 6
"""In crossovers. One checker on the bar has four by itself."""


def weaknesses(me: View) -> Iterator[Argument]:
    for source in (_wasted_checkers, _weak_board):
        yield from source(me)


def _wasted_checkers(me: View) -> Iterator[Argument]:
    """Checkers that the other side has buried or stacked can neither attack nor contain."""
    other, deep = me.other, features.buried(me.other.own)
    if (
        other.own[OFF]
        or rearmost(other.own) in HOME
        or (me.kind is PositionType.LATE_CONTACT and not me.blots)
    ):
        return
    tallest = max(range(HOME[-1], MIDPOINT + 1), key=other.own.__getitem__)
    if other.own[3] >= 5:
        tallest = 3
    if tallest == 3 or other.own[tallest] >= 7 - (tallest == MIDPOINT and pips(other.own) < OPENING):
        stacked = f"have {spelt(other.own[tallest])} checkers stacked on {other.point(tallest)}"
        yield other.says(Theme.STACKED, 3.5, stacked, other.mark([tallest], "stacked"))
    if other.own[1] == 1 and min(pips(me.own), pips(other.own)) >= OPENING - 10:
        yield other.says(
            Theme.BURIED, 2.6, "have a checker out of play on the ace point", other.mark([1], "out of play")
        )
    if me.on_roll and features.has_crashed(other.own):
        gaps = features.open_high_points(other.own)
        crashed = f"have a crashed board ({spelt(deep)} checkers buried, without {other.points(gaps)})"
        yield other.says(Theme.BURIED, 7, crashed, other.stretch(gaps, "open"), other.mark((1, 2), "buried"))
    elif deep >= max(len(other.home_points) + 1, 4) and len(other.home_points) <= 4:
        where = "ace and deuce points" if all(other.own[1:3]) else POINT_NAMES[1 if other.own[1] else 2]
        buried = f"have {spelt(deep)} checkers buried on the {where}"
        priority = min(0.9 * deep, 7) if me.on_roll else 3.8
        yield other.says(Theme.BURIED, priority, buried, other.mark((1, 2), "buried"))
    elif (
        deep >= 2
        and len(features.open_high_points(other.own)) >= 2 - (other.own[1] >= 2)
        and len(other.home_points) <= 3 + (other.own[1] >= 3)
    ):
        point = 1 if other.own[1] >= other.own[2] else 2
        if other.own[point] >= 2 and not me.own[BAR] and (me.on_roll or point == 1):
            wasted = f"have {spelt(other.own[point])} checkers out of play on the {POINT_NAMES[point]}"
            priority = 4.2 - point + (deep >= 3 and me.on_roll) * len(features.open_high_points(other.own))
            yield other.says(Theme.BURIED, priority, wasted, other.mark([point], "out of play"))


def _weak_board(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.other.home_points)
    if not me.on_roll or made > 3 or other.own[OFF] or me.own[BAR] or me.kind in ENDINGS:
        return
    few = f"have {'only ' * bool(made)}{counted(made, 'home point')}"
    if me.kind is PositionType.LATE_CONTACT and len(me.outside_blots) >= 2 and made <= 2:
        yield other.says(Theme.WEAK_BOARD, 6, f"{few} to hold a hit checker", other.board_mark)
    elif not me.back and other.anchors and pips(me.own) < pips(other.own):
        # A board is judged as it will be when the shot comes.
        slots = sum(other.own[point] == 1 for point in HOME)
        can_build = features.spare_pips(other.own) >= 2 * ROLL and (
            features.buried(other.own) < 2 or slots >= 2
        )
        if can_build or other.good_points >= 4 or (made == 3 and not {1, 2} & set(other.home_points)):
            return
        few += ", one of them deep," * (made == 3)
        yield other.says(Theme.WEAK_BOARD, 3 + 0.4 * slots, f"{few} to hold a hit checker", other.board_mark)
    elif len(me.home_points) - made >= 2 and (
        other.own[BAR] or me.shots(other.outside_blots) >= features.DIRECT_SHOT
    ):
        yield other.says(Theme.WEAK_BOARD, 5.5 - 0.6 * made, few, other.board_mark)


def far_from_home(loser: View) -> Iterator[Argument]:
    is_ending, count = loser.kind in ENDINGS, crossovers(loser.own)
    is_shut_in = loser.own[BAR] and len(loser.other.home_points) >= 5 and not loser.anchors
    is_left_behind = not loser.other.back and features.spare_pips(loser.other.own) <= 3 * ROLL
    is_left_behind = is_left_behind and loser.kind is not PositionType.BACKGAME
    if not loser.own[OFF] and count >= _FAR and (is_ending or is_shut_in or is_left_behind):
        far = f"are {counted(count, 'crossover')} from getting home"
        yield loser.says(
            Theme.FAR_FROM_HOME,
            5.5 if is_ending else 3.2,
            far,
            loser.mark(range(HOME.stop, BAR), "not yet home"),
        )


def second_checker(me: View) -> Iterator[Argument]:
    """Behind a full prime a hit costs nothing, and sends a checker round to pick up another."""
    other = me.other
    loose = [point for point in HOME if other.own[point] == 1]
    if me.prime and me.prime.is_full and other.back == 1 and loose:
        blot = f"have a blot on {other.point(loose[0])} that a recirculated checker can pick up"
        yield other.says(Theme.LOOSE_BLOTS, 8, blot, other.mark(loose[:1], "loose"))
