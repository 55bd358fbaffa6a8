"""What a verdict recalls of its question: only what is no longer to be seen."""

from trainer.drills.contract import Drill, Grade, Problem
from trainer.drills.questions import Choices, Estimate, Question
from trainer.explain.figures import BoardDiagram, SuitDiagram
from trainer.learning.verdict import Verdict


def answer_given(question: Question, answer: str, grade: Grade) -> str:
    """Empty where the verdict tells it already, as that of a board or of a played suit always does."""
    reply = question.reply
    if isinstance(reply, Estimate):
        given = reply.spelt(answer)
        is_told = grade.headline.startswith((f"{given} ", f"{reply.read(answer):g} "))
    elif isinstance(reply, Choices) and not isinstance(question.scene, BoardDiagram):
        given = reply.read(answer).label
        # A right line is offered without its exceptions, which the verdict adds.
        is_shortened = grade.right_answer.startswith(f"{given} ")
        is_told = is_shortened if grade.verdict is Verdict.RIGHT else len(reply.options) == 2
    else:
        return ""
    return "" if is_told or given == grade.right_answer else given


def skill_line(drill: Drill, problem: Problem) -> str:
    """It now gives nothing away."""
    title, skill = drill.listing.title, drill.listing.skill_title(problem.skill)
    level = "" if drill.listing.is_facts else f" · level\u00a0{problem.level}"
    return (skill if skill.startswith(title) else f"{title} · {skill}") + level


def question_asked(question: Question) -> str:
    """Empty where its diagram states it."""
    return "" if _is_in_diagram(question) else f"{question.story} {question.prompt}".strip()


def _is_in_diagram(question: Question) -> bool:
    if isinstance(question.scene, SuitDiagram):
        # A choice of lines may be scored against the field's, which no diagram shows.
        return not isinstance(question.reply, Choices)
    return isinstance(question.scene, BoardDiagram)
