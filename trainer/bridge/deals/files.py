"""Reading the deals in a file or a pasted text, whose format is told from its content."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from trainer.bridge.deals import lin, pbn
from trainer.bridge.deals.deal import Deal, DealError
from trainer.errors import InputError

SUFFIXES = (".pbn", ".lin", ".url")
MOST_DEALS = 2_000
MOST_CHARACTERS = 5_000_000

Written = TypeVar("Written")


@dataclass(frozen=True, slots=True)
class Deals:
    deals: tuple[Deal, ...]
    skipped: tuple[str, ...]
    """Each names a board, and what is wrong with it."""


def holds_deals(text: str) -> bool:
    return pbn.is_pbn(text) or lin.is_lin(text)


def read_deals(text: str) -> Deals:
    """InputError unless at least one board can be read."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"the deals are past the limit of {MOST_CHARACTERS:,} characters")
    if pbn.is_pbn(text):
        return _read(pbn.games(text), pbn.board_of, pbn.deal_of)
    return _read(lin.records(text), lin.board_of, lin.deal_of)


def _read(
    boards: Iterable[Written], number_of: Callable[[Written], int | None], deal_of: Callable[[Written], Deal]
) -> Deals:
    deals, skipped = [], []
    for place, written in enumerate(islice(boards, MOST_DEALS + 1), 1):
        if place > MOST_DEALS:
            raise InputError(f"the file is past the limit of {MOST_DEALS:,} deals")
        try:
            deals.append(deal_of(written))
        except DealError as error:
            number = number_of(written)
            skipped.append(f"{f'deal {place}' if number is None else f'board {number}'}: {error}")
    if not deals:
        raise InputError(
            skipped[0] if skipped else "there is no deal here in PBN, LIN or a handviewer address"
        )
    return Deals(tuple(deals), tuple(skipped))
