"""A defender whose call has limited his points, with one suit counted and its honours seen."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple, Self

from trainer.bridge.odds.cards import POINTS, SUITS, Card, Defender, Suit
from trainer.bridge.odds.honours import PACK_POINTS, Points
from trainer.bridge.odds.notation import read_cards
from trainer.bridge.odds.play import Split
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.count import counted_suit, suit_row
from trainer.drills.odds.scene import Scene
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
    "opening": Call("opened 1{}", 12, PACK_POINTS, ((5, 1), (5, 2), (5, 3), (6, 1), (6, 2))),
    "overcall": Call("overcalled 1{}", 8, 16, ((5, 1), (5, 2), (5, 3), (6, 2)), range(4, 11)),
    "weak-two": Call("opened a weak 2{}", 6, 10, ((6, 1), (6, 2), (6, 3)), range(4, 9)),
    "notrump": Call("opened 1NT", 15, 17, ((4, 2), (4, 3), (5, 2), (3, 4), (3, 5))),
    "pass": Call("passed as dealer", 0, 11, ((4, 2), (4, 3), (5, 2), (3, 4), (3, 5), (4, 5))),
}
_MOST_POINTS = 21
"""Between the defenders, or you would hardly be declarer."""
_CALLER_HOLDS = 0.6
_PARTNER_HOLDS = 0.25


@dataclass(frozen=True)
class Auction:
    suit: Suit
    """The suit to be played."""
    caller: Defender
    call: str
    """A key of CALLS."""
    counted: Suit
    holdings: Split
    """In the counted suit, with x for a low card."""
    outside: tuple[Card, ...]
    """The missing honours of the other two suits."""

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
            "outside": " ".join(map(str, self.outside)),
        }


@dataclass(frozen=True)
class AuctionScene(Scene):
    calls: ClassVar[tuple[str, ...]] = tuple(CALLS)
    callers: ClassVar[tuple[Defender, ...]] = tuple(Defender)
    suit_honours: ClassVar[str]
    """Those missing in the suit to be played."""

    auction: Auction

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        return cls(cls.draw_auction(rng, level))

    @classmethod
    def draw_auction(cls, rng: Random, level: int) -> Auction:
        """A higher level leaves more honours to keep track of."""
        while True:
            # Clubs are never the counted suit: there is no weak two or one-level overcall in them.
            counted = rng.choice(SUITS[:3])
            suit, *others = rng.sample([suit for suit in SUITS if suit is not counted], 3)
            caller, call = rng.choice(cls.callers), rng.choice(cls.calls)
            lengths = counted_suit(counted, caller, rng.choice(CALLS[call].splits))
            his = [rank for rank in POINTS if rng.random() < _CALLER_HOLDS][: lengths.of(caller)]
            if sum(map(POINTS.__getitem__, his)) not in CALLS[call].suit_points:
                continue
            rest = [rank for rank in POINTS if rank not in his and rng.random() < _PARTNER_HOLDS]
            honours = {caller: his, caller.partner: rest[: lengths.of(caller.partner)]}
            pool = [Card(other, rank) for other in SUITS if other in others for rank in POINTS]
            outside = sorted(rng.sample(pool, rng.randint(level, level + 1)), key=pool.index)
            ranks = [*his, *rest, *cls.suit_honours, *(card.rank for card in outside)]
            if CALLS[call].least < sum(map(POINTS.__getitem__, ranks)) <= _MOST_POINTS:
                holdings = Split(*("".join(honours[each]).ljust(lengths.of(each), "x") for each in Defender))
                return Auction(suit, caller, call, counted, holdings, tuple(outside))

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
        shown = sum(POINTS.get(rank, 0) for rank in self.auction.holdings.of(self.caller))
        return Points(self.caller, call.least, call.most, shown)

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        return (*(Card(self.suit, rank) for rank in self.suit_honours), *self.auction.outside)

    def tell_auction(self) -> str:
        west, east = map(holding_text, self.auction.holdings)
        promise = str(self.limit).replace(self.caller, "he")
        return (
            f"{self.caller} {self._call()}, so {promise}. You can place all the {self.auction.counted}: "
            f"West began with {west} and East with {east}. The honours still missing are the "
            f"{listed(self.unseen)}. Infer nothing else from the bidding or the lead."
        )

    def tell_need(self) -> str:
        """What the caller's promise leaves to be found among the missing honours."""
        limit, out = self.limit, sum(card.points for card in self.unseen)
        least, most = max(0, limit.least - limit.shown), limit.most - limit.shown
        if least == out:
            need = "needs all"
        elif least:
            need = f"needs at least {least} of" if most >= out else f"needs {least} to {most} of"
        else:
            need = (
                "may have any of" if most >= out else f"can have {f'at most {most}' if most else 'none'} of"
            )
        shown = count_of(limit.shown, "point") if limit.shown else "no points"
        return f"{self.caller} has shown {shown} and {need} the {out} still missing."

    def deal_diagram(self, north: str = "", south: str = "") -> DealDiagram:
        west, east = (
            Seat(
                (suit_row(self.auction.counted, self.auction.holdings.of(defender)),),
                (self._call(),) if defender == self.caller else (),
            )
            for defender in Defender
        )
        dummy, you = (
            Seat((suit_row(self.suit, ranks),)) if ranks else Seat(notes=(name,))
            for ranks, name in ((north, "Dummy"), (south, "You"))
        )
        cards = list(map(str, self.unseen))
        lines = (" ".join(cards[start : start + 3]) for start in range(0, len(cards), 3))
        return DealDiagram(dummy, east, you, west, ("Missing", *lines))

    def _call(self) -> str:
        return CALLS[self.auction.call].told.format(self.auction.counted.symbol)
