"""Portable Bridge Notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from trainer.bridge.deals.deal import (
    PASSED_OUT,
    SEATS,
    SUITS,
    Deal,
    DealError,
    cards_played,
    left_of,
    result_of_auction,
    whole_hands,
)

_TAG = r'\[\s*(?P<name>\w+)\s*"(?P<value>(?:[^"\\\n]|\\.){0,2000})"\s*\]'
_TOKEN = re.compile(rf"{_TAG}|(?P<gap>\n[ \t]*(?=\n))|^%.*|;.*|(?P<word>[^\s\[{{}};]+)|[{{}}]", re.MULTILINE)
_BRACE = re.compile("[{}]")
_DEAL_TAG = re.compile(r'\[\s*deal\s*"', re.IGNORECASE)
_CONTRACT = re.compile(r"([1-7])(NT?|[SHDC])(X{0,2})")
_VULNERABLE = {"NS": "NS", "EW": "EW", "ALL": SEATS, "BOTH": SEATS}
# The second table of a match may leave these out.
_SHARED_BY_TABLES = ("board", "deal", "dealer", "vulnerable", "date")


class Tag(NamedTuple):
    value: str
    words: list[str]
    """What follows it, such as the calls of an auction."""


Game = Mapping[str, Tag]


def is_pbn(text: str) -> bool:
    return _DEAL_TAG.search(text) is not None


def games(text: str) -> Iterator[Game]:
    last: Game = {}
    for game in _written_games(text):
        for name, tag in game.items():
            if tag.value == "#":
                game[name] = Tag(_value(last, name), tag.words)
        same_board = _value(game, "board") in ("", _value(last, "board"))
        if "deal" not in game and same_board:
            game = {name: last[name] for name in _SHARED_BY_TABLES if name in last} | game
        if game.keys() & {"board", "deal"}:
            yield game
        last = game


def _written_games(text: str) -> Iterator[dict[str, Tag]]:
    """A game ends at an empty line or, where an editor has dropped those, when its first tag comes again."""
    game: dict[str, Tag] = {}
    words: list[str] = []
    since_gap: list[str] = []
    at, has_gap = 0, False
    while token := _TOKEN.search(text, at):
        at = _end_of_commentary(text, token.end()) if token[0] == "{" else token.end()
        has_gap |= token["gap"] is not None
        if token["word"]:
            words.append(token["word"].upper())
        elif token["name"]:
            name = token["name"].lower()
            # Some editors double every line end, so an empty line alone does not end a game.
            is_repeat = name in game and name != "note"
            since_gap = [] if has_gap else since_gap
            if is_repeat and (has_gap or name in ("event", "board", "deal")):
                # The next game may have begun, after the empty line, with tags that this one lacks.
                begun = [] if {"board", "deal"} & set(since_gap) else since_gap
                following = {each: game.pop(each) for each in begun if each in game}
                yield game
                game, since_gap = following, list(following)
            since_gap.append(name)
            words, has_gap = [], False
            game[name] = Tag(token["value"].strip().upper(), words)
    yield game


def _end_of_commentary(text: str, start: int) -> int:
    """Commentary may nest braces."""
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    raise DealError("a commentary that opens with { is never closed")


def board_of(game: Game) -> int | None:
    number = re.match(r"[0-9]{1,6}", _value(game, "board"))
    return int(number[0]) if number else None


def deal_of(game: Game) -> Deal:
    declarer, contract = _result(game)
    play = game["play"].words if "play" in game else []
    cards = (word.rstrip("!?").lstrip("^RL").replace("10", "T") for word in play)
    return Deal(
        whole_hands(_hands(_value(game, "deal"))),
        board_of(game),
        _day(_value(game, "date")),
        _VULNERABLE.get(_value(game, "vulnerable"), ""),
        declarer,
        contract,
        cards_played(card for card in cards if card[:1].isalpha()),
    )


def _value(game: Game, name: str) -> str:
    return game[name].value if name in game else ""


def _hands(written: str) -> dict[str, list[str]]:
    first, _, rest = written.replace("10", "T").partition(":")
    hands = rest.split()
    if first.strip() not in tuple(SEATS) or len(hands) > len(SEATS):
        raise DealError("its Deal must be a seat, a colon and four hands" if written else "it has no Deal")
    given = {}
    for place, hand in enumerate(hands):
        suits = hand.replace("-", "").split(".")
        if hand != "-" and len(suits) != len(SUITS):
            raise DealError(f"the hand {hand[:20]} does not have four suits")
        cards = [suit + rank for suit, ranks in zip(SUITS, suits, strict=False) for rank in ranks]
        given[left_of(first.strip(), place)] = cards
    return given


def _result(game: Game) -> tuple[str | None, str | None]:
    declarer, written = _value(game, "declarer").lstrip("^"), _value(game, "contract").replace(" ", "")
    if written == PASSED_OUT.upper():
        return None, PASSED_OUT
    stated = _CONTRACT.fullmatch(written)
    contract = stated and f"{stated[1]}{'NT' if stated[2].startswith('N') else stated[2]}{stated[3]}"
    if contract and declarer in tuple(SEATS):
        return declarer, contract
    if _value(game, "auction") not in tuple(SEATS):
        return None, contract
    bidder, bid = result_of_auction(game["auction"].value, list(_calls(game["auction"].words)))
    return bidder, bid or contract


def _calls(words: list[str]) -> Iterator[str]:
    for word in words:
        call = word.rstrip("!?")
        if call == "AP":
            yield from "PPPP"
        elif call[:1].isalnum():
            yield "P" if call == "PASS" else call


def _day(written: str) -> date | None:
    """Parts of a date may be question marks."""
    with suppress(ValueError):
        return date.fromisoformat(written.replace(".", "-"))
    return None
