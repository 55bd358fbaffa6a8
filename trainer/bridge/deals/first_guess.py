"""What one of declarer's suits needs stating, guessed from the cards. The player has the last word.

The table is turned so that declarer sits South, as in every suit problem.
"""

from __future__ import annotations

from trainer.bridge.deals.deal import RANKS, SUITS, Deal, left_of
from trainer.bridge.suits.cards import NORTH, SOUTH
from trainer.bridge.suits.conditions import Conditions, Known, points_of
from trainer.bridge.suits.contract import Contract, parse_contract
from trainer.bridge.suits.holding import Holding

_HONOURS = "AKQJT"
_TRUMPS_TO_RUFF_WITH = 5


def dummy_of(declarer: str) -> str:
    return left_of(declarer, 2)


def stronger_side(deal: Deal) -> str:
    """South for North–South, or West for East–West."""
    return max("SW", key=lambda seat: points_of(deal.hand_text(seat) + deal.hand_text(dummy_of(seat))))


def contract_of(deal: Deal, need: int = 1) -> Contract | None:
    if not (deal.declarer and deal.contract):
        return None
    return parse_contract(deal.contract, need, deal.declarer in deal.vulnerable)


def holding_of(deal: Deal, declarer: str, suit: str) -> Holding | None:
    north, south = deal.holding(dummy_of(declarer), suit), deal.holding(declarer, suit)
    return Holding(north, south) if north or south else None


def conditions_of(deal: Deal, declarer: str, suit: str) -> Conditions:
    """The entries, and the opening lead. Nothing is taken from the defenders' hidden cards."""
    seats = {SOUTH: declarer, NORTH: dummy_of(declarer)}
    entries = {hand: _outside_entries(deal, seat, suit) for hand, seat in seats.items()}
    # Of the hands that hold the suit, the one with more entries has spent one to get the lead.
    lead = max((hand for hand in seats if deal.holding(seats[hand], suit)), key=entries.__getitem__)
    entries[lead] = max(entries[lead] - 1, 0)
    north, south = (
        None if entries[hand] >= len(deal.holding(seats[hand], suit)) else entries[hand]
        for hand in (NORTH, SOUTH)
    )
    led = deal.opening_lead or ""
    west = Known(led[1] if led.startswith(suit) else "")
    return Conditions(north, south, SOUTH if north is None and south is None else lead, west=west)


def _outside_entries(deal: Deal, seat: str, suit: str) -> int:
    """Its winners in other suits, while partner has a lower card to lead to each. Long trumps ruff."""
    contract = contract_of(deal)
    trumps = contract.strain if contract else ""
    own, partners = deal.holding(seat, trumps), deal.holding(dummy_of(seat), trumps)
    can_ruff = len(own) >= _TRUMPS_TO_RUFF_WITH and len(own) > len(partners)
    if can_ruff and suit == trumps:
        return len(RANKS)
    count = 0
    for other in SUITS.replace(suit, ""):
        own, partners = deal.holding(seat, other), deal.holding(dummy_of(seat), other)
        crossings = 0
        for winner in reversed(_winners(own, partners)):
            crossings += sum(RANKS.index(rank) > RANKS.index(winner) for rank in partners) > crossings
        if can_ruff and other == trumps:
            crossings = max(crossings, len(own) - len(partners))
        count += crossings
    return count


def _winners(own: str, partners: str) -> list[str]:
    """The hand's honours that win once the side's higher ones have driven out the defenders'."""
    winners, against = [], 0
    for rank in _HONOURS[: max(len(own), len(partners))]:
        if rank not in own + partners:
            against += 1
        elif against:
            against -= 1
        elif rank in own:
            winners.append(rank)
    return winners
