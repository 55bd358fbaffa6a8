"""What every suit drill says of its answer key. The verdict has given the best line's words already."""

import re
from dataclasses import replace
from fractions import Fraction

from trainer.bridge.suits.comparison import matchpoint_score
from trainer.bridge.suits.lines.classify import is_safety_play
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import DUCK_A_ROUND
from trainer.bridge.suits.lines.steps import Kind
from trainer.bridge.suits.solver import MOST_TRICKS
from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.drills.suits.conditioned import Usual
from trainer.drills.suits.generate import NO_CHANGE, places_change_the_line
from trainer.drills.suits.teachable import is_far_fetched
from trainer.english import percent
from trainer.explain.figures import Paragraph
from trainer.explain.suits.faults.fault import fault_of_line
from trainer.explain.suits.goal import Goal
from trainer.explain.suits.ideas.idea import idea_of
from trainer.explain.suits.ideas.known import (
    marked_cards,
    other_conditions,
    places_change_nothing,
    vacant_places,
)
from trainer.explain.suits.ideas.point import Point, Topic
from trainer.explain.suits.reasons import after_a_line, gains_and_losses, what_it_makes, where_it_gains

_FOR_THE_CONTRACT = "At teams the contract comes before an overtrick."
_FOR_THE_OVERTRICK = (
    "At pairs, risk the contract: this line beats the safety play more often than it loses to it."
)
_FAR_WORSE = 0.15


def why_it_works(key: AnswerKey, line: Candidate | None = None, subject: str = "The line") -> str:
    """What is known that bears on a best line, its idea, and then what it makes."""
    return " ".join([*clues(key), idea_and_worth(key, line, subject)])


def idea_and_worth(
    key: AnswerKey, line: Candidate | None = None, subject: str = "The best line", fault: Point | None = None
) -> str:
    """At matchpoints there is an idea only if the line also takes most tricks, as the ideas count tricks."""
    solver, line = key.solver, line or key.best
    has_one = not key.goal.matchpoints or solver.layouts.value(line.line.results) == solver.value(MOST_TRICKS)
    idea = key.idea or (idea_of(solver, key.goal.target, line.line).beside(fault) if has_one else "")
    return " ".join(filter(None, (_scoring(key), idea, worth(key, line, subject))))


def clues(key: AnswerKey) -> list[str]:
    """What is known besides the cards, where it bears on the play."""
    solver = key.solver
    said, others = marked_cards(solver), other_conditions(solver)
    said += others if others and _conditions_matter(key) else []
    if places_change_the_line(solver, key.goal.target):
        return [*said, vacant_places(solver, key.best.line)]
    return said


def _conditions_matter(key: AnswerKey) -> bool:
    return bool(Usual.of(key.solver, Goal(key.goal.target)).loses)


def bears_on_the_clues(fault: Point) -> bool:
    """A play that was only hasty, or wasted a card, may have read them rightly."""
    return not fault.topic & (Topic.HURRY | Topic.LOW_LEAD | Topic.RUN | Topic.GUARD | Topic.TWO_LEADS)


def _scoring(key: AnswerKey) -> str:
    """What the form of scoring has to do with it."""
    if not key.contract:
        return ""
    solver, layouts = key.solver, key.solver.layouts
    safe = solver.best_line(key.contract.need)
    if key.goal.target:
        return _FOR_THE_CONTRACT * (solver.value(None) > layouts.value(safe))
    is_bolder = layouts.value(key.best.line.results & solver.wanted(key.contract.need)) < solver.value(
        key.contract.need
    )
    return _FOR_THE_OVERTRICK * (
        is_bolder and matchpoint_score(layouts, key.best.line.results, safe) > Fraction(1, 2)
    )


def worth(key: AnswerKey, line: Candidate | None = None, subject: str = "It") -> str:
    """What a best line makes, and when."""
    if key.field == 0:
        return "Here the field is right: any other line loses to it more often than it wins."
    if key.goal.matchpoints:
        return f"{subject} scores {percent(key.best.value)} of a top against the field."
    return what_it_makes(key.solver.layouts, key.goal, (line or key.best).line.results, subject)


def for_goal(key: AnswerKey, text: str) -> str:
    return f"For {key.goal.title}: {text}"


def gains_on(
    key: AnswerKey,
    other: Candidate,
    subject: str = "The best line",
    its_name: str = "This one",
    fault: Point | None = None,
) -> str:
    """After the fault, if one is given."""
    wanted = key.solver.wanted(key.goal.target)
    best, worse = (replace(each.line, results=each.line.results & wanted) for each in (key.best, other))
    said = gains_and_losses(key.solver.layouts, best, worse, (subject, its_name), fault)
    return f"{fault.words} {said}".lstrip() if fault else said


