"""What a cube answer costs: the doubler's error plus the taker's."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, TIE, CubeAnalysis, Method
from trainer.backgammon.match_equity import to_mwc
from trainer.drills.contract import Grade, Unit
from trainer.drills.cube.answers import CUBE_ACTIONS, Answer, AnswerSet
from trainer.learning.verdict import Verdict

CLOSE_WHEN_EXACT = 0.02
CLOSE_WITH_ENGINE = 0.04
BLUNDER = 0.08


class Loss(NamedTuple):
    """In equity, normalised to the present cube."""

    doubler: float
    taker: float

    @property
    def total(self) -> float:
        return self.doubler + self.taker


def loss_of(answer: Answer, analysis: CubeAnalysis) -> Loss:
    assert analysis.double_take is not None and analysis.doubled is not None
    action = analysis.action
    doubler = abs(analysis.doubled - analysis.no_double)
    taker = max(analysis.double_take, DOUBLE_PASS) - analysis.doubled
    return Loss(
        doubler if answer.doubles not in (None, action.doubles) and doubler > TIE else 0.0,
        taker if answer.passes not in (None, action.passes) and taker > TIE else 0.0,
    )


def verdict_of(cost: float, method: Method) -> Verdict:
    if cost == 0:
        return Verdict.RIGHT
    if cost < (CLOSE_WHEN_EXACT if method is Method.EXACT else CLOSE_WITH_ENGINE):
        return Verdict.CLOSE
    return Verdict.ERROR if cost < BLUNDER else Verdict.BLUNDER


def directions(answer: Answer, analysis: CubeAnalysis) -> list[str]:
    loss = loss_of(answer, analysis)
    needless_double = "too_good_missed" if analysis.no_double > DOUBLE_PASS else "early_double"
    doubling = needless_double if answer.doubles else "missed_double"
    replying = "wrong_pass" if answer.passes else "wrong_take"
    return [name for name, cost in ((doubling, loss.doubler), (replying, loss.taker)) if cost]


def match_chance_lost(analysis: CubeAnalysis, equity: float) -> float | None:
    """None for money."""
    with_it, without = to_mwc(analysis.position, equity), to_mwc(analysis.position, 0.0)
    return None if with_it is None or without is None else with_it - without


def grade(answers: AnswerSet, answer: Answer, analysis: CubeAnalysis) -> Grade:
    loss = loss_of(answer, analysis)
    verdict = verdict_of(loss.total, analysis.method)
    headline = costs(answer, analysis)
    if verdict.passed and _waits_after_crawford(answer, analysis):
        verdict = Verdict.CLOSE
        headline = "after the Crawford game a double risks nothing, and waiting too long loses your market"
    parts = {} if answer.passes is None else {"taker_error": loss.taker}
    if answers.player_on_roll:
        parts["doubler_error"] = loss.doubler
    if (match_chance := match_chance_lost(analysis, loss.total)) is not None:
        parts["mwc_lost"] = match_chance
    cube = analysis.position.cube
    right = (
        analysis.action.label(cube > 1) if answers is CUBE_ACTIONS else answers.right(analysis).label(cube)
    )
    tags = {} if verdict.passed else {"direction": "+".join(directions(answer, analysis))}
    return Grade(verdict, loss.total, Unit.EQUITY, headline, right, (loss.total,), parts, tags)


def costs(answer: Answer, analysis: CubeAnalysis) -> str:
    """Such as "passing costs 0.246 (4.1% of the match)"; empty if nothing is lost."""
    loss = loss_of(answer, analysis)
    doubling = "redoubling" if analysis.position.cube > 1 else "doubling"
    act = doubling if answer.doubles else f"not {doubling}"
    if answer.doubles is None:
        reply = "passing" if answer.passes else "taking"
    else:
        reply = "calling it a pass" if answer.passes else "calling it a take"
    if loss.doubler and loss.taker:
        words = f"{act} costs {loss.doubler:.3f} and {reply} {loss.taker:.3f}"
    elif loss.total:
        words = f"{act if loss.doubler else reply} costs {loss.total:.3f}"
    else:
        return ""
    match_chance = match_chance_lost(analysis, loss.total)
    if match_chance is None:
        return words
    return f"{words} ({100 * match_chance:.{1 if match_chance >= 0.001 else 2}f}% of the match)"


def _waits_after_crawford(answer: Answer, analysis: CubeAnalysis) -> bool:
    score = analysis.position.score
    return score is not None and score.post_crawford and analysis.action.doubles and answer.doubles is False
