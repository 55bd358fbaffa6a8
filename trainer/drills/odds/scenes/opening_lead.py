"""The scenes of the opening-lead drill."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb
from operator import sub
from random import Random
from typing import Self

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit
from trainer.bridge.odds.layouts import ImpossibleError, Odds, Row
from trainer.bridge.odds.leads import MAJORS, LeadRule
from trainer.bridge.odds.notation import read_wholes
from trainer.bridge.odds.shapes import Shape, likeliest, shape_text
from trainer.bridge.odds.vacant import place_chance, virtual_places
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes.lead import SHORTEST_LED, LeadFacts, LeadScene, suits_notrumps
from trainer.english import listed, percent
from trainer.explain.figures import Explanation, Section
from trainer.explain.odds.words import NUMBERS, places_text
from trainer.explain.odds.working import (
    lengths_table,
    shapes_table,
    side_suits_table,
)

WEST, EAST = Defender
_SHAPES_TO_CHOOSE_FROM = 12
_FOUR_CARD_MAJOR, _FOUR_CARD_MINOR, _FOUR_CARD_SUIT = Fraction(6, 10), Fraction(2, 10), Fraction(4, 10)
"""About how often West leads such a suit, against a longer one. The last is when he has no preference."""
_PER_CARD_AFTER_FOUR, _PER_CARD = Fraction(5, 100), Fraction(2, 100)
"""East's gain for each card by which a side suit is longer than their average one."""


def _unevenness(shape: Shape) -> int:
    return sum(length**2 for length in shape)


def _are_one_card_apart(first: Shape, second: Shape) -> bool:
    return sum(map(abs, map(sub, first, second))) == 2


@dataclass(frozen=True)
class LikeliestShape(LeadScene, Decision):
    skill = "likeliest-shape"
    margins = (0.06, 0.03, 0.015)
    guess_share = 0.25
    tries = 10

    shapes: tuple[str, ...]

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        """Three shapes that fit the lead, and differ only in where one side card lies."""
        facts = LeadFacts.draw(rng, level, rng.choice((0, 0, 1)))
        common = likeliest(facts.lead.odds)[:_SHAPES_TO_CHOOSE_FROM]
        voidless = [shape for shape in common if all(shape) and all(facts.lead.sides.east(shape))]
        offers = [
            shapes
            for shapes in combinations(voidless, 3)
            if len({shape[facts.suit.place] for shape in shapes}) == 1
            and all(_are_one_card_apart(*pair) for pair in combinations(shapes, 2))
            # Two that were equally likely would both have to be wrong.
            and len({row.chance for row in facts.lead.odds.rows(shapes)}) == len(shapes)
        ]
        if not offers:
            raise ImpossibleError("too few shapes to choose from")
        return cls(facts, tuple(sorted(map(shape_text, rng.choice(offers)))))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored), tuple(stored["shapes"]))

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "shapes": list(self.shapes)}

    @cached_property
    def odds(self) -> Odds[Shape]:
        if not self.facts.lower:
            return self.lead.odds
        return self.lead.odds.given(
            lambda west: west[self.lead.suit.place] == self._length(), "no such length"
        )

    def _length(self) -> int:
        return read_wholes(self.shapes[0])[self.lead.suit.place]

    def story(self) -> str:
        known = f" He turns out to have {NUMBERS[self._length()]} {self.lead.suit}."
        return super().story() + known * bool(self.facts.lower)

    def prompt(self) -> str:
        return "Which of these shapes is West most likely to hold, from spades to clubs?"

    def options(self) -> dict[str, str]:
        return {shape: shape for shape in self.shapes}

    def chances(self) -> dict[str, Fraction]:
        return {shape_text(row.layout): row.chance for row in self.odds.rows(map(read_wholes, self.shapes))}

    def rule_holds(self) -> bool:
        weights = {shape: self.lead.sides.weight(read_wholes(shape)) for shape in self.shapes}
        return weights[self.best] == max(weights.values())

    def guess_holds(self) -> bool:
        """The guess is a flatter shape."""
        unevenness = {shape: _unevenness(read_wholes(shape)) for shape in self.shapes}
        return unevenness[self.best] < max(unevenness.values())

    def explain(self) -> Explanation:
        rows = sorted(self.odds.rows(map(read_wholes, self.shapes)), key=lambda row: -row.chance)
        best, rival = rows[0], max(rows[1:], key=lambda row: row.prior)
        warning = (
            f"The splits are not enough here: from {shape_text(rival.layout)} he "
            f"{'may' if rival.fit else 'would'} lead another suit."
        )
        (top,) = self.odds.rows(likeliest(self.odds)[:1])
        of_all = f"West's likeliest shape is {shape_text(top.layout)} ({percent(top.chance)}). "
        return with_working(
            f"The defenders hold {self.sides_text}. {of_all * (top.chance > best.chance)}Of those offered, "
            f"{shape_text(best.layout)} is likeliest: {percent(best.chance)} of West's hands. "
            f"{' '.join(self._compare(row, best) for row in rows[1:])}",
            "start from even splits. Moving a card across multiplies the chance by the giver's length over "
            "the receiver's new length. So 4–4 to 3–5 keeps 4/5, but 2–2 to 1–3 only 2/3, and 3–5 to 2–6 "
            "only half."
            + " Halve a shape's chance if, by his habits, he would as soon have led another suit from it."
            * any(row.fit != best.fit for row in rows),
            "" if self.rule_holds() else warning,
            shapes_table(self.odds, [row.layout for row in rows], best.layout),
            Section("Likeliest of all", (shapes_table(self.odds, marked=best.layout),)),
        )

    def _compare(self, row: Row[Shape], best: Row[Shape]) -> str:
        changes = [
            f"{suit} {his}–{out - his} instead of {usual}–{out - usual} "
            f"(dealt in {comb(out, his)} ways against {comb(out, usual)})"
            for suit, out, his, usual in zip(
                SUITS, self.lead.sides.lengths, row.layout, best.layout, strict=True
            )
            if his != usual and his != out - usual
        ]
        if (tie := row.fit / best.fit) != 1:
            changes.append(f"{'another suit to lead' if tie < 1 else 'less choice of lead'} (×{tie})")
        return f"{shape_text(row.layout)} is {row.chance / best.chance} as likely: {listed(changes)}."


