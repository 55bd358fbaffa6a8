"""Arguments from what one side has built: its board, its prime and its anchor."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, HOME, MIDPOINT
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import listed
from trainer.explain.cube.board.arguments import OPEN_GAMES, Argument, View
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.wording import counted, spelt

_CRASHED = 5
"""In buried checkers."""


def structure(me: View) -> Iterator[Argument]:
    for source in (_board, _prime, _edge, _anchor, _escapes, _borne_off, _development):
        yield from source(me)


def _board(me: View) -> Iterator[Argument]:
    """A home board matters only if a checker may yet be hit."""
    made, other = len(me.home_points), me.other
    lead, nothing_to_hit = made - len(other.home_points), not me.back and other.anchors and not other.blots
    nothing_to_hit = nothing_to_hit or (me.kind is PositionType.LATE_CONTACT and not other.blots)
    if (
        nothing_to_hit
        or me.own[OFF]
        or features.has_crashed(me.own)
        or rearmost(me.own) in HOME
        or HOME[-1] not in me.home_points
    ):
        return
    is_feared = not me.on_roll and bool(other.blots or (me.back and not me.anchors))
    strong = "have a closed board" if made == len(HOME) else f"have a {spelt(made)}-point board"
    is_ready = made >= 5 or (
        made == 4 and (features.buried(me.own) <= 2 or not features.open_high_points(me.own))
    )
    if me.back and not other.back and is_ready and features.buried(me.own) <= _CRASHED:
        if features.rolls_of_time(me.own) < 2 and me.anchors and not me.can_run and not me.is_at_a_shot:
            return
        yield me.says(
            Theme.WAITING_BOARD, 1.15 * made + is_feared, f"{strong} ready for a hit", me.board_mark
        )
    elif made >= 4 and lead >= 0 and features.buried(me.own) <= _CRASHED + 2 * (made > 4):
        yield me.says(
            Theme.BETTER_BOARD if lead else Theme.STRONG_BOARD,
            made - 0.5 + 0.5 * lead + is_feared,
            strong,
            me.board_mark,
        )
    elif (
        lead >= 1
        and not other.own[BAR]
        and me.good_points >= other.good_points
        and (lead > 1 or not {1, 2} & set(me.home_points))
    ):
        better = f"have {spelt(made)} home points to {other.voice.possessive} {spelt(made - lead)}"
        yield me.says(Theme.BETTER_BOARD, 1 + 1.2 * lead, better, me.board_mark)


def _prime(me: View) -> Iterator[Argument]:
    if (prime := me.prime) is None:
        yield from _blockade(me) if me.on_roll else ()
        return
    other, length = me.other, len(prime.points)
    behind = range(BAR - prime.points[0] + 1, BAR + 1)
    name = "a full prime" if length == 6 else f"a {'broken ' * prime.is_broken}{spelt(length)}-point prime"
    priority = (6 if prime.is_broken else {4: 4.5, 5: 8, 6: 11}[length]) + 0.5 * min(prime.trapped - 1, 2)
    priority += 2 * (me.kind is PositionType.PRIME_AGAINST_PRIME)
    # With a checker already past it, or a high anchor, the fight is elsewhere.
    priority -= 3.5 * (other.back > prime.trapped or (length == 4 and other.has_high_anchor))
    is_board = prime.points[-1] in HOME
    on_bar = f", {spelt(other.own[BAR])} on the bar," * bool(is_board and other.own[BAR])
    yield me.says(
        Theme.HOME_PRIME if is_board else Theme.PRIME,
        max(priority, 9 * bool(on_bar)),
        f"hold {spelt(prime.trapped)} of {other.voice.possessive} checkers{on_bar} behind {name}",
        me.stretch(prime.points, "prime"),
        other.mark(behind, "trapped"),
    )


def _edge(me: View) -> Iterator[Argument]:
    wall = me.other.prime
    if (
        wall
        and not me.stays_for_a_shot
        and me.is_at_the_edge
        and not me.own[BAR]
        and not me.other.is_at_the_edge
        and not (me.prime and me.prime.is_broken)
    ):
        edge = me.mark([BAR - wall.points[0] + 1], "at the edge")
        is_decisive = me.prime and len(wall.points) == 5
        # An anchor at the edge is argued as an anchor.
        if is_decisive or (not me.on_roll and me.own[edge.points[0]] == 1):
            who = "are" if me.back <= 2 else "have a checker"
            where = f"{who} at the edge of {me.voice.other.possessive} prime"
            yield me.says(Theme.EDGE, 8 if is_decisive else 6.5, where, edge)


def _anchor(me: View) -> Iterator[Argument]:
    if not (anchors := me.anchors) or (
        me.on_roll and (me.other.own[OFF] or features.has_crashed(me.other.own))
    ):
        return
    inside = [anchor for anchor in anchors if BAR - anchor in HOME]
    if len(inside) >= 2:
        names = listed(me.point(anchor).split(maxsplit=1)[1] for anchor in reversed(inside))
        held = f"have anchors on {me.voice.other.possessive} {names}"
        yield me.says(Theme.TWO_ANCHORS, 3 if me.on_roll else 8, held, me.mark(inside, "anchors"))
        return
    depth = BAR - anchors[0]
    held, other = f"have an anchor on {me.point(anchors[0])}", me.other
    if inside and inside[0] != anchors[0]:
        held = f"hold {me.point(anchors[0])} and have an anchor on {me.point(inside[0])}"
    if not inside and me.back > me.own[anchors[0]]:
        # The bar point shelters nothing that is behind it.
        yield me.says(
            Theme.ANCHOR,
            2.0 + 2.2 * (not me.on_roll),
            f"hold {me.point(anchors[0])}",
            me.mark(anchors, "held"),
        )
        return
    if features.is_advanced(anchors[0]):
        # A leader's anchor is no asset where it must be left first.
        priority = 7.0 if not me.on_roll else 1.0 if me.kind is PositionType.HOLDING else 2.9
    elif me.on_roll or (depth == 1 and other.back and len(other.home_points) <= 2 and me.back == 2):
        # Everybody starts on the ace point, and nobody doubles for a low anchor.
        return
    elif me.kind is PositionType.LOW_ANCHOR:
        priority = 5.5
        if features.rolls_of_time(me.own) >= me.rolls_to_wait:
            held = f"can wait on {me.point(anchors[0])} for a late shot"
    else:
        is_attacked = me.own[BAR] or me.back >= 3 or len(other.home_points) >= 3
        priority = 5.5 if depth == 3 else 3.4 + 0.6 * depth if is_attacked else 1.5 * depth
    yield me.says(Theme.ANCHOR, priority, held, me.mark(anchors[:1], "anchor"))


def _escapes(me: View) -> Iterator[Argument]:
    other, last = me.other, rearmost(me.own)
    is_open = me.kind in OPEN_GAMES or (me.kind is PositionType.LOW_ANCHOR and last >= MIDPOINT)
    is_safe = me.on_roll or other.shots(me.outside_blots) < features.DIRECT_SHOT
    if (
        not me.back
        and other.back
        and is_open
        and not features.has_crashed(me.own)
        and is_safe
        and BAR_POINT + 2 < last <= MIDPOINT + 2
    ):
        priority = 5.5 if me.kind is PositionType.ONE_BACK else 4
        yield me.says(Theme.ESCAPED, priority, "have no back checkers left to free")
    is_a_spare = other.has_high_anchor and other.back == other.own[other.anchors[0]] == 3
    if (
        me.on_roll
        and not is_a_spare
        and other.back >= max(3, other.own[BAR] + 2)
        and not (me.prime and me.prime.trapped >= 3)
    ):
        many = f"have {spelt(other.back)} checkers back"
        yield other.says(Theme.MANY_BACK, other.back - 0.5, many, other.mark(BACK, f"{other.back} back"))
    if (
        not me.on_roll
        and me.back == 1
        and not me.own[BAR]
        and not other.prime
        and me.kind is PositionType.ONE_BACK
    ):
        yield me.says(Theme.LONE_CHECKER, 3.5, "have only one checker to free", me.mark(BACK, "last checker"))


def _borne_off(me: View) -> Iterator[Argument]:
    if off := me.own[OFF]:
        # Five off is where a close-out stops being a pass. Unless hit, a few off decide nothing.
        priority = (
            9
            if off >= 5
            else 5.5
            if off >= 3 and (me.back or me.other.own[OFF])
            else 1.9 + 0.5 * off * bool(me.back)
        )
        yield me.says(
            Theme.OFF, priority, f"have {counted(off, 'checker')} off", me.mark([OFF], f"{off} off")
        )


def _development(me: View) -> Iterator[Argument]:
    """Early on, a good point or two against split checkers can be the whole difference."""
    other = me.other
    if me.kind not in OPEN_GAMES or not other.back or len(me.home_points) > 2 or me.prime:
        return
    own, others = ([point for point in (5, 4, BAR_POINT) if side[point] >= 2] for side in (me.own, other.own))
    if len(own) > len(others):
        held = listed(me.point(point).split(maxsplit=1)[1] for point in own)
        against = f" while {other.voice.possessive} board is undeveloped" * (
            len(other.home_points) == 1 and not others
        )
        made = f"hold {me.voice.possessive} {held}{against}"
        yield me.says(Theme.BETTER_BOARD, 1.7 + 0.6 * len(own), made, me.mark(own, "made"))
    is_split = (
        other.back >= 2 and not other.anchors and not other.own[BAR] and any(other.own[BACK.start : BAR - 2])
    )
    if me.on_roll and not me.own[BAR] and is_split and me.zone in (8, 9):
        split = f"have {spelt(other.back)} split back checkers to be attacked"
        yield other.says(Theme.LONE_TARGET, 2.4, split, other.mark(BACK, "no anchor"))


def _blockade(me: View) -> Iterator[Argument]:
    """Four points among the six in front of the other side's last checker."""
    other, first = me.other, max(features.in_contact(me.own, me.other.own).start, 3)
    made = features.points_made(me.own, range(first, min(first + 6, MIDPOINT)))
    trapped = "last checker" if other.back == 1 else "back checkers"
    can_grow = features.checkers_on(me.own, range(first, BACK.start)) >= 11
    if len(made) >= 4 and can_grow and made[-1] not in HOME and not other.has_high_anchor:
        yield me.says(
            Theme.BLOCKADE,
            3.6,
            f"have four blocking points against {other.voice.possessive} {trapped}",
            me.mark(made, "blocking"),
        )
