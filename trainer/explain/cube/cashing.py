"""Cash, or play on for the gammon: how many gammons pay for a loss."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import money_aside, points, standing

_FEW_GAMMONS = 0.02
_MISSES = "Counting gammons against losses misses this one"


def cash_reason(decision: Decision) -> str:
    doubler, verdict = decision.doubler, decision.verdict
    if doubler.model.jacoby and decision.owner is Owner.CENTRE:
        return f"Under the Jacoby rule a gammon counts only once the cube is turned: {verdict}."
    if doubler.chances.win_gammon < _FEW_GAMMONS:
        cashed = standing(doubler.model.stakes, decision.cube, doubler.voice)
        return f"After a pass {cashed}, and there is no gammon worth playing on for: {verdict}."
    return _gammon_count(decision) or (
        f"{_prize(decision)}. {_MISSES}, because the solver sees the coming rolls and finds "
        f"playing on too risky: {verdict}."
    )


def play_on_reason(decision: Decision) -> str:
    return _gammon_count(decision) or (
        f"{_prize(decision)}. {_MISSES}, because trying for it risks little while "
        f"{decision.doubler.voice.pronoun} can still turn the cube later: {decision.verdict}."
    )


def _gammons_for_a_loss(decision: Decision, model: CubeModel) -> float | None:
    """What a loss costs against cashing, over what a gammon adds. None if a gammon adds nothing."""
    loss, win = model.ends(decision.cube, decision.owner)
    cash = model.stakes.win(decision.cube)
    return model.wins.gammon * (cash - loss) / (win - cash) if win > cash and model.wins.gammon else None


def _gammon_count(decision: Decision) -> str:
    """The sum for playing on to the end; empty where it points away from the solver's answer."""
    model, chances, voice = decision.doubler.model, decision.doubler.chances, decision.doubler.voice
    if (price := _gammons_for_a_loss(decision, model)) is None:
        return ""
    needed, gammons, losses = f"{price:.1f}", percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
    # Judged on the figures as printed, which are what a reader will multiply.
    enough = float(gammons.rstrip("%")) > float(needed) * float(losses.rstrip("%"))
    if enough == decision.analysis.action.doubles:
        return ""
    opening, aside = "It", ""
    if model.stakes.score and (for_money := _gammons_for_a_loss(decision, replace(model, stakes=MONEY))):
        opening, aside = "At this score it", money_aside(needed, f"{for_money:.1f}")
    return (
        f"{opening} takes {needed} gammons{aside} to make up for each game lost by playing on instead of "
        f"cashing. {voice.pronoun.capitalize()} have {gammons} gammons to {losses} losses, which is "
        f"{'enough' if enough else 'too few'}: {decision.verdict}."
    )


def _prize(decision: Decision) -> str:
    doubler, cube = decision.doubler, decision.cube
    stakes = doubler.model.stakes
    gammon = f"A gammon, which comes in {percent(doubler.chances.win_gammon, 0)} of games,"
    if stakes.score is None:
        return f"{gammon} wins {points(2 * cube)} where cashing wins {cube}"
    cashed = f"{percent(stakes.win(cube), 0)} for cashing"
    if stakes.win(2 * cube) == 1:
        return f"{gammon} wins the match, against a match chance of {cashed}"
    return (
        f"{gammon} lifts {doubler.voice.possessive} match chance to {percent(stakes.win(2 * cube), 0)}, "
        f"against {cashed}"
    )
