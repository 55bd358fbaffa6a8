"""Events as JSON objects, the form in which they are stored and exported."""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields
from datetime import date
from typing import Any

from trainer.errors import InputError
from trainer.learning import events
from trainer.learning.events import CardKind, Event, Role
from trainer.learning.verdict import Verdict

KINDS: dict[str, type[Event]] = {
    kind.kind: kind
    for kind in (
        events.Attempt,
        events.Void,
        events.Note,
        events.CardAdded,
        events.Suspension,
        events.RetentionChange,
        events.MatchPart,
        events.DealAdded,
        events.Label,
        events.Removal,
        events.UnitMark,
    )
}
_FIELDS = {kind: fields(kind) for kind in KINDS.values()}
_HAND = r"(?:[AKQJT2-9]{0,13}\.){3}[AKQJT2-9]{0,13}"
_YEAR_3000 = 32_503_680_000_000
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def event_to_json(event: Event) -> dict[str, Any]:
    return {"kind": event.kind} | {part.name: getattr(event, part.name) for part in _FIELDS[type(event)]}


def event_from_json(stored: object) -> Event:
    """The event, with every field checked: InputError names the first that is missing or unusable."""
    if not isinstance(stored, dict) or not isinstance(stored.get("kind"), str):
        raise InputError("this is not an event")
    kind = KINDS.get(stored["kind"])
    if kind is None:
        raise InputError(f"an event of kind {stored['kind'][:40]!r} needs a newer version of the trainer")
    values = {}
    for part in _FIELDS[kind]:
        if part.name in stored:
            try:
                values[part.name] = _read(part.name, stored[part.name])
            except ValueError:
                raise InputError(f"the {kind.kind} has an unusable {part.name!r}") from None
        elif part.default is MISSING and part.default_factory is MISSING:
            raise InputError(f"the {kind.kind} has no {part.name!r}")
    return kind(**values)


def whole_text(text: str) -> str:
    """Text that can be stored: odd file names and broken pastes may hold lone surrogates."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def _read(name: str, value: Any) -> Any:
    return _READERS[name](value) if name in _READERS else _text(value)


def _typed(value: Any, *types: type) -> Any:
    if type(value) not in types:
        raise ValueError
    return value


def _text(value: Any) -> str:
    return whole_text(_typed(value, str))


def _between(lowest: float, highest: float, *types: type) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if not lowest <= _typed(value, *types) <= highest:
            raise ValueError
        return value

    return read


def _matching(pattern: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not re.fullmatch(pattern, _typed(value, str)):
            raise ValueError
        return str(value)

    return read


_number = _between(-1e9, 1e9, int, float)


def _id(value: Any) -> str:
    if not 0 < len(_typed(value, str)) <= 64:
        raise ValueError
    return _text(value)


def _card(value: Any) -> str:
    CardKind.of(_typed(value, str))
    return _text(value)


def _problem(value: Any) -> Any:
    shape = {"drill": str, "skill": str, "level": int, "solver": str, "data": dict, "tags": dict}
    for name, expected in shape.items():
        _typed(_typed(value, dict).get(name), expected)
    return value


def _source(value: Any) -> Any:
    if value is not None:
        _number(_typed(value, dict).get("cost") or 0)
        _text(value.get("direction") or "")
    return value


def _turn(value: Any) -> Any:
    """The parts of a match's turn that the tables hold."""
    _text(_typed(value, dict).get("xgid"))
    if "grade" in value:
        grade = _typed(value["grade"], dict)
        _number(grade.get("cost"))
        for name in ("counted", "failed"):
            _typed(grade.get(name), bool)
        for name in ("direction", "score", "position_type"):
            _text(grade.get(name))
    return value


_READERS: dict[str, Callable[[Any], Any]] = {
    "id": _id,
    "at": _between(0, _YEAR_3000, int),
    "offset": _between(-1439, 1439, int),
    "level": _between(1, 3, int),
    "review": _between(0, 1e9, int),
    "card": _card,
    "role": Role,
    "verdict": Verdict,
    "problem": _problem,
    "source": _source,
    "answers": lambda value: tuple(map(_text, _typed(value, list, tuple))),
    "step_costs": lambda value: tuple(map(_number, _typed(value, list, tuple))),
    "cost": _number,
    "seconds": _between(0, 1e9, int, float),
    "parts": lambda value: {name: _number(part) for name, part in _typed(value, dict).items()},
    "tags": lambda value: {name: _text(tag) for name, tag in _typed(value, dict).items()},
    **dict.fromkeys(("first", "length", "points", "opponent_points"), _between(0, 1e9, int)),
    "date": lambda value: date.fromisoformat(_typed(value, str)).isoformat(),
    "seed": lambda value: None if value is None else _between(0, events.HIGHEST_SEED, int)(value),
    "finished": lambda value: _typed(value, bool),
    "turns": lambda value: tuple(map(_turn, _typed(value, list, tuple))),
    **dict.fromkeys(("suspended", "applies", "removed"), lambda value: _typed(value, bool)),
    "board": lambda value: None if value is None else _between(0, 1e9, int)(value),
    "hands": _matching(" ".join([_HAND] * 4)),
    "vulnerable": _matching("|NS|EW|NESW"),
    "declarer": _matching("[NESW]?"),
    "contract": _matching("|Pass|[1-7](NT|[SHDC])X{0,2}"),
    "opening_lead": _matching("|[SHDC][AKQJT2-9]"),
    "facet": events.Facet,
    "state": events.UnitState,
    "retention": _between(events.LOWEST_RETENTION, events.HIGHEST_RETENTION, float),
}
"""A field that is not listed is text."""
