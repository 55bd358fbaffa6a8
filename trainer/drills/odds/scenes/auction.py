"""A defender whose call has limited his points, with one suit counted and its honours seen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import ClassVar, NamedTuple, Self

from trainer.bridge.odds.cards import POINTS, SUITS, Card, Defender, Suit, without
from trainer.bridge.odds.honours import PACK_POINTS, Points
from trainer.bridge.odds.layouts import ImpossibleError, Odds
from trainer.bridge.odds.leads import MAJORS
from trainer.bridge.odds.notation import read_cards
from trainer.bridge.odds.play import Split
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.count import FIT, counted_suit
from trainer.drills.odds.deal import Deal, cards_text, ranks_in, suit_row
from trainer.drills.odds.dealing.at_the_lead import deal_after_auction
from trainer.drills.odds.dealing.hands import Holding
from trainer.drills.odds.scene import Scene
from trainer.drills.odds.scenes.counted import draw_spots
from trainer.english import count_of, listed
from trainer.explain.figures import DealDiagram, Seat
from trainer.explain.odds.words import holding_text


class Call(NamedTuple):
    told: str
    """With a place for the suit's symbol."""
    least: int
    most: int
    splits: tuple[tuple[int, int], ...]
    """Of the counted suit, the caller's length first."""
    suit_points: range = range(11)
    """What a player would want in the counted suit to make this call."""


CALLS = {
    # With a longer or a better suit he would open on fewer points.
    "opening": Call("opened 1{}", 12, PACK_POINTS, ((5, 1), (5, 2), (5, 3)), range(9)),
    "overcall": Call("overcalled 1{}", 8, 16, ((5, 1), (5, 2), (5, 3), (6, 2)), range(4, 11)),
    "weak-two": Call("opened a weak 2{}", 6, 10, ((6, 1), (6, 2), (6, 3)), range(4, 9)),
    "notrump": Call("opened 1NT", 15, 17, ((4, 2), (4, 3), (5, 2), (3, 4), (3, 5))),
    "weak-notrump": Call("opened a weak 1NT", 12, 14, ((4, 2), (4, 3), (5, 2), (3, 4), (3, 5))),
    "pass": Call("passed as dealer", 0, 11, ((4, 2), (4, 3), (5, 2), (3, 4), (3, 5), (4, 5))),
}
BALANCED_CALLS = ("notrump", "weak-notrump")
_MOST_POINTS = 21
"""Between the defenders, or you would hardly be declarer."""
_CALLER_HOLDS = 0.6
_PARTNER_HOLDS = 0.25
_OTHER_HOLDINGS = 0.6
_MOST_LISTED = 3
_OUTSIDE = ((1, 2), (2, 3), (2, 3, 3))
"""By level, how many side honours are missing. With always three, the cards on show give the answer."""


@dataclass(frozen=True)
class Auction:
    suit: Suit
    """The suit to be played."""
    caller: Defender
    call: str
    """A key of CALLS."""
    counted: Suit
    holdings: Split
    """In the counted suit. Format 1 has an x for each low card."""
    outside: tuple[Card, ...]
    """The missing honours of the other two suits."""

    @property
    def at_a_glance(self) -> tuple[bool, ...]:
        """What would say where an honour lies without any count, unless two scenes of a pair share it."""
        shown = self.holdings.of(self.caller)
        return "A" in shown, "AKQ" in shown, any(card.rank == "A" for card in self.outside)

    @classmethod
    def from_json(cls, stored: Json) -> Auction:
        return cls(
            Suit(stored["suit"]),
            Defender(stored["caller"]),
            stored["call"],
            Suit(stored["counted"]),
            Split(stored["holdings"]["West"], stored["holdings"]["East"]),
            read_cards(stored["outside"]),
        )

    def to_json(self) -> Json:
        return {
            "suit": self.suit.value,
            "caller": self.caller.value,
            "call": self.call,
            "counted": self.counted.value,
            "holdings": {"West": self.holdings.west, "East": self.holdings.east},
            "outside": cards_text(self.outside),
        }


