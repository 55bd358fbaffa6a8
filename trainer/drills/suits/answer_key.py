"""The answer key of a suit problem: a holding and a goal, with the best line and its rivals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import get_ident

from trainer.bridge.odds.cards import Suit
from trainer.bridge.suits.cards import PARTNER, SEAT_NAMES
from trainer.bridge.suits.comparison import matchpoint_score
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.contract import Contract
from trainer.bridge.suits.holding import NOTHING_KNOWN, Holding
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.lines.classify import motif_of
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import Solver
from trainer.drills.contract import Json
from trainer.explain.figures import SuitDiagram
from trainer.explain.suits.comparison import Contender
from trainer.explain.suits.goal import MATCHPOINTS, Goal

QUICK_LAYOUTS = 48
QUICK_EFFORT = 600
"""A holding within both limits is solved and priced fast enough for the window's thread."""
_ALLOWANCE_FOR_LIMITS = 2
"""Limits multiply the positions, but leave fewer lines to search in each."""

_LEVEL_LOSSES = (0.07, 0.03)
"""The least that the chief rival loses at levels 1 and 2."""
_OPPOSITE_NAMES = {name: SEAT_NAMES[PARTNER[seat]] for seat, name in SEAT_NAMES.items()}


@dataclass(frozen=True, slots=True)
class Candidate:
    line: Line
    value: float

    @classmethod
    def of(cls, solver: Solver, goal: Goal, line: Line) -> Candidate:
        return cls(line, float(solver.layouts.value(line.results & solver.wanted(goal.target))))

    @property
    def words(self) -> str:
        return self.line.words

    def named(self, name: str) -> Contender:
        return Contender(name, self.line.results, self.line.plan)

    def mirrored(self, layouts: Layouts) -> Candidate:
        plan = self.line.plan and self.line.plan.mirrored()
        return Candidate(
            Line(layouts.mirrored(self.line.results), plan, _mirrored_text(self.words)), self.value
        )

    def to_json(self) -> Json:
        return {
            "words": self.words,
            "value": self.value,
            "results": f"{self.line.results:x}",
            "plan": self.line.plan and self.line.plan.to_json(),
        }

    @classmethod
    def from_json(cls, stored: Json) -> Candidate:
        plan = stored["plan"]
        plan = Plan.from_format_1(plan) if isinstance(plan, list) else plan and Plan.from_json(plan)
        return cls(Line(int(stored["results"], 16), plan, stored["words"]), stored["value"])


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
    equals: tuple[Candidate, ...] = ()
    """Lines that are as good as the best."""
    suit: Suit = Suit.SPADES
    idea: str = ""
    """Where entries are counted. Any other line's idea is found when it is explained."""

    @classmethod
    def of(
        cls, solver: Solver, goal: Goal, lines: Sequence[Line], is_quick: bool, equals: Sequence[Line] = ()
    ) -> AnswerKey:
        candidates, ties = (
            tuple(Candidate.of(solver, goal, line) for line in each) for each in (lines, equals)
        )
        motif = motif_of(solver, goal.target, lines[0].plan)
        return cls(
            solver.holding, goal, motif, candidates, is_quick, conditions=solver.conditions, equals=ties
        )

    @property
    def solver(self) -> Solver:
        return solver_for(self.holding, self.conditions)

    @property
    def best(self) -> Candidate:
        return self.lines[0]

    @property
    def best_lines(self) -> tuple[Candidate, ...]:
        return self.best, *self.equals

    @property
    def level(self) -> int:
        loss = self.best.value - self.lines[1].value if self.lines[1:] else 1
        return 1 + sum(loss < least for least in _LEVEL_LOSSES)

    @property
    def setting(self) -> str:
        """Every assumption that the answer needs."""
        conditions, counts_entries = self.conditions, self.conditions.limits.counts_entries
        told = (
            [self.story]
            if self.story
            else [f"{each}." for each in (self.contract, *conditions.in_words()) if each]
        )
        if not self.story and self.holding.vacant != NOTHING_KNOWN:
            told.append("West has {} vacant places and East {}.".format(*self.holding.vacant))
        known = " ".join(told) or "Nothing is known about the other suits."
        if counts_entries:
            return f"{known} The defenders hold up and false-card perfectly."
        return f"{known} You have all the entries you need, and the defenders false-card perfectly."

    def diagram(self) -> SuitDiagram:
        holding = self.holding
        return SuitDiagram(
            holding.north,
            holding.south,
            holding.missing,
            self.goal.title,
            conditions=self.conditions,
            suit=self.suit,
            contract=self.contract.heading if self.contract else "",
            vacant=holding.vacant,
        )

    def with_lines(self, lines: Sequence[Candidate]) -> AnswerKey:
        return replace(self, lines=tuple(lines))

    def mirrored(self) -> AnswerKey:
        """With the table turned half round: North's cards become South's, and West's become East's."""
        holding, layouts = self.holding, Layouts(self.holding, self.conditions)
        return replace(
            self,
            holding=Holding(holding.south, holding.north, (holding.vacant[1], holding.vacant[0])),
            lines=tuple(line.mirrored(layouts) for line in self.lines),
            equals=tuple(line.mirrored(layouts) for line in self.equals),
            story=_mirrored_text(self.story),
            idea=_mirrored_text(self.idea),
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
        return replace(self, goal=MATCHPOINTS, lines=lines, field=ranked.index(field), remarks=(), equals=())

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
            "equals": [line.to_json() for line in self.equals],
            "suit": self.suit.value,
            **({"idea": self.idea} if self.idea else {}),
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
            tuple(map(Candidate.from_json, stored.get("equals", ()))),
            Suit(stored.get("suit", Suit.SPADES)),
            stored.get("idea", ""),
        )


def quick_solver(holding: Holding, conditions: Conditions = NO_CONDITIONS) -> Solver | None:
    """A solver that has solved the holding, if that took little work by a count that no clock affects."""
    solver = Solver(holding, conditions)
    allowance = 1 if conditions.limits.is_free else _ALLOWANCE_FOR_LIMITS
    if solver.layouts.count > QUICK_LAYOUTS:
        return None
    solver.value(None)
    return solver if solver.effort <= allowance * QUICK_EFFORT else None


def solver_for(holding: Holding, conditions: Conditions = NO_CONDITIONS) -> Solver:
    """Kept from one card to the next. A solver's tables are not to be shared, so each thread has its own."""
    return kept_solver(holding, conditions, get_ident())


@lru_cache(maxsize=4)
def kept_solver(holding: Holding, conditions: Conditions, thread: int) -> Solver:
    return Solver(holding, conditions)


def _mirrored_text(text: str) -> str:
    return re.sub("|".join(_OPPOSITE_NAMES), lambda name: _OPPOSITE_NAMES[name[0]], text)