@dataclass(frozen=True)
class LeadLength(LeadScene, Estimation):
    skill = "lead-length"
    tolerances = (0.08, 0.07, 0.06)
    span = (0.1, 0.9)
    allows_evens = False

    length: int
    or_more: bool

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        facts = LeadFacts.draw(rng, level, 1 if level == 1 else rng.choice((1, 1, 2)))
        if facts.lead.sides.of(facts.suit) == SHORTEST_LED:
            raise ImpossibleError("East would show the count at trick one")
        return cls(facts, *rng.choice(((4, False), (5, facts.lower != 1))))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored), stored["length"], stored["or_more"])

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "length": self.length, "or_more": self.or_more}

    def prompt(self) -> str:
        return f"How likely is West to hold {self._asked()}?"

    def truth(self) -> Fraction:
        return self.lead.lengths(self.lead.suit).chance(self._counts)

    def _four_card_weight(self) -> Fraction:
        if self.lead.rule is LeadRule.LONGEST:
            return _FOUR_CARD_SUIT
        return _FOUR_CARD_MAJOR if self.lead.suit in MAJORS else _FOUR_CARD_MINOR

    def by_method(self) -> Fraction:
        weights = {
            row.layout: row.prior * (self._four_card_weight() if row.layout == 4 else 1)
            for row in self.lead.lengths(self.lead.suit).rows()
            if row.layout >= 4
        }
        return sum(weights[length] for length in weights if self._counts(length)) / sum(
            weights.values(), Fraction()
        )

    def explain(self) -> Explanation:
        lead, suit, lower = self.lead, self.lead.suit, self.facts.lower
        four, more = lead.lengths(suit).grouped(lambda length: min(length, 5)).rows((4, 5))
        dealt = round(100 * four.prior / (four.prior + more.prior))
        places, weight = "", self._four_card_weight()
        more_cards = "five" if lower == 1 else "five or more"
        if lower:
            easts = HAND_SIZE - (lead.sides.of(suit) - lower - 4)
            places = f"With the lead and the higher {suit} placed, {places_text(WEST, 9, easts)}. "
        rule = f"as an all-purpose guide, to {percent(_FOUR_CARD_SUIT, 0)} of its figure"
        if lead.rule is not LeadRule.LONGEST:
            rule = (
                f"roughly, to {percent(_FOUR_CARD_MAJOR, 0)} of its figure in a major, and to "
                f"{percent(_FOUR_CARD_MINOR, 0)} in a minor"
            )
        return with_working(
            f"{self.tell_spot()}{places}Before his choice of suit, it is {dealt}% for four and "
            f"{100 - dealt}% for {more_cards}. But with four {suit} he would choose them only "
            f"{percent(four.fit, 0)} of the time, against {percent(more.fit, 0)} with {more_cards}. "
            f"So he has {self._asked()} {percent(self.truth())} of the time.",
            "place the lower spot cards by vacant places. Then discount the four-card case, since he often "
            f"has another suit to lead: {rule}. Here that is {dealt} × {percent(weight, 0)} = "
            f"{round(dealt * weight)} for four, against {100 - dealt}, so the answer is about "
            f"{percent(self.by_method(), 0)}.",
            "",
            lengths_table(lead, self._counts),
        )

    def _counts(self, length: int) -> bool:
        return length >= self.length if self.or_more else length == self.length

    def _asked(self) -> str:
        return f"{'at least' if self.or_more else 'exactly'} {NUMBERS[self.length]} {self.facts.suit}"


