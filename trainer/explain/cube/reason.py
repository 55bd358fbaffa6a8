"""The reason for a cube action in about 60 words: the board, the reply, the double, and then the score."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS
from trainer.backgammon.cube_model import Gammons
from trainer.backgammon.match_equity import has_free_drop
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.arguments import Argument, clauses, ranked
from trainer.explain.cube.assets import arguments_for
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.doubling import the_double
from trainer.explain.cube.race_words import race_reason
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import GAMMONS_COUNT, gammons_cost, take_count
from trainer.explain.cube.themes import Theme, Topic
from trainer.explain.cube.threats import borne_out, counterplay, crash, stressed, threat
from trainer.explain.cube.wording import YOU, sentence
from trainer.explain.figures import Mark

MOST_WORDS = 74
_TOO_LONG = 86
"""Past this, the market and the score are told briefly."""
# The priority that an argument must have where a side is short of them, and otherwise.
_WORTH_SAYING, _WORTH_ADDING = 2.0, 3.0
_A_CAUSE, _DECISIVE = 5.0, 7.5
"""The priority from which an argument is given as the cause of a take, and as a risk of playing on."""
_WORTH_AN_UNDERDOG = 4.6
_UNDERDOG = 0.485
_EASY_TAKE = 0.08
_REPEATED_BY = {
    Theme.RACE_LEAD: (Theme.CLOSE_RACE,),
    Theme.CLOSE_RACE: (Theme.CLOSE_RACE, Theme.RACE_LEAD),
    Theme.BETTER_BOARD: (Theme.OPEN_POINTS,),
    Theme.ZONE: (Theme.THIN_ATTACK,),
    Theme.CRASHING: (Theme.WAITING_BOARD, Theme.STRONG_BOARD, Theme.BETTER_BOARD),
    Theme.NEARLY_HOME: (Theme.TO_CLEAR,),
    Theme.LITTLE_CONTACT: (Theme.TO_CLEAR,),
}
"""The taker's arguments that would only repeat each of the doubler's."""


class Reason(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    """The checkers that it names."""
    score: ScoreReason
    told: tuple[Argument, ...] = ()


def reason_for(decision: Decision) -> Reason:
    score, board = ScoreReason(decision), decision.analysis.position.board
    reason = (_with_contact if board.has_contact else _in_a_race)(decision, score, False)
    if len(reason.text.split()) <= _TOO_LONG:
        return reason
    return (_with_contact if board.has_contact else _in_a_race)(decision, score, True)


def _ending(decision: Decision, score: ScoreReason, brief: bool) -> str:
    if decision.analysis.double_take is None:
        return ""
    parts = [the_double(decision, brief), _the_score(decision, score, brief)]
    return _joined(*(parts if decision.doubler.voice == YOU else reversed(parts)))


def _in_a_race(decision: Decision, score: ScoreReason, brief: bool) -> Reason:
    board, marks = race_reason(decision)
    return Reason(_joined(board, _the_reply(decision, []), _ending(decision, score, brief)), marks, score)


def _with_contact(decision: Decision, score: ScoreReason, brief: bool) -> Reason:
    roller, analysis, ending = decision.roller, decision.analysis, _ending(decision, score, brief)
    is_underdog = analysis.chances.win < _UNDERDOG
    gammon_share = Gammons.of(analysis.chances).gammon * decision.gammons_matter
    counted = borne_out(decision, list(arguments_for(roller, gammon_share)))
    assets = ranked(stressed(decision, [*counted, *crash(decision), *threat(decision)]))
    hopes = ranked([*arguments_for(roller.other), *counterplay(decision)])
    # Where the market is the question, the threat is told with it.
    threat_is_told = _tells_the_market(decision) and not brief
    offered = [each for each in assets if each.theme.topic is not Topic.THREAT or not threat_is_told]
    for doublers, takers in _allowances(decision):
        pros = _chosen(offered, doublers, needed=2)
        if is_underdog:
            pros = [each for each in pros if each.priority >= _WORTH_AN_UNDERDOG]
        # One fact must not argue both ways.
        told = {_REPEATED_BY[each.theme] for each in pros if each.theme in _REPEATED_BY}
        fresh = [each for each in hopes if not any(each.theme in themes for themes in told)]
        if analysis.no_double > DOUBLE_PASS and decision.doubler.voice == YOU:
            fresh = [each for each in fresh if each.priority >= _DECISIVE]
        cons = _chosen(fresh, takers, needed=1 + is_underdog)
        text = _joined(
            _the_board(decision, pros), _the_reply(decision, cons, bool(pros) and not is_underdog), ending
        )
        if len(text.split()) <= MOST_WORDS:
            break
    marks = tuple(mark for each in (*pros, *cons) for mark in each.marks)
    return Reason(text, marks, score, (*pros, *cons))


def _tells_the_market(decision: Decision) -> bool:
    analysis, stakes = decision.analysis, decision.doubler.model.stakes
    is_free = analysis.action.doubles and stakes.doubles_free(decision.cube)
    return (
        decision.doubler.voice == YOU and not analysis.action.passes and not is_free and bool(decision.market)
    )


def _allowances(decision: Decision) -> tuple[tuple[int, int], ...]:
    """How many arguments the doubler and the taker get, from the fullest reason to the shortest."""
    analysis = decision.analysis
    if analysis.chances.win < _UNDERDOG:
        return (1, 3), (1, 2)
    return ((3, 1), (2, 1)) if analysis.action.passes else ((3, 2), (2, 2), (2, 1))


def _the_board(decision: Decision, assets: list[Argument]) -> str:
    pronoun, said = decision.doubler.voice.pronoun, clauses(assets)
    if decision.analysis.chances.win < _UNDERDOG:
        return sentence(f"{pronoun} are the underdog{f', although {said}' if said else ''}")
    return sentence(said or f"{pronoun} have little on the board but the roll")


def _chosen(arguments: list[Argument], most: int, needed: int) -> list[Argument]:
    worth_it = (
        each
        for place, each in enumerate(arguments)
        if each.priority >= (_WORTH_SAYING if place < needed else _WORTH_ADDING)
    )
    return list(worth_it)[:most]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _the_reply(decision: Decision, hopes: list[Argument], answers: bool = False) -> str:
    """What the taker has, and whether it is enough. It `answers` where the doubler was given assets."""
    analysis, voice, hope = decision.analysis, decision.taker.voice, clauses(hopes)
    if analysis.double_take is None:
        return _joined(hope and sentence(f"but {hope}"), no_decision_reason(decision))
    mood = "" if analysis.action.doubles else "would "
    if analysis.action.passes:
        verdict = "pass" if voice == YOU else f"they {mood or 'must '}pass"
        return sentence(f"{f'though {hope}, ' if hope else ''}{_wins(decision)}, so {verdict}")
    count = take_count(decision)
    is_easy = count is not None and count.have - count.need >= _EASY_TAKE
    verdict = "beaver" if analysis.beaver else "take easily" if is_easy else "take"
    if voice != YOU:
        verdict = f"they {mood}{verdict}"
    if hopes and hopes[0].priority >= _A_CAUSE:
        return sentence(f"{verdict}, because {hope}: {_wins(decision)}")
    return _joined(
        hope and sentence(f"{'against that, ' * answers}{hope}"),
        sentence(f"{_wins(decision)}, so {verdict}"),
    )


def _wins(decision: Decision) -> str:
    """The taker's wins, against what is needed."""
    analysis, voice, count = decision.analysis, decision.taker.voice, take_count(decision)
    wins, gammons = percent(decision.taker.chances.win, 0), analysis.chances.win_gammon
    if analysis.beaver:
        return f"with {wins} wins and the cube {voice.pronoun} expect to profit"
    if count is None:
        verdict = "too few" if analysis.action.passes else "enough"
        return f"{voice.possessive} {wins} wins are {verdict}{_unusual_cube(decision)}"
    costly = gammons_cost(decision) >= GAMMONS_COUNT
    told_later = analysis.no_double > DOUBLE_PASS and voice != YOU
    price = f", losing {percent(gammons, 0)} gammons," if costly and not told_later else ""
    return f"{voice.pronoun} win {count.held} and{price} need {count.needed}"


