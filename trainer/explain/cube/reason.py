"""The reason for a cube action in about 60 words: the board, the reply, the double, and then the score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trainer.backgammon.contrasts import Feature
from trainer.backgammon.match_equity import has_free_drop
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.board.view import Clause, joined
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.doubling import the_double
from trainer.explain.cube.games.choosing import story_of
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.lessons.prices import Price, prices
from trainer.explain.cube.race_words import race_reason
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import GAMMONS_COUNT, gammons_cost, is_far_from_a_take, take_count
from trainer.explain.cube.wording import YOU, counted, in_a_row, sentence
from trainer.explain.figures import Mark

MOST_WORDS, _SPARE_WORDS = 82, 10
_UNDERDOG, _FAVOURITE, _RISKY = 0.485, 0.58, 0.85
_A_SHADE, _EASY_TAKE, _A_MONEY_TAKE = 0.015, 0.08, 0.31


class Reason(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    """The checkers that it names."""
    score: ScoreReason
    story: Story | None = None
    """None in a race."""
    price: Price | None = None
    """The dearest feature that argues for the right action. The text names it."""


def reason_for(decision: Decision) -> Reason:
    score, board = ScoreReason(decision), decision.analysis.position.board
    return (_with_contact if board.has_contact else _in_a_race)(decision, score)


def _ending(decision: Decision, score: ScoreReason, brief: bool) -> str:
    if decision.analysis.double_take is None:
        return ""
    parts = [the_double(decision, brief), _the_score(decision, score, brief)]
    return in_a_row(*(parts if decision.doubler.voice == YOU else reversed(parts)))


def _in_a_race(decision: Decision, score: ScoreReason) -> Reason:
    board, marks = race_reason(decision)
    for brief in (False, True):
        text = in_a_row(board, _the_reply(decision, []), _ending(decision, score, brief))
        if len(text.split()) <= MOST_WORDS:
            break
    return Reason(text, marks, score)


def _with_contact(decision: Decision, score: ScoreReason) -> Reason:
    story, win = story_of(decision), decision.analysis.chances.win
    priced = prices(decision, has_a_plan=bool(story.plan))
    # A method is a whole lesson. Only timing, which it cannot price, is added to it.
    teachable = [
        each
        for each in priced
        if each.contrast.feature in ([Feature.DELAYED] if story.method else story.features)
    ]
    price = _price_to_teach(decision, teachable, bool(story.plan))
    assets = _in_order(story.for_the_doubler, price if price and price.worth > 0 else None)
    hopes = _in_order(story.for_the_taker, price if price and price.worth < 0 else None)
    if decision.plays_on and win >= _RISKY:
        hopes = []
    for doublers, takers, brief in _allowances(decision):
        pros = assets[:doublers]
        cons = [each for each in hopes if each not in pros][:takers]
        reply = _the_reply(decision, cons, answers=bool(pros) and win >= _UNDERDOG)
        text = in_a_row(_the_board(decision, pros), reply, _ending(decision, score, brief))
        # The doubler's second fact is given up only for a reason that is far too long.
        if len(text.split()) <= MOST_WORDS + _SPARE_WORDS * (doublers == 2 and takers == 1):
            break
    marks = tuple(mark for each in (*pros, *cons) for mark in each.marks if mark.points)
    return Reason(text, marks, score, story, price if price and price.fact in (*pros, *cons) else None)


def _price_to_teach(decision: Decision, priced: Sequence[Price], has_a_plan: bool) -> Price | None:
    """The dearest on the side of the right action. Playing on needs a source of gammons."""
    fitting = [each for each in priced if (each.worth > 0) == decision.favours_the_doubler]
    if decision.plays_on:
        fitting = [each for each in fitting if each.is_a_source_of_gammons]
    # A take that has nothing priced in its favour can still show where its gammons come from.
    if not fitting and not has_a_plan and gammons_cost(decision) >= 2 * GAMMONS_COUNT:
        fitting = [each for each in priced if each.worth > 0 and each.is_a_source_of_gammons]
        fitting = [each for each in fitting if each.contrast.feature is not Feature.POINT_MADE]
    return next(iter(fitting), None)


def _in_order(facts: Sequence[Clause | None], price: Price | None) -> list[Clause]:
    """Each once. The feature that is taught comes second at the latest."""
    found = list(dict.fromkeys(filter(None, facts)))
    return list(dict.fromkeys([*found[:1], price.fact, *found])) if price else found


def _allowances(decision: Decision) -> tuple[tuple[int, int, bool], ...]:
    """How many facts the doubler and the taker get, and whether the ending is brief. Longest first."""
    analysis = decision.analysis
    if analysis.chances.win < _UNDERDOG:
        return (1, 3, False), (1, 2, False), (1, 2, True)
    if analysis.action.passes:
        return (3, 2, False), (3, 1, False), (3, 1, True), (2, 1, True), (1, 1, True)
    return (3, 3, False), (3, 2, False), (3, 2, True), (2, 2, True), (2, 1, True), (1, 1, True)


def _the_board(decision: Decision, assets: list[Clause]) -> str:
    pronoun, said, win = decision.doubler.voice.pronoun, joined(assets), decision.analysis.chances.win
    if win < _UNDERDOG:
        return sentence(f"{pronoun} are the underdog{f', although {said}' if said else ''}")
    gammons = decision.analysis.chances.win_gammon - decision.taker.chances.win_gammon
    if said or win >= _FAVOURITE or abs(gammons) >= MANY_GAMMONS:
        return said and sentence(said)
    return f"There is little between the two sides, but {pronoun} have the roll."


def _the_reply(decision: Decision, hopes: list[Clause], answers: bool = False) -> str:
    """What the taker has, and whether it is enough. It `answers` where the doubler was given assets."""
    analysis, voice, hope = decision.analysis, decision.taker.voice, joined(hopes)
    if analysis.double_take is None:
        return in_a_row(hope and sentence(f"but {hope}"), no_decision_reason(decision))
    mood = "" if analysis.action.doubles else "would "
    if analysis.action.passes:
        verdict = "pass" if voice == YOU else f"they {mood or 'must '}pass"
        return sentence(f"{f'though {hope}, ' if hope else ''}{_wins(decision)}, so {verdict}")
    count = take_count(decision)
    is_easy = count is not None and count.have - count.need >= _EASY_TAKE
    verdict = "beaver" if analysis.beaver else "take easily" if is_easy else "take"
    if voice != YOU:
        verdict = f"they {mood}{verdict}"

    return in_a_row(
        hope and sentence(f"{'but ' * answers}{hope}"), sentence(f"{_wins(decision)}, so {verdict}")
    )


def _wins(decision: Decision) -> str:
    """The taker's wins, against what is needed."""
    analysis, voice, count = decision.analysis, decision.taker.voice, take_count(decision)
    wins, gammons = percent(decision.taker.chances.win, 0), analysis.chances.win_gammon
    if analysis.beaver:
        return f"with {wins} wins and the cube {voice.pronoun} expect to profit"
    if count is None or (is_far_from_a_take(decision)):
        just = "just " * (abs(decision.taker.chances.win - decision.take_point) < _A_SHADE)
        verdict = just + ("too few" if analysis.action.passes else "enough")
        # The chances are those of money play, and play for the score can move them by a point.
        if (
            just
            and not decision.taker_may_redouble
            and (decision.taker.chances.win < decision.take_point) != analysis.action.passes
        ):
            return f"{voice.possessive} wins, about {wins}, are right on the line"
        return f"{voice.possessive} {wins} wins are {verdict}{_unusual_cube(decision)}"
    costly = gammons_cost(decision) >= GAMMONS_COUNT
    # With more wins it might be a take for money, so the player must see what is needed here.
    if costly and decision.plays_on and analysis.action.passes and count.have < _A_MONEY_TAKE:
        return f"their {wins} wins are too few against {percent(gammons, 0)} gammons"
    price = f", losing {percent(gammons, 0)} gammons," if costly else ""
    return f"{voice.pronoun} win {count.held} and{price} need {count.needed}"


def _unusual_cube(decision: Decision) -> str:
    """Why the usual take point points the wrong way."""
    is_enough = decision.taker.chances.win >= decision.take_point
    if decision.analysis.action.passes and gammons_cost(decision) >= GAMMONS_COUNT and not decision.plays_on:
        return f" against {percent(decision.analysis.chances.win_gammon, 0)} gammons"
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
