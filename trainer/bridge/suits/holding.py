"""One suit in declarer's two hands, and how players type it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from trainer.errors import InputError
from trainer.textfile import tidy

RANKS = "AKQJT98765432"
HAND_SIZE = 13
NOTHING_KNOWN = (HAND_SIZE, HAND_SIZE)

LANGUAGES = {"en": "AKQJ", "de": "AKDB", "fr": "ARDV", "nl": "AHVB", "da": "EKDB"}
"""The letters of the ace, king, queen and jack."""

_LONGEST_TEXT = 200
_DASHES = re.compile("[-‐-―−]+")
_SUIT_SYMBOLS = re.compile("[♠♥♦♣♤♡♢♧\ufe0e\ufe0f]")
_BETWEEN_HANDS = re.compile(r"OPPOSITE|OPP\.?|FACING|VERSUS|VS\.?|(?:TEGEN)?OVER|GEGENÜBER|EN FACE DE|[/|]")
_BETWEEN_LINES = re.compile(r"[\n\t;]+")
_SEAT = re.compile(r"\b(?:(?P<north>NORTH|DUMMY|N(?=\W))|SOUTH|DECLARER|HAND|S(?= ?[:=]))\b ?[:=]?")
_SUIT_NAME = re.compile(r"\b(?:SPADE|HEART|DIAMOND|CLUB)S?\b:?")
_SUIT_LETTER = re.compile(r"(?<![^\s/|;,])([SHDC])(?: ?: ?| )(?=\S)")
_TWO_HANDS = "give two hands, such as AJ9 opposite xxx, with a dash for a void"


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
    """Both hands, North first: "AJ9 opposite xxx", "♠ A J 10 / 4 3 2", "KJ975 -".

    Also "A-J-10 facing x-x-x", "South: K32 North: AJ96", "H AQ7 / H xxx", and a hand on each of two lines.
    """
    return parse_hands(*_split_hands(text), language, vacant)


def is_one_hand(text: str, language: str) -> bool:
    """Whether the text can only be one line of a diagram, or is likelier that than a holding."""
    try:
        typed = _SUIT_LETTER.sub("", _SEAT.sub("", _tidy(text), count=1), count=1).strip()
        cards = _read_hand(typed, language)
    except HoldingError:
        return False
    return len(re.split(r"[-,\s]+", typed)) in (1, len(cards)) or typed == "-"


def parse_hands(
    north: str, south: str, language: str = "en", vacant: tuple[int, int] = NOTHING_KNOWN
) -> Holding:
    """Each x becomes one of the lowest cards not named, North's above South's."""
    hands = [_read_hand(hand, language) for hand in _unlabelled(_tidy(north), _tidy(south))]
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
    typed = unicodedata.normalize("NFKC", _SUIT_SYMBOLS.sub(" ", tidy(text))).upper().replace("×", "X")
    return _SUIT_NAME.sub(" ", _DASHES.sub("-", typed)).strip().strip("\"'“”.").strip()


def _split_hands(text: str) -> tuple[str, str]:
    typed = _tidy(text)
    if not typed:
        raise HoldingError("type a holding, such as AJ9 opposite xxx")
    if re.fullmatch(r"(10|\w) ?- ?(10|\w)", typed):
        raise HoldingError(f"{typed} could be one hand or two singletons: {_TWO_HANDS}")
    hands = _BETWEEN_HANDS.split(typed)
    if len(hands) == 1:
        hands = _BETWEEN_LINES.split(typed)
    if len(hands) == 1:
        hands = _split_at_label(typed) or _split_at_gap(typed)
    if len(hands) != 2 or not all(hand.strip() for hand in hands):
        raise HoldingError(_TWO_HANDS)
    return hands[0], hands[1]


def _split_at_label(typed: str) -> list[str]:
    """Where both hands begin with a seat, or with the same suit."""
    if both := re.fullmatch(r"(N|S)\b(.+?)\b(?!\1)(N|S)\b(.+)", typed):
        return [f"{both[1]}:{both[2].lstrip(' :=')}", f"{both[3]}:{both[4].lstrip(' :=')}"]
    for labels in (list(_SEAT.finditer(typed)), list(_SUIT_LETTER.finditer(typed))):
        if len(labels) == 2 and labels[0].start() == 0:
            return [typed[: labels[1].start()], typed[labels[1].start() :]]
    return []


def _split_at_gap(typed: str) -> list[str]:
    words = typed.split()
    if len(words) == 2 and all(re.fullmatch(r"\w+([-,]\w+)*,?|-", word) for word in words):
        return words
    if typed.count(",") == 1:
        return typed.split(",")
    return _split_at_dash(typed) if "-" in typed or "VOID" in typed else []


def _unlabelled(first: str, second: str) -> list[str]:
    """North's cards and South's, without the seats and suit letters before them."""
    hands = [first, second]
    seats = [_SEAT.match(hand) for hand in hands]
    sides = [seat and bool(seat["north"]) for seat in seats]
    if all(seats) and sides[0] == sides[1] and not first.startswith("S:"):
        raise HoldingError("both hands are given to one player")
    hands = [hand[seat.end() if seat else 0 :].strip() for hand, seat in zip(hands, seats, strict=True)]
    if sides[0] != sides[1] and (sides[0] is False or sides[1]):
        hands.reverse()
    letters = [_SUIT_LETTER.match(hand) for hand in hands]
    # In several languages H and D are honours, so they name the suit only before both hands.
    if letters[0] and letters[1] and letters[0][1] == letters[1][1]:
        return [_SUIT_LETTER.sub("", hand, count=1) for hand in hands]
    return [re.sub(r"^[SC] |^[SHDC] ?:", "", hand) for hand in hands]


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
    typed = re.sub(r"[-,\s]", "", text).replace("10", "T")
    if typed in ("", "VOID"):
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
