"""The append-only log of events, and what is looked up in it."""

import json
import time
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import TypeVar

from trainer.errors import InputError
from trainer.learning.event_json import event_from_json, event_to_json
from trainer.learning.events import (
    DEFAULT_RETENTION,
    Attempt,
    CardAdded,
    Event,
    Label,
    MatchPart,
    RetentionChange,
    Suspension,
    Void,
)
from trainer.learning.schedule import Schedule
from trainer.store import derived, library, schedules, search_index
from trainer.store.database import RETRY_AFTER, Database, Row, checksum
from trainer.store.faults import DamagedRecordError

E = TypeVar("E", bound=Event)

_BATCH = 25
"""Events in one write of a long merge: about as long as an answer may be kept waiting."""


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._before: dict[str, Schedule] = {}
        """By the last attempt's id, its card's schedule before it, so that an undo needs no replay."""

    def append(self, event: Event) -> None:
        """On disk when this returns."""
        with self.database.writing():
            added, cards = self._add([event])
            if not added:
                return
            if (
                isinstance(event, Attempt)
                and cards
                and (before := schedules.extend(self.database, event, self.retention()))
            ):
                self._before = {} if self.database.count("outdated_cards") else {event.id: before}
            elif isinstance(event, Void) and event.attempt in self._before and self._follows_at_once(event):
                schedules.save(self.database, self._before[event.attempt])
            else:
                self._reschedule(cards)

    def merge(self, events: Iterable[Event]) -> int:
        """Adds those not yet here, in any order, and counts them. An error in `events` adds none."""
        with self.database.writing():
            added, cards = self._add(events)
            self._reschedule(cards)
        return added

    def merge_in_batches(self, events: Iterator[Event]) -> int:
        """As `merge`, but others can write meanwhile, and an error keeps what was added before it."""
        added = 0
        try:
            while batch := list(islice(events, _BATCH)):
                with self.database.writing():
                    new, cards = self._add(batch)
                    self.database.put("outdated_cards", *({"card": card} for card in cards))
                added += new
                _let_others_write()
        finally:
            self.finish_merge()
        return added

    def finish_merge(self) -> None:
        """Replays each card once, however many batches added to it."""
        for row in self.database.find("outdated_cards"):
            with self.database.writing():
                self._reschedule([row["card"]])
                self.database.delete("outdated_cards", "card = ?", [row["card"]])
            _let_others_write()

    def schedules(self, today: date, card: str | None = None) -> dict[str, Schedule]:
        """By card, of all or of one. Answers dated far ahead of today came from a wrong clock."""
        return schedules.as_of(self.database, today, self.retention(), card)

    def holds(self, event_id: str) -> bool:
        return bool(self.database.value("SELECT 1 FROM events WHERE id = ?", [event_id]))

    def events(self) -> Iterator[Event]:
        """Every event in order, undone attempts included."""
        return (self._read(Event, row) for row in self.database.query("SELECT * FROM events ORDER BY at, id"))

    def event(self, event_id: str) -> Event:
        if event := self._last(Event, "id = ?", event_id):
            return event
        raise DamagedRecordError(self.database.path, "an event is missing")

    def attempt(self, attempt_id: str) -> Attempt:
        if attempt := self._last(Attempt, "id = ? AND kind = 'attempt'", attempt_id):
            return attempt
        raise InputError(f"there is no attempt {attempt_id!r} in the record")

    def own_card(self, card: str) -> CardAdded | None:
        """None if it was never added, or has been removed."""
        return None if library.is_removed(self.database, card) else self.latest(CardAdded, card)

    def note(self, attempt_id: str) -> str:
        return "".join(row["text"] for row in self.database.find("notes", "attempt = ?", [attempt_id]))

    def latest(self, kind: type[E], subject: str) -> E | None:
        return self._last(kind, "kind = ? AND subject = ?", kind.kind, subject)

    def match_parts(self, match: str) -> list[MatchPart]:
        """In the order of their turns."""
        where = "kind = 'match' AND subject > ? AND subject < ?"
        rows = self.database.find("events", where, [f"{match}:", f"{match};"], order_by="at, id")
        parts = {part.first: part for part in (self._read(MatchPart, row) for row in rows)}
        return [parts[first] for first in sorted(parts)]

    def labels_of(self, item: str) -> list[Label]:
        """Those that apply."""
        where = "kind = 'label' AND subject > ? AND subject < ?"
        rows = self.database.find("events", where, [f"{item} ", f"{item}!"], order_by="at, id")
        latest = {row["subject"]: self._read(Label, row) for row in rows}
        return [label for label in latest.values() if label.applies]

    def latest_of_each(self, kind: type[E]) -> dict[str, E]:
        """By subject. Enough for a kind with few events, which then needs no table of its own."""
        rows = self.database.find("events", "kind = ?", [kind.kind], order_by="subject, at, id")
        return {row["subject"]: self._read(kind, row) for row in rows}

    def retention(self) -> float:
        change = self.latest(RetentionChange, "")
        return change.retention if change else DEFAULT_RETENTION

    def suspended(self) -> set[tuple[str, str]]:
        """The drill and skill of each suspended skill."""
        switches = self.latest_of_each(Suspension).values()
        return {(switch.drill, switch.skill) for switch in switches if switch.suspended}

    def _last(self, kind: type[E], where: str, *values: object) -> E | None:
        rows = self.database.find("events", where, values, order_by="at DESC, id DESC", limit=1)
        return self._read(kind, rows[0]) if rows else None

    def _read(self, kind: type[E], row: Row) -> E:
        try:
            event = event_from_json(json.loads(row["body"]))
            # A file of format 1 has no checksums.
            intact = "checksum" not in row or row["checksum"] == checksum(row["body"].encode())
            if intact and isinstance(event, kind) and event.id == row["id"]:
                return event
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise DamagedRecordError(self.database.path, "an event is garbled")

    def _add(self, events: Iterable[Event]) -> tuple[int, set[str]]:
        """Gives the number that were new, and the cards whose schedules the caller must bring up to date."""
        added, outdated = 0, derived.Outdated()
        for event in events:
            if not self.holds(event.id):
                added += 1
                self.database.put("events", _row(event))
                derived.apply(self.database, event, outdated)
                if isinstance(event, RetentionChange):
                    schedules.apply_retention(self.database, self.retention())
        search_index.refresh(self.database.db, outdated.times)
        return added, outdated.cards

    def _follows_at_once(self, void: Void) -> bool:
        """Whether nothing came between the attempt and its undo, from this program or another."""
        last_but_one = self.database.value("SELECT id FROM events ORDER BY rowid DESC LIMIT 1 OFFSET 1")
        return bool(last_but_one == void.attempt)

    def _reschedule(self, cards: Iterable[str]) -> None:
        retention = self.retention()
        for card in cards:
            schedules.rebuild(self.database, card, retention)


def _let_others_write() -> None:
    time.sleep(3 * RETRY_AFTER)


def _row(event: Event) -> Row:
    try:
        body = json.dumps(event_to_json(event), separators=(",", ":"), allow_nan=False)
    except ValueError as error:
        raise InputError(f"the {event.kind} {event.id} holds a number that is not finite") from error
    heading = {"id": event.id, "kind": event.kind, "at": event.at, "subject": event.subject}
    return heading | {"body": body, "checksum": checksum(body.encode())}
