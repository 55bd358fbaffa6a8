"""Declarer's suits in one of the player's deals, each as a problem. The recorded play is never graded.

This solves four suits, so it is for the worker.
"""

from __future__ import annotations

from dataclasses import dataclass

from trainer.bridge.deals import first_guess
from trainer.bridge.deals.deal import SUITS, Deal, left_of
from trainer.bridge.odds.cards import Suit
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.contract import Contract
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.lines.classify import ONE_POINT
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.lines.steps import WINNERS, Kind
from trainer.bridge.suits.solver import Solver
from trainer.drills.solvers import Solvers
from trainer.drills.suits.generate import is_worth_playing_for
from trainer.explain.suits.goal import MOST_TRICKS, Goal

_BOOK = 6
_FROM_THE_TOP = (*WINNERS, Kind.FORCE)
_LEAST_TEMPTING_CHANCE = 0.85
"""Where top cards are sure of the goal, nobody is tempted by a line that often fails."""
_FEWEST_CARDS = 6
"""With fewer, the suit is the defenders' to play."""


@dataclass(frozen=True, slots=True)
class DealSuit:
    """With declarer as South. The goal, the conditions and the contract's need are a first guess."""

    suit: Suit
    holding: Holding
    goal: Goal
    conditions: Conditions
    contract: Contract | None
    """Given where the goal is just what the contract seems to need from this suit."""
    west: str
    """What declarer's left-hand opponent really held."""
    has_decision: bool


def suits_of(solvers: Solvers, deal: Deal, declarer: str) -> list[DealSuit]:
    solved = {
        suit: Solver(holding, first_guess.conditions_of(deal, declarer, suit))
        for suit in SUITS
        if (holding := first_guess.holding_of(deal, declarer, suit))
    }
    tricks = {suit: solver.value(None) for suit, solver in solved.items()}
    contract = first_guess.contract_of(deal)
    found = []
    for suit, solver in solved.items():
        elsewhere = sum(tricks.values()) - tricks[suit]
        need = round(contract.level + _BOOK - elsewhere if contract else tricks[suit])
        target = _target_with_a_decision(solver, need)
        found.append(
            DealSuit(
                list(Suit)[SUITS.index(suit)],
                solver.holding,
                Goal(target) if target else MOST_TRICKS,
                solver.conditions,
                first_guess.contract_of(deal, need) if target == need else None,
                deal.holding(left_of(declarer), suit),
                target is not None,
            )
        )
    return found


def _target_with_a_decision(solver: Solver, need: int) -> int | None:
    """The nearest to the need."""
    holding = solver.holding
    if len(holding.north + holding.south) < _FEWEST_CARDS:
        return None
    targets = sorted(range(holding.rounds, 0, -1), key=lambda tricks: abs(tricks - need))
    return next((target for target in targets if _is_a_decision(solver, target)), None)


def _is_a_decision(solver: Solver, target: int) -> bool:
    """Whether a natural line loses more than a point to the best."""
    if not is_worth_playing_for(solver, target) or (best := best_line(solver, target)).plan is None:
        return False
    from_the_top = solver.value(target) == 1 and all(step.kind in _FROM_THE_TOP for step in best.steps)
    least = _LEAST_TEMPTING_CHANCE if from_the_top else 0
    rivals = alternatives(solver, target, best, 1, ONE_POINT).rivals
    return any(solver.layouts.value(rival.results & solver.wanted(target)) >= least for rival in rivals)
