"""What to remember once checkers are off, or only the gammon is still open."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import DIRECT_SHOT, HOME
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import crossovers
from trainer.backgammon.reference import Series, references
from trainer.english import count_of, listed, percent
from trainer.explain.cube.board.arguments import View
from trainer.explain.cube.board.coming_home import rolls_to_finish
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.comparing import crossover_scale
from trainer.explain.cube.wording import spelt

# In winning chance. A board this near a reference position needs no comment, and one this far is unlike it.
_ALIKE, _FAR_OFF = 0.015, 0.15


def ending_lesson(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    can_close = not features.has_crashed(me.own) and (
        not me.own[OFF] or (other.own[BAR] and len(me.home_points) == len(HOME))
    )
    if other.own[OFF] > me.own[OFF] and other.back == 1 and can_close:
        return _after_a_late_hit(decision)
    if me.kind is PositionType.CLOSEOUT and attacks(me.board) and not me.back and not other.own[OFF]:
        return crossover_scale(decision) or "A close-out wins about 95%: it loses only to a late shot."
    if me.kind is PositionType.CONTACT_BEAROFF and attacks(me.board):
        return _playing_on(decision) if decision.plays_on else _bearing_off(decision)
    is_hit = me.own[OFF] and me.back == 1 and _can_close(other)
    return _closed_out(me.own[OFF]) if is_hit and _is_near(me.own[OFF], decision.analysis.chances.win) else ""


def _can_close(view: View) -> bool:
    return len(view.home_points) >= 4 and features.buried(view.own) <= 5


def _bearing_off(decision: Decision) -> str:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    own, theirs = rolls_to_finish(me)
    misses = 36 - features.entering_rolls(me.own)
    wait = f" Add the wait: a checker stays out {misses} times in 36 until a point is opened." * bool(
        other.own[BAR]
    )
    said = [
        f"Bearing off past a checker, first count the race in rolls: {me.voice.pronoun} need about {own}, "
        f"and {other.voice.pronoun} {theirs} once moving.{wait}"
    ]
    if roll and (blots := roll.played[Kind.BLOT]) > 1 and (hit := decision.hit_at_once.share):
        said.append(
            f"Then count the shots: {blots} rolls leave one at once. In all that is a hit {percent(hit, 0)} "
            "of the time this turn, with more to come if contact lasts."
        )
    else:
        said.append("Then look for the shots that come as each rear point is cleared: about a third are hit.")
    if _can_close(other) and me.own[OFF] >= 3:
        said.append(_closed_out(me.own[OFF]))
    return " ".join(said)


def _playing_on(decision: Decision) -> str:
    if not (roll := decision.next_roll):
        return ""
    if (blots := roll.played[Kind.BLOT]) > DIRECT_SHOT:
        hit = decision.hit_at_once
        return (
            f"Count losses, not shots. {blots} rolls leave one, but it is hit only {percent(hit.share, 0)} "
            f"of the time in all, and even then you win {percent(1 - hit.win, 0)}."
        ) * (0 < hit.win < 0.6)
    now = (
        f"{count_of(blots, 'roll')} in 36 can leave a direct shot"
        if blots
        else "no roll need leave a direct shot"
    )
    return f"In a bear-off, look at the next roll's risk each turn, and cash when it grows. Here {now}."


def _wins_closed_out() -> dict[int, float]:
    """By the checkers off."""
    return {
        each.analysis.position.board.opponent[OFF]: 1 - each.analysis.chances.win
        for each in references()
        if each.series is Series.CLOSE_OUT
    }


def _is_near(off: int, wins: float) -> bool:
    return abs(wins - _wins_closed_out()[off]) <= _FAR_OFF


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
    if me.own[OFF]:
        head_start = f"{here}, as {me.voice.pronoun} have {spelt(me.own[OFF])} off already."
        return f"{rule} {head_start if gap < -_ALIKE else ''}".strip() * (gap < 3 * _ALIKE)
    if abs(gap) <= _ALIKE:
        return rule
    if gap < 0 and (me.back or me.prime):
        return f"{rule} {here}, since a second checker may yet be picked up."
    if gap < 0:
        return f"{rule} That is with a quick bear-off to come back to. {here}." * (gap > -_FAR_OFF / 2)
    if me.prime and me.prime.is_full:
        return f"{rule} {here}, since the prime has still to be rolled home." * (gap < _FAR_OFF / 2)
    if me.kind is not PositionType.CLOSEOUT:
        way = (
            "may enter, or get a shot"
            if rearmost(me.own) in HOME
            else "may get away before the board is closed"
        )
        return f"{rule} {here}, since the checker {way}." * (gap <= _FAR_OFF)
    return f"{rule} That is with the closer's spares on the 6-, 5- and 4-points. {here}."


def gammon_against_one(decision: Decision) -> str:
    """For a roller who is too good against a last checker."""
    me, other = decision.roller, decision.roller.other
    if other.own[OFF] or other.back != 1 or me.own[OFF]:
        return ""
    if other.own[BAR] and len(me.home_points) >= 4 and (scale := crossover_scale(decision)):
        return f"While one checker is on the bar, the others cannot come home. {scale}"
    is_full = me.prime and me.prime.is_full
    if is_full and crossovers(other.own) <= 5 and decision.analysis.chances.win_gammon >= 0.08:
        return (
            "One closed-out checker loses only about 5% gammons. The rest come from a second checker: "
            "behind a full prime their board must break, and you can risk a hit to go round for its blots."
        )
    return ""
