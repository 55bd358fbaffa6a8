"""Take or pass: the risk and the gain, then what gammons and the redouble do to the take point."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY, has_free_drop, take_wager
from trainer.drills.coaching.decision import Decision
from trainer.drills.coaching.wording import YOU, digits_apart, digits_for, percent, risk_and_gain, standing

# In winning chance. Smaller changes to the take point are left out of the sentence.
_WORTH_SAYING = 0.01
_MANY_GAMMONS = 0.1


def take_reason(decision: Decision) -> str:
    taker, takes = decision.taker, not decision.analysis.action.passes
    need, have = _needed(decision, taker.model), taker.chances.win
    digits = digits_apart(have, need)
    margin = round(100 * have, digits) - round(100 * need, digits)
    if margin < 0 if takes else margin >= 0:
        return f"{_stakes(decision)}. {_beyond_the_count(decision)}"
    for_money = ""
    if taker.model.stakes.score:
        money_point = _needed(decision, replace(taker.model, stakes=MONEY))
        for_money = f", against about {percent(money_point)} for money"
    return (
        f"{_stakes(decision)}{_take_point(decision, need, digits)}{for_money}. "
        f"{taker.voice.pronoun.capitalize()} have {percent(have, digits)}: {_reply(decision)}."
    )


def _needed(decision: Decision, model: CubeModel) -> float:
    if _redouble_is_idle(decision):
        return model.played_out_take_point(decision.cube, decision.stake)
    return model.take_point(decision.cube)


def _redouble_is_idle(decision: Decision) -> bool:
    """Whether the taker could redouble, but the solver finds that he gains nothing by the right."""
    return _has_redouble(decision) and decision.take_ends_cube_play


def _has_redouble(decision: Decision) -> bool:
    return decision.taker.model.stakes.can_use(2 * decision.cube) and not decision.redouble_is_automatic


def _stakes(decision: Decision) -> str:
    stakes, voice, cube = decision.taker.model.stakes, decision.taker.voice, decision.cube
    wager = take_wager(stakes, cube, decision.stake)
    opening = f"If {voice.name} {'pass' if voice == YOU else 'passes'}"
    if has_free_drop(stakes, cube):
        opening = f"This is {voice.possessive} free drop: after a pass"
    taking = "Taking and redoubling at once" if decision.redouble_is_automatic else "Taking"
    passed = standing(stakes, -cube, voice, digits_for(wager))
    return f"{opening}, {passed}. {taking} risks {risk_and_gain(stakes, wager)}"


def _take_point(decision: Decision, need: float, digits: int) -> str:
    """From the bare risk and gain to the chance really needed."""
    model, voice, cube = decision.taker.model, decision.taker.voice, decision.cube
    bare = take_wager(model.stakes, cube, decision.stake).break_even
    with_gammons = model.played_out_take_point(cube, decision.stake)
    gammons_count = abs(with_gammons - bare) >= _WORTH_SAYING
    redouble_counts = with_gammons - need >= _WORTH_SAYING
    needed = f"{voice.pronoun} need {percent(need, digits)}"
    if gammons_count and redouble_counts:
        return (
            f", a bare take point of {percent(bare)}; gammons make that {percent(with_gammons)}, "
            f"and with {voice.possessive} redouble {needed}"
        )
    if redouble_counts:
        return f", a bare take point of {percent(bare)}; with {voice.possessive} redouble {needed}"
    if gammons_count:
        return (
            f", a bare take point of {percent(bare)}; with gammons{_no_redouble(decision, ' and ')} {needed}"
        )
    if decision.doubler.chances.win_gammon >= _MANY_GAMMONS and model.stakes.loss(decision.stake) == 0:
        return f", and losing a gammon costs nothing extra, so {needed}"
    return f"{_no_redouble(decision, ', with ')}, so {needed}"


def _no_redouble(decision: Decision, joint: str) -> str:
    if _redouble_is_idle(decision):
        return f"{joint}no real chance to redouble"
    return "" if decision.taker.model.stakes.can_use(2 * decision.cube) else f"{joint}a dead cube"


def _beyond_the_count(decision: Decision) -> str:
    voice, takes = decision.taker.voice, not decision.analysis.action.passes
    cause = "it cannot see the coming rolls, and the solver can"
    if _has_redouble(decision) and not _redouble_is_idle(decision):
        cause = f"{voice.possessive} redouble is worth {'more' if takes else 'less'} here than usual"
    return (
        f"The simple count does not settle this one, because {cause}. "
        f"With {percent(decision.taker.chances.win)} wins: {_reply(decision)}."
    )


def _reply(decision: Decision) -> str:
    analysis = decision.analysis
    if analysis.action.passes:
        return "pass"
    may_beaver = analysis.position.beavers and analysis.position.score is None
    return "take, and beaver" if may_beaver and (analysis.double_take or 0) < 0 else "take"
