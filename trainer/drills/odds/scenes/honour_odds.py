"""The scenes of the honour-odds drill."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod
from random import Random
from typing import ClassVar, Self

from trainer.bridge.odds.cards import Card, Defender
from trainer.bridge.odds.guess import SecondHand, king_and_jack, two_honour_guess
from trainer.bridge.odds.honours import Condition, Holds, Honours, Points
from trainer.bridge.odds.layouts import ImpossibleError, Odds
from trainer.bridge.odds.notation import read_cards
from trainer.bridge.odds.vacant import place_chance
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.deal import cards_text
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes.auction import BALANCED_CALLS, CALLS, Auction, AuctionScene
from trainer.english import count_of, listed, percent
from trainer.explain.figures import Explanation, Section, Table
from trainer.explain.odds.words import places_text
from trainer.explain.odds.working import (
    MOST_ROWS,
    by_chance,
    guess_table,
    points_chart,
    top_cards,
)

WEST, EAST = Defender
_SAME_LAYOUT = {WEST: ("the ace", "the queen", "both"), EAST: ("the queen", "the ace", "neither")}
"""What each defender holds when West has the ace alone, the queen alone, and both."""
_CASES = {
    "A": "With the ace but not the queen",
    "Q": "With the queen but not the ace",
    "AQ": "With both",
    "": "With neither",
}
_FEWEST_LAYOUTS, _MOST_LAYOUTS = 3, 6
"""Fewer need no count, and more cannot be counted at the table."""
_NARROW_CALLS = (*BALANCED_CALLS, "weak-two")
_WEAK_CALLS = ("pass", "weak-two")
"""After these a player's instinct is that the caller lacks the ace."""


def _points_section(scene: AuctionScene, honours: Honours) -> Section:
    return Section("Points", (points_chart(honours, scene.caller, scene.limit.shown),))


def _placings_table(scene: AuctionScene, marked: Callable[[tuple[Card, ...]], bool]) -> Table:
    """The missing honours that the caller can hold, likeliest first."""
    rows = [row for row in by_chance(scene.placings) if row.chance]
    shown, rest = rows[:MOST_ROWS], sum(row.chance for row in rows[MOST_ROWS:])
    caller, vacant = scene.caller, scene.vacant

    def ways(held: tuple[Card, ...]) -> str:
        places = [vacant.of(caller) - dealt for dealt in range(len(held))]
        places += [vacant.of(caller.partner) - dealt for dealt in range(len(scene.unseen) - len(held))]
        return f"{'×'.join(map(str, places))} = {prod(places):,}"

    cells = (
        (
            cards_text(held) or "none",
            str(scene.limit.shown + sum(card.points for card in held)),
            ways(held),
            percent(chance),
        )
        for held, _, _, chance in shown
    )
    return Table(
        "The layouts that fit the call",
        (f"{caller} holds", "Points in all", "Ways", "Chance"),
        tuple(cells),
        tuple(place for place, row in enumerate(shown) if marked(row.layout)),
        f"Ways: put the honours one by one into {caller}'s {vacant.of(caller)} vacant places, and the rest "
        f"into {caller.partner}'s {vacant.of(caller.partner)}. Chance is each row's share of all the ways."
        + (f" Layouts not shown come to {percent(rest)}." if rest else ""),
    )


