"""A decision costs the chance of success given up; an estimate passes within its stated tolerance."""

from collections.abc import Mapping

from trainer.drills.contract import Grade, Unit
from trainer.drills.estimates import as_typed, grade_number
from trainer.drills.questions import Choices, Estimate
from trainer.explain.odds.words import percent
from trainer.learning.verdict import Verdict

BLUNDER_COST = 0.15


def tolerance_hint(tolerance: float) -> str:
    points = round(100 * tolerance, 1)
    return f"within {points:g} point{'' if points == 1 else 's'}"


def typed_percent(chance: float) -> str:
    return as_typed(100 * chance, Estimate())


def grade_decision(chances: Mapping[str, float], choices: Choices, answer: str) -> Grade:
    """No verdict is "close": a problem is set only when its best choice is clear of the rest."""
    chosen = chances[choices.read(answer).key]
    best = max(choices.options, key=lambda choice: chances[choice.key])
    cost = chances[best.key] - chosen
    if not cost:
        return Grade(Verdict.RIGHT, 0.0, Unit.CHANCE, "", best.label, (0.0,))
    headline = f"that costs {100 * cost:.1f} points: {percent(chosen)} against {percent(chances[best.key])}"
    verdict = Verdict.BLUNDER if cost >= BLUNDER_COST else Verdict.ERROR
    return Grade(verdict, cost, Unit.CHANCE, headline, best.label, (cost,))


def grade_estimate(truth: float, tolerance: float, estimate: float) -> Grade:
    """All three are chances, from 0 to 1."""
    return grade_number(100 * truth, 100 * tolerance, 100 * estimate, Estimate())
