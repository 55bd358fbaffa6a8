"""One suit in declarer's two hands, and how players type it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from trainer.errors import InputError

RANKS = "AKQJT98765432"
HAND_SIZE = 13
NOTHING_KNOWN = (HAND_SIZE, HAND_SIZE)

LANGUAGES = {"en": "AKQJ", "de": "AKDB", "fr": "ARDV", "nl": "AHVB", "da": "EKDB"}
"""The letters of the ace, king, queen and jack."""

_LONGEST_TEXT = 200
_DASHES = re.compile("[-‐-―−]+")
_SUIT_SYMBOLS = re.compile("[♠♥♦♣♤♡♢♧\ufe0e\ufe0f]")
_BETWEEN_HANDS = re.compile(r"OPPOSITE|OPP\.?|/")


class HoldingError(InputError):
    """Cards or vacant places that no deal could have."""


@dataclass(frozen=True, slots=True)
class Holding:
    """Ranks are English, highest first, with T for the ten. A void is the empty string."""

    north: str
    south: str
    vacant: tuple[int, int] = NOTHING_KNOWN
    """How many of West's and of East's cards could belong to this suit."""

    def __post_init__(self) -> None:
        _check_cards(self.north + self.south)
        object.__setattr__(self, "north", in_order(self.north))
        object.__setattr__(self, "south", in_order(self.south))
        _check_vacant_places(self.vacant, len(self.missing))

    @property
    def missing(self) -> str:
        return "".join(rank for rank in RANKS if rank not in self.north + self.south)

    @property
    def rounds(self) -> int:
        """How often declarer can lead the suit."""
        return max(len(self.north), len(self.south))

    def text(self, language: str = "en") -> str:
        north, south = (local_ranks(hand, language) or "void" for hand in (self.north, self.south))
        return f"{north} opposite {south}"

    def __str__(self) -> str:
        return self.text()


def in_order(ranks: str) -> str:
    return "".join(sorted(ranks, key=RANKS.index))


def local_ranks(ranks: str, language: str) -> str:
    """English ranks with the honour letters of another language."""
    return ranks.translate(str.maketrans(LANGUAGES["en"], _honour_letters(language)))


def parse_holding(text: str, language: str = "en", vacant: tuple[int, int] = NOTHING_KNOWN) -> Holding:
    """Both hands, North first: "AJ9 opposite xxx", "♠ A J 10 / 4 3 2", "KJ975 -"."""
    return parse_hands(*_split_hands(text), language, vacant)


def parse_hands(
    north: str, south: str, language: str = "en", vacant: tuple[int, int] = NOTHING_KNOWN
) -> Holding:
    """Each x becomes one of the lowest cards not named, North's above South's."""
    hands = [_read_hand(hand, language) for hand in (north, south)]
    count = sum(map(len, hands))
    if count > len(RANKS):
        raise HoldingError(f"a suit has 13 cards, and these hands hold {count}")
    unnamed = [rank for rank in RANKS if rank not in hands[0] + hands[1]]
    spots = iter(unnamed[len(unnamed) - sum(hand.count("X") for hand in hands) :])
    north, south = ("".join(next(spots) if rank == "X" else rank for rank in hand) for hand in hands)
    return Holding(north, south, vacant)


def _tidy(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise HoldingError(f"a holding is at most {_LONGEST_TEXT} characters long")
    return _DASHES.sub("-", _SUIT_SYMBOLS.sub(" ", text)).upper().replace("×", "X").strip()


def _split_hands(text: str) -> tuple[str, str]:
    typed = _tidy(text)
    if not typed:
        raise HoldingError("type a holding, such as AJ9 opposite xxx")
    hands = _BETWEEN_HANDS.split(typed)
    if len(hands) == 1:
        hands = _split_at_dash(typed) if "-" in typed or "VOID" in typed else typed.split()
    if len(hands) != 2 or not all(hand.strip() for hand in hands):
        raise HoldingError("give two hands, such as AJ9 opposite xxx, with a dash for a void")
    return hands[0], hands[1]


def _split_at_dash(typed: str) -> list[str]:
    """A dash between cards parts the hands; at either end it is a void."""
    pieces = [piece.strip() for piece in re.split("-|VOID", typed)]
    cards = [piece for piece in pieces if piece]
    if len(cards) > 1:
        return cards if len(pieces) == 2 and "VOID" not in typed else []
    if not cards:
        return ["-", "-"]
    return [cards[0], "-"] if pieces[0] else ["-", cards[0]]


def _read_hand(text: str, language: str) -> str:
    typed = re.sub(r"\s", "", _tidy(text)).replace("10", "T")
    if typed in ("", "-", "VOID"):
        return ""
    honours = _honour_letters(language)
    for letter in typed:
        if letter not in honours + "T98765432X":
            raise HoldingError(
                f"{letter!r} is not a card: use {' '.join(honours)} (language {language}), "
                "T or 10, 9 to 2, or x"
            )
    return typed.translate(str.maketrans(honours, LANGUAGES["en"]))


def _honour_letters(language: str) -> str:
    if language not in LANGUAGES:
        raise HoldingError(f"there is no language {language!r}; choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[language]


def rank_name(rank: str) -> str:
    names = "ace king queen jack ten nine eight seven six five four three two"
    return names.split()[RANKS.index(rank)]


def _check_cards(cards: str) -> None:
    if not cards:
        raise HoldingError("both hands are void, so there is nothing to play")
    for rank in cards:
        if rank not in RANKS:
            raise HoldingError(f"{rank!r} is not a card")
        if cards.count(rank) > 1:
            raise HoldingError(f"the {rank_name(rank)} is given twice")


def _check_vacant_places(vacant: tuple[int, int], missing: int) -> None:
    for places in vacant:
        if not 0 <= places <= HAND_SIZE:
            raise HoldingError(f"a defender has from 0 to 13 vacant places, not {places}")
    if sum(vacant) < missing:
        raise HoldingError(f"too few vacant places: {vacant[0]} and {vacant[1]} for {missing} missing cards")
