"""The steps by which a player works out a race, each with its right figure."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis
from trainer.backgammon.position import Board
from trainer.backgammon.race import Race
from trainer.drills.questions import Estimate
from trainer.drills.races.listing import LONG, ROLLS, SHORT
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.race_words import wastage_words
from trainer.explain.cube.taking import take_count
from trainer.explain.cube.wording import YOU, double_word

TOLERANCE = 3
"""Of a chance, in percentage points."""
LONGEST_SHORT_RACE = 62
_COUNT = Estimate("exactly", "pips", 0, 400)
_ROLLS = Estimate("with no doubles and no misses", "rolls", 0, 30)
_CHANCE = Estimate(f"within {TOLERANCE} points")


class Step(NamedTuple):
    name: str
    prompt: str
    reply: Estimate
    figure: float
    """What the method gives, in the unit that is typed."""
    passing: tuple[float, float]
    """The lowest and the highest answer that is right."""
    correction: str = ""
    """Said before the next step. The chances get none, or nothing would be left to decide."""
    working: str = ""
    """Said once, before the correction."""

    def is_right(self, answer: str) -> bool:
        return self.passing[0] <= self.reply.read(answer) <= self.passing[1]

    def spelt(self, figure: float) -> str:
        return f"{figure:g}{'%' if self.reply is _CHANCE else ''}"


def skill_of(board: Board) -> str:
    race = Race(board)
    return ROLLS if race.counts_rolls else LONG if race.count.total > LONGEST_SHORT_RACE else SHORT


def counted_chance(board: Board) -> float:
    race = Race(board)
    return race.win_by_rolls if race.counts_rolls else race.win


def take_point(analysis: CubeAnalysis) -> float | None:
    """The opponent's, as the explanation gives it; None where it gives none."""
    count = take_count(Decision.of(analysis, YOU))
    return count.need if count else None


def solvers_take_point(analysis: CubeAnalysis) -> float:
    """The wins at which a take would equal a pass, with the redouble worth what it is on this board."""
    assert analysis.double_take is not None
    decision = Decision.of(analysis, YOU)
    stakes, cube, stake = decision.taker.model.stakes, decision.cube, decision.stake
    gain = (DOUBLE_PASS - analysis.double_take) * (stakes.win(cube) - stakes.loss(cube)) / 2
    return 1 - analysis.chances.win - gain / (stakes.win(stake) - stakes.loss(stake))


def steps_for(analysis: CubeAnalysis, needed: float) -> list[Step]:
    """`needed` is the opponent's take point."""
    board = analysis.position.board
    counted, true = round(100 * counted_chance(board)), round(100 * analysis.chances.win)
    chances = min(counted, true) - TOLERANCE, max(counted, true) + TOLERANCE
    need, word = round(100 * needed), double_word(analysis.position.cube)
    return [
        *_counts(board),
        Step("Your chance", "So how often do you win the game?", _CHANCE, counted, chances),
        Step(
            "Their take point",
            f"At this score, what winning chance do they need to take a {word}?",
            _CHANCE,
            need,
            (need - TOLERANCE, need + TOLERANCE),
        ),
    ]


def _counts(board: Board) -> list[Step]:
    race, you = Race(board), View(board, True, YOU)
    if race.counts_rolls:
        own, theirs = race.rolls
        return [
            Step("Your rolls", "How many rolls do you need?", _ROLLS, own, (own, own), f"You need {own}."),
            Step(
                "Their rolls", "And they?", _ROLLS, theirs, (theirs, theirs), f"It is {own} against {theirs}."
            ),
        ]
    own, theirs = race.count.total, race.opponent_count.total
    return [
        Step(
            "Your count",
            "What is your count, with wastage added?",
            _COUNT,
            own,
            (own, own),
            f"Your count is {own}.",
            wastage_words(you),
        ),
        Step(
            "Their count",
            "And theirs?",
            _COUNT,
            theirs,
            (theirs, theirs),
            f"It is {own} against {theirs}.",
            wastage_words(you.other),
        ),
    ]
