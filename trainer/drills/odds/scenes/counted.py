"""A scene in one suit, with the side suits that have been counted so far."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from trainer.bridge.odds.cards import Defender, Suit, in_order, without
from trainer.bridge.suits.holding import RANKS
from trainer.drills.contract import Json
from trainer.drills.odds.count import Count, draw_suit_and_count
from trainer.drills.odds.deal import Deal, suit_row
from trainer.drills.odds.dealing.hands import Holding
from trainer.drills.odds.dealing.played import SuitPlay, deal_with_play
from trainer.drills.odds.scene import Scene
from trainer.english import count_of, listed
from trainer.explain.figures import DealDiagram, Seat
from trainer.explain.odds.words import holding_text

_ROUNDS = ("first", "second", "third", "fourth")


def draw_spots(rng: Random, first: str, second: str, honours: str) -> tuple[str, str, list[str]]:
    """Your two holdings with each x made a real card, and the low cards left over, shuffled."""
    spots = list(without(RANKS, first + second + honours))
    rng.shuffle(spots)
    mine, dummy = (
        in_order(spots.pop() if rank == "x" else rank for rank in hand) for hand in (first, second)
    )
    return mine, dummy, spots


@dataclass(frozen=True, slots=True)
class Setting:
    suit: Suit
    count: Count
    hides_count: bool
    """Whether the player must get the count from the tricks played."""

    @classmethod
    def from_json(cls, stored: Json) -> Setting:
        return cls(Suit(stored["suit"]), Count.from_json(stored["count"]), stored.get("hides_count", False))

    def to_json(self) -> Json:
        hidden = {"hides_count": True} if self.hides_count else {}
        return {"suit": self.suit.value, "count": self.count.to_json(), **hidden}


@dataclass(frozen=True)
class CountedScene(Scene):
    counted_suits: ClassVar[tuple[int, ...]] = (0, 1, 1, 1)
    """How many side suits are counted: one of these numbers."""
    tests_counting: ClassVar[bool] = False
    """Whether, from level 2, the player must get the count."""

    placed_as: ClassVar[str] = "played"
    """How the defenders' cards in the suit come to fill places."""

    setting: Setting

    @classmethod
    def draw_setting(cls, rng: Random, level: int, yours: int) -> Setting:
        suit, count = draw_suit_and_count(rng, yours, cls.counted_suits)
        return Setting(suit, count, cls.tests_counting and level > 1)

    @property
    def suit(self) -> Suit:
        return self.setting.suit

    @property
    def count(self) -> Count:
        return self.setting.count

    @abstractmethod
    def hands(self) -> tuple[str, str]:
        """North's and South's cards in the suit, as dealt."""

    def suit_play(self) -> SuitPlay:
        return SuitPlay()

    def places(self, defender: Defender) -> int:
        """The vacant places that the explanation works with."""
        return self.count.vacant.of(defender)

    def similar(self, rng: Random, level: int) -> Self:
        return replace(self, setting=self.draw_setting(rng, level, len("".join(self.hands()))))

    def with_count(self, count: Count) -> Self:
        return replace(self, setting=replace(self.setting, count=count))

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """The same defenders have the long suits, but the other has more vacant places."""
        yours = len("".join(self.hands()))
        counts = [count for count in self.count.neighbours() if count.leaves_a_likely_deal(self.suit, yours)]
        room = self.count.vacant.west - self.count.vacant.east
        turned = [count for count in counts if room * (count.vacant.west - count.vacant.east) < 0]
        return map(self.with_count, rng.sample(turned, len(turned)))

    def deal(self, rng: Random) -> Deal:
        return deal_with_play(rng, Holding(self.suit, *self.hands()), self.count, self.suit_play())

    def facts_shown(self) -> str:
        return f"{self.count}." if self.count.suits and not self.setting.hides_count else ""

    def told_after_count(self, story: str) -> str:
        if self.setting.hides_count:
            story = f"Count what you can from the tricks played. {story}"
        elif not self.count.suits:
            story = f"No other suit has been counted. {story}"
        return f"{story} Ignore the bidding and the choice of lead."

    def count_reason(self) -> str:
        """The opening of an explanation, where the player had to get the count."""
        if not self.setting.hides_count:
            return ""
        if not self.count.suits:
            return "Nobody has shown out. "
        show_outs = listed(
            f"{suit.long_hand.partner} on the {_ROUNDS[suit.rounds - 1]} {suit.suit.singular}"
            for suit in self.count.suits
        )
        return f"{show_outs.replace(' on ', ' showed out on ', 1)}, so {self.count}. "

    def diagram(self, answered: bool = False) -> DealDiagram:
        west, east = (Seat(notes=self._notes(defender, answered)) for defender in Defender)
        north, south = (Seat((suit_row(self.suit, ranks),)) for ranks in self.hands())
        centre = ["Missing", holding_text(without(RANKS, "".join(self.hands())), " ")]
        for defender in Defender:
            if ranks := [play.rank or "" for play in self.suit_play().plays if play.defender is defender]:
                centre.append(f"{defender} played {holding_text(''.join(ranks), ', ')}")
        return DealDiagram(north, east, south, west, tuple(centre))

    def caption(self) -> str:
        return "{}{} opposite {}".format(self.suit.symbol, *self.hands())

    def _notes(self, defender: Defender, answered: bool) -> tuple[str, ...]:
        if answered:
            known = self.count.vacant.of(defender) - self.places(defender)
            placed = [f"{count_of(known, self.suit.singular)} {self.placed_as}"] if known else []
            return (*self.count.notes(defender), *placed, count_of(self.places(defender), "vacant place"))
        return () if self.setting.hides_count else self.count.notes(defender)
