"""A fight judged by what is left: the doubler's work, and the taker's ways to win."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import FULL_ATTACK
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.english import listed, percent
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import REAL_THREAT, Kind
from trainer.explain.cube.board.view import Clause, View, joined
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.threats import rolls_of
from trainer.explain.cube.wording import YOU, counted, in_a_row, sentence, spelt

_MOST_JOBS, _MANY_OUTSIDE = 3, 5
_A_SETBACK, _AN_EDGE = 0.08, 0.56
"""In winning chance."""
SELDOM = 1 / 3
"""Of the exchanges that start with a good roll: those that may lose the market, if it is usually kept."""


def work_left(decision: Decision) -> str:
    """Empty for a pass, and for a board with too little of it to name."""
    me, action = decision.roller, decision.analysis.action
    # A side with two anchors stays back by choice.
    if action.passes or me.own[OFF] or me.other.own[OFF] or len(me.home_anchors) >= 2:
        return ""
    if not me.other.back:
        return _nothing_to_contain(decision)
    if too_soon := _staying_out(decision) or _in_the_opening(decision):
        return too_soon
    jobs, chances = [*_jobs(me)][:_MOST_JOBS], [*_chances(me.other)]
    after = _after_a_good_roll(decision)
    # One small job would read as the whole of the work.
    if len(jobs) < 2 and not (jobs and chances and (after or me.other.prime or me.other.home_anchors[1:])):
        return ""
    if me.voice != YOU or (action.doubles and not after):
        rule = "To judge a take, list the work that the doubler has left: each job is a chance to go wrong."
    elif not action.doubles and decision.money.action is not Action.NO_DOUBLE_TAKE:
        return ""  # It is the score that says to wait, and not the work.
    elif decision.analysis.chances.win < 0.5:
        rule = "Before you think of the cube, list the work that you have left."
    elif action.doubles:
        rule = "Double on the threat, before the work is done: what is left to do is why they can take."
    else:
        rule = "In a fight, being ahead is not yet a double: ask how much is left to do."
    return in_a_row(
        rule,
        f"Here {me.voice.pronoun} have still to {listed(jobs)}.",
        sentence(f"meanwhile {joined(chances)}") if chances else "",
        after,
    )


def _nothing_to_contain(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    is_idle = me.back and facts.better_board(me) and me.shots(other.blots) < REAL_THREAT
    return (
        f"A better board counts only once there is a checker to hit. Here {other.voice.possessive} back "
        f"checkers are out, so {me.voice.pronoun} must wait for a shot or win the race, with "
        f"{counted(me.back, 'back checker')} still to bring round."
    ) * bool(is_idle and not decision.analysis.action.doubles)


def _staying_out(decision: Decision) -> str:
    """For a double that is too soon because the doubler may not enter."""
    me, roll, market = decision.roller, decision.next_roll, decision.market
    if not (roll and market and me.own[BAR] == 1) or me.voice != YOU or decision.analysis.action.doubles:
        return ""
    wins = [win for win, each in zip(roll.wins, market.rolls, strict=True) if not each.play.moves]
    if len(me.other.home_points) < 4 or not wins or max(wins) > decision.analysis.chances.win - _A_SETBACK:
        return ""
    return (
        "From the bar, count the rolls that stay out before the good ones. Here "
        f"{36 - features.entering_rolls(me.other.own)} of 36 do, and then you win only "
        f"{percent(max(wins), 0)}."
    )


def _in_the_opening(decision: Decision) -> str:
    me, market = decision.roller, decision.market
    is_level = (
        all(pips(view.own) >= facts.OPENING_PIPS and len(view.home_points) <= 2 for view in (me, me.other))
        and decision.analysis.chances.win < _AN_EDGE
    )
    is_quiet = (
        market is not None and in_36(market.losers) < REAL_THREAT and not (me.own[BAR] or me.other.own[BAR])
    )
    return (
        "An opening edge is no double, even at a score that favours one, because so few rolls lose the "
        "market. Look again when you have a real threat: a better board with a blot to attack, or a checker "
        "on the bar."
    ) * (is_level and is_quiet and me.voice == YOU and not decision.analysis.action.doubles)


def _jobs(me: View) -> Iterator[str]:
    """The hardest first."""
    other, whose = me.other, me.voice.possessive
    if me.own[BAR] and len(other.home_points) >= 3 and not facts.waits_for_a_crash(me):
        yield "enter from the bar"
    is_settled = me.has_high_anchor and me.back == me.own[me.anchors[0]] and len(other.blocks) < 4
    to_free = 0 if is_settled else me.back
    freeing = f"get {counted(to_free, 'back checker')} round"
    if other.prime:
        freeing = f"get {counted(other.prime.trapped, 'checker')} past the prime"
    elif to_free and me.blocked_numbers >= 4 and me.own[rearmost(me.own)] == me.back > me.own[BAR]:
        freeing += f" with {spelt(me.blocked_numbers)} of the six numbers blocked"
    is_hard = to_free and len(other.blocks) >= 3 and not features.has_crashed(other.own)
    if is_hard:
        yield freeing
    in_play = features.in_contact(me.own, other.own)
    unmade = [
        point
        for point in features.open_high_points(me.own)
        if point in in_play and other.own[BAR - point] < 2
    ]
    is_a_backgame = len(other.home_anchors) >= 2 and me.race_lead > facts.CLEAR_LEAD
    if unmade and not facts.crashed(me) and features.buried(me.own) < 4:
        yield f"make {me.points(unmade)}"
    elif me.prime and me.prime.is_broken and not is_a_backgame:
        yield f"fill the gap in {me.voice.possessive} prime"
    if not other.anchors and me.zone < FULL_ATTACK and me.has_ammunition and not me.prime:
        yield f"bring up builders ({me.zone} are in the zone, and an attack wants {FULL_ATTACK})"
    if is_a_backgame and me.not_home:
        yield f"bring {counted(me.not_home, 'checker')} home past two anchors"
    elif (
        other.anchors
        and not to_free
        and (me.has_high_anchor or me.is_coming_home)
        and me.not_home >= _MANY_OUTSIDE
    ):
        leave = f"give up {whose} anchor and " * bool(me.back)
        yield f"{leave}bring {counted(me.not_home, 'checker')} home without being hit"
    elif is_settled and len(other.blocks) >= 2:
        yield f"bring {counted(me.back, 'checker')} round from {whose} anchor"
    if to_free >= min(other.back, 2) and not is_hard and len(other.blocks) >= 2:
        yield freeing


def _chances(taker: View) -> Iterator[Clause]:
    """What keeps the other side in the game for as long as that work takes."""
    race = facts.race_lead(taker) or facts.in_the_race(taker)
    is_held = taker.other.prime or facts.half_a_prime(taker.other) or taker.is_stuck_low
    # Against a backgame, a race lead is only the other side's timing.
    if race and not (is_held or facts.crashed(taker) or len(taker.other.home_anchors) >= 2):
        yield race
    if edge := facts.at_the_edge(taker):
        yield edge
    if taker.home_anchors and taker.other.back:
        yield taker.says("cannot be closed out while anchored")
    elif taker.home_anchors:
        yield taker.says("may get a shot from the anchor")
    elif facts.room_to_anchor(taker) and not taker.anchors:
        yield taker.says("may yet anchor")


def _after_a_good_roll(decision: Decision) -> str:
    """Only where the look-ahead finds that it usually leaves a take, or usually does not."""
    market, good = decision.market, decision.next_roll and decision.next_roll.threat
    if (
        not market
        or not good
        or good.does(Kind.ENTER)
        or len(good.deeds) > 1
        or good.win < decision.analysis.chances.win
    ):
        return ""
    lost = good.share_losing(market)
    voice, doubles = decision.doubler.voice, decision.analysis.action.doubles
    after = f"if {voice.pronoun} {good.words} ({rolls_of(decision, good)}), {voice.pronoun} win"
    if voice == YOU and doubles:
        return f"But {after} {percent(good.win, 0)}, and it is usually too late to double." * (
            lost >= 1 - SELDOM
        )
    return f"Even {after} only {percent(good.win, 0)}, and it is usually still a take." * (lost <= SELDOM)


def no_way_to_win(decision: Decision) -> str:
    """For a pass by a side with no race, no fight to win at the other end, and no high anchor."""
    me, taker = decision.roller, decision.roller.other
    is_ending = me.is_bearing_in or taker.own[OFF] or taker.own[BAR]
    race, attack = facts.race_lead(me), "" if is_ending else _nothing_to_attack(me)
    if (
        not decision.analysis.action.passes
        or not race
        or not attack
        or taker.has_high_anchor
        or not taker.back
    ):
        return ""
    they, behind = taker.voice.pronoun, pips(taker.own) - pips(me.own)
    shelter = "only a low anchor, whose shots come late" if taker.home_anchors else "no anchor"
    return (
        "To judge a take, ask how it would win: by the race, by stopping the doubler's back checkers, or "
        f"by a shot from an anchor. Here {they} are {behind} pips behind, {attack}, and {they} have "
        f"{shelter}."
    )


def _nothing_to_attack(me: View) -> str:
    other, whose = me.other, me.voice.possessive
    if not me.back:
        return f"{whose} back checkers are out"
    if me.has_high_anchor and me.back == me.own[me.anchors[0]]:
        return f"{whose} back checkers are safe on a high anchor"
    is_weak = len(other.home_points) <= 2 and len(other.blocks) <= 3
    return f"{other.voice.possessive} board has only {counted(len(other.home_points), 'point')}" * is_weak
