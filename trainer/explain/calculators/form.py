"""A calculator: fields that read typed text, and a function from their values to an answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from trainer.bridge.odds.cards import SUITS
from trainer.bridge.odds.notation import read_suit, read_vacant
from trainer.errors import InputError
from trainer.explain.figures import Explanation

LONGEST_TEXT = 400

Name = TypeVar("Name")


class FieldError(InputError):
    def __init__(self, field: "Field", cause: str) -> None:
        super().__init__(f"{field.label}: {cause}")
        self.field = field


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    """The parameter of the calculation, and with hyphens the command's option."""
    label: str
    read: Callable[[str], object]
    hint: str
    default: str | None = ""
    """What leaving it out means; None when it must be given."""
    example: str = ""
    """What the form starts with, where that is not the default."""
    choices: tuple[str, ...] = ()

    def value(self, typed: str) -> object:
        text = typed.strip() or self.default
        if text is None:
            raise FieldError(self, "this must be filled in")
        if len(text) > LONGEST_TEXT:
            raise FieldError(self, f"the limit is {LONGEST_TEXT} characters")
        try:
            return self.read(text)
        except InputError as error:
            raise FieldError(self, str(error)) from error


def choice_field(name: str, label: str, hint: str, meanings: Mapping[str, object]) -> Field:
    """One of a few words; the first is the default."""

    def read(text: str) -> object:
        if text.lower() not in meanings:
            raise InputError(f"{text!r} is not one of {', '.join(meanings)}")
        return meanings[text.lower()]

    return Field(name, label, read, hint, next(iter(meanings)), choices=tuple(meanings))


def suit_field(label: str, default: str) -> Field:
    return Field("suit", label, read_suit, "", default, choices=tuple(suit.value for suit in SUITS))


def vacant_field(example: str = "") -> Field:
    hint = "West's and East's: 13 less the cards known in other suits"
    return Field("vacant", "Vacant places", read_vacant, hint, "13 13", example)


class Answer(NamedTuple):
    figures: Mapping[str, object]
    """For scripts, as plain JSON."""
    explanation: Explanation


@dataclass(frozen=True, slots=True)
class Calculator:
    key: str
    title: str
    blurb: str
    fields: tuple[Field, ...]
    """The first is the command's argument; the rest are its options."""
    calculate: Callable[..., Answer]

    def run(self, typed: Mapping[str, str]) -> Answer:
        """From the text in each field. InputError names the cause of any that is bad or impossible."""
        return self.calculate(**{field.name: field.value(typed.get(field.name, "")) for field in self.fields})


def floats(chances: Mapping[Name, Fraction]) -> dict[str, float]:
    return {str(name): float(chance) for name, chance in chances.items()}
