"""Finding one board and a few scores, at some of which the money answer is wrong."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import CubeAnalysis, Equities
from trainer.backgammon.position import Board, Score, Terms
from trainer.backgammon.position_types import PositionType
from trainer.drills.cube.answers import CUBE_ACTIONS, LEAST_MARGIN, NO_DOUBLE, Answer
from trainer.drills.cube.screening import Games, PlayedBoard, varied
from trainer.drills.cube.situations import TWO_ALL, terms_at
from trainer.drills.solvers import Solvers

SCORES_ASKED = 4
BANDS = {1: (0.09, 0.6), 2: (LEAST_MARGIN, 0.25), 3: (0.02, 0.12)}
"""The margin at every score, by level."""
MONEY_MARGIN = 0.02
BOARDS_TO_ANALYSE = 8


class Flip(NamedTuple):
    money: CubeAnalysis
    scores: list[CubeAnalysis]


@dataclass(frozen=True, slots=True)
class FlipCriteria:
    level: int
    cube: int
    changes: int
    """At how many of the scores the answer should differ from money."""
    scores: Sequence[Score]
    """Those to choose from, in order of preference."""
    including: Score | None = None

    @property
    def terms(self) -> list[Terms]:
        """Money comes first."""
        return [terms_at(score, self.cube) for score in dict.fromkeys([None, self.including, *self.scores])]

    def choose(
        self, equities: Mapping[Terms, Equities], arises: Callable[[Terms], bool]
    ) -> list[Terms] | None:
        """The scores to ask, if the board has enough with the money answer and enough without it."""
        money, *others = equities
        answers = {terms: CUBE_ACTIONS.best(*pair) for terms, pair in equities.items()}
        margins = {terms: answers[terms].margin(*pair) for terms, pair in equities.items()}
        least, most = BANDS[self.level]
        chosen = [others.pop(0)] if self.including else []
        if margins[money] < MONEY_MARGIN or not all(map(arises, chosen)):
            return None
        for changed in (True, False):
            count = self.changes if changed else SCORES_ASKED - len(chosen)
            ordered = (
                others if changed else sorted(others, key=lambda terms: not _tempts(terms, answers[money]))
            )
            fitting = (
                terms
                for terms in ordered
                if (answers[terms] != answers[money]) == changed and least <= margins[terms] <= most
            )
            found = list(islice(filter(arises, fitting), count))
            if len(found) < count:
                return None
            chosen += found
        clear_change = any(
            answers[terms] != answers[money] and margins[terms] >= LEAST_MARGIN for terms in chosen
        )
        return chosen if clear_change and len({answers[terms] for terms in chosen}) > 1 else None


def _tempts(terms: Terms, for_money: Answer) -> bool:
    """Whether "the leader waits and the trailer doubles" would change the answer.

    Such scores are preferred where the answer stands, or that rule would pass without a look at the board.
    """
    assert terms.score
    lead = terms.score.opponent_away - terms.score.away
    return lead < 0 if for_money is NO_DOUBLE else lead > 0


def deal_flip(
    criteria: FlipCriteria, kinds: Collection[PositionType], rng: Random, solvers: Solvers
) -> Flip | None:
    money = terms_at(None, criteria.cube)
    games = Games(solvers.engine(), criteria.terms, rng)

    def promising(wanted: Answer | None, batches: int) -> Iterator[PlayedBoard]:
        for batch in games.batches(batches):
            boards = [
                played for played in batch if wanted in (None, CUBE_ACTIONS.best(*played.static[money]))
            ]
            for played in varied(boards, kinds, rng):
                if all(criteria.choose(played.static, test) for test in (_anywhere, played.arises)):
                    yield played

    # Left to itself the search would mostly find boards that are no double for money.
    for wanted, batches in ((CUBE_ACTIONS.draw(rng), 3), (None, 30)):
        for played in islice(promising(wanted, batches), BOARDS_TO_ANALYSE):
            if flip := _flip_on(played.board, criteria, played.arises, rng, solvers):
                return flip
    return None


def deal_flip_on(board: Board, criteria: FlipCriteria, rng: Random, solvers: Solvers) -> Flip | None:
    """Fresh scores for a board already asked, whose game is no longer known."""
    return _flip_on(board, criteria, lambda terms: terms.score != TWO_ALL, rng, solvers)


def _anywhere(terms: Terms) -> bool:
    """Rules out most boards before the slower test of whether their states arise."""
    return True


def _flip_on(
    board: Board, criteria: FlipCriteria, arises: Callable[[Terms], bool], rng: Random, solvers: Solvers
) -> Flip | None:
    """The engine chooses the scores, since it is quick, but the exact solver has the last word."""
    candidates = criteria.terms
    for analyse in (solvers.engine().analyse_all, solvers.cubes):
        analyses = analyse([terms.on(board) for terms in candidates])
        chosen = criteria.choose({found.position.terms: found.equities for found in analyses}, arises)
        if chosen is None:
            return None
        candidates = [candidates[0], *chosen]
    return Flip(analyses[0], rng.sample(analyses[1:], SCORES_ASKED))
