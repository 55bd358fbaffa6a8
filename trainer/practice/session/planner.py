"""What every kind of session does to fill its places."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import NO_FOCUS, Game, Listing, Tags
from trainer.learning.events import CardKind, Role
from trainer.practice.session.deck import Card, Deck, Slot
from trainer.practice.session.follow_ups import FollowUps
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.worker.supply import Order
from trainer.store.log import Log

MOST_FOLLOW_UPS = 0.4
"""A share of the session, which holds at every point in it."""


class Planner(ABC):
    """Gives the slots of a session one at a time, a few ahead of the player."""

    capacity: int | None = None
    """How many it has, if they run out."""

    def __init__(self, plan: Plan, cards: Sequence[Card], deck: Deck, log: Log, rng: Random) -> None:
        self.deck = deck
        self._plan = plan
        self._cards = cards
        self._log = log
        self._rng = rng
        self._slots: list[Slot] = []
        carried_over = () if plan.focus or plan.mode is Mode.MISTAKES else cards
        skills = {(card.drill, card.skill) for card in carried_over}
        self.follow_ups = FollowUps(log, lambda drill, skill: (drill, skill) in skills)

    def next(self) -> Slot:
        self._slots.append(self._choose())
        return self._slots[-1]

    @abstractmethod
    def _choose(self) -> Slot: ...

    def _follow_up(self) -> Slot | None:
        taken = sum(bool(slot.origin) for slot in self._slots)
        return self.follow_ups.take(self._fits) if self._has_room(taken, MOST_FOLLOW_UPS) else None

    def _fits(self, follow_up: Slot) -> bool:
        """The twin and the retry of one miss are kept apart."""
        return all(slot.origin != follow_up.origin for slot in self._slots[-2:])

    def _has_room(self, taken: int, share: float) -> bool:
        return taken + 1 <= share * (len(self._slots) + 1)

    def _deal(self, card: Card, role: Role | None = None, level: int = 0) -> Slot:
        dealt_as = self.deck.deal(card)
        if card.kind is CardKind.OWN:
            return Slot(dealt_as, card.drill, card=card)
        level = self._plan.level or level or self.deck.schedule(card).level
        return Slot(role or dealt_as, card.drill, self._order(card, level), card)

    def _order(self, card: Card, level: int, focus: Tags = NO_FOCUS) -> Order:
        listing = listing_for(card.drill)
        lengths = self._plan.match_lengths if listing.game is Game.BACKGAMMON else ()
        return Order(card.drill, card.skill, level, focus_for(listing, focus or self._plan.focus), lengths)


def focus_for(drill: Listing, focus: Tags) -> Tags:
    """The part of the focus that this drill can aim at."""
    return {tag: value for tag, value in focus.items() if drill.can_aim_at(tag, value)}
