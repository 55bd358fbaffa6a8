"""What the Today screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from trainer.drills.catalogue import CATALOGUE, listing_for
from trainer.drills.contract import Game
from trainer.learning.events import CardKind
from trainer.learning.schedule import Schedule
from trainer.learning.weakness import weakness
from trainer.store import lookups
from trainer.store.log import Log

WEAKNESSES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Weakness:
    """Counted over the skill's latest first attempts, so that one that is mended goes away."""

    drill: str
    skill: str
    title: str
    errors: int
    attempts: int


@dataclass(frozen=True, slots=True)
class Today:
    due: int
    """Skills and own positions."""
    facts_due: int
    streak: int
    answered_today: int
    attempts: int
    """First attempts, ever."""
    weaknesses: tuple[Weakness, ...]


def today_for(log: Log, games: Sequence[Game], day: date) -> Today:
    suspended = log.suspended()
    drills = {drill.key for drill in CATALOGUE.values() if drill.game in games}
    cards = [
        card
        for card in log.schedules(day).values()
        if card.drill in drills and (card.drill, card.skill) not in suspended
    ]
    due = [card.kind for card in cards if card.is_due(day)]
    return Today(
        due=len(due) - due.count(CardKind.FACT),
        facts_due=due.count(CardKind.FACT),
        streak=lookups.streak(log.database, day),
        answered_today=lookups.answered_on(log.database, day),
        attempts=lookups.first_attempts(log.database),
        weaknesses=_weaknesses(cards),
    )


def _weaknesses(cards: Sequence[Schedule]) -> tuple[Weakness, ...]:
    missed = [
        Weakness(
            card.drill,
            card.skill,
            listing_for(card.drill).skill_title(card.skill),
            card.recent_errors,
            len(card.recent),
        )
        for card in cards
        if card.kind is CardKind.SKILL and card.recent_errors
    ]
    missed.sort(key=lambda weak: weakness(weak.errors, weak.attempts), reverse=True)
    return tuple(missed[:WEAKNESSES_SHOWN])
