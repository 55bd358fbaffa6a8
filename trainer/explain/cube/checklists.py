"""What to count in each kind of game, answered for one board."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import ROLL
from trainer.backgammon.position import BAR, pips
from trainer.english import count_of, listed
from trainer.explain.cube.arguments import View
from trainer.explain.cube.assets import CLEAR_LEAD
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.wording import YOU


def three_things(decision: Decision) -> str:
    """Race, position and threats. The rule is quoted only where it is right, here and for money."""
    me, roll = decision.roller, decision.next_roll
    if roll is None or decision.is_after_crawford or any(map(features.has_crashed, (me.own, me.other.own))):
        return ""
    if not me.back or not me.other.back or me.other.has_high_anchor or decision.doubler.voice != YOU:
        return ""
    # It is a rule for money, and would have a trailer double far too late.
    score = decision.analysis.position.score
    if score and min(score.away, score.opponent_away) <= 2 * decision.cube:
        return ""
    has_market_losers = bool(decision.market and in_36(decision.market.losers) >= 3)
    edges = {
        "the race": pips(me.other.own) / pips(me.own) - 1 >= CLEAR_LEAD,
        "the position": _structure(me) > _structure(me.other),
        "the threats": roll.threatens and me.own[BAR] < 2 and has_market_losers,
    }
    held, lacking = ([name for name in edges if edges[name] == wanted] for wanted in (True, False))
    actions = {decision.money.action, decision.analysis.action}
    # A favourite with no edge has one that this count has missed.
    if not held and decision.analysis.chances.win > 0.52:
        return ""
    if any((len(held) >= 2) == (action is Action.NO_DOUBLE_TAKE) for action in actions):
        return ""
    if lacking and decision.analysis.action.passes:
        return ""
    if not lacking:
        has = f"all three{', which tends to be a pass' * all(action.passes for action in actions)}"
    else:
        has = f"{listed(held)}, but not {listed(lacking, 'or')}" if held else "none of them"
    rule = "In an open game, a double needs a clear edge in two of race, position and threats"
    return f"{rule}. Here {me.voice.pronoun} have {has}."


def _structure(view: View) -> int:
    is_safe = view.has_high_anchor or not view.back
    return view.good_points + len(view.home_points) + is_safe - view.own[BAR]


def two_primes(me: View) -> str:
    """Who must break first, if that is clear."""
    rule = "In prime against prime, forget the race and ask who must break first."
    slow, fast = sorted((me, me.other), key=lambda view: -view.spare_moves)
    if me.own[BAR] or me.other.own[BAR]:
        stuck = me if me.own[BAR] else me.other
        if stuck.other.own[BAR] or len(stuck.other.home_points) < 4 or stuck.other.spare_moves > 3 * ROLL:
            return ""
        return (
            f"{rule} A side on the bar keeps its prime, while {stuck.other.voice.pronoun} have only "
            f"{count_of(stuck.other.spare_moves, 'pip')} of spare moves, at about {ROLL} a roll."
        )
    counts = (
        f"{rule} At about {ROLL} pips a roll, {fast.voice.pronoun} have {count_of(fast.spare_moves, 'pip')} "
        f"to play and {slow.voice.pronoun} have {slow.spare_moves}"
    )
    is_clear = slow.spare_moves - fast.spare_moves >= 1.5 * ROLL and fast.spare_moves <= 5 * ROLL
    return f"{counts}, so it is {fast.voice.pronoun} who must get out soon." * is_clear


def market_rule(decision: Decision) -> str:
    """For a board that shows nothing else: when a lead is a double."""
    market, action = decision.market, decision.analysis.action
    if not market or decision.doubler.voice != YOU or decision.is_after_crawford:
        return ""
    count = in_36(market.losers)
    if action is Action.NO_DOUBLE_TAKE and count <= 6 and decision.analysis.chances.win > 0.5:
        return (
            "Being the favourite is no reason to double. Picture your best rolls and a poor reply: if they "
            "could still take, waiting costs nothing."
        )
    if action is Action.NO_DOUBLE_TAKE and count <= 2:
        return "Whatever the score, a double needs market losers. With no threat, wait for one."
    return ""
