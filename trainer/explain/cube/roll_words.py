"""A short or low bear-off in words: the rolls that each side needs, and the misses."""

from __future__ import annotations

from itertools import product

from trainer.backgammon.features import HOME, checkers_on
from trainer.backgammon.position import Side, pips, rearmost
from trainer.backgammon.race import (
    Race,
    checkers_left,
    missing_chance,
    off_within,
    roll_race,
    rolls_bearing_off,
    rolls_needed,
    win_with_misses,
)
from trainer.english import listed, percent
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.wording import counted, really, spelt

MISLEADS = 0.04
"""In winning chance. A method that is further out than this gets a warning, or gives way to another."""
SLIGHT = 0.025
_RARE, _WORTH_SAYING = 0.03, 0.05
_COUNTABLE, _MOST_ROLLS = 34, 8
"""In pips, and in rolls. Longer bear-offs take too long to work out."""
_LOW = range(1, 4)
_A_ROLL_APART = "A roll ahead it is over 90%, and a roll behind under 40%."
_ODD_OR_EVEN = "With an even number of checkers one miss costs a roll; with an odd number the first is free."


def low_share(side: Side) -> float:
    """Of its checkers, those on the three lowest points."""
    return checkers_on(side, _LOW) / checkers_left(side)


def is_told_in_rolls(decision: Decision) -> bool:
    """Whether the bear-off is so short or low that pips fail, or they fail here and rolls do better."""
    race, win = Race(decision.roller.board), decision.analysis.chances.win
    sides = (race.board.roller, race.board.opponent)
    if race.counts_rolls or any(rearmost(side) not in HOME for side in sides):
        return race.counts_rolls
    if not _is_countable(decision):
        return False
    is_wrong = not points_to_the_reply(decision, race.win)
    return abs(race.win - win) > MISLEADS or (is_wrong and bool(_with_misses(decision)))


def _is_countable(decision: Decision) -> bool:
    return max(pips(decision.roller.own), pips(decision.roller.other.own)) <= _COUNTABLE


def by_rolls(decision: Decision) -> str:
    race = Race(decision.roller.board)
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    voice, true = roller.voice, percent(win, 0)
    if race.rolls[0] == 1:
        after_a_miss = "" if _rolls_off(roller.own) == 36 else f", and after a miss {_finishing(other)}"
        return f"Count rolls: {_finishing(roller)}{after_a_miss}."
    if race.rolls[0] == 2 and not missing_chance(roller.own):
        fail, finish = 36 - _rolls_off(roller.own), _rolls_off(other.own)
        return (
            f"Count rolls: {voice.pronoun} are off in two, so {other.voice.pronoun} get one roll at most. "
            f"{voice.pronoun.capitalize()} fail to finish at once {fail} times in 36, and then "
            f"{_finishing(other)}: {fail}/36 × {finish}/36 leaves {voice.object} {true}."
        )
    count = f"Count rolls: {_needs(roller)} and {_needs(other)}"
    table = percent(race.win_by_rolls, 0)
    if _is_pure(decision) and abs(race.win_by_rolls - win) < SLIGHT:
        return f"{count}, which gives {voice.object} {table}{really(race.win_by_rolls, win)}."
    return _with_misses(decision) or _roll_by_roll(decision)


def _with_misses(decision: Decision) -> str:
    """Empty where the table of rolls, weighed by the misses, is too far from the truth."""
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    if not _is_countable(decision):
        return ""
    estimate, (own, *_), (theirs, *_) = win_with_misses(roller.own, other.own), _cases(roller), _cases(other)
    if abs(estimate - win) > MISLEADS or not points_to_the_reply(decision, estimate):
        return ""
    table, weighed = percent(roll_race(own, theirs), 0), percent(estimate, 0)
    misses = f", and the other cases make it {weighed}" * (weighed != table)
    return (
        f"Count rolls, misses included. Barring doubles, {_usually(roller)}; {_usually(other)}. "
        f"{spelt(own).capitalize()} against {spelt(theirs)} gives {roller.voice.object} "
        f"{table}{misses}{really(estimate, win)}."
    )


def _usually(view: View) -> str:
    (usual, _), *others = _cases(view).items()
    rarer = [f"{spelt(rolls)} {percent(chance, 0)}" for rolls, chance in others]
    return f"{view.voice.pronoun} need {spelt(usual)}" + (
        f", or {listed(rarer)} of the time" if rarer else ""
    )


