"""Which lines to offer as choices, and the explanation of the one chosen."""

from itertools import combinations
from random import Random

from trainer.drills.suits.answer_key import Study, solver_for
from trainer.drills.suits.explaining import (
    Comparison,
    Contender,
    background,
    best_line_and_worth,
    next_best,
    ranking,
)
from trainer.explain.figures import Explanation, Section

_MOST_CHOICES = 4
_SHARE_AT_MATCHPOINTS = 0.6
"""Of the studies for most tricks."""
_LEAST_MATCHPOINT_LEAD = 0.01


def with_best_at_length(study: Study, share: float, rng: Random) -> Study | None:
    """The best line, its chief rival and one or two more, with this share of them shorter than the best.

    The best line tends to have the most to say, so its place by length has to be drawn beforehand.
    """
    best, chief, *others = study.lines
    sets = [(chief, *more) for size in range(1, _MOST_CHOICES - 1) for more in combinations(others, size)]
    for rivals in rng.sample(sets, len(sets)):
        shorter = sum(len(rival.words) < len(best.words) for rival in rivals)
        if shorter == int(share * (len(rivals) + 1)):
            return study.with_lines((best, *rivals))
    return None


def offered(study: Study, rng: Random) -> Study:
    """A few of the lines; those for most tricks are sometimes scored at matchpoints instead."""
    study = study.with_lines(study.lines[:_MOST_CHOICES])
    if study.goal.target is None and not study.goal.matchpoints and rng.random() < _SHARE_AT_MATCHPOINTS:
        for field in rng.sample(study.lines, len(study.lines)):
            scored = study.at_matchpoints(field)
            if (
                scored.best.value - scored.lines[1].value >= _LEAST_MATCHPOINT_LEAD
                and scored.level == study.level
            ):
                return scored
    return study


def explain_choice(study: Study, chosen: int, language: str) -> Explanation:
    """`chosen` is the place of your line among the study's, where 0 is the best."""
    yours = study.lines[chosen]
    other = Contender.of("Yours", yours) if chosen else Contender.of("Other", next_best(study)[0])
    name = "yours" if chosen else "the next best"
    if study.field:
        other, name = Contender.of("Field", study.lines[study.field]), "the field's line"
    comparison = Comparison(
        solver_for(study.holding), study.goal, [Contender.of("Best", study.best), other], language
    )
    sections = [
        Section("Why", (*ranking(study, yours), *comparison.differences(), *background(study))),
        comparison.all_layouts(),
    ]
    if study.is_quick:
        sections.append(comparison.replay())
    reason = best_line_and_worth(study, is_named_already=bool(chosen)), comparison.in_a_sentence(name)
    return Explanation(" ".join(filter(None, reason)), tuple(sections), study.diagram())
