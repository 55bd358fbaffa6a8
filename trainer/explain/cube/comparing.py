"""A board beside a figure that a player can remember, and the arguments that account for the gap."""

from __future__ import annotations

from collections.abc import Sequence

from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.english import listed, percent
from trainer.explain.cube.arguments import Argument
from trainer.explain.cube.assets import GAMMON_SOURCES
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.next_roll import Kind
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.themes import Theme
from trainer.explain.cube.yardsticks import Yardstick, scale, yardsticks

# Gaps in winning chance: one that needs no cause, one that may go without, one that needs a weighty cause,
# and one that makes it another kind of game.
_TYPICAL, _ROUGH, _UNUSUAL, _UNLIKE = 0.04, 0.065, 0.08, 0.12
_A_CAUSE, _A_WEIGHTY_CAUSE = 3.0, 6.0
"""Priorities of arguments."""
_GAMMONISH = 0.2


def against_a_yardstick(decision: Decision, reason: Reason) -> str:
    """The most particular scale that is near, or else the nearest. Empty if none fits."""

    def misfit(yardstick: Yardstick) -> float:
        typical = scale(yardstick).get(yardstick.step)
        return max(abs(typical.win - decision.analysis.chances.win), _ROUGH) if typical else 1

    compare = _gammon_scale if decision.roller.kind is PositionType.CLOSEOUT else _win_scale
    fitting = (each for each in sorted(yardsticks(decision.roller), key=misfit) if len(scale(each)) > 1)
    return next(filter(None, (compare(decision, reason, each) for each in fitting)), "")


def _gammon_scale(decision: Decision, _: Reason, yardstick: Yardstick) -> str:
    steps = scale(yardstick)
    if abs(steps[yardstick.step].gammon - decision.analysis.chances.win_gammon) > 1.5 * _UNLIKE:
        return ""
    gammons = listed(f"{each.gammon:.0%} {yardstick.steps[step]}" for step, each in steps.items())
    return f"For the gammon, count crossovers to get home: a close-out typically wins one {gammons}."


def _win_scale(decision: Decision, reason: Reason, yardstick: Yardstick) -> str:
    steps = scale(yardstick)
    typical, wins = steps[yardstick.step], [each.win for each in steps.values()]
    place = _place(decision, reason, typical.win, yardstick.counts)
    if not place or wins not in (sorted(wins), sorted(wins, reverse=True)):
        return ""
    figures = (f"{each.win:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items())
    gammons = _gammons(decision, reason, typical.gammon)
    return f"{yardstick.setting} typically wins {listed(figures)}. {place} {gammons}".strip()


def _place(decision: Decision, reason: Reason, typical: float, counted: set[Theme]) -> str:
    win = decision.analysis.chances.win
    gap, actual = abs(win - typical), percent(win, 0)
    least = _A_CAUSE if gap <= _UNUSUAL else _A_WEIGHTY_CAUSE
    causes = _causes(reason.assets if win > typical else reason.hopes, counted, least)
    # Where the reply turns on a point or two, even a small gap needs its cause.
    if causes and gap <= _UNLIKE and (gap > _TYPICAL or not points_to_the_reply(decision, typical)):
        return f"Start from {typical:.0%}, and go {'up' if win > typical else 'down'} for {causes}: {actual}."
    if gap <= _TYPICAL:
        return f"This is the {typical:.0%} case{f' (really {actual})' * (gap >= 0.015)}."
    return f"So guess {typical:.0%}, give or take six; it is {actual}." * (gap <= _ROUGH)


def _gammons(decision: Decision, reason: Reason, typical: float) -> str:
    gammons = decision.analysis.chances.win_gammon
    if not decision.gammons_matter or gammons < _GAMMONISH:
        return ""
    if abs(gammons - typical) <= _TYPICAL:
        return f"About {typical:.0%} gammons are usual."
    source = next((each.noun for each in reason.assets if each.theme in GAMMON_SOURCES), "")
    return f"Gammons rise from the usual {typical:.0%} with {source}." * bool(source and gammons > typical)


def _causes(arguments: Sequence[Argument], counted: set[Theme], least: float) -> str:
    new = [each for each in arguments if each.theme not in {*counted, Theme.FAR_FROM_HOME}]
    if not new or new[0].priority < least:
        return ""
    return listed(dict.fromkeys(each.noun for each in new[:2] if each.priority >= _A_CAUSE))


def against_a_race(decision: Decision, reason: Reason) -> str:
    """For a game with little contact left."""
    race, win, roll = Race(decision.roller.board), decision.analysis.chances.win, decision.next_roll
    if not 0.3 < race.win < 0.97 or (roll and roll.good and roll.good.does(Kind.HIT)):
        return ""
    counts, whom = f"{race.count.total} to {race.opponent_count.total}", decision.doubler.voice.object
    start = f"Count it as a race first: {counts} with wastage gives {whom} {percent(race.win, 0)}."
    if abs(race.win - win) <= _TYPICAL:
        return f"{start} Contact that is about as awkward for both sides changes little."
    way, arguments = ("up", reason.assets) if win > race.win else ("down", reason.hopes)
    causes = _causes(arguments, {Theme.RACE_LEAD, Theme.CLOSE_RACE}, _A_CAUSE) or "the contact"
    return f"{start} Then go {way} for {causes}: {percent(win, 0)}."
