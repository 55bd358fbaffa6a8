"""A side whose board is spent, with a checker or two still to bring round."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import HOME
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType
from trainer.english import percent
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.close_outs import closed_out, unlike_the_reference, wins_closed_out
from trainer.explain.cube.games.fights import counterplay, way_round
from trainer.explain.cube.games.primes import way_out
from trainer.explain.cube.games.story import Story, ending
from trainer.explain.cube.wording import counted, spelt

# In winning chance: how near the close-out's figure, and the race count, must come to be quoted.
_ALIKE, _NEAR = 0.03, 0.09
_HELD_UP = 0.25
"""In winning chance, short of the race's."""


def containing(decision: Decision) -> Story:
    """The taker's board is spent, and a straggler or two must be stopped."""
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.on_the_bar(me),
        facts.block(me),
        threats.threat(decision),
        facts.crashed(other),
        threats.shots(decision),
        facts.strong_board(me),
        facts.race_lead(me),
    ]
    hopes = [facts.once_free(other), *counterplay(decision, with_the_race=False), facts.unclosed(me)]
    can_close = (
        other.back == 1
        and not other.own[OFF]
        and features.buried(me.own) <= 4
        and me.own[6] >= 2
        and me.back <= 2
    )
    plan = (
        "With none off, a straggler wins only about 5% once it is closed out, so it must get away or hit "
        f"first. Count what is in its way: here {_in_its_way(decision)}, and "
        f"{other.voice.pronoun} win {percent(decision.taker.chances.win, 0)}."
    )
    race = Running.of(me)
    if me.has_a_long_prime and me.back and me.is_hemmed_in and len(other.blocks) >= 4:
        plan = (
            "With none off, a straggler wins only about 5% once it is closed out. Behind a long prime its "
            f"hope is that the prime breaks first, so look at the other end. Here {me.voice.pronoun} have "
            f"{counted(me.back, 'back checker')} to get out, and {counted(me.spare_moves, 'pip')} to play "
            "meanwhile."
        )
    elif not (me.prime or other.own[BAR] or other.blocked_numbers >= 3):
        plan = (
            "With so many checkers deep, the plain pips flatter the straggler's side. Count the race"
            f"{race.allowing} first: {race.other} for {other.voice.object} and {race.own} for "
            f"{me.voice.object}, with the roll. Then allow for the attack on the straggler, and for its own "
            "shots."
        ) * (race.lead > max(pips(other.own) - pips(me.own), -features.ROLL))
    return ending(
        PositionType.CONTAINMENT.label,
        assets,
        hopes,
        plan * (can_close and not decision.plays_on),
    )


def _in_its_way(decision: Decision) -> str:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    if me.prime:
        return way_out(other)
    made = len(me.home_points)
    if other.own[BAR] and roll and roll.threat and roll.threat.does(Kind.POINT) and made < len(HOME):
        return f"{way_round(other)} now but {36 - (made + 1) ** 2} once another home point is made"
    return way_round(other)


def straggler(decision: Decision) -> Story:
    """The roller's board is spent, and a checker or two have still to get round."""
    me, other = decision.roller, decision.roller.other
    outside = range(HOME.stop, BAR + 1)
    count = me.not_home
    which = "last checker" if count == 1 else "last two checkers"
    task = me.says(f"must still get {me.voice.possessive} {which} round", me.mark(outside, "straggler"))
    assets = [
        facts.off(me, facts.A_HEAD_START),
        facts.stuck_on_the_bar(me),
        facts.many_back(other, 4) if decision.gammons_matter else None,
        facts.once_free(me),
        threats.threat(decision) or threats.shots(decision),
        facts.on_the_bar(me),
        facts.crashed(other),
        facts.far_from_home(other) if decision.gammons_matter and not me.shots(other.blots) else None,
        facts.block(me),
    ]
    hopes = [
        facts.anchor(other) if _has_an_anchor_to_pass(me) else None,
        facts.on_the_bar(other) or task,
        facts.block(other),
        facts.strong_board(other),
        facts.off(other, facts.A_HEAD_START),
        threats.return_hits(decision),
        facts.crashed(me),
    ]
    return ending("A straggler to bring round", assets, hopes, _getting_round(decision, count))


def _has_an_anchor_to_pass(me: View) -> bool:
    """With checkers that are home already."""
    return any(me.own[point] for anchor in me.other.home_anchors for point in HOME[BAR - anchor :])


def _getting_round(decision: Decision, count: int) -> str:
    """Whichever of a close-out, a second job, the next shot and the race accounts for the wins."""
    me, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    share, after = decision.hit_at_once
    if me.own[BAR] and len(other.home_points) >= 5 and count == 1 and me.own[OFF]:
        gap = win - wins_closed_out()[me.own[OFF]]
        has_off = other.own[OFF] >= facts.A_HEAD_START
        because = f", as the other side has {spelt(other.own[OFF])} off already" * has_off
        if any(point in HOME for point in me.blots):
            because += f"{', and' if has_off else ', as'} a second blot is exposed"
        rule, here = closed_out(me.own[OFF]), f"Here {me.voice.pronoun} win {percent(win, 0)}"
        if _ALIKE < gap <= _NEAR and len(other.home_points) == len(HOME):
            cause = unlike_the_reference(me, gap)
            return f"{rule} {here}{cause and f', as {cause}'}."
        if gap >= 0 and len(other.home_points) < len(HOME):
            return f"{rule} {here}, as the checker may yet get away."
        return f"{rule} {here}{because * (gap < -_ALIKE)}." * bool(
            -_NEAR / 2 <= gap <= _ALIKE or (gap < 0 and because)
        )
    if _has_an_anchor_to_pass(me):
        return (
            "There are two jobs here, and each can lose the game: the straggler must get round, and then the "
            "board must be cleared in front of an anchor."
        )
    if share * after >= (1 - win) / 2 and after >= 1 - win + _NEAR:
        return (
            "With a spent board, the game is the shots at the straggler and at any other blot. Here "
            f"{other.voice.pronoun} hit next turn about {round(36 * share)} times in 36, and then win "
            f"{percent(after, 0)}."
        )
    race = Running.of(me)
    if race.allowances and abs(race.win - win) < _NEAR:
        return (
            f"With so many checkers deep, the plain pips say little. Count the race{race.allowing}, and "
            f"then the shots. Here it is {race.own} for {me.voice.object} and {race.other} for "
            f"{other.voice.object}."
        )
    can_be_stopped = not features.has_crashed(other.own) and race.win - win > _HELD_UP
    return (
        f"A straggler's lead is worth little until it gets round. If it is closed out, only the checkers off "
        f"count. {closed_out(me.own[OFF])}"
    ) * (can_be_stopped and count == 1 and me.own[OFF] <= 9)
