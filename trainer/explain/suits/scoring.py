"""A contract's lines side by side: the safest, and the best at total points, at IMPs and for most tricks."""

import time
from fractions import Fraction
from math import inf
from typing import NamedTuple

from trainer.bridge.suits.comparison import matchpoint_score
from trainer.bridge.suits.contract import Contract, best_for_imps, best_for_score, imps_against, total_points
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.line import line_for
from trainer.bridge.suits.search import OutOfTimeError
from trainer.bridge.suits.solver import MOST_TRICKS, Solver
from trainer.bridge.suits.summary import TIME_LIMIT
from trainer.english import listed, percent

_PURPOSES = ("safety", "total points", "IMPs", "most tricks")


class ScoredLine(NamedTuple):
    words: str
    chance: Fraction
    """Of making the contract."""
    mean_score: Fraction
    imps: Fraction
    matchpoints: Fraction
    """The last two are against the safest line."""

    @property
    def figures(self) -> str:
        figures = f"makes {percent(self.chance)}, mean score {float(self.mean_score):+.1f}"
        if self.imps or self.matchpoints != Fraction(1, 2):
            return f"{figures}, {float(self.imps):+.2f} IMPs, {percent(self.matchpoints)} at matchpoints"
        return figures


class ContractLines(NamedTuple):
    """Where one line is best for several purposes, it stands in each place."""

    safest: ScoredLine
    total_points: ScoredLine
    imps: ScoredLine
    most_tricks: ScoredLine

    def titles(self) -> dict[ScoredLine, str]:
        """Each different line, with what it is best for."""
        purposes: dict[ScoredLine, list[str]] = {}
        for line, purpose in zip(self, _PURPOSES, strict=True):
            purposes.setdefault(line, []).append(purpose)
        return {line: f"Best for {listed(names)}" for line, names in purposes.items()}


def contract_lines(solver: Solver, contract: Contract) -> ContractLines | None:
    """None if the time limit stops the solver first."""
    solver.budget.deadline = time.process_time() + TIME_LIMIT
    try:
        return _contract_lines(solver, contract)
    except OutOfTimeError:
        return None
    finally:
        solver.budget.deadline = inf


def _contract_lines(solver: Solver, contract: Contract) -> ContractLines:
    layouts = solver.layouts
    for_score, for_imps = best_for_score(solver, contract), best_for_imps(solver, contract)
    safest = solver.best_line(contract.need)
    points, imps = total_points(solver, contract), imps_against(solver, contract, safest)

    def scored(results: Results) -> ScoredLine:
        return ScoredLine(
            line_for(solver, MOST_TRICKS, results).words,
            layouts.value(results & solver.wanted(contract.need)),
            points.value(results),
            imps.value(results),
            matchpoint_score(layouts, results, safest),
        )

    lines = safest, for_score.results, for_imps.results, solver.best_line(MOST_TRICKS)
    found = {results: scored(results) for results in set(lines)}
    return ContractLines(*(found[results] for results in lines))
