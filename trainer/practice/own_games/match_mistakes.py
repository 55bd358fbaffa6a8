"""Judging the player's cube decisions in a match. A screen leaves the solver only the doubtful turns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis, Equities
from trainer.backgammon.match_play.cube_pr import OBVIOUS, TIED, CubePR, is_counted
from trainer.backgammon.match_play.turns import Choice, MatchTurn
from trainer.drills.contract import Grade, Problem
from trainer.drills.cube import grading
from trainer.drills.cube.answers import CUBE_ACTIONS, PASS, TAKE, Answer
from trainer.drills.cube.data import OneDecision, as_stored, players_score
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE, DecisionDrill
from trainer.drills.solvers import Solvers
from trainer.explain.cube.wording import double_word
from trainer.explain.figures import Explanation
from trainer.learning.verdict import Verdict

# Waiting is left unchecked only where the static equities make it obvious with this much to spare.
SPARE = 0.05
# They see no market losers, so they are not trusted with this few checkers left.
LAST_ROLLS = 6

# What the player did in each direction of error, and its name.
DIRECTIONS = {
    "missed_double": (Choice.WAIT, "Missed {double}"),
    "early_double": (Choice.DOUBLE, "Early {double}"),
    "too_good_missed": (Choice.DOUBLE, "Too good to {double}"),
    "wrong_take": (Choice.TAKE, "Wrong take"),
    "wrong_pass": (Choice.PASS, "Wrong pass"),
}


@dataclass(frozen=True, slots=True)
class Judged:
    """A cube decision of the player's, beside its analysis."""

    turn: MatchTurn
    choice: Choice
    analysis: CubeAnalysis

    @classmethod
    def of(cls, turn: MatchTurn) -> Judged | None:
        """None where he had no decision, or waiting was too obvious to analyse."""
        return cls(turn, turn.choice, turn.analysis) if turn.choice and turn.analysis else None

    @property
    def drill(self) -> DecisionDrill:
        return CUBE_TAKE if self.choice.is_reply else CUBE_ACTION

    @property
    def answer(self) -> Answer:
        """Over the board the doubler is not asked for the reply, so he is given the right one."""
        if self.choice.is_reply:
            return PASS if self.choice is Choice.PASS else TAKE
        given = self.choice is Choice.DOUBLE, self.analysis.action.passes
        return next(answer for answer in CUBE_ACTIONS.answers if (answer.doubles, answer.passes) == given)

    @property
    def cost(self) -> float:
        """Normalised equity. A tie costs nothing."""
        loss = grading.loss_of(self.answer, self.analysis).total
        return loss if loss > TIED else 0.0

    @property
    def counted(self) -> bool:
        return is_counted(self.choice, self.analysis, self.cost)

    @property
    def verdict(self) -> Verdict:
        return grading.verdict_of(self.cost, self.analysis.method)

    @property
    def is_mistake(self) -> bool:
        return not self.verdict.passed

    @property
    def direction(self) -> str:
        """Empty where nothing was lost."""
        return grading.directions(self.answer, self.analysis)[0] if self.cost else ""

    @property
    def name(self) -> str:
        """Of a decision that lost something."""
        return DIRECTIONS[self.direction][1].format(double=double_word(self.turn.position.cube))

    @property
    def score(self) -> str:
        """From the player's side."""
        return str(players_score(self.turn.position, self.turn.is_players) or "Money")

    def grade(self) -> Grade:
        return grading.grade(self.drill.answers, self.answer, self.analysis)

    def plain_problem(self) -> Problem[OneDecision]:
        """Without what only the worker can add to its explanation."""
        return self.drill.problem_for(self.analysis)

    def explanation(self, problem: Problem[OneDecision]) -> Explanation:
        """`problem` is what `problem_of` made of this decision."""
        return self.drill.explain(problem, [self.answer.key], Solvers(bank_only=True))

    def source(self, match: str, file: str) -> dict[str, object]:
        """What its card records of where it arose."""
        place = {"match": match, "file": file, "game": self.turn.game, "move": self.turn.move}
        return place | {"cost": self.cost, "direction": self.direction}


class Checked(NamedTuple):
    analysis: CubeAnalysis | None = None
    """None where waiting was obvious."""
    problem: Problem[OneDecision] | None = None
    """For a mistake."""


def judged_among(turns: Iterable[MatchTurn]) -> list[Judged]:
    return [judged for turn in turns if (judged := Judged.of(turn))]


def cube_pr(decisions: Iterable[Judged]) -> CubePR:
    return sum((CubePR(1, judged.cost) for judged in decisions if judged.counted), CubePR())


def costliest_first(decisions: Iterable[Judged]) -> list[Judged]:
    return sorted(decisions, key=lambda judged: -judged.cost)


def analyse(solvers: Solvers, turn: MatchTurn) -> CubeAnalysis:
    return as_stored(solvers.cube(turn.position))


def problem_of(solvers: Solvers, judged: Judged) -> Problem[OneDecision]:
    """The decision as a problem, for its card and its explanation."""
    return judged.drill.problem_for(
        judged.analysis, solvers.evidence(judged.analysis, judged.choice.is_reply)
    )


def check_turns(solvers: Solvers, turns: Sequence[MatchTurn]) -> list[Checked]:
    """A worker's job. Each turn must hold a decision of the player's."""

    def check(turn: MatchTurn) -> Checked:
        assert turn.choice
        judged = Judged(turn, turn.choice, analyse(solvers, turn))
        return Checked(judged.analysis, problem_of(solvers, judged) if judged.is_mistake else None)

    doubts = zip(turns, are_doubtful(solvers, turns), strict=True)
    return [check(turn) if doubtful else Checked() for turn, doubtful in doubts]


def are_doubtful(solvers: Solvers, turns: Sequence[MatchTurn]) -> list[bool]:
    """Whether each decision might be wrong, or close enough to count towards cube PR."""
    estimates = solvers.engine().static_equities([turn.position for turn in turns])
    return [not _obviously_waits(turn, estimate) for turn, estimate in zip(turns, estimates, strict=True)]


def _obviously_waits(turn: MatchTurn, estimate: Equities) -> bool:
    if turn.choice is not Choice.WAIT or sum(turn.position.board.roller[1:]) <= LAST_ROLLS:
        return False
    return estimate.no_double - min(estimate.double_take, DOUBLE_PASS) > OBVIOUS + SPARE
