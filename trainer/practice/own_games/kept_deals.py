"""The player's bridge deals in the record. It loads no solver, so that any screen can list them at once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from trainer.bridge.deals.deal import SEATS, SUITS, Deal, result_in_words, whole_hands
from trainer.explain.deals import deal_diagram
from trainer.explain.figures import DealDiagram
from trainer.learning.event_json import whole_text
from trainer.learning.events import DealAdded
from trainer.store import deals
from trainer.store.database import Database

if TYPE_CHECKING:
    from trainer.practice.record import Record


@dataclass(frozen=True, slots=True)
class KeptDeal:
    id: str
    day: date
    """When it was played, or else imported."""
    file: str
    board: int | None
    hands: str
    vulnerable: str
    declarer: str | None
    contract: str | None
    opening_lead: str | None

    @property
    def deal(self) -> Deal:
        cards = {
            seat: [suit + rank for suit, ranks in zip(SUITS, hand.split("."), strict=True) for rank in ranks]
            for seat, hand in zip(SEATS, self.hands.split(), strict=True)
        }
        played = (self.opening_lead,) if self.opening_lead else ()
        return Deal(
            whole_hands(cards), self.board, self.day, self.vulnerable, self.declarer, self.contract, played
        )

    @property
    def name(self) -> str:
        return "Deal" if self.board is None else f"Board {self.board}"

    @property
    def title(self) -> str:
        return f"{self.name}: {result_in_words(self.declarer, self.contract)}"

    @property
    def occasion(self) -> str:
        """What a card made from it is called: "board 7, 12 March"."""
        return f"{'a deal' if self.board is None else self.name.lower()}, {self.day.day} {self.day:%B}"

    def diagram(self, language: str = "en") -> DealDiagram:
        return deal_diagram(self.hands.split(), self.vulnerable, self.declarer, self.contract, language)


def listed_deals(database: Database, removed: bool = False) -> list[KeptDeal]:
    """The latest day first: those that are kept, or else those that were removed."""
    return [
        KeptDeal(
            row["deal"],
            date.fromisoformat(row["date"]),
            row["file"],
            row["board"],
            row["hands"],
            row["vulnerable"],
            row["declarer"] or None,
            row["contract"] or None,
            row["opening_lead"] or None,
        )
        for row in deals.listed(database, removed)
    ]


def keep_deals(record: Record, found: Iterable[Deal], file: str) -> int:
    """All in one write. Gives the number that were new, or had been removed."""
    new: dict[str, DealAdded] = {}
    put_back = 0
    for deal in found:
        if record.log.latest(DealAdded, key := deal.id):
            put_back += record.put_back(f"deal:{key}")
        elif key not in new:
            new[key] = DealAdded(
                **record.stamp(),
                deal=key,
                date=(deal.day or record.day).isoformat(),
                file=whole_text(file),
                board=deal.board,
                hands=deal.text,
                vulnerable=deal.vulnerable,
                declarer=deal.declarer or "",
                contract=deal.contract or "",
                opening_lead=deal.opening_lead or "",
            )
    return record.log.merge(new.values()) + put_back
