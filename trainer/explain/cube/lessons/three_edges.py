"""Race, position and threats: the checklist for a fight that is no particular kind of game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trainer.backgammon.position import OFF, pips
from trainer.backgammon.position_types import PositionType
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.view import Clause, View, joined
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.fights import MANY_SHOTS
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.wording import YOU, in_a_row, sentence

# In winning chance: with no edge, for each edge, and how far from that a board may be.
_ON_ROLL, _AN_EDGE, _MOST_BELOW, _MOST_ABOVE = 0.52, 0.085, 0.1, 0.05
_A_DOUBLE = 2
"""In edges."""
_SLIGHT_LEAD, _BIG_LEAD = 0.04, 0.1
_SOME_LOSERS = 6
"""In rolls of 36. A threat that loses the market less often is a slight one."""


class Edge(NamedTuple):
    size: float
    """To the roller: 1 if clear, a half if slight, and negative if it is the other side's."""
    words: str


def three_edges(decision: Decision) -> str:
    """Only where the count comes near the wins, and the score does not change the answer."""
    me, other, action = decision.roller, decision.roller.other, decision.analysis.action
    is_spent = me.own[OFF] or other.own[OFF] or (facts.crashed(me) and facts.crashed(other))
    is_waiting = (
        me.is_at_a_shot
        or me.kind in (PositionType.LOW_ANCHOR, PositionType.HOLDING)
        or max(len(me.home_anchors), len(other.home_anchors)) > 1
    )
    if is_spent or is_waiting or not other.back:
        return ""
    edges = _race(me), _position(me), _threats(decision)
    count = sum(edge.size for edge in edges)
    # Where the count misjudges the wins, something decides the game that it leaves out.
    is_out = not -_MOST_BELOW <= decision.analysis.chances.win - _ON_ROLL - _AN_EDGE * count <= _MOST_ABOVE
    rule = (
        _for_a_double(edges, count, action.doubles) if me.voice == YOU else _for_a_take(count, action.passes)
    )
    if is_out or not rule or action is not decision.money.action:
        return ""
    return in_a_row(
        "Ask who has the race, the position and the threats.", rule, *(sentence(edge.words) for edge in edges)
    )


def _for_a_double(edges: Sequence[Edge], count: float, doubles: bool) -> str:
    has_two = sum(edge.size > 0 for edge in edges) >= _A_DOUBLE
    is_near, is_offset = has_two and count == _A_DOUBLE - 0.5, has_two and min(edges).size < 0
    against = ", and a deficit in the third counts against it" * (is_offset and not doubles)
    rule = f"For money a double usually needs a real edge in two of the three{against}."
    return rule * (count >= _A_DOUBLE or is_near if doubles else count < _A_DOUBLE)


def _for_a_take(count: float, passes: bool) -> str:
    rule = "For money it is usually a take unless all three are clearly against you."
    return rule * (count > _A_DOUBLE if passes else count <= _A_DOUBLE)


def _edge(what: str, view: View, is_clear: bool, because: str) -> Edge:
    size = (1 if is_clear else 0.5) * (1 if view.on_roll else -1)
    return Edge(size, f"{what} is {'' if is_clear else 'slightly '}{view.voice.possessive}s: {because}")


def _race(me: View) -> Edge:
    for view in (me, me.other):
        if facts.race_lead(view, _SLIGHT_LEAD):
            is_clear = bool(facts.race_lead(view, _BIG_LEAD))
            return _edge("the race", view, is_clear, f"{pips(view.own)} to {pips(view.other.own)}")
    return Edge(0, "the race is close")


def _strengths(me: View) -> dict[Clause, int]:
    """The largest first: 2 for one that is an edge by itself."""
    other = me.other
    large = [facts.prime(me), facts.crashed(other), facts.better_board(me, by=2), facts.escaped(me)]
    small = [
        None if large[2] else facts.better_board(me) or facts.good_points(me),
        facts.high_anchor(me) if not other.has_high_anchor else None,
        facts.many_back(other),
        facts.dead_on_the_ace_point(other),
    ]
    return dict.fromkeys(filter(None, large), 2) | dict.fromkeys(filter(None, small), 1)


def _position(me: View) -> Edge:
    own, others = _strengths(me), _strengths(me.other)
    lead = sum(own.values()) - sum(others.values())
    if not lead:
        each = f": {joined([*own][:1])}, but {joined([*others][:1])}" if own else ""
        return Edge(0, f"the position is about even{each}")
    view, strengths = (me, own) if lead > 0 else (me.other, others)
    return _edge("the position", view, abs(lead) > 1, joined([*strengths][:2]))


def _threats(decision: Decision) -> Edge:
    me, market = decision.roller, decision.market
    is_sharp = market is None or in_36(market.losers) > _SOME_LOSERS
    threat = (
        facts.stuck_on_the_bar(me)
        or threats.shots(decision, MANY_SHOTS)
        or threats.threat(decision)
        or threats.shots(decision)
    )
    if not threat:
        return Edge(
            0, "no one threat stands out" if is_sharp else "no threat is big enough to lose the market often"
        )
    if is_sharp:
        return Edge(1, f"the threat is real: {joined([threat])}")
    return Edge(0, f"the threat is small: {joined([threat])}, but that seldom loses the market")
