"""Why a line is best, in a player's classes: when it works, and where it gains on another and loses."""

import re
from itertools import zip_longest

from trainer.bridge.suits.cards import NEXT_SEAT, PARTNER, SEAT_NAMES, TEN
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.classes.when import ANY_LAYOUT, layouts_gained, when_it_gains, when_it_works
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.steps import FINESSES, Step
from trainer.english import listed, percent
from trainer.explain.suits.goal import MOST_TRICKS, Goal
from trainer.explain.suits.ideas.holdings import above
from trainer.explain.suits.ideas.point import Point

_LONGEST_CHIEF = 15
"""In words. A longer list, and one that is not even whole, is left to the table of layouts."""
_A_FREAK = 0.005
_A_REAL_GUESS = 0.48
"""What the other line must win, as a share of what this one does."""


def after_a_line(words: str, *sentences: str) -> str:
    """What follows a line that is set out as a tree begins on a row of its own."""
    return words + ("\n" if "\n" in words else " ") + " ".join(sentences)


def what_it_makes(layouts: Layouts, goal: Goal, results: Results, subject: str = "It") -> str:
    """For a target or for most tricks."""
    if goal.target is None:
        return _on_average(layouts, results, subject)
    makes, chance = f"{subject} makes {goal.title}", layouts.value(results & layouts.trick(goal.target))
    if chance == 1:
        return f"{makes} however the cards lie."
    when, often = when_it_works(layouts, results, goal.target), f"{makes} {percent(chance)} of the time"
    if when is None:
        return f"{often}."
    if when.fails:
        return f"{often}, failing {'only ' * (when.is_whole and chance > 0.75)}{when.clause()}."
    if not when.is_whole:
        return f"{often}, {when.clause(with_chances=len(when.parts) > 2)}."
    return f"{makes} {when.clause()}." if len(when.parts) == 1 else f"{often}: {when.clause()}."


def _on_average(layouts: Layouts, results: Results, subject: str) -> str:
    targets = range(layouts.holding.rounds, 0, -1)
    chances = [(n, chance) for n in targets if 0 < (chance := layouts.value(results & layouts.trick(n))) < 1]
    average = f"{subject} averages {MOST_TRICKS.figure(float(layouts.value(results)))}"
    if not chances:
        return f"{subject} makes {Goal(int(layouts.value(results))).title} however the cards lie."
    (most, chance), *fewer = chances
    often = [f"{NUMBERS[most]} {percent(chance)} of the time"]
    often += [f"at least {NUMBERS[tricks]} {percent(chance)}" for tricks, chance in fewer[:1]]
    return f"{average}, making {listed(often)}."


def gains_and_losses(
    layouts: Layouts, line: Line, other: Line, subjects: tuple[str, str], fault: Point | None = None
) -> str:
    """Where a line does better than another, unless its fault has told that, and where it does worse."""
    if brief := in_brief(fault, layouts, line.results, other.results, subjects):
        return brief
    pairs = zip_longest(line.steps, other.steps)
    ours, theirs = next((pair for pair in pairs if pair[0] != pair[1]), (None, None))
    gains = gains_after(fault, layouts, line.results, other.results, onside(ours, theirs))
    losses = where_it_gains(layouts, other.results, line.results, about=onside(theirs, ours))
    return ledger(subjects, gains, losses, ever_loses=bool(other.results & ~line.results))


def in_brief(
    fault: Point | None, layouts: Layouts, results: Results, other: Results, subjects: tuple[str, str]
) -> str:
    """Where a list of each side's layouts would say nothing more."""
    if not (fault and fault.tells_both_sides):
        return _beyond_a_guess(layouts, results, other, subjects[0]) or _less_a_toss_up(
            layouts, results, other, subjects
        )
    won, lost = (
        percent(layouts.value(layouts_gained(layouts, *pair)))
        for pair in ((results, other), (other, results))
    )
    return f"{subjects[0]} gains on {won} of deals, and {subjects[1].lower()} on {lost}."