def _selections(cards: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    return [held for size in range(len(cards) + 1) for held in combinations(cards, size)]


def _points(ranks: str) -> int:
    return sum(POINTS.get(rank, 0) for rank in ranks)


def _draw_holdings(rng: Random, counted: Suit, caller: Defender, call: Call) -> Split:
    lengths = counted_suit(counted, caller, rng.choice(call.splits))
    if call in map(CALLS.get, BALANCED_CALLS) and counted in MAJORS and lengths.of(caller) > 4:
        raise ImpossibleError("he would have opened his major")
    while True:
        his = "".join(rank for rank in POINTS if rng.random() < _CALLER_HOLDS)[: lengths.of(caller)]
        if _points(his) in call.suit_points:
            break
    rest = "".join(rank for rank in without("".join(POINTS), his) if rng.random() < _PARTNER_HOLDS)
    honours = {caller: his, caller.partner: rest[: lengths.of(caller.partner)]}
    west, east = (honours[each].ljust(lengths.of(each), "x") for each in Defender)
    west, east, _ = draw_spots(rng, west, east, "".join(POINTS))
    return Split(west, east)


@dataclass(frozen=True)
class AuctionScene(Scene):
    calls: ClassVar[tuple[str, ...]] = tuple(CALLS)
    callers: ClassVar[tuple[Defender, ...]] = tuple(Defender)
    hands: ClassVar[tuple[str, str]]
    """North's and South's in the suit to be played, with x for a low card."""
    suit_honours: ClassVar[str]
    """Those missing in it."""

    auction: Auction

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        return cls(cls.draw_auction(rng, level))

    @classmethod
    def draw_auction(cls, rng: Random, level: int) -> Auction:
        # Clubs are never the counted suit: there is no weak two or one-level overcall in them.
        counted = rng.choice(SUITS[:3])
        suit = rng.choice([suit for suit in SUITS if suit is not counted])
        caller, call = rng.choice(cls.callers), rng.choice(cls.calls)
        holdings = _draw_holdings(rng, counted, caller, CALLS[call])
        outside = cls._draw_outside(rng, level, suit, counted)
        return cls._checked(Auction(suit, caller, call, counted, holdings, outside))

    @classmethod
    def _draw_outside(cls, rng: Random, level: int, *not_in: Suit) -> tuple[Card, ...]:
        """None of them is a trump."""
        suits = [suit for suit in SUITS if suit not in not_in]
        if len("".join(cls.hands)) < FIT:
            suits.remove(rng.choice(suits))
        pool = [Card(suit, rank) for suit in suits for rank in POINTS]
        size = rng.choice(_OUTSIDE[level - 1])
        return tuple(sorted(rng.sample(pool, size), key=pool.index))

    @classmethod
    def _checked(cls, auction: Auction) -> Auction:
        theirs = _points("".join((*auction.holdings, cls.suit_honours, *(c.rank for c in auction.outside))))
        if not CALLS[auction.call].least < theirs <= _MOST_POINTS:
            raise ImpossibleError("the defenders have too few points for the call, or too many to defend")
        if auction.holdings.west.startswith("A") and "K" not in auction.holdings.west:
            raise ImpossibleError("West leads the counted suit, and would not lay down an unsupported ace")
        return auction

    def similar(self, rng: Random, level: int) -> Self:
        """The same call, with other honours in the counted suit or other honours missing."""
        old = self.auction
        new = replace(old, outside=self._draw_outside(rng, level, old.suit, old.counted))
        if rng.random() < _OTHER_HOLDINGS:
            new = replace(new, holdings=_draw_holdings(rng, old.counted, old.caller, CALLS[old.call]))
        return self._looking_alike(new)

    def with_other_holdings(self, rng: Random) -> Self:
        old = self.auction
        holdings = _draw_holdings(rng, old.counted, old.caller, CALLS[old.call])
        return self._looking_alike(replace(old, holdings=holdings))

    def _looking_alike(self, auction: Auction) -> Self:
        if auction.at_a_glance != self.auction.at_a_glance:
            raise ImpossibleError("a glance would tell the two apart")
        return replace(self, auction=self._checked(auction))

    def deal(self, rng: Random) -> Deal:
        north, south, _ = draw_spots(rng, *self.hands, self.suit_honours + "T")
        auction = self.auction
        holding = Holding(self.suit, north, south)
        overcaller = self.caller if auction.call == "overcall" else None
        return deal_after_auction(
            rng, holding, auction.counted, auction.holdings, auction.outside, overcaller
        )

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Auction.from_json(stored))

    def to_json(self) -> Json:
        return self.auction.to_json()

    @property
    def suit(self) -> Suit:
        return self.auction.suit

    @property
    def caller(self) -> Defender:
        return self.auction.caller

    @property
    def vacant(self) -> Vacant:
        return Vacant(*(HAND_SIZE - len(held) for held in self.auction.holdings))

    @cached_property
    def limit(self) -> Points:
        call = CALLS[self.auction.call]
        shown = _points(self.auction.holdings.of(self.caller))
        return Points(self.caller, call.least, call.most, shown)

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        return (*(Card(self.suit, rank) for rank in self.suit_honours), *self.auction.outside)

    @cached_property
    def placings(self) -> Odds[tuple[Card, ...]]:
        """A layout is the missing honours that the caller holds."""
        unseen, limit = self.unseen, self.limit
        room = Vacant(self.vacant.of(self.caller), self.vacant.of(self.caller.partner))
        return Odds.of(_selections(unseen), lambda held: room.deals(len(unseen), len(held))).given(
            lambda held: limit.least <= limit.shown + sum(card.points for card in held) <= limit.most,
            "no honours fit the call",
        )

    def facts_shown(self) -> str:
        west, east = (self.auction.counted.symbol + holding_text(held) for held in self.auction.holdings)
        return f"West has {west} and East {east}; the {listed(self.unseen)} are missing. {self.limit}."

    def tell_auction(self) -> str:
        call = CALLS[self.auction.call].told.format(self.auction.counted.symbol)
        return (
            f"{self.caller} {call}. Assume that the {self.auction.counted} lie as shown, and that you must "
            f"decide now. Ignore the choice of lead.{self.tell_shape()}"
        )

    def tell_shape(self) -> str:
        return " Go by his points, not his shape." * (self.auction.call in BALANCED_CALLS)

    def tell_shown(self) -> str:
        shown = count_of(self.limit.shown, "point") if self.limit.shown else "no points"
        return f"{self.caller} has shown {shown}"

    def tell_need(self, held: int, cards: tuple[Card, ...]) -> str:
        """What the call leaves to be found among these cards, if the caller has so many points besides."""
        limit, out = self.limit, sum(card.points for card in cards)
        least, most = max(0, limit.least - limit.shown - held), limit.most - limit.shown - held
        fitting = [his for his in _selections(cards) if least <= sum(card.points for card in his) <= most]
        if not fitting:
            return (
                "would have either too few points or too many"
                if 0 <= most < out
                else f"would have too {'many' if most < 0 else 'few'} points"
            )
        needed = [card for card in cards if all(card in his for his in fitting)]
        denied = [card for card in cards if not any(card in his for his in fitting)]
        if len(fitting) == 2 ** (len(cards) - len(needed) - len(denied)):
            needs = [f"needs the {listed(needed)}"] if needed else []
            denies = [f"cannot have the {listed(denied, 'or')}"] if denied else []
            free = [card for card in cards if card not in needed + denied]
            either = [f"may or may not have the {listed(free, 'or')}"] if free else []
            return listed(needs + denies + either)
        if len(fitting) == 2 ** len(cards) - 1 and least:
            return f"needs at least one of the {listed(cards)}"
        if len(fitting) <= _MOST_LISTED and least:
            if fitting == [(card,) for card in cards]:
                return f"needs exactly one of the {listed(cards)}"
            return "needs " + ", or ".join(f"just the {listed(his)}" for his in fitting)
        span = (
            f"needs at least {least}"
            if most >= out
            else f"needs {least} to {most}"
            if least
            else f"can have at most {most}"
        )
        return f"{span} more from the {listed(cards)}"

    def layouts_with(self, ranks: str) -> int:
        """How many placings of the other honours fit the call, if the caller has just these in the suit."""
        return sum(ranks_in(self.suit, held) == ranks for held in self.placings.spread())

    def tell_case(self, case: str, ranks: str) -> str:
        """Such as "With the queen he needs the ♦A (2 layouts)"."""
        layouts = self.layouts_with(ranks)
        counted = f" ({count_of(layouts, 'layout')})" if layouts else ""
        return f"{case} he {self.tell_need(_points(ranks), self.auction.outside)}{counted}."

    def diagram(self, answered: bool = False) -> DealDiagram:
        west, east = (
            Seat(
                (suit_row(self.auction.counted, self.auction.holdings.of(each)),), self._notes(each, answered)
            )
            for each in Defender
        )
        north, south = (Seat((suit_row(self.suit, ranks),)) for ranks in self.hands)
        lines = (cards_text(self.unseen[start : start + 2]) for start in range(0, len(self.unseen), 2))
        return DealDiagram(north, east, south, west, ("Missing", *lines))

    def _notes(self, defender: Defender, answered: bool) -> tuple[str, ...]:
        points = (str(self.limit).removeprefix(f"{defender} has "),) if defender is self.caller else ()
        return (*points, count_of(self.vacant.of(defender), "vacant place")) if answered else points
