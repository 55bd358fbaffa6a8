"""Finding one board and a few scores, at some of which the money answer is wrong."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position import Position, Score
from trainer.backgammon.position_types import PositionType
from trainer.drills.cube.answers import CUBE_ACTIONS, LEAST_MARGIN, Answer, margin_of
from trainer.drills.cube.screening import Games, PlayedBoard
from trainer.drills.cube.situations import COMMON_AWAY, can_arise
from trainer.drills.solvers import Solvers

SCORES_ASKED = 4
BANDS = {1: (0.09, 0.6), 2: (LEAST_MARGIN, 0.25), 3: (0.02, 0.12)}
"""The margin at every score, by level."""
MONEY_MARGIN = 0.02
GAMES_TO_SEARCH = 200
BOARDS_TO_ANALYSE = 8
SPARE_SCORES = 2


class Flip(NamedTuple):
    money: CubeAnalysis
    scores: list[CubeAnalysis]


@dataclass(frozen=True, slots=True)
class FlipCriteria:
    level: int
    cube: int
    changes: int
    """At how many of the scores the answer should differ from money."""
    including: Score | None = None
    excluding: Collection[Score | None] = ()

    def fits(self, margin: float) -> bool:
        least, most = BANDS[self.level]
        return least <= margin <= most

    def allows(self, analysis: CubeAnalysis) -> bool:
        """Screening aims at the band; the full analysis need only not be much closer."""
        return margin_of(CUBE_ACTIONS, analysis) >= 0.7 * BANDS[self.level][0]


def deal_flip(
    criteria: FlipCriteria, kinds: Collection[PositionType], rng: Random, solvers: Solvers
) -> Flip | None:
    money_answer = CUBE_ACTIONS.draw(rng)
    games = Games(solvers.engine(), rng)
    # Left to itself the search would mostly find boards that are no double for money.
    for wanted, game_count in ((money_answer, GAMES_TO_SEARCH // 10), (None, GAMES_TO_SEARCH)):
        shortlists = (
            shortlist
            for played in games.boards(game_count)
            if played.kind in kinds and criteria.cube <= played.highest_cube
            if (shortlist := _shortlist(criteria, played, wanted, rng))
        )
        for shortlist in islice(shortlists, BOARDS_TO_ANALYSE):
            if flip := _confirm(criteria, shortlist, rng, solvers):
                return flip
    return None


def deal_flip_on(criteria: FlipCriteria, money: CubeAnalysis, rng: Random, solvers: Solvers) -> Flip | None:
    """Fresh scores for a board already asked."""
    played = PlayedBoard(solvers.engine(), money.position.board, money.chances, criteria.cube)
    shortlist = _shortlist(criteria, played, None, rng)
    return shortlist and _confirm(criteria, shortlist, rng, solvers)


class _Shortlist(NamedTuple):
    money: Position
    required: list[Position]
    changed: list[Position]
    unchanged: list[Position]


def _shortlist(
    criteria: FlipCriteria, played: PlayedBoard, wanted: Answer | None, rng: Random
) -> _Shortlist | None:
    money = played.at(None, criteria.cube)
    if not 0.3 < played.static_equities(money).double_take < 1.8:
        return None
    equities = played.one_roll_equities(money)
    money_answer = CUBE_ACTIONS.best(*equities)
    if wanted not in (None, money_answer) or money_answer.margin(*equities) < 2 * MONEY_MARGIN:
        return None
    aways = range(2, COMMON_AWAY + criteria.cube)
    scores = [Score(away, opponent_away) for away in aways for opponent_away in aways]
    rng.shuffle(scores)
    shortlist = _Shortlist(
        money, [played.at(criteria.including, criteria.cube)] if criteria.including else [], [], []
    )
    for score in scores:
        if (
            can_arise(score, criteria.cube)
            and score != criteria.including
            and score not in criteria.excluding
        ):
            position = played.at(score, criteria.cube)
            equities = played.one_roll_equities(position)
            answer = CUBE_ACTIONS.best(*equities)
            if criteria.fits(answer.margin(*equities)):
                (shortlist.unchanged if answer == money_answer else shortlist.changed).append(position)
    enough = (
        len(shortlist.changed) > criteria.changes
        and len(shortlist.unchanged) > SCORES_ASKED - criteria.changes
    )
    return shortlist if enough else None


def _confirm(criteria: FlipCriteria, shortlist: _Shortlist, rng: Random, solvers: Solvers) -> Flip | None:
    """The solver has the last word on which scores change the answer."""
    money = solvers.cube(shortlist.money)
    if margin_of(CUBE_ACTIONS, money) < MONEY_MARGIN:
        return None
    scores = [solvers.cube(position) for position in shortlist.required]
    for positions, total in (
        (shortlist.changed, criteria.changes + len(scores)),
        (shortlist.unchanged, SCORES_ASKED),
    ):
        needed = total - len(scores)
        analyses = map(solvers.cube, positions[: needed + SPARE_SCORES])
        scores += islice((found for found in analyses if criteria.allows(found)), needed)
        if len(scores) < total:
            return None
    changed = [found for found in scores if CUBE_ACTIONS.right(found) != CUBE_ACTIONS.right(money)]
    one_answer = len({CUBE_ACTIONS.right(found) for found in scores}) == 1
    if one_answer or not any(margin_of(CUBE_ACTIONS, found) >= LEAST_MARGIN for found in changed):
        return None
    rng.shuffle(scores)
    return Flip(money, scores)
