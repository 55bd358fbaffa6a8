"""The trick on which a worse play leaves the right one, and the layouts that this wins and loses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from trainer.bridge.suits.cards import EAST, NORTH, PARTNER, SOUTH, WEST, Card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.contrast import Lie, Lies, Study
from trainer.bridge.suits.lines.follower import outcomes
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.openings import expected_after
from trainer.bridge.suits.lines.plan import Fate, Plan
from trainer.bridge.suits.lines.steps import Kind, Step, as_played, is_winner, steps_from_the_top
from trainer.bridge.suits.lines.usual import line_opening_with
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.turn import Turn

_MOST_STEPS = 3
A_FAIR_SHARE = 0.2


@dataclass(frozen=True)
class Parting:
    solver: Solver
    target: Target
    turn: Turn
    """Before the trick."""
    right: Step
    wrong: Step
    gained: Results
    lost: Results
    """By the right play."""
    plan: Plan | None = None
    """The right line from this trick on, where it is known."""
    gone: str = ""
    """The defenders' ranks that have been played, where it is known which of equal cards they were."""
    dealt: Lie | None = None
    """What the defenders really had left, where the cards were played."""
    is_unfinished: bool = False
    """Whether second hand's card hid how the wrong lead would have been followed up."""
    second_hand: str = ""
    """The rank that he had played to this trick, where the wrong card was third hand's."""
    cards_played: Sequence[Card] = ()
    """Declarer's two in that trick, where it was played. A step names the highest of equals."""
    follows_a_slip: bool = False
    """Whether an earlier trick of the wrong line had already cost something."""

    @cached_property
    def _guessed(self) -> Results:
        """Gains that the other play matches with the defenders' cards exchanged. They are no reason."""
        layouts = self.solver.layouts
        if layouts.weights != layouts.weights[::-1] or self.turn != self.solver.start:
            return 0
        guessed = self.gained & layouts.mirrored(self.lost)
        return guessed | layouts.mirrored(guessed)

    @cached_property
    def gains(self) -> Lies:
        return self._lies(self.gained & ~self._guessed)

    @cached_property
    def losses(self) -> Lies:
        return self._lies(self.lost & ~self._guessed)

    @cached_property
    def every_lie(self) -> Lies:
        return self._lies(self.solver.layouts.possible)

    @property
    def cost(self) -> float:
        return self.gains.chance - self.losses.chance

    @property
    def round(self) -> int:
        start = self.solver.start
        return 1 + max(len(start.hand(seat)) - len(self.turn.hand(seat)) for seat in (NORTH, SOUTH))

    @property
    def later(self) -> list[Step]:
        """Every step that the right line may take afterwards."""
        return [part.step for part in self.plan.parts()][1:] if self.plan else []

    def played_by(self, seat: str) -> str:
        """The ranks that a defender has played, each as the highest of its equals."""
        layouts, turn = self.solver.layouts, self.turn
        played = ""
        for group, west in zip(layouts.groups, layouts.west_holds(turn.west_played), strict=True):
            gone = len(group.ranks) - turn.unseen.cards.count(group.card)
            played += group.ranks[0] * (west if seat == WEST else gone - west)
        return played

    def _lies(self, results: Results) -> Lies:
        """Those that fit the cards seen, each with the cards that the defenders still hold."""
        layouts, turn = self.solver.layouts, self.turn
        left = [
            "".join(rank for rank in group.ranks if rank not in self.gone)[
                : turn.unseen.cards.count(group.card)
            ]
            for group in layouts.groups
        ]

        def lie(layout: int) -> Lie:
            shares = list(zip(left, layouts.west_holds(layout - turn.west_played), strict=True))
            west = "".join(ranks[:held] for ranks, held in shares)
            return {WEST: west, EAST: "".join(ranks[held:] for ranks, held in shares)}

        return Lies(
            tuple(
                (lie(each), layouts.weights[each] / layouts.total)
                for each in layouts.all_possible()
                if turn.layouts >> each & 1 and layouts.tricks(results, each)
            )
        )


def partings(solver: Solver, target: Target, best: Line, other: Line) -> Iterator[Parting]:
    """Each of the other line's first few tricks that gives up a fair share of what it loses."""
    wanted, value = solver.wanted(target), solver.layouts.value
    top = value(best.results & wanted)
    loss = top - value(other.results & wanted)
    steps, taught, line = _spelt_out(solver, other), _spelt_out(solver, best), best
    for place, wrong in enumerate(steps):
        turn, rights = Study(solver, target, line).turn_before(place), _spelt_out(solver, line)[place:]
        if not (turn and rights and wrong.lead_at(turn)):
            return
        if _is_same(turn, right := rights[0], wrong):
            continue
        after = line_opening_with(solver, target, steps[: place + 1])
        ours, theirs = line.results & wanted, after.results & wanted
        if value(theirs) - (top - loss) < A_FAIR_SHARE * loss:
            theirs = other.results & wanted  # It may go on differently, and all but as well.
        # After an earlier slip, the right play is a lesson only if it is the best line's too.
        agrees = value(ours) == top or any(_is_same(turn, right, step) for step in taught[place:][:1])
        if agrees and value(ours) - value(theirs) >= A_FAIR_SHARE * loss > 0:
            plans = list(line.plan.main_line())[place:] if line.plan else []
            gained = ours & ~theirs & best.results & ~other.results
            if place:
                turn = _where_it_matters(solver, line, place, gained, (right, wrong)) or turn
            pair = as_played(right, [turn]), as_played(wrong, [turn])
            plan, has_slipped = next(iter(plans), None), value(ours) < top
            yield Parting(
                solver, target, turn, *pair, gained, theirs & ~ours, plan, follows_a_slip=has_slipped
            )
        line = after


def _where_it_matters(
    solver: Solver, line: Line, place: int, gained: Results, steps: Sequence[Step]
) -> Turn | None:
    """Of the ways in which the trick before may have gone, the one that leaves most to gain."""
    before, plan = Study(solver, None, line).turn_before(place - 1), Plan(_spelt_out(solver, line)[place - 1])
    reached = outcomes(plan, [before] if before else [])
    turns = (turn for seen, (turn,) in reached.items() if plan.fate(seen) is not Fate.NOT_TRIED)
    playable = (turn for turn in turns if all(step.lead_at(turn) for step in steps))
    return max(playable, key=lambda turn: solver.layouts.weight(solver.fitting(turn, gained)), default=None)


def _spelt_out(solver: Solver, line: Line) -> Sequence[Step]:
    """The first tricks, with those that are played from the top."""
    steps: list[Step] = []
    turn: Turn | None = solver.start
    while turn and not turn.is_over and len(steps) < _MOST_STEPS:
        step = (line.steps[len(steps) :] or steps_from_the_top(turn))[0]
        steps.append(step)
        turn = expected_after(turn, step) if step.lead_at(turn) else None
    return steps


def _is_same(turn: Turn, one: Step, other: Step) -> bool:
    """Equal cards from the same hands. A winner is the same whether it is led or led to."""
    levels = turn.unseen.levels
    if one.kind is other.kind is Kind.DUCK:
        return True
    holders = [step.leader if step.lead == step.card else PARTNER[step.leader] for step in (one, other)]
    is_alike = one.leader == other.leader or is_winner(turn, one.card)
    return is_alike and holders[0] == holders[1] and levels[one.card] == levels[other.card]
