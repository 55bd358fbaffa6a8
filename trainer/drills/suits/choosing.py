"""Which lines to offer as choices, and the explanation of the one chosen."""

from itertools import combinations
from random import Random

from trainer.drills.figures import Explanation, Paragraph, Section
from trainer.drills.suits.explaining import Comparison, Contender, background, worth
from trainer.drills.suits.study import Candidate, Study, solver_for

_MOST_CHOICES = 4
_SHARE_AT_MATCHPOINTS = 0.6
"""Of the studies for most tricks."""
_LEAST_MATCHPOINT_LEAD = 0.01


def offered(study: Study, rng: Random) -> Study:
    """The best line, its chief rival and one or two more, picked so that length does not tell the best."""
    best, *rivals = study.lines
    chief, others = rivals[:1], rivals[1:]
    sets = [(*chief, *more) for size in range(1, _MOST_CHOICES - 1) for more in combinations(others, size)]
    wanted_share = rng.random()

    def misfit(rivals: tuple[Candidate, ...]) -> float:
        shorter = sum(len(rival.words) < len(best.words) for rival in rivals)
        return abs((shorter + 0.5) / (len(rivals) + 1) - wanted_share)

    study = study.with_lines((best, *min(rng.sample(sets, len(sets)), key=misfit, default=tuple(chief))))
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
    other = Contender.of("Yours" if chosen else "Other", study.lines[chosen or 1])
    name = "your line" if chosen else "the next best"
    if study.field:
        other, name = Contender.of("Field", study.lines[study.field]), "the field's line"
    comparison = Comparison(
        solver_for(study.holding), study.goal, [Contender.of("Best", study.best), other], language
    )
    ranking = [
        Paragraph(f"{study.goal.figure(line.value)}{' (yours)' if place == chosen else ''}: {line.words}")
        for place, line in enumerate(study.lines)
    ]
    sections = [
        Section("Why", (*ranking, *comparison.differences(), *background(study))),
        comparison.all_layouts(),
    ]
    if study.is_quick:
        sections.append(comparison.replay())
    reason = study.best.words, worth(study.goal, study.best.value), comparison.in_a_sentence(name)
    return Explanation(" ".join(filter(None, reason)), tuple(sections), study.diagram())
