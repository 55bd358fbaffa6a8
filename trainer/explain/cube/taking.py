"""Take or pass: the risk and the gain, then what gammons and the redouble do to the take point."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY, has_free_drop, take_wager
from trainer.english import percent
from trainer.explain.cube.count import Count
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.wording import YOU, amount, short_result, standing, worth_text
from trainer.explain.figures import Table

# In winning chance. Smaller changes to the take point are left out of the sentence.
_WORTH_SAYING = 0.01


def take_reason(decision: Decision) -> str:
    count = _count(decision)
    if count is None:
        return f"{_stakes(decision)}. {_beyond_the_count(decision)}: {_reply(decision)}."
    told = count.told(decision.taker.voice)
    return f"{_stakes(decision)}. {_allowances(decision, count.need)} {told}: {_reply(decision)}."


def take_point_steps(decision: Decision) -> Table | None:
    """The sum behind the reason; None where it would point away from the solver's answer."""
    count = _count(decision)
    if count is None:
        return None
    model, voice, cube, stake = decision.taker.model, decision.taker.voice, decision.cube, decision.stake
    stakes, bare = model.stakes, take_wager(model.stakes, cube, stake).break_even
    rows = [
        (label, short_result(stakes, won) if stakes.score else "", worth_text(stakes, stakes.after(won)))
        for label, won in (("Pass", -cube), ("Take and lose", -stake), ("Take and win", stake))
    ]
    rows.append(("Risk ÷ (risk + gain)", "", percent(bare)))
    with_gammons = model.played_out_take_point(cube, stake)
    for label, need in (("With gammons", with_gammons), ("With the redouble", count.need)):
        if percent(need) != rows[-1][-1]:
            rows.append((label, "", percent(need)))
    unit = "match chances" if stakes.score else "points"
    return Table(
        f"{'Your' if voice == YOU else 'Their'} take point, step by step",
        ("", "Score" if stakes.score else "", ""),
        tuple(rows),
        (len(rows) - 1,),
        f"First {voice.possessive} {unit}, then the wins needed. Risk and gain count from the pass.",
    )


def _count(decision: Decision) -> Count | None:
    model = decision.taker.model
    for_money = _needed(decision, replace(model, stakes=MONEY)) if model.stakes.score else None
    count = Count(_needed(decision, model), decision.taker.chances.win, for_money)
    return None if count.is_enough == decision.analysis.action.passes else count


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
    if has_free_drop(stakes, cube):
        whose = "your" if voice == YOU else "your opponent's"
        return (
            f"This is {whose} free drop: a pass costs almost nothing, as the trailer will need as many wins"
        )
    taking = "a take"
    if decision.redouble_is_automatic:
        taking = f"a take, with a free redouble to {decision.stake},"
    risk, gain = (amount(stakes, part) for part in take_wager(stakes, cube, decision.stake))
    opening = "There is no free drop: if" if stakes.score and stakes.score.away == 1 == cube else "If"
    passed = (
        f"{opening} {voice.name} {'pass' if voice == YOU else 'passes'}, {standing(stakes, -cube, voice)}"
    )
    if stakes.score is None:
        return f"{passed}; {taking} risks {risk} more to gain {gain}"
    return f"{passed}; {taking} risks {risk} of the match to gain {gain}"


def _allowances(decision: Decision, need: float) -> str:
    """What lies between the bare risk and gain and the wins really needed."""
    model, voice, cube = decision.taker.model, decision.taker.voice, decision.cube
    if has_free_drop(model.stakes, cube):
        return "So"
    with_gammons = model.played_out_take_point(cube, decision.stake)
    for_gammons = with_gammons - take_wager(model.stakes, cube, decision.stake).break_even
    redouble, no_redouble = "", ""
    if with_gammons - need >= _WORTH_SAYING:
        redouble = f"{voice.possessive} chance to redouble"
    elif _redouble_is_idle(decision):
        no_redouble = "no real chance to redouble"
    elif not model.stakes.can_use(2 * cube):
        no_redouble = "no use for the cube"
    if for_gammons >= _WORTH_SAYING:
        if redouble:
            return f"Allowing for gammon losses and {redouble},"
        return f"With gammon losses to pay for{f' and {no_redouble}' if no_redouble else ''},"
    if for_gammons <= -_WORTH_SAYING:
        return f"Helped by {voice.possessive} own gammons{f' and {redouble}' if redouble else ''},"
    if redouble:
        return f"Helped by {redouble},"
    if decision.doubler.chances.win_gammon >= MANY_GAMMONS and model.stakes.loss(decision.stake) == 0:
        return "Losing a gammon costs nothing extra, so"
    return f"With {no_redouble}," if no_redouble else "So"


def _beyond_the_count(decision: Decision) -> str:
    voice, takes = decision.taker.voice, not decision.analysis.action.passes
    cause = "the solver sees the coming rolls"
    if _has_redouble(decision) and not _redouble_is_idle(decision):
        cause = f"{voice.possessive} redouble is worth {'more' if takes else 'less'} here than usual"
    wins = f"{percent(decision.taker.chances.win, 0)} wins are {'enough' if takes else 'too few'}"
    return f"The simple count misses this one, because {cause}, and {wins}"


def _reply(decision: Decision) -> str:
    analysis = decision.analysis
    if analysis.action.passes:
        return "pass"
    may_beaver = analysis.position.beavers and analysis.position.score is None
    return "take, and beaver" if may_beaver and (analysis.double_take or 0) < 0 else "take"
