"""Finding attempts in the history."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from trainer.learning.events import Attempt
from trainer.store.database import Database
from trainer.store.log import Log
from trainer.store.search_index import term_for

_TERM_LENGTH = 3


class Only(Enum):
    """Which attempts to look among."""

    ALL = "all"
    MISTAKES = "missed"
    NOTED = "noted"


class Word(NamedTuple):
    """A word sought, with the skills ("drill:skill") whose titles hold it: the record has only keys."""

    text: str
    skills: Sequence[str] = ()


def latest(
    database: Database, words: Sequence[Word], only: Only, limit: int, skills: Sequence[str] = ()
) -> list[tuple[Attempt, str]]:
    """The newest attempts that match every word, each with its note. With `skills`, only among theirs."""
    conditions = [_any_of([*_phrases(database, word.text), *map(term_for, word.skills)]) for word in words]
    if only is not Only.ALL:
        conditions.append(_any_of([term_for(only.value)]))
    if skills:
        conditions.append(_any_of(map(term_for, skills)))
    matches = "SELECT rowid FROM search_texts_fts(:query) ORDER BY rowid DESC LIMIT :limit"
    rows = database.find(
        "search_texts",
        f"position IN ({matches})" if conditions else None,
        {"query": " AND ".join(conditions), "limit": limit},
        order_by="position DESC",
        limit=limit,
    )
    log = Log(database)
    return [(log.attempt(row["attempt"]), log.note(row["attempt"])) for row in rows]


def every(database: Database) -> Iterator[tuple[Attempt, str]]:
    """Every attempt that has not been undone, oldest first, each with its note."""
    log = Log(database)
    for row in database.query(
        "SELECT id, text FROM attempts LEFT JOIN notes ON attempt = id ORDER BY at, id"
    ):
        yield log.attempt(row["id"]), row["text"] or ""


def _phrases(database: Database, word: str) -> Iterator[str]:
    """The word itself and, if it is shorter than the index's terms, every term that begins with it."""
    yield (term := (word := word.casefold().replace("\0", "\ufffd")))
    following = "SELECT term FROM search_terms WHERE term >= ? || char(1) LIMIT 1"
    while len(word) < _TERM_LENGTH and (term := database.value(following, [term]) or "").startswith(word):
        yield term


def _any_of(phrases: Iterable[str]) -> str:
    quoted = ('"' + phrase.replace('"', '""') + '"' for phrase in phrases)
    return f"({' OR '.join(quoted)})"
