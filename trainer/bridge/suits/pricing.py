"""What each card costs: the drop in the best result that the whole line can still reach.

A line must also answer the defenders' plays that were not made, so those stay in the tree. The costs
then add up to the line's total loss, whatever the defenders' habits.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.bridge.suits.cards import Card
from trainer.bridge.suits.layouts import Payoff, Results
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.tree import Branch, Tree
from trainer.bridge.suits.turn import Turn


@dataclass(frozen=True, slots=True)
class Play:
    """The suit played so far, with the best line that is still open to declarer."""

    solver: Solver
    target: Target
    turn: Turn
    results: Results
    """Only the bits that count towards the goal."""
    not_played: tuple[Branch, ...] = ()

    @classmethod
    def begin(cls, solver: Solver, target: Target, best: Results) -> Play:
        """`best` is a best line. While declarer keeps to it, pricing his cards needs no search."""
        return cls(solver, target, solver.start, best & solver.wanted(target))

    @property
    def value(self) -> Fraction:
        return self.solver.layouts.value(self.results)

    @property
    def chance_of_cards_seen(self) -> Fraction:
        """Of the layouts that fit them."""
        return self.solver.layouts.value(self.turn.layouts)

    def after(self, card: Card) -> Play:
        solver, turn = self.solver, self.turn.after(card)
        if not self.turn.is_declarers:
            cards = zip(self.turn.legal_cards(), solver.tree(self.turn).branches, strict=True)
            others = tuple(branch for other, branch in cards if other != card)
            return replace(self, turn=turn, not_played=self.not_played + others)
        if solver.can_achieve(turn, self.results):
            return replace(self, turn=turn)
        tree = Tree.of([*self.not_played, *solver.tree(turn).branches])
        return replace(self, turn=turn, results=solver.best_of([tree], solver.wanted(self.target)).results)

    def cost(self, card: Card) -> Fraction:
        return self.value - self.after(card).value

    def nearest(self, other: Results) -> Results:
        """The best results that are still open, as like the other line's as a tie allows."""
        wanted = self.solver.wanted(self.target)
        return self.solver.best_in_order(self._lines_left(), wanted, wanted, other)

    def best_pay(self, payoff: Payoff) -> Fraction:
        """The most that the cards played can still earn, whatever their target was."""
        return payoff.value(self.solver.best_paying(payoff, [self._lines_left()]))

    def _lines_left(self) -> Tree:
        solver, turn = self.solver, self.turn
        ahead = [solver.branch(turn)] if turn.is_declarers else solver.tree(turn).branches
        return Tree.of([*self.not_played, *ahead])

    def is_dominated(self) -> bool:
        """Whether another line does as well in every layout, and better in some."""
        return self.solver.best_keeping(self.results, self.solver.wanted(self.target)) != self.results

    def card_without_risk(self, instead_of: Card) -> Card | None:
        """A card that is sure of all that can still be had, if there is one and the given card is not."""
        solver, turn = self.solver, self.turn
        everything = solver.ceiling(turn) & solver.wanted(self.target)
        if solver.can_achieve(turn.after(instead_of), everything):
            return None
        return next(
            (card for card in solver.choices(turn) if solver.can_achieve(turn.after(card), everything)), None
        )
