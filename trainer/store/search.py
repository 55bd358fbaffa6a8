"""Finding attempts in the history."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from trainer.learning.events import Attempt
from trainer.store.database import Database
from trainer.store.log import Log

_SEARCHED = " || ' ' || ".join(
    f"coalesce({column}, '')"
    for column in ("day", "caption", "verdict", "score", "position_type", "motif", "direction", "text")
)


class Only(Enum):
    """Which attempts to look among, as a condition."""

    ALL = "1"
    MISTAKES = "failed"
    NOTED = "id IN (SELECT attempt FROM notes)"


class Word(NamedTuple):
    """A word sought, with the skills ("drill:skill") whose titles hold it: the record has only keys."""

    text: str
    skills: Sequence[str] = ()


def latest(database: Database, words: Sequence[Word], only: Only, limit: int) -> list[tuple[Attempt, str]]:
    """The newest attempts that match every word, each with its note."""
    conditions = [only.value]
    parameters: list[object] = []
    for word in words:
        slots = ", ".join("?" * len(word.skills))
        conditions.append(f"({_SEARCHED} GLOB ? OR drill || ':' || skill IN ({slots}))")
        parameters += [_anywhere(word.text), *word.skills]
    rows = database.rows(
        "SELECT id, coalesce(text, '') FROM attempts LEFT JOIN notes ON attempt = id"
        f" WHERE {' AND '.join(conditions)} ORDER BY at DESC, id DESC LIMIT ?",
        [*parameters, limit],
    )
    log = Log(database)
    return [(log.attempt(attempt_id), note) for attempt_id, note in rows]


def every(database: Database) -> Iterator[tuple[Attempt, str]]:
    """Every attempt that has not been undone, oldest first, each with its note."""
    log = Log(database)
    for attempt_id, note in database.stream(
        "SELECT id, coalesce(text, '') FROM attempts LEFT JOIN notes ON attempt = id ORDER BY at, id"
    ):
        yield log.attempt(attempt_id), note


def holds(database: Database, event_id: str) -> bool:
    return bool(database.value("SELECT 1 FROM events WHERE id = ?", [event_id]))


def _anywhere(text: str) -> str:
    """A GLOB pattern that ignores case. LIKE does so only in ASCII, and would miss "Übung" for "übung"."""
    return f"*{''.join(map(_either_case, text))}*"


def _either_case(letter: str) -> str:
    cases = sorted({case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1})
    return f"[{''.join(cases)}]" if len(cases) > 1 or letter in "*?[" else letter
