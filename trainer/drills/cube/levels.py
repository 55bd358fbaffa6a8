"""How close a decision is at each level: the cost of the cheapest wrong answer, from least to most."""

from math import inf

from trainer.backgammon.analysis import CubeAnalysis
from trainer.drills.cube.answers import REPLIES, AnswerSet

LEAST_MARGIN = 0.05
"""Below this, good engines disagree about the answer."""

Band = tuple[float, float]
# Double and take together have a narrow window, so their margins run smaller than a reply's alone.
ACTION_BANDS = {1: (0.11, 0.3), 2: (0.075, 0.11), 3: (LEAST_MARGIN, 0.075)}
REPLY_BANDS = {1: (0.17, 0.35), 2: (0.1, 0.17), 3: (LEAST_MARGIN, 0.1)}
ANY_LEVEL = (LEAST_MARGIN, 0.35)
ANY_MARGIN = (LEAST_MARGIN, inf)


def bands(answers: AnswerSet) -> dict[int, Band]:
    return REPLY_BANDS if answers is REPLIES else ACTION_BANDS


def margin_of(answers: AnswerSet, analysis: CubeAnalysis) -> float:
    assert analysis.double_take is not None
    return answers.right(analysis).margin(analysis.no_double, analysis.double_take)


def level_of(answers: AnswerSet, analysis: CubeAnalysis) -> int:
    margin = margin_of(answers, analysis)
    return next((level for level, (least, _) in bands(answers).items() if margin >= least), 3)
