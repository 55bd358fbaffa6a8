"""A missed problem returns once, and a near twin of it comes too: in this session or a later one."""

from collections.abc import Callable

from trainer.drills.catalogue import listing_for
from trainer.learning.events import Attempt, Role
from trainer.practice.session.deck import Slot
from trainer.practice.worker.supply import Order
from trainer.store import lookups
from trainer.store.log import Log

RETRIES_CARRIED_OVER, TWINS_CARRIED_OVER = 12, 3
BACKLOG = 3
"""With more retries than this waiting, they go before twins."""


class FollowUps:
    def __init__(self, log: Log, wanted: Callable[[str, str], bool]) -> None:
        """Starts with what earlier sessions left owing in the drills and skills that are `wanted`."""
        misses = [miss for miss in lookups.latest_misses(log.database) if wanted(miss.drill, miss.skill)]
        retries = [miss for miss in misses if not miss.retried][:RETRIES_CARRIED_OVER]
        # A twin teaches by contrast, so only the latest misses are fresh enough to have one.
        twins = [miss for miss in misses[:TWINS_CARRIED_OVER] if not miss.twinned]
        self._waiting = [Slot(Role.RETRY, miss.drill, origin=miss.attempt) for miss in reversed(retries)]
        for miss in twins:
            self._waiting += _twin(log.attempt(miss.attempt))

    def add(self, miss: Attempt) -> None:
        if miss.role is Role.RETRY:
            return
        if miss.role not in (Role.TWIN, Role.REDO):
            self._waiting += _twin(miss)
        self._waiting.append(Slot(Role.RETRY, miss.drill, origin=miss.id))

    def add_twin(self, attempt: Attempt) -> None:
        """For a right answer whose problem is one of a pair."""
        if attempt.role not in (Role.RETRY, Role.TWIN, Role.REDO):
            self._waiting += _twin(attempt)

    def cancel(self, attempt_id: str) -> None:
        self._waiting = [slot for slot in self._waiting if slot.origin != attempt_id]

    def orders(self) -> list[Order]:
        """The next twins, to be made ahead."""
        return [slot.order for slot in self._waiting if slot.order][:TWINS_CARRIED_OVER]

    def take(self, fits: Callable[[Slot], bool]) -> Slot | None:
        ready = [slot for slot in self._waiting if fits(slot)]
        retries = [slot for slot in ready if slot.role is Role.RETRY]
        if not ready:
            return None
        slot = retries[0] if len(retries) > BACKLOG else ready[0]
        self._waiting.remove(slot)
        return slot


def _twin(miss: Attempt) -> list[Slot]:
    """None for a fact, whose neighbours are cards of their own."""
    if listing_for(miss.drill).is_facts:
        return []
    order = Order(miss.drill, miss.skill, miss.level, twin_of=miss.problem)
    return [Slot(Role.TWIN, miss.drill, order=order, origin=miss.id)]
