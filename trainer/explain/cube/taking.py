"""Take or pass: the wins that the taker needs, against the wins held."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS
from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY, gammon_value, take_wager
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.wording import YOU, short_result, worth_text
from trainer.explain.figures import Table

MONEY_TAKE_POINT, LOW_TAKE_POINT = 0.22, 0.15
GAMMONS_COUNT = 0.025
"""Gammons that move the take point by less are not worth a mention."""
_SHARES = {3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth", 7: "a seventh", 10: "a tenth"}
_A_HAIR, _CLEAR = 0.002, 0.03
"""In winning chance, and in equity."""
_FOR_MONEY, _UNUSUAL_SHARE = 7, 0.04


class Count(NamedTuple):
    need: float
    have: float

    @property
    def needed(self) -> str:
        return percent(self.need, self._digits)

    @property
    def held(self) -> str:
        return percent(self.have, self._digits)

    @property
    def is_enough(self) -> bool:
        """Judged on the figures as printed, which are what a reader will compare."""
        return round(100 * self.have, self._digits) >= round(100 * self.need, self._digits)

    @property
    def _digits(self) -> int:
        """The decimals that the two percentages need to show which is larger."""
        return next((n for n in (0, 1) if abs(self.have - self.need) >= 0.01 / 10**n), 2)


def take_count(decision: Decision) -> Count | None:
    """None where it would contradict the solver, call a clear answer a tie, or be off the scale."""
    need = _with_these_gammons(decision, decision.take_point)
    count = Count(need, decision.taker.chances.win)
    is_off_the_scale = abs(need - decision.take_point) > 0.01 and not 0.03 < need < 0.9
    taken = decision.analysis.double_take or 0
    is_a_false_tie = abs(need - count.have) < _A_HAIR and abs(taken - DOUBLE_PASS) > _CLEAR
    return (
        None
        if is_off_the_scale or is_a_false_tie or count.is_enough == decision.analysis.action.passes
        else count
    )


def _with_these_gammons(decision: Decision, take_point: float) -> float:
    """The cube model lets gammons grow with the wins. A player adds up those that are there."""
    model, have, stake = decision.taker.model, decision.taker.chances.win, decision.stake
    loss, win = model.ends(stake, Owner.ROLLER)
    stretch = (win - loss) / (model.stakes.win(stake) - model.stakes.loss(stake))
    return min(max(have + stretch * (take_point - have), 0), 1)


def _steps(decision: Decision) -> tuple[float, float]:
    """The take point with a dead cube: before gammons, and with them."""
    model, cube, stake = decision.taker.model, decision.cube, decision.stake
    with_gammons = _with_these_gammons(decision, model.played_out_take_point(cube, stake))
    return take_wager(model.stakes, cube, stake).break_even, with_gammons


def gammons_cost(decision: Decision) -> float:
    """What gammons, won and lost, add to the take point."""
    bare, with_gammons = _steps(decision)
    return with_gammons - bare


def is_far_from_a_take(decision: Decision) -> bool:
    """For a player who plays on, and then has no need of the take point."""
    count = take_count(decision)
    return decision.plays_on and (not count or count.have < min(LOW_TAKE_POINT, count.need - 0.05))


def has_usual_take_point(decision: Decision) -> bool:
    return abs(decision.gammonless_take_point - MONEY_TAKE_POINT) < GAMMONS_COUNT


def take_point_rule(decision: Decision) -> str:
    """How to reach the take point at the table, with every step. Empty for money with few gammons."""
    score = decision.analysis.position.score
    # A player who plays on has no need of it, and it prices gammons on a cube that will not be turned.
    if (count := take_count(decision)) is None or (score and score.post_crawford) or decision.plays_on:
        return ""
    if not score and abs(gammons_cost(decision)) < GAMMONS_COUNT:
        return ""
    bare, with_gammons = (round(100 * need) for need in _steps(decision))
    steps = (
        f"{decision.taker.voice.pronoun.capitalize()} redouble at once, at no risk."
        * decision.redouble_is_automatic,
        f"Risk ÷ (risk + gain) is {bare}%{' at this score' * bool(score)}.",
        _gammon_step(decision, bare, with_gammons),
        _redouble_step(decision, count, with_gammons),
    )
    return " ".join(filter(None, steps))


def _gammon_step(decision: Decision, bare: int, with_gammons: int) -> str:
    doubler = decision.doubler
    (lost, price), (won, prize) = (
        (round(100 * player.chances.win_gammon), round(gammon_value(player.model.stakes, decision.stake), 2))
        for player in (doubler, decision.taker)
    )
    whose = (doubler if with_gammons > bare else decision.taker).voice.possessive.capitalize()
    # With no gammons to speak of, a step of one point is only rounding.
    plainly = f"{whose} {'own ' * (with_gammons < bare)}gammons make it {with_gammons}%." * (
        with_gammons != bare and max(lost, won) > 1
    )
    if not price and doubler.chances.win_gammon >= MANY_GAMMONS:
        return f"The {lost}% gammons cost nothing, since any loss then loses the match. {plainly}".strip()
    short = with_gammons - (bare + price * lost - prize * won)
    can_count = not decision.analysis.position.score or doubler.away > 2 * decision.stake
    has_backgammons = can_count and short > 1 and doubler.chances.win_backgammon >= 0.005
    if not price or price * lost < 2 or (abs(short) > 1 and not has_backgammons):
        return plainly
    less = f", less {prize:g} × {won}% won" * (prize * won >= 0.5)
    more = f", and {round(short)}% for backgammons" * has_backgammons
    return f"Add {price:g} × {lost}% gammons lost{less}{more}: about {with_gammons}%."


def _redouble_step(decision: Decision, count: Count, dead: int) -> str:
    """At one score it saves nearly the same share of any take point, so that share is worth learning."""
    taker, score = decision.taker, decision.analysis.position.score
    if round(100 * count.need) >= dead:
        is_dead = score and taker.away <= 2 * decision.cube < decision.doubler.away
        return "The cube would be dead, so nothing comes off for a redouble." * bool(is_dead)
    part = min(_SHARES, key=lambda part: abs(dead * (1 - 1 / part) - 100 * count.need))
    why = _why_not_as_for_money(decision, 1 - 100 * count.need / dead)
    if abs(dead * (1 - 1 / part) - 100 * count.need) > 1.2:
        return f"The redouble brings it down to {count.needed}.{why}"
    return f"The redouble takes off about {_SHARES[part]} of that, down to {count.needed}.{why}"


def _why_not_as_for_money(decision: Decision, share: float) -> str:
    """The redouble is worth more the sooner it can cash, which is where the doubler's own take runs out."""
    if abs(share - 1 / _FOR_MONEY) < _UNUSUAL_SHARE:
        return ""
    usual, is_more = f" For money it takes off {_SHARES[_FOR_MONEY]}", share > 1 / _FOR_MONEY
    if decision.is_ending_by_rolls:
        return f"{usual} in a long game, but few rolls are left to use it." * (not is_more)
    plain = CubeModel(decision.taker.model.stakes).take_point(decision.cube) / _steps(decision)[0]
    if (1 - plain - 1 / _FOR_MONEY) / (share - 1 / _FOR_MONEY) < 0.5:
        return ""  # Most of it comes of the gammons on this board, and not of the score.
    need = CubeModel(decision.doubler.model.stakes).take_point(2 * decision.cube)
    if not decision.analysis.position.score or (need - MONEY_TAKE_POINT) * (1 if is_more else -1) < 0.03:
        return ""
    return (
        f"{usual}. Here it is {'stronger' if is_more else 'weaker'}, since {decision.doubler.voice.pronoun} "
        f"would need {percent(need, 0)} to take a redouble, not {percent(MONEY_TAKE_POINT, 0)}."
    )


