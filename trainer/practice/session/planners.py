"""What each kind of session asks, place by place."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random

from trainer.drills.catalogue import CATALOGUE, drill_for, listing_for
from trainer.drills.contract import LEVELS, Game, Listing, Tags
from trainer.errors import InputError
from trainer.learning.events import CardKind, Role
from trainer.practice.session.deck import Card, Deck, Slot, own_cards, skill_cards
from trainer.practice.session.follow_ups import FollowUps
from trainer.practice.session.plan import Mode, Plan, UnitPlan
from trainer.practice.worker.supply import Order
from trainer.store import lookups
from trainer.store.log import Log

FIXED_DRILLS = ("cube-action", "suit-play")
FIXED_EVERY = 5
OWN_EVERY = 3
MOST_FOLLOW_UPS, MOST_OFF_TABLE = 0.4, 0.35
"""Shares of a session, which hold at every point in it."""
SUSPECT_CHANCE, WEAK_TAG_CHANCE, NEW_CHANCE = 0.5, 0.2, 0.05
"""How often a place goes to a suspected skill, a weak tag or a new card, although reviews are due."""
FEWEST_DRILLS, ANOTHER_DRILL_EVERY = 4, 3
COMMONEST = 6
"""A unit chooses among so many of its new cards."""
THEORY_CHANCE, FACT_CHANCE = 0.35, 0.15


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

    def _deal(self, card: Card, role: Role | None = None) -> Slot:
        dealt_as = self.deck.deal(card)
        if card.kind is CardKind.OWN:
            return Slot(dealt_as, card.drill, card=card)
        level = self._plan.level or self.deck.schedule(card).level
        return Slot(role or dealt_as, card.drill, self._order(card, level), card)

    def _order(self, card: Card, level: int) -> Order:
        listing = listing_for(card.drill)
        lengths = self._plan.match_lengths if listing.game is Game.BACKGAMMON else ()
        return Order(card.drill, card.skill, level, _focus_for(listing, self._plan.focus), lengths)


class Mix(Planner):
    """The scheduler's mix. It opens on a real problem of each game, the board first."""

    def __init__(self, plan: Plan, cards: Sequence[Card], deck: Deck, log: Log, rng: Random) -> None:
        super().__init__(plan, cards, deck, log, rng)
        self._games = [game for game in Game if any(card.game is game for card in cards)]
        self._open_places: Counter[Game] = Counter()

    def _choose(self) -> Slot:
        game = self._game()
        if len(self._slots) % FIXED_EVERY == FIXED_EVERY // 2 and (fixed := self._fixed()):
            return fixed
        if self._slots and (slot := self._other_drill(game) or self._follow_up() or self._weak_tag()):
            return slot
        return self._deal(self._card(game))

    def _other_drill(self, game: Game) -> Slot | None:
        """One that has not been asked yet, if the session is falling behind in variety."""
        slots = [slot for slot in self._slots if listing_for(slot.drill).game is game]
        asked, due = {slot.drill for slot in slots}, 1 + len(slots) // ANOTHER_DRILL_EVERY
        # The second drill is one at the table, so that a session of cubes has a take to decide.
        lacks_table = len({slot.drill for slot in slots if _at_table(slot)}) < min(2, due)
        if not slots or not (lacks_table or len(asked) < min(FEWEST_DRILLS // len(self._games), due)):
            return None
        cards = [card for card in self._cards if card.game is game and card.drill not in asked]
        anywhere = self._may_leave_table() and not lacks_table
        choice = [card for card in _of_kind(CardKind.SKILL, cards) if anywhere or _at_table(card)]
        return self._deal(self._probe(choice) or self._review(choice)) if choice else None

    def _weak_tag(self) -> Slot | None:
        """Sometimes a problem aimed at a weak score or position type. A motif is probed as a skill."""
        plans = [weak.plan for weak in self.deck.findings.named if weak.plan.focus.keys() - {"motif"}]
        if not plans or self._rng.random() >= WEAK_TAG_CHANCE:
            return None
        plan = self._rng.choice(plans)
        cards = [card for card in _of_kind(CardKind.SKILL, self._cards) if card.drill in plan.drills]
        if not cards:
            return None
        card = self.deck.extra(cards)
        order = Order(card.drill, card.skill, self.deck.schedule(card).level, plan.focus)
        return Slot(Role.EXTRA, card.drill, order)

    def _fits(self, follow_up: Slot) -> bool:
        return super()._fits(follow_up) and (_at_table(follow_up) or self._may_leave_table())

    def _game(self) -> Game:
        """The one that is behind, else either."""
        if not self._slots:
            return self._games[0]
        asked = Counter(listing_for(slot.drill).game for slot in self._slots)
        return min(self._games, key=lambda game: asked[game] + self._rng.random())

    def _may_leave_table(self) -> bool:
        return self._has_room(sum(not _at_table(slot) for slot in self._slots), MOST_OFF_TABLE)

    def _fixed(self) -> Slot | None:
        """Its skill and level owe nothing to the player's results, which makes it a check on the trend."""
        cards = [card for card in self._cards if card.drill in FIXED_DRILLS and card.kind is CardKind.SKILL]
        drills = [drill for drill in FIXED_DRILLS if any(card.drill == drill for card in cards)]
        if not drills:
            return None
        asked = Counter(slot.drill for slot in self._slots if slot.role is Role.FIXED)
        drill = min(drills, key=lambda drill: asked[drill] + self._rng.random())
        cards = [card for card in cards if card.drill == drill]
        card = self._rng.choices(cards, [card.weight for card in cards])[0]
        return Slot(Role.FIXED, drill, self._order(card, self._rng.choice(LEVELS)))

    def _card(self, game: Game) -> Card:
        cards = [card for card in self._cards if card.game is game]
        skills = _of_kind(CardKind.SKILL, cards)
        table = [card for card in skills if _at_table(card)] or skills or cards
        if len(self._slots) < len(self._games):
            return self._review([card for card in table if card.drill in FIXED_DRILLS] or table)
        self._open_places[game] += 1
        own_turn = self._open_places[game] % OWN_EVERY == 1
        if card := (own_turn and self.deck.scheduled(_of_kind(CardKind.OWN, cards))) or self._probe(
            self._cards
        ):
            return card
        if self._may_leave_table():
            chance = self._rng.random()
            if chance < FACT_CHANCE and (card := self.deck.scheduled(_of_kind(CardKind.FACT, cards))):
                return card
            if chance > 1 - THEORY_CHANCE:
                return self._review([card for card in skills if not _at_table(card)] or table)
        return self._review(table)

    def _probe(self, cards: Sequence[Card]) -> Card | None:
        """Sometimes a known weakness, or a search for an unknown one, in either game."""
        anywhere = self._may_leave_table()
        skills = [card for card in _of_kind(CardKind.SKILL, cards) if anywhere or _at_table(card)]
        return self.deck.suspect(skills) if self._rng.random() < SUSPECT_CHANCE else None

    def _review(self, cards: Sequence[Card]) -> Card:
        new = self.deck.introduce(cards) if self._rng.random() < NEW_CHANCE else None
        return new or self.deck.scheduled(cards) or self.deck.extra(cards)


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
        aiming = [drill for drill in drills if _focus_for(drill, plan.focus)]
        drills = [drill for drill in aiming if _focus_for(drill, plan.focus) == plan.focus] or aiming
    elif not plan.drills:
        drills = [drill for drill in drills if drill.game in games]
    if not drills:
        raise InputError("no drill has problems of this kind")
    return drills


def _focus_for(drill: Listing, focus: Tags) -> Tags:
    """The part of the focus that this drill can aim at."""
    return {tag: value for tag, value in focus.items() if drill.can_aim_at(tag, value)}


def _at_table(asked: Card | Slot) -> bool:
    return listing_for(asked.drill).at_table


def _of_kind(kind: CardKind, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.kind is kind]
