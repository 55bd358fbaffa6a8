"""What every suit drill says of its answer key. The verdict has given the best line's words already."""

from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.english import percent
from trainer.explain.figures import Paragraph
from trainer.explain.suits.morals import moral
from trainer.explain.suits.reasons import after_a_line, gains_and_losses, what_it_makes

_FAR_WORSE = 0.15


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
    return gains_and_losses(key.solver.layouts, best, worse, subject)


def tempting_line(key: AnswerKey) -> list[Paragraph]:
    """The best line against the one that a player would really try."""
    return [
        Paragraph(
            after_a_line(
                f"{_label(key, rival)} ({key.goal.figure(rival.value)}): {rival.words}", gains_on(key, rival)
            )
        )
        for rival in key.lines[1:2]
    ]


def _label(key: AnswerKey, rival: Candidate) -> str:
    return "Tempting, but worse" if key.best.value - rival.value < _FAR_WORSE else "The alternative"


def other_lines(
    key: AnswerKey, lines: tuple[Candidate, ...], yours: Candidate | None = None
) -> list[Paragraph]:
    return [
        Paragraph(
            f"{'Yours' if line is yours else 'Also worse'} ({key.goal.figure(line.value)}): {line.words}"
        )
        for line in sorted(lines, key=lambda line: -line.value)
    ]


def background(key: AnswerKey, shown: Candidate | None = None) -> list[Paragraph]:
    """`shown` is the one of the best lines that the verdict gives."""
    equals = [f"Just as good: {line.words}" for line in key.best_lines if line != (shown or key.best)]
    rival = key.lines[1].line if key.lines[1:] else None
    rule = "" if key.goal.matchpoints else moral(key.solver, key.goal, key.best.line, rival)
    return [Paragraph(text) for text in (*equals, *key.remarks, rule) if text]
