"""How a session went."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Unit
from trainer.learning.events import Attempt
from trainer.learning.verdict import Verdict


class Mistake(NamedTuple):
    attempt_id: str
    title: str
    """Of its drill."""
    caption: str
    verdict: Verdict
    headline: str

    @property
    def heading(self) -> str:
        return self.caption if self.caption.startswith(self.title) else f"{self.title}: {self.caption}"


class Summary(NamedTuple):
    """Every answer of the session that stands, retries included."""

    answered: int
    errors: int
    seconds: float
    cube_decisions: int
    equity_lost: float
    mistakes: tuple[Mistake, ...]


def summarise(attempts: Sequence[Attempt]) -> Summary:
    equities = [attempt.cost for attempt in attempts if attempt.unit == Unit.EQUITY]
    missed = [attempt for attempt in attempts if not attempt.verdict.passed]
    first_misses = {attempt.fingerprint: attempt.id for attempt in reversed(missed)}.values()
    mistakes = tuple(
        Mistake(
            attempt.id, listing_for(attempt.drill).title, attempt.caption, attempt.verdict, attempt.headline
        )
        for attempt in missed
        if attempt.id in first_misses
    )
    seconds = sum(attempt.seconds for attempt in attempts)
    return Summary(len(attempts), len(missed), seconds, len(equities), sum(equities), mistakes)
