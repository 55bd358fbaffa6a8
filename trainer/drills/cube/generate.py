"""Finding a board and a score whose answer is the one wanted.

The answer is drawn first and the board is found to fit it, which is why no answer is a safe guess.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from trainer.backgammon import bearoff
from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position import Terms
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.selfplay import TURNS_UNDOUBLED_AT_TWO_ALL, WHOLE_GAME
from trainer.drills.cube.answers import ANY_LEVEL, ANY_MARGIN, AnswerSet
from trainer.drills.cube.criteria import Criteria
from trainer.drills.cube.screening import Games, PlayedBoard, varied
from trainer.drills.cube.situations import TWO_ALL, nearby_terms
from trainer.drills.solvers import Solvers

# A type that the player asked for may be rare, and passing over games of the wrong type costs little.
MORE_GAMES_FOR_A_TYPE = 6
# More than half, since some boards have one answer at every score.
TWIN_CHANGES = 0.55


def deal(criteria: Criteria, terms: Sequence[Terms], rng: Random, solvers: Solvers) -> CubeAnalysis | None:
    """The nearest to the criteria that a bounded search finds, under the first of the terms that fits."""
    search = _Search(terms, rng, solvers)
    for reduced, batches, analyses in _concessions(criteria):
        if found := search.find(reduced, batches * (MORE_GAMES_FOR_A_TYPE if criteria.kind else 1), analyses):
            return found
    return None


def deal_twin(
    answers: AnswerSet, original: CubeAnalysis, rng: Random, solvers: Solvers
) -> CubeAnalysis | None:
    """The same board at a score nearby, with the same answer or another as a coin falls."""
    board, here = original.position.board, original.position.terms
    positions = [terms.on(board) for terms in (_for_money(here), *nearby_terms(here, rng))]
    money, *others = solvers.engine().analyse_all(positions)
    criteria, same = Criteria(answers, None, ANY_MARGIN), answers.right(original)
    change = rng.random() < TWIN_CHANGES
    others.sort(key=lambda found: (answers.right(found) != same) != change)
    return next(filter(None, (_confirmed(criteria, found, money, solvers) for found in others)), None)


def _concessions(criteria: Criteria) -> Iterator[tuple[Criteria, int, int]]:
    """Ever less is asked, each time with the batches of games to search and the boards to analyse."""
    if criteria.unlike_money is not None:
        yield criteria, 2, 4
    criteria = replace(criteria, unlike_money=None)
    yield criteria, 4, 8
    yield replace(criteria, band=ANY_LEVEL), 6, 8
    yield replace(criteria, band=ANY_LEVEL, answer=None), 6, 8


class _Search:
    def __init__(self, terms: Sequence[Terms], rng: Random, solvers: Solvers) -> None:
        self._money = {each: _for_money(each) for each in terms}
        self._terms = list(dict.fromkeys([*terms, *self._money.values()]))
        self._rng = rng
        self._solvers = solvers
        self._games = Games(solvers.engine(), self._terms, rng, max(map(_turns_with_a_decision, terms)))
        self._analysed: dict[PlayedBoard, dict[Terms, CubeAnalysis]] = {}

    def find(self, criteria: Criteria, batches: int, analyses: int) -> CubeAnalysis | None:
        """Boards that were analysed for stricter criteria get a second chance first."""
        for boards in (list(self._analysed), islice(self._promising(criteria, batches), analyses)):
            for played in boards:
                if found := self._problem_on(played, criteria):
                    return found
        return None

    def _promising(self, criteria: Criteria, batches: int) -> Iterator[PlayedBoard]:
        def fitting(played: PlayedBoard) -> Iterator[Terms]:
            for terms, money in self._money.items():
                if criteria.may_accept(played.static[terms], played.static[money]):
                    yield terms

        kinds = (criteria.kind,) if criteria.kind else tuple(PositionType)
        for batch in self._games.batches(batches):
            boards = [played for played in batch if played not in self._analysed and any(fitting(played))]
            for played in varied(boards, kinds, self._rng):
                if any(map(played.arises, fitting(played))):
                    yield played

    def _problem_on(self, played: PlayedBoard, criteria: Criteria) -> CubeAnalysis | None:
        if played not in self._analysed:
            found = self._solvers.engine().analyse_all([terms.on(played.board) for terms in self._terms])
            self._analysed[played] = dict(zip(self._terms, found, strict=True))
        analyses = self._analysed[played]
        for terms, money in self._money.items():
            if criteria.accepts(analyses[terms], analyses[money]) and played.arises(terms):
                return _confirmed(criteria, analyses[terms], analyses[money], self._solvers)
        return None


def _confirmed(
    criteria: Criteria, found: CubeAnalysis, money: CubeAnalysis, solvers: Solvers
) -> CubeAnalysis | None:
    """The engine does all the searching, since it is quick, but the exact solver has the last word."""
    if criteria.accepts(found, money) and bearoff.applies(found.position):
        found, money = solvers.cubes([found.position, money.position])
    return found if criteria.accepts(found, money) else None


def _for_money(terms: Terms) -> Terms:
    return terms._replace(score=None)


def _turns_with_a_decision(terms: Terms) -> int:
    """After the Crawford game, the trailer doubles at his first turn."""
    if terms.score and terms.score.post_crawford:
        return 2
    return TURNS_UNDOUBLED_AT_TWO_ALL if terms.score == TWO_ALL else WHOLE_GAME
