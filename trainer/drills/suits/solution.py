"""A suit that is played card by card, as a question about its whole line: for paper, Anki and the Library."""

from collections.abc import Sequence

from trainer.drills.contract import Solution
from trainer.drills.questions import Cards, Question
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.explain import background, tempting_line, why_it_works
from trainer.explain.figures import Explanation, Section
from trainer.explain.suits.comparison import Comparison


def line_solution(keys: Sequence[AnswerKey], language: str) -> Solution:
    """One holding, with a key for each of its goals. Nothing in it depends on how the cards lie."""
    last, is_one = keys[-1], len(keys) == 1
    scene, cards = keys[0].diagram(), Cards(last.holding.north + last.holding.south)
    goals = [key.goal.title.lower() for key in keys]
    questions = [Question(f"How do you play for {goal}?", cards, scene, last.setting) for goal in goals]
    named = list(zip(goals, keys, strict=True))
    answer = last.best.words if is_one else " ".join(f"For {goal}: {key.best.words}" for goal, key in named)
    reason = " ".join(
        why_it_works(key, subject="The line" if is_one else f"The line for {goal}") for goal, key in named
    )
    why = (*(tempting_line(last) if is_one else ()), *background(last))
    contenders = [last.best.named("Best"), *(rival.named("Other") for rival in last.lines[1:2])]
    comparison = Comparison(last.solver, last.goal, contenders, language, last.diagram())
    sections = (Section("Why", why), comparison.all_layouts(), comparison.replay())
    explanation = Explanation(reason, tuple(each for each in sections if each.figures), last.diagram())
    return Solution(questions, answer, explanation)
