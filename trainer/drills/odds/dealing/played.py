"""Deals that are played as far as a guess, with tricks that show the count."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit, without
from trainer.bridge.odds.leads import MAJORS
from trainer.bridge.odds.play import HONOURS, Play
from trainer.bridge.suits.holding import HAND_SIZE, RANKS
from trainer.drills.odds.count import FIT, Count, CountedSuit
from trainer.drills.odds.deal import SEATS, Deal, Trick, ranks_in
from trainer.drills.odds.dealing.hands import (
    GAME_POINTS,
    LOW,
    Hands,
    Holding,
    cards_of,
    fill,
    first_that_fits,
    length_in,
    require,
    sorted_hand,
    top_tricks,
    your_points,
)

_THIN_GAME_POINTS, _SLAM_POINTS = range(22, 32), range(29, 36)
_PASSIVE_LEADS = ("JT", "T9", "98")
"""The top of one of these says little about West's length. A fourth-best card would add to the count."""


class SuitPlay(NamedTuple):
    """What has been played in that suit, and what its lines will need."""

    cashed: str = ""
    """Your winning card in each round."""
    plays: Sequence[Play] = ()
    """The defenders' cards: two for each round, and then second hand's to a round that is not over."""
    entries: str = ""
    """The seats that must still have an entry in another suit."""
    first_leader: str = ""
    """The seat that must lead the first round, where that matters."""
    tricks: int = 0
    """Those that the suit makes if the guess is right."""


def deal_with_play(rng: Random, holding: Holding, count: Count, play: SuitPlay) -> Deal:
    """Played as far as the guess. A defender shows out in each counted suit.

    The key is for the suit alone. So where a defender has winners to cash, the contract needs every trick in
    the suit; otherwise it has no level, which might call for a safety play.
    """
    return first_that_fits(lambda: _PlayedDeal(rng, holding, count, play).played())


def _top_cards(cashed: CountedSuit) -> str:
    """Yours. Nobody would cash his last stopper in a suit that has already broken badly."""
    return RANKS[: cashed.rounds + (cashed.rounds < 3)]


