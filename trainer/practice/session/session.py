"""A session: the next problem, an answer, an undo."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from random import Random

from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Drill, Grade, Preferences, Problem
from trainer.drills.questions import Cards, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.learning.days import Clock
from trainer.learning.event_json import whole_text
from trainer.learning.events import Attempt, CardAdded, Role, Stamper, Void
from trainer.practice.session.deck import Slot, card_kind
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.session.planner import Planner
from trainer.practice.session.summary import Summary, summarise
from trainer.practice.worker.supply import Supply
from trainer.store import lookups, schedules
from trainer.store.log import Log

PLANNED_AHEAD = 4
"""This is also the least number of problems between a miss and its return."""
MOST_SHOWINGS = 2
"""Of one board or holding in a session."""
LONGEST_THOUGHT = 600.0
"""Seconds. Beyond this the player has walked away."""


@dataclass(frozen=True, slots=True)
class Turn:
    drill: Drill
    problem: Problem
    role: Role
    answers: tuple[str, ...]
    question: Question
    """The one to answer now; once graded, the last one asked."""
    grade: Grade | None = None
    attempt_id: str | None = None


@dataclass(slots=True)
class _Place:
    """A slot with its problem, and each step that the player has taken in it."""

    slot: Slot
    card: str
    fingerprint: str
    turns: list[Turn]


class Session:
    def __init__(
        self,
        plan: Plan,
        planner: Planner,
        supply: Supply,
        log: Log,
        preferences: Callable[[], Preferences],
        clock: Clock,
        stamper: Stamper,
        rng: Random,
    ) -> None:
        self.plan = plan
        self._planner = planner
        self._supply = supply
        self._log = log
        self._preferences = preferences
        self._clock = clock
        self._stamper = stamper
        self._rng = rng
        self._solvers = Solvers(bank_only=True)
        self._limit = min(filter(None, (plan.problems, planner.capacity)), default=None)
        self._began = self._shown = clock()
        self._attempts: list[Attempt] = []
        self._ahead: list[Slot] = []
        self._pictures: Counter[Hashable] = Counter()
        if plan.unit:
            self._pictures[drill_for(plan.unit.example.drill).picture(plan.unit.example)] = MOST_SHOWINGS
        self._current: _Place | None = None
        self._undoable: _Place | None = None
        self._put_back: _Place | None = None

    @property
    def number(self) -> int:
        """Of the problem on screen, from 1."""
        return len(self._attempts) + self._is_asking

    @property
    def total(self) -> int | None:
        """None when timed."""
        return None if self.plan.minutes else self._limit

    @property
    def progress(self) -> float:
        by_count = len(self._attempts) / self._limit if self._limit else 0.0
        minutes = (self._clock() - self._began).total_seconds() / 60
        return min(max(by_count, minutes / self.plan.minutes if self.plan.minutes else 0.0), 1.0)

    @property
    def can_undo(self) -> bool:
        return self._undoable is not None or self._is_midway

    def summary(self) -> Summary:
        return summarise(self._attempts)

    def is_ready(self) -> bool:
        """False while waiting for the worker would give a problem that is truer to the plan's focus."""
        if not self.plan.focus or self._is_asking or self._put_back or self.progress >= 1:
            return True
        if not self._ahead:
            self._ahead.append(self._planner.next())
            self._place_orders()
        order = self._ahead[0].order
        return order is None or self._supply.is_ready(order, self._has_seen)

    def next(self, plan_ahead: bool = True) -> Turn | None:
        """The next problem, or None when the session is over. An unanswered problem is not skipped."""
        if not self._is_asking:
            if self.progress >= 1:
                return None
            self._current, self._put_back = self._put_back or self._next_place(), None
            self._shown = self._clock()
            if plan_ahead:
                self.plan_ahead()
        assert self._current
        return self._current.turns[-1]

    def plan_ahead(self) -> None:
        """Orders the coming problems. The first call fits the model, so a window may show a problem first."""
        to_come = PLANNED_AHEAD if self._limit is None else min(PLANNED_AHEAD, self._limit - self.number)
        while len(self._ahead) < to_come:
            self._ahead.append(self._planner.next())
        self._place_orders()

    def answer(self, text: str) -> Turn:
        """A graded turn is on disk before it is returned. After an error, the same question still stands."""
        if self._current is None or not self._is_asking:
            raise InputError("there is no question to answer")
        place, turn = self._current, self._current.turns[-1]
        turn = replace(turn, answers=(*turn.answers, text))
        outcome = turn.drill.step(turn.problem, turn.answers, self._solvers)
        if isinstance(outcome, Question):
            place.turns.append(replace(turn, question=outcome))
            return place.turns[-1]
        if not self._ahead:
            # Or a miss could return at once.
            self.plan_ahead()
        attempt = self._attempt(place, turn, outcome)
        self._log.append(attempt)
        place.turns.append(replace(turn, grade=outcome, attempt_id=attempt.id))
        self._attempts.append(attempt)
        self._undoable = place
        self._learn_from(attempt, place)
        return place.turns[-1]

    def undo(self) -> Turn:
        """Takes back a step of an unfinished problem, or else voids the last attempt and asks it again."""
        if self._current and self._is_midway:
            return self._take_back_step(self._current)
        if self._undoable is None:
            raise InputError("there is nothing to undo")
        place, attempt = self._undoable, self._attempts[-1]
        self._log.append(Void(**self._stamper.stamp(after=attempt), attempt=attempt.id))
        self._attempts.pop()
        self._planner.deck.refresh(attempt.card)
        self._planner.follow_ups.cancel(attempt.id)
        self._ahead = [slot for slot in self._ahead if slot.origin != attempt.id]
        if self._current is not place:
            self._put_back = self._current
        place.turns = [_unrated(place.turns[0])]
        self._current, self._undoable, self._shown = place, None, self._clock()
        return place.turns[-1]

    @property
    def _is_asking(self) -> bool:
        return self._current is not None and self._current.turns[-1].grade is None

    @property
    def _is_midway(self) -> bool:
        return self._current is not None and self._is_asking and len(self._current.turns) > 1

    def _take_back_step(self, place: _Place) -> Turn:
        seen = place.turns.pop().question
        if seen.feedback or isinstance(place.turns[-1].question.reply, Cards):
            place.turns = [_unrated(turn) for turn in place.turns]
        return place.turns[-1]

    def _next_place(self) -> _Place:
        """A retry or twin that would show a board once too often is left for a later session."""
        while True:
            place = self._fill(self._next_slot())
            drill, problem = place.turns[0].drill, place.turns[0].problem
            can_wait = place.slot.origin and self.plan.mode is not Mode.MISTAKES
            if not (can_wait and self._is_overused(problem)):
                self._pictures[drill.picture(problem)] += 1
                return place

    def _next_slot(self) -> Slot:
        return self._ahead.pop(0) if self._ahead else self._planner.next()

    def _place_orders(self) -> None:
        planned = [slot.order for slot in self._ahead if slot.order]
        self._supply.expect(planned + self._planner.follow_ups.orders())

    def _fill(self, slot: Slot) -> _Place:
        if problem := self._supply.take(slot.order, self._has_seen) if slot.order else slot.problem:
            drill = drill_for(problem.drill)
            card, fingerprint = (
                card_kind(drill.listing).card(drill.key, problem.skill),
                drill.fingerprint(problem),
            )
        else:
            card, fingerprint, problem = self._stored(slot)
            drill = drill_for(problem.drill)
            problem = drill.vary(problem, self._rng)
        problem = drill.tailor(problem, self._preferences())
        question = drill.step(problem, (), self._solvers)
        assert isinstance(question, Question)
        return _Place(slot, card, fingerprint, [Turn(drill, problem, slot.role, (), question)])

    def _stored(self, slot: Slot) -> tuple[str, str, Problem]:
        """The card, fingerprint and problem of a retry or an own position."""
        if slot.card is None:
            miss = self._log.attempt(slot.origin)
            return miss.card, miss.fingerprint, read_problem(miss.problem)
        # It may have been removed since the session was planned.
        added = self._log.latest(CardAdded, slot.card.key)
        assert added
        problem = read_problem(added.problem)
        return added.card, drill_for(problem.drill).fingerprint(problem), problem

    def _has_seen(self, problem: Problem) -> bool:
        fingerprint = drill_for(problem.drill).fingerprint(problem)
        return self._is_overused(problem) or lookups.has_seen(self._log.database, fingerprint)

    def _is_overused(self, problem: Problem) -> bool:
        picture = drill_for(problem.drill).picture(problem)
        return picture is not None and self._pictures[picture] >= MOST_SHOWINGS

    def _attempt(self, place: _Place, turn: Turn, grade: Grade) -> Attempt:
        schedule = schedules.stored(self._log.database, place.card).get(place.card)
        seconds = (self._clock() - self._shown).total_seconds()
        return Attempt(
            **self._stamper.stamp(),
            game=turn.drill.listing.game.value,
            drill=turn.drill.key,
            skill=turn.problem.skill,
            level=turn.problem.level,
            card=place.card,
            review=schedule.reviews if schedule else 0,
            role=turn.role,
            origin=place.slot.origin,
            fingerprint=place.fingerprint,
            caption=whole_text(turn.drill.caption(turn.problem)),
            problem=turn.drill.as_answered(turn.problem, turn.answers).to_json(),
            answers=turn.answers,
            step_costs=tuple(map(float, grade.step_costs)),
            verdict=grade.verdict,
            cost=float(grade.cost),
            unit=grade.unit.value,
            headline=grade.headline,
            seconds=round(min(max(seconds, 0.0), LONGEST_THOUGHT), 3),
            parts={name: float(part) for name, part in grade.parts.items()},
            tags={**turn.problem.tags, **grade.tags},
        )

    def _learn_from(self, attempt: Attempt, place: _Place) -> None:
        if place.slot.card:
            self._planner.deck.answered(place.slot.card)
        self._planner.deck.refresh(attempt.card)
        if not attempt.verdict.passed:
            self._planner.follow_ups.add(attempt)
            self._place_orders()
        elif (turn := place.turns[-1]).drill.always_has_a_twin(turn.problem):
            self._planner.follow_ups.add_twin(attempt)
            self._place_orders()


def _unrated(turn: Turn) -> Turn:
    """A retry is unrated already, and stays a retry so that its miss is not owed another."""
    return turn if turn.role is Role.RETRY else replace(turn, role=Role.REDO)
