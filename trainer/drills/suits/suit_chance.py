"""Fact cards: how often the best line succeeds in a standard suit combination."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.bridge.suits.holding import parse_holding
from trainer.bridge.suits.lines.line import best_line
from trainer.drills.contract import NO_FOCUS, Json, Problem, Tags
from trainer.drills.estimates import FactCard, Truth
from trainer.drills.odds.grading import tolerance_hint
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import AnswerKey, solver_for
from trainer.drills.suits.data import ChanceData
from trainer.drills.suits.drill import SuitDrill, described
from trainer.drills.suits.explain import worth
from trainer.drills.suits.listing import FACTS
from trainer.english import percent
from trainer.errors import InputError
from trainer.explain.figures import Explanation, Paragraph, Section, Table
from trainer.explain.suits.comparison import Comparison
from trainer.explain.suits.goal import Goal

TOLERANCE = 0.03
_REPLY = Estimate(tolerance_hint(TOLERANCE))
_SHORTCUT = (
    "At the table: name what has to happen, and multiply. One card on the right side is 50%, one of two 76%, "
    "both 24%. A 3–2 break is 68%, 2–2 41% and 3–3 36%. Then add the short honours that fall."
)


class SuitChance(SuitDrill[ChanceData], FactCard[ChanceData]):
    def read_data(self, stored: Json, skill: str, solver: str) -> ChanceData:
        return ChanceData.from_json(stored)

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[ChanceData]:
        if skill not in FACTS:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        north, south, target, _ = FACTS[skill]
        solver = solver_for(parse_holding(f"{north}/{south}"))
        key = AnswerKey.of(solver, Goal(target), [best_line(solver, target)], is_quick=True)
        chances = tuple(float(solver.value(tricks)) for tricks in range(1, solver.holding.rounds + 1))
        return replace(self.problem(ChanceData(key=key, chances=chances)), skill=skill, level=level)

    def front(self, problem: Problem[ChanceData]) -> Question:
        key = problem.data.key
        return Question(_prompt(problem), _REPLY, key.diagram(), key.setting)

    def truth(self, problem: Problem[ChanceData]) -> Truth:
        return Truth(100 * problem.data.key.best.value, 100 * TOLERANCE, _REPLY)

    def explain(self, problem: Problem[ChanceData], answers: Sequence[str], solvers: Solvers) -> Explanation:
        key, language = problem.data.key, problem.data.language
        comparison = Comparison(key.solver, key.goal, [key.best.named("Best")], language, key.diagram())
        why = Section("Why", (Paragraph(_SHORTCUT), _targets_table(problem.data)))
        sections = why, comparison.all_layouts(), comparison.replay()
        return Explanation(f"{key.best.words} {worth(key)}", sections, key.diagram())

    def describe(self, problem: Problem[ChanceData], solvers: Solvers) -> dict[str, Any]:
        key = problem.data.key
        return {
            "question": f"{key.holding}. {key.setting} {_prompt(problem)}",
            "answer": self.best_answer(problem, (), solvers),
            "tolerance": TOLERANCE,
            **described(key),
        }


def _prompt(problem: Problem[ChanceData]) -> str:
    return f"How often does the best line make {problem.data.key.goal.title}?"


def _targets_table(data: ChanceData) -> Table:
    """From the most tricks possible down to the most that are sure."""
    chances = {tricks: chance for tricks, chance in enumerate(data.chances, 1) if chance}
    sure = max((tricks for tricks, chance in chances.items() if chance == 1), default=0)
    targets = sorted((tricks for tricks in chances if tricks >= sure), reverse=True)
    rows = tuple((Goal(tricks).title, percent(chances[tricks])) for tricks in targets)
    marked = tuple(row for row, tricks in enumerate(targets) if tricks == data.key.goal.target)
    return Table("Each target, by its own best line", ("At least", "Chance"), rows, marked)


SUIT_CHANCE = SuitChance(listing.SUIT_CHANCE)
