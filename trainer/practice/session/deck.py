"""The cards that a session may ask, and which of them to ask next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from random import Random
from typing import NamedTuple

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Game, Listing, Problem
from trainer.learning.events import CardKind, Role
from trainer.learning.schedule import Schedule
from trainer.practice.progress.weaknesses import Findings
from trainer.practice.worker.supply import Order
from trainer.store import lookups
from trainer.store.log import Log

REVIEWS_AT_ONCE = 3
"""So that the problems of one review are mixed among others, and yet it is finished."""
PULL_OF_A_WEAKNESS = 0.4
SURE = 3.0
"""The suspicion beyond which a weakness gets no more practice: odds of 20 to 1."""
SUSPICION_OF_A_MATCH_MISTAKE = 0.6
A_PASS = 0.5
"""About how much suspicion a right answer removes. The model is not fitted again during a session."""
MOST_PROBES = 3
"""Of one skill in a session, so that a known weakness does not end the search for others."""


class Card(NamedTuple):
    key: str
    kind: CardKind
    game: Game
    drill: str
    skill: str
    weight: float
    """How common it is, and how central its drill."""


class Slot(NamedTuple):
    """Filled by a fresh problem if it has an order; else by a set problem, a miss or its own card."""

    role: Role
    drill: str
    order: Order | None = None
    card: Card | None = None
    """If the deck dealt it."""
    origin: str = ""
    """For a retry or a twin, the id of the miss."""
    problem: Problem | None = None


def card_kind(drill: Listing) -> CardKind:
    return CardKind.FACT if drill.is_facts else CardKind.SKILL


def skill_cards(drills: Iterable[Listing]) -> list[Card]:
    cards = []
    for drill in drills:
        kind, weight = card_kind(drill), drill.weight
        for skill in drill.skills:
            key = kind.card(drill.key, skill.key)
            cards.append(
                Card(key, kind, drill.game, drill.key, skill.key, weight * max(skill.commonness, 0.01))
            )
    return cards


def own_cards(log: Log, drills: Iterable[Listing]) -> list[Card]:
    """In the order in which they are introduced."""
    games = {drill.key: drill.game for drill in drills}
    return [
        Card(key, CardKind.OWN, games[drill], drill, skill, 1.0)
        for key, drill, skill in lookups.own_cards(log.database)
        if drill in games
    ]


class Deck:
    """Chooses among cards. A session plans a few problems ahead, so it counts those not yet answered."""

    def __init__(
        self, log: Log, findings: Callable[[], Findings], today: date, new_per_day: int, rng: Random
    ) -> None:
        self._find = findings
        self._log = log
        self._today = today
        self._new_per_day = new_per_day
        self._rng = rng
        self._schedules = log.schedules(today)
        self._match_mistakes = lookups.match_mistakes(log.database)
        self._new_today = {card for card, schedule in self._schedules.items() if schedule.started == today}
        self._dealt: Counter[str] = Counter()
        self._unanswered: Counter[str] = Counter()
        self._last: dict[Game, Card] = {}
        self._given_away: set[tuple[str, str]] = set()

    @cached_property
    def findings(self) -> Findings:
        """Fitted when first needed: flashcards and mistakes do without."""
        return self._find()

    def schedule(self, card: Card) -> Schedule:
        return self._schedules.get(card.key) or Schedule(card.key, card.drill, card.skill)

    def days_until_due(self, card: Card) -> float:
        """A new card ranks between those due today and those due tomorrow."""
        due = self.schedule(card).due
        return (due - self._today).days if due else 0.5

    def deal(self, card: Card) -> Role:
        """Notes that the card will be asked, and says why."""
        role = Role.REVIEW if self._wants_review(card) else Role.EXTRA
        self._dealt[card.key] += 1
        self._unanswered[card.key] += 1
        self._last[card.game] = card
        back_shows = listing_for(card.drill).back_shows
        self._given_away = set(back_shows(card.skill) if back_shows else ())
        return Role.OWN if card.kind is CardKind.OWN else role

    def answered(self, card: Card) -> None:
        self._unanswered -= Counter([card.key])

    def refresh(self, key: str) -> None:
        """After an attempt on this card, or an undo."""
        self._schedules.pop(key, None)
        self._schedules |= self._log.schedules(self._today, key)

    def scheduled(self, cards: Sequence[Card]) -> Card | None:
        """One that is due, weakest first; or a new one, when little is due and the daily limit allows."""
        due = self._not_given_away(list(filter(self._wants_review, cards)))
        due = sorted(due, key=self._urgency, reverse=True)[:REVIEWS_AT_ONCE]
        others = [card for card in due if card != self._last.get(card.game)]
        if others and others[0].kind is not CardKind.SKILL:
            return others[0]
        if others:
            return self._rng.choice(others) if any(self._dealt[card.key] for card in others) else others[0]
        return self.introduce(cards)

    def introduce(self, cards: Sequence[Card]) -> Card | None:
        """The commonest new card, if the daily limit allows. Drills take turns; match mistakes go first."""
        taken = Counter(map(CardKind.of, self._new_today))
        new = [card for card in cards if taken[card.kind] < self._new_per_day and self._is_new(card)]
        if not (new := self._not_given_away(new)):
            return None
        known = Counter(card.drill for card in cards if not self._is_new(card))
        card = new[0]
        if card.kind is not CardKind.OWN:
            card = max(
                new, key=lambda card: card.weight / (1 + known[card.drill] / 3) + 10 * self._pull(card)
            )
        self._new_today.add(card.key)
        return card

    def suspect(self, cards: Sequence[Card]) -> Card | None:
        """The skill that is likeliest to be a weakness. One that is hardly tested yet has fair odds."""
        cards = [
            card
            for card in cards
            if card != self._last.get(card.game) and self._dealt[card.key] < MOST_PROBES
        ]
        if not cards:
            return None
        card = max(
            cards,
            key=lambda card: self._suspicion(card) - (self._dealt[card.key] + self._rng.random()) * A_PASS,
        )
        return (self.introduce([card]) if self._pull(card) else None) or card

    def testing_level(self, card: Card) -> int:
        """Problems that he nearly always passes would hide a weakness. A known one keeps its own level."""
        least = self.findings.testing_levels.get(card.game, 1) if self._suspicion(card) < SURE else 1
        return max(self.schedule(card).level, least)

    def extra(self, cards: Sequence[Card]) -> Card:
        """With nothing due: any card, favouring the common, the weak and the little practised."""
        facts = [card for card in cards if card.kind is CardKind.FACT]
        least = min((self._dealt[card.key] for card in facts), default=0)
        cards = [card for card in cards if card.kind is not CardKind.FACT or self._dealt[card.key] == least]
        cards = self._not_given_away(cards)
        weights = [
            (card.weight**0.5 + self._pull(card))
            / (1 + len(self.schedule(card).recent) + 4 * self._dealt[card.key])
            for card in cards
        ]
        return self._rng.choices(cards, weights)[0]

    def _not_given_away(self, cards: list[Card]) -> list[Card]:
        """Those that the back of the last card does not answer, if there are any."""
        return [card for card in cards if (card.drill, card.skill) not in self._given_away] or cards

    def _is_new(self, card: Card) -> bool:
        schedule = self._schedules.get(card.key)
        return (schedule is None or schedule.started is None) and card.key not in self._new_today

    def _wants_review(self, card: Card) -> bool:
        if self._is_new(card):
            return False
        schedule = self.schedule(card)
        due = schedule.due is None or schedule.is_due(self._today)
        return due and self._unanswered[card.key] < schedule.passes_needed

    def _urgency(self, card: Card) -> tuple[bool, float]:
        """A review that this session has begun, then the weakest. A sound skill waits, but not for ever."""
        schedule = self.schedule(card)
        error_rate = (schedule.recent_errors + 1) / (len(schedule.recent) + 4)
        days_late = (self._today - (schedule.due or self._today)).days
        doubt = PULL_OF_A_WEAKNESS * max(self._suspicion(card), -SURE) / SURE
        return self._dealt[card.key] > 0, error_rate + doubt + days_late / 150

    def _pull(self, card: Card) -> float:
        """How much the card needs practice beyond its schedule: 0 for most."""
        return PULL_OF_A_WEAKNESS * max(self._suspicion(card), 0) / SURE

    def _suspicion(self, card: Card) -> float:
        """From the drills, and from mistakes in the player's own matches.

        A session's first card goes by its schedule alone, so that it need not wait for the model.
        """
        by_model = card.kind is CardKind.SKILL and self._dealt
        in_drills = self.findings.suspicion(card.drill, card.skill) if by_model else 0.0
        in_matches = SUSPICION_OF_A_MATCH_MISTAKE * self._match_mistakes[card.drill, card.skill]
        return min(in_drills + in_matches, SURE)
