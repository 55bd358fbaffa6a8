"""Which problems are fit to set: those whose line, reason and rival can all be put as a book would."""

import re
from dataclasses import replace
from itertools import pairwise

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.classes.when import layouts_gained, when_it_gains, when_it_works
from trainer.bridge.suits.lines.classify import falling_pair
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import TOP_HONOURS, sentence
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind, is_honour
from trainer.bridge.suits.solver import Solver, Target
from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.explain.suits.faults.fault import fault_of_line
from trainer.explain.suits.ideas.idea import idea_of

_MOST_WORDS = 30
_NEARLY_AS_GOOD = 0.02
_WORTH_A_DEEP_FINESSE = 0.1


def is_natural(line: Line) -> bool:
    """Whether a player would say it in one breath: one condition at most, and no play to an eight."""
    if not line.plan or not line.is_plain or len(line.words.split()) > _MOST_WORDS:
        return False
    parts = list(line.plan.parts())
    exceptions = [step for part in parts for case in part.cases if case.plan for step in case.plan.steps]
    return (
        len(re.findall(r"\bif\b", line.brief.lower())) < 2
        and not (exceptions and sum(step.kind in FINESSES for step in line.steps) > 2)
        and not re.search("either defender plays|from the top; otherwise", line.words)
        and not re.search(r"round, (finesse|lead towards) the \w+ (next|again)", line.brief)
        and not re.search(r"the (eight|seven|six|five)\b", line.words)
        and not re.search(r"(drops|plays) the nine|covers[^.]*, cover", line.words)
        and all(step.kind is not Kind.DUCK for step in exceptions)
        and all(step.kind is not Kind.TOWARDS or step.card >= TEN for step in exceptions)
    )


def has_a_reason(solver: Solver, target: Target, line: Line) -> bool:
    """Whether an idea explains this best line, and the layouts that it needs are plain to tell."""
    kinds, hand = [step.kind for step in line.steps], solver.start.hand
    if kinds[:2] == [Kind.CASH] * 2 and len(hand(line.steps[1].leader)) == 2 < len(
        hand(line.steps[0].leader)
    ):
        return False  # Any player would begin with the doubleton honour.
    if any(one in FINESSES and other is Kind.CASH for one, other in pairwise(kinds)):
        return False  # No idea says which winner must follow a finesse.
    parts = line.plan.parts() if line.plan else ()
    if any(part.cases and part.step.kind in WINNERS for part in parts) and not (
        line.plan and falling_pair(solver, line.plan)
    ):
        return False  # Only restricted choice explains a change of plan when a card falls.
    return bool(idea_of(solver, target, line).words) and is_plainly_told(solver, target, line)


def is_plainly_told(solver: Solver, target: Target, line: Line) -> bool:
    when = when_it_works(solver.layouts, line.results, target) if target else None
    if not when:
        return not target
    # "East has Kx" may only be a way of saying that West has the other honours, which is the real point.
    honours = sum(is_honour(solver.layouts, group.card) * len(group.ranks) for group in solver.layouts.groups)
    hides_the_point = honours > 2 and re.search(
        r"bare \w+ or \w+, " if when.fails else r"has [AKQ]x", when.clause()
    )
    return when.is_plain and not hides_the_point


def with_natural_rivals(key: AnswerKey) -> AnswerKey | None:
    """Only the lines that a player might choose and whose fault can be told, the most tempting among them."""
    solver, target, best = key.solver, key.goal.target, key.best.line
    rivals: list[Candidate] = []
    for line in key.lines[1:]:
        is_new = not any(_reads_like(line.line, other.line) for other in (key.best, *rivals))
        # Two rivals with a condition each are hard to tell apart.
        is_new &= not (line.line.has_a_condition and any(other.line.has_a_condition for other in rivals))
        # One that begins like an equal line goes wrong against that, and not against the best.
        starts = [each.line.steps[:1] for each in key.best_lines]
        is_new &= line.line.steps[:1] == starts[0] or line.line.steps[:1] not in starts
        if is_new and is_natural(line.line) and not is_far_fetched(key, line):
            if fault_of_line(solver, target, best, line.line) and _is_plainly_worse(key, line):
                rivals.append(line)
            elif not rivals:
                return None
    if not (rivals and idea_of(solver, target, best).is_whole):
        return None
    others = (line for line in key.equals if line.line.brief != best.brief and is_natural(line.line))
    equals = (line for line in others if idea_of(solver, target, line.line).is_whole)
    return replace(key, lines=(key.best, *rivals), equals=tuple(equals))


def _reads_like(line: Line, other: Line) -> bool:
    """Whether it takes the same steps, and differs only by a condition."""
    cards, others = ([step.card for step in each.steps] for each in (line, other))
    covered = [part.step for part in other.plan.parts()] if other.plan and other.plan.cases else []
    is_its_exception = other.steps == line.steps[:1] and covered == line.steps
    only_cash = line.only_cashes and other.only_cashes
    if only_cash and (len(line.steps) > 2 or sentence(TOP_HONOURS) in (line.brief, other.brief)):
        return True
    return line.brief == other.brief or is_its_exception or (line.has_a_condition and cards == others)


def _is_plainly_worse(key: AnswerKey, rival: Candidate) -> bool:
    """Whether the layouts that part it from the best line are plain to tell, both ways."""
    layouts, pair = key.solver.layouts, (key.best.line.results, rival.line.results)
    found = (when_it_gains(layouts, *each) for each in (pair, pair[::-1]) if layouts_gained(layouts, *each))
    return all(found)


def is_far_fetched(key: AnswerKey, rival: Candidate) -> bool:
    """With entries to spare nobody lays down a lone honour, or ducks or finesses deeply at a great cost."""
    if key.conditions.limits.counts_entries:
        return False
    start, loss = key.solver.start, key.best.value - rival.value
    steps, best = rival.line.steps, key.best.line.steps
    if any(step.kind is Kind.FORCE and len(start.equals(step.card)) == 1 for step in steps[:1]):
        return True
    if any(step.kind is Kind.FORCE and start.stands_alone(step.card) for step in steps):
        return True
    if any(step.kind is Kind.TOWARDS and step.card < TEN for step in steps):
        return True
    if (
        steps[:1]
        and steps[0].kind is Kind.FORCE
        and any(step.kind is Kind.FINESSE and step not in best for step in steps)
    ):
        return True  # It makes two mistakes, and neither would account for its cost.
    parts = rival.line.plan.parts() if rival.line.plan else ()
    if rival.line.has_a_condition and steps[:1] and steps[0].kind is Kind.DUCK:
        return True
    if rival.line.has_a_condition and all(part.step.kind in (*WINNERS, Kind.DUCK) for part in parts):
        return True  # The condition would only choose the order of the winners.
    # A reader would take "if it loses" to cover an honour from second hand, which it does not.
    if rival.line.plan and rival.line.plan.lost and (steps[0].kind, steps[0].card) == (Kind.TOWARDS, TEN):
        return True
    ducks, best_ducks = (any(step.kind is Kind.DUCK for step in each) for each in (steps, best))
    goes_deep, best_does = (
        any(step.kind in FINESSES and step.card < TEN for step in each[:1]) for each in (steps, best)
    )
    return (ducks and not best_ducks and loss > _NEARLY_AS_GOOD) or (
        goes_deep and not best_does and loss > _WORTH_A_DEEP_FINESSE
    )
