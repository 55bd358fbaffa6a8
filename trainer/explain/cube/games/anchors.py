"""Games in which one side waits on an anchor for a shot."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import BACK
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.fights import counterplay
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.lessons.comparing import as_a_race
from trainer.explain.cube.wording import counted

_NO_RACE = 0.04
_WELL_TIMED, _ENOUGH_TIME = 0.35, 72
"""A backgame's wins, and its deficit in pips."""
_SLIGHT_LEAD, _MANY_BAD_ROLLS = 0.03, 7


def _assets(decision: Decision, least_lead: float = _SLIGHT_LEAD) -> list[Clause | None]:
    me, other = decision.roller, decision.roller.other
    return [
        facts.prime(me) if me.prime and len(me.prime.points) > 4 else None,
        threats.kept_out(decision) if len(me.home_points) + other.own[BAR] >= 4 and not me.own[OFF] else None,
        facts.crashed(other),
        facts.race_lead(me, least_lead),
        facts.behind_the_anchor(other)
        if other.has_high_anchor and not other.own[BAR] and not me.own[OFF] and len(other.anchors) == 1
        else None,
        threats.threat(decision),
        facts.prime(me),
        threats.shots(decision),
        threats.safe_roll(decision),
        facts.off(me),
        facts.many_back(other) if decision.gammons_matter else None,
        facts.block(me),
        facts.escaped(me) if not facts.race_lead(me, least_lead) else None,
    ]


def _hopes(decision: Decision) -> list[Clause | None]:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    is_racing = (other.has_high_anchor or not me.prime) and not facts.race_lead(me, _SLIGHT_LEAD)
    is_risky = roll and roll.bad and roll.bad.count >= _MANY_BAD_ROLLS
    return [
        facts.once_free(other) if _must_run(other) else None,
        facts.anchor(other),
        facts.outpost(other),
        facts.on_the_bar(other),
        facts.in_the_race(other) if is_racing else None,
        threats.bad_rolls(decision) if is_risky else facts.to_clear(me),
        facts.ready_for_a_hit(other) if not _is_breaking(other) else None,
        facts.gaps(me),
        threats.return_hits(decision),
    ]


def _is_breaking(holder: View) -> bool:
    return not features.rolls_of_time(holder.own) and not holder.other.is_bearing_in


def high_anchor(decision: Decision) -> Story:
    me, other, hopes = decision.roller, decision.roller.other, _hopes(decision)
    if features.has_crashed(other.own):
        plan, win = _no_board(other), decision.analysis.chances.win
        if not me.back and abs(Race(me.board).win - win) <= 2 * _NO_RACE:
            plan = (
                f"With no board behind it, an anchor is little threat. {as_a_race(me)} It is really "
                f"{win:.0%}."
            )
            hopes = [other.says("still have real racing chances")]
        return Story(PositionType.HOLDING.label, _assets(decision), hopes, plan)
    if _racing(me) >= max(decision.taker.chances.win - _NO_RACE, _NO_RACE):
        hopes = [
            facts.in_the_race(other) or other.says("still have real racing chances"),
            facts.anchor(other),
        ]
    return Story(PositionType.HOLDING.label, _assets(decision), hopes, _race_and_shot(decision))


def _racing(leader: View) -> float:
    """What the other side would win with no contact."""
    return 1 - Race(leader.board).win_with_lead(facts.lead_with_wastage(leader))


def _race_and_shot(decision: Decision) -> str:
    """The holder's wins, against those of the race alone."""
    me, wins, voice = decision.roller, decision.taker.chances.win, decision.taker.voice
    lead, racing = facts.lead_with_wastage(me), _racing(me)
    wastage = " with wastage" * (lead != pips(me.other.own) - pips(me.own))
    behind = f"{counted(lead, 'pip')} behind{wastage}" if lead > 0 else "not behind"
    worth = f"about {racing:.0%}" if racing >= _NO_RACE else "next to nothing"
    said = (
        f"A high anchor wins by the race or by a shot, so count the race first: {behind}, {voice.pronoun} "
        f"would win {worth}."
    )
    usual = 4 if rearmost(me.own) >= features.MIDPOINT else 6
    if racing < 2 * _NO_RACE and abs(wins - 1 / usual) <= _NO_RACE:
        return (
            "Once the race is lost, a high anchor wins about one game in four while the midpoint is still "
            f"to clear, and one in six afterwards. Here, {behind}, {voice.pronoun} win {wins:.0%}."
        )
    if wins > racing + _NO_RACE:
        return (
            f"{said} The rest of {voice.possessive} {wins:.0%} comes from the contact, mostly shots as the "
            "leader comes past."
        )
    if wins > racing - _NO_RACE:
        return f"{said} The contact adds little here: {wins:.0%} in all."
    return f"{said} But the anchor has still to get past the points in its way: {wins:.0%} in all."


def _must_run(holder: View) -> bool:
    """Whether it has no board for a shot, but is far enough ahead to win the race despite its wastage."""
    return features.has_crashed(holder.own) and facts.lead_with_wastage(holder) > 0


def _no_board(holder: View) -> str:
    rule = "With the high points of its own board gone, a waiting side often loses even after a hit."
    if _must_run(holder):
        return f"{rule} It must get out and win the race, so count the numbers that get out, and the wastage."
    return f"{rule} So look at the board before counting on a shot."


