"""Small turns of phrase that every part of the trainer needs."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction

_MOST_DIGITS = 3


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def listed(things: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def percent(chance: float | Fraction, digits: int = 1) -> str:
    """Digits are added rather than show 0% for what can happen, or 100% for what can fail."""
    doubt = min(chance, 1 - chance)
    if doubt == 0:
        digits = 0
    # A float that close to 0 or 1 is only the engine's noise. A fraction is exact.
    elif doubt > (0 if isinstance(chance, Fraction) else 1e-5):
        if doubt < 0.005 / 10**_MOST_DIGITS:
            return "<0.001%" if chance < 0.5 else ">99.999%"
        while digits < _MOST_DIGITS and doubt <= 0.005 / 10**digits:
            digits += 1
    return f"{float(100 * chance):.{digits}f}%"
