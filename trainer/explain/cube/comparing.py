"""A board beside a figure that a player can remember, and the feature that accounts for the gap.

A feature is named only if the engine finds that changing it closes the gap.
"""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon.contrasts import Contrast, Feature
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.english import listed, percent
from trainer.explain.cube.arguments import View
from trainer.explain.cube.contrast_words import contrast_words, feature_name, is_peculiar
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.next_roll import Kind
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.yardsticks import Yardstick, scale, yardsticks

# Gaps in winning chance: one that needs no cause, one that may go without, and one that is another game.
_TYPICAL, _ROUGH, _UNLIKE = 0.035, 0.065, 0.15
_GAMMONISH, _MORE_GAMMONS = 0.2, 0.06
_WEIGHTY, _ANOTHER_GAME = 0.05, 0.22


def against_a_yardstick(decision: Decision) -> str:
    """The most particular scale that is near, or else the nearest. Empty if none fits."""

    def misfit(yardstick: Yardstick) -> float:
        return max(abs(scale(yardstick)[yardstick.step].win - decision.analysis.chances.win), _ROUGH)

    compare = _gammon_scale if decision.roller.kind is PositionType.CLOSEOUT else _win_scale
    known = (each for each in yardsticks(decision.roller) if len(scale(each)) > 1)
    return next(filter(None, (compare(decision, each) for each in sorted(known, key=misfit))), "")


def _gammon_scale(decision: Decision, yardstick: Yardstick) -> str:
    steps = scale(yardstick)
    if (
        not decision.gammons_matter
        or abs(steps[yardstick.step].gammon - decision.analysis.chances.win_gammon) > _UNLIKE
    ):
        return ""
    gammons = listed(f"{each.gammon:.0%} {yardstick.steps[step]}" for step, each in steps.items())
    return f"For the gammon, count crossovers to get home: a close-out typically wins one {gammons}."


def _win_scale(decision: Decision, yardstick: Yardstick) -> str:
    steps = scale(yardstick)
    typical, wins = steps[yardstick.step], [each.win for each in steps.values()]
    place = _place(decision, yardstick, typical.win)
    if not place or wins not in (sorted(wins), sorted(wins, reverse=True)):
        return ""
    figures = (f"{each.win:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items())
    gammons = _gammons(decision, typical.gammon)
    return f"{yardstick.setting} typically wins {listed(figures)}. {place} {gammons}".strip()


def _place(decision: Decision, yardstick: Yardstick, typical: float) -> str:
    win, roller = decision.analysis.chances.win, decision.roller
    gap, case = abs(win - typical), f"This is the {typical:.0%} case"
    actual = f"{roller.voice.pronoun} win {percent(win, 0)}"
    closing = [
        each
        for each in _in_the_same_game(decision, yardstick)
        if abs(each.win - typical) <= gap / 2 and gap <= _UNLIKE
    ]
    cause = min(closing, key=lambda each: abs(each.win - typical), default=None)
    # Where the reply turns on a point or two, even a small gap needs its cause.
    if cause and (gap > _TYPICAL or not points_to_the_reply(decision, typical)):
        changed = f"{contrast_words(roller, cause)} it would be {cause.win:.0%}"
        return f"{case}, but {actual} because of {feature_name(roller, cause)}: {changed}."
    if gap <= _TYPICAL:
        return f"{case}{f' ({actual})' * (gap >= 0.015)}."
    return f"{case}, give or take six: {actual}." * (gap <= _ROUGH and points_to_the_reply(decision, typical))


def _in_the_same_game(decision: Decision, yardstick: Yardstick) -> Iterator[Contrast]:
    """The changes that the scale itself does not allow for."""
    roller = decision.roller
    for contrast in decision.evidence.contrasts:
        changed = View(contrast.applied(roller.board), True, roller.voice)
        if is_peculiar(roller, contrast) and yardstick in yardsticks(changed):
            yield contrast


def _gammons(decision: Decision, typical: float) -> str:
    gammons = decision.analysis.chances.win_gammon
    if not decision.gammons_matter or gammons < _GAMMONISH:
        return ""
    if abs(gammons - typical) < _MORE_GAMMONS:
        return f"About {typical:.0%} gammons are usual."
    return _gammon_source(decision) * (gammons > typical)


def _gammon_source(decision: Decision) -> str:
    """The weakness of the taker's that costs most gammons."""
    gammons = decision.analysis.chances.win_gammon
    repairs = (each for each in decision.evidence.contrasts if _repairs_the_taker(each))
    source = min(repairs, key=lambda each: each.win_gammon, default=None)
    if not source or gammons - source.win_gammon < _MORE_GAMMONS:
        return ""
    changed = contrast_words(decision.roller, source)
    return f"The {gammons:.0%} gammons would be only {source.win_gammon:.0%} {changed}."


def _repairs_the_taker(contrast: Contrast) -> bool:
    repairs = (Feature.ENTERED, Feature.TIDIED, Feature.BROUGHT_HOME)
    return not contrast.shifts[0].by_roller and contrast.feature in repairs


def against_a_race(decision: Decision) -> str:
    """For a game with little contact left."""
    race, win, roll = Race(decision.roller.board), decision.analysis.chances.win, decision.next_roll
    if not 0.3 < race.win < 0.97 or (roll and roll.good and roll.good.does(Kind.HIT)):
        return ""
    counts, voice = f"{race.count.total} to {race.opponent_count.total}", decision.doubler.voice
    start = f"Count it as a race first: {counts} with wastage gives {voice.object} {percent(race.win, 0)}."
    if abs(race.win - win) <= _TYPICAL and points_to_the_reply(decision, race.win):
        return f"{start} So little contact changes that by a few points at most."
    burdened = voice.other if win > race.win else voice
    return f"{start} The contact is more awkward for {burdened.object}, which makes it {percent(win, 0)}."


def what_weighs_most(decision: Decision) -> str:
    """The change that would help the roller most, and the one that would hurt most."""
    win = decision.analysis.chances.win
    contrasts = [each for each in decision.evidence.contrasts if is_peculiar(decision.roller, each)]
    said = []
    for sign in (-1, 1):
        weighty = [each for each in contrasts if _WEIGHTY <= sign * (each.win - win) <= _ANOTHER_GAME]
        if weighty:
            most = max(weighty, key=lambda each: abs(each.win - win))
            said.append(f"{most.win:.0%} {contrast_words(decision.roller, most)}")
    whose = decision.doubler.voice.possessive.capitalize()
    return f"{whose} {percent(win, 0)} would be {listed(said)}." if said else ""
