"""The counted facts beneath the reason: race, position and threats."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.features import BACK, HOME, ZONE
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race, checkers_left, rolls_bearing_off
from trainer.english import count_of, listed, percent
from trainer.explain.cube.board.view import View
from trainer.explain.cube.race_words import wastage_words
from trainer.explain.cube.wording import YOU
from trainer.explain.figures import Mark

_WASTAGE_RULE = (
    "Add 2 for each checker over two on the ace point, 1 for each over two on the deuce or three on the "
    "3-point, and 1 for each high gap, checker or crossover that the other side does not have."
)


class Fact(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    race: Fact
    position: Fact
    threats: Fact


def read_board(roller: View) -> Reading:
    you = roller if roller.voice == YOU else roller.other
    if roller.board.has_contact:
        return Reading(_joined(_race(you)), _joined(_position(you)), _joined(_threats(roller)))
    race = Race(roller.board)
    if race.counts_rolls:
        return Reading(_joined(_race(you)), _joined(_rolls_needed(you)), _joined(_misses(roller)))
    rule = f" {_WASTAGE_RULE}" * (
        race.count.total + race.opponent_count.total > pips(you.own) + pips(you.other.own)
    )
    wastage = Fact(f"{wastage_words(you)} {wastage_words(you.other)}{rule}")
    pip = Fact(f"No contact. Each pip is worth about {percent(race.chance_per_pip)} up to the last take.")
    return Reading(_joined(_race(you)), wastage, pip)


def _joined(facts: Iterator[Fact]) -> Fact:
    every = list(facts)
    return Fact(" ".join(fact.text for fact in every), tuple(mark for fact in every for mark in fact.marks))


def _race(you: View) -> Iterator[Fact]:
    own, other = pips(you.own), pips(you.other.own)
    if own == other:
        yield Fact(f"Level at {count_of(own, 'pip')}.")
    else:
        gap = abs(own - other)
        share = f" ({gap / min(own, other):.0%})" if 20 < min(own, other) > gap else ""
        place = "lead" if own < other else "trail"
        yield Fact(f"You {place} by {count_of(gap, 'pip')}{share}, {own} to {other}.")
    if you.own[OFF] or you.other.own[OFF]:
        marks = tuple(view.mark([OFF], f"{view.own[OFF]} off") for view in (you, you.other))
        yield Fact(f"Checkers off: you {you.own[OFF]}, they {you.other.own[OFF]}.", marks)


def _position(you: View) -> Iterator[Fact]:
    both = (you, you.other)
    yield Fact(
        f"Home points: you {len(you.home_points)}, they {len(you.other.home_points)}.",
        tuple(view.board_mark for view in both),
    )
    if you.back or you.other.back:
        marks = tuple(view.mark(BACK, f"{view.back} back") for view in both)
        yield Fact(f"Checkers back: you {you.back}, they {you.other.back}.", marks)
    for view in both:
        name = view.voice.pronoun.capitalize()
        gaps, deep = features.open_high_points(view.own), features.buried(view.own)
        if gaps and deep >= 3 and not view.own[OFF]:
            marks = view.mark((1, 2), "deep"), view.stretch(gaps, "open")
            yield Fact(
                f"{name} have {deep} on the ace and deuce points, and lack {view.points(gaps)}.", marks
            )
        # Everybody starts on the ace point.
        if view.anchors and (view.anchors != [BAR - 1] or view.other.zone > 10):
            yield Fact(f"{name} hold {listed(map(view.point, view.anchors))}.")
        if prime := view.prime:
            length = "5 points of 6" if prime.is_broken else f"{len(prime.points)} points in a row"
            length = "a full prime" if prime.is_full else length
            yield Fact(f"{name} have {length}.", (view.stretch(prime.points, "prime"),))
        elif (
            not view.back
            and view.other.anchors
            and (points := features.points_to_clear(view.own, view.other.own))
        ):
            yield Fact(
                f"{name} have {count_of(len(points), 'outside point')} to clear.",
                (view.mark(points, "to clear"),),
            )


def _threats(roller: View) -> Iterator[Fact]:
    other = roller.other
    for view in (roller, other):
        if on_bar := view.own[BAR]:
            entering = features.entering_rolls(view.other.own)
            chance = (
                f"{entering} rolls in 36 bring {'it' if on_bar == 1 else 'one'} in"
                if entering
                else "the board is closed"
            )
            text = f"{view.voice.pronoun.capitalize()} have {on_bar} on the bar, and {chance}."
            yield Fact(text, (view.mark([BAR], "on the bar"),))
    whose = roller.voice.possessive
    if shots := roller.shots(other.outside_blots):
        points = listed((other.point(point) for point in other.outside_blots if roller.shots([point])), "or")
        hits = f"{'All' if shots == 36 else shots} of {whose} 36 rolls can hit on {points}."
        yield Fact(hits, (other.mark(other.outside_blots, f"{shots} shots"),))
    if inside := [point for point in other.blots if BAR - point in HOME]:
        blots_inside = (
            f"{other.voice.pronoun.capitalize()} have {count_of(len(inside), 'blot')} in {whose} board."
        )
        yield Fact(blots_inside, (other.mark(inside, "under attack"),))
    elif not shots:
        yield Fact(f"None of {whose} rolls can hit.")
    name = roller.voice.pronoun.capitalize()
    if (
        other.back
        and not other.anchors
        and len(roller.home_points) < len(HOME)
        and rearmost(roller.own) not in HOME
        and features.buried(roller.own) <= 4
        and roller.live_zone >= 6
        and roller.zone <= 13
        and not roller.own[OFF]
        and not roller.is_bearing_in
    ):
        yield Fact(
            f"{name} have {roller.zone} checkers in the zone.",
            (roller.stretch(ZONE, f"{roller.zone} in the zone"),),
        )
    if (
        (blots := roller.outside_blots)
        and roller.kind is not PositionType.CLOSEOUT
        and not features.has_crashed(other.own)
    ):
        own = f"{name} have {count_of(len(blots), 'blot')} of {whose} own to look after."
        yield Fact(own, (roller.mark(blots, "exposed"),))


def _rolls_needed(you: View) -> Iterator[Fact]:
    for view in (you, you.other):
        left = checkers_left(view.own)
        rolls = count_of((left + 1) // 2, "roll")
        yield Fact(
            f"{view.voice.pronoun.capitalize()} have {count_of(left, 'checker')}: {rolls} if none misses."
        )


def _misses(roller: View) -> Iterator[Fact]:
    for view in (roller, roller.other):
        wanted = min(checkers_left(view.own), 2)
        rolls = rolls_bearing_off(view.own, wanted)
        which = "two checkers" if wanted == 2 else "the last checker"
        yield Fact(f"{'All' if rolls == 36 else rolls} of {view.voice.possessive} 36 rolls bear off {which}.")
