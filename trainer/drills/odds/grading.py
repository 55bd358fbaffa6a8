"""The answer keys. A decision costs the chance given up; an estimate passes within its tolerance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.drills.contract import Grade, Json, Unit
from trainer.drills.estimates import as_typed, grade_number
from trainer.drills.questions import Choices, Estimate
from trainer.english import percent
from trainer.learning.verdict import Verdict

BLUNDER_COST = 0.15


def tolerance_hint(tolerance: float) -> str:
    """At bridge, "points" are for high cards only."""
    return f"within {round(100 * tolerance, 1):g}% either way"


@dataclass(frozen=True, slots=True)
class ChoiceKey:
    order: tuple[str, ...]
    """The choices as they are shown."""
    chances: Mapping[str, float]
    """How often each succeeds."""

    @property
    def answer(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    def grade(self, choices: Choices, answer: str) -> Grade:
        """No verdict is "close": a problem is set only when its best choice is clear of the rest."""
        chosen, best = self.chances[choices.read(answer).key], self.chances[self.answer]
        cost, right_answer = best - chosen, choices.read(self.answer).label
        if not cost:
            return Grade(Verdict.RIGHT, 0.0, Unit.CHANCE, "", right_answer, (0.0,))
        headline = f"yours is {percent(chosen)} against {percent(best)}"
        verdict = Verdict.BLUNDER if cost >= BLUNDER_COST else Verdict.ERROR
        return Grade(verdict, cost, Unit.CHANCE, headline, right_answer, (cost,))

    def to_json(self) -> Json:
        return {"order": list(self.order), "chances": dict(self.chances)}


@dataclass(frozen=True, slots=True)
class EstimateKey:
    """Both figures run from 0 to 1."""

    chance: float
    tolerance: float

    @property
    def reply(self) -> Estimate:
        return Estimate(tolerance_hint(self.tolerance))

    @property
    def answer(self) -> str:
        return as_typed(100 * self.chance, self.reply)

    def grade(self, answer: str) -> Grade:
        return grade_number(100 * self.chance, 100 * self.tolerance, self.reply.read(answer), self.reply)

    def to_json(self) -> Json:
        return {"chance": self.chance, "tolerance": self.tolerance}


Key = ChoiceKey | EstimateKey


def read_key(stored: Json) -> Key:
    if "chances" in stored:
        return ChoiceKey(tuple(stored["order"]), stored["chances"])
    return EstimateKey(stored["chance"], stored["tolerance"])
