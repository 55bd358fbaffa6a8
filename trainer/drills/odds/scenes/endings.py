"""A suit played as far as the guess: the top cards are cashed, and second hand has followed low."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple, Self

from trainer.bridge.odds.cards import Defender, without
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.notation import read_habits, read_plays
from trainer.bridge.odds.play import HONOURS, Habit, MissingSuit, Play, Split, falls, finesse_and_drop
from trainer.bridge.suits.holding import RANKS, rank_name
from trainer.drills.contract import Json
from trainer.drills.odds.count import FIT
from trainer.drills.odds.dealing.played import SuitPlay
from trainer.drills.odds.scene import HABITS_LEVEL, Decision, with_working
from trainer.drills.odds.scenes.counted import CountedScene, Setting, draw_spots
from trainer.english import listed, percent
from trainer.explain.figures import Explanation, Section
from trainer.explain.odds.words import favourite_text, holding_text, how_often, places_text
from trainer.explain.odds.working import chance_chart, play_table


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
QUEEN_WITH_EIGHT = (Ending("AKJT", "xxxx", "Q", "A"), Ending("AKJTx", "xxx", "Q", "A"))
"""One-way finesses, or the count might have called for the other way."""
TWO_EQUALS = (
    Ending("AKTxx", "9xxx", "QJ", "A"),
    Ending("AT9xx", "Kxxx", "QJ", "K"),
    Ending("AQ9x", "Kxx", "JT", "AK"),
)
THREE_EQUALS = (Ending("AKQ8", "xxx", "JT9", "AK"), Ending("AQ8x", "Kxx", "JT9", "AK"))


def tell_habit(habit: Habit) -> str:
    defender, holding, rank, chance = habit
    low = without(holding, HONOURS)
    if chance == 1 and len(low) == 2 and rank in low:
        order = "higher" if rank == low[0] else "lower"
        if low == holding:
            return f"From a small doubleton {defender} always plays the {order} card."
        return f"From {holding_text(holding[0])}-x-x {defender} always plays the {order} spot card."
    start = (
        f"From Q-J doubleton {defender}"
        if holding == "QJ"
        else f"With only {holding_text(holding)} left, {defender}"
    )
    card = f"plays the {rank_name(rank)}"
    if chance in (0, 1):
        return f"{start} {'always' if chance else 'never'} {card}."
    return f"{start} {card} {how_often(chance)}."


def tell_defenders(habits: tuple[Habit, ...]) -> str:
    defenders = "Otherwise defenders" if habits else "Defenders"
    usual = f"{defenders} keep their honours, and pick low cards or equals at random."
    return " ".join((*map(tell_habit, habits), usual))


@dataclass(frozen=True)
class EndingScene(CountedScene):
    endings: ClassVar[Endings]
    habit_chances: ClassVar[tuple[str, ...]] = ("",)
    """How often fourth hand may be said to play one of his two cards. Empty text is no habit."""

    tenace: str
    opposite: str
    honours: str
    cashed: str
    played: str
    """Second hand first, in the notation of `read_plays`."""
    habits: str
    """In the notation of `read_habits`."""

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        ending = rng.choice(cls.endings)
        tenace, opposite, low = draw_spots(rng, ending.tenace, ending.opposite, ending.honours)
        second, fourth = rng.choice(("WE", "EW"))
        # Honours that touch, so that he could have played them in either order.
        fallen = list(rng.choice((ending.honours[1:], ending.honours[:-1])))
        rng.shuffle(fallen)
        followed = [low.pop() for _ in range(len(ending.cashed) - len(fallen))] + fallen
        played = [f"{second}{low.pop()} {fourth}{rank}" for rank in followed] + [f"{second}{low.pop()}"]
        habit = ""
        if level == HABITS_LEVEL and (chance := rng.choice(cls.habit_chances)):
            choice = ending.honours if fallen else followed[-1] + low[0]
            habit = f"{fourth} {rng.choice(choice)} from {choice} {chance}"
        setting = cls.draw_setting(rng, level, len(tenace + opposite))
        return cls(setting, tenace, opposite, ending.honours, ending.cashed, " ".join(played), habit)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        suit = stored["tenace"], stored["opposite"], stored["honours"]
        return cls(Setting.from_json(stored), *suit, stored["cashed"], stored["played"], stored["habits"])

    def to_json(self) -> Json:
        suit = {"tenace": self.tenace, "opposite": self.opposite, "honours": self.honours}
        play = {"cashed": self.cashed, "played": self.played, "habits": self.habits}
        return {**self.setting.to_json(), **suit, **play}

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

    @property
    def fallen(self) -> list[str]:
        """The honours that fourth hand has played."""
        return [play.rank for play in self.plays if play.rank and play.rank in self.honours]

    def hands(self) -> tuple[str, str]:
        """The tenace lies over second hand."""
        return (self.tenace, self.opposite) if self.second is Defender.WEST else (self.opposite, self.tenace)

    def suit_play(self) -> SuitPlay:
        # With eight cards the finesse may have to be repeated.
        repeats = len(self.tenace + self.opposite) == FIT
        entries = "SN"[self.second is Defender.EAST] * repeats
        return SuitPlay(self.cashed, self.plays, entries, tricks=max(map(len, self.hands())))

    def places(self, defender: Defender) -> int:
        return self.count.vacant.of(defender) - sum(play.defender is defender for play in self.plays)

    def tell_places(self) -> str:
        return places_text(self.second, self.places(self.second), self.places(self.second.partner))

    def story(self) -> str:
        tenace, play = holding_text(without(self.tenace, self.cashed)[:2]), "You"
        if self.cashed:
            play = f"You cash the {listed(map(rank_name, self.cashed))}, then"
        if self.fallen:
            drops = f"{self.second.partner} drops the {listed(map(rank_name, self.fallen))}"
            play = f"{drops} under your {listed(map(rank_name, self.cashed[-len(self.fallen) :]))}. You"
        lead = f"{play} lead a {self.suit.singular} towards the {tenace}; {self.second} follows low."
        nine = " Touching cards from J-10-9 are equals." if "9" in self.honours else ""
        return self.told_after_count(f"{lead} {tell_defenders(self.missing.habits)}{nine}")


class FinesseOrDrop(EndingScene, Decision):
    usual: ClassVar[str]
    """What the rule of thumb says."""

    def prompt(self) -> str:
        return "Which play is likelier to bring in the suit?"

    def options(self) -> dict[str, str]:
        top, finesse = map(rank_name, without(self.tenace, self.cashed)[:2])
        return {"finesse": f"Finesse the {finesse}", "drop": f"Play the {top}"}

    def chances(self) -> dict[str, Fraction]:
        finesse, drop = finesse_and_drop(self.odds, self.plays, self.honour, self.second)
        return {"finesse": finesse, "drop": drop}

    def rule_holds(self) -> bool:
        return self.best == self.usual

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        yield self.with_count(self.count.mirrored())

    def tell_odds(self) -> str:
        worse, better = sorted(self.chances().values())
        return f"{favourite_text(self.chances())}: {percent(better)} against {percent(worse)}."

    def conclude(self, argument: str, shortcut: str, warning: str) -> Explanation:
        """The explanation that ends on the odds. The warning shows only where the rule of thumb fails."""
        chances, best = self.chances(), self.best
        chart = chance_chart(
            "Chance of success", {line.title(): each for line, each in chances.items()}, best.title()
        )
        table = play_table(self.odds, lambda split: self._wins(best, split))
        return with_working(
            f"{argument} {self.tell_odds()}",
            shortcut,
            "" if self.rule_holds() else warning,
            table,
            Section("Chart", (chart,)),
        )

    def _wins(self, line: str, split: Split) -> bool:
        if line == "finesse":
            return self.honour in split.of(self.second)
        return falls(split, self.plays, self.honour, self.second.partner)
