"""Principles of the games in which one side waits on an anchor."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import BAR_POINT, HOME, MIDPOINT, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.explain.cube.board.arguments import POINT_NAMES
from trainer.explain.cube.board.coming_home import gaps, landing_spots
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.board.timing import is_out_of_time, time_in_hand
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.taking import GAMMONS_COUNT, gammons_cost, points_to_the_reply, take_count
from trainer.explain.cube.wording import counted, spelt

_WELL_TIMED = 65
"""In pips behind. A backgame that trails by less is short of time."""


def anchor_maxims(decision: Decision) -> Iterator[Maxim]:
    for source in (_backgame, _out_of_time, _waiting, _low_anchor, _high_anchor, _no_lead, _two_high_anchors):
        yield from source(decision)


def _backgame(decision: Decision) -> Iterator[Maxim]:
    roller, holder = decision.roller, decision.roller.other
    if (
        sum(BAR - anchor in HOME for anchor in holder.anchors) < 2
        or pips(holder.own) < pips(roller.own) + 3 * ROLL
    ):
        return
    if features.has_crashed(holder.own):
        return
    rolls, wait = features.rolls_of_time(holder.own), holder.rolls_to_wait
    deficit = pips(holder.own) - pips(roller.own)
    if deficit < _WELL_TIMED and not roller.back and decision.taker.chances.win <= 0.31:
        words = (
            f"A backgame needs time: a deficit of 90 pips or so. At {deficit}, the board may break before "
            "the shot comes, and the rear anchor may have to go. Judge it mostly by the front anchor, and "
            "add gammons for the extra checkers."
        )
        yield Maxim(0.07, decision.analysis.action.passes, (Theme.TWO_ANCHORS,), words)
    elif roller.back or (rolls >= wait and rearmost(roller.own) > BAR_POINT + 1):
        words = (
            "Against two anchors a big race lead is no reason to double: it only gives the other side "
            "time. The cube comes when the leader is nearly home, or the waiting board starts to break."
        )
        yield Maxim(
            0.07 * (decision.money.action is Action.NO_DOUBLE_TAKE), False, (Theme.TWO_ANCHORS,), words
        )
    elif rolls >= 2:
        words = (
            "Two anchors leave the leader few places to land, so shots come often. While its board holds, "
            "a backgame wins a third of the games or so, and loses many of the rest as gammons."
        )
        is_typical = (
            0.25 <= decision.taker.chances.win <= 0.45 and decision.analysis.chances.win_gammon >= 0.18
        )
        yield Maxim(0.07 * is_typical, decision.analysis.action.passes, (Theme.TWO_ANCHORS,), words)


def _waiting(decision: Decision) -> Iterator[Maxim]:
    roller, holder = decision.roller, decision.roller.other
    if not roller.is_coming_home or holder.own[BAR] or holder.own[OFF]:
        return
    rolls, wait = features.rolls_of_time(holder.own), holder.rolls_to_wait
    rule = "An anchor wins only if its board is still there when the shot comes."
    if features.has_crashed(holder.own):
        yield Maxim(
            0.07,
            True,
            (Theme.BURIED,),
            "Once the high points are gone, even a hit often loses."
            + " What is left is the race, where buried checkers waste many pips."
            * (pips(holder.own) < 1.15 * pips(roller.own)),
        )
    elif not holder.can_run and len(holder.home_points) >= 3 and abs(rolls - wait) >= 2:
        times = (
            f"{rule} Count spare moves, at {ROLL} pips a roll: {holder.voice.possessive} board can last "
            f"{counted(rolls, 'roll') if rolls else 'hardly a roll'}, and the late shots are about "
            f"{counted(wait, 'roll')} away."
        )
        yield Maxim(0.05, rolls < wait, (Theme.TIMING,), times)


def _low_anchor(decision: Decision) -> Iterator[Maxim]:
    roller, holder, gammons = decision.roller, decision.roller.other, decision.analysis.chances.win_gammon
    if not roller.is_coming_home or len(holder.anchors) > 1 or holder.has_high_anchor or holder.own[BAR]:
        return
    if pips(holder.own) < pips(roller.own) + ROLL:
        words = (
            "A low anchor that is still in the race can win by running as well as by a shot. So look at "
            f"the block in front of it: here it stops {spelt(holder.blocked_numbers)} of the six numbers."
        )
        yield Maxim(0.035, holder.blocked_numbers >= 4, (Theme.CLOSE_RACE, Theme.PRIME), words)
        return
    is_early, depth = rearmost(roller.own) >= MIDPOINT, BAR - holder.anchors[0]
    one_in = (4 if depth == 3 else 5) + (not is_early)
    if (here := _against_the_usual(decision, 1 / one_in)) is not None:
        cost = ", and pays for the wait in gammons" * (decision.gammons_matter and gammons >= MANY_GAMMONS)
        usual = (
            "Against a side that has escaped "
            f"{'but has far to go' if is_early else 'and is past the midpoint'}, an anchor on the "
            f"{POINT_NAMES.get(depth, '3-point')} wins about one game in {spelt(one_in)}, mostly by a late "
            f"shot{cost}."
        )
        yield Maxim(0.04 if here else 0.052, decision.analysis.action.passes, (), usual + here)


def _high_anchor(decision: Decision) -> Iterator[Maxim]:
    roller, holder = decision.roller, decision.roller.other
    if not roller.is_coming_home or not holder.has_high_anchor or pips(holder.own) < 1.15 * pips(roller.own):
        return
    if decision.gammons_matter and decision.analysis.chances.win_gammon >= 2 * MANY_GAMMONS:
        return
    has_midpoint = features.checkers_on(roller.own, range(MIDPOINT, BAR)) >= 2
    if (here := _against_the_usual(decision, 1 / 4 if has_midpoint else 1 / 6)) is not None:
        usual = (
            "Well behind, a high anchor wins by a shot or by big doubles: about one game in four while the "
            "midpoint is still to clear, and one in six afterwards."
        )
        yield Maxim(0.04, decision.analysis.action.passes, (), usual + here)


def _against_the_usual(decision: Decision, usual: float) -> str | None:
    """Why this anchor wins more or less, if it does. None where the usual figure would only mislead."""
    roller, holder = decision.roller, decision.roller.other
    gap, spots = decision.taker.chances.win - usual, len(landing_spots(roller))
    is_clearing = holder.has_high_anchor and roller.own[MIDPOINT] >= 2
    has_dead_checkers = roller.own[1] >= 2 and features.open_high_points(roller.own)
    more = {
        "while the leader has stragglers to bring past": roller.stragglers,
        "when the leader has buried checkers with high points open": has_dead_checkers,
        "when the leader has few places to land": gaps(roller) or (is_clearing and spots <= 1),
        "while the leader has only two home points": not holder.has_high_anchor
        and len(roller.home_points) == 2,
    }
    less = {
        "with a broken board": features.has_crashed(holder.own) or features.buried(holder.own) >= 5,
        "behind five points in a row": roller.prime
        and len(roller.prime.points) >= 5
        and not roller.prime.is_broken,
        "with a checker on the bar": holder.own[BAR] and len(roller.home_points) >= 3,
        "when the leader has three landing spots": is_clearing and spots >= 3,
        "with the board far from ready": len(holder.home_points) <= 2,
    }
    cause = next((words for words, holds in (more if gap > 0 else less).items() if holds), "")
    if gap > 0 and decision.analysis.action.passes and gammons_cost(decision) >= GAMMONS_COUNT:
        return None
    if cause and 0.02 < abs(gap) <= 0.12:
        return f" Expect {'more' if gap > 0 else 'less'} {cause}, as here."
    if abs(gap) > 0.04:
        return None
    if points_to_the_reply(decision, 1 - usual):
        return ""
    count = take_count(decision)
    is_on_the_line = count and abs(count.need - usual) <= 0.02
    return " That is about the take point here, so small details decide." if is_on_the_line else None


def _two_high_anchors(decision: Decision) -> Iterator[Maxim]:
    roller, other = decision.roller, decision.roller.other
    is_quiet = not other.own[BAR] and roller.shots(other.blots) < features.DIRECT_SHOT
    if roller.has_high_anchor and other.has_high_anchor and is_quiet and pips(roller.own) < pips(other.own):
        words = (
            "When both sides hold a high anchor, a race lead is worth far less than usual: the leader runs "
            "out of moves first and must leave under fire. The double usually waits until that anchor is "
            "cleared."
        )
        is_waiting = decision.analysis.action is Action.NO_DOUBLE_TAKE
        yield Maxim(0.05 * is_waiting, False, (Theme.STILL_BACK,), words)


def _no_lead(decision: Decision) -> Iterator[Maxim]:
    roller, holder = decision.roller, decision.roller.other
    is_close = pips(holder.own) < 1.06 * pips(roller.own) and not features.has_crashed(holder.own)
    if roller.is_coming_home and holder.has_high_anchor and is_close and not holder.own[BAR]:
        words = (
            "A high anchor cannot be closed out and is hard to prime, so a double against it has to come "
            "from the race. It usually takes a lead of 10 to 15%."
        )
        is_waiting = decision.money.action is Action.NO_DOUBLE_TAKE
        yield Maxim(0.06 * is_waiting, False, (Theme.CLOSE_RACE, Theme.RACE_LEAD), words)


def _out_of_time(decision: Decision) -> Iterator[Maxim]:
    for view in filter(is_out_of_time, (decision.roller, decision.roller.other)):
        own, other = map(time_in_hand, (view, view.other))
        words = (
            "A race lead counts only if it can be brought home. Count the pips that each side can play "
            f"outside its board: {view.voice.pronoun} have {own} and {view.other.voice.pronoun} have "
            f"{other}, so the leader must give way first."
        )
        yield Maxim(0.08, not view.on_roll, (Theme.TIMING,), words)
