"""The searchable history of attempts."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.learning.events import Attempt
from trainer.store import search
from trainer.store.database import FILE_NAME, Database
from trainer.store.search import Only, Word

__all__ = ["LONGEST_SEARCH", "Entry", "History", "Only", "read_history"]

LONGEST_SEARCH = 80


@dataclass(frozen=True, slots=True)
class Entry:
    attempt: Attempt
    drill_title: str
    note: str


@dataclass(frozen=True, slots=True)
class History:
    entries: tuple[Entry, ...]
    """Newest first."""
    has_more: bool


def read_history(
    folder: Path,
    sought: str = "",
    only: Only = Only.ALL,
    limit: int = 50,
    games: Collection[Game] = tuple(Game),
) -> History:
    """Attempts whose drill, skill, problem, verdict, tags, day or note hold every word sought."""
    words = [Word(word, _skills_named(word)) for word in sought[:LONGEST_SEARCH].split()]
    skills = [] if len(games) == len(Game) else _skills_of(games)
    with Database.read(folder / FILE_NAME) as database, database.snapshot():
        found = search.latest(database, words, only, limit + 1, skills)
    titles = {drill.key: drill.title for drill in CATALOGUE.values()}
    entries = (
        Entry(attempt, titles.get(attempt.drill, attempt.drill), note) for attempt, note in found[:limit]
    )
    return History(tuple(entries), len(found) > limit)


def _skills_of(games: Collection[Game]) -> list[str]:
    drills = (drill for drill in CATALOGUE.values() if drill.game in games)
    return [f"{drill.key}:{skill.key}" for drill in drills for skill in drill.skills]


def _skills_named(word: str) -> list[str]:
    return [
        f"{drill.key}:{skill.key}"
        for drill in CATALOGUE.values()
        for skill in drill.skills
        if word.casefold() in f"{drill.title} {drill.key} {drill.game} {skill.title}".casefold()
    ]
