"""Declarer's lines as a tree of fronts, and that tree packed into the bits of one integer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from trainer.bridge.suits.fronts import Front, achieves, undominated
from trainer.bridge.suits.layouts import Results


class Option(NamedTuple):
    """One of declarer's cards. A line takes one result from every front, and cannot pass the ceiling."""

    ceiling: Results
    fronts: list[Front]

    def achieves(self, need: Results) -> bool:
        return need & self.ceiling == need and all(achieves(front, need) for front in self.fronts)


Branch = list[Option]
"""What declarer can do about one of the defenders' plays."""


class Tree(NamedTuple):
    """A line takes one option in every branch."""

    branches: list[Branch]
    ceiling: Results

    @classmethod
    def of(cls, branches: list[Branch]) -> Tree:
        ceilings = (reduce(or_, [option.ceiling for option in branch]) for branch in branches)
        return cls(branches, reduce(and_, ceilings))


class _Fields:
    """Runs of bits, each under a guard bit. Adding `filled` carries into the guard of any run not empty."""

    def __init__(self) -> None:
        self.filled = 0
        self.guards = 0

    def close(self, start: int, rows: list[Results]) -> None:
        self.filled |= (1 << len(rows)) - (1 << start)
        self.guards |= 1 << len(rows)
        rows.append(0)


class Rows:
    """Every result in a tree that bears on the wanted bits, numbered so that a set of them is an integer."""

    def __init__(self, tree: Tree, wanted: Results) -> None:
        self._wanted = wanted
        self._rows: list[Results] = []
        fronts, options, branches = self._fields = _Fields(), _Fields(), _Fields()
        for branch in _contested(tree.branches, wanted):
            branch_start = len(self._rows)
            for option in branch:
                option_start = len(self._rows)
                for front in option:
                    front_start = len(self._rows)
                    self._rows += front
                    fronts.close(front_start, self._rows)
                options.close(option_start, self._rows)
            branches.close(branch_start, self._rows)

    def hold_a_line(self, alive: int) -> bool:
        """Whether every branch has an option whose every front has a row alive."""
        fronts, options, branches = self._fields
        dead_fronts = (alive + fronts.filled) & fronts.guards ^ fronts.guards
        live_options = (dead_fronts + options.filled) & options.guards ^ options.guards
        return (live_options + branches.filled) & branches.guards == branches.guards

    @property
    def all(self) -> int:
        return self._fields[0].filled

    def columns(self) -> dict[int, Results]:
        """The wanted bits that some row lacks, gathered under the set of rows that have them."""
        lacking = self._wanted & ~reduce(and_, (self._rows[row] for row in _set_bits(self.all)), -1)
        # A table of digits is the quickest way in Python to turn rows of bits into columns.
        width = self._wanted.bit_length()
        digits = "".join([f"{results:0{width}b}" for results in reversed(self._rows)])
        columns: dict[int, Results] = {}
        for bit in _set_bits(lacking):
            column = int(digits[width - 1 - bit :: width], 2)
            columns[column] = columns.get(column, 0) | 1 << bit
        return columns


def _contested(branches: Iterable[Branch], wanted: Results) -> Iterator[list[list[Front]]]:
    """The branches cut down to the wanted bits, leaving out whatever achieves them all."""
    for branch in branches:
        options = []
        for ceiling, fronts in branch:
            within = ceiling & wanted
            cut = [{results & within for results in front} for front in fronts]
            guesses = [undominated(front) for front in cut if within not in front]
            if within == wanted and not guesses:
                break
            options.append(guesses or [[within]])
        else:
            yield options


def _set_bits(number: int) -> list[int]:
    return [bit for bit, digit in enumerate(reversed(f"{number:b}")) if digit == "1"]
