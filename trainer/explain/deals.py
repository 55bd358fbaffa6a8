"""A whole deal as a diagram."""

from collections.abc import Sequence

from trainer.bridge.deals.deal import SEAT_NAMES, SEATS, SYMBOLS, result_in_words
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.holding import local_ranks
from trainer.explain.figures import DealDiagram, Seat

_VULNERABLE = {"": "None", "NS": "N–S", "EW": "E–W", SEATS: "Both"}


def deal_diagram(
    hands: Sequence[str], vulnerable: str, declarer: str | None, contract: str | None, language: str
) -> DealDiagram:
    """The hands are North's, East's, South's and West's, as in PBN."""
    north, east, south, west = (_seat(local_ranks(hand, language)) for hand in hands)
    result = result_in_words(declarer, contract)
    centre = result[0].upper() + result[1:], f"{_VULNERABLE[vulnerable]} vulnerable"
    return DealDiagram(north, east, south, west, centre)


def _seat(hand: str) -> Seat:
    holdings = (" ".join(ranks).replace("T", "10") or "—" for ranks in hand.split("."))
    return Seat(tuple(zip(SYMBOLS.values(), holdings, strict=True)))


def seating(declarer: str) -> str:
    """A suit problem has declarer as South."""
    return "" if declarer == "S" else f"The table is turned: {SEAT_NAMES[declarer]}'s cards are South's here."


def entries_in_brief(conditions: Conditions) -> str:
    counts = {"dummy": conditions.north_entries, "declarer": conditions.south_entries}
    short = [f"{hand} {count or 'none'}" for hand, count in counts.items() if count is not None]
    return f"Entries: {', '.join(short)}" if short else "Entries to spare"
