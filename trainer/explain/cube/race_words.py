"""A race in words: the adjusted count and what it is worth, or in a short bear-off the rolls."""

from __future__ import annotations

from trainer.backgammon.features import HOME, checkers_on
from trainer.backgammon.position import BAR, Side, pips, rearmost
from trainer.backgammon.race import (
    ROUGH_RACE,
    SHORT_BEAROFF,
    AdjustedCount,
    Race,
    checkers_left,
    crossovers,
    missing_chance,
    off_within,
    roll_race,
    rolls_bearing_off,
    usual_rolls,
)
from trainer.english import count_of, listed, percent
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.wording import YOU, counted, really, spelt
from trainer.explain.figures import Mark, Table

# In winning chance. A method that is further out than this gets a warning.
_MISLEADS = 0.04
_SLIGHT = 0.025
_RARE, _WORTH_SAYING = 0.03, 0.05
_TOSS_UP = 0.25
"""How near to evens a miss may be neither counted nor ignored."""
_COUNTABLE, _MOST_ROLLS = 34, 8
"""In pips, and in rolls. Longer bear-offs take too long to work out."""
_HIGH = 0.755
_LOW = range(1, 4)
_GAMMON_RACE = 0.05
_FEW = 11
"""In checkers. With more, nobody could count the misses."""
_WASTAGE = {
    "stacks": "Stacks on low points",
    "gaps": "Gaps on 4, 5, 6",
    "extra_checkers": "Extra checkers",
    "extra_crossovers": "Extra crossovers",
}


def race_reason(decision: Decision) -> tuple[str, tuple[Mark, ...]]:
    """How to see the roller's chance, and the checkers named."""
    roller, chances = decision.roller, decision.analysis.chances
    race, other = Race(roller.board), roller.other
    if chances.win_gammon >= _GAMMON_RACE:
        outside = other.mark(range(HOME.stop, BAR + 1), "still outside")
        return (
            f"The race is won, and only the gammon is open: {roller.voice.pronoun} need about "
            f"{counted(race.rolls[0], 'roll')}, and {other.voice.pronoun} need "
            f"{counted(crossovers(other.own) + 1, 'crossover')} to get a checker off."
        ), (outside,)
    if race.counts_rolls or _as_rolls(race, decision):
        marks = tuple(
            view.mark(HOME, count_of(checkers_left(view.own), "checker")) for view in (roller, other)
        )
        return _by_rolls(race, decision), marks
    if with_misses := _by_usual_rolls(race, decision):
        return with_misses, ()
    return _by_pips(race, decision), (*_wasted(roller), *_wasted(other))


def _by_pips(race: Race, decision: Decision) -> str:
    voice, win = decision.doubler.voice, decision.analysis.chances.win
    own, other = race.count, race.opponent_count
    place = "lead" if race.lead > 0 else "trail"
    standing = (
        f"{place} by {abs(race.lead)}, {own.total} to {other.total}"
        if race.lead
        else f"are level at {own.total}"
    )
    adjusted = (own.total, other.total) != (own.pips, other.pips)
    opening = f"With wastage {voice.pronoun}" if adjusted else voice.pronoun.capitalize()
    if own.pips <= SHORT_BEAROFF:
        return f"{opening} {standing}, but no count works in so short a race: it is {percent(win, 0)}."
    estimate = (
        f"{opening} {standing}. At this length {race.last_take} ahead is 78% and 4 behind is 50%, "
        f"so the count says {percent(min(max(race.win, 0.01), 0.99), 0)}"
    )
    true = percent(win, 0)
    if _is_low(race, win):
        return (
            f"{estimate}. It is really {true}, as {voice.other.possessive} low checkers gain little from "
            "big rolls."
        )
    if abs(race.win - win) > _MISLEADS:
        why = ", in so short a race" * (own.pips <= ROUGH_RACE)
        return f"{estimate}. The count is rough here{why}: it is really {true}."
    if not points_to_the_reply(decision, race.win):
        return f"{estimate}, too near the line to trust: it is really {true}."
    return f"{estimate}{really(race.win, win)}."


