"""Count a real board, or the difference between its sides, against the clock."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from trainer.backgammon.formats.xgid import from_xgid, to_xgid
from trainer.backgammon.position import Board, Position, pips
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Problem, Tags, Unit
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.drills.questions import Estimate, Question
from trainer.drills.races import listing
from trainer.drills.solvers import Solvers
from trainer.english import count_of
from trainer.errors import InputError
from trainer.explain.cube.counting import count_lead, count_own
from trainer.explain.figures import BoardDiagram, Explanation, Section
from trainer.learning.verdict import Verdict

CLOSE, BLUNDER = 2, 10
"""In pips."""
POINTS_BY_LEVEL = {1: range(3, 7), 2: range(7, 8), 3: range(8, 16)}
"""How many points the player's checkers stand on."""
_MOST_PIPS = 375
_ASKED = {
    listing.OWN: ("What is your pip count?", Estimate("exactly", "pips", 0, _MOST_PIPS)),
    listing.LEAD: (
        "By how many pips do you lead?",
        Estimate("with a minus if you trail", "pips", -_MOST_PIPS, _MOST_PIPS),
    ),
}


@dataclass(frozen=True, slots=True)
class CountedBoard:
    """The player is on roll."""

    board: Board

    @property
    def position(self) -> Position:
        return Position(self.board, None)

    def to_json(self) -> Json:
        return {"xgid": to_xgid(self.position)}

    @classmethod
    def from_json(cls, stored: Json) -> CountedBoard:
        return cls(from_xgid(stored["xgid"]).board)


class PipCount(Drill[CountedBoard]):
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[CountedBoard]:
        if skill not in _ASKED:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        while True:
            board = from_xgid(rng.choice(_real_boards())).board
            board = rng.choice((board, board.swapped()))
            if sum(map(bool, board.roller[1:])) in POINTS_BY_LEVEL[level]:
                return Problem(self.key, skill, level, "pip count", CountedBoard(board))

    def read_data(self, stored: Json, skill: str, solver: str) -> CountedBoard:
        return CountedBoard.from_json(stored)

    def step(
        self, problem: Problem[CountedBoard], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        prompt, reply = _ASKED[problem.skill]
        if not answers:
            return Question(prompt, reply, BoardDiagram(problem.data.position, pips_shown=False), timed=True)
        truth, typed = _truth(problem), reply.read(answers[0])
        miss = abs(typed - truth)
        verdict = Verdict.BLUNDER if miss >= BLUNDER else Verdict.ERROR
        if miss <= CLOSE:
            verdict = Verdict.CLOSE if miss else Verdict.RIGHT
        headline = f"{typed:g} is {miss:g} too {'high' if typed > truth else 'low'}" if miss else ""
        if miss and typed == -truth:
            headline = f"the size is right, but you {'lead' if truth > 0 else 'trail'}"
        cost = min(miss / pips(problem.data.board.roller), 1.0)
        return Grade(verdict, cost, Unit.MISS, headline, count_of(truth, "pip"), (cost,))

    def explain(
        self, problem: Problem[CountedBoard], answers: Sequence[str], solvers: Solvers
    ) -> Explanation:
        reason, steps = (count_own if problem.skill == listing.OWN else count_lead)(problem.data.board)
        scene = BoardDiagram(problem.data.position, pips_shown=True)
        return Explanation(reason, (Section("Quick count", steps),) if steps else (), scene)

    def best_answer(self, problem: Problem[CountedBoard], answers: Sequence[str], solvers: Solvers) -> str:
        return str(_truth(problem))

    def describe(self, problem: Problem[CountedBoard], solvers: Solvers) -> dict[str, Any]:
        question = _ASKED[problem.skill][0]
        return {"question": question, "answer": str(_truth(problem)), "xgid": self.clipboard(problem)}

    def clipboard(self, problem: Problem[CountedBoard]) -> str:
        return to_xgid(problem.data.position)

    def picture(self, problem: Problem[CountedBoard]) -> Board:
        return problem.data.board


def _truth(problem: Problem[CountedBoard]) -> int:
    board = problem.data.board
    return pips(board.roller) if problem.skill == listing.OWN else pips(board.opponent) - pips(board.roller)


@cache
def _real_boards() -> list[str]:
    return [entry["data"]["xgid"] for drill in (CUBE_ACTION, CUBE_TAKE) for entry in drill.outlines]


PIP_COUNT = PipCount(listing.PIP_COUNT)
