"""A closed board, or a hit on a side that has borne checkers off."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.checker_play import ways
from trainer.backgammon.features import BACK, HOME, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.reference import Series, references
from trainer.english import listed, percent
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.fights import way_round
from trainer.explain.cube.games.story import Story, ending
from trainer.explain.cube.lessons.comparing import gammon_scale
from trainer.explain.cube.wording import counted, spelt

# In winning chance. A board this near a reference position needs no comment, and one this far is unlike it.
_ALIKE, _FAR_OFF = 0.015, 0.18
_TWO_LEFT = 13
"""In checkers off."""
_A_MISS = 4
"""In pips."""
_CLOSED_OUT = 0.92
"""A closer who wins less has a problem of his own."""
_ONCE_OUT = "A close-out wins about 95% only once the closer's own checkers are out."
_WITHIN = {1: "31%, 52% and 67%", 2: "56%, 80% and 91%"}
"""How often one number, or either of two, comes within one, two and three rolls."""


def close_out(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    far = facts.far_from_home(other) if decision.gammons_matter else None
    loose = other.outside_blots if me.back and decision.gammons_matter else []
    more = f"have {counted(len(loose), 'more blot')} that may be picked up"
    at_risk = other.says(more, other.mark(loose, "loose")) if loose else None
    assets = [facts.on_the_bar(me), threats.shots(decision) or at_risk, far, threats.safe_roll(decision)]
    if me.back and decision.analysis.chances.win < _CLOSED_OUT:
        back = me.says(f"still have {counted(me.back, 'checker')} to get out", me.mark(BACK, "still back"))
        hopes: list[Clause | None] = [facts.prime(other) or back]
        method = f"{_ONCE_OUT} {_the_way_out(me, _breaking_rolls(decision))}"
    else:
        hopes = [facts.strong_board(other), me.says("may still leave a shot while bearing off")]
        usual = "A close-out wins about 95%: it loses only to a late shot."
        method = gammon_scale(decision) or usual * (
            decision.analysis.chances.win >= _CLOSED_OUT and not decision.plays_on and not me.back
        )
    return ending(PositionType.CLOSEOUT.label, assets, hopes, method, method)


def _breaking_rolls(decision: Decision) -> int:
    market, board = decision.evidence.market, decision.roller.board
    after = ((roll.dice, roll.play.sides_after(board)[0]) for roll in (market.rolls if market else ()))
    return sum(ways(dice) for dice, own in after if len(features.points_made(own)) < len(HOME))


def shut_out(decision: Decision) -> Story:
    """The roller is the one who is closed out, but holds a checker of the closer's."""
    me = decision.roller
    assets = [facts.prime(me) or facts.still_back(me.other), facts.short_of_time(me.other)]
    method = f"{_ONCE_OUT} {_the_way_out(me.other)} The side on the bar keeps its own points."
    return ending(PositionType.CLOSEOUT.label, assets, [facts.on_the_bar(me.other)], method, method)


def _the_way_out(me: View, breaking: int = 0) -> str:
    """For a closed board whose owner has still to get out, and breaks it now with so many rolls."""
    dice, wall = features.free_dice(me.own, me.other.own), me.other.prime
    start, last = BAR - rearmost(me.own), f"{me.voice.possessive} last checker"
    way = f"{last} has {counted(me.blocked_numbers, 'number')} blocked"
    if wall and len(dice) in _WITHIN and start + dice[0] > wall.points[3]:
        way = (
            f"{last} needs a {listed(dice, 'or')}, which comes within one, two and three rolls "
            f"{_WITHIN[len(dice)]} of the time"
        )
    trapped = wall.trapped if wall else me.back
    several = f"{spelt(trapped)} must get out, and " * (trapped > 1)
    time = f"Meanwhile the spares have {counted(me.spare_moves, 'pip')} to play before a point must go."
    if breaking >= threats.OFTEN and not wall:
        return (
            f"Here the spares have {counted(me.spare_moves, 'pip')} to play and the way round "
            f"is partly blocked, so the best play breaks the board at once with {breaking} rolls."
        )
    # With little in its way, the front checker runs and buys the other one time.
    front = next((point for point in BACK if me.own[point]), 0)
    can_run = me.back > 1 and len(features.free_dice_from(front, me.other.own)) > len(HOME) / 2
    if can_run and not wall:
        time = "But there is no prime, and the first checker to run provides several spare rolls."
    elif can_run and me.back > trapped:
        time = "But another back checker is not trapped, and provides spare rolls as it comes round."
    return f"Here {several}{way}. {time}"


def late_hit(decision: Decision) -> Story:
    """The taker was hit after bearing off."""
    me, other = decision.roller, decision.roller.other
    can_close = me.kind is PositionType.CLOSEOUT or features.checkers_on(me.own, range(3, BAR + 1)) >= 9
    assets = [
        facts.on_the_bar(me),
        facts.block(me),
        threats.threat(decision),
        threats.shots(decision),
        facts.off(me),
        facts.crashed(other) if me.kind is not PositionType.CLOSEOUT else None,
        facts.strong_board(me),
    ]
    hopes = [
        facts.off(other, facts.A_HEAD_START),
        facts.prime(other) if _is_stuck(decision) else None,
        facts.unclosed(me) if can_close else None,
        facts.on_the_bar(other) if len(other.home_points) >= 4 else None,
        facts.at_the_edge(other),
        facts.once_free(other) if me.kind is not PositionType.CLOSEOUT else facts.off(other),
    ]
    method = _against_the_close_out(decision) if can_close else ""
    kind = PositionType.CLOSEOUT if me.kind is PositionType.CLOSEOUT else PositionType.CONTAINMENT
    return ending(kind.label, assets, hopes, method, method)


