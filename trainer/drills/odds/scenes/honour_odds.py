"""The scenes of the honour-odds drill."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import ClassVar, Self

from trainer.bridge.odds.cards import POINTS, Card, Defender
from trainer.bridge.odds.guess import SecondHand, king_and_jack, rise_and_run, two_honour_guess
from trainer.bridge.odds.honours import Condition, Holds, Honours, Points
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.notation import read_cards
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.deal import cards_text
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes.auction import CALLS, Auction, AuctionScene
from trainer.english import percent
from trainer.explain.figures import Explanation, Section, Table
from trainer.explain.odds.words import odds_text, places_text
from trainer.explain.odds.working import (
    MOST_ROWS,
    by_chance,
    guess_table,
    points_chart,
    short_ace,
    top_cards,
)

WEST, EAST = Defender


def _points_section(scene: AuctionScene, honours: Honours) -> Section:
    return Section("Points", (points_chart(honours, scene.caller, scene.limit.shown),))


def _placings_table(scene: AuctionScene, marked: Callable[[tuple[Card, ...]], bool]) -> Table:
    """The missing honours that the caller can hold, likeliest first."""
    rows = [row for row in by_chance(scene.placings) if row.chance]
    shown, rest = rows[:MOST_ROWS], sum(row.chance for row in rows[MOST_ROWS:])
    cells = (
        (
            cards_text(held) or "none",
            str(scene.limit.shown + sum(card.points for card in held)),
            percent(chance),
        )
        for held, _, _, chance in shown
    )
    return Table(
        "The layouts that fit the call",
        (f"{scene.caller} holds", "Points in all", "Chance"),
        tuple(cells),
        tuple(place for place, row in enumerate(shown) if marked(row.layout)),
        "Each is weighed by the vacant places." + (f" The others come to {percent(rest)}." if rest else ""),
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

    def explain(self) -> Explanation:
        caller, vacant, queen = self.caller, self.vacant, self.unseen[0]
        holding, lacking = self.odds.rows((caller, caller.partner))
        his, other = vacant.of(caller), vacant.of(caller.partner)
        cases = (
            f"{self.tell_case(f'With the {queen}', queen.points, holding.fit)} "
            f"{self.tell_case('Without it', 0, lacking.fit)}"
        )
        if holding.fit == lacking.fit:
            cases = (
                f"That fits his call with the {queen} or without, so count: "
                f"{places_text(caller, his, other)}."
            )
        elif holding.fit and lacking.fit:
            cases += (
                f" Weigh those by the vacant places, his and {caller.partner}'s: {his} × "
                f"{percent(holding.fit, 0)} against {other} × {percent(lacking.fit, 0)}."
            )
        return with_working(
            f"{self.tell_shown()}. {cases} So play {self.best.title()} for it: "
            f"{percent(self.chances()[self.best])}.",
            "play the defender with more vacant places for a missing card, but add up the points first.",
            "" if self.rule_holds() else "Vacant places point the wrong way here: the points outweigh them.",
            _placings_table(self, lambda held: self._holder(held).lower() == self.best),
            _points_section(self, Honours(self.unseen, vacant, (self.limit,))),
        )

    def _holder(self, callers: tuple[Card, ...]) -> Defender:
        return self.caller if self.unseen[0] in callers else self.caller.partner


@dataclass(frozen=True)
class HonourChance(AuctionScene, Estimation):
    skill = "honour-chance"
    hands = ("AQx", "Jxx")
    suit_honours = "K"
    tolerances = (0.08, 0.07, 0.06)

    defender: Defender
    targets: tuple[Card, ...]
    """The cards asked about; none when the question is about points."""
    every: bool
    least_points: int

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        auction = cls.draw_auction(rng, level)
        unseen = [Card(auction.suit, cls.suit_honours), *auction.outside]
        targets = sorted(rng.sample(unseen, rng.choice((0, 1, 1, 2, 2))), key=unseen.index)
        return cls(
            auction,
            defender=rng.choice(tuple(Defender)),
            targets=tuple(targets),
            every=len(targets) < 2 or rng.random() < 0.4,
            least_points=0 if targets else rng.randint(2, sum(card.points for card in unseen) - 1),
        )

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
        return f"How likely is it that {self.event}{'' if self.every else ', or both'}?"

    def caption(self) -> str:
        return f"Placing {sum(card.points for card in self.unseen)} missing points"

    def truth(self) -> Fraction:
        return self.honours.chance(self.event)

    def explain(self) -> Explanation:
        (yes,) = self.placings.grouped(self._is_so).rows((True,))
        fitting = self.placings.spread()
        return with_working(
            f"{places_text(WEST, self.vacant.west, self.vacant.east)}, which alone would make it "
            f"{percent(yes.prior, 0)}. But {self.tell_shown()} and {self.tell_need(0, self.unseen)}. That "
            f"leaves {len(fitting)} layouts, and in {sum(map(self._is_so, fitting))} of them {self.event}. "
            f"Weighed by the vacant places, those come to {percent(yes.chance)}.",
            "start from the vacant places, then strike out the layouts that the bidding excludes.",
            "Vacant places alone mislead here: the bidding moves the odds."
            if self.misled_by(yes.prior)
            else "",
            _placings_table(self, self._is_so),
            _points_section(self, self.honours),
        )

    def _is_so(self, callers: tuple[Card, ...]) -> bool:
        held = [card for card in self.unseen if (card in callers) == (self.defender is self.caller)]
        if self.targets:
            return (all if self.every else any)(card in held for card in self.targets)
        return sum(card.points for card in held) >= self.least_points


class KingOrJack(AuctionScene, Decision):
    skill = "king-or-jack"
    suit_honours = "AQ"
    calls: ClassVar[tuple[str, ...]] = (*CALLS, *("notrump", "weak-notrump", "weak-two") * 2)
    margins = (0.35, 0.15, 0.04)
    # After an opening of one or a pass the answer is always the same, so no pair has those calls.
    paired_shares = (0.5, 0.8, 1)
    tries = 6
    hands = ("KJx", "xx")

    @cached_property
    def odds(self) -> Odds[SecondHand]:
        low = HAND_SIZE - len("".join(self.hands) + self.suit_honours)
        return two_honour_guess(self.suit, low, self.auction.outside, self.vacant, (self.limit,))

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
        west_has_ace = (self.caller is WEST) != (self.auction.call == "pass")
        return west_has_ace == (self.best == "king")

    def explain(self) -> Explanation:
        ace, queen = self.odds.grouped(top_cards).rows(("the ace", "the queen"))
        his_ace, his_queen = (ace, queen) if self.caller is WEST else (queen, ace)
        worse, better = sorted(self.chances().values())
        return with_working(
            f"Your card matters only when the ace and queen are split. {self.tell_shown()}. "
            f"{self.tell_case('With the ace', POINTS['A'], his_ace.fit)} "
            f"{self.tell_case('With the queen', POINTS['Q'], his_queen.fit)} So play him for the "
            f"{'ace' if his_ace.fit > his_queen.fit else 'queen'}. The {self.best} wins {percent(better)} "
            f"of the time, against {percent(worse)}.",
            "if a defender has bid, play him for the ace; if he has passed, for the queen. Then check his "
            "range.",
            "" if self.rule_holds() else f"That fails here: the queen fits {self.caller}'s range more often.",
            guess_table(self.odds, top_cards, "the ace" if self.best == "king" else "the queen"),
        )


class RiseOrRun(KingOrJack):
    skill = "rise-or-run"
    calls = ("opening", "opening", "opening", "overcall")
    callers = (WEST,)
    margins = (0.09, 0.045, 0.02)
    paired_shares = (1, 1, 1)
    hands = ("KJT9x", "8xx")

    def story(self) -> str:
        return (
            f"{self.tell_auction()} You lead the {Card(self.suit, '8')} and West plays low. Suppose that he "
            "began with A-x, when you must rise, or A-Q-x, when you must run it."
        )

    def prompt(self) -> str:
        return "Rise with the king, or run the eight?"

    def options(self) -> dict[str, str]:
        return {"rise": "Rise with the king", "run": "Run the eight"}

    def chances(self) -> dict[str, Fraction]:
        return dict(zip(self.options(), rise_and_run(self.odds), strict=True))

    def rule_holds(self) -> bool:
        return self.best == "rise"

    def explain(self) -> Explanation:
        rise, run = self.odds.grouped(short_ace).rows(("A-x", "A-Q-x"))
        worse, better = sorted(self.chances().values())
        cases = (
            f"{self.tell_case('With A-x', POINTS['A'], rise.fit)} "
            f"{self.tell_case('With A-Q-x', POINTS['A'] + POINTS['Q'], run.fit)}"
        )
        return with_working(
            f"Vacant places favour A-x over A-Q-x by {odds_text(rise.prior, run.prior)}. "
            f"{self.tell_shown()}. "
            f"{'Either holding gives him enough for his call.' if rise.fit == run.fit == 1 else cases} So "
            f"{self.options()[self.best].lower()}: {percent(better)} of all layouts against "
            f"{percent(worse)}.",
            "West's long suit leaves East more room for the queen, so rise.",
            ""
            if self.rule_holds()
            else "That fails here: without the queen West is too often short of points.",
            guess_table(self.odds, short_ace, "A-x" if self.best == "rise" else "A-Q-x"),
        )


SCENES = (FindTheQueen, KingOrJack, HonourChance, RiseOrRun)
