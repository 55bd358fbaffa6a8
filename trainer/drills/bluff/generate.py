"""A wrong double, and an opponent whose error rate is clearly enough or clearly too little to pay for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import Action, Chances, CubeAnalysis
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import OPENING_BOARD, Board, Position, Score
from trainer.drills.bluff.data import Bluff
from trainer.drills.bluff.settings import Setting
from trainer.drills.solvers import Solvers

# At 2-away each the cube is turned almost at once, so there is no wrong double to price.
_TWO_AWAY_EACH = Score(2, 2)
SCORES = tuple(
    score for away in range(2, 8) for other in range(2, 8) if (score := Score(away, other)) != _TWO_AWAY_EACH
)
_RATES = tuple(percentage / 100 for percentage in range(5, 71))
_BOARDS_TO_TRY = 6
# A double that needs fewer wrong replies than this is borderline, not a bluff.
_LEAST_SHARE = 0.08
_BALANCING_ROUNDS = 12


class Closeness(NamedTuple):
    least_gap: float
    """Between the opponent's error rate and the share needed."""
    least_margin: float
    """In equity."""
    rates: int
    """How many error rates on each side may be asked, the nearest first."""


_LEVELS = {1: Closeness(0.05, 0.07, 6), 2: Closeness(0.035, 0.06, 4), 3: Closeness(0.02, 0.05, 3)}


class Candidates(NamedTuple):
    bluffs: list[Bluff]
    weights: list[float]

    def choose(self, doubles: bool, rng: Random) -> Bluff | None:
        weights = [weight * ((bluff.margin > 0) == doubles) for bluff, weight in zip(*self, strict=True)]
        return rng.choices(self.bluffs, weights)[0] if any(weights) else None


def without_board(chances: Chances, score: Score | None) -> CubeAnalysis:
    return estimate(Position(OPENING_BOARD, score), chances)


def deal(setting: Setting, level: int, rng: Random, solvers: Solvers, score: Score | None = None) -> Bluff:
    """At the score asked for, if the double is wrong there."""
    # After the Crawford game the trailer's double costs nothing, and the leader has none.
    scores = (score,) if score and not score.post_crawford and score != _TWO_AWAY_EACH else SCORES
    doubles, closeness = rng.random() < 0.5, _LEVELS[level]
    if setting.boards and solvers.can_deal:
        for _ in range(_BOARDS_TO_TRY):
            if bluff := _on_board(setting.boards(rng), scores, doubles, closeness, rng, solvers):
                return bluff
    chances = rng.choice(setting.chances)
    for tried in (scores, SCORES):
        if bluff := _in_words(chances, tried, closeness).choose(doubles, rng):
            return bluff._replace(money_share=without_board(bluff.analysis.chances, None).bluff_share)
    raise AssertionError("every setting is a bluff at some score")


@lru_cache(maxsize=64)
def _in_words(chances: Sequence[Chances], scores: Sequence[Score], closeness: Closeness) -> Candidates:
    return _candidates([without_board(each, score) for each in chances for score in scores], closeness)


def _on_board(
    boards: Sequence[Board],
    scores: Sequence[Score],
    doubles: bool,
    closeness: Closeness,
    rng: Random,
    solvers: Solvers,
) -> Bluff | None:
    for_money = {board: solvers.cube(Position(board, None)) for board in boards}
    # The double must look plausible for money.
    early = [
        board
        for board, each in for_money.items()
        if each.action is Action.NO_DOUBLE_TAKE and each.no_double > 0
    ]
    analyses = [
        each for board in early for each in solvers.cubes([Position(board, score) for score in scores])
    ]
    bluff = _candidates([each for each in analyses if not each.action.passes], closeness).choose(doubles, rng)
    return bluff and bluff._replace(money_share=for_money[bluff.analysis.position.board].bluff_share)


def _clear_bluffs(analysis: CubeAnalysis, closeness: Closeness) -> list[Bluff]:
    """Opponents who err clearly more often than this double needs, and clearly less often."""
    share = analysis.bluff_share or 0
    if share < _LEAST_SHARE:
        return []
    right, wrong = Bluff(analysis, share).replies
    gap = max(closeness.least_gap, closeness.least_margin / (wrong - right))
    below = [rate for rate in _RATES if rate <= share - gap][-closeness.rates :]
    above = [rate for rate in _RATES if rate >= share + gap][: closeness.rates]
    return [Bluff(analysis, rate) for rate in below + above]


def _figures_on_show(bluff: Bluff) -> tuple[float, ...]:
    mine, theirs = bluff.score.away, bluff.score.opponent_away
    return bluff.analysis.chances.win, mine, theirs, theirs - mine, bluff.error_rate


def _candidates(analyses: Sequence[CubeAnalysis], closeness: Closeness) -> Candidates:
    """Weighted so that no one figure on show, such as the error rate, makes either answer the likelier."""
    bluffs = [bluff for analysis in analyses for bluff in _clear_bluffs(analysis, closeness)]
    answers, weights = [bluff.margin > 0 for bluff in bluffs], [1.0] * len(bluffs)
    for values in list(zip(*map(_figures_on_show, bluffs), strict=True)) * _BALANCING_ROUNDS:
        cases = list(zip(values, answers, strict=True))
        totals: defaultdict[tuple[float, bool], float] = defaultdict(lambda: 0.01)
        for case, weight in zip(cases, weights, strict=True):
            totals[case] += weight
        # Both answers move to the geometric mean of their weights at this value.
        factors = {
            (value, answer): sqrt(totals[value, not answer] / totals[value, answer])
            for value, answer in set(cases)
        }
        weights = [weight * factors[case] for case, weight in zip(cases, weights, strict=True)]
    return Candidates(bluffs, weights)
