"""What the suit drills share."""

from abc import abstractmethod
from dataclasses import replace
from random import Random
from typing import ClassVar, TypeVar

from trainer.bridge.suits.conditions import NO_CONDITIONS
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import SOLVER_NAME
from trainer.drills.contract import NO_FOCUS, Drill, Json, Preferences, Problem, Tags
from trainer.drills.solvers import Solvers
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import draw_key
from trainer.drills.suits.data import SuitData
from trainer.drills.suits.generate import near_twins
from trainer.drills.suits.table_problems import at_the_other_scoring, deal_any_keys
from trainer.errors import InputError

_HOLDINGS_TRIED = 12
"""Before the bank is turned to. It bounds the time that a rare motif takes."""
_BANKED_TRIED = 60

Data = TypeVar("Data", bound=SuitData)


class SuitDrill(Drill[Data]):
    is_slow_to_explain = True

    def problem(self, data: Data) -> Problem[Data]:
        motif = data.key.motif.value
        return Problem(self.key, motif, data.key.level, SOLVER_NAME, data, {"motif": motif})

    def caption(self, problem: Problem[Data]) -> str:
        return f"{self.clipboard(problem)}, {problem.data.key.goal.title.lower()}"

    def clipboard(self, problem: Problem[Data]) -> str:
        return problem.data.key.holding.text(problem.data.language)

    def identity(self, problem: Problem[Data]) -> object:
        key = problem.data.key
        as_dealt = key.holding.north, key.holding.south, *key.holding.vacant
        turned = key.holding.south, key.holding.north, *key.holding.vacant[::-1]
        conditions = key.conditions if as_dealt < turned else key.conditions.mirrored()
        return [
            min(as_dealt, turned),
            key.goal.title,
            *[conditions.to_json()] * (conditions != NO_CONDITIONS),
        ]

    def picture(self, problem: Problem[Data]) -> frozenset[str]:
        holding = problem.data.key.holding
        return frozenset((holding.north, holding.south))

    def tailor(self, problem: Problem[Data], preferences: Preferences) -> Problem[Data]:
        return replace(problem, data=replace(problem.data, language=preferences.language))


def described(key: AnswerKey) -> Json:
    """The fields that `describe` gives for every suit drill."""
    return {
        "north": key.holding.north or "-",
        "south": key.holding.south or "-",
        "vacant": list(key.holding.vacant),
        "suit": key.suit.value,
        "target": key.goal.target,
        "conditions": key.conditions.to_json(),
        "contract": key.contract and key.contract.to_json(),
        "motif": key.motif.value,
        "line": key.best.words,
        "value": key.best.value,
    }


class MotifDrill(SuitDrill[Data]):
    """Generated holdings, with a skill for each motif."""

    fewest_lines: ClassVar[int]

    @abstractmethod
    def pose(self, key: AnswerKey, rng: Random) -> Problem[Data]: ...

    def fitted(self, key: AnswerKey, rng: Random) -> AnswerKey | None:
        """An answer key cut down to size. None rejects it."""
        return key

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[Data]:
        wanted = focus.get("motif", skill)
        if wanted not in self.listing.focus_options["motif"]:
            raise InputError(f"the drill {self.key} has no skill {wanted!r}")
        for _ in range(0 if solvers.bank_only else _HOLDINGS_TRIED):
            for key in deal_any_keys(rng, lambda motif: motif == wanted):
                if (
                    key.level == level
                    and len(key.lines) >= self.fewest_lines
                    and (fit := self.fitted(key, rng))
                ):
                    return self.pose(fit, rng)
        for _ in range(_BANKED_TRIED):
            key = draw_key(Motif(wanted), level, rng)
            if fit := self.fitted(key, rng):
                return self.pose(fit, rng)
        return self.pose(key, rng)

    def always_has_a_twin(self, problem: Problem[Data]) -> bool:
        """A problem set at pairs returns at teams, and the other way round."""
        return bool(problem.data.key.contract and problem.data.key.story)

    def twin(self, problem: Problem[Data], rng: Random, solvers: Solvers) -> Problem[Data]:
        key = problem.data.key
        if (other := at_the_other_scoring(key)) and len(other.lines) >= self.fewest_lines:
            return self.pose(other, rng)
        if (
            not solvers.bank_only
            and not key.goal.matchpoints
            and key.conditions == NO_CONDITIONS
            and not key.contract
        ):
            twins = [twin for twin in near_twins(key, rng) if len(twin.lines) >= self.fewest_lines]
            should_differ = rng.random() < 0.5
            if twins:
                twin = min(twins, key=lambda twin: _starts_alike(twin, key) == should_differ)
                return self.pose(twin, rng)
        return self.make(problem.skill, problem.level, rng, solvers)


def _starts_alike(one: AnswerKey, other: AnswerKey) -> bool:
    first, second = ([step[:2] for step in key.best.line.steps[:2]] for key in (one, other))
    return first == second
