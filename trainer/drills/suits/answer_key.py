"""A holding with a goal, solved: the best line and its rivals. It is the answer key of a suit problem."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from trainer.bridge.suits.classify import motif_of
from trainer.bridge.suits.comparison import matchpoint_score
from trainer.bridge.suits.holding import NOTHING_KNOWN, Holding
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.plan import Plan
from trainer.bridge.suits.planning import Line
from trainer.bridge.suits.solver import SOLVER_NAME, Solver
from trainer.bridge.suits.words import line_in_words
from trainer.drills.contract import Problem
from trainer.drills.suits.goal import MATCHPOINTS, Goal
from trainer.explain.figures import SuitDiagram

QUICK_LAYOUTS = 48
QUICK_EFFORT = 600
"""A holding within both limits is solved and priced fast enough for the window's thread."""

_LEVEL_LOSSES = (0.07, 0.03)
"""The least that the chief rival loses at levels 1 and 2."""


@dataclass(frozen=True, slots=True)
class Candidate:
    line: Line
    words: str
    value: float

    @classmethod
    def of(cls, solver: Solver, goal: Goal, line: Line) -> Candidate:
        value = solver.layouts.value(line.results & solver.wanted(goal.target))
        return cls(line, line_in_words(solver, goal.target, line), float(value))

    def to_json(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "value": self.value,
            "results": f"{self.line.results:x}",
            "plan": self.line.plan.to_json(),
            "left_out": str(self.line.left_out),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Candidate:
        line = Line(int(stored["results"], 16), Plan.from_json(stored["plan"]), Fraction(stored["left_out"]))
        return cls(line, stored["words"], stored["value"])


@dataclass(frozen=True, slots=True)
class Study:
    holding: Holding
    goal: Goal
    motif: Motif
    lines: tuple[Candidate, ...]
    """The best, its chief rival, then any others."""
    is_quick: bool
    story: str = ""
    """What the vacant places are known from."""
    remarks: tuple[str, ...] = ()
    """For the explanation: what the bidding or one spot card changes."""
    field: int | None = None
    """At matchpoints, which of the lines everybody else takes."""

    @classmethod
    def of(cls, solver: Solver, goal: Goal, lines: Sequence[Line], is_quick: bool) -> Study:
        candidates = tuple(Candidate.of(solver, goal, line) for line in lines)
        return cls(solver.holding, goal, motif_of(solver, goal.target, lines[0].plan), candidates, is_quick)

    @property
    def best(self) -> Candidate:
        return self.lines[0]

    @property
    def level(self) -> int:
        loss = self.best.value - self.lines[1].value if self.lines[1:] else 1
        return 1 + sum(loss < least for least in _LEVEL_LOSSES)

    @property
    def setting(self) -> str:
        """Every assumption that the answer needs."""
        known = self.story or "Nothing is known about the other suits."
        if not self.story and self.holding.vacant != NOTHING_KNOWN:
            known = "West has {} vacant places and East {}.".format(*self.holding.vacant)
        return f"{known} You have all the entries you need, and the defenders false-card perfectly."

    def diagram(self) -> SuitDiagram:
        holding = self.holding
        places = "Vacant places: West {}, East {}".format(*holding.vacant)
        facts = (places,) if holding.vacant != NOTHING_KNOWN else ()
        return SuitDiagram(holding.north, holding.south, holding.missing, self.goal.title, facts=facts)

    def with_lines(self, lines: Sequence[Candidate]) -> Study:
        return replace(self, lines=tuple(lines))

    def at_matchpoints(self, field: Candidate) -> Study:
        """The same lines for most tricks, each scored against one of them."""
        layouts = Layouts(self.holding)
        scores = {
            line: matchpoint_score(layouts, line.line.results, field.line.results) for line in self.lines
        }
        ranked = sorted(self.lines, key=lambda line: -scores[line])
        lines = tuple(replace(line, value=float(scores[line])) for line in ranked)
        return replace(self, goal=MATCHPOINTS, lines=lines, field=ranked.index(field), remarks=())

    def problem(self, drill: str, **more: Any) -> Problem:
        motif = self.motif.value
        return Problem(drill, motif, self.level, SOLVER_NAME, {**self.to_json(), **more}, {"motif": motif})

    def to_json(self) -> dict[str, Any]:
        return {
            "north": self.holding.north,
            "south": self.holding.south,
            "vacant": list(self.holding.vacant),
            "target": self.goal.target,
            "motif": self.motif.value,
            "lines": [line.to_json() for line in self.lines],
            "is_quick": self.is_quick,
            "story": self.story,
            "remarks": list(self.remarks),
            "field": self.field,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Study:
        return cls(
            Holding(stored["north"], stored["south"], tuple(stored["vacant"])),
            Goal(stored["target"], matchpoints=stored["field"] is not None),
            Motif(stored["motif"]),
            tuple(map(Candidate.from_json, stored["lines"])),
            stored["is_quick"],
            stored["story"],
            tuple(stored["remarks"]),
            stored["field"],
        )


def quick_solver(holding: Holding) -> Solver | None:
    """A solver that has solved the holding, if that took little work by a count that no clock affects."""
    solver = Solver(holding)
    if solver.layouts.count > QUICK_LAYOUTS:
        return None
    solver.value(None)
    return solver if solver.effort <= QUICK_EFFORT else None


@lru_cache(maxsize=3)
def solver_for(holding: Holding) -> Solver:
    """Kept from one card to the next."""
    return Solver(holding)
