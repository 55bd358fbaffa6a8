"""Reading numbers, cards, plays and doors as a player types them."""

import re
from collections import Counter
from fractions import Fraction
from string import ascii_uppercase

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit, in_order
from trainer.bridge.odds.honours import PACK_POINTS, Holds
from trainer.bridge.odds.play import Habit, Play
from trainer.bridge.odds.shapes import Sides
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import RANKS
from trainer.errors import InputError

_SUIT_MARKS = {
    mark: suit for suit, marks in zip(SUITS, ("S♠♤", "H♥♡", "D♦♢", "C♣♧"), strict=True) for mark in marks
}
_DEFENDERS = {"W": Defender.WEST, "E": Defender.EAST}
_SEAT = r"(W|E)(?:EST|AST)?[\s:]*"
_DASHES = str.maketrans("–—−", "---", "\N{VARIATION SELECTOR-16}")


def _plain(text: str) -> str:
    return text.translate(_DASHES).strip().upper()


def read_whole(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,12}", _plain(text)):
        raise InputError(f"{text!r} is not a whole number of up to 12 digits")
    return int(_plain(text))


def read_wholes(text: str) -> tuple[int, ...]:
    """Such as "8-7-6-5", "8=7=6=5", "2:1" or "8 7 6 5". A dash that follows no digit is a minus sign."""
    return tuple(map(read_whole, re.sub(r"(?<=\d)-|\s-\s|[=:,;]", " ", _plain(text)).split()))


def read_number(text: str) -> Fraction:
    """Such as "0.25", "0,25", "1/4" or "25%"."""
    typed = _plain(text).replace(",", ".")
    found = re.fullmatch(r"(-?(?:[0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9}))\s*(?:(%)|/([1-9][0-9]{0,8}))?", typed)
    if not found:
        raise InputError(f"{text!r} is not a number such as 0.25, 1/4 or 25%")
    return Fraction(found[1]) / (100 if found[2] else int(found[3] or 1))


def read_chances(text: str) -> list[tuple[Fraction, ...]]:
    """Such as "1/3 1/2; 1/9 1/8": for each play, its chance in each layout."""
    plays = [play.replace(", ", " ").split() for play in text.split(";")]
    return [tuple(map(read_number, play)) for play in plays if play]


def _read_pair(text: str) -> tuple[int, int]:
    numbers = read_wholes(text)
    if len(numbers) != 2:
        raise InputError("give two numbers, West's and then East's")
    return numbers[0], numbers[1]


def read_vacant(text: str) -> Vacant:
    return Vacant(*_read_pair(text))


def read_shown(text: str) -> tuple[int, int]:
    points = _read_pair(text)
    if min(points) < 0 or sum(points) > PACK_POINTS:
        raise InputError(f"the defenders can have shown from 0 to {PACK_POINTS} points between them")
    return points


def read_sides(text: str) -> Sides:
    packed = re.fullmatch(r"[0-9]{4}", text.strip())
    return Sides(tuple(map(int, packed[0])) if packed else read_wholes(text))


def read_suit(text: str) -> Suit:
    typed = _plain(text)
    for suit in SUITS:
        if typed in (suit.upper(), suit.singular.upper()) or _SUIT_MARKS.get(typed) is suit:
            return suit
    raise InputError(f"{text!r} is not a suit: use spades, hearts, diamonds or clubs")


def read_range(text: str) -> tuple[int, int]:
    """Points: "15-17", "12+", "11-" for at most eleven, "9", or nothing for no limit."""
    typed = "".join(_plain(text).split()) or "0+"
    found = re.fullmatch(r"([0-9]{1,2})(?:(\+)|(-)([0-9]{1,2})?)?", typed)
    if not found:
        raise InputError(f"{text!r} is not a range of points such as 15-17, 12+ or 0-11")
    number = int(found[1])
    if found[3]:
        least, most = (number, int(found[4])) if found[4] else (0, number)
    else:
        least, most = number, PACK_POINTS if found[2] else number
    if not least <= most <= PACK_POINTS:
        raise InputError(f"{text!r} must run upwards and end by {PACK_POINTS} points")
    return least, most


