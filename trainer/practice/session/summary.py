"""How a session went."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Unit
from trainer.learning.events import Attempt
from trainer.learning.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Mistake:
    attempt_id: str
    title: str
    """Of its drill."""
    caption: str
    verdict: Verdict
    headline: str


@dataclass(frozen=True, slots=True)
class Summary:
    """Every answer of the session that stands, retries included."""

    answered: int
    errors: int
    seconds: float
    cost: Mapping[Unit, float]
    mistakes: tuple[Mistake, ...]


def summarise(attempts: Sequence[Attempt]) -> Summary:
    cost: dict[Unit, float] = defaultdict(float)
    for attempt in attempts:
        cost[Unit(attempt.unit)] += attempt.cost
    mistakes = tuple(
        Mistake(
            attempt.id, listing_for(attempt.drill).title, attempt.caption, attempt.verdict, attempt.headline
        )
        for attempt in attempts
        if not attempt.verdict.passed
    )
    seconds = sum(attempt.seconds for attempt in attempts)
    return Summary(len(attempts), len(mistakes), seconds, dict(cost), mistakes)