class FindTheQueen(AuctionScene, Decision):
    skill = "find-the-queen"
    hands = ("AJx", "KTx")
    suit_honours = "Q"
    margins = (0.4, 0.18, 0.05)
    paired_shares = (1, 1, 1)
    tries = 12

    @cached_property
    def odds(self) -> Odds[Defender]:
        return self.placings.grouped(self._holder)

    def story(self) -> str:
        return f"{self.tell_auction()} You can finesse either way in {self.suit}."

    def prompt(self) -> str:
        return f"Which defender is likelier to hold the {self.unseen[0]}?"

    def caption(self) -> str:
        return f"Two-way finesse for the {self.unseen[0]}"

    def options(self) -> dict[str, str]:
        return {defender.lower(): defender.value for defender in Defender}

    def chances(self) -> dict[str, Fraction]:
        return {row.layout.lower(): row.chance for row in self.odds.rows()}

    def rule_holds(self) -> bool:
        return self.best == max(Defender, key=self.vacant.of).lower()

    def method_works(self) -> bool:
        holding, lacking = self.layouts_with("Q"), self.layouts_with("")
        by_count = holding != lacking and (holding > lacking) == (self.best == self.caller.lower())
        return holding + lacking <= _MOST_LAYOUTS and (by_count or self._points_are_no_help())

    def _placed(self) -> dict[Defender, list[Card]]:
        """The other honours that the call has placed."""
        layouts, outside = self.placings.spread(), self.auction.outside
        return {
            self.caller: [card for card in outside if all(card in held for held in layouts)],
            self.caller.partner: [card for card in outside if not any(card in held for held in layouts)],
        }

    def _places_left(self) -> list[int]:
        """The caller's, and then his partner's."""
        return [self.vacant.of(defender) - len(cards) for defender, cards in self._placed().items()]

    def _points_are_no_help(self) -> bool:
        return self.chances()[self.caller.lower()] == place_chance(*self._places_left())

    def _reason(self) -> str:
        caller, holder, queen = self.caller, self.best.title(), self.unseen[0]
        holding, lacking = self.layouts_with("Q"), self.layouts_with("")
        chance = percent(self.chances()[self.best])
        if not holding or not lacking:
            case = (
                self.tell_case(f"Without the {queen}", "")
                if holding
                else self.tell_case(f"With the {queen}", "Q")
            )
            return f"{self.tell_shown()}. {case} So {holder} is marked with it."
        if self._points_are_no_help():
            count, (his, others) = places_text(caller, *self._places_left()), self._placed().values()
            needs = [f"needs the {listed(his)}"] if his else []
            needs += [f"cannot have the {listed(others, 'or')}"] if others else []
            if needs:
                count = f"With it or without it he {listed(needs)}. With that placed, {count}"
            return (
                f"{self.tell_shown()}. His call does not say who has the {queen}. {count}. Play {holder} for "
                f"it: {chance}."
            )
        return (
            f"{self.tell_shown()}. {self.tell_case(f'With the {queen}', 'Q')} "
            f"{self.tell_case('Without it', '')} So play {holder} for it. Allowing for vacant places, "
            f"{holder} has it {chance} of the time."
        )

    def explain(self) -> Explanation:
        return with_working(
            self._reason(),
            "count the points first. Play for the case that leaves more ways to fit the bidding, "
            "and use vacant places when the points are no help.",
            "" if self.rule_holds() else "Vacant places alone do not find the queen here: the points decide.",
            _placings_table(self, lambda held: self._holder(held).lower() == self.best),
            _points_section(self, Honours(self.unseen, self.vacant, (self.limit,))),
        )

    def _holder(self, callers: tuple[Card, ...]) -> Defender:
        return self.caller if self.unseen[0] in callers else self.caller.partner


