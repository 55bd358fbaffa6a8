"""Am I improving? The error rate on a standard mix of problems, period by period."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from itertools import chain, groupby

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.learning.ability import Ability
from trainer.learning.counts import SKILL, Band, Count, Trait
from trainer.practice.progress.periods import in_periods
from trainer.practice.progress.traits import counted, skill_trait
from trainer.store import first_attempts
from trainer.store.database import Database
from trainer.store.first_attempts import Answers

MOST_PERIODS = 12
FEWEST_IN_PERIOD = 20
FEWEST_TO_JUDGE = 60
WITH_TAGS = 1500
"""Older attempts are counted by skill and level only."""
# The player looks every day, and at 95% one look in twenty would find a trend in noise. This is 98%.
CLEAR_CLIMB = 2.33


class Course(Enum):
    """Where the error rate is going."""

    TOO_EARLY = "too early to tell"
    FALLING = "falling"
    LEVEL = "no clear change"
    RISING = "rising"


@dataclass(frozen=True, slots=True)
class Period:
    """One study day or several in a row."""

    first: date
    last: date
    attempts: int
    error_rate: Band


@dataclass(frozen=True, slots=True)
class Trend:
    periods: tuple[Period, ...] = ()
    course: Course = Course.TOO_EARLY


def read_trend(database: Database, game: Game, today: date) -> Trend:
    answers = first_attempts.latest(database, game, today, WITH_TAGS)
    if len(answers) == WITH_TAGS:
        partly_read = answers[0].first
        if later := [each for each in answers if each.first > partly_read]:
            answers = first_attempts.before(database, game, later[0].first) + later
    return trend_of(answers)


def trend_of(answers: Sequence[Answers]) -> Trend:
    """The answers come oldest first."""
    if not answers:
        return Trend()
    days = [list(day) for _, day in groupby(answers, lambda each: each.first)]
    periods = [list(chain(*period)) for period in in_periods(days, _attempts, FEWEST_IN_PERIOD, MOST_PERIODS)]
    ability = Ability(_added_up([counted(each, at) for at, period in enumerate(periods) for each in period]))
    rates = ability.error_rates(_standard_mix(ability.traits))
    course = Course.TOO_EARLY
    if len(periods) > 1 and _attempts(answers) >= FEWEST_TO_JUDGE:
        climb = ability.climb()
        course = Course.LEVEL if abs(climb) < CLEAR_CLIMB else Course.RISING if climb > 0 else Course.FALLING
    return Trend(
        tuple(
            Period(period[0].first, period[-1].last, _attempts(period), rate)
            for period, rate in zip(periods, rates, strict=True)
        ),
        course,
    )


def _attempts(answers: Sequence[Answers]) -> int:
    return sum(each.attempts for each in answers)


def _added_up(counts: Sequence[Count]) -> list[Count]:
    alike: dict[object, Count] = {}
    for count in counts:
        if same := alike.get(count[:3]):
            count = count._replace(attempts=count.attempts + same.attempts, errors=count.errors + same.errors)
        alike[count[:3]] = count
    return list(alike.values())


def _standard_mix(met: Sequence[Trait]) -> dict[Trait, float]:
    """The skills that the player has met, as often as they matter at the table, whatever his results."""
    weights: Counter[Trait] = Counter()
    for drill in CATALOGUE.values():
        for skill in drill.skills:
            share = drill.weight * skill.commonness / (len(drill.skills) if drill.is_facts else 1)
            weights[skill_trait(drill.key, skill.key)] += round(1000 * share)
    return {trait: max(weights[trait], 1) for trait in met if trait.kind == SKILL}
