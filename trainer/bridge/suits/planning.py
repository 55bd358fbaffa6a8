"""Finding the short plan that achieves a line's results."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, PARTNER, Card
from trainer.bridge.suits.fronts import winning_card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.plan import Follower, Plan, Switch
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.steps import Step, all_steps
from trainer.bridge.suits.turn import Turn

RARE = Fraction(2, 100)
"""The most that the words may leave unexplained before they take more than the usual switches."""

_MOST_STEPS = 4
_USUAL_SWITCHES = 2
_MOST_SWITCHES = 4


@dataclass(frozen=True, slots=True)
class Line:
    results: Results
    plan: Plan
    left_out: Fraction
    """How much of the line's value rests on cases that the plan does not cover."""


class _Exception(NamedTuple):
    stake: int
    round: int
    switch: Switch


def best_line(solver: Solver, target: Target) -> Line:
    return plan_line(solver, target, solver.best_line(target))


def plan_line(solver: Solver, target: Target, results: Results, opening: Plan | None = None) -> Line:
    """Put results into a plan, which starts with the opening if one is given."""
    return _Planner(solver, target, results).line(opening)


def main_line_turns(solver: Solver, target: Target, line: Line) -> list[Turn]:
    """Where each step of the plan is taken when the defenders play as it expects."""
    return _Planner(solver, target, line.results).turns(line.plan)


class _Planner:
    def __init__(self, solver: Solver, target: Target, results: Results) -> None:
        self._solver = solver
        self._target = target
        self._results = results
        self._need = results & solver.wanted(target)
        self._follower = Follower(solver, target)

    def line(self, opening: Plan | None) -> Line:
        plan = self._main_line(self._solver.start, opening, must_speak=True)
        assert plan is not None
        bare = self._line(plan)
        if not bare.left_out:
            return bare
        exceptions = self._exceptions(plan, first_round=len(opening.steps) - 1 if opening else 0)
        usual = self._mend(plan, exceptions, _USUAL_SWITCHES)
        return usual if usual.left_out <= RARE else self._mend(plan, exceptions, _MOST_SWITCHES)

    def _mend(self, plan: Plan, exceptions: list[_Exception], most: int) -> Line:
        """The plan with the fewest switches that leave out least.

        They are tried in sets: defenders with two ways to beat a plan are stopped only by both switches.
        """
        best = self._line(plan)
        for count in range(1, most + 1):
            for chosen in combinations(exceptions[: most + 2], count):
                line = self._line(_with_switches(plan, list(chosen)))
                if line.left_out < best.left_out:
                    best = line
                if not best.left_out:
                    return best
        return best

    def turns(self, plan: Plan) -> list[Turn]:
        turns = [self._solver.start]
        for rest in list(plan.rounds())[:-1]:
            turn = self._expected(turns[-1], rest)
            if turn is None or rest.then is None or not _can_take(turn, rest.then.step):
                break
            turns.append(turn)
        return turns

    def _line(self, plan: Plan) -> Line:
        guaranteed = self._follower.front(plan, self._solver.start)[0] & self._solver.wanted(self._target)
        value = self._solver.layouts.value
        left_out = value(self._need) - value(guaranteed)
        if left_out <= 0 and guaranteed != self._need:
            return Line(guaranteed, plan, Fraction(0))
        return Line(self._results, plan, left_out)

    def _shortfall(self, turn: Turn, plan: Plan | None) -> Results:
        """What the line needs from here and the plan does not guarantee."""
        need = self._solver.still_needed(turn, self._need)
        return need and (need & ~self._follower.front(plan, turn)[0]) << turn.west_played

    def _main_line(
        self,
        turn: Turn | None,
        opening: Plan | None = None,
        must_speak: bool = False,
        room: int = _MOST_STEPS,
    ) -> Plan | None:
        """The steps while the defenders play as expected, for as long as there is something to say."""
        if turn is None or turn.is_over or not room:
            return None
        if opening and _can_take(turn, opening.step):
            after = self._expected(turn, opening)
            return opening._replace(then=self._main_line(after, opening.then, room=room - 1))
        if not must_speak and self._is_plain(turn, room):
            return None
        plan = Plan(self._choose_step(turn))
        return plan._replace(then=self._main_line(self._expected(turn, plan), room=room - 1))

    def _is_plain(self, turn: Turn, room: int = 0) -> bool:
        """Whether no guess is left and playing from the top will do."""
        if not self._solver.still_needed(turn, self._need) or self._solver.is_settled(turn, self._target):
            return True
        if self._shortfall(turn, None):
            return False
        top = max(turn.north + turn.south)
        is_second_winner = room == _MOST_STEPS - 1 and top > turn.unseen.cards[-1]
        return not is_second_winner and self._solver.can_achieve(turn.after(top), self._need)

    def _choose_step(self, turn: Turn) -> Step:
        """One that keeps the line's overtricks if possible, then needs few switches, then is natural."""
        candidates = []
        for step in all_steps(turn):
            led = _lead(turn, step)
            if not self._solver.can_achieve(led, self._need):
                continue
            played = [_reply(led, Plan(step), second) for second in self._second_hand_cards(led)]
            misfits = [not self._solver.can_achieve(after, self._need) for after in played]
            keeps_all = all(self._solver.can_achieve(after, self._results) for after in (led, *played[:1]))
            if keeps_all and not any(misfits):
                return step
            candidates.append(((any(misfits[:1]), not keeps_all, sum(misfits)), step))
        return min(candidates, key=lambda candidate: candidate[0])[1]

    def _second_hand_cards(self, led: Turn) -> list[Card]:
        """Lowest first, leaving out those after which the line needs nothing."""
        cards = [card for card in led.legal_cards() if card != NO_CARD]
        return [card for card in cards if self._solver.fitting(led.after(card), self._need)]

    def _expected(self, turn: Turn, plan: Plan) -> Turn | None:
        """The next trick's start when second hand plays low."""
        led = _lead(turn, plan.step)
        seconds = self._second_hand_cards(led)
        return self._expected_end(_reply(led, plan, seconds[0])) if seconds else None

    def _expected_end(self, fourth_to_play: Turn) -> Turn | None:
        """Fourth hand plays low or wins, whichever is likelier to leave declarer work to do."""
        cards = [card for card in fourth_to_play.legal_cards() if card != NO_CARD]
        winning = winning_card(*fourth_to_play.trick)
        ends = [
            fourth_to_play.after(card) for card in cards if card == cards[0] or (winning and card > winning)
        ]
        ends = [end for end in ends if self._solver.can_achieve(end, self._need)]
        if len(ends) > 1:
            ends.sort(key=lambda end: (self._is_plain(end), -self._stake(end)))
        return ends[0] if ends else None

    def _stake(self, turn: Turn) -> int:
        return self._solver.layouts.weight(self._solver.fitting(turn, self._need))

    def _exceptions(self, plan: Plan, first_round: int) -> list[_Exception]:
        """The switches that the plan needs, weightiest first. Later rounds are mended before earlier ones."""
        found: list[_Exception] = []
        for number, turn in reversed(list(enumerate(self.turns(plan)))[first_round:]):
            rest = list(_with_switches(plan, found).rounds())[number]
            found += _merged(
                _Exception(stake, number, switch) for stake, switch in self._switches(turn, rest)
            )
        return sorted(found, key=lambda exception: -exception.stake)

    def _switches(self, turn: Turn, plan: Plan) -> Iterator[tuple[int, Switch]]:
        led = _lead(turn, plan.step)
        seconds = self._second_hand_cards(led)
        for second in seconds:
            played = _reply(led, plan, second)
            if not self._solver.can_achieve(played, self._need):
                yield self._other_reply(led.after(second), plan)
                continue
            fourths = [card for card in played.legal_cards() if card != NO_CARD]
            expected = self._expected_end(played)
            for fourth in fourths:
                end, then = played.after(fourth), plan.after(second, fourth)
                if second != seconds[0] and end == expected:
                    yield from self._other_plan(end, then, led.seat, second)
                elif second == seconds[0] or fourth > second:
                    yield from self._other_plan(end, then, played.seat, fourth)

    def _other_plan(
        self, turn: Turn, plan: Plan | None, seat: str, card: Card
    ) -> Iterator[tuple[int, Switch]]:
        if shortfall := self._shortfall(turn, plan):
            other = self._main_line(turn, must_speak=True, room=2)
            if other and other != plan:
                yield self._solver.layouts.weight(shortfall), Switch(seat, (card,), None, other)

    def _other_reply(self, third_to_play: Turn, plan: Plan) -> tuple[int, Switch]:
        solver = self._solver
        cards = solver.choices(third_to_play)
        reply = next(card for card in cards if solver.can_achieve(third_to_play.after(card), self._need))
        end = self._expected_end(third_to_play.after(reply))
        then = plan.then
        if end and self._shortfall(end, then):
            then = self._main_line(end, must_speak=True, room=2)
        seat = PARTNER[third_to_play.after(reply).seat]
        return self._stake(third_to_play), Switch(seat, third_to_play.trick[1:], reply, then)


