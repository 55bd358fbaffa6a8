"""Why a line is best, in a player's classes: when it works, and where it gains on another and loses."""

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.classes.when import layouts_gained, when_it_gains, when_it_works
from trainer.bridge.suits.conditions import NO_CONDITIONS
from trainer.bridge.suits.holding import NOTHING_KNOWN, rank_name
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.lines.classify import falling_pair, is_safety_play
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind
from trainer.bridge.suits.solver import MOST_TRICKS, Solver
from trainer.english import listed, percent
from trainer.explain.suits.goal import Goal


def after_a_line(words: str, *sentences: str) -> str:
    """What follows a line that is set out as a tree begins on a row of its own."""
    return words + ("\n" if "\n" in words else " ") + " ".join(sentences)


def what_it_makes(layouts: Layouts, goal: Goal, results: Results, subject: str = "It") -> str:
    """For a target or for most tricks."""
    if goal.target is None:
        return f"{subject} takes {goal.figure(float(layouts.value(results)))} on average."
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
    layouts: Layouts, results: Results, other: Results, subject: str, with_chances: bool = True
) -> str:
    """Where the subject's results are better than the other line's, and where they are worse."""
    gains, losses = (
        where_it_gains(layouts, *pair, with_chances) for pair in ((results, other), (other, results))
    )
    if not gains:
        return ""
    if not losses:
        return f"{subject} gains {gains}, and never does worse."
    return f"{subject} gains {gains}. It does worse {losses}."


def where_it_gains(layouts: Layouts, results: Results, other: Results, with_chances: bool) -> str:
    if not (gained := layouts_gained(layouts, results, other)):
        return ""
    when = when_it_gains(layouts, results, other)
    return (
        when.clause(with_chances) if when else f"in {percent(layouts.value(gained))} of deals (see Layouts)"
    )


def moral(solver: Solver, goal: Goal, line: Line, rival: Line | None) -> str:
    """The rule of thumb that this holding shows. Empty where none quite fits."""
    steps = line.steps
    if not (steps and rival and line.plan and solver.conditions == NO_CONDITIONS):
        return ""
    if goal.target and is_safety_play(solver, goal.target):
        greedy = solver.layouts.value(solver.best_line(MOST_TRICKS) & solver.wanted(goal.target))
        return (
            "This is a safety play: it gives up some chance of an extra trick. Playing for most tricks "
            f"would make {goal.title} only {percent(greedy)} of the time."
        )
    if pair := falling_pair(solver, line.plan):
        return (
            f"Restricted choice: with the {listed(map(rank_name, pair))} doubleton a defender might have "
            "played either, so the one that falls is more often singleton."
        )
    if steps[0].kind is Kind.DUCK and all(step.kind is not Kind.DUCK for step in rival.steps):
        return "Lose a trick early, with small cards: a short honour may fall, and yours are still intact."
    if _finesses_the_lower_card_first(line, rival):
        return "With two finesses to take through one defender, finesse the lower card first."
    return _eight_ever(solver, goal, line, rival) or _towards_honours(line, rival)


def _finesses_the_lower_card_first(line: Line, rival: Line) -> bool:
    if len(line.steps) < 2 or not rival.steps:
        return False
    (first, second, *_), other = line.steps, rival.steps[0]
    through_one = all(
        step.kind in FINESSES and step.leader == first.leader for step in (first, second, other)
    )
    return through_one and first.card < min(second.card, other.card)


def _eight_ever(solver: Solver, goal: Goal, line: Line, rival: Line) -> str:
    holding = solver.holding
    only_the_queen = [rank for rank in holding.missing if rank in "AKQJ"] == ["Q"]
    if not only_the_queen or holding.vacant != NOTHING_KNOWN or goal.target not in (None, holding.rounds):
        return ""
    finesses, rival_finesses = (any(s.kind in FINESSES for s in each.steps) for each in (line, rival))
    held = len(holding.north + holding.south)
    if held == 8 and finesses and not rival_finesses:
        return "Eight ever, nine never: with eight cards, finesse for the queen."
    if held == 9 and rival_finesses and not finesses:
        return "Eight ever, nine never: with nine cards, play for the queen to drop."
    return ""


def _towards_honours(line: Line, rival: Line) -> str:
    towards = {step.card for step in line.steps if step.kind is Kind.TOWARDS and step.card > TEN}
    if any(step.lead in towards and step.kind not in WINNERS for step in rival.steps):
        return "Lead towards an honour, not from it, so that a defender has to play before it does."
    return ""
