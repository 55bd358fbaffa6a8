"""The key and the back of a fact card about a standard combination."""

from dataclasses import replace

from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.planning import best_line
from trainer.drills.contract import Problem
from trainer.drills.suits.answer_key import Study, solver_for
from trainer.drills.suits.explaining import Comparison, Contender, best_line_and_worth
from trainer.drills.suits.goal import Goal
from trainer.explain.figures import Explanation, Paragraph, Section, Table
from trainer.explain.odds.words import percent

_SHORTCUT = (
    "At the table: name what has to happen, and multiply. One card on the right side is 50%, one of two 76%, "
    "both 24%. A 3–2 break is 68%, 2–2 41% and 3–3 36%. Then add the short honours that fall."
)


def fact_problem(drill: str, skill: str, level: int, holding: Holding, goal: Goal) -> Problem:
    solver = solver_for(holding)
    study = Study.of(solver, goal, [best_line(solver, goal.target)], is_quick=True)
    chances = [float(solver.value(tricks)) for tricks in range(1, holding.rounds + 1)]
    return replace(study.problem(drill, chances=chances), skill=skill, level=level)


def explain_fact(problem: Problem, language: str) -> Explanation:
    study = Study.from_json(problem.data)
    comparison = Comparison(
        solver_for(study.holding), study.goal, [Contender.of("Best", study.best)], language
    )
    chances = {tricks: chance for tricks, chance in enumerate(problem.data["chances"], 1) if chance}
    sections = (
        Section("Why", (Paragraph(_SHORTCUT), comparison.successes(), _targets_table(chances, study.goal))),
        comparison.replay(),
    )
    return Explanation(best_line_and_worth(study), sections, study.diagram())


def _targets_table(chances: dict[int, float], goal: Goal) -> Table:
    """From the most tricks possible down to the most that are sure."""
    sure = max((tricks for tricks, chance in chances.items() if chance == 1), default=0)
    targets = sorted((tricks for tricks in chances if tricks >= sure), reverse=True)
    rows = tuple((Goal(tricks).title, percent(chances[tricks])) for tricks in targets)
    marked = tuple(row for row, tricks in enumerate(targets) if tricks == goal.target)
    return Table("Each target, by its own best line", ("At least", "Chance"), rows, marked)
