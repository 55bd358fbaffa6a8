"""The answers to a cube question, how clearly each is right, and how close a decision is at each level."""

from __future__ import annotations

from math import inf
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.drills.questions import Choice, Choices


class Answer(NamedTuple):
    key: str
    doubles: bool | None
    """None where only the reply is asked."""
    passes: bool | None
    """None where only the double is asked."""

    def label(self, cube: int) -> str:
        if self.passes is None:
            return (
                self.key.replace("double", "redouble" if cube > 1 else "double")
                .replace("_", " ")
                .capitalize()
            )
        return self.key.capitalize() if self.doubles is None else Action(self.key).label(redouble=cube > 1)

    def margins(self, no_double: float, double_take: float) -> tuple[float, float]:
        """How much equity its two halves, the double and the reply, gain over the alternative."""
        reply = double_take - DOUBLE_PASS if self.passes else DOUBLE_PASS - double_take
        if self.doubles is None:
            return inf, reply
        gain_by_doubling = min(double_take, DOUBLE_PASS) - no_double
        return gain_by_doubling if self.doubles else -gain_by_doubling, inf if self.passes is None else reply

    def margin(self, no_double: float, double_take: float) -> float:
        """The cost of the cheapest other answer."""
        return min(self.margins(no_double, double_take))


class AnswerSet(NamedTuple):
    """The answers of one kind of question, in their fixed order."""

    answers: tuple[Answer, ...]
    shares: tuple[float, ...]
    """How often each is the right one."""
    player_on_roll: bool

    def draw(self, rng: Random) -> Answer:
        return rng.choices(self.answers, self.shares)[0]

    def choices(self, cube: int) -> Choices:
        return Choices(tuple(Choice(answer.key, answer.label(cube)) for answer in self.answers))

    def read(self, key: str) -> Answer:
        chosen = self.choices(1).read(key)
        return next(answer for answer in self.answers if answer.key == chosen.key)

    def right(self, analysis: CubeAnalysis) -> Answer:
        """Too good/take is the same act and reply as no double/take, so it has that answer."""
        action = analysis.action
        return next(
            answer
            for answer in self.answers
            if answer.passes in (None, action.passes) and answer.doubles in (None, action.doubles)
        )

    def best(self, no_double: float, double_take: float) -> Answer:
        return max(self.answers, key=lambda answer: answer.margin(no_double, double_take))


NO_DOUBLE, DOUBLE_AND_TAKE, DOUBLE_AND_PASS, TOO_GOOD = (
    Answer(action.value, action.doubles, action.passes)
    for action in (Action.NO_DOUBLE_TAKE, Action.DOUBLE_TAKE, Action.DOUBLE_PASS, Action.TOO_GOOD_PASS)
)
TAKE, PASS = Answer("take", None, passes=False), Answer("pass", None, passes=True)

CUBE_ACTIONS = AnswerSet(
    (NO_DOUBLE, DOUBLE_AND_TAKE, DOUBLE_AND_PASS, TOO_GOOD), (0.27, 0.29, 0.28, 0.16), player_on_roll=True
)
REPLIES = AnswerSet((TAKE, PASS), (0.5, 0.5), player_on_roll=False)
DOUBLES = AnswerSet(
    (Answer("no_double", False, None), Answer("double", True, None)), (0.5, 0.5), player_on_roll=True
)

LEAST_MARGIN = 0.05
"""Below this, good engines disagree about the answer."""


class Band(NamedTuple):
    """One half of a decision must have a margin from `least` to `most`, and the other at least `other`."""

    least: float
    most: float
    other: float = LEAST_MARGIN


# Double and take together have a narrow window, so their margins run smaller than a reply's alone.
ACTION_BANDS = {1: Band(0.12, 0.6), 2: Band(0.08, 0.12, 0.04), 3: Band(LEAST_MARGIN, 0.08, 0.03)}
REPLY_BANDS = {1: Band(0.17, 0.6), 2: Band(0.1, 0.17), 3: Band(LEAST_MARGIN, 0.1)}
GROSS_MARGIN = 0.3
GROSS_SHARE = 0.35
ANY_LEVEL = Band(LEAST_MARGIN, 0.35, 0.03)
ANY_MARGIN = Band(LEAST_MARGIN, inf, 0.03)


def bands(answers: AnswerSet) -> dict[int, Band]:
    return REPLY_BANDS if answers is REPLIES else ACTION_BANDS


def draw_band(answers: AnswerSet, level: int, rng: Random) -> Band:
    """Decisions with a gross margin are so plentiful that they would crowd out the rest of level 1."""
    band = bands(answers)[level]
    if band.most <= GROSS_MARGIN:
        return band
    return (
        band._replace(least=GROSS_MARGIN) if rng.random() < GROSS_SHARE else band._replace(most=GROSS_MARGIN)
    )


def margin_of(answers: AnswerSet, analysis: CubeAnalysis) -> float:
    assert analysis.double_take is not None
    return answers.right(analysis).margin(analysis.no_double, analysis.double_take)


def level_of(answers: AnswerSet, analysis: CubeAnalysis) -> int:
    margin = margin_of(answers, analysis)
    return next((level for level, band in bands(answers).items() if margin >= band.least), 3)
