"""What to remember once checkers are off, or only the gammon is still open."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import DIRECT_SHOT, HOME
from trainer.backgammon.position import BAR, OFF
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import checkers_left, crossovers
from trainer.backgammon.reference import Series, references
from trainer.english import listed, percent
from trainer.explain.cube.comparing import against_a_yardstick
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import spelt

# In winning chance. A board this near a reference position needs no comment.
_ALIKE = 0.015


def ending_lesson(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    if other.own[OFF] and other.back == 1 and not me.own[OFF] and not features.has_crashed(me.own):
        return _after_a_late_hit(decision)
    if me.kind is PositionType.CLOSEOUT and attacks(me.board) and not me.back and not other.own[OFF]:
        return against_a_yardstick(decision) or "A close-out wins about 95%: it loses only to a late shot."
    if me.kind is PositionType.CONTACT_BEAROFF and attacks(me.board) and not decision.plays_on:
        return (
            "Bearing off past a checker, count the race in rolls, and then the risk: a shot must be left, hit "
            f"and turned into a win. {_closed_out(me.own[OFF]) * (len(other.home_points) >= 4)}"
        ).strip()
    return _closed_out(me.own[OFF]) * bool(me.own[OFF] and me.back == 1 and len(other.home_points) >= 4)


def _wins_closed_out() -> dict[int, float]:
    """By the checkers off."""
    return {
        each.analysis.position.board.opponent[OFF]: 1 - each.analysis.chances.win
        for each in references()
        if each.series is Series.CLOSE_OUT
    }


def _closed_out(off: int) -> str:
    wins = _wins_closed_out()
    first, *others = sorted({off, 5, 10} if off not in (5, 10) else {0, 5, 10})
    figures = [f"{wins[first]:.0%} with {spelt(first) if first else 'none'} off"]
    figures += [f"{wins[count]:.0%} with {spelt(count)}" for count in others]
    return f"A side with one checker closed out still wins {listed(figures)}."


def _after_a_late_hit(decision: Decision) -> str:
    """The reference figure, with the reason why this board is above or below it."""
    me, other, wins = decision.roller, decision.roller.other, decision.taker.chances.win
    rule, gap = _closed_out(other.own[OFF]), wins - _wins_closed_out()[other.own[OFF]]
    here = f"Here it is {percent(wins, 0)}"
    if abs(gap) <= _ALIKE:
        return rule
    if gap < 0:
        can_be_hit = me.back or me.shots(other.outside_blots) >= DIRECT_SHOT or me.prime
        return f"{rule} {here}, since a second checker may be picked up: look for that." * bool(can_be_hit)
    if me.kind is not PositionType.CLOSEOUT:
        return f"{rule} {here}, since the checker may get away before the board is closed."
    deep_spare = any(me.own[point] > 2 for point in (1, 2, 3))
    return (
        f"{rule} That is with the best spares, on the high points. {here}, with one already deep."
        * deep_spare
    )


def gammon_race(decision: Decision) -> str:
    """For a roller who is too good, and has nothing left to do but bear off."""
    me, other = decision.roller, decision.roller.other
    if other.own[OFF]:
        return ""
    if me.back or features.checkers_on(me.own, HOME) + me.own[OFF] < 10:
        return (
            "Against one checker, gammons come from picking up a second, or from the others being far from home."
        ) * (other.back == 1)
    needed = crossovers(other.own) + 1
    entering = ", and cannot start until they enter" * bool(other.own[BAR])
    waiting = ", and are held up while they keep the anchor" * bool(other.anchors and not entering)
    return (
        f"Count the gammon race in crossovers, about two to a roll. They need {needed} to get a checker "
        f"off{entering}{waiting}; you need {crossovers(me.own) + checkers_left(me.own)} to get them all off."
    )
