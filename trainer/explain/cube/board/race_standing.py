"""Arguments from the race, on a board with contact."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import ROLL
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import AdjustedCount
from trainer.explain.cube.board.arguments import Argument, View
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.wording import counted

# How much a lead in the race matters in each kind of game. In the others it decides nothing.
_RACE_MATTERS = {
    PositionType.LATE_CONTACT: 3.0,
    PositionType.HOLDING: 2.0,
    PositionType.ONE_BACK: 1.2,
    PositionType.MIDDLEGAME: 1.0,
    PositionType.LOW_ANCHOR: 0.9,
    PositionType.CONTAINMENT: 0.8,
    PositionType.BLITZ: 0.7,
    PositionType.PRIME: 0.7,
}
CLEAR_LEAD = 0.07
"""As a share of the leader's pips."""
OPENING = 155
"""In pips. With so many left, the game has hardly begun."""
_WASTED = 4


def race_standing(me: View) -> Iterator[Argument]:
    own, other, matters = pips(me.own), pips(me.other.own), _RACE_MATTERS.get(me.kind, 0)
    is_held = (me.other.prime and not me.has_high_anchor) or (me.own[BAR] and len(me.other.home_points) >= 4)
    if abs(_share(me)) < 0.05 and me.back >= 2 and me.other.back >= 2:
        lead = other - own + (ROLL if me.on_roll else -ROLL) // 2
        if lead > 0 and min(own, other) >= OPENING:
            yield me.says(
                Theme.RACE_LEAD, 2.05, f"are {counted(lead, 'pip')} ahead, counting four for the roll"
            )
    elif not me.on_roll and features.has_crashed(me.own) and me.has_high_anchor and own < other:
        yield me.says(Theme.RACE_LEAD, 7.5, f"are still in the race ({own} to {other}, before heavy wastage)")
    elif not matters or _is_flattered(me) or me.other.is_at_a_shot:
        return
    elif not me.on_roll and (is_held or (me.back and features.has_crashed(me.own))):
        yield from _once_free(me, bool(is_held))
    elif matters >= 2 and abs(_lead_with_wastage(me) - (other - own)) >= _WASTED and not me.own[BAR]:
        yield from _after_wastage(me, matters)
    else:
        yield from _by_the_pips(me, matters)


def _share(me: View) -> float:
    own, other = pips(me.own), pips(me.other.own)
    return (other - own) / min(own, other)


def _leads_all_the_same(me: View) -> bool:
    return AdjustedCount.of(me.own, me.other.own).total + ROLL <= pips(me.other.own)


def _is_flattered(me: View) -> bool:
    """Buried checkers waste so many pips that the count flatters their side."""
    is_deeper = features.buried(me.own) - features.buried(me.other.own) >= 3
    if (is_deeper and _share(me) < 0.1 and me.kind is not PositionType.LATE_CONTACT) or (
        me.own[OFF] and me.back and me.on_roll
    ):
        return True
    return features.has_crashed(me.own) and not _leads_all_the_same(me)


def _once_free(me: View, is_held: bool) -> Iterator[Argument]:
    if _leads_all_the_same(me):
        theme = Theme.LONE_CHECKER if me.back == 1 else Theme.RACE_LEAD
        yield me.says(
            theme, 2.6 + 1.5 * (me.back == 1) if is_held else 5.5, "would be ahead in the race once free"
        )
    elif _share(me) >= -0.05 and me.back == 1:
        yield me.says(Theme.CLOSE_RACE, 3.5, "would still be in the race once free")


def _after_wastage(me: View, matters: float) -> Iterator[Argument]:
    if (lead := _lead_with_wastage(me)) > 2:
        priority = matters * min(1.5 + 20 * lead / pips(me.own), 5)
        yield me.says(Theme.RACE_LEAD, priority, f"are {counted(lead, 'pip')} ahead after wastage")
    elif lead >= -ROLL / 2 and not me.on_roll:
        yield me.says(Theme.CLOSE_RACE, 2.5 * matters, "are about level after wastage")


def _by_the_pips(me: View, matters: float) -> Iterator[Argument]:
    own, other, share = pips(me.own), pips(me.other.own), _share(me)
    leads = (share >= 0.04 or (share > 0 and matters >= 2)) if me.on_roll else other - own >= ROLL
    if leads:
        narrowly = "narrowly " * (share < CLEAR_LEAD and me.on_roll)
        priority = matters * min(1.5 + 20 * share, 5) + (not me.on_roll)
        yield me.says(Theme.RACE_LEAD, priority, f"{narrowly}lead the race {own} to {other}")
    elif (not me.on_roll or (matters > 2 and not me.is_at_a_shot)) and share >= -0.08:
        close = (
            f"trail by only {counted(own - other, 'pip')}" if own > other else "are about level in the race"
        )
        is_the_point = me.kind is PositionType.HOLDING and not me.on_roll and own <= other
        yield me.says(Theme.CLOSE_RACE, 2.5 * matters + 2 * is_the_point, close)


def _lead_with_wastage(me: View) -> int:
    """Only stacks on the low points count, since the rest of the board has still to take shape."""
    own, other = (AdjustedCount.of(view.own, view.other.own) for view in (me, me.other))
    return other.pips + other.stacks - own.pips - own.stacks