def _low_shares(race: Race) -> list[float]:
    return [
        checkers_on(side, _LOW) / checkers_left(side) for side in (race.board.roller, race.board.opponent)
    ]


def _is_low(race: Race, win: float) -> bool:
    """Whether the count makes its usual error, against a side that stands on the lowest points."""
    return (
        _SLIGHT < win - race.win <= 2 * _MISLEADS and 0.5 < race.win < _HIGH and _low_shares(race)[1] >= 0.55
    )


def _as_rolls(race: Race, decision: Decision) -> bool:
    """Whether the count is far out, in a bear-off so short or so low that rolls do better."""
    sides = (race.board.roller, race.board.opponent)
    is_short = max(map(pips, sides)) <= _COUNTABLE or min(_low_shares(race)) >= 0.5
    is_out = abs(race.win - decision.analysis.chances.win) > _MISLEADS
    return is_short and is_out and all(rearmost(side) in HOME for side in sides)


def _by_usual_rolls(race: Race, decision: Decision) -> str:
    """For a short bear-off in which the pips mislead, and the rolls do not."""
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    is_short = all(rearmost(view.own) in HOME and checkers_left(view.own) <= _FEW for view in (roller, other))
    if not is_short or (abs(race.win - win) <= _MISLEADS and points_to_the_reply(decision, race.win)):
        return ""
    return _with_misses(decision)


def _with_misses(decision: Decision) -> str:
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    own, theirs = usual_rolls(roller.own), usual_rolls(other.own)
    estimate, (least, their_least) = roll_race(own, theirs), Race(roller.board).rolls
    # The lesson adds one roll for misses. Checkers that need more are for the pip count.
    is_a_toss_up = any(abs(missing_chance(view.own) - 0.5) < _TOSS_UP for view in (roller, other))
    if own > least + 1 or theirs > their_least + 1 or is_a_toss_up:
        return ""
    if abs(estimate - win) > _MISLEADS or not points_to_the_reply(decision, estimate):
        return ""
    return (
        f"Count rolls, misses included. Barring doubles, {roller.voice.pronoun} usually need {spelt(own)} "
        f"and {other.voice.pronoun} need {spelt(theirs)}, which gives {roller.voice.object} "
        f"{percent(estimate, 0)}{really(estimate, win)}."
    )


def _by_rolls(race: Race, decision: Decision) -> str:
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
    if _is_pure(decision) and abs(race.win_by_rolls - win) < _SLIGHT:
        return f"{count}, which gives {voice.object} {table}{really(race.win_by_rolls, win)}."
    return _with_misses(decision) or _roll_by_roll(decision)


def _roll_by_roll(decision: Decision) -> str:
    """Where misses are neither rare nor nearly sure, so that no whole number of rolls will do."""
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    if max(pips(roller.own), pips(other.own)) > _COUNTABLE:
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


