"""Real deals built round a scene: hands that fit its facts, and play that shows them and nothing more."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random
from typing import NamedTuple

from trainer.bridge.odds.cards import POINTS, SUITS, Card, Defender, Suit, without
from trainer.bridge.odds.layouts import ImpossibleError
from trainer.bridge.odds.leads import MAJORS
from trainer.bridge.odds.play import HONOURS, Play, Split
from trainer.bridge.odds.shapes import Shape
from trainer.bridge.suits.holding import HAND_SIZE, RANKS
from trainer.drills.odds.count import FIT, Count, CountedSuit
from trainer.drills.odds.deal import SEATS, Deal, Hand, Trick, ranks_in

LOW = without(RANKS, HONOURS)
GAME_POINTS = range(24, 32)
_THIN_GAME_POINTS, _SLAM_POINTS = range(22, 32), range(29, 36)
_OPENING_POINTS = 12
_DECLARER_POINTS = 8
_TRIES = 200
"""Few tries fit an auction, and none fits a scene that cannot be dealt."""

Hands = dict[str, list[Card]]
"""By seat."""


class Holding(NamedTuple):
    """The suit that a scene is about."""

    suit: Suit
    north: str
    south: str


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


def _require(condition: object) -> None:
    if not condition:
        raise ImpossibleError("the cards do not fit the scene")


def _first_that_fits(attempt: Callable[[], Deal]) -> Deal:
    for _ in range(_TRIES - 1):
        with suppress(ImpossibleError):
            return attempt()
    return attempt()


def _cards(suit: Suit, ranks: Iterable[str]) -> list[Card]:
    return [Card(suit, rank) for rank in ranks]


def _points(hands: Hands) -> int:
    return sum(card.points for seat in "NS" for card in hands[seat])


def _length(suit: Suit, *hands: Iterable[Card]) -> int:
    return sum(card.suit is suit for hand in hands for card in hand)


def _fill(rng: Random, hands: Hands, seats: str, cards: Iterable[Card]) -> None:
    """Deals these cards at random to two hands, so that each has thirteen."""
    loose, (first, second) = list(cards), (hands[seat] for seat in seats)
    rng.shuffle(loose)
    room = HAND_SIZE - len(first)
    _require(0 <= room <= len(loose))
    first += loose[:room]
    second += loose[room:]


def _sorted(hand: Iterable[Card]) -> Hand:
    return tuple(sorted(hand, key=lambda card: (card.suit.place, RANKS.index(card.rank))))


def _top_tricks(suit: Suit, north: Sequence[Card], south: Sequence[Card], gone: str = "") -> int:
    """Sure winners, once the ranks `gone` have been played."""
    held = ranks_in(suit, (*north, *south))
    masters = len(list(takewhile(held.__contains__, without(RANKS, gone))))
    return min(masters, max(_length(suit, north), _length(suit, south)))


def _top_losers(suit: Suit, hands: Hands, are_trumps: bool) -> int:
    """The missing aces, kings and queens that could take a trick."""
    rounds = (max if are_trumps else min)(_length(suit, hand) for hand in hands.values())
    return len(without("AKQ"[:rounds], ranks_in(suit, hands["N"] + hands["S"])))


def _usual_lead(suit: Suit, ranks: str) -> Card:
    """An ace, the top of touching honours or of a doubleton, and otherwise fourth best."""
    top = ranks[0] == "A" or len(ranks) < 3 or ranks[:2] in HONOURS + "9"
    return Card(suit, ranks[0] if top else ranks[:4][-1])


def deal_for_lead(
    rng: Random, north: Shape, south: Shape, led: Suit, lower: int, placed: Mapping[Card, str]
) -> Deal:
    """3NT on hands of these shapes, and a lead with so many of the defenders' cards below it.

    `placed` gives some cards their seat: "N", "S", or empty text for the defenders.
    """

    def attempt() -> Deal:
        hands = {seat: [card for card in placed if placed[card] == seat] for seat in "NS"}
        for suit in SUITS:
            loose = [card for card in _cards(suit, RANKS) if card not in placed]
            rng.shuffle(loose)
            for hand, shape in zip(hands.values(), (north, south), strict=True):
                hand += [loose.pop() for _ in range(shape[suit.place] - _length(suit, hand))]
        held = ranks_in(led, hands["N"] + hands["S"])
        lead = Card(led, without(RANKS, held)[-1 - lower])
        # With most of the honours out, he would often have a sequence to lead from.
        _require(len(set(held) & set(HONOURS)) >= 2 and set(held) & set("AKQ"))
        _require(_points(hands) in GAME_POINTS and lead.rank in LOW[1:])
        _require(sum(_top_tricks(suit, hands["N"], hands["S"]) for suit in SUITS) < 9)
        return Deal("3NT", _sorted(hands["N"]), _sorted(hands["S"]), (Trick("W", (lead,)),))

    return _first_that_fits(attempt)


def _could_declare(hands: Hands, trumps: Suit, overcaller: Defender | None, overcalled: Suit) -> bool:
    """Whether South would be first to bid trumps, and there was an opening bid for any overcall."""
    north, south = (sum(card.points for card in hands[seat]) for seat in "NS")
    in_north, in_south = (_length(trumps, hands[seat]) for seat in "NS")
    if in_south < 4 or south < _DECLARER_POINTS or (in_south < in_north and south < north):
        return False
    if overcaller is None:
        return True
    seat, points = ("S", south) if overcaller is Defender.WEST else ("N", north)
    opened = max(SUITS, key=lambda suit: _length(suit, hands[seat]))
    return points >= _OPENING_POINTS and opened.place > overcalled.place and (seat, opened) != ("N", trumps)


def deal_after_auction(
    rng: Random,
    holding: Holding,
    counted: Suit,
    defenders: Split,
    outside: Iterable[Card],
    overcaller: Defender | None,
) -> Deal:
    """A suit contract. You hold every honour of the other two suits but those `outside`."""
    others = [suit for suit in SUITS if suit not in (holding.suit, counted)]
    theirs = set(outside)
    sure = [card for suit in others for card in _cards(suit, POINTS) if card not in theirs]
    sure += _cards(counted, without(RANKS, "".join(defenders)))
    low = [card for suit in others for card in _cards(suit, without(RANKS, POINTS))]

    def attempt() -> Deal:
        hands = {"N": _cards(holding.suit, holding.north), "S": _cards(holding.suit, holding.south)}
        wanted = 2 * HAND_SIZE - len(holding.north + holding.south) - len(sure)
        _require(wanted >= 0)
        _fill(rng, hands, "NS", sure + rng.sample(low, wanted))
        trumps = max((holding.suit, *others), key=lambda suit: (_length(suit, *hands.values()), -suit.place))
        # Drawing trumps would place a missing trump honour.
        _require(_length(trumps, *hands.values()) >= FIT and not _length(trumps, theirs))
        _require(_could_declare(hands, trumps, overcaller, counted))
        _require(all(1 <= _length(suit, hand) <= 6 for suit in SUITS for hand in hands.values()))
        losers = sum(_top_losers(suit, hands, suit is trumps) for suit in (counted, *others))
        # With the guess right, the contract should make.
        highest = 7 - losers - ("A" not in holding.north)
        level = min(highest, 3) if _points(hands) < GAME_POINTS.start else 4 if trumps in MAJORS else 5
        # With a stopper you would be in 3NT, not five of a minor.
        _require(level < 5 or set("AK") <= set("".join(defenders)))
        _require(2 + (trumps.place > counted.place) <= level <= highest)
        lead = _usual_lead(counted, defenders.west)
        return Deal(
            f"{level}{trumps.symbol}", _sorted(hands["N"]), _sorted(hands["S"]), (Trick("W", (lead,)),)
        )

    return _first_that_fits(attempt)


def deal_with_play(rng: Random, holding: Holding, count: Count, play: SuitPlay) -> Deal:
    """Played as far as the guess. A defender shows out in each counted suit.

    The key is for the suit alone. So where a defender has winners to cash, the contract needs every trick in
    the suit; otherwise it has no level, which might call for a safety play.
    """
    return _first_that_fits(lambda: _PlayedDeal(rng, holding, count, play).played())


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
        self._needs_the_suit = bool(count.held_up and play.tricks)
        self._hands: Hands = {seat: [] for seat in SEATS}
        self._leader = "W"
        self._tricks: list[Trick] = []
        self._deal_your_hands(holding)
        self._north, self._south = (_sorted(self._hands[seat]) for seat in "NS")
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
        _require(all(self._entry_to(seat) for seat in self._play.entries))
        _require(all(map(self._could_have_any_holding, Defender)))
        for suit in (*self._counted, *self._uncounted):
            # Neither a discard nor a crashed honour may have cost a trick.
            _require(self._winners(suit) >= _top_tricks(suit, self._north, self._south))
        return Deal(self._contract(), self._north, self._south, tuple(self._tricks))

    def _deal_your_hands(self, holding: Holding) -> None:
        rng, hands = self._rng, self._hands
        hands["N"], hands["S"] = _cards(holding.suit, holding.north), _cards(holding.suit, holding.south)
        loose: list[Card] = []
        for counted in self._count.suits:
            # Nobody would cash his last stopper in a suit that has already broken badly.
            top = "A" if counted == self._count.held_up else RANKS[: counted.rounds + (counted.rounds < 3)]
            loose += _cards(counted.suit, (*top, *rng.sample(LOW, HAND_SIZE - counted.total - len(top))))
        spare: list[Card] = []
        for place, suit in enumerate(self._uncounted):
            top = rng.choice(("A", "AK", "AK", "AKQ")) if self._needs_the_suit else "AK" if place < 2 else ""
            for seat, rank in zip(rng.sample("NS", 2) * 2, top, strict=False):
                hands[seat].append(Card(suit, rank))
            # With a lower honour in the suit led, you would let the lead run round to it.
            led = place == 0 and not self._count.held_up
            # And a tenace would give you another line.
            others = "J" * (top != "AK") if self._needs_the_suit else without(HONOURS, top)
            spare += _cards(suit, LOW if led else others + LOW)
        wanted = 2 * HAND_SIZE - len(hands["N"] + hands["S"] + loose)
        _require(0 <= wanted <= len(spare))
        _fill(rng, hands, "NS", loose + rng.sample(spare, wanted))

    def _check_shapes(self) -> None:
        north, south = self._north, self._south
        _require(self._needs_the_suit or _points(self._hands) in GAME_POINTS)
        _require(all(1 <= _length(suit, north) <= 6 and 2 <= _length(suit, south) <= 6 for suit in SUITS))
        _require(not self._count.suits or all(_length(suit, north, south) < FIT for suit in self._uncounted))
        fits = [suit for suit in MAJORS if _length(suit, north, south) >= FIT]
        _require(not fits or (fits == [self._suit] and not self._count.suits))

    def _contract(self) -> str:
        north, south = self._north, self._south
        if not self._needs_the_suit:
            is_fit = self._suit in MAJORS and _length(self._suit, north, south) >= FIT
            return self._suit.value if is_fit else "no-trumps"
        assert self._count.held_up
        lost = self._count.held_up.rounds - 1
        winners = {suit: self._winners(suit) for suit in (*self._counted, *self._uncounted)}
        # You would try for a 3–3 break first.
        _require(not any(winners[suit] >= 3 and _length(suit, north, south) == 7 for suit in self._uncounted))
        tricks = self._play.tricks + sum(winners.values())
        # A long suit is worth a point for each card over four.
        points = sum(card.points for card in (*north, *south)) + self._play.tricks - 4
        if tricks == 12 and lost == 1 and points in _SLAM_POINTS:
            return "6NT"
        _require(tricks == 9 and points in _THIN_GAME_POINTS)
        return "3NT"

    def _deal_the_defenders(self) -> None:
        hands, yours = self._hands, {*self._north, *self._south}
        for defender, rank in self._play.plays:
            hands[defender[0]] += _cards(self._suit, rank or "")
        for counted in self._count.suits:
            suit, long_hand = counted.suit, counted.long_hand
            sequence = "KQJ" if counted == self._count.held_up else ""
            rest = list(without(RANKS, ranks_in(suit, yours) + sequence))
            self._rng.shuffle(rest)
            short = counted.of(long_hand.partner)
            hands[long_hand.partner[0]] += _cards(suit, rest[:short])
            hands[long_hand[0]] += _cards(suit, (*sequence, *rest[short:]))
        placed = {card for hand in hands.values() for card in hand}
        _fill(self._rng, hands, "WE", (c for suit in SUITS for c in _cards(suit, RANKS) if c not in placed))

    def _hold_up(self, counted: CountedSuit) -> None:
        suit, long_hand, rounds = counted.suit, counted.long_hand[0], counted.rounds
        for number, rank in enumerate(("KQJ" if long_hand == "W" else "JKQ")[:rounds], 1):
            chosen = {long_hand: rank}
            if number == 1 and long_hand == "E":
                chosen["W"] = ranks_in(suit, self._hands["W"])[0]
            if number == rounds:
                chosen[self._holder(Card(suit, "A"))] = "A"
            self._trick(suit, chosen)
            _require((self._leader in "NS") == (number == rounds))

    def _win_the_lead(self, suit: Suit) -> None:
        ranks = ranks_in(suit, self._hands["W"])
        _require(len(ranks) >= 2 and _usual_lead(suit, ranks).rank in LOW)
        self._trick(suit, {"W": _usual_lead(suit, ranks).rank, "N": ranks_in(suit, self._north)[0]})

    def _cash(self, counted: CountedSuit) -> None:
        """The honours in the short hand first."""
        suit = counted.suit
        winners = _cards(suit, RANKS[: counted.rounds])
        for card in sorted(winners, key=lambda card: _length(suit, self._hands[self._holder(card)])):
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
            _require(entry)
            self._trick(entry[0].suit, {seat: entry[0].rank})

    def _entry_to(self, seat: str) -> list[Card]:
        """Those in the suit that they led come last."""
        partner = self._hands["N" if seat == "S" else "S"]
        return [
            card
            for suit in reversed(self._uncounted[:2])
            for card in _cards(suit, "AK")
            if card in self._hands[seat] and without(ranks_in(card.suit, partner), "AK")
        ]

    def _holder(self, card: Card) -> str:
        seats = [seat for seat in "NS" if card in self._hands[seat]]
        _require(seats)
        return seats[0]

    def _trick(self, suit: Suit, chosen: Mapping[str, str], seats: int = 4) -> None:
        """A seat with no rank chosen follows low, or discards."""
        order = (SEATS * 2)[SEATS.index(self._leader) :][:seats]
        cards = {
            seat: Card(suit, chosen[seat]) if seat in chosen else self._low(seat, suit) for seat in order
        }
        _require(cards[self._leader].suit is suit)
        for seat, card in cards.items():
            _require(card in self._hands[seat])
            self._hands[seat].remove(card)
        self._tricks.append(Trick(self._leader, tuple(cards.values())))
        following = [seat for seat in order if cards[seat].suit is suit]
        self._leader = min(following, key=lambda seat: RANKS.index(cards[seat].rank))

    def _low(self, seat: str, suit: Suit) -> Card:
        hand = self._hands[seat]
        if not _length(suit, hand):
            _require(suit in self._counted)
            suit = self._to_discard(seat)
        ranks = ranks_in(suit, hand)
        # An honour that fell in an uncounted suit would say something about that suit.
        _require(ranks and (suit not in self._uncounted or ranks[-1] in LOW))
        return Card(suit, ranks[-1])

    def _to_discard(self, seat: str) -> Suit:
        """A defender throws from his longest suit, and you from the one that promises least."""
        hand = self._hands[seat]
        if seat in "WE":
            return max(self._uncounted, key=lambda suit: _length(suit, hand))
        return min(
            self._uncounted,
            key=lambda suit: (
                _length(suit, hand) < 3,
                _length(suit, self._north, self._south) + _top_tricks(suit, self._north, self._south),
            ),
        )

    def _winners(self, suit: Suit) -> int:
        """Your tricks in a side suit: those won, and those on top."""
        rounds = sum(trick.suit is suit for trick in self._tricks)
        won = 1 if self._count.held_up and suit is self._count.held_up.suit else rounds
        gone = ranks_in(suit, (card for trick in self._tricks for card in trick.cards))
        return won + _top_tricks(suit, self._hands["N"], self._hands["S"], gone)

    def _could_have_any_holding(self, defender: Defender) -> bool:
        """His cards in the uncounted suits must not rule out a holding that the vacant places allow."""
        seen = [card for trick in self._tricks if (card := trick.by_seat.get(defender[0]))]
        partners = sum(play.defender is not defender for play in self._play.plays)
        longest = HAND_SIZE - _length(self._suit, self._north, self._south) - partners
        places = self._count.vacant.of(defender)
        return min(longest, places) + sum(card.suit in self._uncounted for card in seen) <= places
