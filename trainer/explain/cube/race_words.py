"""A race in words: the adjusted count and what it is worth, or in a short bear-off the rolls."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon.features import HOME, checkers_on, open_high_points
from trainer.backgammon.position import BAR, Side
from trainer.backgammon.race import (
    ROUGH_RACE,
    SHORT_BEAROFF,
    AdjustedCount,
    Race,
    checkers_left,
    crossovers,
    missing_chance,
    roll_race,
    rolls_bearing_off,
)
from trainer.english import count_of, listed, percent
from trainer.explain.cube.arguments import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.wording import YOU, counted, spelt
from trainer.explain.figures import Mark, Table

# In winning chance. A method that is further out than this gets a warning.
_MISLEADS = 0.04
_SLIGHT = 0.025
_LEAST_FAULT = 0.85
_OUTSIDE = range(HOME.stop, BAR)
_GAMMON_RACE = 0.05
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
    if race.counts_rolls:
        marks = tuple(
            view.mark(HOME, count_of(checkers_left(view.own), "checker")) for view in (roller, other)
        )
        return _by_rolls(race, decision), marks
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
    really, error = percent(win, 0), abs(race.win - win)
    if faults := _miscount(race, decision):
        out = counted(max(round(error / race.chance_per_pip), 1), "pip")
        return f"{estimate}. It is really {really}, about {out} out: {', and '.join(faults)}."
    if error > _MISLEADS:
        why = ", in so short a race" * (own.pips <= ROUGH_RACE)
        return f"{estimate}. The count fails here{why}: it is really {really}."
    if not points_to_the_reply(decision, race.win):
        return f"{estimate}, too near the line to trust: it is really {really}."
    return f"{estimate}{'' if really == percent(race.win, 0) else f' (really {really})'}."


def _miscount(race: Race, decision: Decision) -> list[str]:
    """The usual faults of the count, where they account for half of its error or more."""
    error, roller = race.win - decision.analysis.chances.win, decision.roller
    faults = sorted(_faults(race, roller if error > 0 else roller.other), reverse=True)[:2]
    faults = [(size, words) for size, words in faults if size >= _LEAST_FAULT]
    is_enough = sum(size for size, _ in faults) >= max(50 * abs(error), 2 * _LEAST_FAULT)
    return [words for _, words in faults if is_enough and abs(error) > _SLIGHT]


def _faults(race: Race, flattered: View) -> Iterator[tuple[float, str]]:
    """Each with what it usually costs in points of winning chance, fitted to self-play."""
    own, other, voice = flattered.own, flattered.other.own, flattered.voice
    if thin := open_high_points(own):
        size = 1.4 * (len(thin) - len(open_high_points(other)))
        yield size, f"it charges too little for being thin on {flattered.points(thin)}"
    yield 0.9 * (min(own[1], 2) - min(other[1], 2)), f"it charges too little for {voice.possessive} ace point"
    outside = checkers_on(other, _OUTSIDE) - checkers_on(own, _OUTSIDE)
    yield 0.9 * outside, f"{voice.other.possessive} outside checkers can come in with little waste"
    if flattered.on_roll:
        rounded_off = race.exact_last_take - race.last_take
        yield (
            100 * race.chance_per_pip * rounded_off,
            f"the rule rounds its lead down from {race.exact_last_take:.1f}",
        )
    elif (low := min(sum(own[1:4]), sum(other[1:4]))) >= 7:
        yield 0.35 * low, "with both sides so low, being on roll is worth more"


def _by_rolls(race: Race, decision: Decision) -> str:
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    voice, really = roller.voice, percent(win, 0)
    if race.rolls[0] == 1:
        after_a_miss = "" if _rolls_off(roller.own) == 36 else f", and after a miss {_finishing(other)}"
        return f"Count rolls: {_finishing(roller)}{after_a_miss}."
    count = f"Count rolls: {_needs(roller)} and {_needs(other)}"
    if abs(race.win_by_rolls - win) < _SLIGHT:
        return f"{count}. Misses change little, so {voice.pronoun} win {really}."
    # The side whose miss is most in doubt is taken both ways, and the other as is likelier.
    chances = {view: missing_chance(view.own) for view in (roller, other)}
    doubtful, sure = sorted(chances, key=lambda view: abs(chances[view] - 0.5))

    def worth(misses: bool) -> str:
        extra = {doubtful: misses, sure: chances[sure] > 0.5}
        return percent(roll_race(race.rolls[0] + extra[roller], race.rolls[1] + extra[other]), 0)

    nearly_always = f", but {sure.voice.pronoun} will usually miss and need one more" * (chances[sure] > 0.5)
    return (
        f"{count}{nearly_always}. Barring doubles, {doubtful.voice.pronoun} lose a roll to misses "
        f"{percent(chances[doubtful], 0)} of the time: {voice.pronoun} win {worth(True)} if so and "
        f"{worth(False)} if not. In all it is {really}."
    )


def race_lesson(decision: Decision, as_for_money: bool) -> str:
    race = Race(decision.roller.board)
    if race.counts_rolls and race.rolls[0] == 1:
        return (
            "On a last roll, count the misses. If a miss always loses, a money double needs fewer than 18 "
            "in 36, and a take at least 9."
        )
    if race.counts_rolls:
        return (
            "On equal rolls the roller wins 86% with two each, 79% with three, 75% with four and 72% with "
            "five. With an even number of checkers a miss costs a roll; with an odd number the first is free."
        )
    rule = "the roller's count ÷ 10 + 2" if race.count.total > 62 else "(count − 5) ÷ 7 up to a count of 62"
    more = f"Here each pip up to it adds {percent(race.chance_per_pip)}, and each beyond it half that."
    if as_for_money and race.lead <= race.last_take:
        more = "For money, double from 3 pips short of it, and redouble from 2."
    win = decision.analysis.chances.win
    if abs(race.win - win) > _MISLEADS or not points_to_the_reply(decision, race.win):
        more = "Expect it to be 2 points out in a long race, and 5 or more in a short or low one."
    return f"Add wastage to the pips. The lead that wins 78% is {rule}, rounded down. {more}"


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
