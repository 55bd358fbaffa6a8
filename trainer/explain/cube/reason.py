"""The reason for a cube action in about 60 words: the board, the reply, the double, and then the score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trainer.backgammon.cube_model import Gammons
from trainer.backgammon.match_equity import has_free_drop
from trainer.backgammon.position import Owner
from trainer.backgammon.score_effect import Threshold
from trainer.backgammon.what_if import Change
from trainer.english import percent
from trainer.explain.cube.board.arguments import Argument, clauses, ranked
from trainer.explain.cube.board.assets import MOSTLY_GAMMONS, arguments_for
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.doubling import the_double
from trainer.explain.cube.lessons.maxims import maxim_for
from trainer.explain.cube.lessons.priced_maxims import priced_maxims
from trainer.explain.cube.race_words import race_reason
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import (
    GAMMONS_COUNT,
    LOW_TAKE_POINT,
    gammons_cost,
    is_far_from_a_take,
    take_count,
)
from trainer.explain.cube.threats import borne_out, counterplay, crash, safe_roll, threat
from trainer.explain.cube.wording import YOU, counted, sentence
from trainer.explain.figures import Mark

MOST_WORDS = 80
# The priority that an argument must have where a side is short of them, and otherwise.
_WORTH_SAYING, _WORTH_ADDING = 2.0, 3.0
_A_CAUSE, _DECISIVE = 5.0, 7.5
"""The priority from which an argument is given as the cause of a take, and as a risk of playing on."""
_WORTH_AN_UNDERDOG = 4.6
_UNDERDOG, _FAVOURITE, _RISKY = 0.485, 0.55, 0.82
_DEAR, _STRESS = 0.06, 1.8
"""The weight from which a feature is dear, and the priority that it then gains."""
_LOW_ANCHOR_WINS = 0.26
_EASY_TAKE = 0.08
_REPEATED_BY = {
    Theme.RACE_LEAD: (Theme.CLOSE_RACE,),
    Theme.CLOSE_RACE: (Theme.CLOSE_RACE, Theme.RACE_LEAD),
    Theme.BETTER_BOARD: (Theme.OPEN_POINTS,),
    Theme.ZONE: (Theme.THIN_ATTACK,),
    Theme.ATTACK: (Theme.THIN_ATTACK,),
    Theme.LONE_TARGET: (Theme.LONE_CHECKER,),
    Theme.CRASHING: (Theme.WAITING_BOARD, Theme.STRONG_BOARD, Theme.BETTER_BOARD),
    Theme.NEARLY_HOME: (Theme.TO_CLEAR,),
    Theme.TIMING: (Theme.WAITING_BOARD,),
    Theme.ANCHOR: (Theme.STILL_BACK,),
    Theme.SHOTS: (Theme.EXPOSED,),
    Theme.SAFE_ROLL: (Theme.TO_CLEAR, Theme.STRAGGLER, Theme.BEAROFF_SHOT),
}
"""The taker's arguments that would only repeat each of the doubler's."""


class Reason(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    """The checkers that it names."""
    score: ScoreReason
    told: tuple[Argument, ...] = ()
    maxim: Maxim | None = None


def reason_for(decision: Decision) -> Reason:
    score, board = ScoreReason(decision), decision.analysis.position.board
    return (_with_contact if board.has_contact else _in_a_race)(decision, score)


def _ending(decision: Decision, score: ScoreReason, brief: bool, threat_is_told: bool = False) -> str:
    if decision.analysis.double_take is None:
        return ""
    parts = [the_double(decision, brief, threat_is_told), _the_score(decision, score, brief)]
    return _joined(*(parts if decision.doubler.voice == YOU else reversed(parts)))


def _in_a_race(decision: Decision, score: ScoreReason) -> Reason:
    board, marks = race_reason(decision)
    for brief in (False, True):
        text = _joined(board, _the_reply(decision, score, []), _ending(decision, score, brief))
        if len(text.split()) <= MOST_WORDS:
            break
    return Reason(text, marks, score)


def _with_contact(decision: Decision, score: ScoreReason) -> Reason:
    analysis, maxim = decision.analysis, maxim_for(decision)
    is_underdog = analysis.chances.win < _UNDERDOG
    dear = [*filter(None, [maxim]), *(each for each in priced_maxims(decision) if each.weight >= _DEAR)]
    assets = _stressed(_assets(decision), _dear_themes(decision, dear, of_the_doubler=True))
    hopes = _stressed(_hopes(decision), _dear_themes(decision, dear, of_the_doubler=False))
    for doublers, takers, brief in _allowances(decision):
        pros = _chosen(assets, doublers, needed=2)
        if is_underdog:
            pros = [each for each in pros if each.priority >= _WORTH_AN_UNDERDOG]
        # One fact must not argue both ways.
        told = {theme for each in pros for theme in _REPEATED_BY.get(each.theme, ())}
        cons = _chosen([each for each in hopes if each.theme not in told], takers, needed=1 + is_underdog)
        reply = _the_reply(decision, score, cons, bool(pros) and not is_underdog)
        ending = _ending(decision, score, brief, any(each.theme is Theme.NEXT_TURN for each in pros))
        text = _joined(_the_board(decision, pros), reply, ending)
        if len(text.split()) <= MOST_WORDS:
            break
    marks = tuple(mark for each in (*pros, *cons) for mark in each.marks)
    return Reason(text, marks, score, (*pros, *cons), maxim)


def _assets(decision: Decision) -> list[Argument]:
    gammon_share = Gammons.of(decision.analysis.chances).gammon * decision.gammons_matter
    if decision.plays_on:
        gammon_share = max(gammon_share, MOSTLY_GAMMONS)
    facts = borne_out(decision, list(arguments_for(decision.roller, gammon_share)))
    return [*facts, *crash(decision), *threat(decision), *safe_roll(decision)]


def _hopes(decision: Decision) -> list[Argument]:
    if decision.is_nearly_a_race and not decision.analysis.action.passes:
        alone = "are still in the race, whatever the contact brings"
        return [decision.roller.other.says(Theme.RACE_ALONE, _DECISIVE, alone)]
    hopes = borne_out(decision, [*arguments_for(decision.roller.other), *counterplay(decision)])
    least = _A_CAUSE if decision.analysis.chances.win < _RISKY else _DECISIVE
    return [each for each in hopes if each.priority >= least or not decision.plays_on]


def _stressed(arguments: list[Argument], themes: set[Theme]) -> tuple[Argument, ...]:
    return ranked(
        replace(each, priority=each.priority + _STRESS * (each.theme in themes)) for each in arguments
    )


def _dear_themes(decision: Decision, dear: Sequence[Maxim], of_the_doubler: bool) -> set[Theme]:
    """The features that the engine finds dear, and the one that is taught."""
    themes = {theme for each in dear if each.for_the_doubler == of_the_doubler for theme in each.themes}
    what_if = decision.evidence.what_if
    is_a_shot = what_if and what_if.shift.change(decision.roller.board) is Change.SAFETIES_BLOT
    if what_if and is_a_shot and what_if.shift.by_roller != of_the_doubler:
        themes |= {Theme.SHOTS, Theme.LOOSE_BLOTS, Theme.NEXT_TURN, Theme.EXPOSED}
    return themes


def _allowances(decision: Decision) -> tuple[tuple[int, int, bool], ...]:
    """How many arguments the doubler and the taker get, and whether the ending is brief. Longest first."""
    analysis = decision.analysis
    if analysis.chances.win < _UNDERDOG:
        return (1, 3, False), (1, 2, False), (1, 2, True), (1, 1, True)
    if analysis.action.passes:
        return (3, 1, False), (3, 1, True), (2, 1, True)
    return (3, 2, False), (2, 2, False), (2, 2, True), (2, 1, True)


def _the_board(decision: Decision, assets: list[Argument]) -> str:
    pronoun, said = decision.doubler.voice.pronoun, clauses(assets)
    if decision.analysis.chances.win < _UNDERDOG:
        return sentence(f"{pronoun} are the underdog{f', although {said}' if said else ''}")
    is_even = decision.analysis.chances.win < _FAVOURITE
    return (
        sentence(said)
        if said
        else f"There is little between the two sides, but {pronoun} have the roll." * is_even
    )


def _chosen(arguments: Sequence[Argument], most: int, needed: int) -> list[Argument]:
    worth_it = (
        each
        for place, each in enumerate(arguments)
        if each.priority >= (_WORTH_SAYING if place < needed else _WORTH_ADDING)
    )
    return list(worth_it)[:most]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _the_reply(decision: Decision, score: ScoreReason, hopes: list[Argument], answers: bool = False) -> str:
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
    is_the_score = score.flipped is Threshold.CASH_POINT or (count and count.need < LOW_TAKE_POINT)
    # A low anchor by itself does not win so often.
    is_more = decision.taker.chances.win > _LOW_ANCHOR_WINS and not decision.roller.other.has_high_anchor
    causes = [each for each in hopes if not (each.theme is Theme.ANCHOR and is_more)]
    if causes and causes[0].priority >= _A_CAUSE and not is_the_score and not decision.is_after_crawford:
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
    if count is None or (is_far_from_a_take(decision)):
        verdict = "too few" if analysis.action.passes else "enough"
        return f"{voice.possessive} {wins} wins are {verdict}{_unusual_cube(decision)}"
    costly = gammons_cost(decision) >= GAMMONS_COUNT
    if costly and decision.plays_on and analysis.action.passes:
        return f"their {wins} wins are too few against {percent(gammons, 0)} gammons"
    price = f", losing {percent(gammons, 0)} gammons," if costly else ""
    return f"{voice.pronoun} win {count.held} and{price} need {count.needed}"


def _unusual_cube(decision: Decision) -> str:
    """Why the usual take point points the wrong way."""
    is_enough = decision.taker.chances.win >= decision.take_point
    if decision.plays_on or not decision.taker_may_redouble or is_enough != decision.analysis.action.passes:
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
            f"This is your free drop: they need {counted(score.away // 2, 'win')} from {score.away}-away or "
            f"{score.away - 1}-away alike, so a pass costs almost nothing, and a take needs about half the "
            "games."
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
