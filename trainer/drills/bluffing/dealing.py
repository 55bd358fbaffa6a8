"""A wrong double, and an opponent whose error rate is clearly enough or clearly too little to pay for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, Chances, CubeAnalysis
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import OPENING_BOARD, Board, Position, Score
from trainer.drills.bluffing.settings import Setting
from trainer.drills.solvers import Solvers

SCORES = tuple(Score(away, opponent_away) for away in range(2, 8) for opponent_away in range(2, 8))
_RATES = tuple(percentage / 100 for percentage in range(5, 71))
_BOARDS_TO_TRY = 6


class Closeness(NamedTuple):
    least_gap: float
    """Between the opponent's error rate and the share needed."""
    least_margin: float
    """In equity."""
    nearest: int
    """The problem is one of this many that come closest to those limits."""


_LEVELS = {1: Closeness(0.06, 0.1, 12), 2: Closeness(0.04, 0.07, 6), 3: Closeness(0.02, 0.05, 3)}


class Bluff(NamedTuple):
    analysis: CubeAnalysis
    """An estimate has only chances, and its board means nothing."""
    error_rate: float
    money_share: float | None = None
    """The share of wrong replies that the same double needs for money."""

    @property
    def replies(self) -> tuple[float, float]:
        """The doubler's equity after the right reply, and after the wrong one."""
        assert self.analysis.double_take is not None
        right, wrong = sorted((self.analysis.double_take, DOUBLE_PASS))
        return right, wrong

    @property
    def double(self) -> float:
        right, wrong = self.replies
        return right + self.error_rate * (wrong - right)

    @property
    def margin(self) -> float:
        """What the double gains against this opponent."""
        return self.double - self.analysis.no_double


def without_board(chances: Chances, score: Score | None) -> CubeAnalysis:
    return estimate(Position(OPENING_BOARD, score), chances)


def deal(setting: Setting, level: int, rng: Random, solvers: Solvers, score: Score | None = None) -> Bluff:
    """At the score asked for, if the double is wrong there."""
    if score and score.post_crawford:
        # The trailer's double costs nothing there, and the leader has none.
        score = None
    doubles, closeness = rng.random() < 0.5, _LEVELS[level]
    if setting.board and not solvers.hurried and solvers.engine_problem() is None:
        for _ in range(_BOARDS_TO_TRY):
            if bluff := _on_board(setting.board(rng), score, doubles, closeness, rng, solvers):
                return bluff
    chances = rng.choice(setting.chances)
    for scores in ([score] if score else [], SCORES):
        if bluff := _choose([without_board(chances, each) for each in scores], doubles, closeness, rng):
            return bluff._replace(money_share=without_board(chances, None).bluff_share)
    raise AssertionError("every setting is a bluff at some score")


def _on_board(
    board: Board, score: Score | None, doubles: bool, closeness: Closeness, rng: Random, solvers: Solvers
) -> Bluff | None:
    """The model picks the score; the engine gives the key, and the error rate is moved to suit it."""
    for_money = solvers.cube(Position(board, None))
    if for_money.action.doubles or for_money.action.passes or for_money.no_double < 0:
        return None
    guesses = [estimate(Position(board, each), for_money.chances) for each in ([score] if score else SCORES)]
    if not (guess := _choose(guesses, doubles, closeness, rng)):
        return None
    analysis = solvers.cube(guess.analysis.position)
    fitting = _clear_bluffs([analysis], closeness)[doubles]
    if analysis.action.passes or not fitting:
        return None
    nearest = min(fitting, key=lambda bluff: abs(bluff.error_rate - guess.error_rate))
    return nearest._replace(money_share=for_money.bluff_share)


def _clear_bluffs(analyses: Sequence[CubeAnalysis], closeness: Closeness) -> dict[bool, list[Bluff]]:
    """By whether the double is right."""
    clear: dict[bool, list[Bluff]] = {True: [], False: []}
    for analysis in analyses:
        if share := analysis.bluff_share:
            right, wrong = Bluff(analysis, share).replies
            gap = max(closeness.least_gap, closeness.least_margin / (wrong - right))
            for rate in _RATES:
                if abs(rate - share) >= gap:
                    clear[rate > share].append(Bluff(analysis, rate))
    return clear


def _choose(
    analyses: Sequence[CubeAnalysis], doubles: bool, closeness: Closeness, rng: Random
) -> Bluff | None:
    """The error rate comes first, from those at which the score decides, so that it gives nothing away."""
    bluffs = _clear_bluffs(analyses, closeness)
    wanted = bluffs[doubles]
    # One odd score, such as 2-away, would otherwise be the answer at most rates.
    counts = [Counter(bluff.error_rate for bluff in side) for side in bluffs.values()]
    weights = [min(count[rate] for count in counts) for rate in _RATES]
    if any(weights):
        rate = rng.choices(_RATES, weights)[0]
        wanted = [bluff for bluff in wanted if bluff.error_rate == rate]
    nearest = sorted(wanted, key=lambda bluff: abs(bluff.margin))[: closeness.nearest]
    return rng.choice(nearest) if nearest else None
