"""The scenes of the honour-odds drill."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import ClassVar, Self

from trainer.bridge.odds.cards import POINTS, Card, Defender
from trainer.bridge.odds.guess import SecondHand, king_and_jack, two_honour_guess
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
from trainer.explain.odds.words import places_text
from trainer.explain.odds.working import (
    MOST_ROWS,
    by_chance,
    guess_table,
    points_chart,
    top_cards,
    working_table,
)

WEST, EAST = Defender
_NARROW_CALLS = ("notrump", "weak-notrump", "weak-two")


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
            f"leaves {len(fitting)} layouts, and in {sum(map(self._is_so, fitting))} of them "
            f"{self.event}{'' if self.targets else ' in those cards'}. Weighed by the vacant places, those "
            f"come to {percent(yes.chance)}.",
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
    calls: ClassVar[tuple[str, ...]] = (*CALLS, *_NARROW_CALLS)
    margins = (0.35, 0.15, 0.04)
    paired_shares = (0.5, 0.8, 1)
    tries = 6
    hands = ("KJx", "xx")

    @cached_property
    def odds(self) -> Odds[SecondHand]:
        return self.odds_within((self.limit,))

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """Without a narrow range one honour always fits better, whatever the cards."""
        return super().counterparts(rng, level) if self.auction.call in _NARROW_CALLS else iter(())

    def odds_within(self, limits: tuple[Points, ...]) -> Odds[SecondHand]:
        low = HAND_SIZE - len("".join(self.hands) + self.suit_honours)
        return two_honour_guess(self.suit, low, self.auction.outside, self.vacant, limits)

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
        honour = "ace" if his_ace.fit > his_queen.fit else "queen"
        usual = "queen" if self.auction.call == "pass" else "ace"
        return with_working(
            f"Your card matters only when the ace and queen are split. {self.tell_shown()}. "
            f"{self.tell_case('With the ace', POINTS['A'], his_ace.fit)} "
            f"{self.tell_case('With the queen', POINTS['Q'], his_queen.fit)} So play him for the {honour}. "
            f"The {self.best} wins {percent(better)} of the time, against {percent(worse)}.",
            "try each honour in the hand that has called. Play him for the ace if he needs points, and for "
            "the queen if he is near his limit.",
            ""
            if self.rule_holds()
            else f"His call alone would suggest the {usual}, but the {honour} fits his range better.",
            guess_table(self.odds, self._callers_honours, f"the {honour}", self.caller),
        )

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

    def story(self) -> str:
        return (
            f"{self.tell_auction()} You lead the {Card(self.suit, '8')}; West plays low, as he would with "
            "the ace."
        )

    def options(self) -> dict[str, str]:
        return {"rise": "Rise with the king", "run": "Run the eight"}

    def chances(self) -> dict[str, Fraction]:
        return self._chances(self.odds)

    def rule_holds(self) -> bool:
        return self.best == "run"

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """Rising is seldom right, so a pair is found sooner by starting from it."""
        return iter(()) if self.rule_holds() else super().counterparts(rng, level)

    def explain(self) -> Explanation:
        before, now = self._chances(self.odds_within(())), self.chances()
        wins = ("the ace",) if self.best == "rise" else ("the queen", "both")
        return with_working(
            "Rising wins when West has the ace but not the queen; running, whenever he has the queen. "
            f"Vacant places alone make those {percent(before['rise'], 0)} and {percent(before['run'], 0)}. "
            f"{self.tell_shown()} and {self.tell_need(0, self.unseen)}, which makes them "
            f"{percent(now['rise'])} and {percent(now['run'])}. So {self.options()[self.best].lower()}.",
            "run the eight, unless the points suggest that West has the ace and East the queen.",
            ""
            if self.rule_holds()
            else "This is the exception: the points favour the ace with West, and the queen with East.",
            working_table(
                by_chance(self.odds.grouped(top_cards)),
                ("West has", "Fits"),
                lambda held: (held,),
                wins.__contains__,
            ),
        )

    @staticmethod
    def _chances(odds: Odds[SecondHand]) -> dict[str, Fraction]:
        return {
            "rise": odds.chance(lambda west: west.ace and not west.queen),
            "run": odds.chance(lambda west: west.queen),
        }


SCENES = (FindTheQueen, KingOrJack, HonourChance, RiseOrRun)
