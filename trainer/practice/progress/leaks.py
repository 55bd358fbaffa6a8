"""Where do I leak? First attempts grouped by score, position type, motif, drill and kind of error."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from trainer.backgammon.position_types import PositionType
from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Unit
from trainer.learning.events import Role
from trainer.practice.progress.tallies import Costs, Tally
from trainer.practice.session.plan import Plan
from trainer.store import totals
from trainer.store.database import Database
from trainer.store.totals import Sums

Score = tuple[int, int]
"""The player's away score, then the opponent's."""

LONG_WAY = 8
"""From here on, away scores play much alike, and the map joins them."""

_DRILLED = frozenset(role for role in Role if role.is_first and role is not Role.OWN)
_SCORE = re.compile(r"([1-9][0-9]?)-([1-9][0-9]?)")
# Each kind of error, with the drills in which it can be put right.
DIRECTIONS = {
    "missed_double": ("Missed double", ("cube-action",)),
    "early_double": ("Early double", ("cube-action",)),
    "wrong_take": ("Wrong take", ("cube-take",)),
    "wrong_pass": ("Wrong pass", ("cube-take",)),
    "too_good_missed": ("Too good missed", ("cube-action",)),
}
FAULTS = {
    "position": ("Misjudged the position", ("cube-action", "cube-take")),
    "score": ("Misapplied the score", ("score-flip", "woolsey-method")),
}


@dataclass(frozen=True, slots=True)
class Leak:
    key: str
    title: str
    tally: Tally
    """For a kind of error: how many were of this kind, out of all the errors whose kind is known."""
    costs: Costs
    """Equity lost, over those of the attempts that are measured in it."""
    plan: Plan | None
    """The session that drills it, if there is one."""


def is_drilled(sums: Sums) -> bool:
    """Error rates rest on first attempts at the drills' problems, not on retries or the player's own."""
    return sums.role in _DRILLED


def tally_of(groups: Iterable[Sums]) -> Tally:
    attempts = errors = 0
    for sums in groups:
        attempts += sums.attempts
        errors += sums.errors
    return Tally(attempts, errors)


def costs_of(groups: Iterable[Sums], unit: Unit) -> Costs:
    in_unit = ((sums.attempts, sums.cost, sums.cost_squares) for sums in groups if sums.unit == unit)
    return Costs(*map(sum, zip(*in_unit, strict=True)))


def by_score(database: Database) -> dict[Score, Leak]:
    """Cube decisions only: a flashcard about a score costs no equity."""
    decisions = (each for each in totals.by_tag(database, "score") if each[1].unit == Unit.EQUITY)
    return at_scores(_ranked(decisions, str, lambda score: aimed_at("score", score)))


def at_scores(leaks: Iterable[Leak]) -> dict[Score, Leak]:
    return {(int(aways[1]), int(aways[2])): leak for leak in leaks if (aways := _SCORE.fullmatch(leak.key))}


def score_map(scores: Mapping[Score, Leak]) -> dict[Score, Leak]:
    """A cell that joins several long scores drills the one that has cost most."""
    joined = defaultdict(list)
    for (away, opponent_away), leak in scores.items():
        joined[min(away, LONG_WAY), min(opponent_away, LONG_WAY)].append(leak)
    return {
        cell: replace(
            max(leaks, key=lambda leak: leak.costs.total),
            title=", ".join(f"{away}-away{' or more' if away == LONG_WAY else ''}" for away in cell),
            tally=sum((leak.tally for leak in leaks), Tally()),
            costs=sum((leak.costs for leak in leaks), Costs()),
        )
        for cell, leaks in joined.items()
    }


def by_tag(database: Database, tag: totals.Tag) -> tuple[Leak, ...]:
    return _ranked(totals.by_tag(database, tag), partial(tag_title, tag), partial(aimed_at, tag))


def by_drill(groups: Iterable[tuple[str, Sums]]) -> tuple[Leak, ...]:
    titles = {drill.key: drill.title for drill in CATALOGUE.values()}
    return _ranked(groups, lambda key: titles.get(key, key), lambda key: _plan_of((key,)))


def by_direction(database: Database) -> tuple[Leak, ...]:
    return directions_among(_errors(database, "direction"))


def directions_among(errors: Mapping[str, int]) -> tuple[Leak, ...]:
    return _shares(errors, DIRECTIONS)


def by_fault(database: Database) -> tuple[Leak, ...]:
    return _shares(_errors(database, "fault"), FAULTS)


def of_score(score: str, tally: Tally, costs: Costs) -> Leak:
    return Leak(score, score, tally, costs, aimed_at("score", score))


def of_position_type(kind: str, tally: Tally, costs: Costs) -> Leak:
    return Leak(kind, in_words(kind), tally, costs, aimed_at("position_type", kind))


def of_direction(direction: str, tally: Tally, costs: Costs) -> Leak:
    title, drills = DIRECTIONS.get(direction, (in_words(direction), ()))
    return Leak(direction, title, tally, costs, _plan_of(drills))


def _ranked(
    groups: Iterable[tuple[str, Sums]], title: Callable[[str], str], plan: Callable[[str], Plan | None]
) -> tuple[Leak, ...]:
    """Worst first, allowing for small counts."""
    grouped = defaultdict(list)
    for key, sums in groups:
        if is_drilled(sums):
            grouped[key].append(sums)
    leaks = [
        Leak(key, title(key), tally_of(each), costs_of(each, Unit.EQUITY), plan(key))
        for key, each in grouped.items()
    ]
    usual = sum((leak.tally for leak in leaks), Tally()).rate
    return tuple(
        sorted(leaks, key=lambda leak: (not leak.tally.errors, -leak.tally.tempered_rate(usual), leak.key))
    )


def _errors(database: Database, tag: totals.Tag) -> Counter[str]:
    errors: Counter[str] = Counter()
    for value, sums in totals.by_tag(database, tag):
        if is_drilled(sums):
            errors[value] += sums.errors
    return errors


def _shares(errors: Mapping[str, int], kinds: Mapping[str, tuple[str, tuple[str, ...]]]) -> tuple[Leak, ...]:
    """An answer may be wrong in two ways at once, "early_double+wrong_pass", and then counts for both."""
    total = sum(errors.values())
    if not total:
        return ()
    leaks = []
    for kind, (title, drills) in kinds.items():
        count = sum(count for joined, count in errors.items() if kind in joined.split("+"))
        leaks.append(Leak(kind, title, Tally(total, count), Costs(), _plan_of(drills)))
    return tuple(leaks)


def aimed_at(tag: str, value: str) -> Plan | None:
    """A session of real boards or suit combinations with this tag."""
    away, _, opponent_away = value.partition("-")
    if tag == "score" and "1" in (away, opponent_away):
        # Whoever needs one point never doubles, so such a score has only one side of the cube to drill.
        return Plan(drills=("cube-take" if away == "1" else "cube-action",), focus={tag: value})
    drills = tuple(
        drill.key for drill in CATALOGUE.values() if drill.at_table and drill.can_aim_at(tag, value)
    )
    return Plan(drills=drills, focus={tag: value}) if drills else None


def _plan_of(keys: tuple[str, ...]) -> Plan | None:
    """None for a drill that this version lacks, which a merged history may hold."""
    drills = tuple(drill.key for drill in CATALOGUE.values() if drill.key in keys)
    return Plan(drills=drills) if drills else None


def tag_title(tag: str, value: str) -> str:
    if tag == "score" and (aways := _SCORE.fullmatch(value)):
        return f"{aways[1]}-away, {aways[2]}-away"
    return in_words(value)


def in_words(value: str) -> str:
    if value in list(PositionType):
        return PositionType(value).label
    return re.sub("[-_]", " ", value).capitalize()
