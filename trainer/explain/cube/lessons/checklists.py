"""What to count in each kind of game, answered for one board."""

from __future__ import annotations

from statistics import mean

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import HOME, ROLL
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import crossovers
from trainer.english import count_of, listed, percent
from trainer.explain.cube.board.arguments import View
from trainer.explain.cube.board.coming_home import ENDINGS
from trainer.explain.cube.board.next_roll import REAL_THREAT, Kind
from trainer.explain.cube.board.race_standing import CLEAR_LEAD
from trainer.explain.cube.board.timing import WAITING_GAMES, traps_all
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.taking import gammons_cost, take_count
from trainer.explain.cube.wording import YOU, counted, spelt

_STILL_A_TAKE, _A_QUARTER = 0.66, 9
# Where gammons add more than this to the take point, they are the lesson.
_MANY_POINTS = 0.12


def three_things(decision: Decision) -> str:
    """Race, position and threats. The rule is quoted only where it is right, here and for money."""
    me, roll = decision.roller, decision.next_roll
    if roll is None or decision.is_after_crawford or any(map(features.has_crashed, (me.own, me.other.own))):
        return ""
    if not me.back or not me.other.back or me.other.has_high_anchor:
        return ""
    # It is a rule for money, and would have a trailer double far too late.
    score = decision.analysis.position.score
    if score and min(score.away, score.opponent_away) <= 2 * decision.cube:
        return ""
    # A small lead could be counted either way.
    if 0.03 < me.race_lead < CLEAR_LEAD:
        return ""
    has_market_losers = bool(decision.market and in_36(decision.market.losers) >= 3)
    edges = {
        "the race": me.race_lead >= CLEAR_LEAD,
        "the position": _structure(me) > _structure(me.other),
        "the threats": roll.threatens and me.own[BAR] < 2 and has_market_losers,
    }
    held, lacking = ([name for name in edges if edges[name] == wanted] for wanted in (True, False))
    lacking = [name.replace("the threats", "a threat that loses the market") for name in lacking]
    actions = {decision.money.action, decision.analysis.action}
    # A favourite with no edge has one that this count has missed.
    if not held and decision.analysis.chances.win > 0.52:
        return ""
    if any((len(held) >= 2) == (action is Action.NO_DOUBLE_TAKE) for action in actions):
        return ""
    if lacking and decision.analysis.action.passes:
        return ""
    if decision.taker.voice == YOU:
        if any(action.passes == bool(lacking) for action in actions):
            return ""
        has = f"{listed(held)}, but not {listed(lacking, 'or')}" if lacking and held else "all three"
        return (
            "In an open game, count the doubler's clear edges in race, position and threats. Two usually "
            f"leave a take, and all three do not. Here they have {has}."
        ) * bool(held)
    if not lacking:
        if not all(action.passes for action in actions):
            return ""
        has = "all three, which tends to be a pass"
    else:
        has = f"{listed(held)}, but not {listed(lacking, 'or')}" if held else "none of them"
    rule = "In an open game, a double needs a clear edge in two of race, position and threats"
    return f"{rule}. Here {me.voice.pronoun} have {has}."


def _structure(view: View) -> int:
    is_safe = view.has_high_anchor or not view.back
    return view.good_points + len(view.home_points) + is_safe - view.own[BAR]


def two_primes(decision: Decision) -> str:
    """Who must break first, if that is clear and bears out the key."""
    me, action = decision.roller, decision.analysis.action
    slow, fast = sorted((me, me.other), key=lambda view: (not view.own[BAR], -view.spare_moves))
    is_against_the_key = action.passes if fast is me else action is Action.NO_DOUBLE_TAKE
    if fast.own[BAR] or not traps_all(me) or is_against_the_key or gammons_cost(decision) > _MANY_POINTS:
        return ""
    rule = (
        "In prime against prime, ask who must break first. Count how far the spares can go, right down the "
        "board"
    )
    has = f"at about {ROLL} pips a roll, {fast.voice.pronoun} have {count_of(fast.spare_moves, 'pip')}"
    if slow.own[BAR]:
        is_clear = len(fast.home_points) >= 4 and fast.spare_moves <= 3 * ROLL
        return f"{rule}: {has}, while a side on the bar need not move at all." * is_clear
    is_clear = slow.spare_moves - fast.spare_moves >= 1.5 * ROLL and fast.spare_moves <= 5 * ROLL
    return f"{rule}: {has} and {slow.voice.pronoun} have {slow.spare_moves}." * is_clear


