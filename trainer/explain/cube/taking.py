"""Take or pass: the wins that the taker needs, against the wins held."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY, gammon_value, take_wager
from trainer.english import percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, short_result, worth_text
from trainer.explain.figures import Table

MONEY_TAKE_POINT = 0.22
GAMMONS_COUNT = 0.025
"""Gammons that move the take point by less are not worth a mention."""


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
    """None where the cube model's take point would lead away from the solver's answer."""
    count = Count(_take_point(decision, decision.taker.model), decision.taker.chances.win)
    return None if count.is_enough == decision.analysis.action.passes else count


def gammonless_take_point(decision: Decision) -> float:
    return _take_point(decision, CubeModel(decision.taker.model.stakes))


def _take_point(decision: Decision, model: CubeModel) -> float:
    if decision.take_ends_cube_play:
        return model.played_out_take_point(decision.cube, decision.stake)
    return model.take_point(decision.cube)


def has_usual_take_point(decision: Decision) -> bool:
    return abs(gammonless_take_point(decision) - MONEY_TAKE_POINT) < GAMMONS_COUNT


def take_point_rule(decision: Decision) -> str:
    """How to reach the take point at the table. Empty where it is just the usual one."""
    taker, score = decision.taker, decision.analysis.position.score
    if (count := take_count(decision)) is None or (score and score.post_crawford):
        return ""
    bare, whose, is_usual = (
        gammonless_take_point(decision),
        taker.voice.possessive,
        has_usual_take_point(decision),
    )
    start = f"With no gammons, {whose} take point{' at this score' * bool(score)} is {percent(bare, 0)}"
    start += "." if is_usual else ", not the usual 22%."
    if abs(count.need - bare) < GAMMONS_COUNT:
        return start * (not is_usual)
    if count.need < bare:
        return f"{start} {whose.capitalize()} own gammons lower it to {count.needed}."
    (lost, price), (won, prize) = (
        (player.chances.win_gammon, round(gammon_value(player.model.stakes, decision.stake), 1))
        for player in (decision.doubler, taker)
    )
    # The sum is shown only where it comes out, which a live cube often prevents.
    prize *= prize * won >= 0.01
    total = round(100 * bare) + price * round(100 * lost) - prize * round(100 * won)
    if count.needed != f"{total:.0f}%":
        return (
            f"{start} With {percent(lost, 0)} gammons against {percent(won, 0)}, it rises to {count.needed}."
        )
    less = f", less {prize:g} × the {percent(won, 0)} won" * bool(prize)
    return f"{start} Add {price:g} × the {percent(lost, 0)} gammons lost{less}: {count.needed}."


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
