"""What the library holds, and finding things in it. Listing loads no drill, so that it opens at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from trainer.drills.catalogue import CATALOGUE, drill_for, read_problem
from trainer.drills.contract import Game, Json
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.english import count_of, listed
from trainer.errors import InputError
from trainer.explain.figures import Figure
from trainer.learning.events import CardAdded, Facet
from trainer.practice.own_games.kept_deals import listed_deals
from trainer.practice.own_games.match_list import listed_matches
from trainer.store import library
from trainer.store.database import FILE_NAME, Database, Row
from trainer.store.log import Log

SHORTEST_PART_OF_AN_ID = 10


class Kind(StrEnum):
    CARD = "card"
    MATCH = "match"
    DEAL = "deal"


@dataclass(slots=True)
class Item:
    key: str
    kind: Kind
    game: str
    caption: str
    detail: str
    day: date
    due: date | None = None
    """Of a card that has been reviewed."""
    diagram: Figure | None = None
    """A card's is in its problem."""
    name: str = ""
    tags: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """Of a match or a deal."""
        return self.key.partition(":")[2]

    @property
    def title(self) -> str:
        return self.name or self.caption

    @property
    def filing(self) -> str:
        """Its collections and tags, on one line."""
        where = f"In {listed(self.collections)}" if self.collections else ""
        return "   ".join(filter(None, (where, *(f"#{tag}" for tag in self.tags))))

    def labels(self, facet: Facet) -> tuple[str, ...]:
        if facet is Facet.NAME:
            return (self.name,) if self.name else ()
        return self.tags if facet is Facet.TAG else self.collections

    def has(self, facet: Facet, text: str) -> bool:
        return any(label.casefold() == text.casefold() for label in self.labels(facet))

    def standing(self, today: date) -> str:
        """Where a card is in the schedule."""
        if self.kind is not Kind.CARD:
            return ""
        if self.due is None:
            return "New"
        return "Due" if self.due <= today else f"Due in {count_of((self.due - today).days, 'day')}"


