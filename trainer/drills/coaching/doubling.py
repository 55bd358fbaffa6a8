"""Double, wait or play on: the doubler's half of the reason."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.analysis import Action
from trainer.backgammon.cube_model import Window
from trainer.backgammon.match_equity import MONEY, Wager
from trainer.backgammon.position import Owner, Score
from trainer.drills.coaching.decision import Decision
from trainer.drills.coaching.wording import (
    amount,
    digits_apart,
    digits_for,
    double_word,
    percent,
    risk_and_gain,
    standing,
)

_FEW_GAMMONS = 0.02
_ROUNDING = 0.01
_TWO_AWAY_EACH = Score(2, 2)


def double_reason(decision: Decision) -> str:
    action, stakes = decision.analysis.action, decision.doubler.model.stakes
    if action.doubles and stakes.doubles_free(decision.cube):
        return _free_double(decision)
    if action is Action.DOUBLE_PASS:
        return _cash(decision)
    if action in (Action.TOO_GOOD_PASS, Action.TOO_GOOD_TAKE):
        return _play_on(decision)
    if action.doubles and stakes.score == _TWO_AWAY_EACH and decision.owner is Owner.CENTRE:
        return (
            "At 2-away each, one side or the other will soon make this game the match, so waiting saves "
            f"nothing and can only lose the market: {_verdict(decision)}."
        )
    return _double_or_wait(decision)


def _verdict(decision: Decision) -> str:
    word = double_word(decision.cube)
    return word if decision.analysis.action.doubles else f"no {word}"


def _free_double(decision: Decision) -> str:
    voice = decision.doubler.voice
    return (
        f"Losing this game already costs {voice.name} the match, so a {double_word(decision.cube)} risks "
        f"nothing and makes a win worth more. Waiting can only lose the market: {_verdict(decision)}."
    )


def _double_or_wait(decision: Decision) -> str:
    doubler, doubles = decision.doubler, decision.analysis.action.doubles
    wager, have = (
        doubler.model.doubling_wager(decision.cube, decision.owner, decision.stake),
        doubler.chances.win,
    )
    if not wager.gain:
        return f"Every win is a gammon that ends the match already. The solver says: {_verdict(decision)}."
    if not wager.risk:
        return f"A loss ends the match anyway, so little is at risk. The solver says: {_verdict(decision)}."
    stakes = f"A {double_word(decision.cube)} risks {risk_and_gain(doubler.model.stakes, wager)}"
    if decision.redouble_is_automatic:
        stakes += f", as the cube comes straight back on {decision.stake}"
    if decision.is_last_chance and (count := _count(decision, wager.break_even)):
        return f"{stakes}. There is no later double to wait for, so {count}"
    if have < wager.break_even and doubles:
        return _beyond_the_count(decision)
    if have < wager.break_even and (count := _count(decision, wager.break_even)):
        return f"{stakes}. Even on the last roll {count}"
    window = doubler.model.window(decision.cube, decision.owner)
    if min(have, window.doubling_point) > wager.break_even + _ROUNDING:
        stakes += f", so the window opens at {percent(wager.break_even)}"
    if not doubles and window.doubling_point >= window.too_good_point > have:
        return (
            f"{stakes}. But with these gammons {doubler.voice.pronoun} pass straight from not good enough to "
            f"too good at this score. With {percent(have)} wins: {_verdict(decision)}."
        )
    if count := _count(decision, window.doubling_point, _money_window(decision)):
        return f"{stakes}. To beat waiting, {count}"
    return f"{stakes}. {_beyond_the_count(decision)}"


def _money_window(decision: Decision) -> Window | None:
    model = decision.doubler.model
    return replace(model, stakes=MONEY).window(decision.cube, decision.owner) if model.stakes.score else None


def _count(decision: Decision, need: float, money: Window | None = None) -> str:
    """What is needed against what is held; empty where that points away from the solver's answer."""
    have, pronoun = decision.doubler.chances.win, decision.doubler.voice.pronoun
    digits = digits_apart(have, need)
    margin = round(100 * have, digits) - round(100 * need, digits)
    if margin < 0 if decision.analysis.action.doubles else margin >= 0:
        return ""
    for_money = f", against about {percent(money.doubling_point)} for money" if money else ""
    return (
        f"{pronoun} need {percent(need, digits)}{for_money}. "
        f"{pronoun.capitalize()} have {percent(have, digits)}: {_verdict(decision)}."
    )


