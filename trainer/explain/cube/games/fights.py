"""Games of attack, on two checkers or on a last one, and the open game that has no plan yet."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import BACK, ROLL
from trainer.backgammon.position import BAR, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.lessons.comparing import is_off_its_scale
from trainer.explain.cube.lessons.timing import out_of_moves
from trainer.explain.cube.wording import counted, spelt

_SLIGHT_LEAD, _BIG_LEAD, _GAMMONISH = 0.025, 0.15, 0.2
_NOT_THE_RACE = 0.15
"""In winning chance, above the race count."""
_ENOUGH = 9
"""The live checkers in the zone that count as an asset."""
MANY_SHOTS = 20
A_LEAD = 0.58
"""In winning chance."""


def counterplay(decision: Decision, with_the_race: bool = True) -> list[Clause | None]:
    """What a taker can have in any fight."""
    me, other = decision.roller, decision.roller.other
    is_blocked = me.is_hemmed_in and len(other.blocks) >= 4
    is_attacking = other.back and not me.prime and not other.own[BAR] and (me.zone >= 10 or other.back > 2)
    return [
        facts.on_the_bar(other) if me.back == 1 and me.prime else facts.stuck_on_the_bar(other),
        facts.prime(other),
        facts.must_get_moving(me) or out_of_moves(decision, me),
        facts.high_anchor(other),
        facts.still_back(me) if is_blocked else None,
        facts.crashed(me),
        facts.anchor(other),
        facts.better_board(other) or facts.strong_board(other),
        facts.off(other),
        facts.good_points(other)
        if len(other.home_points) <= 2 and pips(me.own) >= facts.OPENING_PIPS
        else None,
        facts.race_lead(other)
        if with_the_race and len(me.home_anchors) < 2 and not other.is_stuck_low
        else None,
        facts.at_the_edge(other),
        threats.bad_rolls(decision),
        facts.few_points(me) if is_attacking and not facts.better_board(other) else None,
        facts.on_the_bar(other) if len(other.home_points) + me.own[BAR] > 2 else None,
        facts.still_back(me) or _anchor_to_leave(me),
        threats.return_hits(decision),
        facts.in_the_race(other) if with_the_race and _is_a_running_game(me) else None,
    ]


def _anchor_to_leave(me: View) -> Clause | None:
    """A high anchor is a burden only to a race leader with points in its way, who must run first."""
    other = me.other
    is_held = me.has_high_anchor and me.home_anchors and len(other.blocks) >= 3 and not other.prime
    is_held = is_held and other.anchors
    if not is_held or me.own[BAR] or other.own[BAR] or not facts.race_lead(me):
        return None
    return me.says(f"must still get away from {me.point(me.home_anchors[0])}", me.mark(BACK, "still back"))


def _is_a_running_game(me: View) -> bool:
    """Only once one side has at most a checker to free does a close race offer a way to win."""
    return min(me.back, me.other.back) <= 1 and not me.prime and pips(me.own) < facts.OPENING_PIPS


def open_game(decision: Decision) -> Story:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    is_ready = me.live_zone >= features.FULL_ATTACK and features.buried(me.own) <= 2
    is_attacking = (
        is_ready
        and not other.home_anchors
        and len(me.home_points) >= 2
        and me.has_a_target
        and roll
        and roll.attacks
    )
    is_looming = is_ready and not is_attacking and facts.no_anchor(other) and decision.favours_the_doubler
    assets = [
        facts.stuck_on_the_bar(me),
        facts.prime(me) or facts.half_a_prime(me),
        out_of_moves(decision, other),
        threats.shots(decision, MANY_SHOTS),
        threats.threat(decision),
        facts.crashed(other) or facts.dead_on_the_ace_point(other),
        facts.attack(me, is_played=True) if is_attacking else None,
        facts.many_back(other, 4),
        facts.off(me),
        *([facts.attack(me, is_played=False), facts.no_anchor(other)] if is_looming else []),
        facts.better_board(me, by=2),
        facts.race_lead(me, _BIG_LEAD),
        threats.shots(decision),
        facts.escaped(me),
        facts.race_lead(me),
        facts.many_back(other),
        facts.block(me),
        facts.better_board(me, by=2) or facts.strong_board(me) or facts.good_points(me),
        facts.on_the_bar(me),
        facts.high_anchor(me),
        facts.one_escaped(me),
        facts.race_lead(me, _SLIGHT_LEAD) if decision.is_after_crawford else None,
        facts.must_get_moving(other),
    ]
    hopes = counterplay(decision)
    # A take needs some ground, even where it is only that little has happened yet.
    if not any(hopes) and not decision.analysis.action.passes:
        hopes = [
            facts.few_points(me) if other.back else None,
            facts.room_to_anchor(other),
            facts.in_the_race(other) if not other.is_stuck_low else facts.unclosed(me),
        ]
    return Story(PositionType.MIDDLEGAME.label, assets, hopes, _open_plan(decision), is_open=True)


def _open_plan(decision: Decision) -> str:
    """Only where one thing stands out. All of these speak for the doubler, so none explains a take."""
    me, other = decision.roller, decision.roller.other
    gammons = decision.analysis.chances.win_gammon
    if decision.analysis.chances.win < A_LEAD or me.own[BAR] or not decision.favours_the_doubler:
        return ""
    if decision.gammons_matter and gammons >= _GAMMONISH and threats.shots(decision) and len(other.blots) > 2:
        return (
            f"Count the blots as well as the shots: {other.voice.pronoun} have {spelt(len(other.blots))}. "
            f"One hit often leads to another, so gammons mount: {gammons:.0%} here."
        )
    if other.prime:
        return ""
    if cannot_wait := no_time_to_wait(other):
        return cannot_wait
    if (
        facts.better_board(me, by=2)
        and len(me.home_points) < len(features.HOME)
        and other.back
        and len(other.home_anchors) < 2
    ):
        return (
            f"With hits still to come, compare the boards: {other.voice.pronoun} would enter with "
            f"{features.entering_rolls(me.own)} rolls in 36, and {me.voice.pronoun} with "
            f"{features.entering_rolls(other.own)}."
        )
    return (
        "Once one side has escaped its back checkers, the other has nothing to attack or prime. It is left "
        "with the race and a shot, so look at the lead and at the board that waits."
    ) * bool(
        facts.escaped(me)
        and not facts.crashed(me)
        and not other.own[BAR]
        and not threats.threat(decision)
        and gammons < _GAMMONISH / 2
    )


def blitz(decision: Decision) -> Story:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    # With so small a board, having escaped counts for more than the attack.
    is_home_free = not me.back and len(me.home_points) <= 2
    assets = [
        facts.on_the_bar(me),
        threats.shots(decision, MANY_SHOTS),
        *([facts.race_lead(me, _BIG_LEAD), facts.escaped(me)] if is_home_free else []),
        facts.attack(me, is_played=not roll or roll.attacks) if me.zone - me.own[1] >= _ENOUGH else None,
        facts.prime(me),
        threats.threat(decision),
        facts.race_lead(me, _BIG_LEAD) if not me.back else None,
        facts.no_anchor(other),
        facts.escaped(me),
        threats.shots(decision),
        facts.better_board(me, by=2),
        facts.race_lead(me),
    ]
    chances = decision.analysis.chances
    plan = (
        f"Judge a blitz by its home points (here {spelt(len(me.home_points))}), its checkers in the zone "
        f"({me.zone}, where ten make a full attack) and the checkers that it can close out "
        f"({spelt(other.back)}). The defender plays for an anchor or a return hit"
    )
    if decision.gammons_matter and chances.win_gammon >= _GAMMONISH:
        plan += f", and without one is often gammoned: {chances.win_gammon:.0%} of all games here"
    plan += "."
    if other.prime:
        plan = (
            "An attack by a side that is itself behind a prime is on a clock: its back checkers must get out "
            "before its board breaks."
        ) + f" Here it has {counted(me.spare_moves, 'spare pip')} meanwhile." * (me.spare_moves <= 3 * ROLL)
    elif not other.own[BAR] and decision.analysis.action is Action.NO_DOUBLE_TAKE:
        plan = (
            "Until a checker is on the bar, an attack is only a threat. Count the rolls that point on a "
            f"blot, and see what a loose hit risks: {the_board(other)}."
        )
    # Few points made and many points open are one fact.
    hopes = [
        *counterplay(decision, with_the_race=False),
        (not facts.better_board(other) and facts.few_points(me)) or facts.room_to_anchor(other),
    ]
    hopes += [facts.race_lead(other), None if facts.room_to_anchor(other) else facts.unclosed(me)]
    return Story(
        f"Blitz, by {me.voice.name}", assets, hopes, plan * (not is_off_its_scale(decision)), is_open=True
    )


def one_back(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        threats.kept_out(decision),
        facts.prime(me),
        threats.threat(decision),
        facts.race_lead(me),
        threats.shots(decision),
        facts.crashed(other) or facts.dead_on_the_ace_point(other),
        facts.better_board(me, by=2),
        facts.block(me),
        facts.strong_board(me),
        facts.escaped(me),
    ]
    alone = (
        None
        if me.prime or not (other.own[BAR] or me.back or other.blocked_numbers >= 2)
        else other.says("have only one checker to free", other.mark(BACK, "last checker"))
    )
    hopes = [
        facts.in_the_race(other),
        *counterplay(decision, with_the_race=False),
        alone,
        facts.to_clear(me),
    ]
    return Story(PositionType.ONE_BACK.label, assets, hopes, last_checker(decision))


def last_checker(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    entering = features.entering_rolls(me.own)
    if not other.own[BAR]:
        return (
            f"Against {other.voice.possessive} last checker, ask who wins the race if it gets out, what is "
            f"in its way, and how much a return hit would hurt. Here {_the_race(me)}, "
            f"{way_round(other)}, and {the_board(other)}."
        )
    loose = [point for point in me.blots if point not in features.HOME]
    is_waiting = rearmost(me.own) <= BACK.start and len(other.home_points) >= 3
    if loose and is_waiting and facts.lead_with_wastage(me) > 2 * ROLL and len(me.home_points) >= 4:
        return (
            "A last checker that has lost the race wins by entering and then hitting, so look at what the "
            f"leader has still to bring in, and at the board that waits. Here it enters with {entering} "
            f"rolls, {me.voice.pronoun} have {counted(len(loose), 'loose checker')}, and {the_board(other)}."
        )
    can_attack = features.buried(me.own) <= 4 and me.live_zone >= 9 and not me.is_bearing_in
    if can_attack and max(len(me.home_points), len(other.home_points)) < 5 and not me.is_stripped:
        return (
            "A last checker cannot anchor, so once on the bar it can be hit again and again. Compare the "
            f"boards, and ask who wins the race if it gets out. Here it enters with {entering} rolls, "
            f"{the_board(other)}, and {_the_race(me)}."
        )
    if len(me.home_points) >= 5 or decision.analysis.chances.win > Running.of(me).win + _NOT_THE_RACE:
        return (
            "A last checker on the bar has two jobs: to enter, and then to get away before it is attacked. "
            f"Its race counts only after both. Here {36 - entering} rolls fail to enter. It can also "
            f"win by hitting a blot on the way, and then {the_board(other)}."
        )
    return (
        "With a last checker on the bar, add its wait to the race, and ask how much a return hit would "
        f"hurt. Here {_the_race(me)}, it stays out with {36 - entering} rolls, and {the_board(other)}."
    )


def _the_race(me: View) -> str:
    lead = facts.lead_with_wastage(me)
    is_raw = lead == pips(me.other.own) - pips(me.own)
    # The roll is worth four pips more.
    if -ROLL // 2 <= lead <= 1:
        return f"the race is close{'' if is_raw else ' with wastage'}"
    leader = (me if lead > 0 else me.other).voice
    return f"{leader.pronoun} lead by {counted(abs(lead), 'pip')}{'' if is_raw else ' with wastage'}"


def way_round(runner: View) -> str:
    if runner.own[BAR]:
        return f"the checker on the bar enters with {features.entering_rolls(runner.other.own)} rolls"
    blocked, is_split = runner.blocked_numbers, runner.own[rearmost(runner.own)] < runner.back
    whose = "the last checker's" if is_split else "its" if runner.back == 1 else "the"
    return (
        f"{spelt(blocked) if blocked else 'none'} of {whose} six numbers "
        f"{'are' if blocked > 1 else 'is'} blocked"
    )


def the_board(view: View) -> str:
    state = "crashed" if features.has_crashed(view.own) else counted(len(view.home_points), "point")
    is_stuck = view.other.has_a_long_prime and not view.own[BAR]
    is_breaking = (
        is_stuck
        and len(view.home_points) >= 4
        and view.spare_moves <= ROLL
        and not features.has_crashed(view.own)
    )
    gaps = features.open_high_points(view.own)
    is_deep = gaps and view.own[1] >= 2 and not features.has_crashed(view.own)
    but = " but is about to break" if is_breaking else ", one of them only the ace point" * bool(is_deep)
    return f"{view.voice.possessive} board has {state}{but}"


def no_time_to_wait(holder: View) -> str:
    """For an anchor whose board is made already, against a side that has escaped but is far from home."""
    leader, to_come = holder.other, features.pips_outside(holder.other.own)
    is_made = len(holder.home_points) >= 4 and not features.has_crashed(holder.own) and not holder.own[BAR]
    is_pair = holder.back == 2 or not features.spare_pips(holder.own)
    if not (leader.is_coming_home and to_come >= 3 * ROLL and is_made and is_pair):
        return ""
    return (
        "A board is worth only what is left of it when the shot comes. Here "
        f"{holder.voice.pronoun} have {counted(features.spare_pips(holder.own), 'pip')} to play outside, "
        f"while the leader needs {to_come} to get home. So a back checker must soon run, or the board will "
        "break."
    ) * (features.spare_pips(holder.own) < ROLL and features.rolls_of_time(holder.own) <= 2)
