"""A contract's lines side by side: the safest, and the best at total points, at IMPs and for most tricks."""

import time
from fractions import Fraction
from math import inf
from typing import NamedTuple

from trainer.bridge.suits.comparison import matchpoint_score
from trainer.bridge.suits.contract import Contract, best_for_imps, best_for_score, imps_against, total_points
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.line import line_for
from trainer.bridge.suits.pricing import Play
from trainer.bridge.suits.search import OutOfTimeError
from trainer.bridge.suits.solver import MOST_TRICKS, Solver
from trainer.bridge.suits.summary import TIME_LIMIT
from trainer.english import listed, percent
from trainer.explain.figures import Figure, Paragraph, Table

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


def scores(solver: Solver, contract: Contract) -> tuple[Figure, ...]:
    lines = contract_lines(solver, contract)
    if lines is None:
        return (Paragraph(f"The lines for {contract.name} were not found within {TIME_LIMIT:g} seconds."),)
    titles = dict(zip("ABCD", lines.titles().items(), strict=False))
    rows = tuple(
        (
            letter,
            percent(line.chance),
            f"{float(line.mean_score):+.0f}",
            f"{float(line.imps):+.2f}",
            percent(line.matchpoints),
        )
        for letter, (line, _) in titles.items()
    )
    note = "The score is the mean. IMPs and the share of a top are against a table that plays line A."
    return (
        Table(str(contract), ("Line", "Makes", "Score", "IMPs", "Top"), rows, (), note),
        *(Paragraph(f"{letter}. {title}: {line.words}") for letter, (line, title) in titles.items()),
    )


def score_of_play(play: Play, contract: Contract) -> Paragraph:
    solver = play.solver
    points = play.best_pay(total_points(solver, contract))
    imps = play.best_pay(imps_against(solver, contract, solver.best_line(contract.need)))
    return Paragraph(
        f"With the best play after them, your cards score {float(points):+.0f} on average, "
        f"or {float(imps):+.2f} IMPs against the safest line."
    )
