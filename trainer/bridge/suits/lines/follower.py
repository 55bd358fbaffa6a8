"""Whether a plan, taken literally, keeps what a line needs.

The follower knows three rules and nothing else: third hand covers cheaply; when the plan stops, play from
the top; after a show-out every card is known.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from trainer.bridge.suits.cards import NO_CARD, PARTNER
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.plan import Plan, Seen
from trainer.bridge.suits.lines.steps import EIGHT, Step, steps_from_the_top
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.turn import Turn

Outcomes = dict[Seen, list[Turn]]
"""Where a trick leads, from some positions, for each pair of defenders' cards."""


class Follower:
    def __init__(self, solver: Solver, need: Results, fixed: Mapping[Turn, Step] | None = None) -> None:
        """`fixed` holds positions at which the step to take has been decided beforehand."""
        self.solver = solver
        self.need = need
        self.fixed = fixed or {}
        self.is_sound = cache(self._is_sound)
        self.is_live = cache(self._is_live)
        self.works = cache(self._works)
        self.works_regardless = cache(self._works_regardless)

    def stake(self, turn: Turn) -> int:
        """The weight of what is needed in the layouts that fit the cards seen."""
        return self.solver.layouts.weight(self.solver.fitting(turn, self.need))

    def works_in(self, plan: Plan | None, turns: Iterable[Turn]) -> bool:
        return all(self.works(plan, turn) for turn in turns)

    def live(self, turns: Iterable[Turn]) -> frozenset[Turn]:
        return frozenset(filter(self.is_live, turns))

    def routes(self, plan: Plan, turns: Iterable[Turn]) -> dict[Plan | None, frozenset[Turn]]:
        """The positions that still matter after the plan's first trick, under the plan that each is left."""
        routes: dict[Plan | None, frozenset[Turn]] = {}
        for seen, reached in outcomes(plan, turns).items():
            for rest in plan.after(seen):
                routes[rest] = routes.get(rest, frozenset()) | self.live(reached)
        return routes

    def _is_sound(self, turn: Turn) -> bool:
        """Whether any play at all from here keeps what is needed."""
        return self.solver.can_achieve(turn, self.need)

    def _is_live(self, turn: Turn) -> bool:
        """Whether it still matters what declarer does."""
        return turn in self.fixed or bool(self.solver.still_needed(turn, self.need))

    def _works(self, plan: Plan | None, turn: Turn) -> bool:
        if not self.is_live(turn):
            return True
        if turn.is_over or not self.is_sound(turn):
            return False
        if turn in self.fixed and (plan is None or plan.step != self.fixed[turn]):
            return False
        if plan is None:
            return all(self.works(Plan(step), turn) for step in steps_from_the_top(turn))
        led = plan.step.lead_at(turn)
        if not led or not self.is_sound(turn.after(led)):
            return False
        partner = turn.hand(PARTNER[plan.step.leader])
        if any(second in turn.unseen.groups and third not in partner for second, third in plan.replies):
            return False
        return all(
            self.is_sound(end) if end.void else all(self.works(rest, end) for rest in plan.after(seen))
            for seen, end in trick(Plan(plan.step, plan.replies), turn)
            # Where the defenders have no card left, their showing out is no reason to leave the plan.
            if seen[0] or not (turn.unseen.cards or turn in self.fixed)
        )

    def _works_regardless(self, plan: Plan | None, turn: Turn) -> bool:
        """The same for a declarer who takes no notice of a show-out."""
        if not self.is_live(turn):
            return True
        if turn.is_over or not self.is_sound(turn):
            return False
        if plan is None or not plan.step.lead_at(turn):
            plan = Plan(steps_from_the_top(turn)[0])
        ends = trick(Plan(plan.step, plan.replies), turn)
        return all(self.works_regardless(plan.after_regardless(seen), end) for seen, end in ends)


@lru_cache(maxsize=1 << 9)
def trick(plan: Plan, turn: Turn) -> list[tuple[Seen, Turn]]:
    """Every way that the plan's first trick can go, show-outs included."""
    ends = []
    led = turn.after(plan.step.lead_at(turn))
    for second in led.legal_cards():
        played = led.after(second)
        played = played.after(plan.reply(played))
        ends += [((second, fourth), played.after(fourth)) for fourth in played.legal_cards()]
    return ends


def outcomes(plan: Plan, turns: Iterable[Turn]) -> Outcomes:
    """Only where both defenders follow suit."""
    found: Outcomes = {}
    for turn in turns:
        for seen, end in trick(Plan(plan.step, plan.replies), turn):
            if NO_CARD not in seen:
                found.setdefault(seen, []).append(end)
    return found


def loudness(seen: Seen) -> tuple[int, int]:
    """How much the defenders' cards would catch a player's eye. Cards below the eight are all alike."""
    second, fourth = (max(card, EIGHT - 1) for card in seen)
    return max(second, fourth), second + fourth


def most_ordinary(turns: Iterable[Turn]) -> Turn:
    """The position in which the defenders have parted with their lowest cards."""
    return max(turns, key=lambda turn: (turn.unseen.cards[::-1], turn.west_played, turn.north, turn.south))
