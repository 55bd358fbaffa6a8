"""The one door to a player's record: sessions, settings, notes and own positions."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from threading import Thread
from typing import Any, Self

from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.contract import Problem
from trainer.errors import InputError, SetupError
from trainer.learning import events
from trainer.learning.days import Clock, study_day, system_clock
from trainer.learning.event_json import whole_text
from trainer.learning.events import (
    Attempt,
    CardAdded,
    CardKind,
    Event,
    Note,
    Removal,
    RetentionChange,
    Stamp,
    Stamper,
    Suspension,
)
from trainer.practice.progress.today import Today, today_for
from trainer.practice.progress.weaknesses import Findings, find_weaknesses
from trainer.practice.session.deck import Deck
from trainer.practice.session.modes import planner_for
from trainer.practice.session.plan import Plan
from trainer.practice.session.session import Session
from trainer.practice.settings import Settings, SettingsFile
from trainer.practice.worker.supply import Supply
from trainer.store import library
from trainer.store.backups import back_up, has_backup
from trainer.store.database import Database
from trainer.store.faults import DamagedRecordError
from trainer.store.integrity import check_record, verify_record
from trainer.store.lock import window_lock
from trainer.store.log import Log
from trainer.store.repair import Repair, repair

__all__ = ["DamagedRecordError", "Record", "Repair", "check_record", "repair", "verify_record", "window_lock"]

LONGEST_NOTE = 10_000

Source = Mapping[str, Any]
"""Where a mistake in a match was made: file, game, move, cost, direction."""


class Record:
    """It belongs to the thread that opened it. Several may have one record open at once."""

    def __init__(self, folder: Path, log: Log, clock: Clock, rng: Random) -> None:
        self.folder = folder
        self.log = log
        self.settings_file = SettingsFile(folder)
        self.backup_fault: SetupError | None = None
        """Why the day's backup could not be made."""
        self._clock = clock
        self._rng = rng
        self.stamper = Stamper(clock)
        self._backup: Thread | None = None
        self._found: tuple[object, Findings] | None = None

    @classmethod
    def open(cls, folder: Path, clock: Clock = system_clock, rng: Random | None = None) -> Record:
        """SetupError if the record cannot be used; after a DamagedRecordError, offer `repair`."""
        record = cls(folder, Log(Database.open(folder)), clock, rng or Random())
        try:
            # A restore may have been killed.
            record.log.finish_merge()
        except BaseException:
            record.log.database.close()
            raise
        record._begin_backup()
        return record

    def close(self) -> None:
        if self._backup:
            self._backup.join()
        if not self.backup_fault:
            self._back_up(self.day)
        self.log.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def day(self) -> date:
        return study_day(self._clock())

    def today(self) -> Today:
        return today_for(self.log, self.settings.games, self.day, self._findings().named)

    def start(self, plan: Plan, supply: Supply) -> Session:
        """InputError if the plan leaves nothing to ask."""
        if isinstance(self.backup_fault, DamagedRecordError):
            raise self.backup_fault
        if any(length is not None and length < 1 for length in (plan.problems, plan.minutes)):
            raise InputError("a session needs at least one problem or one minute")
        if not (plan.problems or plan.minutes):
            plan = replace(plan, problems=self.settings.session_length)
        plan = replace(plan, match_lengths=self.settings.match_lengths)
        # The window may have been left open since the last backup.
        self._begin_backup()
        deck = Deck(self.log, self._findings, self.day, self.settings.new_per_day, self._rng)
        planner = planner_for(plan, self.settings.games, deck, self.log, self._rng)
        return Session(
            plan,
            planner,
            supply,
            self.log,
            lambda: self.settings.preferences,
            self._clock,
            self.stamper,
            self._rng,
        )

    @property
    def settings(self) -> Settings:
        return self.settings_file.current()

    def change_settings(self, **changes: Any) -> None:
        self.settings_file.change(**changes)

    @property
    def retention(self) -> float:
        return self.log.retention()

    def set_retention(self, retention: float) -> None:
        """Moves the next review of every card."""
        lowest, highest = events.LOWEST_RETENTION, events.HIGHEST_RETENTION
        if not lowest <= retention <= highest:
            raise InputError(f"desired retention must be from {lowest:.0%} to {highest:.0%}")
        if retention != self.retention:
            stamp = self.stamper.stamp(after=self.log.latest(RetentionChange, ""))
            self.log.append(RetentionChange(**stamp, retention=retention))

    def suspended(self) -> set[tuple[str, str]]:
        return self.log.suspended()

    def suspend(self, drill: str, skill: str, on: bool) -> None:
        if skill not in {known.key for known in listing_for(drill).skills}:
            raise InputError(f"{drill} has no skill {skill!r}")
        latest = self.log.latest(Suspension, f"{drill}:{skill}")
        if bool(on) != bool(latest and latest.suspended):
            stamp = self.stamper.stamp(after=latest)
            self.log.append(Suspension(**stamp, drill=drill, skill=skill, suspended=bool(on)))

    def attempt(self, attempt_id: str) -> Attempt:
        return self.log.attempt(attempt_id)

    def note(self, attempt_id: str) -> str:
        return self.log.note(attempt_id)

    def set_note(self, attempt_id: str, text: str) -> None:
        """An empty text removes the note."""
        if len(text) > LONGEST_NOTE:
            raise InputError(f"a note can hold {LONGEST_NOTE:,} characters, and this has {len(text):,}")
        attempt = self.log.attempt(attempt_id)
        if text != self.note(attempt_id):
            stamp = self.stamper.stamp(after=self.log.latest(Note, attempt_id) or attempt)
            self.log.append(Note(**stamp, attempt=attempt_id, text=whole_text(text)))

    def add_card(self, problem: Problem, source: Source | None = None, occasion: str = "") -> bool:
        """False if the player has this position already. "board 7, 12 March" would begin its caption."""
        return self.add_cards([(problem, source)], occasion) == 1

    def add_cards(self, positions: Iterable[tuple[Problem, Source | None]], occasion: str = "") -> int:
        """All in one write. Gives the number that were new, or had been removed.

        Importing a match again does not bring back the cards that the player has removed from it.
        """
        new: dict[str, CardAdded] = {}
        lead_in = occasion and f"{occasion[0].upper()}{occasion[1:]}: "
        for problem, source in positions:
            drill = drill_for(problem.drill)
            card = card_key(problem)
            before = self.log.latest(CardAdded, card)
            if before and (self.log.own_card(card) or _is_same_mistake(source, before.source)):
                continue
            if card not in new:
                new[card] = CardAdded(
                    **self.stamper.stamp(after=self.log.latest(Removal, card)),
                    card=card,
                    game=drill.listing.game.value,
                    drill=drill.key,
                    skill=problem.skill,
                    caption=whole_text(lead_in + drill.caption(problem)),
                    problem=problem.to_json(),
                    tags=dict(problem.tags),
                    source=None if source is None else dict(source),
                )
        return self.log.merge(new.values())

    def own_card(self, problem: Problem) -> CardAdded | None:
        """The card that the player has for this position."""
        return self.log.own_card(card_key(problem))

    def has_had(self, problem: Problem) -> bool:
        """Whether this position was ever made a card, though it may have been removed since."""
        return self.log.latest(CardAdded, card_key(problem)) is not None

    def revise_card(self, card: CardAdded, problem: Problem) -> None:
        """Gives a card a new key or note. It keeps its schedule, and the match that it came from."""
        self.log.append(replace(card, **self.stamper.stamp(after=card), problem=problem.to_json()))

    def put_back(self, item: str) -> bool:
        """An item of the library. False unless it had been removed."""
        if was_removed := library.is_removed(self.log.database, item):
            self.log.append(Removal(**self.stamp(self.log.latest(Removal, item)), item=item, removed=False))
        return was_removed

    def stamp(self, after: Event | None = None) -> Stamp:
        """The id and time for an event that is about to be written."""
        return self.stamper.stamp(after)

    def _findings(self) -> Findings:
        """Today and the session that it starts share one fit, unless something is written between them."""
        state = library.revision(self.log.database), self.settings.games, self.day
        if self._found is None or self._found[0] != state:
            self._found = state, find_weaknesses(self.log, self.settings.games, self.day)
        return self._found[1]

    def _begin_backup(self) -> None:
        """In a thread, as a long record takes seconds to copy."""
        busy = self._backup is not None and self._backup.is_alive()
        if not (busy or self.backup_fault or has_backup(self.folder, self.day)):
            self._backup = Thread(target=self._back_up, args=[self.day], name="backup")
            self._backup.start()

    def _back_up(self, day: date) -> None:
        try:
            back_up(self.folder, day)
        except SetupError as fault:
            logging.getLogger(__name__).warning("No backup was made. %s", fault)
            self.backup_fault = fault


def card_key(problem: Problem) -> str:
    return CardKind.OWN.card(problem.drill, drill_for(problem.drill).fingerprint(problem))


def _is_same_mistake(one: Source | None, other: Source | None) -> bool:
    # Cards of format 1 do not name their match, and a file may have been renamed.
    return bool(one and other and all(one.get(name) == other.get(name) for name in ("game", "move")))
