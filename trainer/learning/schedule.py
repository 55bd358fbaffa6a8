"""A card's schedule, as pure transitions: the same results in the same order give the same schedule."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

import fsrs

from trainer.learning.events import CardKind, Role

PASSES_FOR_GOOD, MISSES_FOR_AGAIN = 3, 2
"""What ends the review of a skill. With one problem, guessing would pass far too often."""
LONGEST_INTERVAL = {CardKind.SKILL: 60, CardKind.FACT: 365, CardKind.OWN: 365}
RECENT = 40
"""How many of a card's latest first attempts are kept, to tell how it is going."""
TOP_LEVEL = 3
FORM_FOR_PASS, FORM_FOR_MISS, FORM_TO_MOVE = 1, -3, 5
"""Five passes in a row go up a level and two misses go down, which settles near three right in four."""
FSRS_WEIGHTS = (
    0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796,
    1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
)  # fmt: skip
"""The defaults of fsrs 6.3. They change between its releases, and stored schedules must equal a replay."""

_SCHEDULER = fsrs.Scheduler(FSRS_WEIGHTS, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_STARTS_A_CARD = (Role.REVIEW, Role.CUSTOM, Role.OWN)


class Result(NamedTuple):
    """What a schedule needs to know of an attempt."""

    day: date
    role: Role
    level: int
    passed: bool


@dataclass(frozen=True, slots=True)
class Schedule:
    card: str
    drill: str
    skill: str
    started: date | None = None
    """The day on which it stopped being new."""
    due: date | None = None
    """None while it is new."""
    reviewed: date | None = None
    reviews: int = 0
    stability: float | None = None
    difficulty: float | None = None
    passes: int = 0
    """In the review under way, which may span sessions."""
    misses: int = 0
    level: int = 1
    form: int = 0
    """Points towards the next level up, or down if negative."""
    recent: str = ""
    """The latest first attempts, oldest first: + for a pass, - for a miss."""

    @property
    def kind(self) -> CardKind:
        return CardKind.of(self.card)

    @property
    def recent_errors(self) -> int:
        return self.recent.count("-")

    @property
    def passes_needed(self) -> int:
        """To complete the review under way."""
        return PASSES_FOR_GOOD - self.passes if self.kind is CardKind.SKILL else 1

    def is_due(self, today: date) -> bool:
        return self.due is not None and self.due <= today


def replay(new: Schedule, results: Iterable[Result], retention: float) -> Schedule:
    schedule = new
    for result in results:
        schedule = advance(schedule, result, retention)
    return schedule


def advance(schedule: Schedule, result: Result, retention: float) -> Schedule:
    if not result.role.is_first:
        return schedule
    level, form = _level_after(schedule, result)
    recent = (schedule.recent + ("+" if result.passed else "-"))[-RECENT:]
    schedule = replace(schedule, level=level, form=form, recent=recent)
    if schedule.started is None and result.role in _STARTS_A_CARD:
        schedule = replace(schedule, started=result.day, due=result.day)
    if schedule.started is None or not result.role.is_rated:
        return schedule
    if _ends_review(schedule, result.passed):
        return with_retention(_reviewed(schedule, result), retention)
    return replace(
        schedule, passes=schedule.passes + result.passed, misses=schedule.misses + (not result.passed)
    )


def with_retention(schedule: Schedule, retention: float) -> Schedule:
    """Due on the day when FSRS expects the chance of recall to have fallen to `retention`."""
    if schedule.reviewed is None or schedule.stability is None:
        return schedule
    # FSRS's forgetting curve, solved for time. The library offers it only as part of a review.
    power = -1 / FSRS_WEIGHTS[20]
    days = round(schedule.stability * (retention**power - 1) / (0.9**power - 1))
    interval = min(max(days, 1), LONGEST_INTERVAL[schedule.kind])
    return replace(schedule, due=schedule.reviewed + timedelta(days=interval))


def _ends_review(schedule: Schedule, passed: bool) -> bool:
    if passed:
        return schedule.passes_needed == 1
    return schedule.kind is not CardKind.SKILL or schedule.misses + 1 == MISSES_FOR_AGAIN


def _reviewed(schedule: Schedule, last: Result) -> Schedule:
    # Flying west can turn the study day back; to FSRS, time only goes forward.
    day = max(last.day, schedule.reviewed or last.day)
    before = fsrs.Card(
        card_id=0,
        state=fsrs.State.Review if schedule.reviewed else fsrs.State.Learning,
        stability=schedule.stability,
        difficulty=schedule.difficulty,
        due=_midnight(day),
        last_review=_midnight(schedule.reviewed) if schedule.reviewed else None,
    )
    rating = fsrs.Rating.Good if last.passed else fsrs.Rating.Again
    after, _ = _SCHEDULER.review_card(before, rating, _midnight(day))
    return replace(
        schedule,
        reviewed=day,
        reviews=schedule.reviews + 1,
        stability=after.stability,
        difficulty=after.difficulty,
        passes=0,
        misses=0,
    )


def _midnight(day: date) -> datetime:
    """FSRS floors elapsed time, so it is given whole study days."""
    return datetime.combine(day, time(), UTC)


def _level_after(schedule: Schedule, result: Result) -> tuple[int, int]:
    """Passing an easier problem, or missing a harder one, says nothing about the present level."""
    form = schedule.form
    if result.passed and result.level >= schedule.level:
        # Someone who has not been missing at all should not be kept on easy problems.
        form += FORM_FOR_PASS if schedule.recent_errors else 2 * FORM_FOR_PASS
    elif not result.passed and result.level <= schedule.level:
        form += FORM_FOR_MISS
    if abs(form) < FORM_TO_MOVE:
        return schedule.level, form
    return min(max(schedule.level + (1 if form > 0 else -1), 1), TOP_LEVEL), 0