def _can_take(turn: Turn, step: Step) -> bool:
    return step.lead_from(turn.hand(step.leader), turn.hand(PARTNER[step.leader])) != NO_CARD


def _lead(turn: Turn, step: Step) -> Turn:
    return turn.after(step.lead_from(turn.hand(step.leader), turn.hand(PARTNER[step.leader])))


def _reply(led: Turn, plan: Plan, second: Card) -> Turn:
    return led.after(second).after(plan.reply(led.hand(PARTNER[led.leader]), led.trick[0], second))


def _merged(exceptions: Iterator[_Exception]) -> list[_Exception]:
    """One switch for all the cards, and then for both defenders, that call for the same play."""
    by_play: dict[Switch, _Exception] = {}
    for stake, number, switch in exceptions:
        play = switch._replace(cards=())
        if earlier := by_play.get(play):
            cards = tuple(sorted({*earlier.switch.cards, *switch.cards}))
            stake, switch = stake + earlier.stake, switch._replace(cards=cards)
        by_play[play] = _Exception(stake, number, switch)
    by_cards: dict[Switch, _Exception] = {}
    for stake, number, switch in by_play.values():
        play = switch._replace(seats="")
        if earlier := by_cards.get(play):
            stake, switch = stake + earlier.stake, switch._replace(seats=earlier.switch.seats + switch.seats)
        by_cards[play] = _Exception(stake, number, switch)
    return list(by_cards.values())


def _with_switches(plan: Plan, exceptions: list[_Exception], number: int = 0) -> Plan:
    switches = tuple(exception.switch for exception in exceptions if exception.round == number)
    then = plan.then and _with_switches(plan.then, exceptions, number + 1)
    return Plan(plan.step, then, plan.switches + switches)
