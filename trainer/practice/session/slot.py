"""A place in a session."""

from dataclasses import dataclass

from trainer.learning.events import Role
from trainer.practice.session.deck import Card
from trainer.practice.worker.supply import Order


@dataclass(frozen=True, slots=True)
class Slot:
    """Filled by a fresh problem if it has an order, else by the miss that it follows or by its own card."""

    role: Role
    drill: str
    order: Order | None = None
    card: Card | None = None
    """If the deck dealt it."""
    origin: str = ""
    """For a retry or a twin, the id of the miss."""