class Library:
    """As the record stood when it was read: the items that are kept, or else those that were removed."""

    def __init__(self, log: Log, removed: bool = False, games: tuple[Game, ...] = tuple(Game)) -> None:
        self.log, self.removed, self.games = log, removed, games
        self._revision = library.revision(log.database)
        # Within a day this order stands, so that a file of deals buries no new card.
        everything = [*self._matches(removed), *self._cards(removed), *self._deals(removed)]
        found = [item for item in everything if item.game in games]
        self.left_out = len(everything) - len(found)
        """How many items belong to a game other than `games`."""
        self.items = sorted(found, key=lambda item: item.day, reverse=True)
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        self._label({item.key: item for item in found})

    @property
    def is_outdated(self) -> bool:
        return self._revision != library.revision(self.log.database)

    def labels(self, facet: Facet) -> list[str]:
        """Every tag, or every collection. One lasts as long as it has an item."""
        return sorted(self._spellings[facet].values(), key=str.casefold)

    def find(
        self, words: str = "", kind: Kind | None = None, labels: Iterable[tuple[Facet, str]] = ()
    ) -> list[Item]:
        """Newest first. Every word must occur, in any case, as a word or a part of one."""
        items = [item for item in self.items if kind in (None, item.kind)]
        for facet, text in labels:
            items = [item for item in items if item.has(facet, text)]
        for word in words.casefold().split():
            items = [item for item in items if word in self._texts[item.key] or self._is_id_of(item, word)]
        return items

    def collection(self, name: str) -> list[Item]:
        if items := self.find(labels=[(Facet.COLLECTION, " ".join(name.split()))]):
            return items
        known = self.labels(Facet.COLLECTION)
        others = f"yours are {listed(map(repr, known))}" if known else "make one in the Library"
        raise InputError(f"there is no collection {name!r}; {others}")

    def cards_in(self, items: Sequence[Item]) -> list[Item]:
        """The cards among the items, and those made from the mistakes of the matches among them."""
        keys = {item.key for item in items}
        if matches := {item.id for item in items if item.kind is Kind.MATCH}:
            keys.update(card for card, details in self._details.items() if details["match"] in matches)
        return [item for item in self.items if item.kind is Kind.CARD and item.key in keys]

    def card(self, item: Item) -> CardAdded:
        added = self.log.latest(CardAdded, item.key)
        assert added
        return added

    def problems_in(self, items: Sequence[Item]) -> list[Json]:
        """As stored. Oldest first, which is the order of a pasted list."""
        return [self.card(card).problem for card in reversed(self.cards_in(items))]

    @cached_property
    def _details(self) -> dict[str, Row]:
        return library.card_details(self.log.database)

    @cached_property
    def _texts(self) -> dict[str, str]:
        def text(item: Item) -> str:
            stored = self._details.get(item.key, {})
            details = (str(stored.get(name) or "") for name in ("file", "note"))
            tags = (f"#{tag}" for tag in item.tags)
            shown = item.name, item.caption, item.detail, item.game, *item.collections, *tags
            return "\n".join((*shown, *details)).casefold()

        return {item.key: text(item) for item in self.items}

    def _is_id_of(self, item: Item, word: str) -> bool:
        """A short word would be found in most XGIDs by chance."""
        if len(word) < SHORTEST_PART_OF_AN_ID or item.key not in self._details:
            return False
        return word in str(self._details[item.key]["xgid"]).casefold()

    def _cards(self, removed: bool) -> Iterator[Item]:
        for key, game, drill, caption, from_match, day, due in library.cards(self.log.database, removed):
            title = CATALOGUE[drill].title if drill in CATALOGUE else drill
            title += ", from a match" if from_match else ""
            due_day = date.fromisoformat(due) if due else None
            yield Item(key, Kind.CARD, game, caption, title, date.fromisoformat(day), due_day)

    def _matches(self, removed: bool) -> Iterator[Item]:
        for match in listed_matches(self.log.database, removed):
            heading = match.heading
            rating = f"cube PR {match.cube_pr}" if match.cube_pr.counted else ""
            facts = heading.result, count_of(match.mistakes, "mistake"), rating, heading.file
            yield Item(
                f"{Kind.MATCH}:{heading.match}",
                Kind.MATCH,
                Game.BACKGAMMON,
                f"{heading.kind} against {heading.opponent}",
                " · ".join(filter(None, facts)),
                heading.day,
                diagram=match.thumbnail,
            )

    def _deals(self, removed: bool) -> Iterator[Item]:
        for deal in listed_deals(self.log.database, removed):
            key = f"{Kind.DEAL}:{deal.id}"
            yield Item(key, Kind.DEAL, Game.BRIDGE, deal.title, deal.file, deal.day, diagram=deal.diagram())

    def _label(self, items: dict[str, Item]) -> None:
        for key, facet, text in library.labels(self.log.database):
            if (item := items.get(key)) is None:
                continue
            if facet == Facet.NAME:
                item.name = text
                continue
            # Two computers may have spelt one tag differently.
            spelling = self._spellings[facet].setdefault(text.casefold(), text)
            if facet == Facet.TAG:
                item.tags += (spelling,)
            else:
                item.collections += (spelling,)


def scene_of(stored: Json) -> Figure:
    """A card's diagram, as it is asked. This does load its drill."""
    question = drill_for(stored["drill"]).step(read_problem(stored), (), Solvers(bank_only=True))
    assert isinstance(question, Question)
    return question.scene


@contextmanager
def reading_library(folder: Path, removed: bool = False) -> Iterator[Library]:
    """On a connection of its own, which writes nothing: for a command, or another thread."""
    with Database.read(folder / FILE_NAME) as database, database.snapshot():
        yield Library(Log(database), removed)
