"""A whole deal as a diagram."""

from collections.abc import Sequence

from trainer.bridge.deals.deal import SEATS, SYMBOLS, result_in_words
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
