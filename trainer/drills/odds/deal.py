"""The part of a real deal that declarer has seen: his two hands, the contract and the tricks so far."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit, in_order
from trainer.bridge.odds.notation import read_cards
from trainer.drills.contract import Json
from trainer.explain.figures import DealDiagram, Seat, TrickRow
from trainer.explain.odds.words import holding_text

SEATS = "WNES"
"""In order of play from the opening leader."""

Hand = tuple[Card, ...]


def ranks_in(suit: Suit, cards: Iterable[Card]) -> str:
    return in_order(card.rank for card in cards if card.suit is suit)


def cards_text(cards: Iterable[Card]) -> str:
    """In the notation of `read_cards`."""
    return " ".join(map(str, cards))


def suit_row(suit: Suit, ranks: str) -> tuple[str, str]:
    return suit.symbol, holding_text(ranks, " ")


class Trick(NamedTuple):
    leader: str
    cards: tuple[Card, ...]
    """In order of play; fewer than four in the trick that is being played."""

    @property
    def suit(self) -> Suit:
        return self.cards[0].suit

    @property
    def by_seat(self) -> dict[str, Card]:
        return dict(zip((SEATS * 2)[SEATS.index(self.leader) :], self.cards, strict=False))

    @property
    def discarders(self) -> list[Defender]:
        played = self.by_seat
        return [each for each in Defender if each[0] in played and played[each[0]].suit is not self.suit]


@dataclass(frozen=True, slots=True)
class Deal:
    """South is declarer. The hands are as dealt, cards already played included."""

    contract: str
    """Such as "3NT", or only its strain."""
    north: Hand
    south: Hand
    tricks: tuple[Trick, ...]
    """At least the opening lead."""

    @property
    def lead(self) -> Card:
        return self.tricks[0].cards[0]

    @property
    def is_under_way(self) -> bool:
        return len(self.tricks[0].cards) > 1

    def to_json(self) -> Json:
        return {
            "contract": self.contract,
            "north": cards_text(self.north),
            "south": cards_text(self.south),
            "tricks": [{"leader": trick.leader, "cards": cards_text(trick.cards)} for trick in self.tricks],
        }

    @classmethod
    def from_json(cls, stored: Json) -> Deal:
        tricks = tuple(Trick(trick["leader"], read_cards(trick["cards"])) for trick in stored["tricks"])
        return cls(stored["contract"], read_cards(stored["north"]), read_cards(stored["south"]), tricks)

    def __str__(self) -> str:
        north, south = (
            " ".join(suit.symbol + (ranks_in(suit, hand) or "—") for suit in SUITS)
            for hand in (self.north, self.south)
        )
        play = f"West leads the {self.lead}"
        if self.is_under_way:
            play = "Play: " + "; ".join(f"{trick.leader} {cards_text(trick.cards)}" for trick in self.tricks)
        return f"North {north}, South {south}, in {self.contract}. {play}"

    def diagram(self, sketch: DealDiagram, show_outs: bool = False) -> DealDiagram:
        """A scene's own diagram with the whole hands and the play filled in. It may mark the show-outs."""
        north, south = (
            Seat(tuple(suit_row(suit, ranks_in(suit, hand)) for suit in SUITS), (note,))
            for hand, note in ((self.north, "dummy"), (self.south, f"you, in {self.contract}"))
        )
        if not self.is_under_way:
            west = Seat(sketch.west.suits, (*sketch.west.notes, f"leads the {self.lead}"))
            return DealDiagram(north, sketch.east, south, west, sketch.centre)
        rows = tuple(
            TrickRow(
                tuple(str(trick.by_seat.get(seat, "")) for seat in SEATS),
                SEATS.index(trick.leader),
                tuple(SEATS.index(defender[0]) for defender in trick.discarders if show_outs),
            )
            for trick in self.tricks
        )
        return DealDiagram(north, sketch.east, south, sketch.west, tricks=rows)