def read_ranks(text: str) -> str:
    """Such as "Q 10 5 2" or "qt52", in any order."""
    ranks = re.sub(r"[\s,-]", "", _plain(text)).replace("10", "T")
    if strays := [rank for rank in ranks if rank not in RANKS]:
        raise InputError(f"{strays[0]!r} is not a card: name each one, from A, K, Q, J, T and 9 to 2")
    return in_order(ranks)


def read_cards(text: str) -> tuple[Card, ...]:
    """Such as "DA DQ HK" or "♦AQ ♥K". Bare ranks, "AAQQJ", are given the suits in turn, from spades down."""
    typed = re.sub(r"[\s,;:]", "", _plain(text)).replace("10", "T")
    holding = f"([{''.join(_SUIT_MARKS)}])([{RANKS}]+)"
    if re.fullmatch(f"(?:{holding})*", typed):
        return tuple(
            Card(_SUIT_MARKS[mark], rank) for mark, ranks in re.findall(holding, typed) for rank in ranks
        )
    if not re.fullmatch(f"[{RANKS}]+", typed):
        raise InputError(f"{text!r} is not a list of cards: write the suit first, such as DA HK")
    rank, times = Counter(typed).most_common(1)[0]
    if times > len(SUITS):
        raise InputError(f"the pack has only four cards of rank {rank}")
    return tuple(Card(SUITS[typed[:place].count(rank)], rank) for place, rank in enumerate(typed))


def read_holds(text: str) -> tuple[Holds, ...]:
    """Such as "W DA HK; E DQ or HQ": a defender, and all or at least one of some cards."""
    statements = []
    for typed in filter(None, map(_plain, text.split(";"))):
        found = re.fullmatch(f"{_SEAT}(.+)", typed)
        if not found or ("OR" in typed and "AND" in typed):
            raise InputError("write W or E and then the cards, such as W DA HK; E DQ or HQ")
        cards = read_cards(re.sub("AND|OR", " ", found[2]))
        if not cards:
            raise InputError(f"name the cards that {_DEFENDERS[found[1]]} holds")
        statements.append(Holds(_DEFENDERS[found[1]], cards, every="OR" not in typed))
    return tuple(statements)


def read_plays(text: str) -> tuple[Play, ...]:
    """Such as "W3 EJ W5", with "E-" for showing out."""
    play = rf"{_SEAT}(10|[{RANKS}-])[\s,;]*"
    if not re.fullmatch(f"(?:{play})*", _plain(text)):
        raise InputError("write each play as W or E and a card, such as W3 EJ W5, with E- for showing out")
    return tuple(
        Play(_DEFENDERS[seat], read_ranks(rank) or None) for seat, rank in re.findall(play, _plain(text))
    )


def read_habits(text: str) -> tuple[Habit, ...]:
    """Such as "E J from QJ 3/4; W 3 from K63 0": who plays which card from which holding, and how often."""
    habits = []
    for typed in filter(None, map(_plain, text.split(";"))):
        found = re.fullmatch(rf"{_SEAT}(10|[{RANKS}])\s+FROM\s+(\S+)\s+(\S+)", typed)
        if not found:
            raise InputError("write each habit like E J from QJ 3/4, with semicolons between them")
        seat, rank, holding, chance = found.groups()
        habits.append(Habit(_DEFENDERS[seat], read_ranks(holding), read_ranks(rank), read_number(chance)))
    return tuple(habits)


def read_doors(text: str) -> tuple[int, ...]:
    """Such as "B C" or "BC"."""
    letters = re.sub(r"[\s,;]", "", _plain(text))
    if strays := [each for each in letters if each not in ascii_uppercase]:
        raise InputError(f"{strays[0]!r} is not a door: they are lettered from A")
    return tuple(map(ascii_uppercase.index, letters))


def read_door(text: str) -> int:
    doors = read_doors(text)
    if len(doors) != 1:
        raise InputError("name one door, such as A")
    return doors[0]


def read_shuns(text: str) -> tuple[tuple[int, int], ...]:
    """Such as "D while B; C while B": a door that the host avoids while another is empty."""
    pairs = [_plain(pair).split("WHILE") for pair in re.split("[;,]", text) if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("write each pair of doors like D while B, with semicolons between them")
    return tuple((read_door(door), read_door(other)) for door, other in pairs)
