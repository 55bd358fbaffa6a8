"""The scenes are written with English honour letters; this puts what is shown into the player's own."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from trainer.bridge.suits.holding import local_ranks
from trainer.explain.figures import Seat

Shown = TypeVar("Shown")

# A word made only of ranks. An A on its own is the article or a door, unless a suit or a card is beside it.
_CARDS = re.compile(r"(?<=[♠♥♦♣])A\b|\bA(?=[- ][KQJx\d])|\b(?!A\b)[AKQJTx2-9]+\b")


def in_letters(shown: Shown, language: str) -> Shown:
    """A text, a question or an explanation, with every card in it named in this language."""
    return shown if language == "en" else cast(Shown, _translated(shown, language))


def _translated(part: Any, language: str) -> object:
    if isinstance(part, str):
        return _CARDS.sub(lambda cards: local_ranks(cards[0], language), part)
    if isinstance(part, tuple):
        return tuple(_translated(each, language) for each in part)
    if isinstance(part, Seat):
        suits = tuple((symbol, local_ranks(ranks, language)) for symbol, ranks in part.suits)
        return Seat(suits, in_letters(part.notes, language))
    if is_dataclass(part) and not isinstance(part, type):
        parts = {each.name: _translated(getattr(part, each.name), language) for each in fields(part)}
        return replace(part, **parts)
    return part
