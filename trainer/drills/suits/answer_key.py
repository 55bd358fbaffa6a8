"""The answer key of a suit problem: a holding and a goal, with the best line and its rivals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from trainer.bridge.suits.cards import PARTNER, SEAT_NAMES
from trainer.bridge.suits.classify import motif_of
from trainer.bridge.suits.comparison import matchpoint_score
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.contract import Contract
from trainer.bridge.suits.holding import NOTHING_KNOWN, Holding
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.plan import Plan
from trainer.bridge.suits.planning import Line
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.words import line_in_words
from trainer.drills.contract import Json
from trainer.explain.figures import SuitDiagram
from trainer.explain.suits.comparison import Contender
from trainer.explain.suits.goal import MATCHPOINTS, Goal

QUICK_LAYOUTS = 48
QUICK_EFFORT = 600
"""A holding within both limits is solved and priced fast enough for the window's thread."""

_LEVEL_LOSSES = (0.07, 0.03)
"""The least that the chief rival loses at levels 1 and 2."""
_OPPOSITE_NAMES = {name: SEAT_NAMES[PARTNER[seat]] for seat, name in SEAT_NAMES.items()}


@dataclass(frozen=True, slots=True)
class Candidate:
    line: Line
    words: str
    value: float

    @classmethod
    def of(cls, solver: Solver, goal: Goal, line: Line) -> Candidate:
        value = solver.layouts.value(line.results & solver.wanted(goal.target))
        return cls(line, line_in_words(solver, goal.target, line), float(value))

    def named(self, name: str) -> Contender:
        return Contender(name, self.words, self.value, self.line.results, self.line.plan)

    def to_json(self) -> Json:
        return {
            "words": self.words,
            "value": self.value,
            "results": f"{self.line.results:x}",
            "plan": self.line.plan.to_json(),
            "left_out": str(self.line.left_out),
        }

    @classmethod
    def from_json(cls, stored: Json) -> Candidate:
        line = Line(int(stored["results"], 16), Plan.from_json(stored["plan"]), Fraction(stored["left_out"]))
        return cls(line, stored["words"], stored["value"])


@dataclass(frozen=True, slots=True)
class AnswerKey:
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
    conditions: Conditions = NO_CONDITIONS
    contract: Contract | None = None

    @classmethod
    def of(cls, solver: Solver, goal: Goal, lines: Sequence[Line], is_quick: bool) -> AnswerKey:
        candidates = tuple(Candidate.of(solver, goal, line) for line in lines)
        motif = motif_of(solver, goal.target, lines[0].plan)
        return cls(solver.holding, goal, motif, candidates, is_quick, conditions=solver.conditions)

    @property
    def solver(self) -> Solver:
        return solver_for(self.holding, self.conditions)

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
        facts = (*[places] * (holding.vacant != NOTHING_KNOWN), *map(str, self.conditions.facts))
        return SuitDiagram(
            holding.north,
            holding.south,
            holding.missing,
            self.goal.title,
            facts=facts,
            conditions=self.conditions,
        )

    def with_lines(self, lines: Sequence[Candidate]) -> AnswerKey:
        return replace(self, lines=tuple(lines))

    def mirrored(self) -> AnswerKey:
        """With the table turned half round: North's cards become South's, and West's become East's."""
        holding, layouts = self.holding, Layouts(self.holding, self.conditions)
        return replace(
            self,
            holding=Holding(holding.south, holding.north, (holding.vacant[1], holding.vacant[0])),
            lines=tuple(_mirrored_candidate(line, layouts) for line in self.lines),
            story=_mirrored_text(self.story),
            remarks=tuple(map(_mirrored_text, self.remarks)),
            conditions=self.conditions.mirrored(),
        )

    def at_matchpoints(self, field: Candidate) -> AnswerKey:
        """The same lines for most tricks, each scored against one of them."""
        layouts = Layouts(self.holding, self.conditions)
        scores = {
            line: matchpoint_score(layouts, line.line.results, field.line.results) for line in self.lines
        }
        ranked = sorted(self.lines, key=lambda line: -scores[line])
        lines = tuple(replace(line, value=float(scores[line])) for line in ranked)
        return replace(self, goal=MATCHPOINTS, lines=lines, field=ranked.index(field), remarks=())

    def to_json(self) -> Json:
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
            **({"conditions": self.conditions.to_json()} if self.conditions != NO_CONDITIONS else {}),
            **(self.contract.to_json() if self.contract else {}),
        }

    @classmethod
    def from_json(cls, stored: Json) -> AnswerKey:
        return cls(
            Holding(stored["north"], stored["south"], tuple(stored["vacant"])),
            Goal(stored["target"], matchpoints=stored["field"] is not None),
            Motif(stored["motif"]),
            tuple(map(Candidate.from_json, stored["lines"])),
            stored["is_quick"],
            stored["story"],
            tuple(stored["remarks"]),
            stored["field"],
            Conditions.from_json(stored["conditions"]) if "conditions" in stored else NO_CONDITIONS,
            Contract.from_json(stored) if "contract" in stored else None,
        )


def quick_solver(holding: Holding, conditions: Conditions = NO_CONDITIONS) -> Solver | None:
    """A solver that has solved the holding, if that took little work by a count that no clock affects."""
    solver = Solver(holding, conditions)
    if solver.layouts.count > QUICK_LAYOUTS:
        return None
    solver.value(None)
    return solver if solver.effort <= QUICK_EFFORT else None


def solver_for(holding: Holding, conditions: Conditions = NO_CONDITIONS) -> Solver:
    """Kept from one card to the next."""
    return kept_solver(holding, conditions)


kept_solver = lru_cache(maxsize=3)(Solver)


def _mirrored_candidate(candidate: Candidate, layouts: Layouts) -> Candidate:
    line = candidate.line
    line = replace(line, results=_mirrored_results(line.results, layouts), plan=_mirrored_plan(line.plan))
    return replace(candidate, line=line, words=_mirrored_text(candidate.words))


def _mirrored_text(text: str) -> str:
    return re.sub("|".join(_OPPOSITE_NAMES), lambda name: _OPPOSITE_NAMES[name[0]], text)


def _mirrored_results(results: Results, layouts: Layouts) -> Results:
    """Exchanging the defenders' cards numbers the layouts backwards."""
    last = layouts.count - 1
    return sum((results >> layout & layouts.one_layout) << last - layout for layout in range(layouts.count))


def _mirrored_plan(plan: Plan) -> Plan:
    switches = tuple(
        switch._replace(
            seats="".join(PARTNER[seat] for seat in switch.seats),
            plan=switch.plan and _mirrored_plan(switch.plan),
        )
        for switch in plan.switches
    )
    return Plan(
        plan.step._replace(leader=PARTNER[plan.step.leader]),
        plan.then and _mirrored_plan(plan.then),
        switches,
    )