@dataclass(frozen=True)
class HonourChance(AuctionScene, Estimation):
    skill = "honour-chance"
    hands = ("AQx", "Jxx")
    suit_honours = "K"
    calls = tuple(call for call in CALLS if call not in BALANCED_CALLS)
    """A balanced shape would move the figure by more than the tolerance."""
    tolerances = (0.08, 0.07, 0.06)
    allows_evens = False

    defender: Defender
    targets: tuple[Card, ...]
    """The cards asked about; none when the question is about points."""
    every: bool
    least_points: int

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        """It asks about the finesse. The other questions come only from problems of format 1."""
        auction = cls.draw_auction(rng, level)
        scene = cls(auction, WEST, (Card(auction.suit, cls.suit_honours),), every=True, least_points=0)
        if not _FEWEST_LAYOUTS <= len(scene.placings.spread()) <= _MOST_LAYOUTS:
            raise ImpossibleError("too few layouts, or too many")
        if any(map(scene._gives_west_a_better_lead, scene.placings.spread())):
            raise ImpossibleError("the lead would rule out a layout")
        return scene

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        defender, targets = Defender(stored["defender"]), read_cards(stored["targets"])
        return cls(Auction.from_json(stored), defender, targets, stored["every"], stored["least_points"])

    def to_json(self) -> Json:
        return {
            **self.auction.to_json(),
            "defender": self.defender.value,
            "targets": cards_text(self.targets),
            "every": self.every,
            "least_points": self.least_points,
        }

    def similar(self, rng: Random, level: int) -> Self:
        return self.draw(rng, level)

    @property
    def event(self) -> Condition:
        if self.targets:
            return Holds(self.defender, self.targets, self.every)
        return Points(self.defender, self.least_points)

    @cached_property
    def honours(self) -> Honours:
        return Honours(self.unseen, self.vacant, (self.limit,), (self.event,))

    def story(self) -> str:
        return self.tell_auction()

    def prompt(self) -> str:
        if not self.targets:
            return f"How likely is it that {self.event} in the missing honours?"
        if self.event == Holds(WEST, self.unseen[:1]):
            return f"How likely is the {self.suit.singular} finesse to find West with the king?"
        return f"How likely is it that {self.event}{'' if self.every else ', or both'}?"

    def caption(self) -> str:
        return f"Placing {sum(card.points for card in self.unseen)} missing points"

    def truth(self) -> Fraction:
        return self.honours.chance(self.event)

    def by_method(self) -> Fraction:
        fitting = self.placings.spread()
        return Fraction(sum(map(self._is_so, fitting)), len(fitting))

    def explain(self) -> Explanation:
        (yes,) = self.placings.grouped(self._is_so).rows((True,))
        fitting = self.placings.spread()
        weighted = "changes nothing" if yes.chance == self.by_method() else f"makes it {percent(yes.chance)}"
        return with_working(
            f"{self.tell_shown()} and {self.tell_need(0, self.unseen)}. That leaves {len(fitting)} layouts, "
            f"and in {sum(map(self._is_so, fitting))} of them {self.event}"
            f"{'' if self.targets else ' in those cards'}: about {percent(self.by_method(), 0)}. Weighting "
            f"each by the vacant places {weighted}.",
            "list the layouts of the honours that fit the call, and count those that you need. Then lean "
            "towards the hand with more vacant places.",
            f"Vacant places alone mislead here: they give {percent(yes.prior, 0)}."
            if self.misled_by(yes.prior)
            else "",
            _placings_table(self, self._is_so),
            _points_section(self, self.honours),
        )

    def _gives_west_a_better_lead(self, callers: tuple[Card, ...]) -> bool:
        wests = "".join(
            card.rank for card in self.auction.outside if (card in callers) == (self.caller is WEST)
        )
        return "AK" in wests or "KQ" in wests

    def _is_so(self, callers: tuple[Card, ...]) -> bool:
        held = [card for card in self.unseen if (card in callers) == (self.defender is self.caller)]
        if self.targets:
            return (all if self.every else any)(card in held for card in self.targets)
        return sum(card.points for card in held) >= self.least_points


