"""Bridge Base Online's LIN records, and the handviewer addresses that carry a deal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import parse_qsl

from trainer.bridge.deals.deal import (
    SEATS,
    SUITS,
    Deal,
    DealError,
    cards_played,
    result_of_auction,
    whole_hands,
)

Record = Sequence[tuple[str, str]]
"""The commands of one board, each with its argument."""

_HAND_ORDER = "SWNE"
_DEALERS = dict(zip("1234", _HAND_ORDER, strict=True))
_VULNERABLE = {"N": "NS", "E": "EW", "B": SEATS}
_CALL_NAMES = {"D": "X", "R": "XX", "PASS": "P"}
_CALL = re.compile(r"[1-7](?:NT?|[SHDC])|PASS|XX|[^\s!*-]")
_COMMAND = re.compile(r"(?:^|(?<=\|))\s{0,200}([a-z]{2})\|([^|]*)\|", re.IGNORECASE | re.MULTILINE)
_DEAL_COMMAND = re.compile(r"\bmd\|", re.IGNORECASE)
_ADDRESS = re.compile(r"handviewer\.html\?([^\s\"<>]+)", re.IGNORECASE)


def is_lin(text: str) -> bool:
    return bool(_ADDRESS.search(text) or _DEAL_COMMAND.search(text))


def records(text: str) -> Iterator[Record]:
    """An address is only parsed, never opened."""
    addresses = _ADDRESS.findall(text)
    if not addresses:
        yield from _boards(text)
    for query in addresses:
        fields = {name.lower(): value for name, value in parse_qsl(query.replace("&amp;", "&"))}
        if "lin" in fields:
            yield from _boards(fields["lin"] + "|")
        else:
            yield _from_fields(fields)


def _boards(text: str) -> Iterator[Record]:
    record: list[tuple[str, str]] = []
    is_dealt = False
    for name, argument in _COMMAND.findall(text):
        command = name.lower()
        if is_dealt and command in ("qx", "md"):
            yield record
            record, is_dealt = [], False
        record.append((command, argument.strip().upper()))
        is_dealt |= command == "md"
    if is_dealt:
        yield record


def _from_fields(fields: dict[str, str]) -> Record:
    """The same board as LIN would write it."""
    if not fields.keys() & set(SEATS.lower()):
        return [("address", "")]
    said = {name: value.upper() for name, value in fields.items()}
    dealer = _HAND_ORDER.find(said.get("d", "N")[:1]) + 1
    hands = ",".join(said.get(seat.lower(), "") for seat in _HAND_ORDER)
    # Explanations of calls stand in brackets, and remarks on the play in braces.
    auction, play = (re.sub(r"\([^()]*\)|\{[^{}]*\}", "", said.get(name, "")) for name in "ap")
    board, vulnerable = said.get("b", ""), said.get("v", "")
    return [("md", f"{dealer}{hands}"), ("ah", board), ("sv", vulnerable), ("mb", auction), ("pc", play)]


def board_of(record: Record) -> int | None:
    number = re.search(r"[0-9]{1,6}", " ".join(_arguments(record, "ah") + _arguments(record, "qx")))
    return int(number[0]) if number else None


def deal_of(record: Record) -> Deal:
    if not (dealt := _arguments(record, "md")):
        raise DealError("the address only points to a deal on a server; save the deal as a .lin file")
    dealer = _DEALERS.get(dealt[0][:1])
    hands = dealt[0].replace("10", "T").lstrip("0123456789").split(",")
    calls = [_CALL_NAMES.get(call, call) for call in _CALL.findall(" ".join(_arguments(record, "mb")))]
    declarer, contract = result_of_auction(dealer, calls) if dealer else (None, None)
    play = "".join("".join(_arguments(record, "pc")).split()).replace("10", "T")
    return Deal(
        whole_hands({seat: _cards(hand) for seat, hand in zip(_HAND_ORDER, hands, strict=False)}),
        board_of(record),
        None,
        _VULNERABLE.get("".join(_arguments(record, "sv"))[:1], ""),
        declarer,
        contract,
        cards_played(re.findall("..?", play)),
    )


def _arguments(record: Record, wanted: str) -> list[str]:
    return [argument for command, argument in record if command == wanted]


def _cards(hand: str) -> list[str]:
    """A suit's letter, then its ranks: "SKHAQ97"."""
    cards, suit = [], ""
    for letter in "".join(hand.split()):
        if letter in SUITS:
            suit = letter
        else:
            cards.append(suit + letter)
    return cards
