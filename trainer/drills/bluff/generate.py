"""A wrong double, and an opponent whose error rate is clearly enough or clearly too little to pay for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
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


class Closeness(NamedTuple):
    least_gap: float
    """Between the opponent's error rate and the share needed."""
    least_margin: float
    """In equity."""
    nearest: int
    """The problem is one of this many that come closest to those limits."""


_LEVELS = {1: Closeness(0.06, 0.1, 12), 2: Closeness(0.04, 0.07, 6), 3: Closeness(0.02, 0.05, 3)}


def without_board(chances: Chances, score: Score | None) -> CubeAnalysis:
    return estimate(Position(OPENING_BOARD, score), chances)


def deal(setting: Setting, level: int, rng: Random, solvers: Solvers, score: Score | None = None) -> Bluff:
    """At the score asked for, if the double is wrong there."""
    # After the Crawford game the trailer's double costs nothing, and the leader has none.
    scores = [score] if score and not score.post_crawford and score != _TWO_AWAY_EACH else []
    doubles, closeness = rng.random() < 0.5, _LEVELS[level]
    if setting.boards and solvers.can_deal:
        for _ in range(_BOARDS_TO_TRY):
            if bluff := _on_board(setting.boards(rng), scores or SCORES, doubles, closeness, rng, solvers):
                return bluff
    ladder = rng.choice(setting.ladders)
    for tried in (scores, SCORES):
        wrong = [_first_wrong(without_board(chances, each) for chances in ladder) for each in tried]
        if bluff := _choose(wrong, doubles, closeness, rng):
            return bluff._replace(money_share=without_board(bluff.analysis.chances, None).bluff_share)
    raise AssertionError("every setting is a bluff at some score")


def _first_wrong(ladder: Iterable[CubeAnalysis]) -> CubeAnalysis:
    """The first rung at which doubling is wrong or, if there is none, the last."""
    for analysis in ladder:
        if not analysis.action.doubles:
            break
    return analysis


def _on_board(
    boards: Sequence[Board],
    scores: Sequence[Score],
    doubles: bool,
    closeness: Closeness,
    rng: Random,
    solvers: Solvers,
) -> Bluff | None:
    """The model picks the score; the engine gives the key, and the error rate is moved to suit it."""
    for_money = {board: solvers.cube(Position(board, None)) for board in boards}
    strongest = for_money[boards[0]]
    # A lone board must be a plausible early double for money.
    if len(boards) == 1 and (strongest.action is not Action.NO_DOUBLE_TAKE or strongest.no_double < 0):
        return None
    guesses = [
        _first_wrong(estimate(Position(board, score), for_money[board].chances) for board in boards)
        for score in scores
    ]
    if not (guess := _choose(guesses, doubles, closeness, rng)):
        return None
    analysis = _first_wrong(solvers.cube(Position(board, guess.analysis.position.score)) for board in boards)
    fitting = _clear_bluffs([analysis], closeness)[doubles]
    follows_a_double = len(boards) == 1 or analysis.position.board != boards[0]
    if analysis.action.passes or not fitting or not follows_a_double:
        return None
    nearest = min(fitting, key=lambda bluff: abs(bluff.error_rate - guess.error_rate))
    return nearest._replace(money_share=for_money[analysis.position.board].bluff_share)


def _clear_bluffs(analyses: Sequence[CubeAnalysis], closeness: Closeness) -> dict[bool, list[Bluff]]:
    """By whether the double is right."""
    clear: dict[bool, list[Bluff]] = {True: [], False: []}
    for analysis in analyses:
        if (share := analysis.bluff_share or 0) >= _LEAST_SHARE:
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
