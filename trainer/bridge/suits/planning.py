"""Finding the short plan that achieves a line's results."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from trainer.bridge.suits.cards import NO_CARD, PARTNER, Card
from trainer.bridge.suits.fronts import winning_card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.plan import Follower, Plan, Switch
from trainer.bridge.suits.repairs import Repair, merged, repaired
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.steps import Step, all_steps
from trainer.bridge.suits.turn import Turn

RARE = Fraction(2, 100)
"""The most that the words may leave unexplained before they take more than the usual switches."""

_MOST_STEPS = 4
_STEPS_IN_A_SWITCH = 2
_USUAL_SWITCHES = 2
_MOST_SWITCHES = 4
_TURNS_STUDIED = 3


@dataclass(frozen=True, slots=True)
class Line:
    results: Results
    plan: Plan
    left_out: Fraction
    """How much of the line's value rests on cases that the plan does not cover."""


def best_line(solver: Solver, target: Target) -> Line:
    return plan_line(solver, target, solver.best_line(target))


def plan_line(solver: Solver, target: Target, results: Results, opening: Plan | None = None) -> Line:
    """Put results into a plan, which starts with the opening if one is given."""
    return _Planner(solver, target, results).line(opening)


def main_line_turns(solver: Solver, target: Target, line: Line) -> list[Turn]:
    """Where each step of the plan is taken when the defenders play as it expects."""
    return _Planner(solver, target, line.results).expected_turns(line.plan)