class KingOrJack(AuctionScene, Decision):
    skill = "king-or-jack"
    suit_honours = "AQ"
    calls: ClassVar[tuple[str, ...]] = (*CALLS, *_NARROW_CALLS)
    margins = (0.35, 0.15, 0.04)
    paired_shares = (0.5, 0.8, 1)
    tries = 12
    hands = ("KJx", "xx")

    @cached_property
    def odds(self) -> Odds[SecondHand]:
        return self._by_points()

    def _by_points(self) -> Odds[SecondHand]:
        low = HAND_SIZE - len("".join(self.hands) + self.suit_honours)
        return two_honour_guess(self.suit, low, self.auction.outside, self.vacant, (self.limit,))

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """Without a narrow range one honour always fits better, whatever the cards."""
        if self.auction.call in _NARROW_CALLS and (lead := self._aces_lead()):
            for other in super().counterparts(rng, level):
                with suppress(ImpossibleError):
                    if lead * other._aces_lead() < 0:
                        yield other

    def _aces_lead(self) -> int:
        """How many more layouts fit the call when the caller has the ace than when he has the queen."""
        return self.layouts_with("A") - self.layouts_with("Q")

    def story(self) -> str:
        return (
            f"{self.tell_auction()} You lead a {self.suit.singular}; West plays low, as he would with the "
            "ace."
        )

    def prompt(self) -> str:
        return f"To lose only one {self.suit.singular}, which is the better play from dummy?"

    def caption(self) -> str:
        return "{}{} opposite {}".format(self.suit.symbol, *self.hands)

    def options(self) -> dict[str, str]:
        return {"king": "Play the king", "jack": "Play the jack"}

    def chances(self) -> dict[str, Fraction]:
        return dict(zip(self.options(), king_and_jack(self.odds), strict=True))

    def rule_holds(self) -> bool:
        west_has_ace = (self.caller is WEST) != (self.auction.call in _WEAK_CALLS)
        return west_has_ace == (self.best == "king")

    def method_works(self) -> bool:
        lead = self._aces_lead()
        return lead != 0 and (self.best == "king") == ((lead > 0) == (self.caller is WEST))

    def explain(self) -> Explanation:
        ace, queen, both = self.odds.grouped(top_cards).rows(("the ace", "the queen", "both"))
        his_ace, his_queen = (ace, queen) if self.caller is WEST else (queen, ace)
        worse, better = sorted(self.chances().values())
        honour = "ace" if his_ace.fit > his_queen.fit else "queen"
        either = f" Each includes the {percent(both.chance)} when West has both." if both.chance else ""
        usual = "queen" if self.auction.call in _WEAK_CALLS else "ace"
        cases, wins = self._tell_cases(["A"], ["Q"]), (f"the {honour}", _SAME_LAYOUT[self.caller][-1])
        return with_working(
            f"Your card matters only when the ace and queen are split. {self.tell_shown()}. {cases} So play "
            f"him for the {honour}. The {self.best} wins {percent(better)} of the time, against "
            f"{percent(worse)}.{either}",
            "try each honour in the hand that has called, and count the layouts of the other honours that "
            "then fit his call. Play him for the one that leaves more.",
            ""
            if self.rule_holds()
            else f"It is tempting to play him for the {usual}, but count his points first.",
            guess_table(self.odds, self._callers_honours, *wins, holder=self.caller),
        )

    def _tell_cases(self, *sides: Sequence[str]) -> str:
        """A side is the caller's holdings that favour one play. An impossible side is all that matters."""
        ruled_out = [side for side in sides if not any(map(self.layouts_with, side))]
        return " ".join(self.tell_case(_CASES[held], held) for side in ruled_out or sides for held in side)

    def _callers_honours(self, west: SecondHand) -> str:
        return top_cards(
            west if self.caller is WEST else west._replace(ace=not west.ace, queen=not west.queen)
        )


