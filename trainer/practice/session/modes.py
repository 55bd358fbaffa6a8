"""The planners of the sessions that the player chooses, and which planner a plan gets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random

from trainer.drills.catalogue import CATALOGUE, drill_for, listing_for
from trainer.drills.contract import LEVELS, Game, Listing
from trainer.errors import InputError
from trainer.learning.events import CardKind, Role
from trainer.practice.session.deck import Card, Deck, Slot, own_cards, skill_cards
from trainer.practice.session.mix import Mix
from trainer.practice.session.plan import Mode, Plan, UnitPlan
from trainer.practice.session.planner import Planner, focus_for
from trainer.store import lookups
from trainer.store.log import Log

COMMONEST = 6
"""A unit chooses among so many of its new cards."""


class Chosen(Planner):
    """Flashcards, or the drills that the player chose, which take turns."""

    def __init__(self, plan: Plan, cards: Sequence[Card], deck: Deck, log: Log, rng: Random) -> None:
        super().__init__(plan, cards, deck, log, rng)
        if all(card.kind is CardKind.FACT for card in self._cards):
            self.capacity = len(self._cards)

    def _choose(self) -> Slot:
        if follow_up := self._follow_up():
            return follow_up
        cards = self._cards if self.capacity else self._cards_of_next_drill()
        if self._plan.skill or self._plan.focus:
            return self._deal(self.deck.extra(cards), Role.CUSTOM)
        return self._deal(self.deck.scheduled(cards) or self.deck.extra(cards))

    def _cards_of_next_drill(self) -> list[Card]:
        asked = Counter(slot.drill for slot in self._slots)
        drills = dict.fromkeys(card.drill for card in self._cards)
        drill = min(drills, key=lambda drill: asked[drill] + self._rng.random())
        return [card for card in self._cards if card.drill == drill]


class OneUnit(Chosen):
    """Its set problems, then its skills in turn. What is missed comes back in the daily reviews."""

    def __init__(self, plan: Plan, unit: UnitPlan, deck: Deck, log: Log, rng: Random) -> None:
        shown = unit.example.drill, unit.example.skill
        cards = [
            card
            for card in skill_cards(map(listing_for, dict(unit.skills)))
            if (card.drill, card.skill) in unit.skills
            and not (card.kind is CardKind.FACT and (card.drill, card.skill) == shown)
        ]
        super().__init__(plan, cards, deck, log, rng)
        self._set_problems = list(unit.set_problems)

    def _choose(self) -> Slot:
        if self._set_problems:
            problem = self._set_problems.pop(0)
            is_known = lookups.has_seen(self._log.database, drill_for(problem.drill).fingerprint(problem))
            return Slot(Role.REDO if is_known else Role.CUSTOM, problem.drill, problem=problem)
        asked = Counter(slot.card for slot in self._slots)
        cards = self._cards_of_next_drill()
        least = min(asked[card] for card in cards)
        cards = sorted((card for card in cards if asked[card] == least), key=lambda card: -card.weight)
        new = [card for card in cards if self.deck.schedule(card).started is None]
        return self._deal(self.deck.extra(new[:COMMONEST] or cards), Role.CUSTOM)


class Mistakes(Planner):
    """The latest misses and the player's own positions, in turn. Those not yet put right come first."""

    def __init__(self, plan: Plan, cards: Sequence[Card], deck: Deck, log: Log, rng: Random) -> None:
        super().__init__(plan, cards, deck, log, rng)
        skills = {(card.drill, card.skill) for card in self._cards}
        newest: dict[str, lookups.Miss] = {}
        for miss in lookups.latest_misses(log.database):
            if (miss.drill, miss.skill) in skills and CardKind.of(miss.card) is not CardKind.OWN:
                newest.setdefault(miss.fingerprint, miss)
        own = [card for card in self._cards if card.kind is CardKind.OWN]
        self._queue: list[Slot | Card] = []
        for put_right in (False, True):
            retries = [
                Slot(Role.RETRY, miss.drill, origin=miss.attempt)
                for miss in newest.values()
                if miss.put_right == put_right
            ]
            positions = [card for card in own if deck.schedule(card).recent.endswith("+") == put_right]
            if put_right:
                rng.shuffle(retries)
                rng.shuffle(positions)
            self._queue += filter(None, chain.from_iterable(zip_longest(retries, positions)))
        self.capacity = len(self._queue)
        if not self._queue:
            raise InputError("there are no mistakes to go over yet")

    def _choose(self) -> Slot:
        mistake = self._queue[len(self._slots) % len(self._queue)]
        return mistake if isinstance(mistake, Slot) else self._deal(mistake)


class OwnCards(Planner):
    """Each card once: those that are due, then the new ones, then the rest."""

    def __init__(self, plan: Plan, cards: Sequence[Card], deck: Deck, log: Log, rng: Random) -> None:
        super().__init__(plan, (), deck, log, rng)
        if not cards:
            raise InputError("there are no cards to drill here")
        self.capacity = len(cards)
        self._queue = sorted(rng.sample(cards, len(cards)), key=deck.days_until_due)

    def _choose(self) -> Slot:
        return self._deal(self._queue[len(self._slots) % len(self._queue)])


def planner_for(plan: Plan, games: Sequence[Game], deck: Deck, log: Log, rng: Random) -> Planner:
    if plan.level not in (None, *LEVELS):
        raise InputError(f"there is no level {plan.level}; the levels are 1, 2 and 3")
    if plan.unit:
        return OneUnit(plan, plan.unit, deck, log, rng)
    if plan.mode is Mode.CARDS:
        wanted = set(plan.cards)
        cards = [card for card in own_cards(log, CATALOGUE.values()) if card.key in wanted]
        return OwnCards(plan, cards, deck, log, rng)
    if plan.mode is Mode.MISTAKES:
        return Mistakes(plan, _cards_for(plan, games, log, with_own=True), deck, log, rng)
    if plan.drills or plan.skill or plan.focus or plan.mode is Mode.FLASHCARDS:
        return Chosen(plan, _cards_for(plan, games, log, with_own=False), deck, log, rng)
    return Mix(plan, _cards_for(plan, games, log, with_own=True), deck, log, rng)


def _cards_for(plan: Plan, games: Sequence[Game], log: Log, with_own: bool) -> list[Card]:
    drills = _drills_for(plan, games)
    cards = skill_cards(drills)
    if with_own:
        cards += own_cards(log, drills)
    if plan.skill:
        cards = [card for card in cards if card.skill == plan.skill]
        if not cards:
            raise InputError(f"there is no skill {plan.skill!r} in these drills")
    elif not (cards := _not_suspended(cards, log)):
        raise InputError("every skill of this session is suspended; resume one in Settings")
    return cards


def _not_suspended(cards: Sequence[Card], log: Log) -> list[Card]:
    suspended = log.suspended()
    return [card for card in cards if (card.drill, card.skill) not in suspended]


def _drills_for(plan: Plan, games: Sequence[Game]) -> list[Listing]:
    """A drill or a focus that the player chose outranks the switches for the games."""
    drills = [listing_for(key) for key in dict.fromkeys(plan.drills)] or list(CATALOGUE.values())
    if plan.mode is Mode.FLASHCARDS:
        drills = [drill for drill in drills if drill.is_facts]
    if plan.focus and not plan.drills:
        aiming = [drill for drill in drills if focus_for(drill, plan.focus)]
        drills = [drill for drill in aiming if focus_for(drill, plan.focus) == plan.focus] or aiming
    elif not plan.drills:
        drills = [drill for drill in drills if drill.game in games]
    if not drills:
        raise InputError("no drill has problems of this kind")
    return drills
