"""A board beside a figure that a player can remember. A figure that does not fit the board is not quoted."""

from __future__ import annotations

from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race, crossovers
from trainer.english import listed, percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.next_roll import Kind
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.yardsticks import Yardstick, by_crossovers, scale, yardsticks

# In winning chance: how near a board must be to its step, and the least that a scale must rise.
_TYPICAL, _SLOPE = 0.04, 0.04
_SHOTS = 0.1
"""Where contact costs more than this, the race is no guide."""
_GAMMONISH, _MORE_GAMMONS, _UNLIKE = 0.2, 0.06, 0.15


def against_a_yardstick(decision: Decision) -> str:
    """The most particular scale that fits, if any."""
    if decision.roller.kind is PositionType.CLOSEOUT:
        return ""
    known = (each for each in yardsticks(decision.roller) if len(scale(each)) > 1)
    return next(filter(None, (_win_scale(decision, each) for each in known)), "")


def crossover_scale(decision: Decision) -> str:
    """The gammons of a close-out, if this board's are near them."""
    loser = decision.roller.other
    yardstick = by_crossovers(loser)
    steps = scale(yardstick)
    gap = decision.analysis.chances.win_gammon - steps[yardstick.step].gammon
    # Until the board is closed, the checker may still get out.
    least = -_UNLIKE if decision.roller.kind is PositionType.CLOSEOUT else -1
    if not decision.gammons_matter or not least <= gap <= _MORE_GAMMONS:
        return ""
    gammons = listed(f"{each.gammon:.0%} {yardstick.steps[step]}" for step, each in steps.items())
    less = " Expect fewer while the board is still open." * (least < -_UNLIKE and gap < -_MORE_GAMMONS)
    return (
        f"Count the crossovers to get home, here {crossovers(loser.own)}: a close-out wins a gammon about "
        f"{gammons}.{less}"
    )


def _win_scale(decision: Decision, yardstick: Yardstick) -> str:
    steps, chances = scale(yardstick), decision.analysis.chances
    typical, wins = steps[yardstick.step], [each.win for each in steps.values()]
    rises = wins == sorted(set(wins)) and wins[-1] - wins[0] >= _SLOPE
    if (
        not rises
        or abs(chances.win - typical.win) > _TYPICAL
        or not points_to_the_reply(decision, typical.win)
    ):
        return ""
    figures = (f"{each.win:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items())
    place = f"Here, {yardstick.here}," if yardstick.here else f"This is the {typical.win:.0%} case:"
    said = (
        f"{yardstick.setting} typically wins {listed(figures)}. {place} {decision.doubler.voice.pronoun} "
        f"win {percent(chances.win, 0)}"
    )
    is_gammonish = decision.gammons_matter and chances.win_gammon >= _GAMMONISH
    if is_gammonish and abs(chances.win_gammon - typical.gammon) < _MORE_GAMMONS:
        return f"{said}. About {typical.gammon:.0%} gammons are usual."
    return f"{said}."


def against_a_race(decision: Decision) -> str:
    """For a game with so little contact left that the count finds the answer."""
    race, win, roll = Race(decision.roller.board), decision.analysis.chances.win, decision.next_roll
    if not 0.3 < race.win < 0.97 or (roll and roll.good and roll.good.does(Kind.HIT)):
        return ""
    counts, voice = f"{race.count.total} to {race.opponent_count.total}", decision.doubler.voice
    start = f"Count it as a race first: {counts} with wastage gives {voice.object} {percent(race.win, 0)}."
    if abs(race.win - win) <= _TYPICAL and points_to_the_reply(decision, race.win):
        return f"{start} The contact changes that by only a few points."
    if roll and roll.bad and roll.bad.does(Kind.BLOT) and win < race.win:
        return (
            f"{start} Then count the rolls that leave a shot: {roll.bad.count} at once, and the shots bring "
            f"it down to {percent(win, 0)}."
        )
    if decision.roller.is_coming_home and 0 < race.win - win <= _SHOTS:
        return (
            f"{start} Then take off for the shots that the anchor may get, which makes it {percent(win, 0)}."
        )
    if 0 < race.win - win <= _SHOTS and race.lead > 0:
        return (
            f"{start} The leader usually has to get past first, which costs a little: here it is "
            f"{percent(win, 0)}."
        )
    return ""
