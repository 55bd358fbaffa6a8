"""Small turns of phrase that every part of the trainer needs."""

from collections.abc import Iterable


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"


def listed(things: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joiner} {last}" if others else last
