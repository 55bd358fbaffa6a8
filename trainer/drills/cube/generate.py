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
from trainer.backgammon.position import LONGEST_MATCH, Score, Terms
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.selfplay import TURNS_UNDOUBLED_AT_TWO_ALL, WHOLE_GAME, Limit
from trainer.drills.cube.answers import (
    ANY_LEVEL,
    ANY_MARGIN,
    PASS,
    REPLIES,
    TAKE,
    TOO_GOOD,
    Answer,
    AnswerSet,
    Band,
    draw_band,
)
from trainer.drills.cube.criteria import Criteria
from trainer.drills.cube.focus import Focus
from trainer.drills.cube.screening import Games, PlayedBoard, varied
from trainer.drills.cube.situations import TWO_ALL, Situation, can_arise, draw_terms, nearby_terms, terms_at
from trainer.drills.solvers import Solvers

AFTER_CRAWFORD_SHARE = 0.3
"""Of the doubles against an opponent who is 1- or 2-away."""
REDOUBLE_SHARE = 0.25
"""Of the problems for money, or at a score that the player asked for."""
TERMS_TRIED = 5
LONG_SINCE_CASHED = 0.9
"""The winning chance by which a centred cube has been turned, unless the player is too good."""
_TRAILING = (Situation.TRAILING, Situation.AGAINST_TWO_AWAY, Situation.REDOUBLE_TRAILING)
# A type that the player asked for may be rare, and passing over games of the wrong type costs little.
MORE_GAMES_FOR_A_TYPE = 6
# More than half, since some boards have one answer at every score.
TWIN_CHANGES = 0.55


def deal(
    answers: AnswerSet, situation: Situation, level: int, focus: Focus, rng: Random, solvers: Solvers
) -> CubeAnalysis | None:
    """The nearest to what is wanted that a bounded search finds. The focus is never given up."""
    answer, band = answers.draw(rng), draw_band(answers, level, rng)
    terms = _terms_to_try(answers, answer, situation, focus, rng)
    score = terms[0].score
    if score and score.post_crawford:
        criteria = _after_crawford(answer, band, score)
    else:
        unlike_money = rng.random() < _share_unlike_money(situation, answer) if score else None
        criteria = Criteria(answers, answer, band, unlike_money, focus.kind)
    search = _Search(terms, _limit(criteria, terms), rng, solvers)
    for reduced, batches, analyses in _concessions(criteria):
        if found := search.find(reduced, batches * (MORE_GAMES_FOR_A_TYPE if criteria.kind else 1), analyses):
            return found
    return None


def deal_twin(
    answers: AnswerSet, original: CubeAnalysis, rng: Random, solvers: Solvers
) -> CubeAnalysis | None:
    """The same board at a score nearby, with the same answer or another as a coin falls. None for money."""
    board, here = original.position.board, original.position.terms
    if here.score is None:
        return None
    positions = [terms.on(board) for terms in (_for_money(here), *nearby_terms(here.score, here.cube, rng))]
    money, *others = solvers.engine().analyse_all(positions)
    criteria, same = Criteria(answers, None, ANY_MARGIN), answers.right(original)
    change = rng.random() < TWIN_CHANGES
    others.sort(key=lambda found: (answers.right(found) != same) != change)
    return next(filter(None, (_confirmed(criteria, found, money, solvers) for found in others)), None)


def _terms_to_try(
    answers: AnswerSet, answer: Answer, situation: Situation, focus: Focus, rng: Random
) -> list[Terms]:
    """In order of preference."""
    redouble = rng.random() < REDOUBLE_SHARE
    if focus.money:
        # Under the Jacoby rule, only a player who owns the cube can be too good.
        return [
            terms_at(None, 2 if redouble or answer is TOO_GOOD else 1)._replace(jacoby=True, beavers=True)
        ]
    score = focus.score if answers.player_on_roll else focus.score and focus.score.swapped()
    # A doubler who is 1-away has no decision, so that focus cannot be met.
    if score and score.away > 1:
        return [terms_at(score, 2 if redouble and can_arise(score, 2) else 1)]
    if focus.kind is None and _comes_after_crawford(situation, answer, rng):
        aways = (2, 2, 4, 4, 6) if answer.passes else (2, 2, 3, 3, 4, 5, 7)
        longest = max(focus.lengths, default=LONGEST_MATCH)
        return [Terms(Score(rng.choice([away for away in aways if away < longest]), 1))]
    if situation is Situation.FREE_DROP:
        # A free drop comes in the opening, so it cannot be of the type asked for.
        situation = Situation.TWO_AWAY
    return [draw_terms(situation, answers.player_on_roll, focus.lengths, rng) for _ in range(TERMS_TRIED)]


def _comes_after_crawford(situation: Situation, answer: Answer, rng: Random) -> bool:
    if situation is Situation.AGAINST_TWO_AWAY and answer.doubles:
        return rng.random() < AFTER_CRAWFORD_SHARE
    return situation is Situation.FREE_DROP


def _after_crawford(answer: Answer, band: Band, score: Score) -> Criteria:
    """The trailer's double is automatic, so only the reply needs a margin."""
    if score.away % 2:
        # Against an odd number there is no free drop: the take is clear, and knowing that is the point.
        return Criteria(REPLIES, TAKE, ANY_MARGIN)
    return Criteria(REPLIES, PASS if answer.passes else TAKE, band)


def _share_unlike_money(situation: Situation, answer: Answer) -> float:
    """How often to look for an answer that differs from money. Failed searches leave about half."""
    if answer.doubles is None:
        return 0.9
    return 0.15 if situation in _TRAILING and not answer.doubles else 0.9


def _concessions(criteria: Criteria) -> Iterator[tuple[Criteria, int, int]]:
    """Ever less is asked, each time with the batches of games to search and the boards to analyse."""
    if criteria.unlike_money is not None:
        yield criteria, 2, 4
    criteria = replace(criteria, unlike_money=None)
    yield criteria, 4, 8
    yield replace(criteria, band=ANY_LEVEL), 6, 8
    yield replace(criteria, band=ANY_LEVEL, answer=None), 6, 8


class _Search:
    def __init__(self, terms: Sequence[Terms], limit: Limit, rng: Random, solvers: Solvers) -> None:
        self._money = {each: _for_money(each) for each in terms}
        self._terms = list(dict.fromkeys([*terms, *self._money.values()]))
        self._rng = rng
        self._solvers = solvers
        self._games = Games(solvers.engine(), self._terms, rng, limit)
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
            if criteria.unlike_money and not boards:
                # These scores seldom turn the answer this way, so more games would be wasted.
                return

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


def _limit(criteria: Criteria, terms: Sequence[Terms]) -> Limit:
    """Games are played only as far as they can hold such a problem."""
    if all(each.score and each.score.post_crawford for each in terms):
        return Limit(turns=2)
    if all(each.score == TWO_ALL for each in terms):
        return Limit(turns=TURNS_UNDOUBLED_AT_TWO_ALL)
    if all(each.cube == 1 for each in terms) and criteria.answer is not TOO_GOOD and not criteria.kind:
        return Limit(chance=LONG_SINCE_CASHED)
    return WHOLE_GAME