def race_lesson(decision: Decision, as_for_money: bool) -> str:
    race = Race(decision.roller.board)
    if race.counts_rolls and race.rolls[0] == 1 and _rolls_off(decision.roller.other.own) < 36:
        return (
            "In the last rolls, add up the ways to win: off at once; or a miss, then a miss by the other "
            "side, and off next turn."
        )
    if race.counts_rolls and race.rolls[0] == 1:
        return (
            "On a last roll, count the misses. If a miss always loses, a money double needs fewer than 18 "
            "in 36, and a take at least 9."
        )
    is_by_rolls = race.counts_rolls or _as_rolls(race, decision)
    if is_by_rolls and not _is_pure(decision) and not _with_misses(decision):
        return (
            "When misses may go either way, find the roll on which the game turns, and ask how often each "
            "side is off by then. For a yardstick, a side that never misses needs a double to save a roll: "
            "17% in one roll, 31% in two, 42% in three."
        )
    if is_by_rolls or _by_usual_rolls(race, decision):
        return (
            "When the checkers are few or low, count rolls, and add one for a side that will usually miss. "
            "On equal rolls the roller wins 86% with two each, 79% with three, 75% with four, 72% with "
            "five and 70% with six. A roll ahead it is over 90%, and a roll behind under 40%. With an even "
            "number of checkers a miss costs a roll; with an odd number the first is free."
        )
    rule = "the roller's count ÷ 10 + 2" if race.count.total > 62 else "(count − 5) ÷ 7 up to a count of 62"
    more = f"Here each pip up to it adds {percent(race.chance_per_pip)}, and each beyond it half that."
    if as_for_money and race.lead <= race.last_take:
        more = "For money, double from 3 pips short of it, and redouble from 2."
    win = decision.analysis.chances.win
    if _is_low(race, win):
        return (
            "When the side that is not on roll has most of its checkers on the three lowest points, the "
            "count flatters it. Give the roller about 4% more, and up to twice that against tall stacks."
        )
    if abs(race.win - win) > _MISLEADS and race.count.total <= 62:
        return (
            "In a short race a pip count can be out by 5% or more, so check it by rolls. Count the checkers "
            "two to a roll, then the misses: low stacks seldom miss but waste big numbers, and high checkers "
            "behind gaps miss often."
        )
    if abs(race.win - win) > _MISLEADS or not points_to_the_reply(decision, race.win):
        more = "It is out by 2 or 3% on average, and now and then by twice that."
    return f"Add wastage to the pips. The lead that wins 78% is {rule}, rounded down. {more}"


def _is_pure(decision: Decision) -> bool:
    return all(missing_chance(view.own) < _RARE for view in (decision.roller, decision.roller.other))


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


def _gaps(view: View) -> list[int]:
    return [point for point in (4, 5, 6) if not view.own[point] and view.other.own[point]]


def _wasted(view: View) -> list[Mark]:
    own, other = view.own, view.other.own
    count = AdjustedCount.of(own, other)
    stacked = [point for point, allowed in ((1, 2), (2, 2), (3, 3)) if own[point] > allowed]
    marks = view.mark(stacked, f"stack +{count.stacks}"), view.stretch(_gaps(view), f"gap +{count.gaps}")
    return [mark for mark in marks if mark.points]


def wastage_words(view: View) -> str:
    """Such as "You add 3 for stacks on low points and 1 for extra checkers."."""
    count = AdjustedCount.of(view.own, view.other.own)
    gaps = _gaps(view)
    names = _WASTAGE | {"gaps": f"the gap{'s' * (len(gaps) > 1)} on {listed(gaps or [''])}"}
    added = [
        f"{getattr(count, part)} for {name.lower()}" for part, name in names.items() if getattr(count, part)
    ]
    return f"{view.voice.pronoun.capitalize()} add {listed(added) if added else 'nothing'}."


def count_table(roller: View) -> Table:
    race = Race(roller.board)
    order = 1 if roller.voice == YOU else -1
    counts = (race.count, race.opponent_count)[::order]
    rows = [("Pips", *(str(count.pips) for count in counts))]
    for part, name in _WASTAGE.items():
        if any(added := [getattr(count, part) for count in counts]):
            rows.append((name, *(f"+{pips}" if pips else "" for pips in added)))
    rows.append(("iSight count", *(str(count.total) for count in counts)))
    rows.append(("Keith count", *map(str, race.keith_counts[::order])))
    note = (
        "Keith's count includes a seventh for the roller. For money: double if it is at most 4 higher, "
        "redouble if at most 3; take if it is at least 2 higher."
    )
    if race.counts_rolls:
        note = "Both counts fail in a bear-off this short or this low: count rolls."
    return Table("The count", ("", "You", "Opponent"), tuple(rows), (len(rows) - 2,), note)
