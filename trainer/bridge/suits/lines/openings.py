"""The ways in which a player would begin a suit, and the most that each can lead to."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, Card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.follower import loudness, outcomes
from trainer.bridge.suits.lines.plan import Fate, Plan
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind, Step, is_honour, natural_steps
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.tree import Branch, Tree
from trainer.bridge.suits.turn import Turn

_MOST_STEPS = 3


class Opening(NamedTuple):
    """Steps that are taken while the defenders play low. After anything else declarer plays his best."""

    steps: tuple[Step, ...]
    ignores_honours: bool = False
    """Whether he carries on even when an honour falls under a winner."""
    even_when_settled: bool = False
    """Whether he carries on where it no longer matters, so that the words give every step."""


class Opened(NamedTuple):
    """Every line that begins with an opening."""

    solver: Solver
    wanted: Results
    fixed: dict[Turn, Step]
    tree: Tree

    def best(self, least: Fraction) -> Results | None:
        """The results of the best of them, if it is worth this much."""
        value = self.solver.layouts.value
        if value(self.tree.ceiling & self.wanted) < least:
            return None
        results = self.solver.best_of([self.tree], self.wanted).results & self.wanted
        return results if value(results) >= least else None


def natural_openings(solver: Solver, target: Target) -> list[Opening]:
    """The shortest first."""
    return sorted(_openings(solver, target, (), solver.start), key=lambda opening: len(opening.steps))


def opened(solver: Solver, target: Target, opening: Opening) -> Opened:
    fixed: dict[Turn, Step] = {}

    def is_low(turn: Turn, card: Card) -> bool:
        is_lowest = card in turn.unseen.groups[:1]
        return opening.ignores_honours or is_lowest or not is_honour(solver.layouts, card)

    def goes_on(turn: Turn, step: Step) -> bool:
        can = not turn.is_over and bool(step.lead_at(turn))
        return can and (
            bool(turn.unseen.cards) if opening.even_when_settled else not solver.is_settled(turn, target)
        )

    def branches(turn: Turn, steps: tuple[Step, ...]) -> Iterator[Branch]:
        if turn != solver.start and not (steps and goes_on(turn, steps[0])):
            yield solver.branch(turn)
            return
        fixed[turn] = step = steps[0]
        led = turn.after(step.lead_at(turn))
        for second in led.legal_cards():
            played = led.after(second)
            if second == NO_CARD or second > step.card > NO_CARD or not is_low(turn, second):
                yield solver.branch(played)
                continue
            played = played.after(Plan(step).reply(played))
            for fourth in played.legal_cards():
                is_usual = fourth != NO_CARD and (fourth > step.card or is_low(played, fourth))
                yield from branches(played.after(fourth), steps[1:] if is_usual else ())

    tree = Tree.of(list(branches(solver.start, opening.steps)))
    return Opened(solver, solver.wanted(target), fixed, tree)


def _openings(solver: Solver, target: Target, before: tuple[Step, ...], turn: Turn) -> Iterator[Opening]:
    rounds_left = max(len(turn.north), len(turn.south))
    for step in natural_steps(turn, may_lose_a_trick=target is None or target - turn.won < rounds_left):
        if step.kind is Kind.CASH and before and _could_repeat(turn, before[-1]):
            continue
        if step.kind is Kind.DUCK and before and before[-1].kind in (Kind.DUCK, Kind.FINESSE):
            continue
        steps = (*before, step)
        yield Opening(steps)
        only_cashed = all(each.kind in WINNERS for each in steps)
        if only_cashed and len(steps) > 1:
            yield Opening(steps, ignores_honours=True)
        if len(steps) < _MOST_STEPS and (only_cashed or len(steps) == 1):
            after = expected_after(turn, step)
            if after and not after.is_over and not solver.is_settled(after, target):
                yield from _openings(solver, target, steps, after)


def _could_repeat(turn: Turn, finesse: Step) -> bool:
    """Nobody goes back to the drop after a finesse has worked, while he holds an equal of the same card."""
    levels = turn.unseen.levels
    return (
        finesse.kind in (Kind.FINESSE, Kind.RUN)
        and turn.won > 0
        and sum(card > finesse.card for card in turn.unseen.cards) == 1
        and any(levels[card] == levels[finesse.card] for card in turn.north + turn.south)
    )


def expected_after(turn: Turn, step: Step) -> Turn | None:
    """A finesse leaves a decision when it loses, or, against one card, when it holds."""
    plan = Plan(step)
    reached = outcomes(plan, [turn])
    against = sum(card > step.card for card in turn.unseen.cards)
    fate = Fate.LOSES if step.kind in FINESSES and against > 1 else Fate.HOLDS
    plays = [seen for seen in reached if plan.fate(seen) is fate] or list(reached)
    return reached[min(plays, key=loudness)][0] if plays else None
