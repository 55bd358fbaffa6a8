"""A suit being played: your cards, the defenders' replies, and the price of each decision."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, Card, card_of, rank_of, ranks_of
from trainer.bridge.suits.defence import cards_held, defend, defend_in_format_1
from trainer.bridge.suits.fronts import ceiling_of
from trainer.bridge.suits.holding import in_order
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.playout import Declarer, Moment, sound_step
from trainer.bridge.suits.lines.steps import (
    WINNERS,
    Kind,
    Step,
    has_unequal_spots,
    is_honour,
    is_winner,
    step_for,
)
from trainer.bridge.suits.pricing import Play
from trainer.drills.questions import Cards
from trainer.drills.suits.answer_key import Candidate
from trainer.drills.suits.data import PlayData
from trainer.errors import InputError
from trainer.explain.figures import SuitDiagram
from trainer.explain.suits.display_cards import Tricks, tricks_shown

_DISCARD = "-"


@dataclass(frozen=True, slots=True)
class Decision:
    before: Play
    card: Card
    cost: Fraction
    place: int
    """How many cards had been played before it."""

    @property
    def round(self) -> int:
        return self.place // 4 + 1


class Advice(NamedTuple):
    """What to play at one turn."""

    card: Card
    step: Step | None
    """For a lead, the trick that it begins."""
    results: Results
    is_exception: bool
    """Whether a defender's card has taken the line off its main course."""
    plan: Plan | None
    """From this trick on, unless you have left the line."""


class CardPlay:
    def __init__(self, data: PlayData, answers: Sequence[str] = ()) -> None:
        """While the answers are those of a stored attempt, the other cards are read from it too."""
        self.data = data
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
        for answer in answers:
            self.answer(answer)

    def answer(self, rank: str) -> None:
        if self.is_finished:
            raise InputError("the play is over")
        self._decide(card_of(self.playable.read(rank)))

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

    @property
    def is_priced_in_part(self) -> bool:
        """Whether the line's figure counts deals on which you would have gone wrong in the same way.

        A card is charged only as a reply to the very cards seen, down to the spots.
        """
        layouts, start = self.solver.layouts, self.solver.start
        seen = [each for each in self.decisions if each.cost and each.before.turn.unseen is not start.unseen]
        is_dead = any(
            not self.solver.fitting(each.before.turn, each.before.after(each.card).results) for each in seen
        )
        return bool(seen and self.play.results) and (has_unequal_spots(layouts) or is_dead)

    @property
    def outcome(self) -> int:
        """At the end: the tricks that these cards yield, or for a target 1 if it is made and 0 if not."""
        most = ceiling_of([option.ceiling for option in self.solver.branch(self.play.turn)])
        return self.solver.layouts.tricks(most & self.solver.wanted(self.play.target), self.layout)

    def nearest_best(self) -> Candidate:
        """Of the lines that tie for best, the one that your cards follow longest."""
        return max(self.key.best_lines, key=lambda line: self._following(line, len(self.cards))[0])

    def departure(self, line: Candidate) -> Decision | None:
        """The card with which you left this line in the first two tricks. Equal cards count as one."""
        followed = self._following(line, len(self.cards))[0]
        earlier = [decision for decision in self.decisions if decision.place <= followed]
        return earlier[-1] if followed < min(len(self.cards), 8) else None

    def other_way(self, line: Candidate) -> Decision | None:
        """The same, but leading low to a winner is cashing it, and a round is ducked from either hand."""
        if not (decision := self.departure(line)):
            return None
        turn, trick = decision.before.turn, self.cards[4 * (decision.round - 1) :][:4]
        top = max(trick[::2])
        for step in line.line.steps[decision.round - 1 :][:1]:
            is_same_hand = top != trick[0] or (top in turn.north) == (step.card in turn.north)
            if step.kind is Kind.DUCK or (step.kind in WINNERS and is_winner(turn, top) and is_same_hand):
                return None
        return decision

    def lead_of(self, decision: Decision) -> Decision:
        return next(each for each in self.decisions if each.round == decision.round)

    def step_taken(self, decision: Decision) -> Step | None:
        """Your two cards in this decision's trick. None if second hand showed out or played an honour."""
        lead = self.lead_of(decision)
        led, second, third = self.cards[lead.place :][:3]
        if not second or is_honour(self.solver.layouts, second):
            return None
        step = step_for(lead.before.turn, led, third)
        return step._replace(lead=step.lead and led, third=step.third and third)

    def advice(self, decision: Decision | None = None) -> Advice:
        """At an earlier decision, or now."""
        play, place = (decision.before, decision.place) if decision else (self.play, len(self.cards))
        line = self.nearest_best()
        followed, plan = self._following(line, place)
        wanted = self.solver.wanted(play.target)
        results = line.line.results & wanted
        if followed < place:
            results, plan = play.nearest(results), None
        card, (_, plan) = Declarer(self.solver, play.target, results).play(Moment(play.turn, plan))
        for meant in line.line.steps[place // 4 :][:1] if play.turn.trick and followed < place else ():
            # Where the line's own card would do as well, the advice does not seem to contradict it.
            is_its_turn = meant.card in play.turn.legal_cards() and meant.card > max(play.turn.trick)
            if is_its_turn and self.solver.can_achieve(play.turn.after(meant.card), results):
                card = meant.card
        if play.turn.trick and place // 4 >= len(line.line.steps) and not plan:
            # The words have stopped, so a winner is advised before a duck that does no better.
            top = max(play.turn.legal_cards())
            is_as_good = is_winner(play.turn, top) and self.solver.can_achieve(play.turn.after(top), results)
            card = (
                top
                if is_as_good and card < max(play.turn.trick) and not is_winner(play.turn, play.turn.trick[0])
                else card
            )
        if play.turn.trick and card > max(play.turn.trick) and (not plan or is_winner(play.turn, card)):
            card = play.turn.equals(card)[-1]  # A line names the highest of equals.
        step = None if play.turn.trick else sound_step(self.solver, play.turn, results, card, plan)
        main_line = line.line.plan.main_line() if line.line.plan else ()
        return Advice(card, step, results, plan not in main_line, plan)

    def _following(self, line: Candidate, count: int) -> tuple[int, Plan | None]:
        """How many of the first cards the line would have played too, and what is then left of its plan."""
        declarer = Declarer(self.solver, self.play.target, line.line.results, line.line.plan)
        need, moment = line.line.results & self.solver.wanted(self.play.target), declarer.start
        for place, card in enumerate(self.cards[:count]):
            turn = moment.turn
            if not turn.is_declarers:
                moment = declarer.see(moment, card)
                continue
            meant, (_, plan) = declarer.play(moment)
            is_same = meant == card or card in turn.equals(meant)
            if not self.solver.can_achieve(turn.after(card), need) or (plan and not is_same):
                return place, None
            moment = Moment(turn.after(card), plan)
        return count, moment.plan

    def tricks(self) -> Tricks:
        return tricks_shown(self.solver.layouts, self.cards, self.west, self.east)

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

    def _decide(self, card: Card) -> None:
        before, count = self.play, len(self.cards)
        self._put_down(card)
        cost = before.value - self.play.value
        self.decisions.append(Decision(before, card, cost, count))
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
        self.cards.append(card)
        self.play = self.play.after(card)