def market_rule(decision: Decision) -> str:
    """For a board that shows nothing else: a lead is not a double without market losers."""
    market, count, action = decision.market, take_count(decision), decision.analysis.action
    if not market or not market.outlook or not count or decision.doubler.voice != YOU:
        return ""
    best = mean(market.wins_in_order[-_A_QUARTER:])
    if (
        action is not Action.NO_DOUBLE_TAKE
        or decision.analysis.chances.win < 0.5
        or best > 1 - count.need - 0.02
    ):
        return ""
    return (
        "A lead is not a double until good rolls would make it a pass. Here your best quarter of rolls win "
        f"{percent(best, 0)}, and they would take up to about {percent(1 - count.need, 0)}, so there is no "
        "hurry."
    )


def last_checker(decision: Decision) -> str:
    """The three things that decide a game against one back checker."""
    me, other = decision.roller, decision.roller.other
    if (
        other.back != 1
        or me.own[OFF]
        or other.own[OFF]
        or me.own[BAR]
        or me.back > 2
        or me.prime
        or me.kind in ENDINGS
    ):
        return ""
    lead = pips(other.own) - pips(me.own)
    # The answers must point the way that the key does.
    is_weak = len(other.home_points) <= 3 or features.has_crashed(other.own)
    edges = (
        (lead >= CLEAR_LEAD * pips(me.own)) + (other.blocked_numbers >= 4 or bool(other.own[BAR])) + is_weak
    )
    if (
        me.kind is PositionType.LATE_CONTACT
        or features.has_crashed(me.own)
        or (edges >= 2) != decision.analysis.action.passes
    ):
        return ""
    leader, blocks = (me if lead > 0 else other).voice, other.blocked_numbers
    race = f"{leader.pronoun} lead by {counted(abs(lead), 'pip')}" if abs(lead) > 4 else "the race is close"
    way = f"it has {counted(blocks, 'number')} blocked" if blocks else "nothing blocks it"
    board = (
        "has crashed"
        if features.has_crashed(other.own)
        else f"has {counted(len(other.home_points), 'point')}"
    )
    return (
        "Against a last checker, ask who wins the race if it gets out, what is in its way, and how much a "
        f"return hit would hurt. Here {race}, {way}, and {other.voice.possessive} board {board}."
    )


def gammons_decide(decision: Decision) -> str:
    """For a pass that the wins alone would make a take."""
    other, wins = decision.roller.other, decision.taker.chances.win
    if decision.roller.own[OFF] and not other.anchors:
        return ""
    count, bare = take_count(decision), decision.gammonless_take_point
    if (
        not count
        or not decision.analysis.action.passes
        or wins < bare + 0.02
        or gammons_cost(decision) < 0.04
    ):
        return ""
    is_deep = other.anchors and BAR - other.anchors[0] <= 2
    is_held_to_the_end = is_deep and (decision.roller.prime or decision.roller.kind in WAITING_GAMES)
    sources = {
        f"{spelt(other.back)} checkers back": other.back >= 3,
        "the wait on the bar": other.own[BAR] and other.back >= 2 and len(decision.roller.home_points) >= 3,
        "checkers stranded outside while one is on the bar": len(decision.roller.home_points) >= 4
        and other.own[BAR] == other.back == 1
        and crossovers(other.own) >= 7,
        "no anchor in the home board": other.back >= 2
        and all(BAR - each not in HOME for each in other.anchors),
        "an anchor so deep that it stays to the end": is_held_to_the_end,
        "a much weaker board, which loses any exchange of hits": len(other.home_points) + 2
        <= len(decision.roller.home_points)
        and other.back
        and not is_held_to_the_end,
        "a blot that can be picked up": other.outside_blots
        and (other.own[BAR] or decision.roller.shots(other.outside_blots) >= features.DIRECT_SHOT),
    }
    if not (found := [words for words, holds in sources.items() if holds]):
        return ""
    return (
        f"Do not stop at the wins: {count.held} would be a take with no gammons. Look for what causes "
        f"gammons, here {listed(found)}."
    )


def after_the_threat(decision: Decision) -> str:
    """For a threat that tempts, and is not enough even when it works."""
    good = decision.next_roll and decision.next_roll.good
    is_plain = good and len(good.deeds) == 1 and REAL_THREAT <= good.count <= 24
    is_tempting = good and is_plain and good.does(Kind.HIT, Kind.POINT)
    waits = decision.doubler.voice == YOU and decision.analysis.action is Action.NO_DOUBLE_TAKE
    if not good or not is_tempting or not waits or good.win > _STILL_A_TAKE:
        return ""
    if decision.market and 2 * in_36(decision.market.losers) > good.count:
        return ""
    return (
        "Before doubling on a threat, picture the position after it works. Here you would then win only "
        f"{percent(good.win, 0)}, so they would usually still take, and you can double then."
    )
