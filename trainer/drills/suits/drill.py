"""What `suit-play` and `suit-line` share. The solver is loaded only when a problem is made or answered."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.motifs import Motif
from trainer.drills.contract import NO_FOCUS, Drill, Preferences, Problem, Tags
from trainer.drills.solvers import Solvers
from trainer.drills.suits.answer_key import Study
from trainer.drills.suits.bank import draw_study
from trainer.drills.suits.generate import deal_studies, near_twins
from trainer.drills.suits.goal import Goal
from trainer.errors import InputError

_HOLDINGS_TRIED = 20
"""Before the bank is turned to. It bounds the time that a rare motif takes."""
_BANKED_TRIED = 10


class SuitDrill(Drill):
    """A problem's data is a stored `Study`, and whatever the drill adds to it."""

    def caption(self, problem: Problem) -> str:
        return f"{holding_of(problem).text(language_of(problem))}, {goal_of(problem).title.lower()}"

    def clipboard(self, problem: Problem) -> str:
        return holding_of(problem).text(language_of(problem))

    def identity(self, problem: Problem) -> object:
        data = problem.data
        as_dealt = [data["north"], data["south"], *data["vacant"]]
        turned = [data["south"], data["north"], *reversed(data["vacant"])]
        return [min(as_dealt, turned), goal_of(problem).title]

    def tailor(self, problem: Problem, preferences: Preferences) -> Problem:
        return replace(problem, data={**problem.data, "language": preferences.language})

    def fields(self, problem: Problem) -> dict[str, Any]:
        """What `describe` gives for every suit drill."""
        data = problem.data
        return {
            "north": data["north"] or "-",
            "south": data["south"] or "-",
            "vacant": data["vacant"],
            "target": data["target"],
            "motif": data["motif"],
            "line": data["lines"][0]["words"],
            "value": data["lines"][0]["value"],
        }


class MotifDrill(SuitDrill):
    """Generated holdings, with a skill for each motif."""

    fewest_lines: ClassVar[int]

    @abstractmethod
    def pose(self, study: Study, rng: Random) -> Problem: ...

    def wish(self, rng: Random) -> Callable[[Study], Study | None]:
        """What the next problem makes of a study, or None if it would rather have another."""
        return lambda study: study

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        wanted = focus.get("motif", skill)
        if wanted not in self.listing.focus_options["motif"]:
            raise InputError(f"the drill {self.key} has no skill {wanted!r}")
        suits = self.wish(rng)
        for _ in range(0 if solvers.bank_only else _HOLDINGS_TRIED):
            for study in deal_studies(rng, lambda motif: motif == wanted):
                if study.level == level and len(study.lines) >= self.fewest_lines and (fit := suits(study)):
                    return self.pose(fit, rng)
        for _ in range(_BANKED_TRIED):
            study = draw_study(Motif(wanted), level, rng)
            if fit := suits(study):
                return self.pose(fit, rng)
        return self.pose(study, rng)

    def twin(self, problem: Problem, rng: Random, solvers: Solvers) -> Problem:
        study = study_of(problem)
        if not solvers.bank_only and not study.goal.matchpoints:
            twins = [twin for twin in near_twins(study, rng) if len(twin.lines) >= self.fewest_lines]
            should_differ = rng.random() < 0.5
            if twins:
                twin = min(twins, key=lambda twin: _starts_alike(twin, study) == should_differ)
                return self.pose(twin, rng)
        return self.make(problem.skill, problem.level, rng, solvers)


def _starts_alike(one: Study, other: Study) -> bool:
    first, second = ([step[:2] for step in study.best.line.plan.steps[:2]] for study in (one, other))
    return first == second


def study_of(problem: Problem) -> Study:
    return Study.from_json(problem.data)


def holding_of(problem: Problem) -> Holding:
    return Holding(problem.data["north"], problem.data["south"], tuple(problem.data["vacant"]))


def goal_of(problem: Problem) -> Goal:
    return Goal(problem.data["target"], matchpoints=problem.data["field"] is not None)


def language_of(problem: Problem) -> str:
    return str(problem.data.get("language", "en"))
