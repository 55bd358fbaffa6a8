"""A race in words: the adjusted count and what it is worth, or in a short bear-off the rolls."""

from __future__ import annotations

from trainer.backgammon.features import HOME, buried
from trainer.backgammon.position import BAR, Side, pips
from trainer.backgammon.race import (
    ROUGH_RACE,
    SHORT_BEAROFF,
    AdjustedCount,
    Race,
    checkers_left,
    crossovers,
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
    really = percent(win, 0)
    if abs(race.win - win) <= _MISLEADS:
        return f"{estimate}{_too_close(decision, race.win)}."
    if own.pips <= ROUGH_RACE:
        return f"{estimate}. But counts are rough in so short a race: it is really {really}."
    if race.win < win and min(buried(race.board.roller), buried(race.board.opponent)) >= 5:
        return (
            f"{estimate}. But with so many checkers low it is partly a race of rolls: it is really {really}."
        )
    return f"{estimate}. This is one that the count gets wrong: it is really {really}."


def _too_close(decision: Decision, estimate: float) -> str:
    really = percent(decision.analysis.chances.win, 0)
    if points_to_the_reply(decision, estimate):
        return "" if really == percent(estimate, 0) else f" (really {really})"
    return f", which errs just enough to mislead here: it is really {really}"


def _by_rolls(race: Race, decision: Decision) -> str:
    roller, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    voice, clean = roller.voice, race.win_by_rolls
    if race.rolls[0] == 1:
        after_a_miss = "" if _rolls_off(roller.own) == 36 else f", and after a miss {_finishing(other)}"
        return f"Count rolls: {_finishing(roller)}{after_a_miss}."
    count = f"Count rolls: {_needs(roller)} and {_needs(other)}, "
    count += f"so with no misses {voice.pronoun} win {percent(clean, 0)}"
    if abs(clean - win) <= _MISLEADS:
        return f"{count}{_too_close(decision, clean)}."
    misser = roller if win < clean else other
    left = checkers_left(misser.own)
    misses = 36 - rolls_bearing_off(misser.own, min(left, 2))
    how = f"{misses} rolls miss at once" if misses >= 6 else f"{pips(misser.own)} pips to go"
    likelier = f"{misser.voice.pronoun} are the likelier to miss ({how})"
    one_more = roll_race(race.rolls[0] + (misser is roller), race.rolls[1] + (misser is other))
    if abs(one_more - win) < abs(clean - win):
        likelier += f", and a roll more makes it {percent(one_more, 0)}"
        return f"{count}. But {likelier}; really {voice.pronoun} win {percent(win, 0)}."
    return f"{count}. But {likelier}, so {voice.pronoun} really win {percent(win, 0)}."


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


def _wasted(view: View) -> list[Mark]:
    own, other = view.own, view.other.own
    count = AdjustedCount.of(own, other)
    stacked = [point for point, allowed in ((1, 2), (2, 2), (3, 3)) if own[point] > allowed]
    gaps = [point for point in (4, 5, 6) if not own[point] and other[point]]
    marks = view.mark(stacked, f"stack +{count.stacks}"), view.stretch(gaps, f"gap +{count.gaps}")
    return [mark for mark in marks if mark.points]


def wastage_words(view: View) -> str:
    """Such as "You add 3 for stacks on low points and 1 for extra checkers."."""
    count = AdjustedCount.of(view.own, view.other.own)
    added = [
        f"{getattr(count, part)} for {name.lower()}"
        for part, name in _WASTAGE.items()
        if getattr(count, part)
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
