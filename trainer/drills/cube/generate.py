"""Finding a board and a score whose answer is the one wanted.

The answer is drawn first and the board is found to fit it, which is why no answer is a safe guess.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position import LONGEST_MATCH, Score
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.selfplay import play_game
from trainer.drills.cube.answers import ANY_LEVEL, ANY_MARGIN, PASS, REPLIES, TAKE, AnswerSet
from trainer.drills.cube.criteria import Candidate, Criteria
from trainer.drills.cube.screening import Games, PlayedBoard
from trainer.drills.cube.situations import COMMON_AWAY, can_arise
from trainer.drills.solvers import Solvers

TYPE_WEIGHTS = {
    PositionType.BLITZ: 2,
    PositionType.PRIME: 2,
    PositionType.MIDDLEGAME: 2,
    PositionType.HOLDING: 4,
    PositionType.RACE: 6,
    PositionType.BEAROFF: 3,
    PositionType.BACKGAME: 2,
}
"""Heavier for those that are seldom found."""

SCORES_PER_BOARD = 6
ANALYSES_PER_SEARCH = 5
OPENINGS_TO_TRY = 400
# More than half, since some boards have one answer at every score.
TWIN_CHANGES = 0.55

DrawState = Callable[[], tuple[Score, int]]
"""Gives the doubler's score and the cube."""


def deal(criteria: Criteria, draw_state: DrawState, rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The best match that a bounded search finds. Any criterion but the position type may be relaxed."""
    games = Games(solvers.engine(), rng)
    for reduced, game_count in _relaxed(criteria, rng):
        candidates = _candidates(reduced, games.boards(game_count), draw_state)
        if found := _first_accepted(candidates, solvers):
            return found
    return None


def deal_after_crawford(criteria: Criteria, away: int, rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The trailer's first turn. His double is automatic, so only the reply needs a margin."""
    engine = solvers.engine()
    # Against an odd number there is no free drop: the take is clear, and knowing that is the point.
    reply = PASS if criteria.answer and criteria.answer.passes else TAKE
    criteria = Criteria(REPLIES, TAKE, ANY_MARGIN) if away % 2 else Criteria(REPLIES, reply, criteria.band)
    openings = (moment for _ in range(OPENINGS_TO_TRY) for moment in islice(play_game(engine, rng), 2))
    boards = (PlayedBoard(engine, moment.board, moment.chances, 1) for moment in openings)
    candidates = (criteria.candidate(played, played.at(Score(away, 1), 1)) for played in boards)
    return _first_accepted(filter(None, candidates), solvers)


def deal_twin(
    answers: AnswerSet, original: CubeAnalysis, rng: Random, solvers: Solvers
) -> CubeAnalysis | None:
    """The same board at a score nearby, with the same answer or another as a coin falls."""
    here = original.position
    played = PlayedBoard(solvers.engine(), here.board, original.chances, here.cube)
    centre = here.score or Score(COMMON_AWAY, COMMON_AWAY)
    aways = range(2, min(COMMON_AWAY + here.cube, LONGEST_MATCH + 1))
    scores = [Score(away, opponent_away) for away in aways for opponent_away in aways]
    scores.sort(key=lambda score: _distance(score, centre) + 4 * rng.random())
    positions = [
        played.at(score, here.cube) for score in scores if score != here.score and can_arise(score, here.cube)
    ]
    criteria, same = Criteria(answers, None, ANY_MARGIN), answers.right(original)
    candidates = list(filter(None, (criteria.candidate(played, position) for position in positions)))
    change = rng.random() < TWIN_CHANGES
    candidates.sort(
        key=lambda candidate: (answers.best(*played.one_roll_equities(candidate.position)) != same) != change
    )
    return _first_accepted(iter(candidates), solvers)


def _relaxed(criteria: Criteria, rng: Random) -> Iterator[tuple[Criteria, int]]:
    """The criteria, relaxed step by step, each with the number of games to search."""
    kind = criteria.kind or rng.choices(list(TYPE_WEIGHTS), list(TYPE_WEIGHTS.values()))[0]
    # A backgame is rare, and passing over games of the wrong kind costs little.
    games_of_kind = (3 if kind is PositionType.BACKGAME else 1) * (30 if criteria.kind else 14)
    games = games_of_kind if criteria.kind else 24
    for unlike_money in (criteria.unlike_money, None):
        yield replace(criteria, unlike_money=unlike_money, kind=kind), games_of_kind
        if criteria.kind is None:
            yield replace(criteria, unlike_money=unlike_money), games
    criteria = replace(criteria, unlike_money=None)
    yield replace(criteria, band=ANY_LEVEL), 2 * games
    yield replace(criteria, band=ANY_LEVEL, answer=None), 2 * games


def _candidates(
    criteria: Criteria, boards: Iterator[PlayedBoard], draw_state: DrawState
) -> Iterator[Candidate]:
    """At most one score for each board: where screening is wrong about a board, it is wrong at all scores."""
    for played in boards:
        if criteria.kind not in (None, played.kind):
            continue
        states = [draw_state() for _ in range(SCORES_PER_BOARD)]
        positions = (played.at(score, cube) for score, cube in states if cube <= played.highest_cube)
        yield from islice(filter(None, (criteria.candidate(played, position) for position in positions)), 1)


def _first_accepted(candidates: Iterator[Candidate], solvers: Solvers) -> CubeAnalysis | None:
    for candidate in islice(candidates, ANALYSES_PER_SEARCH):
        analysis = solvers.cube(candidate.position)
        if candidate.criteria.accepts(analysis, candidate.money_answer):
            return analysis
    return None


def _distance(score: Score, other: Score) -> int:
    return abs(score.away - other.away) + abs(score.opponent_away - other.opponent_away)