@dataclass(frozen=True)
class VirtualPlaces(LeadScene, Estimation):
    skill = "virtual-places"
    tolerances = (0.03, 0.03, 0.025)
    span = (0.38, 0.68)
    allows_evens = False
    tries = 14

    side_suit: Suit
    with_east: bool

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        facts, asked = LeadFacts.draw(rng, level, rng.choice((0, 0, 1))), rng.choice((WEST, EAST))
        suit = rng.choice([suit for suit in SUITS if suit is not facts.suit])
        if not (facts.has_tenace(suit, asked, 3) and facts.has_tenace(suit, asked.partner, 2)):
            raise ImpossibleError("there is no finesse for the queen")
        if facts.denies_a_major:
            raise ImpossibleError("the majors are then shorter than the sum allows for")
        return cls(facts, suit, asked is EAST)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored), Suit(stored["side_suit"]), stored["with_east"])

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "side_suit": self.side_suit.value, "with_east": self.with_east}

    def prompt(self) -> str:
        return (
            f"How likely is the {self.side_suit.singular} finesse to find {self._defender()} with the queen?"
        )

    def truth(self) -> Fraction:
        return self.spread_figure() if self.with_east else 1 - self.spread_figure()

    def spread_figure(self) -> Fraction:
        """East's chance, whoever is asked about. Otherwise a guess of 57% for East would usually pass."""
        return self.lead.card_with_east(self.side_suit)

    def by_method(self) -> Fraction:
        west, east = self._places()
        chance = place_chance(east, west) + self._per_card() * self._extra_cards()
        return chance if self.with_east else 1 - chance

    def _west_length(self) -> Fraction:
        lower = self.facts.lower
        if lower is None:
            return round(self.lead.mean_length(self.lead.suit), 1)
        return 4 + Fraction(lower, 1 if self.facts.passes_over_majors else 2)

    def _places(self) -> tuple[Fraction, Fraction]:
        return virtual_places(self.lead.sides.of(self.lead.suit), self._west_length())

    def _per_card(self) -> Fraction:
        return _PER_CARD_AFTER_FOUR if self.facts.lower == 0 else _PER_CARD

    def _usual_side_suit(self) -> int:
        return round((2 * HAND_SIZE - self.lead.sides.of(self.lead.suit)) / (len(SUITS) - 1))

    def _extra_cards(self) -> int:
        return self.lead.sides.of(self.side_suit) - self._usual_side_suit()

    def explain(self) -> Explanation:
        lead, side, extra = self.lead, self.side_suit, self._extra_cards()
        west, east = self._places()
        average = (
            "" if self.facts.lower == 0 else f"For a quick sum, call it {float(self._west_length()):g}. "
        )
        if self.facts.lower and self.facts.passes_over_majors:
            average = "He would have preferred a four-card major to a four-card minor, so call it five. "
        held = (
            f"The defenders hold {NUMBERS[lead.sides.of(side)]} {side}, and their three unled suits average "
            f"about {NUMBERS[self._usual_side_suit()]}"
        )
        asked, step = self._defender(), self._per_card() * extra * (1 if self.with_east else -1)
        change = f"{held}, so that figure stands"
        if extra:
            change = (
                f"{held}. West has no suit longer than the one he led, so he tends to hold "
                f"{'less' if extra > 0 else 'more'} than his share of a {'long' if extra > 0 else 'short'} "
                f"suit like this. {'Add' if step > 0 else 'Take off'} {percent(abs(step), 0)}: about "
                f"{percent(self.by_method(), 0)}"
            )
        return with_working(
            f"{self.tell_spot()}{average}That leaves him {float(west):g} vacant places to East's "
            f"{float(east):g}, which is {percent(self.by_method() - step, 0)} for {asked}. {change}. "
            f"Counting every shape gives {percent(self.truth())}.",
            "count vacant places from the length that the lead shows. Then compare the queen's suit with the "
            "defenders' average unled suit. For each card that it is longer, move "
            f"{percent(_PER_CARD_AFTER_FOUR, 0)} towards East; for each that it is shorter, towards West. "
            f"Move only {percent(_PER_CARD, 0)} if he may have led from five.",
            "",
            side_suits_table(lead, side.place),
        )

    def placed(self) -> dict[Card, str]:
        tenace, opposite = "SN" if self.with_east else "NS"
        seats = {"A": tenace, "J": tenace, "K": opposite, "Q": ""}
        return {Card(self.side_suit, rank): seat for rank, seat in seats.items()}

    def _defender(self) -> Defender:
        return EAST if self.with_east else WEST


