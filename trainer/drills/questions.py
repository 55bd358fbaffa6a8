"""A question and the three ways to answer one."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from trainer.errors import InputError
from trainer.explain.figures import Figure

_NUMBER = re.compile(r"[-+]?(\d{1,9}([.,]\d{0,20})?|[.,]\d{1,20})")


class Choice(NamedTuple):
    key: str
    label: str


class Choices(NamedTuple):
    """Up to nine, in the order shown."""

    options: tuple[Choice, ...]

    def read(self, answer: str) -> Choice:
        for option in self.options:
            if option.key == answer:
                return option
        raise InputError(f"{answer!r} is not one of the choices")


class Estimate(NamedTuple):
    """A typed number."""

    hint: str = ""
    """The tolerance, in words: "within 2 points"."""
    unit: str = "%"
    lowest: float = 0
    highest: float = 100

    def read(self, answer: str) -> float:
        """The number as typed, with a decimal point or comma and with or without its unit."""
        typed = answer.strip().removesuffix(self.unit).strip()
        if not _NUMBER.fullmatch(typed):
            raise InputError(f"type a number from {self.lowest:g} to {self.highest:g}")
        value = float(typed.replace(",", "."))
        if not self.lowest <= value <= self.highest:
            raise InputError(f"{typed} is not between {self.lowest:g} and {self.highest:g}")
        return value

    def spelt(self, answer: str) -> str:
        """With its unit: "22%", "4 rolls"."""
        return f"{self.read(answer):g}{' ' * self.unit.isalpha()}{self.unit}"


class Cards(NamedTuple):
    """One of declarer's cards in the suit diagram, named by its English rank."""

    playable: str

    def read(self, answer: str) -> str:
        if len(answer) != 1 or answer not in self.playable:
            raise InputError("that card cannot be played now")
        return answer


@dataclass(frozen=True, slots=True)
class Question:
    prompt: str
    reply: Choices | Estimate | Cards
    scene: Figure
    """The largest thing on screen."""
    story: str = ""
    """What has happened, and every assumption that the answer needs."""
    feedback: str = ""
    """A word on the step just answered."""
    timed: bool = False
    """Whether a clock runs beside it."""
