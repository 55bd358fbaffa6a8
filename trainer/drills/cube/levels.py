"""How close a decision is at each level."""

from math import inf
from typing import NamedTuple

from trainer.backgammon.analysis import CubeAnalysis
from trainer.drills.cube.answers import REPLIES, AnswerSet

LEAST_MARGIN = 0.05
"""Below this, good engines disagree about the answer."""


class Band(NamedTuple):
    """The margin of the half of the decision that a problem is about, and the least for its other half."""

    least: float
    most: float
    other: float = LEAST_MARGIN


# Double and take together have a narrow window, so their margins run smaller than a reply's alone.
ACTION_BANDS = {1: Band(0.12, 0.3), 2: Band(0.08, 0.12, 0.04), 3: Band(LEAST_MARGIN, 0.08, 0.03)}
REPLY_BANDS = {1: Band(0.17, 0.35), 2: Band(0.1, 0.17), 3: Band(LEAST_MARGIN, 0.1)}
ANY_LEVEL = Band(LEAST_MARGIN, 0.35, 0.03)
ANY_MARGIN = Band(LEAST_MARGIN, inf, 0.03)


def bands(answers: AnswerSet) -> dict[int, Band]:
    return REPLY_BANDS if answers is REPLIES else ACTION_BANDS


def margin_of(answers: AnswerSet, analysis: CubeAnalysis) -> float:
    assert analysis.double_take is not None
    return answers.right(analysis).margin(analysis.no_double, analysis.double_take)


def level_of(answers: AnswerSet, analysis: CubeAnalysis) -> int:
    margin = margin_of(answers, analysis)
    return next((level for level, band in bands(answers).items() if margin >= band.least), 3)
