"""The idea that a solved line turns on."""

from fractions import Fraction

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.plan import Plan
from trainer.bridge.suits.solver import MOST_TRICKS, Solver, Target
from trainer.bridge.suits.steps import Kind

ONE_POINT = Fraction(1, 100)

_FINESSES = (Kind.FINESSE, Kind.RUN)


def motif_of(solver: Solver, target: Target, plan: Plan) -> Motif:
    if _is_safety_play(solver, target):
        return Motif.SAFETY_PLAY
    if _turns_on_a_falling_honour(solver, plan):
        return Motif.RESTRICTED_CHOICE
    top = max(solver.start.north + solver.start.south)
    missing = solver.start.unseen.cards
    for step in plan.steps[:3]:
        finessed_against = sum(step.card < card < top for card in missing)
        if step.kind in (Kind.DUCK, Kind.COVER, Kind.LEAD_LOW):
            return Motif.DUCKING
        if step.kind in _FINESSES and finessed_against > 1:
            return Motif.DOUBLE_FINESSE if finessed_against == 2 else Motif.DEEP_FINESSE
        if step.kind is Kind.TOWARDS or (step.kind is Kind.FINESSE and top < max(missing, default=0)):
            return Motif.LEADING_TOWARDS
    return Motif.FINESSE_OR_DROP


def _is_safety_play(solver: Solver, target: Target) -> bool:
    """The line for most tricks would put the target at risk, and more than the target is possible."""
    if target is None or target == solver.holding.rounds or not solver.value(target + 1):
        return False
    greedy = solver.layouts.value(solver.best_line(MOST_TRICKS) & solver.wanted(target))
    return solver.value(target) - greedy >= ONE_POINT


def _turns_on_a_falling_honour(solver: Solver, plan: Plan) -> bool:
    """One of two equal honours falls under a winner, and the plan then finesses against the other."""
    pairs = {group.card for group in solver.layouts.groups if len(group.ranks) == 2 and group.card >= TEN}
    return any(
        rest.step.kind in (Kind.CASH, Kind.TO_WINNER)
        and switch.plan
        and switch.plan.steps[-1].kind in _FINESSES
        and pairs.intersection(switch.cards)
        for rest in plan.rounds()
        for switch in rest.switches
    )
