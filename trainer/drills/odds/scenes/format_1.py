"""Scenes that are no longer set. They are kept so that attempts of format 1 reopen."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from trainer.bridge.odds.cards import Card, Defender, Suit
from trainer.bridge.odds.guess import SecondHand, rise_and_run
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.play import play_by_play
from trainer.drills.contract import Json
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes.honour_odds import RiseOrRun
from trainer.drills.odds.scenes.lead import LeadFacts, LeadScene
from trainer.english import listed, percent
from trainer.explain.figures import Explanation, Placard, Section
from trainer.explain.odds.words import NUMBERS, odds_text
from trainer.explain.odds.working import (
    guess_table,
    information_table,
    short_ace,
    stages_chart,
    working_table,
)

_PLACES = ("The first", "The second", "The third")


@dataclass(frozen=True)
class TwoLayouts(Decision):
    skill = "several-plays"
    levels = ()

    suit: Suit
    weights: tuple[int, ...]
    """The queen with West, and with East."""
    players: tuple[Defender, ...]
    equals: tuple[tuple[int, ...], ...]
    """For each play, the equal cards that he picked from in each layout."""

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        raise NotImplementedError("this scene is only reopened")

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            Suit(stored["suit"]),
            tuple(stored["weights"]),
            tuple(map(Defender, stored["players"])),
            tuple(map(tuple, stored["equals"])),
        )

    def to_json(self) -> Json:
        return {
            "suit": self.suit.value,
            "weights": list(self.weights),
            "players": list(map(str, self.players)),
            "equals": list(map(list, self.equals)),
        }

    @property
    def queen(self) -> Card:
        return Card(self.suit, "Q")

    @cached_property
    def stages(self) -> list[Odds[int]]:
        return play_by_play(self.weights, [[Fraction(1, cards) for cards in play] for play in self.equals])

    def story(self) -> str:
        plays = [
            f"{place} spot card, {player}'s, was {_choice(west)} if West has the queen, and {_choice(east)} "
            "if East has."
            for place, player, (west, east) in zip(_PLACES, self.players, self.equals, strict=False)
        ]
        return (
            f"Your count leaves just two layouts, one with the queen in each hand. As dealt they are "
            f"{odds_text(max(self.weights), min(self.weights))} in favour of {self._favourite()}. The "
            f"defenders pick at random among equal spot cards. {' '.join(plays)}"
        )

    def prompt(self) -> str:
        return f"Which defender do you play for the {self.queen}?"

    def diagram(self, answered: bool = False) -> Placard:
        plays = (
            (f"Play {number} ({player})", f"{_choice(west)} / {_choice(east)}")
            for number, (player, (west, east)) in enumerate(zip(self.players, self.equals, strict=True), 1)
        )
        facts = (("As dealt", odds_text(*self.weights)), *plays)
        return Placard("Two layouts left", f"{self.queen} West / {self.queen} East", facts)

    def caption(self) -> str:
        return f"Two layouts for the {self.queen}, dealt {odds_text(*self.weights)}"

    def options(self) -> dict[str, str]:
        return {defender.lower(): defender.value for defender in Defender}

    def chances(self) -> dict[str, Fraction]:
        return dict(zip(self.options(), self.stages[-1].spread().values(), strict=True))

    def rule_holds(self) -> bool:
        return self.best == self._favourite().lower()

    def explain(self) -> Explanation:
        chances, names = self.chances(), list(self.options().values())
        factors = listed(odds_text(east, west) for west, east in self.equals)
        steps = [f"After play {number}" for number in range(1, len(self.stages))]
        chart = stages_chart(
            f"West has the {self.queen}", [stage.spread()[0] for stage in self.stages], steps
        )
        return with_working(
            "Each play favours the layout in which the defender had fewer cards to choose from. West "
            f"against East, start from {odds_text(*self.weights)} and multiply by {factors}. That is "
            f"{odds_text(*chances.values())}, so play {self.best.title()} for it: "
            f"{percent(chances[self.best])}.",
            "the layout that is dealt more often is usually right; check it against each choice of spot "
            "card.",
            "" if self.rule_holds() else "The count alone is wrong here: the spot cards turn it round.",
            working_table(
                self.stages[-1].rows(),
                ("Queen with", "These plays"),
                lambda layout: (names[layout],),
                lambda layout: names[layout].lower() == self.best,
            ),
            Section("Play by play", (chart,)),
        )

    def _favourite(self) -> Defender:
        return Defender.WEST if self.weights[0] > self.weights[1] else Defender.EAST


def _choice(equals: int) -> str:
    return "forced" if equals == 1 else f"one of {NUMBERS[equals]}"


class ShortAce(RiseOrRun):
    levels = ()
    hands = ("KJT9x", "8xx")

    @cached_property
    def odds(self) -> Odds[SecondHand]:
        return self._by_points()

    def story(self) -> str:
        return (
            f"{self.tell_auction()} West plays low on your {Card(self.suit, '8')}. Take it that your "
            "contract needs you to rise if he began with A-x, and to run it if he began with A-Q-x."
        )

    def prompt(self) -> str:
        return "Rise with the king, or run the eight?"

    def chances(self) -> dict[str, Fraction]:
        return dict(zip(self.options(), rise_and_run(self.odds), strict=True))

    def explain(self) -> Explanation:
        rise, run = self.odds.grouped(short_ace).rows(("A-x", "A-Q-x"))
        return with_working(
            f"Vacant places favour A-x over A-Q-x by {odds_text(rise.prior, run.prior)}. "
            f"{self.tell_shown()}. {self.tell_case('With A-x', 'A')} "
            f"{self.tell_case('With A-Q-x', 'AQ')} That leaves "
            f"{percent(rise.chance)} for A-x and {percent(run.chance)} for A-Q-x.",
            "start from the vacant places, then strike out the layouts that the bidding excludes.",
            "",
            guess_table(self.odds, short_ace, "A-x" if self.best == "rise" else "A-Q-x"),
        )


class LeadChance(LeadScene, Estimation):
    skill = "lead-information"
    levels = ()

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        raise NotImplementedError("this scene is only reopened")

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(LeadFacts.from_json(stored))

    def to_json(self) -> Json:
        return self.facts.to_json()

    def prompt(self) -> str:
        return f"How often would West lead a {self.lead.suit.singular} here?"

    def truth(self) -> Fraction:
        return self.lead.odds.evidence

    def explain(self) -> Explanation:
        return with_working(
            f"The defenders hold {self.sides_text}, and West leads a {self.lead.suit.singular} from "
            f"{percent(self.truth())} of his hands.",
            "the fewer cards they hold in the suit, the rarer the lead, and the more it tells you.",
            "",
            information_table(self.lead),
        )


SCENES = (TwoLayouts, ShortAce)
