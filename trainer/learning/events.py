"""The events of the log. Schedules and every figure are worked out from them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from enum import StrEnum
from itertools import count
from typing import Any, ClassVar, TypedDict

from trainer.learning.days import Clock, study_day
from trainer.learning.verdict import Verdict

DEFAULT_RETENTION = 0.9
LOWEST_RETENTION, HIGHEST_RETENTION = 0.7, 0.99
HIGHEST_SEED = 2**63 - 1


class CardKind(StrEnum):
    SKILL = "skill"
    FACT = "fact"
    OWN = "own"
    """A position from the player's own matches, or one added by hand."""

    @classmethod
    def of(cls, card: str) -> CardKind:
        return cls(card.partition(":")[0])

    def card(self, drill: str, name: str) -> str:
        """The key of a card: `name` is a skill's key, or the fingerprint of an own position."""
        return f"{self}:{drill}:{name}"


class Role(StrEnum):
    """Why a problem was asked."""

    REVIEW = "review"
    """Its skill or fact was due, or new."""
    FIXED = "fixed"
    """Drawn from the fixed mix, which owes nothing to the player's results."""
    EXTRA = "extra"
    """Practice beyond what was due."""
    CUSTOM = "custom"
    """The player chose the drill."""
    TWIN = "twin"
    """A near twin of a missed problem."""
    OWN = "own"
    """One of the player's own positions."""
    RETRY = "retry"
    """A missed problem, again."""
    REDO = "redo"
    """Answered again after an undo, when the key had been seen."""

    @property
    def is_first(self) -> bool:
        """Whether it counts as a first attempt, and so towards error rates."""
        return self not in (Role.RETRY, Role.REDO)

    @property
    def is_rated(self) -> bool:
        """Whether it counts towards a review. A twin does not: its lesson was on screen a moment ago."""
        return self.is_first and self is not Role.TWIN


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """The log is ordered by `at`, then by `id`."""

    kind: ClassVar[str]
    id: str
    at: int
    """Milliseconds since 1970, UTC."""
    offset: int
    """Minutes by which local time was ahead of UTC."""

    @property
    def time(self) -> datetime:
        """On the player's clock."""
        return datetime.fromtimestamp(self.at / 1000, timezone(timedelta(minutes=self.offset)))

    @property
    def day(self) -> date:
        return study_day(self.time)

    @property
    def subject(self) -> str:
        """What it is about. Of two notes or switches with one subject, the later holds."""
        return ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Event):
    kind: ClassVar[str] = "attempt"
    game: str
    drill: str
    skill: str
    level: int
    card: str
    review: int = 0
    """How many reviews of its card had been completed before it."""
    role: Role
    origin: str = ""
    """For a retry or a twin, the id of the miss that it follows."""
    fingerprint: str
    caption: str
    problem: Mapping[str, Any]
    """Whole, with its key."""
    answers: tuple[str, ...]
    step_costs: tuple[float, ...]
    verdict: Verdict
    cost: float
    unit: str
    headline: str = ""
    seconds: float
    parts: Mapping[str, float] = field(default_factory=dict)
    tags: Mapping[str, str] = field(default_factory=dict)
    """Those of the problem and of its grade."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Void(Event):
    """An undo."""

    kind: ClassVar[str] = "void"
    attempt: str

    @property
    def subject(self) -> str:
        return self.attempt


@dataclass(frozen=True, slots=True, kw_only=True)
class Note(Event):
    """Replaces the attempt's note; an empty text removes it."""

    kind: ClassVar[str] = "note"
    attempt: str
    text: str

    @property
    def subject(self) -> str:
        return self.attempt


@dataclass(frozen=True, slots=True, kw_only=True)
class CardAdded(Event):
    kind: ClassVar[str] = "card"
    card: str
    game: str
    drill: str
    skill: str
    caption: str
    problem: Mapping[str, Any]
    tags: Mapping[str, str] = field(default_factory=dict)
    source: Mapping[str, Any] | None = None
    """For a mistake in a match: its file, game, move, cost and direction."""

    @property
    def subject(self) -> str:
        return self.card


@dataclass(frozen=True, slots=True, kw_only=True)
class Suspension(Event):
    kind: ClassVar[str] = "suspension"
    drill: str
    skill: str
    suspended: bool

    @property
    def subject(self) -> str:
        return f"{self.drill}:{self.skill}"


@dataclass(frozen=True, slots=True, kw_only=True)
class RetentionChange(Event):
    kind: ClassVar[str] = "retention"
    retention: float


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchPart(Event):
    """Some turns of a match, under its heading as it then stood. An imported match is one part."""

    kind: ClassVar[str] = "match"
    match: str
    first: int
    """How many of the match's turns come before these."""
    date: str
    """When it was played, as 2025-01-31."""
    length: int
    """0 for a money session."""
    opponent: str
    file: str
    seed: int | None
    """Of the dice, for a match played here; None for an imported one."""
    points: int
    opponent_points: int
    finished: bool
    turns: tuple[Mapping[str, Any], ...]

    @property
    def subject(self) -> str:
        return f"{self.match}:{self.first}"


@dataclass(frozen=True, slots=True, kw_only=True)
class DealAdded(Event):
    """One of the player's bridge deals. Text that the file did not give is empty."""

    kind: ClassVar[str] = "deal"
    deal: str
    date: str
    """When it was played, or else imported."""
    file: str
    board: int | None
    hands: str
    """North's, East's, South's and West's, as in PBN."""
    vulnerable: str
    """The seats that are."""
    declarer: str
    contract: str
    opening_lead: str

    @property
    def subject(self) -> str:
        return self.deal


class Facet(StrEnum):
    NAME = "name"
    TAG = "tag"
    COLLECTION = "collection"


@dataclass(frozen=True, slots=True, kw_only=True)
class Label(Event):
    """Gives an item of the library a name or a tag, or puts it in a collection; or takes that back."""

    kind: ClassVar[str] = "label"
    item: str
    """A card's key, "match:" and a match's id, or "deal:" and a deal's."""
    facet: Facet
    text: str
    applies: bool

    @property
    def subject(self) -> str:
        """An item has one name. Each tag and collection stands alone, so two computers' changes both hold."""
        return f"{self.item} {self.facet} {'' if self.facet is Facet.NAME else self.text.casefold()}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Removal(Event):
    """Takes an item out of the library, or puts it back. Adding a card again puts it back too."""

    kind: ClassVar[str] = "removal"
    item: str
    removed: bool

    @property
    def subject(self) -> str:
        return self.item


class UnitState(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True, kw_only=True)
class UnitMark(Event):
    """A unit of the course was finished or skipped, or is put back."""

    kind: ClassVar[str] = "unit"
    unit: str
    state: UnitState

    @property
    def subject(self) -> str:
        return self.unit


class Stamp(TypedDict):
    id: str
    at: int
    offset: int


class Stamper:
    """Gives events their id and time: `Void(**stamper.stamp(), attempt=...)`."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # The random prefix makes ids unique across computers. The serial orders events of one millisecond.
        self._prefix = os.urandom(8).hex()
        self._serial = count()

    def stamp(self, after: Event | None = None) -> Stamp:
        """`after` is an event that the new one must follow, even if the clock has been set back."""
        now = self._clock()
        at = round(now.timestamp() * 1000)
        return Stamp(
            id=f"{self._prefix}{next(self._serial):08x}",
            at=at if after is None else max(at, after.at + 1),
            offset=(now.utcoffset() or timedelta()) // timedelta(minutes=1),
        )
