"""Arguments about a roller who has escaped, and has only to get past and bear off."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BAR_POINT, HOME, MIDPOINT, ROLL
from trainer.backgammon.position import BAR, OFF, Side, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import checkers_left
from trainer.explain.cube.board.arguments import Argument, View
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.wording import counted, spelt

_IN_RANGE = 5
"""In rolls of 36."""
ENDINGS = (PositionType.CLOSEOUT, PositionType.CONTACT_BEAROFF)


def easy_way_home(me: View) -> Iterator[Argument]:
    if not me.on_roll or me.back:
        return
    last, points = rearmost(me.own), features.points_to_clear(me.own, me.other.own)
    if me.kind is PositionType.CONTACT_BEAROFF:
        yield from _race_in_rolls(me)
    elif not me.other.anchors or me.stragglers:
        return
    elif last in HOME:
        yield me.says(Theme.NEARLY_HOME, 6, "have every checker home")
    elif last < MIDPOINT and 1 <= len(points) <= 2 and last in points and not gaps(me):
        only = f"have only {me.points(points[::-1])} left to clear outside"
        yield me.says(Theme.NEARLY_HOME, 6, only, me.mark(points, "to clear"))
    elif last == MIDPOINT and me.other.has_high_anchor and len(spots := landing_spots(me)) >= 3:
        landing = f"have {spelt(len(spots))} landing spots for {me.point(MIDPOINT)}"
        yield me.says(Theme.NEARLY_HOME, 5, landing, me.mark(spots, "landing spots"))


def rolls_to_finish(me: View) -> tuple[int, int]:
    """For each side once it is moving, by its checkers or by its pips, whichever is more."""

    def rolls(side: Side) -> int:
        outside = sum(side[point] * (point - HOME[-1]) for point in range(HOME.stop, BAR + 1))
        return max(
            round(outside / ROLL) + (checkers_left(side) + 1) // 2, round((pips(side) + ROLL - 1) / ROLL)
        )

    return rolls(me.own), rolls(me.other.own)


def _race_in_rolls(me: View) -> Iterator[Argument]:
    own, theirs = rolls_to_finish(me)
    if rearmost(me.own) in HOME and own + 1 < theirs:
        against = f"against {me.voice.other.possessive} {spelt(theirs)}"
        yield me.says(Theme.RACE_LEAD, 6, f"need about {counted(own, 'roll')} to bear off {against}")


def landing_spots(me: View) -> list[int]:
    """The points that one number reaches from the midpoint."""
    return features.points_made(me.own, range(BAR_POINT, MIDPOINT))


def gaps(me: View) -> list[int]:
    """Its open 6-, 5- and 4-points in front of an anchor, once it is too late to fill them at leisure."""
    if not me.is_coming_home or rearmost(me.own) >= MIDPOINT:
        return []
    lowest = BAR - me.other.anchors[-1]
    return [
        point
        for point in features.open_high_points(me.own)
        if lowest < point < rearmost(me.own) and me.other.own[BAR - point] < 2
    ]


def hard_way_home(doubler: View) -> Iterator[Argument]:
    """For the taker."""
    is_late = (
        doubler.is_bearing_in
        or features.has_crashed(doubler.own)
        or doubler.kind in (PositionType.LATE_CONTACT, *ENDINGS)
    )
    if doubler.back or not (doubler.other.anchors or is_late):
        return
    if doubler.kind is not PositionType.CLOSEOUT:
        yield from _clearing(doubler)
    if open_points := gaps(doubler):
        few = f"have {doubler.points(open_points)} open, with few places to land"
        priority = 4.8 + 0.6 * len(open_points)
        yield doubler.says(Theme.GAPPY_BOARD, priority, few, doubler.stretch(open_points, "open"))
    if doubler.kind in ENDINGS:
        yield doubler.says(Theme.BEAROFF_SHOT, 2.5, "may still leave a shot while bearing off")


def _clearing(me: View) -> Iterator[Argument]:
    last, points = rearmost(me.own), features.points_to_clear(me.own, me.other.own)
    if last > MIDPOINT and last in points:
        yield me.says(
            Theme.TO_CLEAR,
            5.5,
            f"must still clear the {spelt(me.own[last])} checkers on {me.point(last)}",
            me.mark([last], "to clear"),
        )
        return
    if (stragglers := me.stragglers) and me.other.shots(stragglers) >= _IN_RANGE:
        count = features.checkers_on(me.own, stragglers)
        which = f"{spelt(count)} stragglers" if count > 1 else f"the checker on {me.point(last)}"
        yield me.says(
            Theme.STRAGGLER, 6, f"must still get {which} to safety", me.mark(stragglers, "straggler")
        )
        last = max(points, default=last)
    if last in HOME:
        points = features.points_made(me.own, features.in_contact(me.own, me.other.own))
        task, priority = f"{counted(len(points), 'point')} without leaving a shot", 3.0 + min(len(points), 3)
    elif last == MIDPOINT and last in points:
        if not me.other.back or BAR - rearmost(me.other.own) <= 2:
            # Nothing is near enough to make the midpoint hard to clear.
            return
        spots = len(landing_spots(me))
        task, points, priority = me.point(last), [last], 5.0 if me.other.has_high_anchor else 3.5
        if spots <= 1 and me.other.has_high_anchor:
            task, priority = f"{task} with {'only ' * spots}{spelt(spots)} landing spot", priority + 1
    else:
        task = me.points(points[::-1]) if 1 <= len(points) <= 2 else f"{spelt(len(points))} outside points"
        priority = 3 + min(len(set(points) - set(me.prime.points if me.prime else ())), 2)
    if points and not (me.own[OFF] and len(points) == 1):
        yield me.says(Theme.TO_CLEAR, priority, f"must still clear {task}", me.mark(points, "to clear"))
