"""A problem answered rightly at every step, for showing its answer where nobody has given one."""

from typing import NamedTuple

from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Grade, Json, Problem
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.explain.figures import Explanation, Figure


class Solution(NamedTuple):
    questions: list[Question]
    answer: str
    """In words."""
    explanation: Explanation


def scene_of(stored: Json) -> Figure:
    """As it is first asked."""
    question = drill_for(stored["drill"]).step(read_problem(stored), (), Solvers(bank_only=True))
    assert isinstance(question, Question)
    return question.scene


def solve(problem: Problem, solvers: Solvers) -> Solution:
    drill = drill_for(problem.drill)
    questions: list[Question] = []
    answers: list[str] = []
    while not isinstance(step := drill.step(problem, answers, solvers), Grade):
        questions.append(step)
        answers.append(drill.best_answer(problem, answers, solvers))
    return Solution(questions, step.right_answer, drill.explain(problem, answers, solvers))