class _Planner:
    def __init__(self, solver: Solver, target: Target, results: Results) -> None:
        self._solver = solver
        self._target = target
        self._results = results
        self._need = results & solver.wanted(target)
        self._follower = Follower(solver, target)

    def line(self, opening: Plan | None) -> Line:
        plan = self._main_line(self._solver.start, _MOST_STEPS, opening)
        line = self._measured(plan)
        if not line.left_out:
            return line
        plan = self._lengthened(plan, self._solver.start, _MOST_STEPS)
        repairs = self._repairs(plan, first_round=len(opening.steps) - 1 if opening else 0)
        line = self._mended(plan, repairs, _USUAL_SWITCHES)
        return line if line.left_out <= RARE else self._mended(plan, repairs, _MOST_SWITCHES)

    def expected_turns(self, plan: Plan) -> list[Turn]:
        turns = [self._solver.start]
        while plan.then and (turn := self._expected(turns[-1], plan)) and _can_take(turn, plan.then.step):
            turns.append(turn)
            plan = plan.then
        return turns

    def _measured(self, plan: Plan) -> Line:
        guaranteed = self._follower.front(plan, self._solver.start)[0]
        guaranteed &= self._solver.wanted(self._target)
        left_out = self._solver.layouts.value(self._need) - self._solver.layouts.value(guaranteed)
        if left_out <= 0 and guaranteed != self._need:
            return Line(guaranteed, plan, Fraction(0))  # Another line, and no worse.
        return Line(self._results, plan, left_out)

    def _shortfall(self, turn: Turn, plan: Plan | None) -> int:
        """The weight of what the line needs from here and the plan does not guarantee."""
        need = self._solver.still_needed(turn, self._need)
        lost = need and need & ~self._follower.front(plan, turn)[0]
        return lost and self._solver.layouts.weight(lost << turn.west_played)

    def _stake(self, turn: Turn) -> int:
        return self._solver.layouts.weight(self._solver.fitting(turn, self._need))

    # The main line: what to do while the defenders play as expected.

    def _main_line(self, turn: Turn, room: int, opening: Plan | None = None) -> Plan:
        """At least one step, and more for as long as there is something to say."""
        plan = opening or Plan(self._choose_step(turn))
        after = self._expected(turn, plan)
        if after is None or room == 1:
            return plan
        if plan.then:
            can_go_on = _can_take(after, plan.then.step)
            return plan._replace(then=self._main_line(after, room - 1, plan.then)) if can_go_on else plan
        if self._is_plain(after, name_a_winner=room == _MOST_STEPS):
            return plan
        return plan._replace(then=self._main_line(after, room - 1))

    def _is_plain(self, turn: Turn, name_a_winner: bool = False) -> bool:
        """Whether no guess is left and playing from the top will do."""
        if not self._solver.still_needed(turn, self._need) or self._solver.is_settled(turn, self._target):
            return True
        top = max(turn.north + turn.south)
        if self._shortfall(turn, None) or (name_a_winner and top > turn.unseen.cards[-1]):
            return False
        return self._solver.can_achieve(turn.after(top), self._need)

    def _choose_step(self, turn: Turn) -> Step:
        """One that keeps the line's overtricks if possible, then needs few switches, then is natural."""
        can_achieve = self._solver.can_achieve
        candidates = []
        for step in all_steps(turn):
            led = _lead(turn, step)
            if not can_achieve(led, self._need):
                continue
            played = [_reply(led, Plan(step), second) for second in self._telling_cards(led)]
            misfits = [not can_achieve(after, self._need) for after in played]
            keeps_all = all(can_achieve(after, self._results) for after in (led, *played[:1]))
            if keeps_all and not any(misfits):
                return step
            candidates.append(((any(misfits[:1]), not keeps_all, sum(misfits)), step))
        return min(candidates, key=lambda candidate: candidate[0])[1]

    def _telling_cards(self, turn: Turn) -> list[Card]:
        """A defender's cards, lowest first, leaving out those after which the line needs nothing."""
        return [card for card in _follows(turn) if self._solver.fitting(turn.after(card), self._need)]

    def _expected(self, turn: Turn, plan: Plan) -> Turn | None:
        """The next trick's start when second hand plays low."""
        led = _lead(turn, plan.step)
        second = self._low_card(led, plan.step)
        return self._expected_end(_reply(led, plan, second)) if second else None

    def _low_card(self, led: Turn, step: Step) -> Card | None:
        """Second hand's lowest card that matters, unless even that one upsets the step."""
        lowest = min(self._telling_cards(led), default=None)
        return None if lowest and NO_CARD < step.card < lowest else lowest

    def _expected_end(self, fourth_to_play: Turn) -> Turn | None:
        """Fourth hand plays low or wins, whichever is likelier to leave declarer work to do."""
        cards = _follows(fourth_to_play)
        winning = winning_card(*fourth_to_play.trick)
        ends = [fourth_to_play.after(card) for card in cards if card == cards[0] or NO_CARD < winning < card]
        ends = [end for end in ends if self._solver.can_achieve(end, self._need)]
        if len(ends) > 1:
            ends.sort(key=lambda end: (self._is_plain(end), -self._stake(end)))
        return ends[0] if ends else None

    # Mending the plan where the defenders can lead it astray.

    def _loose_ends(self, plan: Plan, start: Turn) -> list[Turn]:
        """The turns after the last step at which the guess that is left costs most."""
        turns = [start]
        for rest in plan.rounds():
            ends = {
                played.after(fourth): None
                for turn in turns
                if _can_take(turn, rest.step)
                for played in self._sound_replies(turn, rest)
                for fourth in _follows(played)
                if rest.after(played.trick[1], fourth) == rest.then
            }
            losses = {end: loss for end in ends if (loss := self._shortfall(end, rest.then))}
            turns = sorted(losses, key=lambda end: -losses[end])[:_TURNS_STUDIED]
        return turns

    def _sound_replies(self, turn: Turn, plan: Plan) -> list[Turn]:
        led = _lead(turn, plan.step)
        if not self._solver.can_achieve(led, self._need):
            return []
        replies = [_reply(led, plan, second) for second in self._telling_cards(led)]
        return [played for played in replies if self._solver.can_achieve(played, self._need)]

    def _lengthened(self, plan: Plan, start: Turn, most: int) -> Plan:
        """With one more step, if that settles a guess and does no harm elsewhere."""
        if len(plan.steps) < most:
            for turn in self._loose_ends(plan, start):
                longer = plan.followed_by(Plan(self._choose_step(turn)))
                before, after = (self._follower.front(each, start)[0] for each in (plan, longer))
                if after != before and after | before == after:
                    return longer
        return plan

    def _repairs(self, plan: Plan, first_round: int) -> list[Repair]:
        """The switches that the plan needs, weightiest first. Later rounds are mended before earlier ones."""
        found: list[Repair] = []
        for number, turn in reversed(list(enumerate(self.expected_turns(plan)))[first_round:]):
            rest = list(repaired(plan, found).rounds())[number]
            found += merged([Repair(stake, number, switch) for stake, switch in self._switches(turn, rest)])
        return sorted(found, key=lambda repair: -repair.stake)

    def _mended(self, plan: Plan, repairs: list[Repair], most: int) -> Line:
        """The plan with the fewest switches that leave out least.

        They are tried in sets: defenders with two ways to beat a plan are stopped only by both switches.
        """
        best = self._measured(plan)
        for count in range(1, most + 1):
            for chosen in combinations(repairs[: most + 2], count):
                if not best.left_out:
                    return best
                best = min(best, self._measured(repaired(plan, chosen)), key=lambda line: line.left_out)
        return best

    def _switches(self, turn: Turn, plan: Plan) -> Iterator[tuple[int, Switch]]:
        led = _lead(turn, plan.step)
        seconds = self._telling_cards(led) if self._solver.can_achieve(led, self._need) else []
        low, planned = self._low_card(led, plan.step), plan.steps[1:]
        for second in seconds:
            played = _reply(led, plan, second)
            if not self._solver.can_achieve(played, self._need):
                yield self._other_reply(led.after(second), plan)
                continue
            expected = self._expected_end(played)
            for fourth in _follows(played):
                end = played.after(fourth)
                # A switch is put down to the card that departs from the main line, or to the higher of two.
                is_seconds = second != low and (end == expected or fourth <= second)
                shortfall = self._shortfall(end, plan.after(second, fourth))
                if shortfall and (other := self._branch_line(end)).steps != planned:
                    seat, card = (led.seat, second) if is_seconds else (played.seat, fourth)
                    yield shortfall, Switch(seat, (card,), None, other)

    def _branch_line(self, turn: Turn) -> Plan:
        return self._lengthened(self._main_line(turn, _STEPS_IN_A_SWITCH), turn, _STEPS_IN_A_SWITCH)

    def _other_reply(self, third_to_play: Turn, plan: Plan) -> tuple[int, Switch]:
        solver = self._solver
        cards = solver.choices(third_to_play)
        reply = next(card for card in cards if solver.can_achieve(third_to_play.after(card), self._need))
        played = third_to_play.after(reply)
        end = self._expected_end(played)
        then = self._branch_line(end) if end and self._shortfall(end, plan.then) else None
        return self._stake(third_to_play), Switch(PARTNER[played.seat], third_to_play.trick[1:], reply, then)


def _follows(turn: Turn) -> list[Card]:
    return [card for card in turn.legal_cards() if card != NO_CARD]


def _card_to_lead(turn: Turn, step: Step) -> Card:
    return step.lead_from(turn.hand(step.leader), turn.hand(PARTNER[step.leader]))


def _can_take(turn: Turn, step: Step) -> bool:
    return _card_to_lead(turn, step) != NO_CARD


def _lead(turn: Turn, step: Step) -> Turn:
    return turn.after(_card_to_lead(turn, step))


def _reply(led: Turn, plan: Plan, second: Card) -> Turn:
    return led.after(second).after(plan.reply(led.hand(PARTNER[led.leader]), led.trick[0], second))
