"""A plan is what the words of a line say, and nothing more. Here it is played out on every layout.

Its steps are taken in order, passing over any that names a card already played. A switch replaces the
remaining steps when a defender plays a certain card. The player is on his own after a show-out, when
the steps run out, and when nothing is left to do but play from the top.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from trainer.bridge.suits.after_show_out import lead_up_to, marked_tricks, top_tricks
from trainer.bridge.suits.cards import NEXT_SEAT, NORTH, PARTNER, Card, Hand, without
from trainer.bridge.suits.fronts import (
    Front,
    ceiling_of,
    intersect,
    undominated,
    winning_card,
)
from trainer.bridge.suits.layouts import Results, Unseen
from trainer.bridge.suits.limits import FREE
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.steps import Kind, Step
from trainer.bridge.suits.turn import Turn

_MOST_CHOICES = 24
"""Alternating spot cards leave thousands of ways to go on from a plan; a few good ones are enough."""


class Switch(NamedTuple):
    seats: str
    """One defender or both."""
    cards: tuple[Card, ...]
    reply: Card | None
    """Third hand's card, where second hand's play changes it."""
    plan: Plan | None
    """None where only third hand's card changes."""


class Plan(NamedTuple):
    step: Step
    then: Plan | None = None
    switches: tuple[Switch, ...] = ()

    def rounds(self) -> Iterator[Plan]:
        """This plan from each of its steps on."""
        yield self
        if self.then:
            yield from self.then.rounds()

    @property
    def steps(self) -> list[Step]:
        return [plan.step for plan in self.rounds()]

    def followed_by(self, rest: Plan) -> Plan:
        return self._replace(then=self.then.followed_by(rest) if self.then else rest)

    def playable(self, north: Hand, south: Hand) -> tuple[Plan, Card] | None:
        """The plan from the first step that can still be taken, and the card to lead."""
        for plan in self.rounds():
            hands = (north, south) if plan.step.leader == NORTH else (south, north)
            if led := plan.step.lead_from(*hands):
                return plan, led
        return None

    def reply(self, partner: Hand, led: Card, second: Card) -> Card:
        seat = NEXT_SEAT[self.step.leader]
        for seats, cards, reply, _ in self.switches:
            if reply and seat in seats and second in cards and reply in partner:
                return reply
        return self.step.reply(partner, led, second)

    def after(self, second: Card, fourth: Card) -> Plan | None:
        """What is left of the plan once the defenders have played these cards."""
        seat = NEXT_SEAT[self.step.leader]
        for seats, cards, _, plan in self.switches:
            if plan and ((seat in seats and second in cards) or (PARTNER[seat] in seats and fourth in cards)):
                return plan
        return self.then

    def to_json(self) -> list[Any]:
        switches = [
            [seats, list(cards), reply, plan and plan.to_json()]
            for seats, cards, reply, plan in self.switches
        ]
        return [[self.step.kind.value, *self.step[1:]], self.then and self.then.to_json(), switches]

    @staticmethod
    def from_json(stored: list[Any]) -> Plan:
        (kind, *cards), then, switches = stored
        return Plan(
            Step(Kind(kind), *cards),
            Plan.from_json(then) if then else None,
            tuple(
                Switch(seats, tuple(cards), reply, Plan.from_json(plan) if plan else None)
                for seats, cards, reply, plan in switches
            ),
        )


class Follower:
    """A declarer who follows plans against best defence. On his own he makes no plain mistake.

    But where the plan leaves him a guess he either takes the worst of it, which tells what the words
    guarantee, or (`may_choose`) keeps every choice, which tells what they could lead to.
    """

    def __init__(self, solver: Solver, target: Target, may_choose: bool = False) -> None:
        self._solver = solver
        self._fronts = solver.fronts
        self._target = target
        self._may_choose = may_choose
        self._known: dict[tuple[Plan | None, Hand, Hand, Unseen, Target], Front] = {}

    def front(self, plan: Plan | None, turn: Turn) -> Front:
        """From the start of a trick, counting only the cards still unplayed."""
        position = turn.north, turn.south, turn.unseen, _less(self._target, turn.won)
        if plan and turn == self._solver.start and (playable := plan.playable(turn.north, turn.south)):
            # Nobody is on his own at the first trick, whose fronts are too large to list.
            return self._take_step(playable[0], playable[1], *position)
        return self._follow(plan, *position)

    def _follow(self, plan: Plan | None, north: Hand, south: Hand, unseen: Unseen, target: Target) -> Front:
        if target is not None and target <= 0:
            return [0]
        position = plan, north, south, unseen, target
        front = self._known.get(position)
        if front is None:
            front = self._on_his_own(north, south, unseen, target)
            beyond_top_tricks = (
                front[0] >> top_tricks(north, south, unseen.cards) * self._solver.layouts.count
            )
            if beyond_top_tricks and plan and (playable := plan.playable(north, south)):
                front = self._take_step(*playable, north, south, unseen, target)
            elif not self._may_choose:
                front = [reduce(and_, front)]
            self._known[position] = front
        return front

    def _on_his_own(self, north: Hand, south: Hand, unseen: Unseen, target: Target) -> Front:
        wanted = self._wanted(unseen, target)
        return undominated([results & wanted for results in self._fronts.on_lead(north, south, unseen)])

    def _take_step(
        self, plan: Plan, led: Card, north: Hand, south: Hand, unseen: Unseen, target: Target
    ) -> Front:
        fronts = self._fronts
        from_north = plan.step.leader == NORTH
        second = NEXT_SEAT[plan.step.leader]
        leader, partner = (without(north, led), south) if from_north else (without(south, led), north)
        ceiling = self._wanted(unseen, target)
        ceiling &= fronts.shows_out(
            second, unseen, lead_up_to(partner, leader, unseen.cards, PARTNER[second], FREE, led)
        )
        guesses = []
        for play in unseen.plays[second]:
            third = plan.reply(partner, led, play.card)
            rest, winning = without(partner, third), winning_card(led, play.card, third)
            hands = (leader, rest) if from_north else (rest, leader)
            void = fronts.shows_out(
                PARTNER[second], play.rest, bool(winning) + marked_tricks(leader, rest, play.rest.cards)
            )
            ceiling &= fronts.before_play([void], play)[0]
            for last in play.rest.plays[PARTNER[second]]:
                won = winning > last.card
                front = self._follow(plan.after(play.card, last.card), *hands, last.rest, _less(target, won))
                front = fronts.before_play(fronts.before_play(front, last, won), play)
                ceiling &= ceiling_of(front)
                if len(front) > 1:
                    guesses.append(front)
        return intersect(ceiling, guesses, _MOST_CHOICES)

    def _wanted(self, unseen: Unseen, target: Target) -> Results:
        if target is None:
            return unseen.every_trick
        return unseen.every_layout << (target - 1) * self._solver.layouts.count


def _less(target: Target, won: int) -> Target:
    return None if target is None else target - won
