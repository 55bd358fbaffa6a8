"""What every suit drill says of its answer key. The verdict has given the best line's words already."""

from trainer.bridge.suits.lines.steps import Kind
from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.english import percent
from trainer.explain.figures import Paragraph
from trainer.explain.suits.morals import moral
from trainer.explain.suits.reasons import after_a_line, gains_and_losses, what_it_makes

_FAR_WORSE = 0.15
_NEARLY_AS_GOOD = 0.02


def worth(key: AnswerKey, line: Candidate | None = None, subject: str = "It") -> str:
    """What a best line makes, and when."""
    if key.field == 0:
        return f"{subject} is the field's own line, so it scores an average."
    if key.goal.matchpoints:
        return f"{subject} scores {percent(key.best.value)} against the field."
    return what_it_makes(key.solver.layouts, key.goal, (line or key.best).line.results, subject)


def gains_on(key: AnswerKey, other: Candidate, subject: str = "The best line") -> str:
    wanted = key.solver.wanted(key.goal.target)
    best, worse = (each.line.results & wanted for each in (key.best, other))
    return gains_and_losses(key.solver.layouts, best, worse, subject, whole_lines=True)


def tempting_line(key: AnswerKey, names_the_goal: bool = False) -> list[Paragraph]:
    """The best line against the one that a player would really try, if there is one."""
    if not key.lines[1:] or _is_far_fetched(key, rival := key.lines[1]):
        return []
    goal = f" for {key.goal.title}" * names_the_goal
    is_near = key.best.value - rival.value < _FAR_WORSE
    label = f"Tempting{goal}, but worse" if is_near else f"The alternative{goal}"
    text = f"{label} ({key.goal.figure(rival.value)}): {rival.words}"
    return [Paragraph(after_a_line(text, gains_on(key, rival)))]


def _is_far_fetched(key: AnswerKey, rival: Candidate) -> bool:
    """With entries to spare, nobody ducks where the best line does not, unless it is nearly as good."""
    ducks, best_ducks = (
        any(step.kind is Kind.DUCK for step in each.line.steps) for each in (rival, key.best)
    )
    is_needless = ducks and not best_ducks and key.conditions.limits.is_free
    return is_needless and key.best.value - rival.value > _NEARLY_AS_GOOD


def other_lines(
    key: AnswerKey, lines: tuple[Candidate, ...], yours: Candidate | None = None
) -> list[Paragraph]:
    return [
        Paragraph(
            f"{'Yours' if line is yours else 'Also worse'} ({key.goal.figure(line.value)}): {line.words}"
        )
        for line in sorted(lines, key=lambda line: -line.value)
    ]


def worse_lines(key: AnswerKey) -> list[Paragraph]:
    tempting = tempting_line(key)
    return [*tempting, *other_lines(key, key.lines[1 + len(tempting) :])]


def background(
    key: AnswerKey, shown: Candidate | None = None, with_moral: bool = True, names_the_goal: bool = False
) -> list[Paragraph]:
    """`shown` is the one of the best lines that the verdict gives."""
    goal = f" for {key.goal.title}" * names_the_goal
    equals = [f"Just as good{goal}: {line.words}" for line in key.best_lines if line != (shown or key.best)]
    rival = key.lines[1].line if key.lines[1:] else None
    rule = "" if key.goal.matchpoints or not with_moral else moral(key.solver, key.goal, key.best.line, rival)
    return [Paragraph(text) for text in (*equals, *key.remarks, rule) if text]