class _PlayedDeal:
    """One try at dealing all four hands and playing them. It raises ImpossibleError where they do not fit.

    You hold up the ace of the suit led and cash your top cards in another, if those suits are to be counted.
    In an uncounted suit you have the ace, and often the king in the other hand, to cross with.
    """

    def __init__(self, rng: Random, holding: Holding, count: Count, play: SuitPlay) -> None:
        self._rng, self._suit, self._count, self._play = rng, holding.suit, count, play
        self._counted = [counted.suit for counted in count.suits]
        self._uncounted = [suit for suit in SUITS if suit is not holding.suit and suit not in self._counted]
        rng.shuffle(self._uncounted)
        self._passive_lead = "" if count.held_up else rng.choice(_PASSIVE_LEADS)
        self._needs_the_suit = bool(count.held_up and play.tricks)
        self._hands: Hands = {seat: [] for seat in SEATS}
        self._leader = "W"
        self._tricks: list[Trick] = []
        self._deal_your_hands(holding)
        self._north, self._south = (sorted_hand(self._hands[seat]) for seat in "NS")
        self._check_shapes()
        self._deal_the_defenders()

    def played(self) -> Deal:
        if held_up := self._count.held_up:
            self._hold_up(held_up)
        else:
            self._win_the_lead(self._uncounted[0])
        for counted in self._count.suits:
            if counted != held_up:
                self._cash(counted)
        self._start_the_suit()
        require(all(self._entry_to(seat) for seat in self._play.entries))
        require(all(map(self._could_have_any_holding, Defender)))
        for suit in (*self._counted, *self._uncounted):
            # Neither a discard nor a crashed honour may have cost a trick.
            require(self._winners(suit) >= top_tricks(suit, self._north, self._south))
        require(not self._needs_the_suit or not any(map(self._is_blocked, self._uncounted)))
        return Deal(self._contract(), self._north, self._south, tuple(self._tricks))

    def _deal_your_hands(self, holding: Holding) -> None:
        rng, hands = self._rng, self._hands
        hands["N"], hands["S"] = cards_of(holding.suit, holding.north), cards_of(holding.suit, holding.south)
        loose: list[Card] = []
        for counted in self._count.suits:
            top = "A" if counted == self._count.held_up else _top_cards(counted)
            lower = rng.sample("T" * bool(self._passive_lead) + LOW, HAND_SIZE - counted.total - len(top))
            loose += cards_of(counted.suit, (*top, *lower))
        spare: list[Card] = []
        for place, suit in enumerate(self._uncounted):
            top = rng.choice(("A", "AK", "AK", "AKQ")) if self._needs_the_suit else "AK" if place < 2 else ""
            for seat, rank in zip(rng.sample("NS", 2) * 2, top, strict=False):
                hands[seat].append(Card(suit, rank))
            # With a lower honour in the suit led, you would let the lead run round to it.
            led = place == 0 and self._passive_lead
            # And a tenace would give you another line.
            others = "J" * (top != "AK") if self._needs_the_suit else without(HONOURS, top)
            spare += cards_of(suit, without(LOW, self._passive_lead) if led else others + LOW)
        wanted = 2 * HAND_SIZE - len(hands["N"] + hands["S"] + loose)
        require(0 <= wanted <= len(spare))
        fill(rng, hands, "NS", loose + rng.sample(spare, wanted))

    def _check_shapes(self) -> None:
        north, south = self._north, self._south
        require(self._needs_the_suit or your_points(self._hands) in GAME_POINTS)
        require(all(1 <= length_in(suit, north) <= 6 and 2 <= length_in(suit, south) <= 6 for suit in SUITS))
        require(not self._count.suits or all(length_in(suit, north, south) < FIT for suit in self._uncounted))
        fits = [suit for suit in MAJORS if length_in(suit, north, south) >= FIT]
        require(not fits or (fits == [self._suit] and not self._count.suits))

    def _contract(self) -> str:
        north, south = self._north, self._south
        if not self._needs_the_suit:
            is_fit = self._suit in MAJORS and length_in(self._suit, north, south) >= FIT
            return self._suit.value if is_fit else "no-trumps"
        assert self._count.held_up
        lost = self._count.held_up.rounds - 1
        winners = {suit: self._winners(suit) for suit in (*self._counted, *self._uncounted)}
        # You would try for a 3–3 break first.
        require(
            not any(winners[suit] >= 3 and length_in(suit, north, south) == 7 for suit in self._uncounted)
        )
        tricks = self._play.tricks + sum(winners.values())
        # A long suit is worth a point for each card over four.
        points = sum(card.points for card in (*north, *south)) + self._play.tricks - 4
        if tricks == 12 and lost == 1 and points in _SLAM_POINTS:
            return "6NT"
        require(tricks == 9 and points in _THIN_GAME_POINTS)
        return "3NT"

    def _deal_the_defenders(self) -> None:
        hands, yours = self._hands, {*self._north, *self._south}
        for defender, rank in self._play.plays:
            hands[defender[0]] += cards_of(self._suit, rank or "")
        for counted in self._count.suits:
            suit, long_hand = counted.suit, counted.long_hand
            sequence = "KQJ" if counted == self._count.held_up else ""
            rest = list(without(RANKS, ranks_in(suit, yours) + sequence))
            self._rng.shuffle(rest)
            short = counted.of(long_hand.partner)
            hands[long_hand.partner[0]] += cards_of(suit, rest[:short])
            hands[long_hand[0]] += cards_of(suit, (*sequence, *rest[short:]))
        hands["W"] += cards_of(self._uncounted[0], self._passive_lead)
        placed = {card for hand in hands.values() for card in hand}
        fill(self._rng, hands, "WE", (c for suit in SUITS for c in cards_of(suit, RANKS) if c not in placed))

    def _hold_up(self, counted: CountedSuit) -> None:
        suit, long_hand, rounds = counted.suit, counted.long_hand[0], counted.rounds
        for number, rank in enumerate(("KQJ" if long_hand == "W" else "JKQ")[:rounds], 1):
            chosen = {long_hand: rank}
            if number == 1 and long_hand == "E":
                chosen["W"] = ranks_in(suit, self._hands["W"])[0]
            if number == rounds:
                chosen[self._holder(Card(suit, "A"))] = "A"
            self._trick(suit, chosen)
            require((self._leader in "NS") == (number == rounds))

    def _win_the_lead(self, suit: Suit) -> None:
        for counted in self._counted:
            ranks = ranks_in(counted, self._hands["W"])
            # He would rather have led from a long suit that is headed by a sequence.
            require(len(ranks) < 4 or ranks[:3] not in HONOURS + "9")
        self._trick(suit, {"W": self._passive_lead[0], "N": ranks_in(suit, self._north)[0]})

    def _cash(self, counted: CountedSuit) -> None:
        """The honours in the short hand first."""
        suit = counted.suit
        winners = cards_of(suit, _top_cards(counted))
        winners.sort(key=lambda card: length_in(suit, self._hands[self._holder(card)]))
        for card in winners[: counted.rounds]:
            self._trick(suit, {self._holder(card): card.rank})

    def _start_the_suit(self) -> None:
        cashed, plays, _, first_leader, _ = self._play
        ranks = [{defender[0]: rank or ""} for defender, rank in plays]
        if first_leader:
            self._cross_to(first_leader)
        for top, first, second in zip(cashed, ranks[::2], ranks[1::2], strict=False):
            self._trick(self._suit, {self._holder(Card(self._suit, top)): top, **first, **second})
        if len(plays) % 2:
            self._cross_to("S" if plays[-1].defender is Defender.WEST else "N")
            self._trick(self._suit, ranks[-1], seats=2)

    def _cross_to(self, seat: str) -> None:
        if self._leader != seat:
            entry = self._entry_to(seat)
            require(entry)
            self._trick(entry[0].suit, {seat: entry[0].rank})

    def _entry_to(self, seat: str) -> list[Card]:
        """Those in the suit that they led come last."""
        partner = self._hands["N" if seat == "S" else "S"]
        return [
            card
            for suit in reversed(self._uncounted[:2])
            for card in cards_of(suit, "AK")
            if card in self._hands[seat] and without(ranks_in(card.suit, partner), "AK")
        ]

    def _holder(self, card: Card) -> str:
        seats = [seat for seat in "NS" if card in self._hands[seat]]
        require(seats)
        return seats[0]

    def _trick(self, suit: Suit, chosen: Mapping[str, str], seats: int = 4) -> None:
        """A seat with no rank chosen follows low, or discards."""
        order = (SEATS * 2)[SEATS.index(self._leader) :][:seats]
        cards = {
            seat: Card(suit, chosen[seat]) if seat in chosen else self._low(seat, suit) for seat in order
        }
        require(cards[self._leader].suit is suit)
        for seat, card in cards.items():
            require(card in self._hands[seat])
            self._hands[seat].remove(card)
        self._tricks.append(Trick(self._leader, tuple(cards.values())))
        following = [seat for seat in order if cards[seat].suit is suit]
        self._leader = min(following, key=lambda seat: RANKS.index(cards[seat].rank))

    def _low(self, seat: str, suit: Suit) -> Card:
        hand = self._hands[seat]
        if not length_in(suit, hand):
            require(suit in self._counted)
            suit = self._to_discard(seat)
        ranks = ranks_in(suit, hand)
        # An honour that fell in an uncounted suit would say something about that suit.
        require(ranks and (suit not in self._uncounted or ranks[-1] in LOW))
        return Card(suit, ranks[-1])

    def _to_discard(self, seat: str) -> Suit:
        """A defender throws from his longest suit, and you from the one that promises least."""
        hand = self._hands[seat]
        if seat in "WE":
            return max(self._uncounted, key=lambda suit: length_in(suit, hand))
        return min(
            self._uncounted,
            key=lambda suit: (
                length_in(suit, hand) < 3,
                length_in(suit, self._north, self._south) + top_tricks(suit, self._north, self._south),
            ),
        )

    def _winners(self, suit: Suit) -> int:
        """Your tricks in a side suit: those won, those on top, and the rest if it is known to run."""
        rounds = sum(trick.suit is suit for trick in self._tricks)
        won = 1 if self._count.held_up and suit is self._count.held_up.suit else rounds
        gone = ranks_in(suit, (card for trick in self._tricks for card in trick.cards))
        on_top = top_tricks(suit, self._hands["N"], self._hands["S"], gone)
        yours, theirs = (max(length_in(suit, self._hands[seat]) for seat in side) for side in ("NS", "WE"))
        return won + (yours if suit in self._counted and on_top >= theirs else on_top)

    def _is_blocked(self, suit: Suit) -> bool:
        """Whether one hand has only top cards left, so that the other's may need an entry."""
        short, long = sorted((ranks_in(suit, self._hands[seat]) for seat in "NS"), key=len)
        return bool(short) and not without(short, "AKQ") and without(long, "AKQ") != long

    def _could_have_any_holding(self, defender: Defender) -> bool:
        """His cards in the uncounted suits must not rule out a holding that the vacant places allow."""
        seen = [card for trick in self._tricks if (card := trick.by_seat.get(defender[0]))]
        partners = sum(play.defender is not defender for play in self._play.plays)
        longest = HAND_SIZE - length_in(self._suit, self._north, self._south) - partners
        places = self._count.vacant.of(defender)
        return min(longest, places) + sum(card.suit in self._uncounted for card in seen) <= places
