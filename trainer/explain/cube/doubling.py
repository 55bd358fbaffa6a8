"""Double or wait: the doubler's half of the reason."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.analysis import Action
from trainer.backgammon.match_equity import MONEY, Wager
from trainer.backgammon.position import Owner, Score
from trainer.english import percent
from trainer.explain.cube.cashing import cash_reason, play_on_reason
from trainer.explain.cube.count import Count
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.wording import amount, double_word

# In winning chance. A doubling point this near to money's needs no explaining.
_LIKE_MONEY = 0.02
_SOME_GAMMONS = 0.05
_MISSES = "Counting wins alone misses this one"
_TWO_AWAY_EACH = Score(2, 2)


def double_reason(decision: Decision) -> str:
    action, stakes, voice = decision.analysis.action, decision.doubler.model.stakes, decision.doubler.voice
    if action.doubles and stakes.doubles_free(decision.cube):
        return (
            f"Losing this game already costs {voice.object} the match, so a {double_word(decision.cube)} "
            f"risks nothing and makes a win worth more: {decision.verdict}."
        )
    if action is Action.DOUBLE_PASS:
        return cash_reason(decision)
    if action in (Action.TOO_GOOD_PASS, Action.TOO_GOOD_TAKE):
        return play_on_reason(decision)
    if action.doubles and stakes.score == _TWO_AWAY_EACH and decision.owner is Owner.CENTRE:
        return (
            "At 2-away each, one side or the other will soon make this game the match, so waiting saves "
            f"nothing and may let {decision.taker.voice.name} escape with a pass: {decision.verdict}."
        )
    return f"{_double_or_wait(decision)}: {decision.verdict}."


def _double_or_wait(decision: Decision) -> str:
    """A count is given only where it points to the solver's answer."""
    model, voice, have = decision.doubler.model, decision.doubler.voice, decision.doubler.chances.win
    doubles = decision.analysis.action.doubles
    wager = model.doubling_wager(decision.cube, decision.owner, decision.stake)
    if not wager.gain:
        return (
            f"Every win is a gammon that ends the match already, so the cube adds little for {voice.object}"
        )
    if not wager.risk:
        return "A loss ends the match anyway, so only the solver's view of the coming rolls can decide"
    stakes = _stakes(decision, wager)
    for_money = replace(model, stakes=MONEY)
    money_wager = for_money.doubling_wager(decision.cube, decision.owner, 2 * decision.cube)
    last_roll = Count(wager.break_even, have, money_wager.break_even if model.stakes.score else None)
    if decision.is_last_chance and last_roll.is_enough == doubles:
        return f"{stakes}. There is no later double to wait for, so {last_roll.told(voice)}"
    if not last_roll.is_enough:
        if doubles:
            return _beyond_the_count(decision)
        return f"{stakes}. Even if this were the last chance, {last_roll.told(voice)}"
    window = model.window(decision.cube, decision.owner)
    if not doubles and window.doubling_point >= window.too_good_point > have:
        return (
            f"{stakes}. With such gammons {voice.pronoun} go straight from not good enough to too good, "
            f"and {percent(have, 0)} wins are not good enough"
        )
    money = for_money.window(decision.cube, decision.owner).doubling_point
    count = Count(window.doubling_point, have, money if model.stakes.score else None, rough=True)
    if count.is_enough != doubles:
        return f"{stakes}. {_beyond_the_count(decision)}"
    now = f" to {double_word(decision.cube)} now"
    if cause := _score_effect(decision, window.doubling_point - money):
        return f"{stakes}. Because {cause}, {count.told(voice, now)}"
    return f"{stakes}. {count.told(voice, f'{now} rather than wait').capitalize()}"


def _stakes(decision: Decision, wager: Wager) -> str:
    stakes = decision.doubler.model.stakes
    risk, gain = (amount(stakes, part) for part in wager)
    unit = "of the match" if stakes.score else "point" if risk == "1" else "points"
    risks = f"A {double_word(decision.cube)} risks {risk} {unit} to gain {gain}"
    if decision.redouble_is_automatic:
        return (
            f"{risks}, as {decision.taker.voice.name} would send the cube straight back on {decision.stake}"
        )
    return risks


def _score_effect(decision: Decision, delay: float) -> str:
    """Why the score brings the doubling point `delay` later than for money, or earlier; may be empty."""
    doubler, taker, doubled = decision.doubler, decision.taker, 2 * decision.cube
    score, voice, other = doubler.model.stakes.score, doubler.voice, taker.voice.name
    if score is None or abs(delay) < _LIKE_MONEY or decision.redouble_is_automatic:
        return ""
    gammonish = doubler.chances.win_gammon >= MANY_GAMMONS
    earlier = {
        f"a gammon for {2 * doubled} points would win {voice.object} the match": (
            gammonish and doubled < score.away <= 2 * doubled
        ),
        f"{other} would have no use for the cube": doubled >= score.opponent_away,
    }
    later = {
        f"turning the cube makes {voice.possessive} gammons worthless": gammonish and doubled >= score.away,
        f"{voice.pronoun} can use only {score.away} of the {doubled} points": doubled > score.away,
        f"a gammon for {2 * doubled} points would lose {voice.object} the match": (
            taker.chances.win_gammon >= _SOME_GAMMONS and doubled < score.opponent_away <= 2 * doubled
        ),
        f"a redouble to {2 * doubled} would waste points for {voice.object} but not for {other}": (
            score.away < 2 * doubled <= score.opponent_away
        ),
    }
    return next((cause for cause, holds in (later if delay > 0 else earlier).items() if holds), "")


def _beyond_the_count(decision: Decision) -> str:
    wins, other = percent(decision.doubler.chances.win, 0), decision.taker.voice.name
    if decision.analysis.action.doubles:
        return (
            f"{_MISSES}, because the position is volatile; {wins} wins are enough when {other} could so "
            "often pass next turn"
        )
    return (
        f"{_MISSES}, because waiting is cheap; even with {wins} wins, few rolls lose "
        f"{decision.doubler.voice.possessive} market by much"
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
