"""What carries over to the next problem: how to judge this kind of game, with this board's figures."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import mean

from trainer.backgammon.analysis import Action
from trainer.backgammon.checker_play import ways
from trainer.backgammon.features import MIDPOINT, ROLL
from trainer.backgammon.match_equity import gammon_value, has_free_drop
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.what_if import Change
from trainer.english import count_of, percent
from trainer.explain.cube.board.arguments import OPEN_GAMES
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.board.timing import WAITING_GAMES, needed_numbers, time_to_wait
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons import checklists
from trainer.explain.cube.lessons.comparing import (
    against_a_race,
    against_a_yardstick,
    by_the_shots,
    gammon_share,
    race_and_contact,
)
from trainer.explain.cube.lessons.ending_lessons import ending_lesson, gammon_against_one
from trainer.explain.cube.lessons.priced_maxims import work_to_do
from trainer.explain.cube.lessons.score_lessons import dead_cube, score_lesson
from trainer.explain.cube.race_words import race_lesson
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.references import in_its_series
from trainer.explain.cube.taking import has_usual_take_point
from trainer.explain.cube.wording import counted

# In winning chance, between the good rolls and the rest: at a last shot, and otherwise.
_SHOT_SWING, _BIG_SWING = 0.1, 0.19
_STILL_AHEAD = 58
"""In per cent. Where even the other rolls win more, they are not another game."""
_WEIGHTY = 0.05
_SHOWN_BY = {
    Change.MAKES_ANCHOR: Theme.NO_ANCHOR,
    Change.SAFETIES_BLOT: Theme.SHOTS,
    Change.JOINS_ATTACK: Theme.THIN_ATTACK,
}


def lesson(decision: Decision, reason: Reason) -> str:
    """What the score teaches, if anything, and one thing that the board does."""
    board = next(filter(None, _board_lessons(decision, reason)), "")
    return f"{_beyond_the_board(decision, reason)} {board}".strip()


def _beyond_the_board(decision: Decision, reason: Reason) -> str:
    analysis = decision.analysis
    if analysis.double_take is None:
        return ""
    if decision.is_after_crawford:
        if has_free_drop(decision.taker.model.stakes, decision.cube):
            return (
                "With a free drop, judge only who is the favourite. Compare the good points, the shots and "
                "the race, in which the roll is worth four pips."
            )
        return (
            "With no free drop, a plain loss costs the leader about as much as a pass, so only many gammons "
            "can make it a pass."
        )
    if decision.plays_on:
        return _playing_on(decision)
    return score_lesson(reason.score)


def _playing_on(decision: Decision) -> str:
    chances, value = decision.analysis.chances, gammon_value(decision.doubler.model.stakes, decision.cube)
    lost = gammon_value(decision.taker.model.stakes, decision.cube) * decision.taker.chances.win_gammon
    if value * chances.win_gammon > 1 - chances.win + lost + 0.01:
        gammons, losses = percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
        more = f", plus {lost:.0%} for the gammons that you lose" * (lost >= 0.01)
        return (
            f"You are too good when gammons × their value exceed your losses: here {gammons} × {value:.2f} "
            f"against {losses}{more}."
        )
    rule = (
        "Your gammons need not pay for all your losses: you keep the cube, so playing on risks only the "
        "next exchange."
    )
    if not decision.market:
        return rule
    after = [roll.no_double for roll in decision.market.rolls for _ in range(ways(roll.dice))]
    good, bad = [each - 1 for each in after if each >= 1], [1 - each for each in after if each < 1]
    if not good:
        return rule
    if not bad or mean(bad) < 0.005:
        return f"{rule} Here even your worst roll does as well as cashing, on average over their replies."
    return (
        f"{rule} Here {count_of(len(good), 'roll')} would beat cashing by {mean(good):.2f} on average, and "
        f"{len(bad)} would fall short by {mean(bad):.2f}."
    )


def _board_lessons(decision: Decision, reason: Reason) -> Iterator[str]:
    """The most particular first."""
    if not decision.roller.board.has_contact:
        yield race_lesson(
            decision,
            as_for_money=not reason.score.effect
            and has_usual_take_point(decision)
            and not decision.redouble_is_automatic,
        )
        return
    me, maxim = decision.roller, reason.maxim
    principle = f"{maxim.words} {_example(decision, maxim)}".strip() if maxim else ""
    yield ending_lesson(decision)
    if decision.is_after_crawford and len(me.home_points) <= 2:
        return
    if decision.plays_on:
        yield from (principle, gammon_against_one(decision), gammon_share(decision))
        return
    yield by_the_shots(decision)
    if me.kind is PositionType.LATE_CONTACT or decision.is_nearly_a_race:
        yield against_a_race(decision)
    yield from (_waiting_for_a_number(decision, reason), _two_games(decision), _crashing(decision, reason))
    if me.prime and me.other.prime and not me.other.own[OFF] and not me.own[OFF]:
        yield checklists.two_primes(decision)
    yield in_its_series(decision.analysis, decision.money.action)
    yield against_a_yardstick(decision)
    if maxim and maxim.weight >= _WEIGHTY:
        yield principle
    yield checklists.after_the_threat(decision)
    if me.kind in OPEN_GAMES:
        yield checklists.three_things(decision)
    is_nearly_past = me.is_coming_home and me.kind is PositionType.HOLDING and rearmost(me.own) < MIDPOINT
    if is_nearly_past or (
        rearmost(me.own) < MIDPOINT and me.other.back == 1 and not me.other.own[BAR] and not me.prime
    ):
        yield against_a_race(decision)
    yield from (
        principle,
        checklists.gammons_decide(decision),
        checklists.last_checker(decision),
        gammon_share(decision),
    )
    yield work_to_do(decision)
    if me.kind is PositionType.LATE_CONTACT or is_nearly_past:
        yield race_and_contact(decision)
    if not reason.score.flipped:
        yield from (checklists.market_rule(decision), dead_cube(decision) * decision.gammons_matter)


def _example(decision: Decision, maxim: Maxim) -> str:
    """Left out where the what-if shows the same thing."""
    what_if = decision.evidence.what_if
    change = what_if and what_if.shift.change(decision.roller.board)
    return maxim.example * (not change or _SHOWN_BY.get(change) not in maxim.themes)


def _waiting_for_a_number(decision: Decision, reason: Reason) -> str:
    if decision.analysis.action.passes or not any(each.theme is Theme.STUCK for each in reason.told):
        return ""
    me = decision.roller
    if me.prime and me.other.prime and me.other.spare_moves <= 3 * ROLL:
        return ""
    rolls, numbers = round(time_to_wait(me) / ROLL), needed_numbers(me)
    if rolls > 4:
        return ""
    time = f"about {counted(rolls, 'roll')}" if rolls else "hardly a roll"
    if (wall := me.other.prime) and len(wall.points) > 4 and not wall.is_broken and not numbers.jump:
        wait = (
            "A back checker that must first step up and then jump needs two numbers in turn, often five "
            "rolls or more"
        )
    elif len(numbers.dice) == 1:
        wait = "One number comes within one, two and three rolls 31%, 52% and 67% of the time"
    else:
        wait = "One of two numbers comes within one, two and three rolls 56%, 80% and 91% of the time"
    return f"{wait}. Set that against the spare moves: at {ROLL} pips a roll, {me.voice.pronoun} have {time}."


def _two_games(decision: Decision) -> str:
    roll = decision.next_roll
    if (
        not roll
        or not (good := roll.good)
        or not 9 <= good.count <= 30
        or checklists.gammons_decide(decision)
    ):
        return ""
    if roll.swing < (_SHOT_SWING if good.does(Kind.HIT) and not decision.roller.other.back else _BIG_SWING):
        return ""
    wins, others = round(100 * good.win), round(100 * roll.win_without(good))
    total = round((good.count * wins + (36 - good.count) * others) / 36)
    # The plays are those for this score, so the sum may be off the money chances that are shown.
    if abs(total - 100 * decision.analysis.chances.win) > 1.5 or others > _STILL_AHEAD:
        return ""
    at = "At a shot" if all(deed.kind is Kind.HIT for deed in good.deeds) else "When one roll decides so much"
    return (
        f"{at}, judge the two games apart and weigh them by their rolls: ({good.count} × {wins}% + "
        f"{36 - good.count} × {others}%) ÷ 36 gives {decision.doubler.voice.object} {total}%."
    )


def _crashing(decision: Decision, reason: Reason) -> str:
    me = decision.roller
    is_told = any(each.theme is Theme.CRASHING and each.subject == me.voice.other for each in reason.told)
    is_primed = (me.prime or len(me.blocks) >= 4) and not me.other.prime and me.kind not in WAITING_GAMES
    if not is_told or not is_primed or decision.analysis.action is Action.NO_DOUBLE_TAKE:
        return ""
    return (
        f"A side whose back checkers are blocked must still play about {ROLL} pips a roll. Count its spare "
        "moves: a board that is about to break is worth far less than it "
        f"looks.{' A side on the bar keeps its own meanwhile.' * bool(me.own[BAR])}"
    )