@dataclass(frozen=True)
class TwoFinesses(LeadScene, Decision):
    """Two A-Q tenaces lie over one defender, so that only the suits' lengths tell the finesses apart."""

    skill = "lead-information"
    margins = (0.12, 0.07, 0.03)
    paired_shares = (1, 1, 1)

    suits: tuple[Suit, ...]
    against: Defender

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        facts, against = LeadFacts.draw(rng, level, rng.choice((0, 0, 1))), rng.choice((WEST, EAST))
        suits = [suit for suit in SUITS if suit is not facts.suit and facts.has_tenace(suit, against, 2)]
        if len(suits) < 2:
            raise ImpossibleError("there are not two finesses")
        return cls(facts, rng.choice(list(combinations(suits, 2))), against)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            LeadFacts.from_json(stored), tuple(map(Suit, stored["suits"])), Defender(stored["against"])
        )

    def to_json(self) -> Json:
        return {**self.facts.to_json(), "suits": list(map(str, self.suits)), "against": self.against.value}

    def placed(self) -> dict[Card, str]:
        """The other hand has the ace of the last side suit, as an entry."""
        tenace, opposite = "NS" if self.against is WEST else "SN"
        entry = {Card(suit, "A"): opposite for suit in SUITS if suit not in (*self.suits, self.lead.suit)}
        return entry | {Card(suit, rank): tenace * (rank != "K") for suit in self.suits for rank in "AKQ"}

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """The two suits exchange their lengths."""
        first, second = self.suits
        order = [{first: second, second: first}.get(suit, suit).place for suit in SUITS]
        north, south = (
            tuple(shape[place] for place in order) for shape in (self.facts.north, self.facts.south)
        )
        if suits_notrumps(north, south):
            yield replace(self, facts=replace(self.facts, north=north, south=south))

    def prompt(self) -> str:
        kings = listed((f"the {Card(suit, 'K')}" for suit in self.suits), "or")
        return f"You can finesse against {self.against} for {kings}. Which is likelier to win?"

    def options(self) -> dict[str, str]:
        return {suit.value: f"The {suit.singular} finesse" for suit in self.suits}

    def chances(self) -> dict[str, Fraction]:
        with_east = {suit.value: self.lead.card_with_east(suit) for suit in self.suits}
        return {suit: east if self.against is EAST else 1 - east for suit, east in with_east.items()}

    def rule_holds(self) -> bool:
        """The rule is to finesse in the suit in which you hold more cards."""
        return self.best == min(self.suits, key=self.lead.sides.of)

    def method_works(self) -> bool:
        shorter, longer = sorted(self.suits, key=self.lead.sides.of)
        differ = all(
            length(shorter) < length(longer) for length in (self.lead.sides.of, self._counted_length)
        )
        return differ and self.best == (shorter if self.against is WEST else longer)

    def _counted_length(self, suit: Suit) -> int:
        return self.lead.sides.of(suit) + (self.lead.rule is LeadRule.MAJOR and suit in MAJORS)

    def explain(self) -> Explanation:
        lead, chances = self.lead, self.chances()
        shorter, longer = sorted(self.suits, key=lead.sides.of)
        best, other = (shorter, longer) if self.against is WEST else (longer, shorter)
        west = {suit: float(lead.mean_length(suit)) for suit in self.suits}
        east = [
            f"{lead.sides.of(suit) - west[suit]:.1f} of their {NUMBERS[lead.sides.of(suit)]} {suit}"
            for suit in (longer, shorter)
        ]
        denies = self.facts.denies_a_major
        return with_working(
            f"{self.tell_spot()}None of his suits is longer{', and he has no four-card major' * denies}, so "
            f"he averages {west[longer]:.1f} {longer} and {west[shorter]:.1f} {shorter}. That leaves East "
            f"{east[0]}, and {east[1]}. So {self.against} has the {Card(best, 'K')} "
            f"{percent(chances[best])} of the time, and the {Card(other, 'K')} {percent(chances[other])}.",
            "think of what he did not lead. Finesse against the leader where the defenders hold fewer cards, "
            "and against his partner where they hold more. If he prefers majors, count a major as one card "
            "longer than it is.",
            "" if self.rule_holds() else "The finesse in your longer suit is the worse one here.",
            side_suits_table(lead, best.place),
        )


SCENES = (LeadLength, LikeliestShape, VirtualPlaces, TwoFinesses)
