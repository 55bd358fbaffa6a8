"""The daily session: reviews, follow-ups, the fixed mix and the search for weaknesses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import LEVELS, Game
from trainer.learning.events import CardKind, Role
from trainer.practice.session.deck import Card, Deck, Slot
from trainer.practice.session.plan import Plan
from trainer.practice.session.planner import Planner
from trainer.store.log import Log

OPENING_DRILLS = ("cube-action", "suit-play")
FIXED_EVERY = 5
OWN_EVERY = 3
MOST_OFF_TABLE = 0.35
"""A share of the session, which holds at every point in it."""
SUSPECT_CHANCE, WEAK_TAG_CHANCE, NEW_CHANCE = 0.75, 0.2, 0.12
"""How often a place goes to a suspected skill, a weak tag or a new card, although reviews are due."""
FEWEST_DRILLS, ANOTHER_DRILL_EVERY = 4, 3
THEORY_CHANCE, FACT_CHANCE = 0.35, 0.3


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
        return self._open_place(game)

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
        return (self._probe(choice) or self._deal(self._review(choice))) if choice else None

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
        return Slot(Role.EXTRA, card.drill, self._order(card, self.deck.schedule(card).level, plan.focus))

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
        cards = list(filter(_at_table, _of_kind(CardKind.SKILL, self._cards)))
        games = [game for game in self._games if any(card.game is game for card in cards)]
        if not games:
            return None
        asked = Counter(listing_for(slot.drill).game for slot in self._slots if slot.role is Role.FIXED)
        game = min(games, key=lambda game: asked[game] + self._rng.random())
        cards = [card for card in cards if card.game is game]
        card = self._rng.choices(cards, [card.weight for card in cards])[0]
        return Slot(Role.FIXED, card.drill, self._order(card, self._rng.choice(LEVELS)))

    def _open_place(self, game: Game) -> Slot:
        cards = [card for card in self._cards if card.game is game]
        skills = _of_kind(CardKind.SKILL, cards)
        table = [card for card in skills if _at_table(card)] or skills or cards
        if len(self._slots) < len(self._games):
            return self._deal(self._review([card for card in table if card.drill in OPENING_DRILLS] or table))
        self._open_places[game] += 1
        own_turn = self._open_places[game] % OWN_EVERY == 1
        if own_turn and (own := self.deck.scheduled(_of_kind(CardKind.OWN, cards))):
            return self._deal(own)
        return self._probe(self._cards) or self._deal(self._off_table(cards) or self._review(table))

    def _off_table(self, cards: Sequence[Card]) -> Card | None:
        """Sometimes a fact that is due, or a skill that is not asked on a board or a suit."""
        if not self._may_leave_table():
            return None
        chance = self._rng.random()
        if chance < FACT_CHANCE:
            return self.deck.scheduled(_of_kind(CardKind.FACT, cards))
        skills = [card for card in _of_kind(CardKind.SKILL, cards) if not _at_table(card)]
        return self._review(skills) if skills and chance > 1 - THEORY_CHANCE else None

    def _probe(self, cards: Sequence[Card]) -> Slot | None:
        """Often a known weakness, or a search for an unknown one, in either game.

        Places away from the table are few, so the skills that need one get it first.
        """
        if self._rng.random() >= SUSPECT_CHANCE:
            return None
        skills = _of_kind(CardKind.SKILL, cards)
        away = [card for card in skills if not _at_table(card)] if self._may_leave_table() else []
        card = self.deck.suspect(away) or self.deck.suspect(list(filter(_at_table, skills)))
        return self._deal(card, level=self.deck.testing_level(card)) if card else None

    def _review(self, cards: Sequence[Card]) -> Card:
        new = self.deck.introduce(cards) if self._rng.random() < NEW_CHANCE else None
        return new or self.deck.scheduled(cards) or self.deck.extra(cards)


def _at_table(asked: Card | Slot) -> bool:
    return listing_for(asked.drill).at_table


def _of_kind(kind: CardKind, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.kind is kind]
