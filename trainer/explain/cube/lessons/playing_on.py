"""Why a position is too good: the gammons pay for the losses, or the next exchange risks too little."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import ROLL
from trainer.backgammon.match_equity import gammon_value
from trainer.backgammon.position import BAR
from trainer.english import listed, percent
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import REAL_THREAT, Kind
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import takes_next_turn
from trainer.explain.cube.threats import OFTEN
from trainer.explain.cube.wording import counted, in_a_row

_LITTLE_RISK = 6
"""Of losing the cash, in 36."""
_HARD_TO_TAKE, _A_POOR_ROLL = 0.27, 0.06
"""In wins, before gammons."""
_MOST_FACTS = 2


def too_good(decision: Decision) -> str:
    chances, value = decision.analysis.chances, gammon_value(decision.doubler.model.stakes, decision.cube)
    lost = gammon_value(decision.taker.model.stakes, decision.cube) * decision.taker.chances.win_gammon
    if value * chances.win_gammon > 1 - chances.win + lost + 0.01:
        gammons, losses = percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
        more = f", plus {lost:.0%} for the gammons that you lose" * (lost >= 0.01)
        return (
            "It is enough for too good, though not required, that gammons × their value exceed your losses: "
            f"here {gammons} × {value:.2f} against {losses}{more}."
        )
    rule = "Your gammons need not pay for all your losses: you keep the cube, so you risk only one exchange."
    market, me = decision.market, decision.roller
    if me.own[BAR] and not features.entering_rolls(me.other.own):
        return f"{rule} Here you are closed out, so no roll of yours can spoil anything."
    if not market or not decision.analysis.action.passes or takes_next_turn(market) > _LITTLE_RISK:
        return rule
    # A side that has escaped is told its shots instead.
    safeties = [*_safeties(decision)][:_MOST_FACTS] if decision.roller.back else []
    here = in_a_row(
        f"Here little can go wrong in one: {listed(safeties)}." if safeties else "", _room(decision)
    )
    return in_a_row(rule, here or "So ask how often a poor roll and a good reply would make it a take.")


def _room(decision: Decision) -> str:
    """How far the taker is from a take, where that does not rest on the gammons."""
    need, wins = decision.gammonless_take_point, decision.taker.chances.win
    if wins < need - _A_POOR_ROLL:
        return (
            f"They win {wins:.0%} and would need {need:.0%} even without gammons, so most poor rolls "
            "still leave a pass."
        )
    return (
        f"At this score they need {need:.0%} even without gammons, so most poor rolls still leave a pass."
        * (need >= max(_HARD_TO_TAKE, wins))
    )


def _safeties(decision: Decision) -> Iterator[str]:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    if roll and roll.played[Kind.BREAK] >= REAL_THREAT:
        return
    if features.has_crashed(other.own):
        yield "their board has crashed"
    elif (made := len(other.home_points)) <= 2 and len(other.blocks) <= 3:
        yield f"a return hit would cost little against {counted(made, 'home point')}"
    if other.own[BAR] and len(me.home_points) + other.own[BAR] >= 6:
        yield (
            f"they stay on the bar with {36 - features.entering_rolls(me.own)} rolls"
            if other.own[BAR] == 1
            else f"they must first enter {counted(other.own[BAR], 'checker')}"
        )
    if me.has_a_long_prime and roll and roll.played[Kind.BREAK] < OFTEN:
        yield "nearly every roll keeps your prime"
    if any(map(features.is_advanced, me.home_anchors)) and len(other.blocks) < 4:
        yield "your anchor gives a hit checker a safe place to land"
    if me.prime and facts.short_of_time(other) and other.spare_moves <= 2 * ROLL:
        yield "they will soon have to break their board"
