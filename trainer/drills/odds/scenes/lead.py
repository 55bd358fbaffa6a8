"""What the scenes of the opening lead share: your two shapes, the card led and the leader's habits."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from random import Random

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit
from trainer.bridge.odds.leads import MAJORS, FourthBest, LeadRule, OpeningLead
from trainer.bridge.odds.shapes import Shape, Sides, shape_text
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.count import FIT
from trainer.drills.odds.deal import Deal, suit_row
from trainer.drills.odds.dealing.at_the_lead import deal_for_lead
from trainer.drills.odds.scene import HABITS_LEVEL, Scene
from trainer.english import listed
from trainer.explain.figures import DealDiagram, Seat
from trainer.explain.odds.words import NUMBERS

_TIES = {
    LeadRule.LONGEST: "he has no preference",
    LeadRule.MAJOR: "he prefers a major",
    LeadRule.HEARTS: "he prefers hearts, then spades",
}
SHORTEST_LED = 5


def suits_notrumps(north: Shape, south: Shape) -> bool:
    """No singleton in your hand, no void in dummy, and no big fit that you would have played in."""
    return all(
        yours >= 2 and dummy and dummy + yours <= (7 if suit in MAJORS else 10)
        for suit, dummy, yours in zip(SUITS, north, south, strict=True)
    )


@dataclass(frozen=True)
class LeadFacts:
    north: Shape
    south: Shape
    suit: Suit
    rule: LeadRule
    helped: bool
    """Whether the story does the first step of the sum."""
    lower: int | None
    """The defenders' cards below his fourth-best lead. In format 1 the card led meant nothing."""

    @classmethod
    def draw(cls, rng: Random, level: int, lower: int) -> LeadFacts:
        while True:
            cards = rng.sample(SUITS, 2 * HAND_SIZE, counts=[HAND_SIZE] * len(SUITS))
            north, south = (tuple(map(hand.count, SUITS)) for hand in (cards[:HAND_SIZE], cards[HAND_SIZE:]))
            suit = rng.choice(SUITS)
            out = HAND_SIZE - north[suit.place] - south[suit.place]
            if out >= max(SHORTEST_LED, 4 + lower) and suits_notrumps(north, south):
                rules = (LeadRule.MAJOR, LeadRule.LONGEST) if level == HABITS_LEVEL else (LeadRule.MAJOR,)
                return cls(north, south, suit, rng.choice(rules), level == 1, lower)

    @classmethod
    def from_json(cls, stored: Json) -> LeadFacts:
        north, south = tuple(stored["north"]), tuple(stored["south"])
        return cls(
            north,
            south,
            Suit(stored["suit"]),
            LeadRule(stored["rule"]),
            stored["helped"],
            stored.get("lower"),
        )

    def to_json(self) -> Json:
        return {
            "north": list(self.north),
            "south": list(self.south),
            "suit": self.suit.value,
            "rule": self.rule.value,
            "helped": self.helped,
            **({} if self.lower is None else {"lower": self.lower}),
        }

    @cached_property
    def lead(self) -> OpeningLead:
        lengths = (HAND_SIZE - dummy - mine for dummy, mine in zip(self.north, self.south, strict=True))
        sides = Sides(tuple(lengths))
        if self.lower is None:
            return OpeningLead(sides, self.suit, self.rule)
        return FourthBest(sides, self.suit, self.rule, lower=self.lower)

    @property
    def denies_a_major(self) -> bool:
        """Whether the lead shows that he has no four-card major."""
        return self.lower == 0 and self.passes_over_majors

    @property
    def passes_over_majors(self) -> bool:
        """Whether he has led a minor although he prefers a major."""
        return self.rule is LeadRule.MAJOR and self.suit not in MAJORS

    def has_tenace(self, suit: Suit, over: Defender, cards: int) -> bool:
        """Whether the hand that plays after this defender is long enough for one.

        With nine cards between you, the question would be whether to finesse at all.
        """
        yours = self.north[suit.place] + self.south[suit.place]
        return (self.north if over is Defender.WEST else self.south)[suit.place] >= cards and yours <= FIT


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

    def placed(self) -> dict[Card, str]:
        """The seats of the cards that the question is about."""
        return {}

    def deal(self, rng: Random) -> Deal:
        facts = self.facts
        assert facts.lower is not None
        return deal_for_lead(rng, facts.north, facts.south, facts.suit, facts.lower, self.placed())

    def facts_shown(self) -> str:
        return f"The defenders hold {self.sides_text}, from spades to clubs." if self.facts.helped else ""

    def story(self) -> str:
        lead = "always leads fourth best from his longest suit"
        if self.facts.lower is None:
            lead = f"leads a random {self.lead.suit.singular}, from his longest suit"
        return f"West {lead}. Between equal suits {_TIES[self.lead.rule]}. Ignore the bidding."

    def tell_spot(self) -> str:
        """To open an explanation."""
        suit, lower = self.lead.suit, self.facts.lower
        if lower is None:
            return ""
        if not lower:
            return f"West has led the lowest {suit.singular} out, so he has exactly four. "
        cards = f"lower {suit.singular} is" if lower == 1 else f"lower {suit} are"
        lengths = listed((NUMBERS[4 + more] for more in range(lower + 1)), "or")
        return f"{NUMBERS[lower].title()} {cards} unseen, so West has {lengths}. "

    def diagram(self, answered: bool = False) -> DealDiagram:
        north, south = (
            Seat(tuple(suit_row(suit, "x" * length) for suit, length in zip(SUITS, shape, strict=True)))
            for shape in (self.facts.north, self.facts.south)
        )
        sides = ("They hold", *(f"{self.lead.sides.of(suit)} {suit}" for suit in SUITS))
        return DealDiagram(north, Seat(), south, Seat(), sides if answered or self.facts.helped else ())

    def caption(self) -> str:
        return f"{shape_text(self.facts.north)} opposite {shape_text(self.facts.south)}"
