"""The scenes of the honour-odds drill."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from trainer.bridge.odds.cards import Card, Defender
from trainer.bridge.odds.guess import SecondHand, king_and_jack, rise_and_run, two_honour_guess
from trainer.bridge.odds.honours import Condition, Holds, Honours, Points
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.notation import read_cards
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import Json
from trainer.drills.odds.scene import Decision, Estimation, with_working
from trainer.drills.odds.scenes.auction import Auction, AuctionScene
from trainer.english import percent
from trainer.explain.figures import DealDiagram, Explanation, Section
from trainer.explain.odds.words import odds_text, places_text
from trainer.explain.odds.working import guess_table, points_chart, short_ace, top_cards, working_table

WEST, EAST = Defender


def _fits(first: str, first_fit: Fraction, second: str, second_fit: Fraction) -> str:
    return f"{percent(first_fit)} of the deals where {first}, and {percent(second_fit)} where {second}."


def _points_section(scene: AuctionScene, honours: Honours) -> Section:
    return Section("Points", (points_chart(honours, scene.limit.defender, scene.limit.shown),))


class FindTheQueen(AuctionScene, Decision):
    skill = "find-the-queen"
    suit_honours = "Q"
    margins = (0.4, 0.18, 0.05)

    @cached_property
    def honours(self) -> Honours:
        return Honours(self.unseen, self.vacant, (self.limit,), (Holds(WEST, self.unseen[:1]),))

    @cached_property
    def odds(self) -> Odds[Defender]:
        with_west = self.honours.test(*self.honours.asked)
        return self.honours.odds.grouped(lambda placing: WEST if with_west(placing) else EAST)

    def story(self) -> str:
        return f"{self.tell_auction()} You can finesse for the {self.unseen[0]} either way."

    def prompt(self) -> str:
        return f"Which defender is more likely to hold the {self.unseen[0]}?"

    def diagram(self) -> DealDiagram:
        return self.deal_diagram("AJx", "KTx")

    def caption(self) -> str:
        return f"Two-way finesse for the {self.unseen[0]}"

    def options(self) -> dict[str, str]:
        return {defender.lower(): defender.value for defender in Defender}

    def chances(self) -> dict[str, Fraction]:
        return {row.layout.lower(): row.chance for row in self.odds.rows()}

    def rule_holds(self) -> bool:
        return self.best == max(Defender, key=self.vacant.of).lower()

    def explain(self) -> Explanation:
        caller, vacant = self.limit.defender, self.vacant
        rows = holding, lacking = self.odds.rows((caller, caller.partner))
        argument = f"That is impossible {'without' if holding.fit else 'with'} the queen, so"
        if holding.fit and lacking.fit:
            argument = (
                f"That fits {_fits('he has the queen', holding.fit, 'he has not', lacking.fit)} "
                f"{places_text(caller, vacant.of(caller), vacant.of(caller.partner))}. Taken together, it is "
                "likelier that"
            )
        return with_working(
            f"{self.tell_need()} {argument} {self.best.title()} has it: "
            f"{percent(self.chances()[self.best])}.",
            "play the defender with more vacant places for a missing card, but add up the points first.",
            "" if self.rule_holds() else "Vacant places point the wrong way here: the points outweigh them.",
            working_table(
                rows, ("Queen with", "Fits"), lambda who: (who.value,), lambda who: who.lower() == self.best
            ),
            _points_section(self, self.honours),
        )


@dataclass(frozen=True)
class HonourChance(AuctionScene, Estimation):
    skill = "honour-chance"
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
            "targets": " ".join(map(str, self.targets)),
            "every": self.every,
            "least_points": self.least_points,
        }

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

    def diagram(self) -> DealDiagram:
        return self.deal_diagram()

    def caption(self) -> str:
        return f"Placing {sum(card.points for card in self.unseen)} missing points"

    def truth(self) -> Fraction:
        return self.honours.chance(self.event)

    def explain(self) -> Explanation:
        rows = yes, no = self.honours.odds.grouped(self.honours.test(self.event)).rows((True, False))
        return with_working(
            f"{places_text(WEST, self.vacant.west, self.vacant.east)}, which alone would make it "
            f"{percent(yes.prior)}. {self.tell_need()} That fits "
            f"{_fits('the answer is yes', yes.fit, 'it is no', no.fit)} So it is {percent(yes.chance)}.",
            "start from the vacant places, then strike out the layouts that the bidding excludes.",
            "Vacant places alone mislead here: the bidding moves the odds."
            if self.misled_by(yes.prior)
            else "",
            working_table(rows, ("Answer", "Fits"), lambda so: ("Yes" if so else "No",), bool),
            _points_section(self, self.honours),
        )


class KingOrJack(AuctionScene, Decision):
    skill = "king-or-jack"
    suit_honours = "AQ"
    margins = (0.35, 0.15, 0.04)
    tries = 10
    hands = ("KJx", "xx")

    @cached_property
    def odds(self) -> Odds[SecondHand]:
        low = HAND_SIZE - len("".join(self.hands) + self.suit_honours)
        return two_honour_guess(self.suit, low, self.auction.outside, self.vacant, (self.limit,))

    def story(self) -> str:
        return (
            f"{self.tell_auction()} You lead a {self.suit.singular} towards dummy and West plays low, "
            "as he does whenever he can."
        )

    def prompt(self) -> str:
        return "You can ruff the third round, but can afford only one loser. King or jack?"

    def diagram(self) -> DealDiagram:
        return self.deal_diagram(*self.hands)

    def caption(self) -> str:
        return "{}{} opposite {}".format(self.suit.symbol, *self.hands)

    def options(self) -> dict[str, str]:
        return {"king": "Play the king", "jack": "Play the jack"}

    def chances(self) -> dict[str, Fraction]:
        return dict(zip(self.options(), king_and_jack(self.odds), strict=True))

    def rule_holds(self) -> bool:
        west_has_ace = (self.caller == WEST) != (self.auction.call == "pass")
        return west_has_ace == (self.best == "king")

    def explain(self) -> Explanation:
        ace, queen = self.odds.grouped(top_cards).rows(("the ace", "the queen"))
        his_ace, his_queen = (ace, queen) if self.caller == WEST else (queen, ace)
        fits = _fits(f"{self.caller} has the ace", his_ace.fit, "he has the queen", his_queen.fit)
        worse, better = sorted(self.chances().values())
        return with_working(
            f"Your card matters only when the ace and queen are split. {self.tell_need()} "
            f"That and West's low card fit {fits} "
            f"So play the {self.best}: {percent(better)} against {percent(worse)}.",
            "if a defender has bid, play him for the ace; if he has passed, for the queen.",
            ""
            if self.rule_holds()
            else f"That fails here: the ace would often take {self.caller} out of his range.",
            guess_table(self.odds, top_cards, "the ace" if self.best == "king" else "the queen"),
        )


class RiseOrRun(KingOrJack):
    skill = "rise-or-run"
    calls = ("opening", "opening", "opening", "overcall")
    callers = (WEST,)
    margins = (0.09, 0.045, 0.02)
    hands = ("KJT9x", "8xx")

    def story(self) -> str:
        return (
            f"{self.tell_auction()} You lead the {Card(self.suit, '8')} and West plays low, as he "
            "does whenever he can. Take it that only two layouts matter to your contract: A-x with West, "
            "when you must rise with the king, and A-Q-x with West, when you must run the eight."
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
        return with_working(
            f"Vacant places favour A-x over A-Q-x by {odds_text(rise.prior, run.prior)}. {self.tell_need()} "
            f"That fits {_fits('he has A-x', rise.fit, 'he has A-Q-x', run.fit)} "
            f"So {self.options()[self.best].lower()}: {percent(better)} against {percent(worse)}.",
            "West's long suit leaves East more room for the queen, so rise.",
            ""
            if self.rule_holds()
            else "That fails here: without the queen West is too often short of points.",
            guess_table(self.odds, short_ace, "A-x" if self.best == "rise" else "A-Q-x"),
        )


SCENES = (FindTheQueen, KingOrJack, HonourChance, RiseOrRun)
