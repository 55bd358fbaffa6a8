"""A plan is what the words of a line say, and nothing more. No plan, None, is "play from the top"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from trainer.bridge.suits.cards import PARTNER, Card
from trainer.bridge.suits.lines.steps import Kind, Step
from trainer.bridge.suits.turn import Turn

Seen = tuple[Card, Card]
"""Second and fourth hand's cards to one trick."""

Replies = tuple[tuple[Card, Card], ...]
"""Second hand's card and third hand's, where third hand does not simply cover cheaply."""


class Fate(Enum):
    """What becomes of the card that a step names."""

    HOLDS = auto()
    LOSES = auto()
    NOT_TRIED = auto()
    """Second hand's card changed the trick."""


class Condition(NamedTuple):
    """The cards that second and fourth hand must play. An empty tuple allows any."""

    second: tuple[Card, ...] = ()
    fourth: tuple[Card, ...] = ()

    def matches(self, seen: Seen) -> bool:
        return (not self.second or seen[0] in self.second) and (not self.fourth or seen[1] in self.fourth)


class Case(NamedTuple):
    """If any of the conditions is met, this plan replaces the rest."""

    conditions: tuple[Condition, ...]
    plan: Plan | None

    def matches(self, seen: Seen) -> bool:
        return any(condition.matches(seen) for condition in self.conditions)


class Plan(NamedTuple):
    """A step, and how to go on: by a case that matches, else `then`, or `held` and `lost`."""

    step: Step
    replies: Replies = ()
    cases: tuple[Case, ...] = ()
    then: Plan | None = None
    held: Plan | None = None
    lost: Plan | None = None

    def reply(self, turn: Turn) -> Card:
        """Third hand's card."""
        led, second = turn.trick
        partner = turn.hand(turn.seat)
        special = next((third for card, third in self.replies if card == second and third in partner), None)
        return special or self.step.reply(partner, led, second)

    def fate(self, seen: Seen) -> Fate:
        second, fourth = seen
        if second > self.step.card or any(card == second for card, _ in self.replies):
            return Fate.NOT_TRIED
        return Fate.LOSES if fourth > self.step.card else Fate.HOLDS

    def after(self, seen: Seen) -> list[Plan | None]:
        """Every continuation that the words allow. Where two cases match, a reader may take either."""
        return [case.plan for case in self.cases if case.matches(seen)] or [self.by_default(seen)]

    def after_regardless(self, seen: Seen) -> Plan | None:
        """For a player who takes second hand's discard for a low card."""
        lowest = min(
            (card for case in self.cases for each in case.conditions for card in each.second if each.fourth),
            default=0,
        )
        return self.after((seen[0] or lowest * (lowest < self.step.card), seen[1]))[0]

    def by_default(self, seen: Seen) -> Plan | None:
        if not (self.held or self.lost):
            return self.then
        return {Fate.HOLDS: self.held, Fate.LOSES: self.lost}.get(self.fate(seen))

    def main_line(self) -> Iterator[Plan]:
        """This plan from each trick on, while the defenders play as expected."""
        yield self
        if rest := self.then or self.lost or self.held:
            yield from rest.main_line()

    def parts(self) -> Iterator[Plan]:
        """This plan and every plan within it."""
        yield self
        for rest in (self.then, self.held, self.lost, *(case.plan for case in self.cases)):
            if rest:
                yield from rest.parts()

    @property
    def steps(self) -> list[Step]:
        return [plan.step for plan in self.main_line()]

    def mirrored(self) -> Plan:
        """With North's and South's cards exchanged."""
        return Plan(
            self.step._replace(leader=PARTNER[self.step.leader]),
            self.replies,
            tuple(Case(conditions, plan and plan.mirrored()) for conditions, plan in self.cases),
            *(plan and plan.mirrored() for plan in (self.then, self.held, self.lost)),
        )

    def to_json(self) -> dict[str, Any]:
        """Whatever is empty is left out."""
        fields = {
            "kind": self.step.kind.value,
            "leader": self.step.leader,
            "lead": self.step.lead,
            "third": self.step.third,
            "replies": [list(reply) for reply in self.replies],
            "cases": [
                {"if": [[list(c.second), list(c.fourth)] for c in conditions], "plan": _to_json(plan)}
                for conditions, plan in self.cases
            ],
            "then": _to_json(self.then),
            "held": _to_json(self.held),
            "lost": _to_json(self.lost),
        }
        return {name: value for name, value in fields.items() if value}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> Plan:
        return Plan(
            Step(Kind(stored["kind"]), stored["leader"], stored.get("lead", 0), stored.get("third", 0)),
            tuple((second, third) for second, third in stored.get("replies", ())),
            tuple(
                Case(tuple(Condition(*map(tuple, cards)) for cards in case["if"]), _from_json(case["plan"]))
                for case in stored.get("cases", ())
            ),
            *(_from_json(stored.get(name)) for name in ("then", "held", "lost")),
        )

    @staticmethod
    def from_format_1(stored: list[Any]) -> Plan:
        """Only its main line: the exceptions of that format did not read literally."""
        (kind, *cards), then, _ = stored
        return Plan(Step(Kind(kind), *cards), then=Plan.from_format_1(then) if then else None)


def _to_json(plan: Plan | None) -> dict[str, Any] | None:
    return plan.to_json() if plan else None


def _from_json(stored: Mapping[str, Any] | None) -> Plan | None:
    return Plan.from_json(stored) if stored else None
