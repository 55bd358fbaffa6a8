"""Why a line is best, in a player's classes: when it works, and where it gains on another and loses."""

from trainer.bridge.suits.classes.when import ANY_LAYOUT, layouts_gained, when_it_gains, when_it_works
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.english import percent
from trainer.explain.suits.goal import Goal

_WORTH_A_WORD = 0.1


def after_a_line(words: str, *sentences: str) -> str:
    """What follows a line that is set out as a tree begins on a row of its own."""
    return words + ("\n" if "\n" in words else " ") + " ".join(sentences)


def what_it_makes(layouts: Layouts, goal: Goal, results: Results, subject: str = "It") -> str:
    """For a target or for most tricks."""
    if goal.target is None:
        average = f"{subject} takes {goal.figure(float(layouts.value(results)))} on average."
        targets = range(layouts.holding.rounds, 0, -1)
        likely = next(
            (n for n in targets if layouts.value(results & layouts.trick(n)) >= _WORTH_A_WORD), None
        )
        return f"{average} {what_it_makes(layouts, Goal(likely), results)}" if likely else average
    makes, chance = f"{subject} makes {goal.title}", layouts.value(results & layouts.trick(goal.target))
    if chance == 1:
        return f"{makes} however the cards lie."
    when, often = when_it_works(layouts, results, goal.target), f"{makes} {percent(chance)} of the time"
    if when is None:
        return f"{often}."
    if when.fails:
        return f"{often}, failing only {when.clause()}."
    return f"{makes} {when.clause()}." if len(when.parts) == 1 else f"{often}: {when.clause()}."


def gains_and_losses(
    layouts: Layouts,
    results: Results,
    other: Results,
    subject: str,
    among: int = ANY_LAYOUT,
    *,
    whole_lines: bool = False,
) -> str:
    """Where the subject's results are better than the other line's, and where they are worse.

    Only a whole line is said never to do worse. A single card can win a layout that its results count as
    lost, because there the defender could have played another spot card.
    """
    gains, losses = (where_it_gains(layouts, *pair, among) for pair in ((results, other), (other, results)))
    if not gains:
        return ""
    if not losses:
        return f"{subject} gains {gains}{', and never does worse' * whole_lines}."
    return f"{subject} gains {gains}. It does worse {losses}."


def where_it_gains(layouts: Layouts, results: Results, other: Results, among: int) -> str:
    """Among only some layouts no chances are given, since they would add up to no figure shown."""
    if not layouts_gained(layouts, results, other) & among:
        return ""
    when = when_it_gains(layouts, results, other, among)
    return when.clause(with_chances=among == ANY_LAYOUT) if when else "in the cases marked under Layouts"