def _is_stuck(decision: Decision) -> bool:
    """Whether the closer's own back checkers are so held up that the reference does not apply."""
    me, gap = decision.roller, decision.taker.chances.win - wins_closed_out()[decision.roller.other.own[OFF]]
    is_held = me.kind is PositionType.CLOSEOUT or me.has_a_long_prime or len(me.home_points) >= 5
    may_break = me.kind is PositionType.CLOSEOUT and _breaking_rolls(decision) >= threats.OFTEN
    return is_held and bool(me.back) and (may_break or bool(me.other.prime and gap > _FAR_OFF / 4))


def _close_outs() -> dict[int, CubeAnalysis]:
    """By the checkers off."""
    series = (each.analysis for each in references() if each.series is Series.CLOSE_OUT)
    return {analysis.position.board.opponent[OFF]: analysis for analysis in series}


def wins_closed_out() -> dict[int, float]:
    return {off: 1 - analysis.chances.win for off, analysis in _close_outs().items()}


def closed_out(off: int) -> str:
    wins = wins_closed_out()
    first, *others = sorted({off, 5 if off != 5 else 6})
    figures = [f"{wins[first]:.0%} with {spelt(first) if first else 'none'} off"]
    figures += [f"{wins[count]:.0%} with {spelt(count)}" for count in others]
    slope = " From five off, each checker adds about 9%." * (4 <= off <= 10)
    if off == _TWO_LEFT:
        slope = " That is less than with 12, since the other checker is a blot that may be picked up."
    return f"Against ideal spares, a side with one checker closed out still wins {listed(figures)}.{slope}"


def after_a_close_out(off: int) -> str:
    """The same for the closer, now and with more checkers off."""
    wins = wins_closed_out()
    counts = [off, *(count for count in (5, 10) if count > off + 1)]
    return listed(f"{1 - wins[n]:.0%} against {spelt(n) if n else 'none'} off" for n in counts)


def _against_the_close_out(decision: Decision) -> str:
    """The reference figure, and how this board differs from it."""
    me, other, wins = decision.roller, decision.roller.other, decision.taker.chances.win
    rule, gap = closed_out(other.own[OFF]), wins - wins_closed_out()[other.own[OFF]]
    here = f"{other.voice.pronoun} win {percent(wins, 0)}"
    if (hit := other.beyond_the_midpoint) > 1:
        still = f", but {counted(len(HOME) - len(me.home_points), 'home point')} still open" * (gap > 0)
        still += " and a blot at home that may be another" * any(point in HOME for point in other.blots)
        return (
            f"{rule} Each extra checker hit takes much of that away. With {spelt(hit)} back{still}, {here}."
        )
    if _is_stuck(decision):
        return f"{rule} That assumes that the closer's own checkers are out. {_the_way_out(me)}"
    may_hit_again = threats.shots(decision) or (gap <= _ALIKE and me.back)
    if me.kind is not PositionType.CLOSEOUT and may_hit_again:
        return (
            f"{rule} Until then it may get away, which adds to that, or a second checker may be picked up, "
            f"which takes much of it away. Here {here}."
        )
    if gap > _FAR_OFF:
        return f"{rule} But it is not closed out yet: {way_round(other)}, and {here}."
    if abs(gap) <= _ALIKE:
        return rule
    if gap > 0 and me.kind is not PositionType.CLOSEOUT:
        is_primed = me.prime and me.prime.is_full
        risk = "accidents as the prime is rolled home" if is_primed else "the chance of getting away first"
        if is_primed and me.back and me.spare_moves <= 2 * ROLL:
            risk = "the chance that the prime breaks before its owner's back checkers get moving"
        return f"{rule} From there, add for {risk}: {here}."
    if gap < 0 and me.own[OFF] >= 2:
        return f"{rule} That is before the closer has taken any off. With {spelt(me.own[OFF])} off, {here}."
    if cause := unlike_the_reference(other, gap):
        return f"{rule} Here {cause}, so {here}."
    return f"{rule} Here {here}." * (abs(gap) <= _FAR_OFF / 2)


def unlike_the_reference(straggler: View, gap: float) -> str:
    """Why a closed-out side wins `gap` more than the reference does. Empty if the board shows no cause."""
    closer, ideal = straggler.other, _close_outs()[straggler.own[OFF]].position.board.opponent
    higher = pips(straggler.own) - pips(ideal)
    others = f"{straggler.voice.possessive} other checkers stand"
    if gap < 0 and closer.back and any(point in HOME for point in straggler.blots):
        return f"{straggler.voice.possessive} blot at home may be picked up as well"
    if gap < 0:
        high = features.checkers_on(straggler.own, (5, 6))
        return f"{spelt(high)} of {others} on the 5- or 6-point and may miss" * (
            higher >= _A_MISS and high >= 2
        )
    spares = sum(closer.own[point] - 2 for point in (1, 2, 3))
    if spares >= 2:
        return f"{closer.voice.possessive} spares are deep and the board must open early"
    return f"{others} low and will seldom miss" * (higher <= -_A_MISS)
