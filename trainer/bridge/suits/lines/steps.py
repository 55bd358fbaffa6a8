"""One trick of a plan, as a player thinks of it: cash the ace, finesse the ten, run the jack."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, NORTH, PARTNER, SOUTH, TEN, Card, Hand
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.turn import Turn

LOW = NO_CARD
"""In a step: the hand's lowest card, whatever its rank."""

EIGHT = 8
"""Nobody speaks of finessing a lower card."""


class Kind(StrEnum):
    """From the most natural to the least. The values are stored with a problem."""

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
    OVERTAKE_HONOUR = "overtake honour"


WINNERS = (Kind.CASH, Kind.TO_WINNER)
FINESSES = (Kind.FINESSE, Kind.TOWARDS, Kind.RUN)

_NATURAL_ORDER = {kind: place for place, kind in enumerate(Kind)}


class Step(NamedTuple):
    kind: Kind
    leader: str
    lead: Card
    third: Card
    """What the other hand plays if second hand cannot beat it. Below the lead, it unblocks the suit."""

    @property
    def unblocks(self) -> bool:
        return self.lead > self.third > LOW

    @property
    def card(self) -> Card:
        """The card that is meant to win the trick, or to force out a higher one."""
        return max(self.lead, self.third)

    def lead_at(self, turn: Turn) -> Card:
        """The card to lead, or NO_CARD if a card that the step names has gone or is out of reach."""
        hand = turn.hand(self.leader) if turn.limits.reaches(self.leader) else b""
        if not hand or (self.third and self.third not in turn.hand(PARTNER[self.leader])):
            return NO_CARD
        return hand[0] if not self.lead else self.lead if self.lead in hand else NO_CARD

    def reply(self, partner: Hand, led: Card, second: Card) -> Card:
        """Third hand's card. Unless he is ducking, he beats second hand's card as cheaply as he can."""
        if self.third > second or (self.unblocks and led > second):
            return self.third
        lowest = partner[0] if partner else NO_CARD
        if self.kind is Kind.DUCK or led > second:
            return lowest
        return next((card for card in partner if card > second), lowest)


@lru_cache(maxsize=1 << 6)
def all_steps(turn: Turn) -> list[Step]:
    """Every different way to play the next trick, the most natural first."""
    steps = set(_free_steps(turn) if turn.limits.is_free else _limited_steps(turn))
    steps.update([step._replace(kind=Kind.COVER) for step in steps if step.kind is Kind.DUCK])
    return sorted(steps, key=lambda step: _naturalness(turn, step))


def _limited_steps(turn: Turn) -> Iterator[Step]:
    """With limits any two cards may have to be played together."""
    for seat in turn.leaders:
        leads, thirds = (
            {turn.equals(card)[-1] for card in turn.hand(side)} for side in (seat, PARTNER[seat])
        )
        yield from (step_for(turn, lead, third) for lead in leads for third in thirds or [NO_CARD])


def _free_steps(turn: Turn) -> set[Step]:
    steps = set()
    levels = turn.unseen.levels
    for seat in (SOUTH, NORTH):
        hand, partner = turn.hand(seat), turn.hand(PARTNER[seat])
        lowest = partner[0] if partner else NO_CARD
        for lead in _highest_of_equals(hand, levels):
            if lead > lowest or levels[lead] == levels[hand[0]]:
                steps.add(step_for(turn, lead, lowest))
                # A spot card is not run where its equal in the other hand can be finessed.
                above = lead if lead < TEN else _top_equal(partner, lead, levels) or lead
                higher = [card for card in _highest_of_equals(partner, levels) if card > max(above, lead)]
                steps.update(step_for(turn, lead, third) for third in higher)
    return steps


def steps_from_the_top(turn: Turn) -> list[Step]:
    """What "play from the top" may mean: the highest card, or its equal in the other hand.

    A player would not crash a bare card under its equal, so that one is led. Nor would he spend an entry
    where he can lead low to the card instead.
    """
    levels = turn.unseen.levels
    hands = {seat: turn.hand(seat) for seat in (SOUTH, NORTH) if turn.hand(seat)}
    top = max(levels[hand[-1]] for hand in hands.values())
    seats = [seat for seat, hand in hands.items() if levels[hand[-1]] == top]
    seats = [seat for seat in seats if len(hands[seat]) == 1] or seats
    free = [seat for seat in turn.leaders if not turn.limits.costs_an_entry(seat)]
    seats = [seat for seat in seats if seat in free] or seats
    lead_it, lead_to_it = (Kind.CASH, Kind.TO_WINNER) if is_winner(turn, top) else (Kind.FORCE, Kind.TOWARDS)
    steps = [
        Step(lead_it, seat, hands[seat][-1], LOW)
        if seat in (free or turn.leaders)
        else Step(lead_to_it, PARTNER[seat], LOW, hands[seat][-1])
        for seat in seats
    ]
    return sorted(steps, key=lambda step: -step.card)


def before_third_hand(turn: Turn, step: Step) -> Turn:
    """After the step's lead, with second hand following low."""
    led = turn.after(step.lead_at(turn))
    return led.after(min(filter(None, led.legal_cards())))


def only_honour_opposite(turn: Turn, leader: str) -> Card:
    """What a low lead must be meant for. No card if the other hand has a choice, or nothing."""
    high = [card for card in turn.hand(PARTNER[leader]) if card > EIGHT]
    return high[-1] if high and high[-1] >= TEN and high[0] in turn.equals(high[-1]) else NO_CARD


