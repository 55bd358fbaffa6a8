"""The scenes of the vacant-places drill."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit, without
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.play import MissingSuit, Split
from trainer.bridge.odds.vacant import breaks
from trainer.bridge.suits.holding import HAND_SIZE, RANKS
from trainer.drills.contract import Json
from trainer.drills.odds.count import Count, suit_diagram
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes import endings
from trainer.english import percent
from trainer.explain.figures import DealDiagram, Explanation, Seat, Section, Table
from trainer.explain.odds.words import holding_text, odds_text, places_text, rank_name
from trainer.explain.odds.working import chance_chart


class NineNever(endings.FinesseOrDrop):
    skill = "nine-never"
    endings = endings.QUEEN_WITH_NINE
    usual = "drop"

    def explain(self) -> Explanation:
        honour = rank_name(self.honour)
        return self.conclude(
            f"The {honour} is the only {self.suit.singular} you have not seen, so count the low "
            f"cards played too: {self.tell_places()}.",
            "when one card of the suit is left, play for it in the hand with more vacant places. "
            "With nothing else known, that is always the drop.",
            "The usual play for the drop is wrong here: the count has left more room in front of the tenace.",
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
class EightEver(Decision):
    """With eight cards no count makes the drop right, but it does say which way to finesse."""

    skill = "eight-ever"
    margins = (0.25, 0.11, 0.02)

    suit: Suit
    north: str
    south: str
    count: Count

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        first, second, low = endings.draw_spots(rng, *rng.choice((("AJT9", "K87x"), ("KJT9", "A87x"))), "Q")
        north, south = rng.sample((first, second), 2)
        suit = rng.choice(SUITS)
        return cls(suit, north, south, Count.draw(rng, suit, len(low) + 1, least_suits=rng.choice((1, 2, 2))))

    def similar(self, rng: Random, level: int) -> Self:
        return replace(self, count=Count.draw(rng, self.suit, len(self.missing), least_suits=2))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Suit(stored["suit"]), stored["north"], stored["south"], Count.from_json(stored["count"]))

    def to_json(self) -> Json:
        return {
            "suit": self.suit.value,
            "north": self.north,
            "south": self.south,
            "count": self.count.to_json(),
        }

    @property
    def missing(self) -> str:
        return without(RANKS, self.north + self.south)

    @cached_property
    def odds(self) -> Odds[QueenPlace]:
        def place(split: Split) -> QueenPlace:
            holder = Defender.WEST if "Q" in split.west else Defender.EAST
            return QueenPlace(holder, min(3, len(split.of(holder))))

        return MissingSuit(self.missing, self.count.vacant).after(()).grouped(place)

    def story(self) -> str:
        return f"{self.count.story()} You have plenty of entries, and can cash one top card before a finesse."

    def prompt(self) -> str:
        return "You need all four tricks. How do you play the suit?"

    def diagram(self) -> DealDiagram:
        centre = ("Missing", holding_text(self.missing, " "))
        return suit_diagram(self.suit, self.north, self.south, self.count, centre, {})

    def caption(self) -> str:
        return f"{self.suit.symbol}{self.north} opposite {self.south}"

    def options(self) -> dict[str, str]:
        return {
            "west": "Finesse against West",
            "east": "Finesse against East",
            "drop": "Cash the ace and king",
        }

    def chances(self) -> dict[str, Fraction]:
        spread = self.odds.spread()
        return {
            line: sum((chance for place, chance in spread.items() if place.is_picked_up_by(line)), Fraction())
            for line in self.options()
        }

    def rule_holds(self) -> bool:
        return self.best == self.count.suits[0].long_hand.partner.lower() and not self._equally_long()

    def _equally_long(self) -> bool:
        west, east = (max(suit.of(defender) for suit in self.count.suits) for defender in Defender)
        return west == east

    def explain(self) -> Explanation:
        vacant, chances, labels = self.count.vacant, self.chances(), self.options()
        holder = Defender(self.best.title())
        reason = (
            f"{places_text(holder, vacant.of(holder), vacant.of(holder.partner))}, so play {holder} for the "
            f"queen. Cash a top card first, in case it is bare: {percent(chances[self.best])}. The other way "
            f"is {percent(chances[holder.partner.lower()])} and the drop {percent(chances['drop'])}."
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
        warning = "That fails here: the other counted suit tips the balance."
        if self._equally_long():
            warning = "That is no guide here: their long suits are equally long, so count the vacant places."
        return with_working(
            reason,
            "with eight cards finesse, usually against the partner of the defender with the longest suit.",
            "" if self.rule_holds() else warning,
            table,
            Section("Chart", (chart,)),
        )


@dataclass(frozen=True)
class PlaceCard(Estimation):
    skill = "place-a-card"
    tolerances = (0.04, 0.03, 0.02)
    span = (0.25, 0.75)

    suit: Suit
    rank: str
    defender: Defender
    count: Count

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        suit, suits = rng.choice(SUITS), 1 if level == 1 else 2
        count = Count.draw(rng, suit, missing=6, most_suits=suits, least_suits=suits)
        return cls(suit, rng.choice("AKQ"), rng.choice(tuple(Defender)), count)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            Suit(stored["suit"]),
            stored["rank"],
            Defender(stored["defender"]),
            Count.from_json(stored["count"]),
        )

    def to_json(self) -> Json:
        return {
            "suit": self.suit.value,
            "rank": self.rank,
            "defender": self.defender.value,
            "count": self.count.to_json(),
        }

    @property
    def card(self) -> Card:
        return Card(self.suit, self.rank)

    def story(self) -> str:
        return f"{self.count.story()} Nobody has played a {self.suit.singular} yet."

    def prompt(self) -> str:
        return f"How likely is {self.defender} to hold the {self.card}?"

    def diagram(self) -> DealDiagram:
        west, east = (Seat(notes=self.count.notes(defender)) for defender in Defender)
        return DealDiagram(
            Seat(notes=("Dummy",)), east, Seat(notes=("You",)), west, ("Missing", str(self.card))
        )

    def caption(self) -> str:
        return f"Placing the {self.card}"

    def truth(self) -> Fraction:
        with_west = breaks(1, self.count.vacant).chance(bool)
        return with_west if self.defender == Defender.WEST else 1 - with_west

    def explain(self) -> Explanation:
        vacant, asked = self.count.vacant, self.defender
        his, other = vacant.of(asked), vacant.of(asked.partner)
        chances = {asked: self.truth(), asked.partner: 1 - self.truth()}
        rows = (
            (each.value, str(HAND_SIZE - vacant.of(each)), str(vacant.of(each)), percent(chance))
            for each, chance in chances.items()
        )
        return with_working(
            f"{asked} has room for {his} unknown cards and {asked.partner} for {other}. The {self.card} is "
            f"any one of those {his + other}, so the odds are {odds_text(his, other)}: "
            f"{percent(self.truth())}.",
            "count only suits that you know completely, and divide his vacant places by the total for both.",
            "",
            Table(f"Who has the {self.card}", ("Defender", "Known", "Vacant", "Result"), tuple(rows), (0,)),
        )


SCENES = (PlaceCard, NineNever, EightEver, LastHonour)
