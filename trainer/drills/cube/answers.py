"""The answers to a cube question, and how clearly each is right."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from random import Random

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.drills.questions import Choice, Choices


@dataclass(frozen=True, slots=True)
class Answer:
    key: str
    doubles: bool | None
    """None where only the reply is asked."""
    passes: bool

    def label(self, cube: int) -> str:
        return self.key.capitalize() if self.doubles is None else Action(self.key).label(redouble=cube > 1)

    def margins(self, no_double: float, double_take: float) -> tuple[float, float]:
        """By how much its doubling half is right, and its reply; negative where one is wrong."""
        reply = double_take - DOUBLE_PASS if self.passes else DOUBLE_PASS - double_take
        if self.doubles is None:
            return inf, reply
        gain_by_doubling = min(double_take, DOUBLE_PASS) - no_double
        return gain_by_doubling if self.doubles else -gain_by_doubling, reply

    def margin(self, no_double: float, double_take: float) -> float:
        """The cost of the cheapest other answer."""
        return min(self.margins(no_double, double_take))


@dataclass(frozen=True, slots=True)
class AnswerSet:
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
            if answer.passes == action.passes and answer.doubles in (None, action.doubles)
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
