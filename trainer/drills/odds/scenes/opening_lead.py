"""The scenes of the opening-lead drill."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb
from random import Random
from typing import Self

from trainer.bridge.odds.cards import SUITS, Card, Suit
from trainer.bridge.odds.layouts import ImpossibleError
from trainer.bridge.odds.leads import MAJORS, LeadRule, OpeningLead
from trainer.bridge.odds.notation import read_wholes
from trainer.bridge.odds.shapes import Shape, Sides, likeliest, shape_text
from trainer.bridge.odds.vacant import place_chance, virtual_places
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.deal import Deal, suit_row
from trainer.drills.odds.dealer import deal_for_lead
from trainer.drills.odds.scene import HABITS_LEVEL, Decision, Estimation, Scene, with_working
from trainer.english import percent
from trainer.explain.figures import DealDiagram, Explanation, Seat, Section
from trainer.explain.odds.words import NUMBERS
from trainer.explain.odds.working import (
    chance_chart,
    information_table,
    lengths_table,
    shapes_table,
    side_suits_table,
)

TIES = {
    LeadRule.LONGEST: "he picks at random",
    LeadRule.MAJOR: "he prefers a major, and otherwise picks at random",
    LeadRule.HEARTS: "he prefers hearts, then spades, and otherwise picks at random",
}
_OTHER_SUITS_MATTER = "The rule is only a guide: their other suits and his way with ties matter too."
_SHORTEST_LED = 5
_SHAPES_TO_CHOOSE_FROM = 8
_LONGEST_OFFERED = 6
_FOUR_FROM_FIVE = Fraction(60, 100)
"""About how often the leader has four, when they hold five. Each further card takes off the next figure."""
_FOUR_PER_CARD = Fraction(10, 100)
_FIVE = Fraction(45, 100)
_EAST_PER_CARD = Fraction(2, 100)
"""For each card by which a side suit is longer than their average side suit."""
_LEADS_PER_CARD = Fraction(14, 100)
"""Each card past their first five adds about this to the chance that a suit is led."""
_LEADS_FROM_FIVE = Fraction(3, 100)


def _unevenness(shape: Shape) -> int:
    return sum(length**2 for length in shape)


def _suits_notrumps(north: Counter[Suit], south: Counter[Suit]) -> bool:
    """No singleton in your hand, no void in dummy, and no big fit that you would have played in."""
    return all(
        south[suit] >= 2 and north[suit] and north[suit] + south[suit] <= (7 if suit in MAJORS else 10)
        for suit in SUITS
    )


@dataclass(frozen=True)
class LeadFacts:
    north: Shape
    south: Shape
    suit: Suit
    rule: LeadRule
    helped: bool
    """Whether the story does the first step of the sum."""

    @classmethod
    def draw(cls, rng: Random, level: int) -> LeadFacts:
        while True:
            cards = rng.sample(SUITS, 2 * HAND_SIZE, counts=[HAND_SIZE] * len(SUITS))
            north, south = Counter(cards[:HAND_SIZE]), Counter(cards[HAND_SIZE:])
            suit = rng.choice(SUITS)
            if HAND_SIZE - north[suit] - south[suit] >= _SHORTEST_LED and _suits_notrumps(north, south):
                dummy, yours = (tuple(hand[suit] for suit in SUITS) for hand in (north, south))
                return cls(
                    dummy,
                    yours,
                    suit,
                    rng.choice(tuple(TIES)) if level == HABITS_LEVEL else LeadRule.MAJOR,
                    helped=level == 1,
                )

    @classmethod
    def from_json(cls, stored: Json) -> LeadFacts:
        north, south = tuple(stored["north"]), tuple(stored["south"])
        return cls(north, south, Suit(stored["suit"]), LeadRule(stored["rule"]), stored["helped"])

    def to_json(self) -> Json:
        return {
            "north": list(self.north),
            "south": list(self.south),
            "suit": self.suit.value,
            "rule": self.rule.value,
            "helped": self.helped,
        }

    @cached_property
    def lead(self) -> OpeningLead:
        lengths = (HAND_SIZE - dummy - mine for dummy, mine in zip(self.north, self.south, strict=True))
        return OpeningLead(Sides(tuple(lengths)), self.suit, self.rule)


@dataclass(frozen=True)
class LeadScene(Scene):
    tries = 7

    facts: LeadFacts

    @property
    def lead(self) -> OpeningLead:
        return self.facts.lead

    @property
    def sides_text(self) -> str:
        return shape_text(self.lead.sides.lengths)

    def missing(self) -> tuple[Card, ...]:
        """Cards that the defenders must be dealt."""
        return ()

    def deal(self, rng: Random) -> Deal:
        return deal_for_lead(rng, self.facts.north, self.facts.south, self.facts.suit, self.missing())

    def story(self) -> str:
        sides = f" The defenders hold {self.sides_text}, from spades to clubs." if self.facts.helped else ""
        return (
            f"West leads a {self.lead.suit.singular}. He always leads his longest suit; between equal suits "
            f"{TIES[self.lead.rule]}. He leads a random spot card. Ignore the bidding.{sides}"
        )

    def diagram(self, answered: bool = False) -> DealDiagram:
        north, south = (
            Seat(tuple(suit_row(suit, "x" * length) for suit, length in zip(SUITS, shape, strict=True)))
            for shape in (self.facts.north, self.facts.south)
        )
        sides = ("They hold", *(f"{self.lead.sides.of(suit)} {suit}" for suit in SUITS))
        return DealDiagram(north, Seat(), south, Seat(), sides if answered or self.facts.helped else ())

    def caption(self) -> str:
        return f"{shape_text(self.facts.north)} opposite {shape_text(self.facts.south)}"


@dataclass(frozen=True)
class LikeliestShape(LeadScene, Decision):
    skill = "likeliest-shape"
    margins = (0.045, 0.025, 0.012)
    guess_share = 0.4

    shapes: tuple[str, ...]

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        """Three shapes that fit the lead. The likeliest is as often the flattest of them as not."""
        facts = LeadFacts.draw(rng, level)
        common = likeliest(facts.lead.odds)[:_SHAPES_TO_CHOOSE_FROM]
        ranked = [shape for shape in common if max(shape) <= _LONGEST_OFFERED]
        place = rng.randrange(3)
        offers = [
            shapes
            for shapes in combinations(ranked, 3)
            if sorted(shapes, key=lambda shape: (_unevenness(shape), rng.random()))[place] == shapes[0]
        ]
        if not offers:
            raise ImpossibleError("too few shapes to choose from")
        return cls(facts, tuple(sorted(map(shape_text, rng.choice(offers)))))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored), tuple(stored["shapes"]))

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "shapes": list(self.shapes)}

    def prompt(self) -> str:
        return "Which of these shapes is West most likely to hold, from spades to clubs?"

    def options(self) -> dict[str, str]:
        return {shape: shape for shape in self.shapes}

    def chances(self) -> dict[str, Fraction]:
        return {
            shape_text(row.layout): row.chance for row in self.lead.odds.rows(map(read_wholes, self.shapes))
        }

    def rule_holds(self) -> bool:
        weights = {shape: self.lead.sides.weight(read_wholes(shape)) for shape in self.shapes}
        return weights[self.best] == max(weights.values())

    def guess_holds(self) -> bool:
        """The guess is the flattest shape."""
        unevenness = {shape: _unevenness(read_wholes(shape)) for shape in self.shapes}
        return unevenness[self.best] == min(unevenness.values())

    def explain(self) -> Explanation:
        lead = self.lead
        rows = sorted(lead.odds.rows(map(read_wholes, self.shapes)), key=lambda row: -row.chance)
        best, rival = rows[0], max(rows[1:], key=lambda row: row.prior)
        rival_name = shape_text(rival.layout)
        warning = (
            f"The most even split is wrong here: from {rival_name} he {'may' if rival.fit else 'would'} "
            "lead another suit."
        )
        return with_working(
            f"The defenders hold {self.sides_text}. Multiply the ways to deal West his cards in each suit, "
            f"then allow for ties. {' '.join(self._tell_ways(row.layout, row.fit) for row in rows)} So "
            f"{shape_text(best.layout)} is likeliest: {percent(best.chance)} of the hands with this lead.",
            "take the shape that splits the defenders' suits most evenly, but mark it down if he had "
            "another suit as long to lead.",
            "" if self.rule_holds() else warning,
            shapes_table(lead.odds, [row.layout for row in rows], best.layout),
            Section("Likeliest of all", (shapes_table(lead.odds, marked=best.layout),)),
        )

    def _tell_ways(self, shape: Shape, leads: Fraction) -> str:
        ways = "×".join(map(str, map(comb, self.lead.sides.lengths, shape)))
        tie = "" if leads == 1 else f"×{leads} for the tie"
        return f"{shape_text(shape)}: {ways}{tie} = {round(self.lead.sides.weight(shape) * leads):,}."


@dataclass(frozen=True)
class LeadLength(LeadScene, Estimation):
    skill = "lead-length"
    tolerances = (0.08, 0.07, 0.06)
    span = (0.1, 0.85)

    length: int
    or_more: bool

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        length, or_more = rng.choice(((4, False), (5, False), (5, True), (6, True)))
        scene = cls(LeadFacts.draw(rng, level), length, or_more)
        four, five = scene.lead.lengths(scene.lead.suit).rows((4, 5))
        by_rule = scene._shares_by_rule()
        if (four.chance > five.chance) != (by_rule[4] > by_rule[5]):
            raise ImpossibleError("the rule for the table would make the wrong length the favourite")
        return scene

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored), stored["length"], stored["or_more"])

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "length": self.length, "or_more": self.or_more}

    def prompt(self) -> str:
        return f"How likely is West to hold {self._asked()}?"

    def truth(self) -> Fraction:
        return self.lead.lengths(self.lead.suit).chance(self._counts)

    def _shares_by_rule(self) -> dict[int, Fraction]:
        four = _FOUR_FROM_FIVE - _FOUR_PER_CARD * (self.lead.sides.of(self.lead.suit) - _SHORTEST_LED)
        five = min(_FIVE, 1 - four)
        return {4: four, 5: five, 6: 1 - four - five}

    def by_method(self) -> Fraction:
        shares = self._shares_by_rule()
        return sum((share for length, share in shares.items() if self._counts(length)), Fraction())

    def explain(self) -> Explanation:
        lead, suit = self.lead, self.lead.suit
        lengths = lead.lengths(suit)
        four, five = lengths.rows((4, 5))
        spread = lengths.spread()
        chances = {str(length): chance for length, chance in sorted(spread.items()) if chance > 0.001}
        marked = (length for length in chances if self._counts(int(length)))
        return with_working(
            f"Of their {NUMBERS[lead.sides.of(suit)]} {suit} West is dealt four {percent(four.prior, 0)} of "
            f"the time and five {percent(five.prior, 0)}. But he leads only {percent(four.fit, 0)} of those "
            f"four-card suits, against {percent(five.fit, 0)} of the five-card ones. That makes it "
            f"{percent(four.chance, 0)} for four, {percent(five.chance, 0)} for five and "
            f"{percent(1 - four.chance - five.chance, 0)} for more. So he has {self._asked()} "
            f"{percent(self.truth())} of the time.",
            "when the spot card tells you nothing, as here, he has exactly four "
            f"{percent(_FOUR_FROM_FIVE, 0)} of the time when they hold five, and "
            f"{percent(_FOUR_PER_CARD, 0)} less for each further card. If they hold more than five, he has "
            f"five about {percent(_FIVE, 0)} of the time. Here that gives {percent(self.by_method(), 0)}.",
            _OTHER_SUITS_MATTER if self.misled_by(self.by_method()) else "",
            lengths_table(lead, self._counts),
            Section("Chart", (chance_chart(f"West's {suit}", chances, *marked),)),
        )

    def _counts(self, length: int) -> bool:
        return length >= self.length if self.or_more else length == self.length

    def _asked(self) -> str:
        return f"{'at least' if self.or_more else 'exactly'} {NUMBERS[self.length]} {self.facts.suit}"


@dataclass(frozen=True)
class VirtualPlaces(LeadScene, Estimation):
    skill = "virtual-places"
    tolerances = (0.025, 0.02, 0.02)
    span = (0.46, 0.66)
    tries = 14

    side_suit: Suit
    with_east: bool

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        facts = LeadFacts.draw(rng, level)
        side_suit = rng.choice([suit for suit in SUITS if suit is not facts.suit])
        return cls(facts, side_suit, with_east=rng.random() < 0.5)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored), Suit(stored["side_suit"]), stored["with_east"])

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "side_suit": self.side_suit.value, "with_east": self.with_east}

    def story(self) -> str:
        lead = self.lead
        mean = f" West averages {float(lead.mean_length(lead.suit)):.1f} {lead.suit} for this lead."
        return super().story() + mean

    def prompt(self) -> str:
        return f"The {self._queen()} is missing. How likely is {self._defender()} to hold it?"

    def truth(self) -> Fraction:
        return self.spread_figure() if self.with_east else 1 - self.spread_figure()

    def spread_figure(self) -> Fraction:
        """East's chance, whoever is asked about. Otherwise a guess of 57% for East would usually pass."""
        return self.lead.card_with_east(self.side_suit)

    def by_method(self) -> Fraction:
        east = self._east_by_places() + _EAST_PER_CARD * self._extra_cards()
        return east if self.with_east else 1 - east

    def _places(self) -> tuple[Fraction, Fraction]:
        """West's and East's, from the average as the story rounds it."""
        lead = self.lead
        return virtual_places(lead.sides.of(lead.suit), round(lead.mean_length(lead.suit), 1))

    def _east_by_places(self) -> Fraction:
        west, east = self._places()
        return place_chance(east, west)

    def _usual_side_suit(self) -> Fraction:
        return Fraction(2 * HAND_SIZE - self.lead.sides.of(self.lead.suit), len(SUITS) - 1)

    def _extra_cards(self) -> Fraction:
        return self.lead.sides.of(self.side_suit) - self._usual_side_suit()

    def explain(self) -> Explanation:
        lead, side, extra = self.lead, self.side_suit, self._extra_cards()
        west, east = self._places()
        change = f"{'add' if extra > 0 else 'take off'} {percent(_EAST_PER_CARD * abs(extra))}"
        return with_working(
            f"West averages {float(HAND_SIZE - west):.1f} of their {NUMBERS[lead.sides.of(lead.suit)]} "
            f"{lead.suit}, which leaves him {float(west):.1f} vacant places to East's {float(east):.1f}: "
            f"{percent(self._east_by_places())} for East. They hold {lead.sides.of(side)} {side}, and their "
            f"unled suits average {float(self._usual_side_suit()):.1f}, so "
            f"{change if extra else 'change nothing'}. That is about {percent(self.by_method(), 0)} for "
            f"{self._defender()}; counting every shape gives {percent(self.truth())}.",
            "count vacant places from the leader's average length. Then give East "
            f"{percent(_EAST_PER_CARD, 0)} more for each card by which the queen's suit is longer than their "
            "average unled suit, or less if it is shorter: with length there West might have led it.",
            _OTHER_SUITS_MATTER if self.misled_by(self.by_method()) else "",
            side_suits_table(lead, side.place),
            Section("Lengths", (lengths_table(lead),)),
        )

    def missing(self) -> tuple[Card, ...]:
        return (self._queen(),)

    def _queen(self) -> Card:
        return Card(self.side_suit, "Q")

    def _defender(self) -> str:
        return "East" if self.with_east else "West"


