"""A race in words: the adjusted count, and what it is worth."""

from __future__ import annotations

from trainer.backgammon.features import HOME
from trainer.backgammon.position import BAR, Owner
from trainer.backgammon.race import (
    LAST_TAKE_CHANCE,
    ROUGH_RACE,
    SHORT_BEAROFF,
    AdjustedCount,
    Race,
    checkers_left,
    crossovers,
)
from trainer.english import count_of, listed, percent
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.roll_words import (
    MISLEADS,
    SLIGHT,
    by_rolls,
    is_told_in_rolls,
    low_share,
    roll_lesson,
)
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.wording import YOU, counted, really
from trainer.explain.figures import Mark, Table

_HIGH, _MOSTLY = 0.755, 0.55
_A_SLIGHT_LEAD, _A_SMALL_LEAD, _JUST_BEYOND = 0.55, 0.65, 0.83
"""In wins, by the count."""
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
    if is_told_in_rolls(decision):
        marks = tuple(
            view.mark(HOME, count_of(checkers_left(view.own), "checker")) for view in (roller, other)
        )
        return by_rolls(decision), marks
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
    by_the_count = min(max(race.win, 0.01), 0.99)
    estimate = (
        f"{opening} {standing}. At this length {race.last_take} ahead is 78% and 4 behind is 50%, "
        f"so the count says {percent(by_the_count, 0)}"
    )
    true = percent(win, 0)
    if _is_low(race, win):
        whose = "such" if low_share(race.board.roller) >= _MOSTLY else voice.other.possessive
        return (
            f"{estimate}. It is really {true}: big rolls do little for {whose} low checkers, so it is hard "
            "to catch up."
        )
    uncharged = race.win_with_lead(race.lead + own.extra_crossovers - other.extra_crossovers)
    if abs(race.win - win) > MISLEADS and abs(uncharged - win) <= SLIGHT:
        return f"{estimate}. It is really {true}, as these extra crossovers waste next to nothing."
    if abs(race.win - win) > MISLEADS:
        why = ", in so short a race" * (own.pips <= ROUGH_RACE)
        return f"{estimate}. The count is rough here{why}: it is really {true}."
    if not points_to_the_reply(decision, race.win):
        return f"{estimate}, within its own error of the line: it is really {true}."
    return f"{estimate}{really(by_the_count, win)}."


def _is_flattered(race: Race, win: float) -> bool:
    """Whether a short race's count is far out, in favour of the side with more checkers or lower ones."""
    sides = (race.board.roller, race.board.opponent)
    flattered, other = sides if race.win > win else sides[::-1]
    is_low = checkers_left(flattered) >= checkers_left(other) and low_share(flattered) > low_share(other)
    return is_low and abs(race.win - win) > MISLEADS and race.count.total <= 62


def _is_low(race: Race, win: float) -> bool:
    """Whether the count makes its usual error, against a side that stands on the lowest points."""
    return (
        SLIGHT < win - race.win <= 2 * MISLEADS
        and 0.5 < race.win < _HIGH
        and low_share(race.board.opponent) >= _MOSTLY
        and sum(race.board.opponent[5:]) < 4
    )


def race_lesson(decision: Decision, as_for_money: bool) -> str:
    race = Race(decision.roller.board)
    if is_told_in_rolls(decision):
        return roll_lesson(decision)
    rule = "the roller's count ÷ 10 + 2" if race.count.total > 62 else "(count − 5) ÷ 7 up to a count of 62"
    more = f"Here each pip up to it adds {percent(race.chance_per_pip)}, and each beyond it half that."
    says_double = race.lead >= race.last_take - (3 if decision.owner is Owner.CENTRE else 2)
    if as_for_money and race.lead <= race.last_take and says_double == decision.analysis.action.doubles:
        more = "For money, double from 3 pips short of it, and redouble from 2."
    win = decision.analysis.chances.win
    if _is_low(race, win):
        return (
            "When the side that is not on roll has most of its checkers on the three lowest points, the "
            "count flatters it. Give the roller about 4% more, and up to twice that against tall stacks."
        )
    if _is_flattered(race, win):
        return (
            "In a short race a pip count can be out by 5% or more. It flatters the side with more checkers "
            "left, or lower ones, whose big numbers are wasted."
        )
    if abs(race.win - win) > MISLEADS or not points_to_the_reply(decision, race.win):
        more = _its_bias(race, decision) or "It is out by 2 or 3% on average, and now and then by twice that."
    return f"Add wastage to the pips. The lead that wins 78% is {rule}, rounded down. {more}"


def _its_bias(race: Race, decision: Decision) -> str:
    """The scale is straight, and true chances curve. These are medians over self-play."""
    win, is_a_take = decision.analysis.chances.win, not decision.analysis.action.passes
    if is_a_take and win < race.win and LAST_TAKE_CHANCE <= race.win <= _JUST_BEYOND:
        return "At that lead and just beyond it the count runs 1 or 2% high, so a bare pass is often a take."
    return "Around 60% the count runs about 2% low, so shade a small lead upwards." * (
        win > race.win and _A_SLIGHT_LEAD <= race.win <= _A_SMALL_LEAD
    )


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