def _unusual_cube(decision: Decision) -> str:
    """Why the usual take point points the wrong way."""
    is_enough = decision.taker.chances.win >= decision.take_point
    if not decision.taker_may_redouble or is_enough != decision.analysis.action.passes:
        return ""
    return (
        " when the cube is this hard to use"
        if decision.analysis.action.passes
        else " with a cube this useful"
    )


def _the_score(decision: Decision, reason: ScoreReason, brief: bool) -> str:
    taker, score = decision.taker, decision.analysis.position.score
    if score is None or not score.post_crawford:
        return reason.sentence(brief)
    if taker.voice != YOU:
        return ""
    if has_free_drop(taker.model.stakes, decision.cube):
        return (
            f"This is your free drop: from {score.away}-away or {score.away - 1}-away they need as many "
            "doubled wins, so pass whenever you are the underdog."
        )
    if decision.cube > 1:
        return ""
    return (
        f"There is no free drop: a pass leaves them {score.away - 1}-away, needing no more wins than if you "
        "took and lost, so only a gammon can cost you."
    )


def no_decision_reason(decision: Decision) -> str:
    """Why there is nothing to decide."""
    position, doubler = decision.analysis.position, decision.doubler
    if position.score and position.score.crawford:
        cause = "Nobody may double in the Crawford game."
    elif position.owner is Owner.OPPONENT:
        cause = f"{decision.taker.voice.does('own')} the cube, so {doubler.voice.name} cannot double."
    else:
        cause = f"A win already gives {doubler.voice.name} the match, so the cube is dead."
    worth = f"{doubler.voice.does('win')} {percent(doubler.chances.win, 0)} of games from here"
    if position.score:
        match = doubler.model.stakes.from_equity(decision.analysis.no_double, position.cube)
        worth += f", and {percent(match, 0)} of matches"
    return f"{cause} {worth}."
