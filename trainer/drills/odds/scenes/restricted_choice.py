"""The scenes of the restricted-choice drill."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from trainer.bridge.odds.cards import Card, Defender, in_order, without
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.notation import read_habits
from trainer.bridge.odds.play import MissingSuit, Play, Split, chance_of_holding, finesse_and_drop
from trainer.bridge.odds.vacant import place_chance
from trainer.bridge.suits.holding import RANKS, rank_name
from trainer.drills.contract import Json
from trainer.drills.odds.dealing.played import SuitPlay
from trainer.drills.odds.scene import HABITS_LEVEL, Decision, Estimation, with_working
from trainer.drills.odds.scenes import endings
from trainer.drills.odds.scenes.counted import CountedScene, Setting, draw_spots
from trainer.english import percent
from trainer.explain.figures import Explanation, Section
from trainer.explain.odds.words import favourite_text, holding_text, how_often, places_text
from trainer.explain.odds.working import play_table, stages_chart

WEST, EAST = Defender
_HABIT_CHANCES = ("1", "1", "3/4")


def _tell_choice(scene: endings.EndingScene) -> str:
    """The vacant places, and why the fall of an honour moves the odds away from them."""
    fourth, honour = scene.second.partner, scene.honour
    fits = {honour in row.layout.of(fourth): row.fit for row in scene.odds.rows() if row.fit}
    share, places = fits.get(True, Fraction()) / fits[False], scene.places(fourth)
    start = f"Counting the {scene.suit} played, {scene.tell_places()}."
    scaled = f"so his {places} count as {float(share * places):.3g}."
    if len(scene.fallen) > 1:
        return (
            f"{start} From all three equals {fourth} would play these two in this order once in six; from "
            f"just these two, once in two. That is a third as often, {scaled}"
        )
    start += f" From {holding_text(scene.honours)} {fourth} {_plays(rank_name(scene.fallen[0]), share)}"
    if share in (0, 1):
        news = "this time his places count in full" if share else f"he cannot have the {rank_name(honour)}"
        return f"{start}, so {news}."
    return f"{start}, while without the {rank_name(honour)} he had no choice; {scaled}"


def _plays(rank: str, chance: Fraction) -> str:
    return f"plays the {rank} {how_often(chance)}" if chance else f"never plays the {rank}"


class EqualHonours(endings.FinesseOrDrop):
    skill = "equal-honours"
    endings = endings.TWO_EQUALS
    habit_chances = ("", *_HABIT_CHANCES)
    usual = "finesse"
    margins = (0.15, 0.08, 0.02)
    tests_counting = True
    guess_share = 0.9
    paired_shares = (0.55, 0.55, 0.55)

    def explain(self) -> Explanation:
        return self.conclude(
            self.count_reason() + _tell_choice(self),
            "this is restricted choice. When an equal honour falls, multiply that defender's vacant places "
            "by the chance that he would have picked it from both. If he picks at random, halve them. "
            "Unless the count is lopsided, that means finesse.",
            self._tell_exception(),
        )

    def _tell_exception(self) -> str:
        """The habit gets the credit only if it changes the play."""
        chances = replace(self, habits="").chances()
        if chances["drop"] > chances["finesse"]:
            anyone = ", so you would play for the drop without his habit too" * bool(self.habits)
            return f"This is the exception: the count outweighs restricted choice{anyone}."
        usually = "finesse" if chances["finesse"] > chances["drop"] else "have an even guess"
        return f"This is the exception: against a defender who picks at random you would {usually}."


class HonourStillOut(endings.EndingScene, Estimation):
    """Asks for the chance that the finesse wins."""

    tolerances = (0.06, 0.05, 0.04)
    allows_evens = False

    def prompt(self) -> str:
        return f"How likely is {self.second} to hold the {rank_name(self.honour)} now?"

    def truth(self) -> Fraction:
        return chance_of_holding(self.odds, self.second, self.honour)

    def by_places(self) -> Fraction:
        return place_chance(self.places(self.second), self.places(self.second.partner))

    def conclude(self, reason: str, shortcut: str) -> Explanation:
        second, honour = self.second, self.honour
        # By whole rounds, since either defender may have played first to one.
        stages = [
            chance_of_holding(self.missing.after(self.plays[:seen]), second, honour)
            for seen in (*range(0, len(self.plays), 2), len(self.plays))
        ]
        steps = [f"After the {rank_name(top)}" for top in self.cashed] + [f"{second} follows"]
        warning = f"Vacant places alone mislead here: they give {percent(self.by_places())}."
        return with_working(
            reason,
            shortcut,
            warning if self.misled_by(self.by_places()) else "",
            play_table(self.odds, lambda split: honour in split.of(second)),
            Section(
                "Trick by trick", (stages_chart(f"{second} has the {rank_name(honour)}", stages, steps),)
            ),
        )


class HonourHasFallen(HonourStillOut):
    def explain(self) -> Explanation:
        truth = self.truth()
        odds = favourite_text({"finesse": truth, "drop": 1 - truth})
        return self.conclude(
            f"{_tell_choice(self)} {odds}: {self.second} has the {rank_name(self.honour)} {percent(truth)} "
            "of the time.",
            "start from the vacant places, and multiply each side by the chance of the cards you saw.",
        )


class CardByCard(HonourHasFallen):
    skill = "card-by-card"
    endings = endings.TWO_EQUALS
    habit_chances = ("", *_HABIT_CHANCES)
    span = (0.38, 0.88)


class TwoHonoursFall(HonourHasFallen):
    skill = "several-plays"
    endings = endings.THREE_EQUALS
    tolerances = (0.05, 0.04, 0.03)
    span = (0.45, 0.92)


class RandomSpots(HonourStillOut):
    """What `FalseCards` departs from: the same ending against defenders with no habits."""

    skill = "false-cards"
    levels = (1, 2)
    endings = endings.QUEEN_WITH_EIGHT
    counted_suits = (0, 1, 1, 1)
    tolerances = (0.035, 0.03, 0.03)
    span = (0.26, 0.7)

    def by_method(self) -> Fraction:
        return self.by_places()

    def explain(self) -> Explanation:
        finesse, drop = finesse_and_drop(self.odds, self.plays, self.honour, self.second)
        return self.conclude(
            "Only the queen and one low card are unseen, so vacant places are a close guide. Counting the "
            f"{self.suit} played, {self.tell_places()}: about {percent(self.by_places(), 0)}, and exactly "
            f"{percent(finesse)}. The queen drops only {percent(drop)} of the time, so finesse.",
            "with eight cards, finesse. The count tells you how often it will win, but against random low "
            "cards it beats the drop whatever the count.",
        )


class FalseCards(endings.FinesseOrDrop):
    skill = "false-cards"
    levels = (HABITS_LEVEL,)
    endings = endings.QUEEN_WITH_EIGHT
    habit_chances = ("1",)
    usual = "finesse"
    margins = (0.18, 0.18, 0.02)
    paired_shares = (1, 1, 1)

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """As strong a habit, of playing the other card."""
        ((defender, holding, rank, chance),) = self.missing.habits
        yield replace(self, habits=f"{defender[0]} {without(holding, rank)} from {holding} {chance}")

    def tell_odds(self) -> str:
        worse, better = sorted(self.chances().values())
        return f"So {self.options()[self.best].lower()}: {percent(better)} against {percent(worse)}."

    def explain(self) -> Explanation:
        second, fourth, (habit,) = self.second, self.second.partner, self.missing.habits
        seen, doubleton = self.plays[1].rank or "", holding_text(habit.holding)
        card, held = rank_name(seen), self.odds.grouped(lambda split: split.of(fourth)).spread()
        argument = (
            f"From {doubleton} {fourth} would have played the {rank_name(without(habit.holding, seen))}, so "
            f"he does not have that doubleton. The drop now needs him to have Q-{seen}, and the finesse the "
            f"bare {card}. Either way {second} has the last low card, which fills one more place: "
            f"{places_text(second, self.places(second) - 1, self.places(fourth))} for the queen. "
            f"If {fourth} began with Q-x-x, neither play works."
        )
        if habit.holding in held:
            argument = (
                f"{fourth} would play the {card} from {doubleton}, so his card is no reason to reject the "
                f"finesse. The drop wins only if he began with Q-{seen}. The finesse wins if he began with "
                f"{doubleton} ({percent(held[habit.holding])}) or the bare {card} "
                f"({percent(held.get(seen, 0))})."
            )
        return self.conclude(
            argument,
            "with eight cards, finesse. Think again only if his card rules out a small doubleton.",
            f"This is the exception: {fourth}'s signal counts against the finesse.",
        )


@dataclass(frozen=True)
class SpotCards(CountedScene, Decision):
    """The queen has been run from Q-J-9-x towards A-x-x-x. Drop the king next, or pin the ten?"""

    skill = "spot-cards"
    counted_suits = (1, 2, 2, 2, 2)
    margins = (0.1, 0.06, 0.02)
    tests_counting = True
    paired_shares = (0.9, 0.85, 0)
    placed_as = "assumed"

    north: str
    south: str
    spots: str
    """West's card, East's, and the one not yet seen."""
    habits: str

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        north, south, (west, east, unseen) = draw_spots(rng, "Axxx", "QJ9x", "KT")
        seat, honour, low = rng.choice((("W", "K", west + unseen), ("E", "T", east + unseen)))
        habit = f"{seat} {rng.choice(low)} from {honour}{low} 1"
        setting = cls.draw_setting(rng, level, len(north + south))
        return cls(setting, north, south, west + east + unseen, habit if level == HABITS_LEVEL else "")

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            Setting.from_json(stored), stored["north"], stored["south"], stored["spots"], stored["habits"]
        )

    def to_json(self) -> Json:
        hands = {"north": self.north, "south": self.south}
        return {**self.setting.to_json(), **hands, "spots": self.spots, "habits": self.habits}

    @cached_property
    def missing(self) -> MissingSuit:
        ranks = without(RANKS, self.north + self.south)
        return MissingSuit(ranks, self.count.vacant, read_habits(self.habits), known=Split("K", ""))

    @property
    def plays(self) -> tuple[Play, ...]:
        return Play(WEST, self.spots[0]), Play(EAST, self.spots[1])

    @cached_property
    def odds(self) -> Odds[Split]:
        return self.missing.after(self.plays)

    @property
    def layouts(self) -> dict[str, Split]:
        """The one layout on which each play wins."""
        west, east, unseen = tuple(self.spots)
        return {
            "low": Split(f"K{west}", in_order(f"T{east}{unseen}")),
            "jack": Split(in_order(f"K{west}{unseen}"), f"T{east}"),
        }

    def hands(self) -> tuple[str, str]:
        return self.north, self.south

    def suit_play(self) -> SuitPlay:
        return SuitPlay("Q", self.plays, first_leader="S", tricks=len(self.south))

    def places(self, defender: Defender) -> int:
        """In both winning layouts two cards of each defender are known."""
        return self.count.vacant.of(defender) - 2

    def story(self) -> str:
        return self.told_after_count(
            f"You run the {self.suit.singular} queen, and it wins. West has the king, and never covers "
            f"first time. {endings.tell_defenders(self.missing.habits)}"
        )

    def prompt(self) -> str:
        return "Which lead is likelier to bring in the suit?"

    def options(self) -> dict[str, str]:
        return {"low": "Low, to drop the king", "jack": "The jack, to pin the ten"}

    def chances(self) -> dict[str, Fraction]:
        return {line: self.odds.spread().get(split, Fraction()) for line, split in self.layouts.items()}

    def rule_holds(self) -> bool:
        west, east = map(self.places, Defender)
        return west > east if self.best == "jack" else east > west

    def explain(self) -> Explanation:
        west, east, unseen = tuple(self.spots)
        layouts = self.layouts
        jack, low = (Fraction(self.missing.chance_of(self.plays, layouts[line])) for line in ("jack", "low"))
        worse, better = sorted(self.chances().values())
        habits = (
            f" Weigh those by the cards played: from {holding_text(layouts['jack'].west)} West "
            f"{_plays(rank_name(west), jack)}; from {holding_text(layouts['low'].east)} East "
            f"{_plays(rank_name(east), low)}. That is {float(self.places(WEST) * jack):.3g} for the jack "
            f"against {float(self.places(EAST) * low):.3g} for low."
        )
        cancels = "Either way one defender chose between two low cards, so restricted choice cancels out. "
        return with_working(
            f"{self.count_reason()}If West has the ten, neither lead works. "
            f"The jack wins if East began with {holding_text(layouts['jack'].east)}: it "
            f"pins his ten. Low wins if West began with {holding_text(layouts['low'].west)}: the ace takes "
            f"his king, and your jack then drops the ten. {cancels * (not self.habits)}"
            f"It all depends on who has the {Card(self.suit, unseen)}. "
            f"With K-{west} and 10-{east} placed, {places_text(WEST, *map(self.places, Defender))}."
            f"{habits if self.habits else ''} So lead "
            f"{'the jack' if self.best == 'jack' else 'low'}: {percent(better)} against {percent(worse)}.",
            "place the last low card by vacant places."
            + " Against a habit, multiply each side by the chance of the card that you saw."
            * bool(self.habits),
            "" if self.rule_holds() else "Vacant places alone are not enough here: the habit decides it.",
            play_table(self.odds, lambda split: split == layouts[self.best]),
        )


SCENES = (EqualHonours, CardByCard, SpotCards, RandomSpots, FalseCards, TwoHonoursFall)
