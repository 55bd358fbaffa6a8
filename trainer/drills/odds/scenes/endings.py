"""A suit played as far as the guess: the top cards are cashed, and second hand has followed low."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple, Self

from trainer.bridge.odds.cards import SUITS, Card, Defender, Suit, in_order, without
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.notation import read_habits, read_plays
from trainer.bridge.odds.play import Habit, MissingSuit, Play, Split, falls, finesse_and_drop
from trainer.bridge.suits.holding import RANKS
from trainer.drills.contract import Json
from trainer.drills.odds.count import Count, suit_diagram
from trainer.drills.odds.scene import Decision, Scene, with_working
from trainer.english import percent
from trainer.explain.figures import DealDiagram, Explanation, Section
from trainer.explain.odds.words import favourite_text, holding_text, how_often, places_text, rank_name
from trainer.explain.odds.working import chance_chart, play_table

NATURAL_PLAY = "defenders keep their honours while they can, and pick at random among low cards or equals"


class Ending(NamedTuple):
    """An x is a low card, drawn afresh for each problem."""

    tenace: str
    opposite: str
    honours: str
    """Those missing. Fourth hand has played all but one of them."""
    cashed: str


Endings = tuple[Ending, ...]

QUEEN_WITH_NINE: Endings = (
    Ending("AJTxx", "Kxxx", "Q", "K"),
    Ending("AKJxxx", "Txx", "Q", "A"),
    Ending("KJTx", "Axxxx", "Q", "A"),
)
JACK_WITH_SEVEN = (Ending("AKQT", "xxx", "J", "AK"), Ending("AQTx", "Kxx", "J", "AK"))
KING_WITH_ELEVEN = (Ending("AQJTxx", "xxxxx", "K", ""), Ending("AQxxxx", "JTxxx", "K", ""))
QUEEN_WITH_EIGHT = (Ending("KJ9x", "AT8x", "Q", "A"), Ending("AJT9", "K8xx", "Q", "K"))
TWO_EQUALS = (
    Ending("AKTxx", "9xxx", "QJ", "A"),
    Ending("AT9xx", "Kxxx", "QJ", "K"),
    Ending("AQ9x", "Kxx", "JT", "AK"),
)
THREE_EQUALS = (Ending("AKQ8", "xxx", "JT9", "AK"),)


def draw_spots(rng: Random, first: str, second: str, honours: str) -> tuple[str, str, list[str]]:
    """Your two holdings with each x made a real card, and the low cards left over, shuffled."""
    spots = list(without(RANKS, first + second + honours))
    rng.shuffle(spots)
    mine, dummy = (
        in_order(spots.pop() if rank == "x" else rank for rank in hand) for hand in (first, second)
    )
    return mine, dummy, spots


def tell_habit(habit: Habit) -> str:
    start = f"With only {holding_text(habit.holding)} left, {habit.defender}"
    card = f"plays the {rank_name(habit.rank)}"
    if habit.chance in (0, 1):
        return f"{start} {'always' if habit.chance else 'never'} {card}."
    return f"{start} {card} {how_often(habit.chance)}."


def tell_defenders(habits: tuple[Habit, ...]) -> str:
    return " ".join((*map(tell_habit, habits), f"{'Otherwise the' if habits else 'The'} {NATURAL_PLAY}."))


def played_notes(suit: Suit, plays: tuple[Play, ...]) -> dict[Defender, str]:
    cards = {
        defender: [str(Card(suit, play.rank)) for play in plays if play.rank and play.defender is defender]
        for defender in Defender
    }
    return {defender: f"played {', '.join(played)}" for defender, played in cards.items() if played}


@dataclass(frozen=True)
class EndingScene(Scene):
    endings: ClassVar[Endings]
    habit_chances: ClassVar[tuple[str, ...]] = ()
    """How often fourth hand may be said to play one of his two cards. Empty text is no habit."""

    suit: Suit
    tenace: str
    opposite: str
    honours: str
    cashed: str
    played: str
    """Second hand first, in the notation of `read_plays`."""
    habits: str
    """In the notation of `read_habits`."""
    count: Count

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        ending = rng.choice(cls.endings)
        tenace, opposite, low = draw_spots(rng, ending.tenace, ending.opposite, ending.honours)
        suit, missing = rng.choice(SUITS), len(low) + len(ending.honours)
        second, fourth = rng.choice(("WE", "EW"))
        # Honours that touch, so that he could have played them in either order.
        fallen = list(rng.choice((ending.honours[1:], ending.honours[:-1])))
        rng.shuffle(fallen)
        followed = [low.pop() for _ in range(len(ending.cashed) - len(fallen))] + fallen
        played = [f"{second}{low.pop()} {fourth}{rank}" for rank in followed] + [f"{second}{low.pop()}"]
        habit = ""
        if len(fallen) < 2 and cls.habit_chances and (chance := rng.choice(cls.habit_chances)):
            choice = ending.honours if fallen else followed[-1] + low[0]
            habit = f"{fourth} {rng.choice(choice)} from {choice} {chance}"
        count = Count.draw(rng, suit, missing)
        return cls(suit, tenace, opposite, ending.honours, ending.cashed, " ".join(played), habit, count)

    def similar(self, rng: Random, level: int) -> Self:
        return replace(self, count=Count.draw(rng, self.suit, len(self.missing.ranks)))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            Suit(stored["suit"]),
            stored["tenace"],
            stored["opposite"],
            stored["honours"],
            stored["cashed"],
            stored["played"],
            stored["habits"],
            Count.from_json(stored["count"]),
        )

    def to_json(self) -> Json:
        return {
            "suit": self.suit.value,
            "tenace": self.tenace,
            "opposite": self.opposite,
            "honours": self.honours,
            "cashed": self.cashed,
            "played": self.played,
            "habits": self.habits,
            "count": self.count.to_json(),
        }

    @cached_property
    def missing(self) -> MissingSuit:
        ranks = without(RANKS, self.tenace + self.opposite)
        return MissingSuit(ranks, self.count.vacant, read_habits(self.habits), self.honours)

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        return read_plays(self.played)

    @cached_property
    def odds(self) -> Odds[Split]:
        return self.missing.after(self.plays)

    @property
    def second(self) -> Defender:
        return self.plays[0].defender

    @property
    def honour(self) -> str:
        """The one still out."""
        return without(self.honours, [play.rank or "" for play in self.plays])

    def places_left(self, defender: Defender) -> int:
        return self.missing.vacant.of(defender) - sum(play.defender is defender for play in self.plays)

    def tell_places(self) -> str:
        second, fourth = self.second, self.second.partner
        return places_text(second, self.places_left(second), self.places_left(fourth))

    def story(self) -> str:
        second, fourth = self.second, self.second.partner
        ranks = [rank_name(play.rank or "") for play in self.plays]
        tricks = [
            f"Under your {rank_name(top)} {second} plays the {first} and {fourth} the {last}."
            for top, first, last in zip(self.cashed, ranks[::2], ranks[1::2], strict=False)
        ]
        tenace = holding_text(without(self.tenace, self.cashed)[:2])
        lead = f"You lead towards the {tenace} and {second} plays the {ranks[-1]}."
        defenders = tell_defenders(self.missing.habits)
        if "9" in self.honours:
            defenders += " The 9 counts as an honour."
        return " ".join((self.count.story(), *tricks, lead, defenders))

    def diagram(self) -> DealDiagram:
        suit = self.suit
        centre = ("Missing", holding_text(self.missing.ranks, " "))
        return suit_diagram(suit, *self._hands(), self.count, centre, played_notes(suit, self.plays))

    def caption(self) -> str:
        return "{}{} opposite {}".format(self.suit.symbol, *self._hands())

    def _hands(self) -> tuple[str, str]:
        """North's and South's: the tenace lies over second hand."""
        return (self.tenace, self.opposite) if self.second is Defender.WEST else (self.opposite, self.tenace)


class FinesseOrDrop(EndingScene, Decision):
    usual: ClassVar[str]
    """What the rule of thumb says."""

    def prompt(self) -> str:
        return "You have entries, and need every trick in the suit. Finesse or drop?"

    def options(self) -> dict[str, str]:
        top, finesse = map(rank_name, without(self.tenace, self.cashed)[:2])
        return {"finesse": f"Finesse the {finesse}", "drop": f"Play the {top}"}

    def chances(self) -> dict[str, Fraction]:
        finesse, drop = finesse_and_drop(self.odds, self.plays, self.honour, self.second)
        return {"finesse": finesse, "drop": drop}

    def rule_holds(self) -> bool:
        return self.best == self.usual

    def conclude(self, argument: str, shortcut: str, warning: str) -> Explanation:
        """The explanation that ends on the odds. The warning shows only where the rule of thumb fails."""
        chances, best = self.chances(), self.best
        worse, better = sorted(chances.values())
        chart = chance_chart(
            "Chance of success", {line.title(): each for line, each in chances.items()}, best.title()
        )
        table = play_table(self.odds, lambda split: self._wins(best, split))
        reason = f"{argument} {favourite_text(chances)}: {percent(better)} against {percent(worse)}."
        return with_working(
            reason, shortcut, "" if self.rule_holds() else warning, table, Section("Chart", (chart,))
        )

    def _wins(self, line: str, split: Split) -> bool:
        if line == "finesse":
            return self.honour in split.of(self.second)
        return falls(split, self.plays, self.honour, self.second.partner)
