"""Monty Hall with any number of doors and any host: restricted choice without the cards."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from trainer.bridge.odds.cards import check_once
from trainer.bridge.odds.layouts import Chance, ImpossibleError, Odds
from trainer.errors import InputError

MOST_DOORS = len(ascii_uppercase)


def letter(door: int) -> str:
    return ascii_uppercase[door]


@dataclass(frozen=True, slots=True)
class Host:
    """He never opens your door, nor, if he knows where it is, the prize's."""

    likings: tuple[int, ...] = ()
    """By door: he picks among those he may open in this proportion. Empty for no preference."""
    shuns: tuple[tuple[int, int], ...] = ()
    """(door, other): while the other is empty, he opens the door only as a last resort."""
    knows: bool = True

    def chance_of_opening(self, opened: tuple[int, ...], free: frozenset[int]) -> Chance:
        """That he opens just these doors in this order, of those that he is free to."""
        shunned = {door for door, other in self.shuns if other in free}
        chance: Chance = 1
        for door in opened:
            likings = {each: self.likings[each] if self.likings else 1 for each in free - shunned or free}
            chance *= Fraction(likings.get(door, 0), sum(likings.values()))
            free -= {door}
        return chance


@dataclass(frozen=True, slots=True)
class GameShow:
    """Doors are numbered from 0."""

    count: int
    held: int
    opened: tuple[int, ...]
    """In order. All were empty."""
    host: Host = Host()
    hiding: tuple[int, ...] = ()
    """By door: the prize is hidden in this proportion. Empty for all alike."""

    def __post_init__(self) -> None:
        if not 2 <= self.count <= MOST_DOORS:
            raise InputError(f"the game needs from 2 to {MOST_DOORS} doors, not {self.count}")
        for door in (self.held, *self.opened, *(door for pair in self.host.shuns for door in pair)):
            if door >= self.count:
                raise ImpossibleError(f"there is no door {letter(door)} among {self.count} doors")
        if self.held in self.opened:
            raise ImpossibleError(f"the host never opens your door, {letter(self.held)}")
        check_once((f"door {letter(door)}" for door in self.opened), "opened")
        if len(self.opened) > self.count - 2:
            raise ImpossibleError("the host must leave two doors shut: yours and one more")
        self._check_habits()

    @property
    def shut(self) -> list[int]:
        return [door for door in range(self.count) if door not in self.opened]

    def odds(self) -> Odds[int]:
        """A layout is the door that hides the prize."""
        doors = Odds.of(range(self.count), lambda door: self.hiding[door] if self.hiding else 1)
        return doors.seeing(self._chance_of_openings, "this host would never open those doors in that order")

    def _check_habits(self) -> None:
        # His liking for your door is never used, so it may be given as 0.
        likings = [liking or door == self.held for door, liking in enumerate(self.host.likings)]
        for name, shares in (("host's likings", likings), ("prize's weights", self.hiding)):
            if shares and (len(shares) != self.count or min(shares) <= 0):
                raise InputError(f"the {name} need a number above 0 for each of the {self.count} doors")
        for door, other in self.host.shuns:
            if not self.host.knows:
                raise ImpossibleError(f"a host who guesses cannot tell whether door {letter(other)} is empty")
            if door == other or self.held in (door, other):
                raise InputError("to avoid a door, name two different doors that are not yours")

    def _chance_of_openings(self, prize: int) -> Chance:
        if prize in self.opened:
            return 0
        free = frozenset(range(self.count)) - ({self.held, prize} if self.host.knows else {self.held})
        return self.host.chance_of_opening(self.opened, free)
