"""The heaviest set of results that one line can keep, without listing every line.

The lines are given as a tree. Declarer must meet every branch (a defender's play); in a branch he picks
one option (his own card); an option is a list of fronts (the next defender's plays), and he picks one
line from each. Trying those picks in turn is ruinous when the spot cards alternate. So the search asks
instead, of each contested trick in each layout, "keep it or give it up?", and prunes with conflicts:
sets of them that no line can keep together.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import inf

from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.tree import Rows, Tree

Conflict = frozenset[int]


class OutOfTimeError(Exception):
    """The search passed its deadline."""


@dataclass(slots=True)
class Budget:
    deadline: float = inf
    """In seconds of processor time."""
    nodes: int = 0

    def spend(self) -> None:
        self.nodes += 1
        self.check()

    def check(self) -> None:
        if time.process_time() > self.deadline:
            raise OutOfTimeError


@dataclass(slots=True)
class Record:
    """The best line found so far. Only a heavier one replaces it, and none can pass `limit`."""

    weight: int = -1
    results: Results = 0
    limit: float = inf


def improve(
    record: Record, tree: Tree, wanted: Results, weigh: Callable[[Results], int], budget: Budget
) -> None:
    """Raise the record to the best of the tree's lines, counting only the wanted bits."""
    ceiling = tree.ceiling & wanted
    if weigh(ceiling) <= record.weight or record.weight >= record.limit:
        return
    rows = Rows(tree, ceiling)
    # An item is the bits that exactly the same rows have: they are kept or lost together.
    items = sorted(((weigh(bits), column, bits) for column, bits in rows.columns().items()), reverse=True)
    safe = ceiling ^ sum(bits for _, _, bits in items)
    weights, columns = [weight for weight, _, _ in items], [column for _, column, _ in items]
    search = _Search(rows.hold_a_line, columns, weights, budget, record.weight, record.limit)
    search.explore(rows.all, list(range(len(items))), weigh(safe), None)
    if search.best > record.weight:
        record.weight = search.best
        record.results = safe | sum(bits for _, column, bits in items if not search.survivors & ~column)


