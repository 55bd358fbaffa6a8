"""What every suit drill says of its answer key. The verdict has given the best line's words already."""

import re
from dataclasses import replace

from trainer.bridge.suits.cards import NEXT_SEAT, PARTNER, SEAT_NAMES
from trainer.bridge.suits.lines.classify import is_safety_play
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import DUCK_A_ROUND
from trainer.bridge.suits.lines.steps import Kind
from trainer.bridge.suits.solver import MOST_TRICKS
from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.drills.suits.clues import clues, idle_clue, scoring, what_the_count_weighs
from trainer.drills.suits.generate import NO_CHANGE, NOTHING_IS_KNOWN
from trainer.drills.suits.teachable import is_far_fetched
from trainer.english import percent
from trainer.explain.figures import Paragraph
from trainer.explain.suits.faults.fault import fault_of_line
from trainer.explain.suits.goal import Goal
from trainer.explain.suits.ideas.idea import Idea, idea_of
from trainer.explain.suits.ideas.point import Point
from trainer.explain.suits.reasons import after_a_line, gains_and_losses, what_it_makes, where_it_gains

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
    idea = idea_of(solver, key.goal.target, line.line) if has_one and not key.idea else Idea()
    makes = worth(key, line, subject)
    if any(point.tells_when for point in idea.points):
        makes = f"{subject} makes {key.goal.title} {percent(line.value)} of the time."
    return " ".join(filter(None, ("" if fault else scoring(key), key.idea or idea.beside(fault), makes)))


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
    idle = idle_clue(key)
    told = (NO_CHANGE, NOTHING_IS_KNOWN) if idle else NO_CHANGE
    remarks = [idle, *(each for each in key.remarks if not each.startswith(told))]
    if weighed := what_the_count_weighs(key):
        remarks = [f"{each} {weighed}" if each.startswith(NOTHING_IS_KNOWN) else each for each in remarks]
    others = (line for line in others if not any(line.brief in each for each in remarks))
    equals = [f"Just as good{goal}: {line.brief}{_instead(key, line, given)}" for line in others]
    return [Paragraph(text) for text in (*remarks, _safety_play(key, goal), *equals) if text]


def _instead(key: AnswerKey, line: Line, given: Line) -> str:
    """Lines that tie may win on different layouts."""
    wanted = key.solver.wanted(key.goal.target)
    pair = line.results & wanted, given.results & wanted
    gains, losses = (where_it_gains(key.solver.layouts, *each) for each in (pair, pair[::-1]))
    if gains and key.solver.layouts.mirrored(pair[1]) == pair[0]:
        return " It copes with the same holdings in the opposite hand, so choosing between them is a guess."
    ours, theirs = line.first_try, given.first_try
    if (
        not (gains or losses)
        and ours
        and theirs
        and (ours.card, ours.leader) == (theirs.card, PARTNER[theirs.leader])
        and Kind.TOWARDS not in (ours.kind, theirs.kind)
    ):
        return f" That finesses through {SEAT_NAMES[NEXT_SEAT[ours.leader]]} instead."
    return gains and losses and f" It gains {gains}, but loses {losses}."


def _safety_play(key: AnswerKey, named: str) -> str:
    solver, goal = key.solver, key.goal
    if not (goal.target and solver.conditions.limits.is_free and is_safety_play(solver, goal.target)):
        return ""
    safest, more = solver.best_line(goal.target), range(goal.target + 1, solver.holding.rounds + 1)
    given_up = next((n for n in more if solver.layouts.value(safest & solver.wanted(n)) < solver.value(n)), 0)
    return (
        f"The best line{named} is a safety play: it gives up some chance of {Goal(given_up).title}."
        if given_up
        else ""
    )
