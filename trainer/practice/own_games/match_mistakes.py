"""Finding one player's cube mistakes in a match. A screen leaves the solver only the doubtful turns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.backgammon import cube_model
from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis
from trainer.backgammon.formats.match import Match, Reply, Seat
from trainer.backgammon.position import Position
from trainer.drills.contract import Problem
from trainer.drills.cube import grading
from trainer.drills.cube.answers import PASS, TAKE, Answer
from trainer.drills.cube.data import players_score
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.drills.solvers import Solvers
from trainer.explain.cube.evidence import NO_EVIDENCE
from trainer.explain.cube.wording import double_word
from trainer.learning.verdict import Verdict

# Waiting is left unchecked only if the static equities favour it by this much.
NOWHERE_NEAR = 0.25
# They see no market losers, so they are not trusted with this few checkers left.
LAST_ROLLS = 6
# A player this sure to win loses next to nothing by playing on.
GIN = 0.998


class Choice(StrEnum):
    WAIT = "wait"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"

    @property
    def is_reply(self) -> bool:
        return self in (Choice.TAKE, Choice.PASS)


# What the player did in each direction of error, and its name.
DIRECTIONS = {
    "missed_double": (Choice.WAIT, "Missed {double}"),
    "early_double": (Choice.DOUBLE, "Early {double}"),
    "too_good_missed": (Choice.DOUBLE, "Too good to {double}"),
    "wrong_take": (Choice.TAKE, "Wrong take"),
    "wrong_pass": (Choice.PASS, "Wrong pass"),
}


@dataclass(frozen=True, slots=True)
class Turn:
    """A cube decision of the user's. The position is always that of the player who may double."""

    game: int
    move: int
    position: Position
    choice: Choice


@dataclass(frozen=True, slots=True)
class Mistake:
    turn: Turn
    cost: float
    """Normalised equity."""
    verdict: Verdict
    direction: str
    problem: Problem

    @property
    def name(self) -> str:
        return DIRECTIONS[self.direction][1].format(double=double_word(self.turn.position.cube))

    @property
    def score(self) -> str:
        """From the user's side."""
        return str(players_score(self.turn.position, not self.turn.choice.is_reply) or "Money")


def turns_of(match: Match, player: str) -> Iterator[Turn]:
    """Every turn at which this player could double, and every double that he answered."""
    for game in match.games:
        if player not in game.players:
            continue
        seat = Seat(game.players.index(player))
        for decision in game.decisions:
            if decision.seat is seat:
                choice = Choice.DOUBLE if decision.doubled else Choice.WAIT
            elif decision.reply is not None:
                choice = Choice.TAKE if decision.reply is Reply.TAKE else Choice.PASS
            else:
                continue
            if decision.position.has_decision:
                # The user sits at the bottom, so one match gives the same cards from any of its files.
                position = replace(decision.position, bottom_on_roll=not choice.is_reply)
                yield Turn(game.number, decision.move, position, choice)


def check_next(solvers: Solvers, turns: Sequence[Turn]) -> tuple[int, Mistake | None]:
    """A job of at most one analysis: how many of the turns it settled, and the last one's mistake."""
    for settled, turn in enumerate(turns, 1):
        if turn.choice is not Choice.WAIT or is_doubtful(solvers, turn.position):
            return settled, mistake_in(turn, solvers.cube(turn.position), solvers)
    return len(turns), None


def is_doubtful(solvers: Solvers, position: Position) -> bool:
    """Whether not doubling might be a mistake, by the cube model."""
    chances = solvers.chances(position.board)
    no_double, double_take = cube_model.estimate(position, chances).equities
    near = min(double_take, DOUBLE_PASS) - no_double > -NOWHERE_NEAR
    return chances.win <= GIN and (near or sum(position.board.roller[1:]) <= LAST_ROLLS)


def mistake_in(turn: Turn, analysis: CubeAnalysis, solvers: Solvers | None = None) -> Mistake | None:
    """None where the choice was right or close. With solvers, its card stores the evidence."""
    if turn.choice.is_reply:
        answer, problem_for = PASS if turn.choice is Choice.PASS else TAKE, CUBE_TAKE.problem_for
    else:
        # Over the board the doubler is not asked for the reply, so he is given the right one.
        answer = Answer(turn.choice, turn.choice is Choice.DOUBLE, analysis.action.passes)
        problem_for = CUBE_ACTION.problem_for
    cost = grading.loss_of(answer, analysis).total
    verdict = grading.verdict_of(cost, analysis.method)
    if verdict.passed:
        return None
    [direction] = grading.directions(answer, analysis)
    evidence = solvers.evidence(analysis, turn.choice.is_reply) if solvers else NO_EVIDENCE
    return Mistake(turn, cost, verdict, direction, problem_for(analysis, evidence))
