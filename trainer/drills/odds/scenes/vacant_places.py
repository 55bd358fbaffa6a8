"""The scenes of the vacant-places drill."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from trainer.bridge.odds.cards import Card, Defender, without
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.play import MissingSuit, Split
from trainer.bridge.odds.vacant import place_chance
from trainer.bridge.suits.holding import HAND_SIZE, RANKS, rank_name
from trainer.drills.contract import Json
from trainer.drills.odds.count import draw_suit_and_count
from trainer.drills.odds.dealing.played import SuitPlay
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes import endings
from trainer.drills.odds.scenes.counted import CountedScene, Setting, draw_spots
from trainer.english import percent
from trainer.explain.figures import Explanation, Section, Table
from trainer.explain.odds.words import places_text
from trainer.explain.odds.working import chance_chart


class NineNever(endings.FinesseOrDrop):
    skill = "nine-never"
    endings = endings.QUEEN_WITH_NINE
    counted_suits = (0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2)
    tests_counting = True
    usual = "drop"
    paired_shares = (0.85, 0.85, 0.7)
    pair_tries = 6
    guess_share = 0.7

    def explain(self) -> Explanation:
        return self.conclude(
            f"{self.count_reason()}The {rank_name(self.honour)} is the only {self.suit.singular} you have "
            f"not seen, so the low ones count too: {self.tell_places()}.",
            "when only low cards have appeared and just the honour is left, play for it in the hand with "
            "more vacant places. With no side suit counted, that is the drop.",
            f"The drop is usually likelier, but here the count leaves {self.second} more room.",
        )


class LastHonour(NineNever):
    skill = "last-honour"
    endings = (*endings.JACK_WITH_SEVEN, *endings.KING_WITH_ELEVEN)


class QueenPlace(NamedTuple):
    holder: Defender
    length: int
    """Of his holding; 3 stands for three or more."""

    @property
    def picked_up_by(self) -> str:
        return ("any line", f"{self.holder} finesse, drop", f"{self.holder} finesse")[self.length - 1]

    def is_picked_up_by(self, line: str) -> bool:
        if line == "drop":
            return self.length < 3
        return self.length == 1 or line == self.holder.lower()


@dataclass(frozen=True)
class EightEver(CountedScene, Decision):
    """With eight cards no count makes the drop right, but it does say which way to finesse."""

    skill = "eight-ever"
    counted_suits = (1, 2, 2, 2, 2)
    tests_counting = True
    margins = (0.16, 0.09, 0.02)
    paired_shares = (0.85, 0.9, 0.9)

    north: str
    south: str

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        """With these spot cards either finesse can be repeated without an entry."""
        first, second, _ = draw_spots(rng, *rng.choice((("AJ98", "KT7x"), ("KJ98", "AT7x"))), "Q")
        return cls(cls.draw_setting(rng, level, len(first + second)), *rng.sample((first, second), 2))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Setting.from_json(stored), stored["north"], stored["south"])

    def to_json(self) -> Json:
        return {**self.setting.to_json(), "north": self.north, "south": self.south}

    def hands(self) -> tuple[str, str]:
        return self.north, self.south

    def suit_play(self) -> SuitPlay:
        return SuitPlay(tricks=len(self.north))

    @cached_property
    def odds(self) -> Odds[QueenPlace]:
        def place(split: Split) -> QueenPlace:
            holder = Defender.WEST if "Q" in split.west else Defender.EAST
            return QueenPlace(holder, min(3, len(split.of(holder))))

        return (
            MissingSuit(without(RANKS, self.north + self.south), self.count.vacant).after(()).grouped(place)
        )

    def story(self) -> str:
        return self.told_after_count(f"You will cash one top {self.suit.singular} and then finesse.")

    def prompt(self) -> str:
        return f"Which finesse is likelier to pick up the {Card(self.suit, 'Q')}?"

    def options(self) -> dict[str, str]:
        """The drop is never right, and is offered only by problems of format 1."""
        return {
            "west": "Finesse against West",
            "east": "Finesse against East",
            "drop": "Cash the ace and king",
        }

    def chances(self) -> dict[str, Fraction]:
        return {line: self._chance(line) for line in ("west", "east")}

    def rule_holds(self) -> bool:
        return self.count.longest_suit_leaves_less_room()

    def _chance(self, line: str) -> Fraction:
        return self.odds.chance(lambda place: place.is_picked_up_by(line))

    def explain(self) -> Explanation:
        labels, holder = self.options(), Defender(self.best.title())
        chances = {line: self._chance(line) for line in labels}
        reason = (
            f"{self.count_reason()}{places_text(holder, self.places(holder), self.places(holder.partner))}, "
            f"so play {holder} for the queen. With the chance of a bare queen in the other hand, that is "
            f"{percent(chances[self.best])}. The other way is {percent(chances[holder.partner.lower()])}, "
            f"and the drop only {percent(chances['drop'])}."
        )
        places = sorted(
            self.odds.spread().items(), key=lambda row: (row[0].holder is not holder, row[0].length)
        )
        table = Table(
            "Where the queen lies",
            ("With", "Holding", "Chance", "Picked up by"),
            tuple(
                (
                    place.holder.value,
                    ("Q", "Q-x", "Q-x-x or more")[place.length - 1],
                    percent(chance),
                    place.picked_up_by,
                )
                for place, chance in places
            ),
            tuple(number for number, (place, _) in enumerate(places) if place.is_picked_up_by(self.best)),
        )
        chart = chance_chart(
            "Chance of success", {labels[line]: chances[line] for line in labels}, labels[self.best]
        )
        return with_working(
            reason,
            "with eight cards finesse, against the defender with more vacant places.",
            "" if self.rule_holds() else "Add up both counted suits: the longest suit does not settle it.",
            table,
            Section("Chart", (chart,)),
        )


_HOLDINGS_WITHOUT = {"A": ("KJ5", "743"), "K": ("AQ6", "852"), "Q": ("AJ4", "KT7")}


@dataclass(frozen=True)
class PlaceCard(CountedScene, Estimation):
    skill = "place-a-card"
    tolerances = (0.04, 0.03, 0.02)
    span = (0.3, 0.7)
    allows_evens = False

    rank: str
    defender: Defender

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        rank = rng.choice(tuple(_HOLDINGS_WITHOUT))
        setting = cls.draw_setting(rng, level, len("".join(_HOLDINGS_WITHOUT[rank])))
        return cls(setting, rank, rng.choice(tuple(Defender)))

    @classmethod
    def draw_setting(cls, rng: Random, level: int, yours: int) -> Setting:
        return Setting(
            *draw_suit_and_count(rng, yours, (1,) if level == 1 else (1, 2, 2, 2)), hides_count=level > 1
        )

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Setting.from_json(stored), stored["rank"], Defender(stored["defender"]))

    def to_json(self) -> Json:
        return {**self.setting.to_json(), "rank": self.rank, "defender": self.defender.value}

    @property
    def card(self) -> Card:
        return Card(self.suit, self.rank)

    def hands(self) -> tuple[str, str]:
        """The tenace lies over the defender who is asked about."""
        tenace, opposite = _HOLDINGS_WITHOUT[self.rank]
        return (tenace, opposite) if self.defender is Defender.WEST else (opposite, tenace)

    def story(self) -> str:
        return self.told_after_count(f"Nobody has played a {self.suit.singular} yet.")

    def prompt(self) -> str:
        return f"How likely is {self.defender} to hold the {self.card}?"

    def caption(self) -> str:
        return f"Placing the {self.card}"

    def truth(self) -> Fraction:
        return place_chance(self.places(self.defender), self.places(self.defender.partner))

    def explain(self) -> Explanation:
        asked = self.defender
        his, other = self.places(asked), self.places(asked.partner)
        chances = {asked: self.truth(), asked.partner: 1 - self.truth()}
        rows = (
            (each.value, str(HAND_SIZE - self.places(each)), str(self.places(each)), percent(chance))
            for each, chance in chances.items()
        )
        return with_working(
            f"{self.count_reason()}{places_text(asked, his, other)}. The {self.card} is as likely to be in "
            f"one as in another, so {asked} has it {his} times in {his + other}: {percent(self.truth())}.",
            "count only suits that you know completely, not odd low cards or discards. Then divide his "
            "vacant places by the total for both.",
            "",
            Table(f"Who has the {self.card}", ("Defender", "Known", "Vacant", "Result"), tuple(rows), (0,)),
        )


SCENES = (PlaceCard, NineNever, EightEver, LastHonour)
