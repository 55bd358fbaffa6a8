"""A fight in which the side that is ahead in the race must give way first."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import ROLL
from trainer.backgammon.position import BAR, OFF
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import counted

_LESS_THAN_THE_RACE = 0.2
"""In winning chance: how far short of its race the hurried side must fall, for time to be a cause."""


def _hurried(decision: Decision) -> View | None:
    """Only the side whose trouble is a reason for the right action."""
    me = decision.roller
    hurried, way = (me.other, 1) if decision.favours_the_doubler else (me, -1)
    other = hurried.other
    own, theirs = (features.spare_pips(view.own) for view in (hurried, other))
    in_the_way = 2 if hurried.anchors else 4
    is_held = (
        hurried.back >= 2 and len(other.blocks) >= in_the_way and not (hurried.own[BAR] or other.own[BAR])
    )
    has_a_board = len(hurried.home_points) >= 2 and not (
        features.has_crashed(hurried.own) or hurried.own[OFF]
    )
    is_short = own <= ROLL and theirs >= own + 1.5 * ROLL and hurried.race_lead > 0
    is_a_cause = way * (decision.analysis.chances.win - Running.of(me).win) >= _LESS_THAN_THE_RACE
    return hurried if is_held and has_a_board and is_short and is_a_cause else None


def out_of_moves(decision: Decision, side: View) -> Clause | None:
    if _hurried(decision) != side:
        return None
    return side.says("are running out of moves", side.board_mark)


def out_of_time(decision: Decision) -> str:
    if not (hurried := _hurried(decision)):
        return ""
    they, other = hurried.voice.pronoun, hurried.other
    return (
        "While back checkers are held, time can matter more than the race, so count the pips that each "
        f"side's other checkers can play outside its board. Here {they} have "
        f"{counted(features.spare_pips(hurried.own), 'pip')} and {other.voice.pronoun} "
        f"{features.spare_pips(other.own)}. Soon {they} must run into danger, or bury checkers."
    )