def low_anchor(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = _assets(decision, facts.CLEAR_LEAD)
    assets.insert(3, facts.prime(me))
    if features.has_crashed(other.own):
        plan = _no_board(other)
    elif pips(other.own) < 1.08 * pips(me.own) and not me.prime and decision.taker.chances.win > 0.3:
        plan = "A low anchor that is still in the race can win by running as well as by a shot."
    else:
        plan = _waiting_low(decision)
    return Story(PositionType.LOW_ANCHOR.label, assets, _hopes(decision), plan)


def _waiting_low(decision: Decision) -> str:
    me, wins, voice = decision.roller, decision.taker.chances.win, decision.taker.voice
    rule = "Once the leader has escaped, a low anchor wins about one game in five, mostly by a late shot."
    here = f"Here {voice.pronoun} win {wins:.0%}."
    if abs(wins - 1 / 5) <= _NO_RACE:
        return f"{rule} {here}"
    if wins > 1 / 5:
        is_early = (
            wins < 2 / 5
            and features.checkers_on(me.own, range(features.MIDPOINT, BAR)) >= 4
            and len(me.home_points) <= 3
            and not me.prime
        )
        return (
            f"{rule} It does much better while the leader has far to come and little built. {here}" * is_early
        )
    is_primed = me.prime and len(me.prime.points) >= 5
    return f"{rule} Behind five points it cannot count on running, and does worse. {here}" * bool(is_primed)


def backgame(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    # The deficit is a backgame's time, so the lead is no asset.
    lead = facts.race_lead(me, _SLIGHT_LEAD)
    assets = [facts.crashed(other), facts.prime(me), *(each for each in _assets(decision) if each != lead)]
    assets += [facts.many_back(other), facts.escaped(me), facts.strong_board(me)]
    hopes = [facts.anchor(other), *counterplay(decision)] if me.back else _hopes(decision)
    plan = _no_board(other) if features.has_crashed(other.own) else _timing(decision)
    return Story(PositionType.BACKGAME.label, assets, hopes, plan)


def _timing(decision: Decision) -> str:
    """The deficit is blamed, or credited, only where the wins bear it out."""
    me, other, wins = decision.roller, decision.roller.other, decision.taker.chances.win
    deficit, here = pips(other.own) - pips(me.own), f"wins {wins:.0%}"
    if decision.gammons_matter:
        here += f" while losing {decision.analysis.chances.win_gammon:.0%} gammons"
    rule = (
        "A backgame needs time, and the race measures it. From about 80 pips behind, or more on the deepest "
        "points, it can keep its board until the shots come, and wins 35 to 45%."
    )
    if deficit >= _ENOUGH_TIME:
        return f"{rule} This one is {deficit} behind, and {here}." * (wins >= _WELL_TIMED - 0.01)
    if other.has_high_anchor:
        return (
            f"Only {deficit} pips behind, there is too little time to keep two anchors to the end. But the "
            f"front one is high, so this plays as a holding game with extra shots: it {here}."
        )
    if wins < _WELL_TIMED:
        return f"{rule} This one is only {deficit} behind, and {here}."
    is_early = rearmost(me.own) >= features.MIDPOINT
    return (
        f"{rule} This one is only {deficit} behind, but the leader has far to come, so it still {here}."
        * is_early
    )


def two_high_anchors(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [*_assets(decision), facts.better_board(me)]
    leave = me.says(f"must still get away from {me.point(me.anchors[0])}", me.mark(BACK, "still back"))
    hopes = [facts.anchor(other), leave, facts.strong_board(other), facts.in_the_race(other)]
    own, theirs = (features.spare_pips(view.own) for view in (me, other))
    plan = (
        "When both sides hold a high anchor, a race lead is worth less than usual. Ask who must leave first, "
        f"and whose board is ready: {me.voice.pronoun} have {counted(own, 'pip')} to play outside and "
        f"{counted(len(me.home_points), 'home point')}, {other.voice.pronoun} {theirs} and "
        f"{len(other.home_points)}."
    )
    is_quiet = not other.own[BAR] and not threats.threat(decision) and not threats.shots(decision)
    return Story("Mutual holding game", assets, hopes, plan * is_quiet)


def waiting(decision: Decision) -> Story:
    """The roller is the one who is behind, against a side that has escaped."""
    me, other = decision.roller, decision.roller.other
    shot = threats.threat(decision) or threats.shots(decision)
    assets = [
        shot,
        threats.shots(decision),
        facts.strong_board(me, 3),
        facts.crashed(other),
        facts.anchor(me),
    ]
    hopes = [facts.off(other), facts.race_lead(other), facts.prime(other), facts.on_the_bar(other)]
    if shot:
        return Story("A shot", assets, [*hopes, facts.strong_board(other), facts.crashed(me)])
    plan = (
        "The side that waits for a shot seldom has a double before the shot is there. Keep the cube, and "
        "look again when a blot appears."
    )
    is_early = decision.analysis.chances.win < 0.5 and not me.shots(other.blots)
    return Story(me.kind.label, assets, hopes, plan * is_early)
