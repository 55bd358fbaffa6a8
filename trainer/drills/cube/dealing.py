"""Finding a board and a score whose answer is the one wanted.

The answer is drawn first and the board is found to fit it, which is why no answer is a safe guess.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from random import Random

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.backgammon.position import LONGEST_MATCH, Position, Score
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.selfplay import play_game
from trainer.drills.cube.answers import REPLIES, Answer, AnswerSet
from trainer.drills.cube.levels import ANY_LEVEL, ANY_MARGIN, LEAST_MARGIN, Band
from trainer.drills.cube.screening import Games, Prospect
from trainer.drills.cube.situations import COMMON_AWAY, can_arise
from trainer.drills.solvers import Solvers

# A double that the player is asked to answer may be a mistake, but not an absurd one.
WORST_DOUBLE_FACED = 0.12
# The score cannot turn every answer in every situation. Wishing for it this often yields about half.
UNLIKE_MONEY = 0.72
TYPE_WEIGHTS = {
    PositionType.BLITZ: 2,
    PositionType.PRIME: 2,
    PositionType.MIDDLEGAME: 2,
    PositionType.HOLDING: 4,
    PositionType.RACE: 4,
    PositionType.BEAROFF: 3,
    PositionType.BACKGAME: 3,
}
"""Heavier for those that are seldom found."""

GLANCE_SLACK, FORESIGHT_SLACK = 0.07, 0.005
SCORES_PER_BOARD = 3
ANALYSES_PER_SEARCH = 5
OPENINGS_TO_TRY = 400

DrawState = Callable[[], tuple[Score, int]]
"""Gives the doubler's score and the cube."""


@dataclass(frozen=True, slots=True)
class Wish:
    """What a problem should be like. None leaves a matter open."""

    answers: AnswerSet
    answer: Answer | None
    band: Band
    unlike_money: bool | None = None
    kind: PositionType | None = None

    def granted_by(self, no_double: float, double_take: float, slack: float = 0.0) -> bool:
        answer = self.answer or self.answers.best(no_double, double_take)
        doubling_error = no_double - min(double_take, DOUBLE_PASS)
        if answer.doubles is None and doubling_error > WORST_DOUBLE_FACED + slack:
            return False
        return self.band[0] - slack <= answer.margin(no_double, double_take) <= self.band[1] + slack

    def granted(self, analysis: CubeAnalysis) -> bool:
        if analysis.double_take is None or analysis.action is Action.TOO_GOOD_TAKE:
            return False
        return self.granted_by(analysis.no_double, analysis.double_take)

    def may_be_granted(self, prospect: Prospect, position: Position) -> bool:
        if not self.granted_by(*prospect.glance(position), GLANCE_SLACK):
            return False
        foreseen = prospect.foresee(position)
        if not self.granted_by(*foreseen, FORESIGHT_SLACK):
            return False
        for_money = self.answers.best(*prospect.foresee(prospect.at(None, position.cube)))
        return self.unlike_money in (None, for_money != self.answers.best(*foreseen))


def deal(wish: Wish, draw_state: DrawState, rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The nearest thing to the wish that a bounded search finds. A wished-for kind is never given up."""
    games = Games(solvers.engine(), rng)
    for reduced, game_count in _concessions(wish, rng):
        hopes = _hopes(reduced, games.prospects(game_count), draw_state)
        if found := _first_granted(reduced, hopes, solvers):
            return found
    return None


def deal_after_crawford(wish: Wish, away: int, rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The trailer's first turn. His double is automatic, so only the reply needs a margin."""
    engine = solvers.engine()
    has_free_drop = away % 2 == 0
    reply = REPLIES.answers[wish.answer is not None and wish.answer.passes]
    wish = Wish(REPLIES, reply, wish.band) if has_free_drop else Wish(REPLIES, None, ANY_MARGIN)
    openings = (moment for _ in range(OPENINGS_TO_TRY) for moment in islice(play_game(engine, rng), 2))
    prospects = (Prospect(engine, moment.board, moment.chances, 1) for moment in openings)
    # Doubling and waiting tie here, so screening goes by the double alone.
    hopes = (
        position
        for prospect in prospects
        for position in [prospect.at(Score(away, 1), 1)]
        if wish.granted_by(-inf, prospect.glance(position).double_take)
    )
    return _first_granted(replace(wish, band=(LEAST_MARGIN, wish.band[1])), hopes, solvers)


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
    same, wish = answers.right(original), Wish(answers, None, ANY_MARGIN)
    keep_answer = rng.random() < 0.45
    for keeps in (keep_answer, not keep_answer):
        hopes = (
            position
            for position in positions
            if wish.may_be_granted(prospect, position)
            and (answers.best(*prospect.foresee(position)) == same) == keeps
        )
        if found := _first_granted(wish, hopes, solvers):
            return found
    return None


def _concessions(wish: Wish, rng: Random) -> Iterator[tuple[Wish, int]]:
    """The wish with ever less asked, each with the number of games to search."""
    kind = wish.kind or rng.choices(list(TYPE_WEIGHTS), list(TYPE_WEIGHTS.values()))[0]
    # Backgames are one game in twenty, and looking at games of the wrong kind costs little.
    games = 12 if wish.kind is None else 120 if kind is PositionType.BACKGAME else 40
    for unlike_money in (rng.random() < UNLIKE_MONEY, None):
        if wish.kind is None:
            yield replace(wish, unlike_money=unlike_money, kind=kind), 2 * games
        yield replace(wish, unlike_money=unlike_money), games
    yield replace(wish, band=ANY_LEVEL), 4 * games
    yield replace(wish, band=ANY_LEVEL, answer=None), 4 * games


def _hopes(wish: Wish, prospects: Iterator[Prospect], draw_state: DrawState) -> Iterator[Position]:
    """At most one score for each board: where screening is wrong about a board, it is wrong at all scores."""
    for prospect in prospects:
        if wish.kind not in (None, prospect.kind):
            continue
        states = [draw_state() for _ in range(SCORES_PER_BOARD)]
        positions = (prospect.at(score, cube) for score, cube in states if cube <= prospect.highest_cube)
        yield from islice((position for position in positions if wish.may_be_granted(prospect, position)), 1)


def _first_granted(wish: Wish, hopes: Iterator[Position], solvers: Solvers) -> CubeAnalysis | None:
    return next(filter(wish.granted, map(solvers.cube, islice(hopes, ANALYSES_PER_SEARCH))), None)


def _distance(score: Score, other: Score) -> int:
    return abs(score.away - other.away) + abs(score.opponent_away - other.opponent_away)
