"""What every suit drill says of its answer key: the best line, the ranking and the idea."""

from trainer.bridge.suits.motifs import Motif
from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.english import percent
from trainer.explain.figures import Figure, Paragraph

_IDEAS = {
    Motif.FINESSE_OR_DROP: "Finesse or drop: compare the layouts in which the missing honour falls with "
    "those in which it is guarded and on the right side.",
    Motif.LEADING_TOWARDS: "Leading towards honours: make a defender play before you commit yours, so that "
    "his high cards catch only small ones.",
    Motif.DOUBLE_FINESSE: "Double finesse: with two cards to catch, finesse against both and keep the "
    "higher tenace for later.",
    Motif.SAFETY_PLAY: "Safety play: give up the best chance of an extra trick to guard against the "
    "layouts that would cost one you need.",
    Motif.DEEP_FINESSE: "Deep finesse: a low card that forces out a high honour promotes the rest, even "
    "when it loses the trick.",
    Motif.DUCKING: "Ducking: lose early, with small cards, a trick that you must lose anyway. A short "
    "honour may fall, and you see more before you commit yours.",
    Motif.RESTRICTED_CHOICE: "Restricted choice: a defender with two equal honours might have played "
    "either, so when one falls he is less likely to hold the other.",
}


def background(key: AnswerKey) -> list[Figure]:
    return [Paragraph(text) for text in (*key.remarks, _IDEAS[key.motif])]


def next_best(key: AnswerKey) -> list[Candidate]:
    """Empty where the best line has no rival."""
    return sorted(key.lines[1:], key=lambda line: -line.value)[:1]


def ranking(key: AnswerKey, yours: Candidate | None = None) -> list[Paragraph]:
    return [
        Paragraph(f"{key.goal.figure(line.value)}{' (yours)' if line is yours else ''}: {line.words}")
        for line in sorted(key.lines, key=lambda line: -line.value)
    ]


def best_line_and_worth(key: AnswerKey, is_named_already: bool = False) -> str:
    """The verdict on a wrong answer has just given the best line's words, so they are not repeated."""
    goal, value = key.goal, key.best.value
    subject = "The best line" if is_named_already else f"{key.best.words} That"
    if key.field == 0:
        return f"{subject} is the field's own{'' if is_named_already else ' line'}, so it scores an average."
    if goal.matchpoints:
        return f"{subject} scores {percent(value)} against the field."
    if goal.target is None:
        return f"{subject} takes {goal.figure(value)} on average."
    how_often = "however the cards lie" if value == 1 else f"{percent(value)} of the time"
    return f"{subject} makes {goal.title} {how_often}."