def money_take_point(decision: Decision) -> float:
    return replace(decision.taker.model, stakes=MONEY).take_point(decision.cube)


def points_to_the_reply(decision: Decision, estimate: float) -> bool:
    """Whether a player who puts the doubler's wins at this figure would find the right reply."""
    count = decision.analysis.double_take is not None and take_count(decision)
    return (
        not count or (1 - round(estimate, 2) < round(count.need, 2) - 1e-9) == decision.analysis.action.passes
    )


def take_point_steps(decision: Decision) -> Table | None:
    """The sum behind the reason; None where it would point away from the solver's answer."""
    count = take_count(decision)
    if count is None:
        return None
    stakes, voice, cube, stake = (
        decision.taker.model.stakes,
        decision.taker.voice,
        decision.cube,
        decision.stake,
    )
    bare, with_gammons = _steps(decision)
    rows = [
        (label, short_result(stakes, won) if stakes.score else "", worth_text(stakes, stakes.after(won)))
        for label, won in (("Pass", -cube), ("Take and lose", -stake), ("Take and win", stake))
    ]
    rows.append(("Risk ÷ (risk + gain)", "", percent(bare)))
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


def redouble_share(decision: Decision) -> float | None:
    """What the redouble takes off the take point, less what it does for money, as shares of it."""
    count, dead = take_count(decision), _steps(decision)[1]
    return 1 - count.need / dead - 1 / _FOR_MONEY if count and dead else None