def _beyond_a_guess(layouts: Layouts, results: Results, other: Results, subject: str) -> str:
    """Where all that the other line wins, this one wins with the defenders' cards exchanged."""
    gained, lost = results & ~other, other & ~results
    is_even = layouts.weights == layouts.weights[::-1] and layouts.value(
        lost
    ) >= _A_REAL_GUESS * layouts.value(gained)
    if not is_even or (matched := layouts.mirrored(lost)) & ~gained:
        return ""
    gains = where_it_gains(layouts, gained & ~matched, 0)
    when = when_it_gains(layouts, matched, 0)
    is_one = (
        when and when.is_whole and len(when.parts) == 1 and not re.search(",|breaks", when.parts[0].words)
    )
    holding = when.parts[0].words.partition(" has ")[2] if when and is_one else ""
    level = f": each picks up {holding} on one side only" * bool(holding)
    return gains and f"{subject} gains {gains}. Otherwise the two plays are level{level}."


def _less_a_toss_up(layouts: Layouts, results: Results, other: Results, subjects: tuple[str, str]) -> str:
    """Where the two lines do equally well with the two missing honours split."""
    pair = above(layouts.holding.missing, TEN)
    together = sum(
        1 << each
        for each in layouts.all_possible()
        if any(set(pair) <= set(hand) for hand in layouts.hands(each))
    )
    gained, lost = layouts_gained(layouts, results, other), layouts_gained(layouts, other, results)
    if len(pair) != 2 or not 0 < layouts.value(gained & ~together) == layouts.value(lost & ~together):
        return ""
    gains, losses = (where_it_gains(layouts, each & together, 0) for each in (gained, lost))
    against = f", and {subjects[1].lower()} gains {losses}" * bool(losses)
    split = f"With the {listed(map(rank_name, pair))} split it is a toss-up which play works."
    return gains and f"{split} The difference is that the better play gains {gains}{against}."


def gains_after(fault: Point | None, layouts: Layouts, results: Results, other: Results, about: str) -> str:
    """Told from the seat of the fault's example, unless that was all of them."""
    if fault and fault.names_every_loss:
        return f"in just that case ({percent(layouts.value(results & ~other))})"
    return where_it_gains(layouts, results, other, about=(fault and fault.about) or about)


def ledger(subjects: tuple[str, str], gains: str, losses: str, ever_loses: bool) -> str:
    if not gains:
        return ""
    if not ever_loses:
        return f"{subjects[0]} gains {gains}, and never does worse."
    if not losses:
        return f"{subjects[0]} gains {gains}."
    only = "only " * (losses.startswith("when ") and "%" in losses and "(about" not in losses)
    return f"{subjects[0]} gains {gains}. {subjects[1]} gains {only}{losses}."


def onside(step: Step | None, other: Step | None) -> str:
    """The defender whose holding tells best what a step gains on another."""
    if (
        step
        and step.kind in FINESSES
        and not (other and other.kind in FINESSES and other.leader == step.leader)
    ):
        return SEAT_NAMES[NEXT_SEAT[step.leader]]
    if step and other and other.kind in FINESSES and step.card > other.card:
        return SEAT_NAMES[PARTNER[NEXT_SEAT[other.leader]]]  # The lower card loses to him.
    return ""


def where_it_gains(
    layouts: Layouts,
    results: Results,
    other: Results,
    among: int = ANY_LAYOUT,
    about: str = "",
    adds_up: bool = False,
) -> str:
    """Among only some layouts, chances are given only if they add up to the cost that is shown."""
    if not (gained := layouts_gained(layouts, results, other) & among):
        return ""
    when = when_it_gains(layouts, results, other, among, about)
    if among == ANY_LAYOUT and (not when or when.share < 1):
        # The chief cases alone may come to less than the other line's gains.
        clause = when.clause(with_chances=False) if when else ""
        chief = f", {clause}" * (
            0 < len(clause.split()) <= _LONGEST_CHIEF and layouts.value(gained) > _A_FREAK
        )
        return f"on {percent(layouts.value(gained))} of deals{chief}"
    return when.clause(with_chances=among == ANY_LAYOUT or (adds_up and when.is_whole)) if when else ""
