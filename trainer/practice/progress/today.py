"""What the Today screen shows."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.learning.events import CardKind
from trainer.practice.progress.weaknesses import Weakness
from trainer.store import lookups
from trainer.store.log import Log


class Today(NamedTuple):
    due: int
    """Skills and own positions."""
    facts_due: int
    streak: int
    answered_today: int
    attempts: int
    """First attempts, ever."""
    weaknesses: tuple[Weakness, ...]


def today_for(log: Log, games: Sequence[Game], day: date, weaknesses: tuple[Weakness, ...]) -> Today:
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
        weaknesses=weaknesses,
    )
