"""What the defenders' cards in one suit say: restricted choice, false cards, eight ever and nine never.

Left to himself a defender plays a low card while he has one, picked at random; then his lowest honour,
picked at random among touching ones. A `Habit` overrules that.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from trainer.bridge.odds.cards import Defender, check_once, in_order, without
from trainer.bridge.odds.layouts import Chance, ImpossibleError, Odds, check_chance
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import RANKS
from trainer.errors import InputError

HONOURS = "AKQJT"
MOST_MISSING = 8
"""Each more card doubles the layouts to list."""
MOST_LAYOUTS = 12
MOST_PLAYS = 26


class Split(NamedTuple):
    """The ranks that each defender was dealt."""

    west: str
    east: str

    def of(self, defender: Defender) -> str:
        return self.west if defender is Defender.WEST else self.east


NOTHING_PLACED = Split("", "")


class Play(NamedTuple):
    defender: Defender
    rank: str | None
    """None when he shows out."""


class Habit(NamedTuple):
    """Down to exactly `holding`, this defender plays `rank` so often."""

    defender: Defender
    holding: str
    rank: str
    chance: Fraction


@dataclass(frozen=True, slots=True)
class MissingSuit:
    """The defenders' cards in one suit, before it is played."""

    ranks: str
    vacant: Vacant = field(default_factory=Vacant)
    habits: tuple[Habit, ...] = ()
    honours: str = HONOURS
    """The cards that a defender keeps for as long as he can."""
    known: Split = NOTHING_PLACED
    """Cards placed by other means, such as a finesse that has won."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.ranks) <= MOST_MISSING:
            raise InputError(f"give from 1 to {MOST_MISSING} missing cards, not {len(self.ranks)}")
        check_once(self.ranks, "missing")
        check_once("".join(self.known), "placed")
        self._check_missing("".join(self.known))
        self.vacant.check_room(len(self.ranks))
        for habit in self.habits:
            self._check_habit(habit)
        check_once((f"habit of {each.defender} from {each.holding}" for each in self.habits), "given")

    def after(self, plays: Sequence[Play]) -> Odds[Split]:
        """The odds once these cards have been played, in this order."""
        played = "".join(play.rank or "" for play in plays)
        self._check_missing(played)
        check_once(played, "played")
        for defender, rank in plays:
            if rank and rank in self.known.of(defender.partner):
                raise ImpossibleError(f"{defender} cannot play the {rank}: {defender.partner} holds it")
        splits = (
            Split("".join(west), without(self.ranks, west))
            for length in range(len(self.ranks) + 1)
            for west in combinations(self.ranks, length)
        )
        return (
            Odds.of(splits, lambda split: self.vacant.deals(len(self.ranks), len(split.west)))
            .given(
                lambda split: self._holds_cards(split, plays),
                "no layout gives the defenders those cards within their vacant places",
            )
            .seeing(
                lambda split: self.chance_of(plays, split),
                "no layout fits the play: a defender shows out only when void, keeps his habits, "
                "and otherwise plays an honour only when he has no lower card",
            )
        )

    def chance_of(self, plays: Sequence[Play], split: Split) -> Chance:
        """The chance that defenders with these hands play just so."""
        hands = {defender: split.of(defender) for defender in Defender}
        unplayed = RANKS
        chance: Chance = 1
        for play in plays:
            chance *= self._chance_of_card(play, hands[play.defender], unplayed)
            if not chance:
                break
            hands[play.defender] = without(hands[play.defender], play.rank or "")
            unplayed = without(unplayed, play.rank or "")
        return chance

    def _chance_of_card(self, play: Play, holding: str, unplayed: str) -> Chance:
        if play.rank is None:
            return not holding
        share: Chance = 1
        for habit in self.habits:
            if (habit.defender, habit.holding) == (play.defender, holding):
                if habit.rank == play.rank:
                    return habit.chance
                share, holding = 1 - habit.chance, without(holding, habit.rank)
        choices = self._equals(holding, unplayed)
        return Fraction(share, len(choices)) if play.rank in choices else 0

    def _equals(self, holding: str, unplayed: str) -> str:
        """The cards among which a defender with no habit picks."""
        if low := without(holding, self.honours):
            return low
        return next((holding[top:] for top in range(len(holding)) if holding[top:] in unplayed), "")

    def _holds_cards(self, split: Split, plays: Sequence[Play]) -> bool:
        return all(play.rank in split.of(play.defender) for play in plays if play.rank) and all(
            set(placed) <= set(hand) for placed, hand in zip(self.known, split, strict=True)
        )

    def _check_missing(self, ranks: str) -> None:
        if strays := without(ranks, self.ranks):
            raise ImpossibleError(f"the {strays[0]} is not among the missing cards, {self.ranks}")

    def _check_habit(self, habit: Habit) -> None:
        self._check_missing(habit.holding)
        check_chance(habit.chance)
        if len(set(habit.holding)) < 2 or habit.holding != in_order(set(habit.holding)):
            raise InputError(f"a habit needs a choice of two or more different cards, not {habit.holding}")
        if habit.rank not in habit.holding:
            raise ImpossibleError(f"{habit.defender} cannot play the {habit.rank} from {habit.holding}")


def chance_of_holding(odds: Odds[Split], defender: Defender, rank: str) -> Fraction:
    return odds.chance(lambda split: rank in split.of(defender))


def falls(split: Split, plays: Sequence[Play], honour: str, defender: Defender) -> bool:
    """Whether the honour is all that this defender has left."""
    return without(split.of(defender), [play.rank or "" for play in plays]) == honour


def finesse_and_drop(
    odds: Odds[Split], plays: Sequence[Play], honour: str, second_hand: Defender
) -> tuple[Fraction, Fraction]:
    """The chance of each when `second_hand` has just followed low and his partner is still to play."""
    finesse = chance_of_holding(odds, second_hand, honour)
    drop = odds.chance(lambda split: falls(split, plays, honour, second_hand.partner))
    return finesse, drop


def play_by_play(weights: Sequence[int], plays: Sequence[Sequence[Chance]]) -> list[Odds[int]]:
    """The odds at the start and after each play. A play is its chance in each layout, by number from 0."""
    if not 2 <= len(weights) <= MOST_LAYOUTS:
        raise InputError(f"give the weights of 2 to {MOST_LAYOUTS} layouts, not {len(weights)}")
    if min(weights) <= 0:
        raise InputError(f"a weight must be above 0, not {min(weights)}")
    if len(plays) > MOST_PLAYS:
        raise InputError(f"the defenders play only {MOST_PLAYS} cards, not {len(plays)}")
    stages = [Odds.of(range(len(weights)), weights.__getitem__)]
    for number, chances in enumerate(plays, 1):
        if len(chances) != len(weights):
            raise InputError(f"play {number} needs a chance for each of the {len(weights)} layouts")
        for chance in chances:
            check_chance(chance)
        stages.append(stages[-1].seeing(chances.__getitem__, f"no layout is left after play {number}"))
    return stages
