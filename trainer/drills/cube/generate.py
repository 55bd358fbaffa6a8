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
from trainer.drills.cube.answers import PASS, REPLIES, TAKE, AnswerSet
from trainer.drills.cube.criteria import Hope, Wish
from trainer.drills.cube.levels import ANY_LEVEL, ANY_MARGIN
from trainer.drills.cube.screening import Games, Prospect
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


def deal(wish: Wish, draw_state: DrawState, rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The nearest thing to the wish that a bounded search finds. A wished-for kind is never given up."""
    games = Games(solvers.engine(), rng)
    for reduced, game_count in _concessions(wish, rng):
        hopes = _hopes(reduced, games.prospects(game_count), draw_state)
        if found := _first_granted(hopes, solvers):
            return found
    return None


def deal_after_crawford(wish: Wish, away: int, rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The trailer's first turn. His double is automatic, so only the reply needs a margin."""
    engine = solvers.engine()
    # Against an odd number there is no free drop: the take is clear, and knowing that is the point.
    reply = PASS if wish.answer and wish.answer.passes else TAKE
    wish = Wish(REPLIES, TAKE, ANY_MARGIN) if away % 2 else Wish(REPLIES, reply, wish.band)
    openings = (moment for _ in range(OPENINGS_TO_TRY) for moment in islice(play_game(engine, rng), 2))
    prospects = (Prospect(engine, moment.board, moment.chances, 1) for moment in openings)
    hopes = (wish.hope(prospect, prospect.at(Score(away, 1), 1)) for prospect in prospects)
    return _first_granted(filter(None, hopes), solvers)


def deal_twin(
    answers: AnswerSet, original: CubeAnalysis, rng: Random, solvers: Solvers
) -> CubeAnalysis | None:
    """The same board at a score nearby, with the same answer or another as a coin falls."""
    here = original.position
    prospect = Prospect(solvers.engine(), here.board, original.chances, here.cube)
    centre = here.score or Score(COMMON_AWAY, COMMON_AWAY)
    aways = range(2, min(COMMON_AWAY + here.cube, LONGEST_MATCH + 1))
    scores = [Score(away, opponent_away) for away in aways for opponent_away in aways]
    scores.sort(key=lambda score: _distance(score, centre) + 4 * rng.random())
    positions = [
        prospect.at(score, here.cube)
        for score in scores
        if score != here.score and can_arise(score, here.cube)
    ]
    wish, same = Wish(answers, None, ANY_MARGIN), answers.right(original)
    hopes = list(filter(None, (wish.hope(prospect, position) for position in positions)))
    change = rng.random() < TWIN_CHANGES
    hopes.sort(key=lambda hope: (answers.best(*prospect.one_roll_equities(hope.position)) != same) != change)
    return _first_granted(iter(hopes), solvers)


def _concessions(wish: Wish, rng: Random) -> Iterator[tuple[Wish, int]]:
    """The wish with ever less asked, each with the number of games to search."""
    kind = wish.kind or rng.choices(list(TYPE_WEIGHTS), list(TYPE_WEIGHTS.values()))[0]
    # A backgame is rare, and passing over games of the wrong kind costs little.
    games_of_kind = (3 if kind is PositionType.BACKGAME else 1) * (30 if wish.kind else 14)
    games = games_of_kind if wish.kind else 24
    for unlike_money in (wish.unlike_money, None):
        yield replace(wish, unlike_money=unlike_money, kind=kind), games_of_kind
        if wish.kind is None:
            yield replace(wish, unlike_money=unlike_money), games
    wish = replace(wish, unlike_money=None)
    yield replace(wish, band=ANY_LEVEL), 2 * games
    yield replace(wish, band=ANY_LEVEL, answer=None), 2 * games


def _hopes(wish: Wish, prospects: Iterator[Prospect], draw_state: DrawState) -> Iterator[Hope]:
    """At most one score for each board: where screening is wrong about a board, it is wrong at all scores."""
    for prospect in prospects:
        if wish.kind not in (None, prospect.kind):
            continue
        states = [draw_state() for _ in range(SCORES_PER_BOARD)]
        positions = (prospect.at(score, cube) for score, cube in states if cube <= prospect.highest_cube)
        yield from islice(filter(None, (wish.hope(prospect, position) for position in positions)), 1)


def _first_granted(hopes: Iterator[Hope], solvers: Solvers) -> CubeAnalysis | None:
    for hope in islice(hopes, ANALYSES_PER_SEARCH):
        analysis = solvers.cube(hope.position)
        if hope.wish.granted(analysis, hope.money_answer):
            return analysis
    return None


def _distance(score: Score, other: Score) -> int:
    return abs(score.away - other.away) + abs(score.opponent_away - other.opponent_away)
