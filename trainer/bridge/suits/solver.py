"""The best line for any goal, exactly."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, ConditionsError
from trainer.bridge.suits.fronts import ceiling_of
from trainer.bridge.suits.game_tree import Prospects
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.layouts import Payoff, Results
from trainer.bridge.suits.search import Record, improve
from trainer.bridge.suits.tree import Tree
from trainer.english import count_of

SOLVER_NAME = "exact suit solver 1"

_NODE_EFFORT = 10

Target = int | None
"""A number of tricks, or None for as many as possible on average."""
MOST_TRICKS: Target = None


class Solver(Prospects):
    """Weighs the lines of one holding by the chances of their layouts."""

    def __init__(self, holding: Holding, conditions: Conditions = NO_CONDITIONS) -> None:
        super().__init__(holding, conditions)
        self._records: dict[Target, Record] = {}
        self._lines: dict[Target, Results] = {}

    @property
    def effort(self) -> int:
        """A measure of the work done so far that is the same on every machine."""
        return self.fronts.size + _NODE_EFFORT * self.budget.nodes

    @cached_property
    def leads(self) -> list[Tree]:
        return [self.tree(self.start.after(card)) for card in self.choices(self.start)]

    def value(self, target: Target) -> Fraction:
        """The best chance of at least so many tricks, or the most tricks to be expected."""
        return Fraction(self._record(target).weight, self.layouts.total)

    def best_line(self, target: Target) -> Results:
        """The results of the best line. Of lines that are equal for a target, the one with most tricks."""
        most_tricks = self._record(MOST_TRICKS).results
        if self.layouts.value(most_tricks & self.wanted(target)) == self.value(target):
            return most_tricks
        if target not in self._lines:
            self._lines[target] = self.best_keeping(self.wanted(target), self.layouts.possible)
        return self._lines[target]

    def require(self, tricks: int) -> None:
        """ConditionsError, naming the cause, if no line ever makes so many tricks."""
        most = sum(bool(self.value(target)) for target in range(1, self.holding.rounds + 1))
        if tricks > most:
            stated = "; ".join(self.conditions.in_words())
            cards = f"{self.holding} ({stated})" if stated else self.holding
            goal = count_of(tricks, "trick")
            raise ConditionsError(f"no line ever makes {goal} with {cards}: the most is {most}")

    def best_paying(self, payoff: Payoff, trees: list[Tree] | None = None) -> Results:
        """The line that pays most on average, and of those the one with most tricks."""
        return self._best_first_by(payoff.weight, self.layouts.possible, payoff.counted, trees or self.leads)

    def best_of(self, trees: list[Tree], wanted: Results) -> Record:
        """The heaviest line in any of the trees."""
        return self._improve(Record(), trees, wanted, self.layouts.weight)

    def best_in_order(self, tree: Tree, wanted: Results, first: Results, then: Results) -> Results:
        """Of the tree's lines that do best on the first bits, the one that does best on the others."""
        weigh = self.layouts.weight
        priority = self.layouts.total * self.holding.rounds + 1
        record = self._improve(
            Record(), [tree], wanted, lambda bits: priority * weigh(bits & first) + weigh(bits & then)
        )
        return record.results & wanted

    def best_keeping(self, first: Results, wanted: Results) -> Results:
        """Of the lines that do best on the first bits, the one that does best on all those wanted."""
        return self._best_first_by(lambda bits: self.layouts.weight(bits & first), wanted, first, self.leads)

    def _best_first_by(
        self, first: Callable[[Results], int], wanted: Results, counted: Results, trees: list[Tree]
    ) -> Results:
        """Ties on the first weight, which looks only at the counted bits, go to the heavier line."""
        weigh = self.layouts.weight
        priority = self.layouts.total * self.holding.rounds + 1
        record = Record(priority * self._improve(Record(), trees, counted, first).weight - 1)
        self._improve(record, trees, wanted, lambda bits: priority * first(bits) + weigh(bits))
        return record.results

    def _record(self, target: Target) -> Record:
        if target not in self._records:
            record = self._most_tricks() if target is None else self.best_of(self.leads, self.wanted(target))
            self._records[target] = record
        return self._records[target]

    def _most_tricks(self) -> Record:
        """No line beats the sum of the targets' chances, and often one line is best for them all."""
        targets = [self._record(tricks) for tricks in range(1, self.holding.rounds + 1)]
        record = Record(limit=sum(target.weight for target in targets))
        everything, weigh = self.layouts.possible, self.layouts.weight
        all_at_once = ceiling_of([target.results for target in targets])
        self._improve(record, self.leads, all_at_once, weigh)
        return self._improve(record, self.leads, everything, weigh)

    def _improve(
        self, record: Record, trees: list[Tree], wanted: Results, weigh: Callable[[Results], int]
    ) -> Record:
        for tree in sorted(trees, key=lambda tree: -weigh(tree.ceiling & wanted)):
            improve(record, tree, wanted, weigh, self.budget)
        return record
