"""What to remember once checkers are off, or only the gammon is still open."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import DIRECT_SHOT
from trainer.backgammon.position import BAR, OFF
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.reference import Series, references
from trainer.english import count_of, listed, percent
from trainer.explain.cube.coming_home import rolls_to_finish
from trainer.explain.cube.comparing import crossover_scale
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.next_roll import Kind
from trainer.explain.cube.wording import spelt

# In winning chance. A board this near a reference position needs no comment, and one this far is unlike it.
_ALIKE, _FAR_OFF = 0.015, 0.15


def ending_lesson(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    if other.own[OFF] and other.back == 1 and not me.own[OFF] and not features.has_crashed(me.own):
        return _after_a_late_hit(decision)
    if me.kind is PositionType.CLOSEOUT and attacks(me.board) and not me.back and not other.own[OFF]:
        return crossover_scale(decision) or "A close-out wins about 95%: it loses only to a late shot."
    if me.kind is PositionType.CONTACT_BEAROFF and attacks(me.board) and not decision.plays_on:
        return _bearing_off(decision)
    return _closed_out(me.own[OFF]) * bool(me.own[OFF] and me.back == 1 and len(other.home_points) >= 4)


def _bearing_off(decision: Decision) -> str:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    own, theirs = rolls_to_finish(me)
    shots = (
        f": {count_of(roll.played[Kind.BLOT], 'roll')} in 36 leave one at once"
        if roll and roll.played[Kind.BLOT] > 1
        else ""
    )
    return (
        f"Bearing off past a checker, count the race in rolls ({me.voice.pronoun} need about {own}, and "
        f"{other.voice.pronoun} {theirs} once moving), and then the shots{shots}. A single shot hits about "
        f"one time in three. {_closed_out(me.own[OFF]) * (len(other.home_points) >= 4 and me.own[OFF] >= 3)}"
    ).strip()


def _wins_closed_out() -> dict[int, float]:
    """By the checkers off."""
    return {
        each.analysis.position.board.opponent[OFF]: 1 - each.analysis.chances.win
        for each in references()
        if each.series is Series.CLOSE_OUT
    }


def _closed_out(off: int) -> str:
    wins = _wins_closed_out()
    first, *others = sorted({off, 5 if off != 5 else 6})
    figures = [f"{wins[first]:.0%} with {spelt(first) if first else 'none'} off"]
    figures += [f"{wins[count]:.0%} with {spelt(count)}" for count in others]
    slope = " From five off, each checker adds about 9%." * (4 <= off <= 10)
    return f"A side with one checker closed out still wins {listed(figures)}.{slope}"


def _after_a_late_hit(decision: Decision) -> str:
    """The reference figure, with the reason why this board is above or below it."""
    me, other, wins = decision.roller, decision.roller.other, decision.taker.chances.win
    rule, gap = _closed_out(other.own[OFF]), wins - _wins_closed_out()[other.own[OFF]]
    here = f"Here it is {percent(wins, 0)}"
    if me.shots(other.outside_blots) >= DIRECT_SHOT:
        return f"{rule} So look for a second checker: with two closed out, far more must be off to win."
    if abs(gap) <= _ALIKE:
        return rule
    if gap < 0:
        return f"{rule} {here}, since a second checker may yet be picked up." * bool(me.back or me.prime)
    if me.kind is not PositionType.CLOSEOUT:
        return f"{rule} {here}, since the checker may get away before the board is closed." * (
            gap <= _FAR_OFF
        )
    return f"{rule} That is with the closer's spares on the 6-, 5- and 4-points. {here}."


def gammon_from_the_bar(decision: Decision) -> str:
    """For a roller who is too good against a last checker."""
    me, other = decision.roller, decision.roller.other
    if other.own[OFF] or other.back != 1 or not other.own[BAR] or len(me.home_points) < 4 or me.own[OFF]:
        return ""
    scale = crossover_scale(decision)
    return scale and f"While one checker is on the bar, the others cannot come home. {scale}"