@dataclass(slots=True)
class _Search:
    """Items are numbered from the heaviest. Keeping one leaves alive only the rows of its column."""

    holds_a_line: Callable[[int], bool]
    columns: list[int]
    weights: list[int]
    budget: Budget
    best: int
    limit: float
    survivors: int = 0
    """The rows that achieve the best weight."""

    def explore(self, alive: int, undecided: list[int], kept: int, known: set[Conflict] | None) -> None:
        """Each pass tightens the bound, then keeps the items that a record must have, or branches."""
        while self.best < self.limit:
            free, undecided = self._sort_out(alive, undecided)
            kept += self._weigh(free)
            bound = _Bound(kept + self._weigh(undecided), self.weights.copy())
            if bound.weight <= self.best:
                return
            known = self._conflicts(alive, free, undecided, known)
            bound.charge_all(known)
            if bound.weight <= self.best:
                return
            together = self._gather(alive, undecided, bound, known)
            if bound.weight <= self.best:
                return
            self._try_line(alive, [*together, *undecided], kept)
            if bound.weight <= self.best:
                return
            self.budget.spend()
            needed = [item for item in together if bound.weight - bound.left[item] <= self.best]
            if needed:
                alive = self._keep(alive, needed)[-1]
            else:
                undecided = self._branch(alive, undecided, kept, known)

    def _branch(self, alive: int, undecided: list[int], kept: int, known: set[Conflict]) -> list[int]:
        """Explore keeping the most telling item; return those still open once it is given up."""
        columns = self.columns
        choice = max(undecided, key=lambda item: self.weights[item] * (alive & ~columns[item]).bit_count())
        narrowed = alive & columns[choice]
        self.explore(narrowed, undecided, kept, known)
        return [item for item in undecided if alive & columns[item] | narrowed != narrowed]

    def _sort_out(self, alive: int, items: list[int]) -> tuple[list[int], list[int]]:
        """Those that cost nothing to keep, and those still open. The impossible ones are dropped."""
        free, undecided = [], []
        for item in items:
            narrowed = alive & self.columns[item]
            if narrowed == alive:
                free.append(item)
            elif self.holds_a_line(narrowed):
                undecided.append(item)
        return free, undecided

    def _conflicts(
        self, alive: int, free: list[int], undecided: list[int], known: set[Conflict] | None
    ) -> set[Conflict]:
        """What is left of the known conflicts; at the start, the pairs that conflict."""
        if known is None:
            columns = [(item, alive & self.columns[item]) for item in undecided]
            return {
                frozenset((one, other))
                for (one, rows), (other, other_rows) in combinations(columns, 2)
                if not self.holds_a_line(rows & other_rows)
            }
        still_open = frozenset(undecided)
        not_given_up = still_open.union(free)
        return {conflict & still_open for conflict in known if conflict <= not_given_up}

    def _gather(self, alive: int, undecided: list[int], bound: _Bound, known: set[Conflict]) -> list[int]:
        """Keep items with weight left, one by one. Each failure is a new conflict, and lowers the bound."""
        together: list[int] = []
        stages = [alive]
        for item in undecided:
            while bound.left[item] and bound.weight > self.best:
                narrowed = stages[-1] & self.columns[item]
                if self.holds_a_line(narrowed):
                    together.append(item)
                    stages.append(narrowed)
                    break
                conflict = frozenset(self._culprits(item, together, stages))
                known.add(conflict)
                bound.charge(conflict)
                if any(not bound.left[other] for other in conflict if other != item):
                    together = [other for other in together if bound.left[other]]
                    stages = self._keep(alive, together)
        return together

    def _culprits(self, item: int, together: list[int], stages: list[int]) -> Iterator[int]:
        """The item, and a minimal set of those kept that shuts it out, found by bisection."""
        yield item
        rows = stages[0] & self.columns[item]
        fails = len(together)
        while self.holds_a_line(rows):
            holds = 0
            while fails - holds > 1:
                middle = (holds + fails) // 2
                if self.holds_a_line(rows & stages[middle]):
                    holds = middle
                else:
                    fails = middle
            yield together[holds]
            rows &= self.columns[together[holds]]
            fails = holds

    def _try_line(self, alive: int, items: list[int], kept: int) -> None:
        """Keep whatever still can be kept, in this order, and see whether that is a record."""
        for item in dict.fromkeys(items):
            if self.holds_a_line(narrowed := alive & self.columns[item]):
                alive = narrowed
                kept += self.weights[item]
        if kept > self.best:
            self.best, self.survivors = kept, alive

    def _keep(self, alive: int, items: list[int]) -> list[int]:
        """The rows alive before and after keeping each item in turn."""
        return [alive, *(alive := alive & self.columns[item] for item in items)]

    def _weigh(self, items: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, items))


@dataclass(slots=True)
class _Bound:
    """The most that can be kept. A conflict costs at least the least weight that its members have left."""

    weight: int
    left: list[int]

    def charge(self, conflict: Conflict) -> None:
        cost = min(map(self.left.__getitem__, conflict))
        self.weight -= cost
        for item in conflict:
            self.left[item] -= cost

    def charge_all(self, conflicts: set[Conflict]) -> None:
        """Small conflicts first, and those whose members are in few others: they spend the least."""
        demand = [0.0] * len(self.left)
        for conflict in conflicts:
            share = 3.0 ** -len(conflict)
            for item in conflict:
                demand[item] += share
        spent: set[int] = set()
        for conflict in sorted(
            conflicts, key=lambda items: (len(items), sum(map(demand.__getitem__, items)))
        ):
            if spent.isdisjoint(conflict):
                self.charge(conflict)
                spent.update(item for item in conflict if not self.left[item])