class RiseOrRun(KingOrJack):
    """With nine cards, rising holds you to one loser only if East has the queen, and it then drops."""

    skill = "rise-or-run"
    calls = _NARROW_CALLS
    margins = (0.25, 0.12, 0.04)
    paired_shares = (1, 1, 1)
    hands = ("KJT9x", "8xxx")

    @cached_property
    def odds(self) -> Odds[SecondHand]:
        """With only four cards out, it matters that a 1NT opener has two."""
        out = HAND_SIZE - len("".join(self.hands))
        fewest = 2 if self.auction.call in BALANCED_CALLS else 0
        return self._by_points().given(
            lambda west: (sum(west) if self.caller is WEST else out - sum(west)) >= fewest,
            "the opener cannot be balanced",
        )

    @classmethod
    def _checked(cls, auction: Auction) -> Auction:
        if min(map(len, auction.holdings)) < 3 and "A" in "".join(auction.holdings):
            raise ImpossibleError("a ruff would come before the guess in trumps")
        return super()._checked(auction)

    def tell_shape(self) -> str:
        return f" Of his shape, assume only two or more {self.suit}." * (self.auction.call in BALANCED_CALLS)

    def story(self) -> str:
        return (
            f"{self.tell_auction()} You lead the {Card(self.suit, '8')}; West plays low, as he would with "
            "the ace."
        )

    def options(self) -> dict[str, str]:
        return {"rise": "Rise with the king", "run": "Run the eight"}

    def chances(self) -> dict[str, Fraction]:
        return {
            "rise": self.odds.chance(lambda west: west.ace and not west.queen),
            "run": self.odds.chance(lambda west: west.queen),
        }

    def rule_holds(self) -> bool:
        return self.best == "run"

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """Rising is seldom right, so a pair is found sooner by starting from it.

        It is right only with certain honours missing, so both scenes lack the same ones.
        """
        rise, run = self._layouts_won()
        for _ in range(self.tries if run < rise <= _MOST_LAYOUTS - run else 0):
            with suppress(ImpossibleError):
                yield self.with_other_holdings(rng)

    def method_works(self) -> bool:
        rise, run = self._layouts_won()
        return rise != run and (rise > run) == (self.best == "rise") and rise + run <= _MOST_LAYOUTS

    def layouts_with(self, ranks: str) -> int:
        return 0 if not ranks and self._has_an_honour() else super().layouts_with(ranks)

    def _has_an_honour(self) -> bool:
        """Whether East is marked with one: he has two cards, and West has shown one of the two low ones."""
        return self.caller is EAST and self.auction.call in BALANCED_CALLS

    def _layouts_won(self) -> tuple[int, int]:
        """By rising, and by running."""
        ace, queen, both = ("A", "Q", "AQ") if self.caller is WEST else ("Q", "A", "")
        return self.layouts_with(ace), self.layouts_with(queen) + self.layouts_with(both)

    def explain(self) -> Explanation:
        now, (rise, run) = self.chances(), self._layouts_won()
        ace, queen, both = _SAME_LAYOUT[self.caller]
        wins = (ace,) if self.best == "rise" else (queen, both)
        rising, running = (["A"], ["Q", "AQ"]) if self.caller is WEST else (["Q"], ["A", ""])
        shape = ""
        if self._has_an_honour():
            running = ["A"]
            shape = f"East has at least two {self.suit} and only one low one is unseen, so he has an honour. "
        cases = self._tell_cases(rising, running)
        play = self.options()[self.best].lower()
        verdict = (
            f"That is {count_of(rise, 'layout')} for rising and {run} for running, so {play}. Weighted by "
            f"vacant places, rising wins {percent(now['rise'])} and running {percent(now['run'])}."
        )
        if not rise or not run:
            verdict = (
                f"So {'running' if rise else 'rising'} cannot win. {play.capitalize()}, which works "
                f"{percent(now[self.best])} of the time."
            )
        return with_working(
            "Rising wins when West has the ace and East the queen; running, whenever West has the queen. "
            f"{shape}{self.tell_shown()}. {cases} {verdict}",
            "play West for the queen, unless the bidding makes it likelier that he has the ace and East the "
            "queen.",
            "" if self.rule_holds() else "This is the exception: with no bidding you would run the eight.",
            guess_table(self.odds, self._callers_honours, *wins, holder=self.caller),
        )


SCENES = (FindTheQueen, KingOrJack, HonourChance, RiseOrRun)