class LeadChance(LeadScene, Estimation):
    skill = "lead-information"
    tolerances = (0.07, 0.06, 0.05)
    span = (0.02, 0.7)

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        return cls(LeadFacts.draw(rng, level))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored))

    def to_json(self) -> Json:
        return self.facts.to_json()

    def prompt(self) -> str:
        return f"How often would West lead a {self.lead.suit.singular} here?"

    def truth(self) -> Fraction:
        return self.lead.odds.evidence

    def by_method(self) -> Fraction:
        return _LEADS_FROM_FIVE + _LEADS_PER_CARD * (self.lead.sides.of(self.lead.suit) - _SHORTEST_LED)

    def explain(self) -> Explanation:
        lead, suit = self.lead, self.lead.suit
        side = max((each for each in SUITS if each is not suit), key=lead.card_with_east)
        return with_working(
            f"The defenders hold {self.sides_text}, and West leads a {suit.singular} from "
            f"{percent(self.truth())} of his hands. The rarer the lead, the more it should sway a finesse: "
            f"after this one a missing {side.singular} honour is with East "
            f"{percent(lead.card_with_east(side), 0)} of the time, not 50%.",
            f"start from {percent(_LEADS_FROM_FIVE, 0)} for a suit in which they hold five cards, and add "
            f"{percent(_LEADS_PER_CARD, 0)} for each further card. Here that gives "
            f"{percent(self.by_method(), 0)}.",
            _OTHER_SUITS_MATTER if self.misled_by(self.by_method()) else "",
            information_table(lead),
            Section("Lengths", (lengths_table(lead),)),
        )


SCENES = (LeadLength, LikeliestShape, VirtualPlaces, LeadChance)
