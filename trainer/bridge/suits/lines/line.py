"""A goal's best line in words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from trainer.bridge.suits.cards import TEN, Card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.editing import spelt_out, trimmed
from trainer.bridge.suits.lines.follower import Follower
from trainer.bridge.suits.lines.openings import natural_openings, opened
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.planner import Planner
from trainer.bridge.suits.lines.steps import EIGHT, FINESSES, WINNERS, Kind, Step
from trainer.bridge.suits.lines.wording import plan_in_words
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.turn import Turn

_PLAIN_ENOUGH = 7.0
"""The cost of a plan beyond which an equal line may be simpler: a little over that of two finesses."""
_TIES_TRIED = 3
_MOST_LAYOUTS_FOR_TIES = 200
_FEWER_OVERTRICKS = 2.0
_MOST_WORDS = 40


@dataclass(frozen=True, slots=True)
class Line:
    results: Results
    """Exactly what the words achieve, in the bits that count towards the goal."""
    plan: Plan | None
    words: str

    @property
    def steps(self) -> list[Step]:
        return self.plan.steps if self.plan else []

    @property
    def first_try(self) -> Step | None:
        """Its first finesse, or lead towards an honour."""
        return next((step for step in self.steps if step.kind in FINESSES), None)

    @property
    def first_winners(self) -> set[Card]:
        """Those that it cashes before any other play."""
        return {step.card for step in takewhile(lambda step: step.kind in WINNERS, self.steps)}

    @property
    def only_cashes(self) -> bool:
        """Whatever the defenders play, short of a show-out."""
        return all(step.kind in WINNERS for step in self.steps) and not self.has_a_condition

    @property
    def brief(self) -> str:
        """Without the word on a show-out, which the rules of reading make needless."""
        return re.sub(r" If [\w ]+ shows out[^.]*\.$", "", self.words)

    @property
    def heeds_a_show_out(self) -> bool:
        return self.brief != self.words

    @property
    def has_a_condition(self) -> bool:
        """On the defenders' cards, other than a show-out."""
        return bool(self.plan and any(part.cases or part.replies for part in self.plan.parts()))

    @property
    def is_short(self) -> bool:
        return "\n" not in self.words and len(self.words.split()) <= _MOST_WORDS

    @property
    def is_plain(self) -> bool:
        """Whether a player could think of it at the table: short, and never turning on a small card."""
        return self.is_short and (not self.plan or all(map(_is_plain, self.plan.parts())))


class Draft(NamedTuple):
    """A line that has its plan and not yet its words."""

    cost: float
    need: Results
    plan: Plan | None
    fixed: Mapping[Turn, Step] | None
    """A rival's chosen plays, which must be said even where they cannot succeed."""

    @classmethod
    def of(
        cls, solver: Solver, need: Results, overtricks: Results = 0, fixed: Mapping[Turn, Step] | None = None
    ) -> Draft:
        follower = Follower(solver, need, fixed)
        cost, plan = Planner(follower, overtricks).plan()
        return cls(cost, need, spelt_out(follower, trimmed(follower, plan, frozenset([solver.start]))), fixed)

    def worded(self, solver: Solver) -> Line:
        return Line(self.need, self.plan, plan_in_words(Follower(solver, self.need, self.fixed), self.plan))


def best_line(solver: Solver, target: Target) -> Line:
    """Of the lines that tie for best, the one that is simplest to say."""
    weigh, results = solver.layouts.weight, solver.best_line(target)
    first = Draft.of(solver, results & solver.wanted(target), results)
    drafts = {first.need: first}
    if first.cost > _PLAIN_ENOUGH and solver.layouts.count <= _MOST_LAYOUTS_FOR_TIES:
        for need in _ties(solver, target):
            if need not in drafts:
                tied = solver.best_keeping(need, solver.layouts.possible)
                draft = Draft.of(solver, need, tied)
                penalty = _FEWER_OVERTRICKS * (weigh(tied) < weigh(results))
                drafts[need] = draft._replace(cost=draft.cost + penalty)
            if len(drafts) > _TIES_TRIED:
                break
    return min(drafts.values(), key=lambda draft: draft.cost).worded(solver)


def line_for(solver: Solver, target: Target, results: Results) -> Line:
    """Results that no line beats everywhere, such as the best at matchpoints, put into words."""
    return Draft.of(solver, results & solver.wanted(target), results).worded(solver)


def _ties(solver: Solver, target: Target) -> Iterator[Results]:
    """The results of each natural opening that can lead to the best figure."""
    top = solver.value(target)
    failed: set[tuple[Step, ...]] = set()
    for opening in natural_openings(solver, target):
        if opening.ignores_honours:
            continue
        need = None if opening.steps[:-1] in failed else opened(solver, target, opening).best(top)
        if need is None:
            failed.add(opening.steps)
        else:
            yield need


def _is_plain(plan: Plan) -> bool:
    step = plan.step

    def forks(rest: Plan | None) -> bool:
        return rest is not None and any(each.cases or each.held or each.lost for each in rest.parts())

    conditions = [condition for case in plan.cases for condition in case.conditions]
    return (
        not plan.replies
        and step.kind not in (Kind.COVER, Kind.OVERTAKE, Kind.LEAD_LOW)
        and (step.kind not in FINESSES or step.card >= EIGHT)
        and (step.kind is not Kind.FORCE or step.card >= TEN)
        and len(plan.cases) < 2
        and not any(forks(rest) for rest in (plan.held, plan.lost, *(case.plan for case in plan.cases)))
        and all(min(each.fourth or each.second) > EIGHT for each in conditions)
        and all(min(each.fourth) > step.card for each in conditions if each.second and each.fourth)
    )
