"""The idea that a holding shows, said only where the best line and its rival really bear it out."""

from trainer.bridge.suits.cards import TEN, card_of
from trainer.bridge.suits.classes.when import layouts_gained
from trainer.bridge.suits.conditions import NO_CONDITIONS
from trainer.bridge.suits.holding import NOTHING_KNOWN, rank_name
from trainer.bridge.suits.lines.alternatives import method
from trainer.bridge.suits.lines.classify import falling_pair, is_safety_play
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind
from trainer.bridge.suits.solver import MOST_TRICKS, Solver
from trainer.english import listed, percent
from trainer.explain.suits.goal import Goal

_LOW_FINESSES = (Kind.FINESSE, Kind.RUN)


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
            f"Restricted choice: holding both the {listed(map(rank_name, pair))}, a defender might have "
            "played either. So when one falls, he is less likely to have the other."
        )
    if steps[0].kind is Kind.DUCK and all(step.kind is not Kind.DUCK for step in rival.steps):
        return "Lose a trick early, with small cards: a short honour may fall, and yours are still intact."
    return (
        _eight_ever(solver, goal, line, rival)
        or _towards_honours(line, rival)
        or _order_of_play(solver, goal, line, rival)
        or _second_finesse(solver, line, rival)
    )


def _order_of_play(solver: Solver, goal: Goal, line: Line, rival: Line) -> str:
    """Where the rival gains nowhere, and loses only to a singleton or a void."""
    if not rival.steps or rival.results & ~line.results:
        return ""
    layouts, first, other = solver.layouts, line.steps[0], rival.steps[0]
    gained = layouts_gained(layouts, line.results, rival.results)
    short = [min(layouts.hands(each), key=len) for each in layouts.all_possible() if gained >> each & 1]
    name = card_name(first.card) if first.card else ""
    takes_the_same_finesse = method(solver, line.steps[1:2]) == method(solver, [other])
    if first.kind in WINNERS and other.kind in FINESSES and takes_the_same_finesse:
        is_for_every_trick = goal.target in (None, solver.holding.rounds)
        catches_an_honour = all(len(hand) == 1 and card_of(hand) > other.card for hand in short)
        if is_for_every_trick and catches_an_honour:
            return f"Cash the {name} before you finesse, in case the honour is singleton."
    if any(len(hand) > 1 for hand in short):
        return ""
    only_cashes = all(step.kind is Kind.CASH for step in (*line.steps, *rival.steps))
    if only_cashes and first.leader != other.leader:
        return f"Start with the {name}: that keeps the cards for a marked finesse if the suit breaks badly."
    levels = solver.start.unseen.levels
    if (first.kind, other.kind) == (Kind.RUN, Kind.FINESSE) and levels[first.card] == levels[other.card]:
        return f"Running the {name} saves the cards opposite, which you need if the suit breaks badly."
    return ""


def _second_finesse(solver: Solver, line: Line, rival: Line) -> str:
    if len(line.steps) < 2 or not rival.steps:
        return ""
    (first, second, *_), other = line.steps, rival.steps
    missing = solver.start.unseen.cards
    if not (first.kind in _LOW_FINESSES and second.kind in FINESSES and first.leader == second.leader):
        return ""
    if sum(card > first.card for card in missing) < 2:
        return ""
    if other[0] == first and [step.kind for step in other[1:2]] == [Kind.CASH]:
        return "Finesse twice: one finesse that loses is no reason to play for the other card to drop."
    return ""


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
