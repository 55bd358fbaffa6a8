"""Chances, odds and cards as a bridge player says them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from typing import TypeVar, cast

from trainer.bridge.odds.cards import Defender
from trainer.bridge.odds.layouts import Chance
from trainer.bridge.suits.holding import local_ranks
from trainer.english import count_of, percent
from trainer.explain.figures import Seat

Shown = TypeVar("Shown")

NUMBERS = "none one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_LARGEST_DENOMINATOR = 1000
_LARGEST_TERM = 40
"""Odds in larger whole numbers than this are easier to take in as so many to 1."""
# A word made only of ranks. An A on its own is the article or a door, unless a suit or a card is beside it.
_CARDS = re.compile(r"(?<=[♠♥♦♣])A\b|\bA(?=[- ][KQJx\d])|\b(?!A\b)[AKQJTx2-9]+\b")


def odds_text(first: Chance, second: Chance) -> str:
    """Neither chance may be 0."""
    ratio = Fraction(first, second)
    if max(ratio.numerator, ratio.denominator) <= _LARGEST_TERM:
        return f"{ratio.numerator} to {ratio.denominator}"
    return f"{float(ratio):.3g} to 1" if ratio > 1 else f"1 to {float(1 / ratio):.3g}"


def favourite_text(chances: Mapping[str, Fraction]) -> str:
    """Which of two unequal lines is better, and by how much: "That makes it 11 to 6 on the finesse"."""
    (_, worse), (best, better) = sorted(chances.items(), key=lambda line: line[1])
    return f"That makes it {odds_text(better, worse)} on the {best}" if worse else f"Only the {best} can work"


def places_text(defender: Defender, his: int, partners: int) -> str:
    return f"{defender} has {count_of(his, 'vacant place')} to {defender.partner}'s {partners}"


def shares_text(chances: Sequence[Fraction]) -> list[str]:
    """Chances to be compared: as fractions if all are simple, or else all as percentages."""
    simple = all(each.numerator < 10 and each.denominator <= _LARGEST_DENOMINATOR for each in chances)
    return [str(each) if simple else percent(each) for each in chances]


def how_often(chance: Fraction) -> str:
    special = {Fraction(1): "every time", Fraction(1, 2): "half the time", Fraction(0): "never"}
    if chance in special:
        return special[chance]
    if chance.denominator >= len(NUMBERS):
        return f"{percent(chance)} of the time"
    return f"{times(chance.numerator)} in {NUMBERS[chance.denominator]}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{NUMBERS[number]} times")


def holding_text(ranks: str, between: str = "-") -> str:
    """Such as Q-10-5, or with spaces between for a diagram."""
    return between.join(ranks).replace("T", "10") or "—"


def in_letters(shown: Shown, language: str) -> Shown:
    """A text, a question or an explanation, with its English honour letters put into this language."""
    return shown if language == "en" else cast(Shown, _translated(shown, language))


def _translated(part: object, language: str) -> object:
    if isinstance(part, str):
        return _CARDS.sub(lambda cards: local_ranks(cards[0], language), part)
    if isinstance(part, Seat):
        suits = tuple((symbol, local_ranks(ranks, language)) for symbol, ranks in part.suits)
        return Seat(suits, in_letters(part.notes, language))
    if isinstance(part, tuple):
        same_kind = getattr(part, "_make", tuple)
        return same_kind(_translated(each, language) for each in part)
    if is_dataclass(part) and not isinstance(part, type):
        parts = {each.name: _translated(getattr(part, each.name), language) for each in fields(part)}
        return replace(part, **parts)
    return part
