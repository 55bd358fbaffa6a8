"""Grading a typed number: it passes within a stated tolerance. Every figure is in the unit that is typed."""

from trainer.drills.contract import Grade, Unit
from trainer.drills.questions import Estimate
from trainer.learning.verdict import Verdict

BLUNDER_TOLERANCES = 4


def as_typed(value: float, reply: Estimate) -> str:
    """A percentage to one decimal, and a plain number to two."""
    return f"{value:.{1 if reply.unit else 2}f}"


def grade_number(truth: float, tolerance: float, typed: float, reply: Estimate) -> Grade:
    """The cost of a miss is its share of the whole range."""
    shown = as_typed(truth, reply)
    # Measured from the figure as it is shown, so that the tolerance can be checked by eye.
    miss = round(abs(typed - float(shown)), 6)
    if miss <= round(tolerance, 6):
        return Grade(Verdict.RIGHT, 0.0, Unit.MISS, "", shown + reply.unit, (0.0,))
    verdict = Verdict.ERROR if miss <= round(BLUNDER_TOLERANCES * tolerance, 6) else Verdict.BLUNDER
    headline = f"{typed:g}{reply.unit} is too {'high' if typed > truth else 'low'}"
    cost = round(miss / reply.highest, 8)
    return Grade(verdict, cost, Unit.MISS, headline, shown + reply.unit, (cost,))
