"""Vacant places: the room left in each defender's hand, and how a suit breaks because of it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from trainer.bridge.odds.cards import Defender
from trainer.bridge.odds.layouts import ImpossibleError, Odds
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.errors import InputError


@dataclass(frozen=True, slots=True)
class Vacant:
    """How many of each defender's cards are unknown, those of the suit in question included."""

    west: int = HAND_SIZE
    east: int = HAND_SIZE

    def __post_init__(self) -> None:
        for defender in Defender:
            if not 0 <= self.of(defender) <= HAND_SIZE:
                raise InputError(f"{defender}'s vacant places must be from 0 to 13, not {self.of(defender)}")

    def of(self, defender: Defender) -> int:
        return self.west if defender is Defender.WEST else self.east

    def check_room(self, missing: int) -> None:
        if missing > self.west + self.east:
            raise ImpossibleError(
                f"{missing} missing cards do not fit into {self.west} + {self.east} vacant places"
            )

    def deals(self, missing: int, with_west: int) -> int:
        """The weight of one layout of some named cards: the ways to fill up West's hand with others."""
        return comb(self.west + self.east - missing, self.west - with_west) if with_west <= self.west else 0


def breaks(missing: int, vacant: Vacant) -> Odds[int]:
    """A layout is the number of the missing cards that West holds."""
    if not 0 <= missing <= HAND_SIZE:
        raise InputError(f"a suit has from 0 to 13 cards missing, not {missing}")
    vacant.check_room(missing)
    return Odds.of(range(missing + 1), lambda held: comb(missing, held) * vacant.deals(missing, held))


def virtual_places(missing: int, west_length: Fraction) -> tuple[Fraction, Fraction]:
    """West's and East's vacant places when only West's mean length in the suit led is known."""
    if not 1 <= missing <= HAND_SIZE:
        raise InputError(f"the defenders hold from 1 to 13 cards of the suit led, not {missing}")
    if not 0 <= west_length <= missing:
        raise ImpossibleError(f"West cannot hold {float(west_length):g} of {missing} cards")
    return HAND_SIZE - west_length, HAND_SIZE - (missing - west_length)


def place_chance(his: Fraction | int, partners: Fraction | int) -> Fraction:
    """The chance that a defender holds a named card, from his vacant places and his partner's."""
    return Fraction(his, his + partners)
