"""The scenes of the restricted-choice drill."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit, in_order, without
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.notation import read_habits
from trainer.bridge.odds.play import MissingSuit, Play, Split, chance_of_holding, play_by_play
from trainer.bridge.odds.vacant import place_chance
from trainer.bridge.suits.holding import RANKS
from trainer.drills.contract import Json
from trainer.drills.odds.count import Count, suit_diagram
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes import endings
from trainer.english import listed, percent
from trainer.explain.figures import DealDiagram, Explanation, Placard, Section
from trainer.explain.odds.words import NUMBERS, holding_text, how_often, odds_text, places_text, rank_name
from trainer.explain.odds.working import play_table, stages_chart, working_table

WEST, EAST = Defender
_PLACES = ("The first", "The second", "The third")


def _tell_choice(scene: endings.EndingScene) -> str:
    """Why the fall of an honour moves the odds away from those of the vacant places."""
    fourth, honour = scene.second.partner, scene.honour
    fits = {honour in row.layout.of(fourth): row.fit for row in scene.odds.rows() if row.fit}
    share = fits.get(True, Fraction()) / fits[False]
    start = f"With the {rank_name(honour)} as well, {fourth} would"
    if not share:
        return f"{start} never play like this."
    if share == 1:
        return f"{start} play just the same, so his card tells you nothing."
    return f"{start} play like this only {_as_often(share)} as without it."


def _as_often(share: Fraction) -> str:
    return f"{'half' if share == Fraction(1, 2) else share} as often"


def _tell_places(scene: endings.EndingScene) -> str:
    return f"Counting the cards played, {scene.tell_places()}."


def _plays(rank: str, chance: Fraction) -> str:
    return f"plays the {rank} {how_often(chance)}" if chance else f"never plays the {rank}"


class EqualHonours(endings.FinesseOrDrop):
    skill = "equal-honours"
    endings = (*endings.TWO_EQUALS, *endings.TWO_EQUALS, *endings.THREE_EQUALS)
    habit_chances = ("", "", "", "1", "9/10", "3/4", "2/3")
    usual = "finesse"
    margins = (0.22, 0.1, 0.02)

    def explain(self) -> Explanation:
        return self.conclude(
            f"{_tell_places(self)} {_tell_choice(self)}",
            "when an equal honour falls, assume that he had no choice, and finesse. To be exact, multiply "
            "his vacant places by the chance that he would have picked that card.",
            "The usual finesse is wrong here: restricted choice is too weak to outweigh the vacant places.",
        )


class FalseCards(endings.FinesseOrDrop):
    skill = "false-cards"
    endings = endings.QUEEN_WITH_EIGHT
    habit_chances = ("1", "1", "9/10", "3/4", "2/3")
    usual = "finesse"
    margins = (0.18, 0.08, 0.02)

    def explain(self) -> Explanation:
        fourth, (habit,) = self.second.partner, self.missing.habits
        seen = self.plays[1].rank or ""
        share = habit.chance if habit.rank == seen else 1 - habit.chance
        return self.conclude(
            f"The drop needs {fourth} to have Q-{seen}, when the {seen} was forced. The finesse needs him to "
            f"have the {seen} alone, or {holding_text(habit.holding)}, from which he {_plays(seen, share)}.",
            "with eight cards, finesse. Against random low cards that is right whatever the count.",
            f"That fails here: {fourth}'s habit counts against the doubleton that the finesse needs.",
        )


class CardByCard(endings.EndingScene, Estimation):
    skill = "card-by-card"
    endings = (*endings.TWO_EQUALS, *endings.THREE_EQUALS)
    habit_chances = ("", "", "1", "3/4", "2/3")
    tolerances = (0.06, 0.05, 0.04)
    span = (0.3, 0.92)

    def prompt(self) -> str:
        return f"How likely is {self.second} to hold the {rank_name(self.honour)} now?"

    def truth(self) -> Fraction:
        return chance_of_holding(self.odds, self.second, self.honour)

    def explain(self) -> Explanation:
        second, honour, truth = self.second, rank_name(self.honour), self.truth()
        places = self.places_left(second), self.places_left(second.partner)
        by_places = place_chance(*places)
        stages = [
            chance_of_holding(self.missing.after(self.plays[:seen]), second, self.honour)
            for seen in range(len(self.plays) + 1)
        ]
        steps = [f"{play.defender}'s {rank_name(play.rank or '')}" for play in self.plays]
        return with_working(
            f"{_tell_places(self)} {_tell_choice(self)} So the odds that {second} has the {honour} are "
            f"{odds_text(truth, 1 - truth)}: {percent(truth)}.",
            "start from the vacant places, and multiply each side by the chance of the cards you saw.",
            f"Vacant places alone mislead here: they give {percent(by_places)}."
            if self.misled_by(by_places)
            else "",
            play_table(self.odds, lambda split: self.honour in split.of(second)),
            Section("Card by card", (stages_chart(f"{second} has the {honour}", stages, steps),)),
        )


@dataclass(frozen=True)
class SpotCards(Decision):
    """The queen has been run from Q-J-9-x towards A-x-x-x. Drop the king next, or pin the ten?"""

    skill = "spot-cards"
    margins = (0.2, 0.09, 0.02)

    suit: Suit
    north: str
    south: str
    spots: str
    """West's card, East's, and the one not yet seen."""
    habits: str
    count: Count

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        north, south, (west, east, unseen) = endings.draw_spots(rng, "Axxx", "QJ9x", "KT")
        habits = [
            f"{seat} {rng.choice(low)} from {honour}{low} {rng.choice(('1', '9/10', '3/4', '2/3'))}"
            for seat, honour, low in (("W", "K", west + unseen), ("E", "T", east + unseen))
        ]
        suit, told = rng.choice(SUITS), rng.choice((habits, habits[:1], habits[1:]))
        return cls(
            suit, north, south, west + east + unseen, "; ".join(told), Count.draw(rng, suit, 5, most_suits=1)
        )

    def similar(self, rng: Random, level: int) -> Self:
        return replace(self, count=Count.draw(rng, self.suit, len(self.missing.ranks)))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            Suit(stored["suit"]),
            stored["north"],
            stored["south"],
            stored["spots"],
            stored["habits"],
            Count.from_json(stored["count"]),
        )

    def to_json(self) -> Json:
        return {
            "suit": self.suit.value,
            "north": self.north,
            "south": self.south,
            "spots": self.spots,
            "habits": self.habits,
            "count": self.count.to_json(),
        }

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

    def story(self) -> str:
        return (
            f"{self.count.story()} You run the queen: West plays the {self.spots[0]} and East the "
            f"{self.spots[1]}. East would have won with the king, and West never covers the first honour. "
            f"{endings.tell_defenders(self.missing.habits)}"
        )

    def prompt(self) -> str:
        return "You have entries, and need all four tricks. What do you lead next?"

    def diagram(self) -> DealDiagram:
        suit, centre = self.suit, ("Missing", holding_text(self.missing.ranks, " "))
        return suit_diagram(
            suit, self.north, self.south, self.count, centre, endings.played_notes(suit, self.plays)
        )

    def caption(self) -> str:
        return f"{self.suit.symbol}{self.north} opposite {self.south}"

    def options(self) -> dict[str, str]:
        return {"low": "Low, to drop the king", "jack": "The jack, to pin the ten"}

    def chances(self) -> dict[str, Fraction]:
        return {line: self.odds.spread().get(split, Fraction()) for line, split in self.layouts.items()}

    def rule_holds(self) -> bool:
        west, east = self._places()
        return west > east if self.best == "jack" else east > west

    def explain(self) -> Explanation:
        west, east, unseen = tuple(self.spots)
        layouts = self.layouts
        jack, low = (Fraction(self.missing.chance_of(self.plays, layouts[line])) for line in ("jack", "low"))
        worse, better = sorted(self.chances().values())
        return with_working(
            f"Lead the jack if West has the {unseen}, and low if East has it. With two of each defender's "
            f"cards placed, {places_text(WEST, *self._places())}. From {holding_text(layouts['jack'].west)} "
            f"West {_plays(west, jack)}; from {holding_text(layouts['low'].east)} East {_plays(east, low)}. "
            f"So lead {'the jack' if self.best == 'jack' else 'low'}: {percent(better)} against "
            f"{percent(worse)}.",
            "against random spot cards, place the last low card by vacant places.",
            "" if self.rule_holds() else "That is not enough here: the defenders' habits decide it.",
            play_table(self.odds, lambda split: split == layouts[self.best]),
        )

    def _places(self) -> tuple[int, int]:
        """In both winning layouts two cards of each defender are known."""
        return self.missing.vacant.west - 2, self.missing.vacant.east - 2


@dataclass(frozen=True)
class SeveralPlays(Decision):
    skill = "several-plays"
    margins = (0.3, 0.12, 0.03)

    suit: Suit
    weights: tuple[int, ...]
    """The queen with West, and with East."""
    players: tuple[Defender, ...]
    equals: tuple[tuple[int, ...], ...]
    """For each play, the equal cards that he picked from in each layout."""

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        weights = rng.sample(rng.choice(((2, 1), (3, 2), (4, 3), (5, 4), (5, 3), (3, 1), (12, 11))), 2)
        players = [rng.choice(tuple(Defender)) for _ in range(2 if level < 3 else 3)]
        equals = [
            rng.sample((fewer, fewer + 1), 2) for fewer in rng.choices((1, 1, 2, 2, 3, 4), k=len(players))
        ]
        return cls(rng.choice(SUITS), tuple(weights), tuple(players), tuple(map(tuple, equals)))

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

    def diagram(self) -> Placard:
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
        return WEST if self.weights[0] > self.weights[1] else EAST


def _choice(equals: int) -> str:
    return "forced" if equals == 1 else f"one of {NUMBERS[equals]}"


SCENES = (EqualHonours, CardByCard, SpotCards, FalseCards, SeveralPlays)