def _cases(view: View) -> dict[int, float]:
    """The numbers of rolls that are not rare, the usual one first."""
    return {rolls: chance for rolls, chance in rolls_needed(view.own).items() if chance >= _RARE}


def _roll_by_roll(decision: Decision) -> str:
    """Where misses are neither rare nor nearly sure, so that no whole number of rolls will do."""
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    if not _is_countable(decision):
        return f"Misses matter too much for the table of rolls: {roller.voice.pronoun} win {percent(win, 0)}."
    own = {rolls: off_within(roller.own, rolls) for rolls in range(1, _MOST_ROLLS)}
    last = min((rolls for rolls, chance in own.items() if chance > 1 - _RARE), default=_MOST_ROLLS)
    # The other side wins only by being off a roll sooner.
    return (
        f"With doubles and misses, {_off_in(roller, last)}; {_off_in(other, last - 1)}. "
        f"Rolling first, {roller.voice.pronoun} win {percent(win, 0)}."
    )


def _off_in(view: View, last: int) -> str:
    chances = {rolls: off_within(view.own, rolls) for rolls in range(max(last - 2, 1), max(last, 1) + 1)}
    told = [(rolls, chance) for rolls, chance in chances.items() if chance >= _WORTH_SAYING]
    (first, chance), *more = told or [chances.popitem()]
    later = [f"in {spelt(rolls)} {chance:.0%}" for rolls, chance in more]
    return listed(
        [f"{view.voice.pronoun} are off in {counted(first, 'roll')} {chance:.0%} of the time", *later]
    )


def roll_lesson(decision: Decision) -> str:
    race = Race(decision.roller.board)
    if race.rolls[0] == 1 and _rolls_off(decision.roller.other.own) < 36:
        return (
            "In the last rolls, add up the ways to win: off at once; or a miss, then a miss by the other "
            "side, and off next turn."
        )
    if race.rolls[0] == 1:
        return (
            "On a last roll, count the misses. If a miss always loses, a money double needs fewer than 18 "
            "in 36, and a take at least 9."
        )
    if _is_countable(decision) and not (_is_pure(decision) or _with_misses(decision)):
        me, other = decision.roller, decision.roller.other
        return (
            "Where misses are neither rare nor sure, no table of rolls or pip count is exact. "
            f"Count the rolls by the checkers, and then ask who may miss. {_ODD_OR_EVEN} "
            f"Here {_pips_and_checkers(me)}, and {_pips_and_checkers(other)}."
        )
    return (
        "When the checkers are few or low, count rolls. On equal rolls the roller wins 86% with two each, "
        f"79% with three, 75% with four, 72% with five and 70% with six. {_who_misses(decision)} "
        f"{_ODD_OR_EVEN}"
    )


def _pips_and_checkers(view: View) -> str:
    return f"{view.voice.pronoun} have {pips(view.own)} pips on {counted(checkers_left(view.own), 'checker')}"


def _who_misses(decision: Decision) -> str:
    """The table's figure for the likeliest other ways that the misses may fall."""
    roller, other = decision.roller, decision.roller.other
    if not _is_countable(decision):
        return _A_ROLL_APART
    _, *pairs = product([*_cases(roller)][:2], [*_cases(other)][:2])
    if not pairs:
        return _A_ROLL_APART
    figures = (
        f"{percent(roll_race(*pair), 0)} at {spelt(pair[0])} against {spelt(pair[1])}" for pair in pairs
    )
    return f"Then see how the misses may change that: {roller.voice.pronoun} would win {listed(figures)}."


def _is_pure(decision: Decision) -> bool:
    views = decision.roller, decision.roller.other
    return _is_countable(decision) and all(missing_chance(view.own) < _RARE for view in views)


def _needs(view: View) -> str:
    left = checkers_left(view.own)
    rolls = counted((left + 1) // 2, "roll")
    return f"{view.voice.possessive} {counted(left, 'checker')} need{'s' * (left == 1)} {rolls}"


def _rolls_off(side: Side) -> int:
    return rolls_bearing_off(side, checkers_left(side))


def _finishing(view: View) -> str:
    rolls, left = _rolls_off(view.own), checkers_left(view.own)
    last = "last checker" if left == 1 else f"last {spelt(left)} checkers"
    how_many = {0: "no roll bears", 1: "1 roll in 36 bears", 36: "every roll bears"}
    return f"{how_many.get(rolls, f'{rolls} rolls in 36 bear')} off {view.voice.possessive} {last}"
