"""The append-only log of events, and what is looked up in it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TypeVar

from trainer.errors import InputError
from trainer.learning.event_json import event_from_json, event_to_json
from trainer.learning.events import (
    DEFAULT_RETENTION,
    Attempt,
    CardAdded,
    Event,
    Note,
    RetentionChange,
    Suspension,
    Void,
)
from trainer.learning.schedule import Schedule
from trainer.store import schedules, schema
from trainer.store.database import Database
from trainer.store.faults import DamagedRecordError

E = TypeVar("E", bound=Event)

_HOPELESS = 10_000
_CARD_TAGS = ("score", "position_type", "motif")
_ATTEMPT_TAGS = (*_CARD_TAGS, "direction", "fault")


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._before: dict[str, Schedule] = {}
        """The schedule that the last attempt advanced, by its id: an undo then needs no replay."""

    def append(self, event: Event) -> None:
        """On disk when this returns."""
        with self.database.writing():
            if not self._insert(event):
                return
            stale = self._project(event)
            if isinstance(event, Attempt) and (
                before := schedules.extend(self.database, event, self.retention())
            ):
                self._before = {event.id: before}
            elif isinstance(event, Void) and event.attempt in self._before and self._follows_at_once(event):
                schedules.save(self.database, self._before[event.attempt])
            else:
                self._reschedule(stale)

    def merge(self, events: Iterable[Event]) -> int:
        """Adds those not yet here, in any order, and counts them. An error in `events` adds none."""
        added = 0
        stale: set[str] = set()
        with self.database.writing():
            for event in events:
                if self._insert(event):
                    added += 1
                    stale |= self._project(event)
            self._reschedule(stale)
        return added

    def events(self) -> Iterator[Event]:
        """Every event in order, undone attempts included."""
        for (body,) in self.database.stream("SELECT body FROM events ORDER BY at, id"):
            yield self._read(body)

    def salvage(self) -> Iterator[Event]:
        """What can still be read of a damaged log. Row by row, so that a bad page loses only its own."""
        number, faults_in_a_row = 0, 0
        while faults_in_a_row < _HOPELESS:
            number += 1
            try:
                body = self.database.value("SELECT body FROM events WHERE rowid = ?", [number])
                if body is None:
                    return
                yield self._read(body)
                faults_in_a_row = 0
            except DamagedRecordError:
                faults_in_a_row += 1

    def attempt(self, attempt_id: str) -> Attempt:
        body = self.database.value("SELECT body FROM events WHERE id = ? AND kind = 'attempt'", [attempt_id])
        if body is None:
            raise InputError(f"there is no attempt {attempt_id!r} in the record")
        return self._read_as(Attempt, body)

    def own_card(self, card: str) -> CardAdded | None:
        body = self.database.value("SELECT body FROM own_cards JOIN events USING (id) WHERE card = ?", [card])
        return None if body is None else self._read_as(CardAdded, body)

    def note(self, attempt_id: str) -> str:
        return self.database.value("SELECT text FROM notes WHERE attempt = ?", [attempt_id]) or ""

    def latest(self, kind: type[E], subject: str) -> E | None:
        body = self.database.value(
            "SELECT body FROM events WHERE kind = ? AND subject = ? ORDER BY at DESC, id DESC LIMIT 1",
            [kind.kind, subject],
        )
        return None if body is None else self._read_as(kind, body)

    def retention(self) -> float:
        change = self.latest(RetentionChange, "")
        return change.retention if change else DEFAULT_RETENTION

    def suspended(self) -> set[tuple[str, str]]:
        """The drill and skill of each suspended skill."""
        rows = self.database.rows("SELECT body FROM events WHERE kind = 'suspension' ORDER BY at, id")
        switches = (self._read_as(Suspension, body) for (body,) in rows)
        latest = {(switch.drill, switch.skill): switch.suspended for switch in switches}
        return {skill for skill, suspended in latest.items() if suspended}

    def _read(self, body: str) -> Event:
        try:
            return event_from_json(json.loads(body))
        except (ValueError, TypeError) as error:
            raise DamagedRecordError(self.database.path, "an event cannot be read") from error

    def _read_as(self, kind: type[E], body: str) -> E:
        event = self._read(body)
        if not isinstance(event, kind):
            raise DamagedRecordError(self.database.path, "an event is filed under the wrong kind")
        return event

    def _insert(self, event: Event) -> bool:
        try:
            body = json.dumps(event_to_json(event), separators=(",", ":"), allow_nan=False)
        except ValueError as error:
            raise InputError(f"the {event.kind} {event.id} holds a number that is not finite") from error
        row = (event.id, event.kind, event.at, event.subject, body)
        return bool(self.database.change("INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?)", row))

    def _project(self, event: Event) -> set[str]:
        """Brings the other tables up to date, and gives the cards whose schedules no longer hold."""
        match event:
            case Attempt() if self.latest(Void, event.id) is None:
                self._put("attempts", _attempt_row(event))
                return {event.card}
            case Void():
                rows = self.database.rows("SELECT card FROM attempts WHERE id = ?", [event.attempt])
                self.database.change("DELETE FROM attempts WHERE id = ?", [event.attempt])
                return {card for (card,) in rows}
            case Note() if self._is_latest(event):
                self.database.change("DELETE FROM notes WHERE attempt = ?", [event.attempt])
                if event.text:
                    self._put("notes", (event.attempt, event.text))
            case CardAdded() if self._is_latest(event):
                self._put("own_cards", _own_card_row(event))
                return {event.card}
            case RetentionChange():
                schedules.apply_retention(self.database, self.retention())
        return set()

    def _follows_at_once(self, void: Void) -> bool:
        """Whether nothing came between the attempt and its undo, from this program or another."""
        last_but_one = self.database.value("SELECT id FROM events ORDER BY rowid DESC LIMIT 1 OFFSET 1")
        return bool(last_but_one == void.attempt)

    def _is_latest(self, event: Event) -> bool:
        return not self.database.value(
            "SELECT 1 FROM events WHERE kind = ? AND subject = ? AND (at, id) > (?, ?) LIMIT 1",
            [event.kind, event.subject, event.at, event.id],
        )

    def _put(self, table: str, row: tuple[object, ...]) -> None:
        assert table in schema.DERIVED_TABLES
        self.database.change(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def _reschedule(self, cards: Iterable[str]) -> None:
        retention = self.retention()
        for card in cards:
            schedules.rebuild(self.database, card, retention)


def _attempt_row(attempt: Attempt) -> tuple[object, ...]:
    return (
        attempt.id,
        attempt.at,
        attempt.day.isoformat(),
        attempt.game,
        attempt.drill,
        attempt.skill,
        attempt.level,
        attempt.card,
        attempt.role,
        attempt.role.is_first,
        attempt.origin or None,
        attempt.fingerprint,
        attempt.caption,
        attempt.verdict,
        not attempt.verdict.passed,
        attempt.cost,
        attempt.unit,
        attempt.seconds,
        *(attempt.tags.get(tag) or None for tag in _ATTEMPT_TAGS),
    )


def _own_card_row(added: CardAdded) -> tuple[object, ...]:
    source = added.source or {}
    return (
        added.card,
        added.id,
        added.at,
        added.day.isoformat(),
        added.game,
        added.drill,
        added.skill,
        added.caption,
        *(added.tags.get(tag) or None for tag in _CARD_TAGS),
        added.source is not None,
        source.get("cost"),
        source.get("direction") or None,
    )
