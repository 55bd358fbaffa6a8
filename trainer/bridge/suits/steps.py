"""One trick of a plan, as a player thinks of it: cash the ace, finesse the ten, run the jack."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, NORTH, PARTNER, SOUTH, Card, Hand
from trainer.bridge.suits.turn import Turn

LOW = NO_CARD
"""In a step: the hand's lowest card, whatever its rank."""

_SMALLEST_NAMED = 8


class Kind(StrEnum):
    """From the most natural to the least."""

    CASH = "cash"
    TO_WINNER = "to winner"
    FINESSE = "finesse"
    TOWARDS = "towards"
    RUN = "run"
    FORCE = "force"
    DUCK = "duck"
    COVER = "cover"
    LEAD_LOW = "lead low"
    OVERTAKE = "overtake"


_NATURAL_ORDER = {kind: place for place, kind in enumerate(Kind)}


class Step(NamedTuple):
    kind: Kind
    leader: str
    lead: Card
    third: Card
    """What the other hand plays if second hand cannot beat it."""

    @property
    def card(self) -> Card:
        """The card that is meant to win the trick, or to force out a higher one."""
        return max(self.lead, self.third)

    def lead_from(self, leader: Hand, partner: Hand) -> Card:
        """The card to lead, or NO_CARD if a card that the step names has gone."""
        if (
            not leader
            or (self.third and self.third not in partner)
            or (self.lead and self.lead not in leader)
        ):
            return NO_CARD
        return self.lead or leader[0]

    def reply(self, partner: Hand, led: Card, second: Card) -> Card:
        """Third hand's card. Unless he is ducking, he beats second hand's card as cheaply as he can."""
        if self.third > second:
            return self.third
        lowest = partner[0] if partner else NO_CARD
        if self.kind is Kind.DUCK or led > second:
            return lowest
        return next((card for card in partner if card > second), lowest)


def all_steps(turn: Turn) -> list[Step]:
    """Every different way to play the next trick, the most natural first."""
    steps = set()
    levels = turn.unseen.levels
    for seat in (SOUTH, NORTH):
        hand, partner = turn.hand(seat), turn.hand(PARTNER[seat])
        lowest = partner[0] if partner else NO_CARD
        for lead in _highest_of_equals(hand, levels):
            if lead > lowest or levels[lead] == levels[hand[0]]:
                steps.add(step_for(turn, lead, lowest))
                higher = [card for card in _highest_of_equals(partner, levels) if levels[card] > levels[lead]]
                steps.update(step_for(turn, lead, third) for third in higher)
    steps.update([step._replace(kind=Kind.COVER) for step in steps if step.kind is Kind.DUCK])
    return sorted(steps, key=lambda step: _naturalness(turn, step))


def step_for(turn: Turn, lead: Card, third: Card) -> Step:
    """The step that plays these two cards, or their equals."""
    seat = turn.seat_of(lead)
    hand, partner, levels = turn.hand(seat), turn.hand(PARTNER[seat]), turn.unseen.levels
    lead, third = _top_equal(hand, lead, levels), _top_equal(partner, third, levels)
    led_low = levels[lead] == levels[hand[0]]
    if led_low and (not partner or levels[third] == levels[partner[0]]) and _is_small(turn, max(lead, third)):
        return Step(Kind.DUCK if partner else Kind.LEAD_LOW, seat, LOW, LOW)
    if levels[third] <= levels[lead]:
        return Step(_kind_of_lead(turn, lead, partner), seat, lead, LOW)
    if not led_low:
        return Step(Kind.OVERTAKE, seat, lead, third)
    if _is_winner(turn, third):
        return Step(Kind.TO_WINNER, seat, LOW, third)
    return Step(Kind.FINESSE if third < partner[-1] else Kind.TOWARDS, seat, LOW, third)


def _kind_of_lead(turn: Turn, lead: Card, partner: Hand) -> Kind:
    if _is_winner(turn, lead):
        return Kind.CASH
    levels = turn.unseen.levels
    return Kind.RUN if partner and levels[partner[-1]] > levels[lead] else Kind.FORCE


def _naturalness(turn: Turn, step: Step) -> tuple[int, int, int, int, str]:
    """Honours from the short hand come first, and nobody finesses the eight when he can run the queen."""
    hand, place = turn.hand(step.leader), _NATURAL_ORDER[step.kind]
    if step.kind is Kind.FINESSE and _top_equal(hand, step.third, turn.unseen.levels) > step.third:
        place = _NATURAL_ORDER[Kind.FORCE]
    return place, len(hand), -step.card, step.lead, step.leader


def _is_winner(turn: Turn, card: Card) -> bool:
    return card > max(turn.unseen.cards, default=NO_CARD)


def _is_small(turn: Turn, card: Card) -> bool:
    return not _is_winner(turn, card) and (card < _SMALLEST_NAMED or card < turn.unseen.cards[0])


def _top_equal(hand: Hand, card: Card, levels: bytes) -> Card:
    return max((other for other in hand if levels[other] == levels[card]), default=NO_CARD)


def _highest_of_equals(hand: Hand, levels: bytes) -> list[Card]:
    return list({levels[card]: card for card in hand}.values())
