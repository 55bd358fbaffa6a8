"""From the cost of a line to a verdict."""

from trainer.drills.odds.grading import BLUNDER_COST
from trainer.learning.verdict import Verdict

CLOSE_COST = 0.005


def verdict_for(cost: float, is_dominated: bool = False) -> Verdict:
    """A line that gains in no layout is never close, however rare the layouts that it loses."""
    if not cost:
        return Verdict.RIGHT
    if cost < CLOSE_COST and not is_dominated:
        return Verdict.CLOSE
    return Verdict.BLUNDER if cost >= BLUNDER_COST else Verdict.ERROR
