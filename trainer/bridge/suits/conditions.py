"""What a problem states besides the cards: entries, tricks to spare, a danger hand, and what is known."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

from trainer.bridge.suits.cards import EAST, NORTH, PARTNER, SEAT_NAMES, SOUTH, WEST
from trainer.bridge.suits.holding import (
    HAND_SIZE,
    RANKS,
    Holding,
    HoldingError,
    local_ranks,
    parse_hands,
    rank_name,
)
from trainer.bridge.suits.limits import ENOUGH, FREE, Limits
from trainer.english import count_of, listed

POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
ANY_LENGTH = (0, HAND_SIZE)
ANY_POINTS = (0, sum(POINTS.values()))

Span = tuple[int, int]
"""The least and the most."""


class ConditionsError(HoldingError):
    """Conditions that no deal could meet."""


class Fact(NamedTuple):
    seat: str
    words: str
    """After the defender's name: "has the king"."""
    fits: Callable[[str], bool]
    """Given his cards in the suit."""

    def __str__(self) -> str:
        return f"{SEAT_NAMES[self.seat]} {self.words}"


@dataclass(frozen=True, slots=True)
class Known:
    """What is known of one defender's cards in this suit."""

    holds: str = ""
    length: Span = ANY_LENGTH
    points: Span = ANY_POINTS

    def facts(self, seat: str) -> Iterator[Fact]:
        for rank in self.holds:
            yield Fact(seat, f"has the {rank_name(rank)}", frozenset(rank).issubset)
        if self.length != ANY_LENGTH:
            words = f"has {_span_in_words(self.length, ANY_LENGTH, 'card')} in the suit"
            yield Fact(seat, words, lambda hand: self.length[0] <= len(hand) <= self.length[1])
        if self.points != ANY_POINTS:
            words = f"has {_span_in_words(self.points, ANY_POINTS, 'point')} in the suit"
            yield Fact(seat, words, lambda hand: self.points[0] <= points_of(hand) <= self.points[1])

    def as_typed(self, language: str) -> tuple[str, str, str]:
        """What `parse_known` reads back."""
        spans = _span_as_typed(self.length, ANY_LENGTH), _span_as_typed(self.points, ANY_POINTS)
        return local_ranks(self.holds, language), *spans

    def to_json(self) -> dict[str, Any]:
        return {"holds": self.holds, "length": list(self.length), "points": list(self.points)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Known:
        return cls(stored["holds"], tuple(stored["length"]), tuple(stored["points"]))


@dataclass(frozen=True, slots=True)
class Conditions:
    north_entries: int | None = None
    south_entries: int | None = None
    """Entries in other suits. None is as many as are needed."""
    lead: str = SOUTH
    may_lose: int | None = None
    """The play stops at the next trick lost after so many."""
    danger: str = ""
    """The play stops if this defender wins a trick."""
    west: Known = Known()
    east: Known = Known()

    def __post_init__(self) -> None:
        counts = {"entries": (self.north_entries, self.south_entries), "tricks to lose": (self.may_lose,)}
        for name, numbers in counts.items():
            for number in numbers:
                if number is not None and not 0 <= number <= HAND_SIZE:
                    raise ConditionsError(f"{name} are a number from 0 to 13, not {number}")

    @property
    def limits(self) -> Limits:
        north, south, losers = (
            ENOUGH if count is None else count
            for count in (self.north_entries, self.south_entries, self.may_lose)
        )
        limits = Limits("", north, south, losers, self.danger).after_trick(self.lead)
        return FREE if limits.is_free else limits

    @property
    def facts(self) -> list[Fact]:
        return [*self.west.facts(WEST), *self.east.facts(EAST)]

    def entries(self, seat: str) -> int | None:
        return self.north_entries if seat == NORTH else self.south_entries

    def with_entries(self, seat: str, count: int) -> Conditions:
        return replace(self, north_entries=count) if seat == NORTH else replace(self, south_entries=count)

    def after_crossing_to(self, seat: str) -> Conditions:
        count = self.entries(seat)
        return self if count is None else self.with_entries(seat, count - 1)

    def mirrored(self) -> Conditions:
        """With the table turned half round."""
        lead = PARTNER[self.lead] if self.limits.counts_entries else self.lead
        danger = self.danger and PARTNER[self.danger]
        return Conditions(
            self.south_entries, self.north_entries, lead, self.may_lose, danger, self.east, self.west
        )

    def cards_told_apart(self, holding: Holding) -> str:
        """The missing cards that are no longer the equals of their neighbours."""
        apart = self.west.holds + self.east.holds
        if (self.west.points, self.east.points) != (ANY_POINTS, ANY_POINTS):
            apart += "".join(POINTS)
        if self.danger:
            # Which defender wins a trick turns on the rank of every card that can win one.
            apart += RANKS[: max(map(RANKS.index, holding.north + holding.south))]
        return apart

    def check(self, holding: Holding) -> None:
        """ConditionsError, naming the cause, unless some deal fits and declarer can lead the suit."""
        hands = {NORTH: holding.north, SOUTH: holding.south}
        if not any(hand and self.limits.reaches(seat) for seat, hand in hands.items()):
            raise ConditionsError(
                f"the suit can never be led: {SEAT_NAMES[self.lead]} is on lead with a void, "
                f"and {SEAT_NAMES[PARTNER[self.lead]]} has no entry"
            )
        hands |= {WEST: self.west.holds, EAST: self.east.holds}
        for rank in RANKS:
            if len(owners := [SEAT_NAMES[seat] for seat, hand in hands.items() if rank in hand]) > 1:
                raise ConditionsError(f"the {rank_name(rank)} is placed twice, with {listed(owners)}")
        if self.facts and (conflict := _smallest_conflict(holding, self.facts)):
            missing = holding.missing
            raise ConditionsError(
                f"no deal fits: {listed(conflict)}, but the defenders hold {missing or 'nothing'} "
                f"({count_of(len(missing), 'card')}, {count_of(points_of(missing), 'point')})"
            )

    def in_words(self) -> list[str]:
        """A short sentence, without its full stop, for each thing stated."""
        stated = []
        if self.limits.counts_entries:
            north, south = (entries_in_words(self.entries(seat)) for seat in (NORTH, SOUTH))
            stated += [f"North has {north}, and South {south}", f"{SEAT_NAMES[self.lead]} is on lead"]
        if self.may_lose is not None:
            spare = f"only {count_of(self.may_lose, 'trick')}" if self.may_lose else "no trick"
            stated.append(f"You can afford to lose {spare} on the way")
        if self.danger:
            stated.append(f"{SEAT_NAMES[self.danger]} must not get in")
        return [*stated, *map(str, self.facts)]

    def to_json(self) -> dict[str, Any]:
        return {
            "entries": [self.north_entries, self.south_entries],
            "lead": self.lead,
            "may_lose": self.may_lose,
            "danger": self.danger or None,
            "west": self.west.to_json(),
            "east": self.east.to_json(),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Conditions:
        north, south = stored["entries"]
        west, east = Known.from_json(stored["west"]), Known.from_json(stored["east"])
        return cls(north, south, stored["lead"], stored["may_lose"], stored["danger"] or "", west, east)


NO_CONDITIONS = Conditions()


def points_of(ranks: str) -> int:
    return sum(POINTS.get(rank, 0) for rank in ranks)


def entries_in_words(count: int | None) -> str:
    if count is None:
        return "entries to spare"
    return (
        f"{('no', 'one', 'two')[count] if count < 3 else count} outside {'entry' if count < 2 else 'entries'}"
    )


def parse_conditions(
    *,
    entries: tuple[int | str | None, int | str | None] = (None, None),
    lead: str = "south",
    may_lose: int | None = None,
    danger: str | None = None,
    west_holds: str = "",
    east_holds: str = "",
    west_length: str = "",
    east_length: str = "",
    west_points: str = "",
    east_points: str = "",
    language: str = "en",
) -> Conditions:
    """As the options of `trainer suit` give them."""
    north, south = map(_parse_entries, entries)
    return Conditions(
        north,
        south,
        _parse_seat(lead, (NORTH, SOUTH), "the hand on lead"),
        may_lose,
        _parse_seat(danger, (WEST, EAST), "the danger hand") if danger else "",
        parse_known(west_holds, west_length, west_points, language),
        parse_known(east_holds, east_length, east_points, language),
    )


def parse_known(holds: str = "", length: str = "", points: str = "", language: str = "en") -> Known:
    """As players type them: "KJ", "4+" and "0-3". An empty text says nothing."""
    if "x" in holds.lower():
        raise ConditionsError("name each card that is placed; for small cards give a length instead")
    ranks = parse_hands(holds.replace(",", " "), "-", language).north if holds.strip(" -") else ""
    return Known(
        ranks, _parse_span(length, ANY_LENGTH, "a length"), _parse_span(points, ANY_POINTS, "points")
    )


def _parse_seat(text: str, seats: tuple[str, str], role: str) -> str:
    """A name or its first letter, in any case."""
    for seat in seats:
        if text.strip().title() in (seat, SEAT_NAMES[seat]):
            return seat
    raise ConditionsError(f"{role} is {listed(map(SEAT_NAMES.get, seats), 'or')}, not {text[:20]!r}")


def _parse_entries(given: int | str | None) -> int | None:
    typed = "any" if given is None else str(given).strip().lower()
    if typed in ("any", "unlimited"):
        return None
    if not re.fullmatch("[0-9]{1,2}", typed):
        raise ConditionsError(f"entries are a number from 0 to 13, or any, not {typed[:20]!r}")
    return int(typed)


def _parse_span(text: str, widest: Span, name: str) -> Span:
    typed = re.sub(r"\s", "", text)
    if not typed:
        return widest
    parts = re.fullmatch("([0-9]{1,2})(?:(\\+)|[-‐-―−]([0-9]{1,2}))?", typed)
    if not parts:
        raise ConditionsError(f"write {name} as 3, 4+ or 0-3, not {text[:20]!r}")
    least = int(parts[1])
    most = widest[1] if parts[2] else int(parts[3] or least)
    if least > widest[1]:
        raise ConditionsError(f"{name} in one suit cannot be more than {widest[1]}, so not {typed}")
    if least > most:
        raise ConditionsError(f"write {name} with the smaller number first, not {typed}")
    return least, min(most, widest[1])


def _span_as_typed(span: Span, widest: Span) -> str:
    least, most = span
    if span == widest:
        return ""
    return str(least) if least == most else f"{least}+" if most == widest[1] else f"{least}-{most}"


def _span_in_words(span: Span, widest: Span, noun: str) -> str:
    least, most = span
    if least == most:
        return f"exactly {count_of(most, noun)}" if most else f"no {noun}s"
    if most == widest[1]:
        return f"at least {count_of(least, noun)}"
    return f"{least} to {most} {noun}s" if least else f"at most {count_of(most, noun)}"


def _smallest_conflict(holding: Holding, facts: list[Fact]) -> list[Fact]:
    """Facts that cannot all be true, with none to spare; empty if some deal fits them all."""
    missing = holding.missing
    deals = [
        {WEST: "".join(west), EAST: "".join(rank for rank in missing if rank not in west)}
        for length in range(len(missing) + 1)
        for west in combinations(missing, length)
    ]

    def fit_a_deal(some: list[Fact]) -> bool:
        return any(all(fact.fits(deal[fact.seat]) for fact in some) for deal in deals)

    conflict = [*facts, *map(_room_for, (WEST, EAST), holding.vacant)]
    if fit_a_deal(conflict):
        return []
    for fact in conflict[::-1]:
        if not fit_a_deal(others := [other for other in conflict if other is not fact]):
            conflict = others
    return conflict


def _room_for(seat: str, places: int) -> Fact:
    return Fact(seat, f"has {count_of(places, 'vacant place')}", lambda hand: len(hand) <= places)
