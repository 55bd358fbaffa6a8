"""A deal as it was bid and played, and the checks that every reader's deal must pass."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from trainer.errors import InputError

SEATS = "NESW"
SEAT_NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}
SUITS = "SHDC"
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
RANKS = "AKQJT98765432"
PACK = frozenset(suit + rank for suit in SUITS for rank in RANKS)
"""A card is its suit and its rank: "SA", "HT"."""
PASSED_OUT = "Pass"

_CALL = re.compile(r"([1-7])(NT?|[SHDC])")
_STRAINS = ("C", "D", "H", "S", "NT")


class DealError(InputError):
    """One board cannot be read; the others in its file may be sound."""


@dataclass(frozen=True, slots=True)
class Deal:
    hands: Mapping[str, frozenset[str]]
    board: int | None = None
    day: date | None = None
    vulnerable: str = ""
    """The seats that are."""
    declarer: str | None = None
    contract: str | None = None
    """ "4H", "3NTX", PASSED_OUT, or None if the file does not say."""
    played: tuple[str, ...] = ()
    """Trick by trick; within a trick, in the file's order."""

    def holding(self, seat: str, suit: str) -> str:
        return "".join(rank for rank in RANKS if suit + rank in self.hands[seat])

    def hand_text(self, seat: str) -> str:
        """As in PBN: "74.T8.K842.AQ743"."""
        return ".".join(self.holding(seat, suit) for suit in SUITS)

    @property
    def text(self) -> str:
        return " ".join(map(self.hand_text, SEATS))

    @property
    def id(self) -> str:
        """The same in any file. Two tables that reach different contracts give two deals."""
        return sha256(f"{self.text} {self.declarer} {self.contract}".encode()).hexdigest()[:16]

    @property
    def opening_lead(self) -> str | None:
        """Archives put cards in the wrong columns, so it is told from who held it."""
        if self.declarer is None:
            return None
        return next((card for card in self.played[:4] if card in self.hands[left_of(self.declarer)]), None)


def result_in_words(declarer: str | None, contract: str | None) -> str:
    """Such as "4♠X by South"."""
    if contract == PASSED_OUT:
        return "passed out"
    if contract is None:
        return f"played by {SEAT_NAMES[declarer]}" if declarer else "no contract"
    name = contract.translate(str.maketrans(SYMBOLS))
    return f"{name} by {SEAT_NAMES[declarer]}" if declarer else name


def left_of(seat: str, places: int = 1) -> str:
    return SEATS[(SEATS.index(seat) + places) % len(SEATS)]


def whole_hands(given: Mapping[str, Sequence[str]]) -> dict[str, frozenset[str]]:
    """One hand may be left out: it has the rest of the pack."""
    dealt = _real_cards(card for cards in given.values() for card in cards)
    if twice := [card for card, times in Counter(dealt).items() if times > 1]:
        raise DealError(f"the card {twice[0]} is dealt twice")
    hands = {seat: frozenset(given.get(seat, ())) for seat in SEATS}
    empty = [seat for seat in SEATS if not hands[seat]]
    if len(empty) > 1:
        raise DealError("only some of the hands are given, and at least three are needed")
    for seat in SEATS:
        if hands[seat] and len(hands[seat]) != len(RANKS):
            raise DealError(f"{SEAT_NAMES[seat]} has {len(hands[seat])} cards, not {len(RANKS)}")
    return hands | dict.fromkeys(empty, PACK.difference(dealt))


def cards_played(cards: Iterable[str]) -> tuple[str, ...]:
    played = _real_cards(cards)
    if twice := [card for card, times in Counter(played).items() if times > 1]:
        raise DealError(f"the card {twice[0]} is played twice")
    return tuple(played)


def _real_cards(cards: Iterable[str]) -> list[str]:
    listed = list(cards)
    if unknown := [card for card in listed if card not in PACK]:
        raise DealError(f"{unknown[0][:10]!r} is not a card")
    return listed


def result_of_auction(dealer: str, calls: Sequence[str]) -> tuple[str | None, str | None]:
    """The declarer and the contract; neither if the auction is unfinished. Calls are P, X, XX or bids."""
    if len(calls) < len(SEATS) or any(call != "P" for call in calls[-3:]):
        return None, None
    first_to_name: dict[tuple[int, str], str] = {}
    declarer, contract, highest = None, PASSED_OUT, (0, 0)
    for turn, call in enumerate(calls):
        if bid := _CALL.fullmatch(call):
            strain = "NT" if bid[2].startswith("N") else bid[2]
            height = int(bid[1]), _STRAINS.index(strain)
            if height <= highest:
                raise DealError(f"the bid {call} is not higher than {contract}")
            declarer = first_to_name.setdefault((turn % 2, strain), left_of(dealer, turn))
            contract, highest = bid[1] + strain, height
        elif call in ("X", "XX") and declarer:
            contract = contract.rstrip("X") + call
        elif call != "P":
            raise DealError(f"{call[:10]!r} is not a call that can be made there")
    return declarer, contract