def step_for(turn: Turn, lead: Card, third: Card) -> Step:
    """The step that plays these two cards, or their equals."""
    seat = turn.seat_of(lead)
    hand, partner, levels = turn.hand(seat), turn.hand(PARTNER[seat]), turn.unseen.levels
    is_lead_higher = lead > third
    leads, thirds = turn.equals(lead), turn.equals(third) if partner else bytes([NO_CARD])
    lead, third = leads[-1], thirds[-1]
    led_low, third_low = hand[0] in leads, not partner or partner[0] in thirds
    if led_low and third_low and _is_small(turn, max(lead, third)):
        return Step(Kind.DUCK if partner else Kind.LEAD_LOW, seat, LOW, LOW)
    if is_lead_higher or third < lead:
        unblocked = LOW if third_low or third > lead or turn.limits.is_free else third
        return Step(_kind_of_lead(turn, lead, partner), seat, lead, unblocked)
    if turn.limits.counts_entries and lead >= TEN and levels[lead] == levels[third]:
        return Step(Kind.OVERTAKE_HONOUR, seat, lead, third)
    if not led_low:
        return Step(Kind.OVERTAKE, seat, lead, third)
    if is_winner(turn, third):
        return Step(Kind.TO_WINNER, seat, LOW, third)
    return Step(Kind.FINESSE if third < partner[-1] else Kind.TOWARDS, seat, LOW, third)


def natural_steps(turn: Turn, may_lose_a_trick: bool) -> list[Step]:
    """The steps that a player would think of."""
    cards = turn.north + turn.south
    levels = cards.translate(turn.unseen.levels)

    def is_natural(step: Step) -> bool:
        against = [card for card in turn.unseen.cards if card > step.card]
        if step.unblocks:
            return False
        if step.kind is Kind.OVERTAKE_HONOUR:
            return len(turn.hand(step.leader)) == 1 and turn.limits.costs_an_entry(PARTNER[step.leader])
        if turn.limits.counts_entries and step.kind is Kind.TO_WINNER:
            return not turn.limits.costs_an_entry(step.leader)
        if step.kind in FINESSES:
            lowest = EIGHT + (step.kind is Kind.TOWARDS)
            return step.card >= TEN or (step.card >= lowest and len(against) <= 3 and against[0] >= TEN)
        if step.kind is Kind.FORCE:
            in_sequence = levels.count(turn.unseen.levels[step.card]) > 1
            is_top = step.card == turn.hand(step.leader)[-1]
            return step.card >= TEN and is_top and (in_sequence or not (turn.north and turn.south))
        if step.kind in (Kind.DUCK, Kind.LEAD_LOW):
            return may_lose_a_trick and len(turn.unseen.cards) > 4
        partner = turn.hand(PARTNER[step.leader])
        crashes = bool(partner) and is_winner(turn, partner[0]) and len(partner) < len(turn.hand(step.leader))
        return step.kind is Kind.CASH and (not crashes or turn.limits.counts_entries)

    return list(filter(is_natural, all_steps(turn)))


def could_finesse(turn: Turn) -> bool:
    return any(step.kind in (Kind.FINESSE, Kind.RUN) and step.card > EIGHT for step in all_steps(turn))


def as_played(step: Step, turns: Collection[Turn]) -> Step:
    """The same cards under the name that is true in these positions: only a winner is cashed."""
    if not step.card or step.kind in (Kind.OVERTAKE, Kind.OVERTAKE_HONOUR):
        return step
    if all(is_winner(turn, step.card) for turn in turns):
        return step._replace(kind=Kind.CASH if step.lead else Kind.TO_WINNER)
    return step._replace(kind={Kind.CASH: Kind.FORCE, Kind.TO_WINNER: Kind.TOWARDS}.get(step.kind, step.kind))


def is_winner(turn: Turn, card: Card) -> bool:
    return card > max(turn.unseen.cards, default=NO_CARD)


def is_honour(layouts: Layouts, card: Card) -> bool:
    """Of a missing card. A run of equals that reaches down to the eight is small, whatever its top."""
    return card >= TEN and "8" not in layouts.group_of(card).ranks


def _kind_of_lead(turn: Turn, lead: Card, partner: Hand) -> Kind:
    if is_winner(turn, lead):
        return Kind.CASH
    levels = turn.unseen.levels
    return Kind.RUN if partner and levels[partner[-1]] > levels[lead] else Kind.FORCE


def _naturalness(turn: Turn, step: Step) -> tuple[int, int, int, int, str]:
    """Nobody finesses the eight when he can run the queen."""
    place = _NATURAL_ORDER[step.kind]
    if is_under_an_equal(turn, step):
        place = _NATURAL_ORDER[Kind.FORCE]
    return place, -step.card, step.lead, step.third, step.leader


def is_under_an_equal(turn: Turn, step: Step) -> bool:
    """Whether the leader holds a higher equal of the card that is finessed."""
    equal = _top_equal(turn.hand(step.leader), step.third, turn.unseen.levels)
    return step.kind is Kind.FINESSE and equal > step.third


def _is_small(turn: Turn, card: Card) -> bool:
    return not is_winner(turn, card) and (card < EIGHT or card < turn.unseen.cards[0])


def _top_equal(hand: Hand, card: Card, levels: bytes) -> Card:
    return max((other for other in hand if levels[other] == levels[card]), default=NO_CARD)


def _highest_of_equals(hand: Hand, levels: bytes) -> list[Card]:
    return list({levels[card]: card for card in hand}.values())


def has_unequal_spots(layouts: Layouts) -> bool:
    return sum(not is_honour(layouts, group.card) for group in layouts.groups) > 1