def as_a_choice(key: AnswerKey, line: Candidate) -> str:
    """A duck has the name that the best line gives it. Two names would seem to be two different plays."""
    best = key.best.line.brief
    plain = re.sub(r"^Lead low from \w+ and duck", DUCK_A_ROUND.capitalize(), line.line.brief)
    return plain if DUCK_A_ROUND in best.lower() and plain != best else line.line.brief


def tempting_line(key: AnswerKey, names_the_goal: bool = False) -> list[Paragraph]:
    """The best line against the one that a player would really try, if there is one."""
    if not key.lines[1:] or is_far_fetched(key, rival := key.lines[1]):
        return []
    costs_an_entry = key.solver.start.limits.costs_an_entry
    best_crosses, rival_crosses = (
        any(costs_an_entry(s.leader) for s in c.line.steps[:1]) for c in key.lines[:2]
    )
    if not rival.line.is_plain or (rival_crosses and not best_crosses):
        return []
    if any(step.kind is Kind.OVERTAKE_HONOUR for step in rival.line.steps):
        return []  # Its figure would rest on not overtaking after a discard.
    goal = f" for {key.goal.title}" * names_the_goal
    is_near = key.best.value - rival.value < _FAR_WORSE
    if not is_near and _is_a_straw_man(key, rival):
        return []
    label = f"Tempting{goal}, but worse" if is_near else f"Worse{goal}"
    text = f"{label} ({_figure(key, rival)}): {as_a_choice(key, rival)}"
    fault = fault_of_line(key.solver, key.goal.target, key.best.line, rival.line)
    is_new = fault and fault.topic not in idea_of(key.solver, key.goal.target, key.best.line).topics
    told = Point("", tells_both_sides=True) if fault and fault.tells_both_sides else None
    return [Paragraph(after_a_line(text, gains_on(key, rival, fault=fault if is_new else told)))]


def _is_a_straw_man(key: AnswerKey, rival: Candidate) -> bool:
    """Of a line that is far worse: it needs a condition, runs a lone card, or loses half of the chance."""
    start = key.solver.start
    is_lone = any(step.kind is Kind.RUN and start.stands_alone(step.card) for step in rival.line.steps)
    return is_lone or rival.line.has_a_condition or 2 * rival.value < key.best.value


def other_lines(key: AnswerKey, lines: tuple[Candidate, ...]) -> list[Paragraph]:
    ranked = sorted(lines, key=lambda line: -line.value)
    return [Paragraph(f"Worse ({_figure(key, line)}): {as_a_choice(key, line)}") for line in ranked]


def _figure(key: AnswerKey, rival: Candidate) -> str:
    """With digits enough to differ from the best line's."""
    figure, best = (key.goal.figure(each.value) for each in (rival, key.best))
    return (
        key.goal.figure(rival.value, 3) if figure == best else figure
    ) + " of a top" * key.goal.matchpoints


def worse_lines(key: AnswerKey) -> list[Paragraph]:
    tempting = tempting_line(key)
    return [*tempting, *other_lines(key, key.lines[1 + len(tempting) :])]


def background(
    key: AnswerKey, shown: Candidate | None = None, names_the_goal: bool = False
) -> list[Paragraph]:
    """`shown` is the one of the best lines that the verdict gives."""
    goal = f" for {key.goal.title}" * names_the_goal
    given = (shown or key.best).line
    others = (each.line for each in key.best_lines if each.line != given and "eight" not in each.words)
    remarks = [places_change_nothing(key.solver) if each == NO_CHANGE else each for each in key.remarks]
    if (idle := other_conditions(key.solver)) and not _conditions_matter(key):
        remarks[:1] = [" ".join([*idle, *remarks[:1]])]
    others = (line for line in others if not any(line.brief in each for each in remarks))
    equals = [f"Just as good{goal}: {line.brief}{_instead(key, line, given)}" for line in others]
    return [Paragraph(text) for text in (*remarks, _safety_play(key, goal), *equals) if text]


def _instead(key: AnswerKey, line: Line, given: Line) -> str:
    """Lines that tie may win on different layouts."""
    wanted = key.solver.wanted(key.goal.target)
    pair = line.results & wanted, given.results & wanted
    gains, losses = (where_it_gains(key.solver.layouts, *each) for each in (pair, pair[::-1]))
    if gains and key.solver.layouts.mirrored(pair[1]) == pair[0]:
        return " It needs the same luck with the other defender, so the choice is a pure guess."
    return gains and losses and f" It gains {gains}, but loses {losses}."


def _safety_play(key: AnswerKey, named: str) -> str:
    solver, goal = key.solver, key.goal
    if not (goal.target and solver.conditions.limits.is_free and is_safety_play(solver, goal.target)):
        return ""
    return f"The best line{named} is a safety play: it gives up some chance of {Goal(goal.target + 1).title}."
