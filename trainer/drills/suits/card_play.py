"""A suit being played: your cards, the defenders' replies, and the price of each decision."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from trainer.bridge.suits.cards import NO_CARD, PARTNER, Card, card_of, rank_of, ranks_of
from trainer.bridge.suits.defence import cards_held, defend, defend_in_format_1
from trainer.bridge.suits.holding import in_order
from trainer.bridge.suits.plan import Plan
from trainer.bridge.suits.playout import Declarer, Moment
from trainer.bridge.suits.pricing import Play
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.steps import Step, step_for
from trainer.drills.questions import Cards
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.data import PlayData
from trainer.errors import InputError
from trainer.explain.figures import SuitDiagram
from trainer.explain.suits.display_cards import Tricks, tricks_shown

_DISCARD = "-"
_LAYOUTS_TRIED = 16
_SHARE_WITH_THE_DECISION = 0.85


@dataclass(frozen=True, slots=True)
class Decision:
    before: Play
    card: Card
    best_card: Card
    cost: Fraction
    round: int


class CardPlay:
    def __init__(self, data: PlayData, answers: Sequence[str] = ()) -> None:
        """While the answers are those of a stored attempt, the other cards are read from it too."""
        self.key = key = data.key
        self.west, self.east = data.west, data.east
        self.solver = key.solver
        self.layout = self.solver.layouts.layout_of(data.west)
        self.play = Play.begin(self.solver, key.goal.target, key.best.line.results)
        self.cards: list[Card] = []
        self.decisions: list[Decision] = []
        self.played: list[str] = []
        """As `PlayData.played`."""
        self._stored = list(data.played or ())
        self._defend = defend_in_format_1 if data.played is None else defend
        self._plan: Plan | None = key.best.line.plan
        for answer in answers:
            if self.is_finished:
                raise InputError("the play is over")
            self._decide(card_of(self.playable.read(answer)))

    @property
    def is_finished(self) -> bool:
        if self._stored:
            return len(self.played) == len(self._stored)
        turn = self.play.turn
        return bool(self.cards) and not turn.trick and self.solver.is_settled(turn, self.play.target)

    @property
    def playable(self) -> Cards:
        return Cards(ranks_of(bytes(self.play.turn.legal_cards())))

    @property
    def cost(self) -> Fraction:
        return sum((decision.cost for decision in self.decisions), Fraction(0))

    def best_card(self) -> Card:
        return self._best_play()[0]

    def tricks(self) -> Tricks:
        return tricks_shown(self.solver.layouts, self.cards, self.west, self.east)

    def steps(self) -> list[Step]:
        """The tricks that you played, as steps of a plan that name your own cards and not their equals."""
        steps = []
        leads = [decision.before.turn for decision in self.decisions if not decision.before.turn.trick]
        for turn, led, second, third in zip(
            leads, *(self.cards[place::4] for place in range(3)), strict=True
        ):
            partner = turn.hand(PARTNER[turn.seat_of(led)])
            was_covered = second > led > turn.hand(turn.seat_of(led))[0]
            meant = partner[0] if was_covered and partner else third
            step = step_for(turn, led, meant)
            steps.append(step._replace(lead=step.lead and led, third=step.third and meant))
        return steps

    def diagram(self, all_hands: bool = False) -> SuitDiagram:
        turn, tricks = self.play.turn, self.tricks()
        gone = {card.rank for trick in tricks for card in trick}
        west, east = (in_order("".join(set(hand) - gone)) for hand in (self.west, self.east))
        diagram = replace(
            self.key.diagram(),
            north=ranks_of(turn.north),
            south=ranks_of(turn.south),
            missing=in_order(west + east),
            tricks=tricks,
            tricks_won=turn.won,
        )
        return replace(diagram, west=west, east=east) if all_hands else diagram

    def _best_play(self) -> tuple[Card, Moment]:
        declarer = Declarer(self.solver, self.play.target, self.play.results)
        return declarer.play(Moment(self.play.turn, self._plan))

    def _decide(self, card: Card) -> None:
        before, count = self.play, len(self.cards)
        best_card, (_, plan) = self._best_play()
        self._plan = plan if card == best_card else None
        self._put_down(card)
        cost = before.value - self.play.value
        self.decisions.append(Decision(before, card, best_card, cost, (len(self.cards) + 3) // 4))
        if self._stored and self._stored[len(self.played)][0] == rank_of(card):
            self._repeat(self._stored[len(self.played)][1:])
        else:
            self._stored = []
            self._play_on()
        ranks = [each.rank or _DISCARD for trick in self.tricks() for each in trick]
        self.played.append("".join(ranks[count:]))

    def _repeat(self, ranks: str) -> None:
        layouts = self.solver.layouts
        for rank in ranks:
            turn, card = self.play.turn, NO_CARD if rank == _DISCARD else card_of(rank)
            if card and not turn.is_declarers:
                card = layouts.group_of(card).card
            if card not in (
                turn.legal_cards() if turn.is_declarers else cards_held(layouts, turn, self.layout)
            ):
                raise InputError("a card that it records could not have been played")
            self._put_down(card)

    def _play_on(self) -> None:
        """Up to your next decision. Third hand is asked only when he could do other than follow low."""
        while (turn := self.play.turn).trick:
            if not turn.is_declarers:
                self._put_down(self._defend(self.solver, turn, self.layout))
            elif len(choices := self.solver.choices(turn)) == 1:
                self._put_down(choices[0])
            else:
                break

    def _put_down(self, card: Card) -> None:
        trick = self.play.turn.trick
        if self._plan and len(trick) == 3:
            self._plan = self._plan.after(trick[1], card)
        self.cards.append(card)
        self.play = self.play.after(card)


def deal_defenders(key: AnswerKey, rng: Random) -> tuple[str, str]:
    """West's and East's cards, each in the order in which he would play equals.

    Layouts are drawn by their true chances, and mostly kept only if the play reaches the point where the
    chief rival parts from the best line. You see that happen, so being asked tells you nothing more.
    """
    solver = key.solver
    layouts = solver.layouts
    drawn = rng.choices(range(layouts.count), layouts.weights, k=_LAYOUTS_TRIED)
    layout = drawn[0]
    if key.lines[1:] and rng.random() < _SHARE_WITH_THE_DECISION:
        best, rival = (
            Declarer(solver, key.goal.target, each.line.results, each.line.plan) for each in key.lines[:2]
        )
        layout = next((each for each in drawn if _lines_part(solver, key, best, rival, each)), layout)
    west = east = ""
    for group, held in zip(layouts.groups, layouts.west_holds(layout), strict=True):
        shuffled = "".join(rng.sample(group.ranks, len(group.ranks)))
        west, east = west + shuffled[:held], east + shuffled[held:]
    return west, east


def _lines_part(solver: Solver, key: AnswerKey, best: Declarer, rival: Declarer, layout: int) -> bool:
    """Whether the two choose different cards while both defenders are still following suit."""
    ours, theirs = best.start, rival.start
    while not ours.turn.void and not ours.turn.is_over:
        if ours.turn.is_declarers:
            (_, ours), (_, theirs) = best.play(ours), rival.play(theirs)
            if ours.turn != theirs.turn:
                return True
            continue
        card = defend(solver, ours.turn, layout)
        ours, theirs = best.see(ours, card), rival.see(theirs, card)
        if not ours.turn.trick and solver.is_settled(ours.turn, key.goal.target):
            break
    return False
