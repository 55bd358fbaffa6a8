"""The idea that a solved line turns on."""

from fractions import Fraction

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.steps import WINNERS, Kind
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import MOST_TRICKS, Solver, Target

ONE_POINT = Fraction(1, 100)

_FINESSES = (Kind.FINESSE, Kind.RUN)


def motif_of(solver: Solver, target: Target, plan: Plan | None) -> Motif:
    if plan and any(step.kind is Kind.DUCK for step in plan.steps[:2]):
        return Motif.DUCKING
    if is_safety_play(solver, target):
        return Motif.SAFETY_PLAY
    if plan is None:
        return Motif.FINESSE_OR_DROP
    if falling_pair(solver, plan):
        return Motif.RESTRICTED_CHOICE
    top = max(solver.start.north + solver.start.south)
    missing = solver.start.unseen.cards
    for step in plan.steps[:3]:
        finessed_against = sum(step.card < card < top for card in missing)
        if step.kind in _FINESSES and finessed_against > 1:
            return Motif.DOUBLE_FINESSE if finessed_against == 2 else Motif.DEEP_FINESSE
        if step.kind is Kind.TOWARDS or (step.kind is Kind.FINESSE and top < max(missing, default=0)):
            return Motif.LEADING_TOWARDS
    return Motif.FINESSE_OR_DROP


def is_safety_play(solver: Solver, target: Target) -> bool:
    """The line for most tricks would put the target at risk, and more than the target is possible."""
    if target is None or target == solver.holding.rounds or not solver.value(target + 1):
        return False
    greedy = solver.layouts.value(solver.best_line(MOST_TRICKS) & solver.wanted(target))
    return solver.value(target) - greedy >= ONE_POINT


def falling_pair(solver: Solver, plan: Plan) -> str:
    """Two equal honours, if the plan finesses against one when the other falls under a winner."""
    pairs = {group.card: group.ranks for group in solver.layouts.groups if len(group.ranks) == 2}
    for rest in plan.main_line():
        for conditions, after in rest.cases if rest.step.kind in WINNERS else ():
            fallen = {card for condition in conditions for card in condition.second + condition.fourth}
            if after and after.steps[-1].kind in _FINESSES and len(fallen) == 1:
                (card,) = fallen
                if card in pairs and TEN <= card < rest.step.card and after.steps[-1].card < card:
                    return pairs[card]
    return ""
