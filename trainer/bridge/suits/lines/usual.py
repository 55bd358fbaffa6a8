"""What becomes of the line that is best with nothing stated, once there are conditions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce

from trainer.bridge.suits.cards import PARTNER, TEN
from trainer.bridge.suits.lines.follower import Follower
from trainer.bridge.suits.lines.line import Draft, Line
from trainer.bridge.suits.lines.openings import Opening, expected_after, opened
from trainer.bridge.suits.lines.phrases import in_turn, sentence, step_in_words
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.steps import LOW, Kind, Step, steps_from_the_top
from trainer.bridge.suits.lines.wording import plan_in_words
from trainer.bridge.suits.solver import Solver, Target

_MOST_STEPS = 3


def usual_steps(plain: Solver, target: Target, line: Line) -> tuple[Step, ...]:
    """The first tricks of a best line, with those that it plays from the top spelt out."""
    steps: tuple[Step, ...] = ()
    turn = plain.start
    while len(steps) < _MOST_STEPS and not turn.is_over:
        # Everybody knows to play the high cards from the short hand first.
        tops = sorted(steps_from_the_top(turn), key=lambda step: len(turn.hand(step.leader)))
        step = (line.steps[len(steps) :] or tops)[0]
        if steps and step.kind is Kind.FORCE and step.card < TEN:
            break
        # A later step may be meant for only some of the defenders' plays.
        if (
            not step.lead_at(turn)
            or opened(plain, target, Opening((*steps, step), even_when_settled=True)).best(
                plain.value(target)
            )
            is None
        ):
            break
        steps += (step,)
        if (after := expected_after(turn, step)) is None:
            break
        turn = after
    return steps


def within_reach(solver: Solver, steps: Sequence[Step]) -> Iterator[Step]:
    """As many of the steps as can be taken. A player leads low to a winner rather than cross to cash it."""
    turn = solver.start
    for step in steps:
        partner = PARTNER[step.leader]
        may_lead_low = partner in turn.leaders and not turn.limits.costs_an_entry(partner)
        if step.kind in (Kind.CASH, Kind.FORCE) and turn.limits.costs_an_entry(step.leader) and may_lead_low:
            step = Step(Kind.TO_WINNER if step.kind is Kind.CASH else Kind.TOWARDS, partner, LOW, step.lead)
        if not step.lead_at(turn):
            return
        yield step
        if (after := expected_after(turn, step)) is None:
            return
        turn = after


def line_opening_with(solver: Solver, target: Target, steps: Sequence[Step]) -> Line:
    """The best of the lines that begin so."""
    lines = opened(solver, target, Opening(tuple(steps), even_when_settled=True))
    if need := lines.best(Fraction(0)):
        plan = Draft.of(solver, need, fixed=lines.fixed).plan
        # The steps are said even where they leave nothing to play for: they are the fault.
        return Line(need, plan, plan_in_words(Follower(solver, need, lines.fixed), plan))
    plan = reduce(lambda then, step: Plan(step, then=then), reversed(steps[:-1]), Plan(steps[-1]))
    return Line(0, plan, sentence(in_turn([step_in_words(step) for step in steps])))