def _beyond_the_count(decision: Decision) -> str:
    voice = decision.doubler.voice
    cause = f"fewer rolls than usual lose {voice.possessive} market, so waiting is cheap"
    if decision.analysis.action.doubles:
        cause = f"the position is volatile, and waiting loses {voice.possessive} market too often"
    return (
        f"The simple count does not settle this one, because {cause}. "
        f"With {percent(decision.doubler.chances.win)} wins: {_verdict(decision)}."
    )


def _play_on_wager(decision: Decision) -> Wager:
    """Playing on against cashing: what a loss costs, and what a gammon adds."""
    model = decision.doubler.model
    loss, win = model.ends(decision.cube, decision.owner)
    cash = model.stakes.win(decision.cube)
    return Wager(cash - loss, (win - cash) / model.wins.gammon if model.wins.gammon else 0)


def _gammon_count(decision: Decision) -> tuple[str, bool]:
    """The sum for playing on to the end, and whether it favours playing on."""
    doubler = decision.doubler
    stakes, wager = doubler.model.stakes, _play_on_wager(decision)
    gammons, losses = percent(doubler.chances.win_gammon), percent(1 - doubler.chances.win)
    digits = digits_for(wager)
    gain, cost = amount(stakes, wager.gain, digits), amount(stakes, wager.risk, digits)
    text = (
        f"By cashing, {standing(stakes, decision.cube, doubler.voice, digits)}. Playing on gains {gain} "
        f"with a gammon ({gammons} of games) and costs {cost} with a loss ({losses})"
    )
    # Judged on the figures as printed, which are what a reader will multiply.
    return text, float(gammons.rstrip("%")) * float(gain) > float(losses.rstrip("%")) * float(cost)


def _play_on(decision: Decision) -> str:
    voice = decision.doubler.voice
    count, favours_playing_on = _gammon_count(decision)
    if favours_playing_on:
        return f"{count}. The gammons outweigh the losses: too good, play on."
    return (
        f"The gammons ({percent(decision.doubler.chances.win_gammon)}) would hardly pay for the losses if "
        f"{voice.name} had to play to the end. But {voice.pronoun} can still cash later if the game starts "
        "to turn, so trying for one costs little: too good, play on."
    )


def _cash(decision: Decision) -> str:
    doubler, verdict = decision.doubler, _verdict(decision)
    cashed = standing(doubler.model.stakes, decision.cube, doubler.voice)
    if doubler.model.jacoby and decision.owner is Owner.CENTRE:
        return f"Under the Jacoby rule a gammon counts only once the cube is turned: {verdict}."
    if doubler.chances.win_gammon < _FEW_GAMMONS:
        return f"By cashing, {cashed}, and there is no gammon worth playing on for: {verdict}."
    count, favours_playing_on = _gammon_count(decision)
    if not favours_playing_on:
        return f"{count}. The losses outweigh the gammons: {verdict}."
    return (
        f"By cashing, {cashed}. Playing on for the gammon is tempting, but the simple count does not settle "
        f"this one: the solver, which sees the coming rolls and cubes, finds too much risk in it: {verdict}."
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
    worth = f"{doubler.voice.does('win')} {percent(doubler.chances.win)} of games from here"
    if position.score:
        match = doubler.model.stakes.from_equity(decision.analysis.no_double, position.cube)
        worth += f", and {percent(match)} of matches"
    return f"{cause} {worth}."
