"""The other lines that a real player would think of, each priced exactly."""

from collections.abc import Iterator
from fractions import Fraction

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.plan import Follower, Plan
from trainer.bridge.suits.planning import Line, main_line_turns, plan_line
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.steps import Kind, Step, all_steps
from trainer.bridge.suits.turn import Turn

_ROUNDS_VARIED = 3
_LOWEST_FINESSE = 8
_MOST_CARDS_TO_DUCK = 8
_MOST_LOST = Fraction(3, 10)
"""In tricks or in chance. Nobody thinks of a line that is worse than this."""


def rival_lines(
    solver: Solver, target: Target, best: Line, count: int, margin: Fraction = Fraction(0)
) -> list[Line]:
    """Up to so many lines that do worse than the best by more than the margin, the closest first.

    Each leaves the best line at one point and then plays as well as it can. Its words are complete: they
    give exactly its results.
    """
    layouts, wanted = solver.layouts, solver.wanted(target)
    chooser = Follower(solver, target, may_choose=True)

    def best_after(plan: Plan) -> Results:
        return max((results & wanted for results in chooser.front(plan, solver.start)), key=layouts.weight)

    top = layouts.value(best.results & wanted)
    least = max(top - _MOST_LOST, top / 3)
    priced = [(best_after(opening), opening) for opening in _openings(solver, target, best)]
    rivals: dict[Fraction, Line] = {}
    for results, opening in sorted(priced, key=lambda pair: -layouts.weight(pair[0])):
        value = layouts.value(results)
        if len(rivals) < count and value not in rivals and least <= value < top - margin:
            line = plan_line(solver, target, results, opening)
            if not line.left_out and line.results == results == best_after(line.plan):
                rivals[value] = line
    return list(rivals.values())


def _openings(solver: Solver, target: Target, best: Line) -> Iterator[Plan]:
    """The best plan with a switch forgotten or a step changed, and plans that begin by cashing a winner."""
    rounds = list(best.plan.rounds())
    for number, plan in enumerate(rounds):
        for forgotten in plan.switches if plan.then else ():
            kept = tuple(switch for switch in plan.switches if switch != forgotten)
            yield _joined(rounds[:number], plan._replace(switches=kept))
    for number, turn in enumerate(main_line_turns(solver, target, best)[:_ROUNDS_VARIED]):
        for step in _natural_steps(turn, target):
            yield _joined(rounds[:number], Plan(step))
    for first in _natural_steps(solver.start, target):
        if first.kind is Kind.CASH and (after := _after_low_cards(solver.start, first)):
            yield from (Plan(first, Plan(second)) for second in _natural_steps(after, target))


def _joined(earlier: list[Plan], rest: Plan) -> Plan:
    for plan in reversed(earlier):
        rest = plan._replace(then=rest)
    return rest


def _after_low_cards(turn: Turn, cash: Step) -> Turn | None:
    turn = turn.after(cash.lead)
    while turn.trick:
        turn = turn.after(turn.legal_cards()[0])
    return None if turn.is_over or not turn.unseen.cards else turn


def _natural_steps(turn: Turn, target: Target) -> list[Step]:
    cards = turn.north + turn.south
    levels = cards.translate(turn.unseen.levels)
    rounds_left = max(len(turn.north), len(turn.south))
    can_spare_a_trick = target is None or target - turn.won < rounds_left

    def is_natural(step: Step) -> bool:
        match step.kind:
            case Kind.FINESSE | Kind.TOWARDS | Kind.RUN:
                against = sum(card > step.card for card in turn.unseen.cards)
                return step.card >= TEN or (step.card >= _LOWEST_FINESSE and against > 1)
            case Kind.FORCE:
                in_sequence = levels.count(turn.unseen.levels[step.card]) > 1
                return step.card >= TEN and (in_sequence or not (turn.north and turn.south))
            case Kind.DUCK | Kind.COVER | Kind.LEAD_LOW:
                return can_spare_a_trick and len(cards) <= _MOST_CARDS_TO_DUCK
        return step.kind is Kind.CASH

    return list(filter(is_natural, all_steps(turn)))
