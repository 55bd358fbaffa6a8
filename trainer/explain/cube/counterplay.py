"""The taker's arguments that come from what the doubler has still to do."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BACK, HOME, MIDPOINT, ZONE
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.explain.cube.arguments import Argument, Topic, View
from trainer.explain.cube.wording import counted, spelt

ENDINGS = (PositionType.CLOSEOUT, PositionType.CONTACT_BEAROFF)


def work_left(doubler: View) -> Iterator[Argument]:
    taker, made = doubler.other, len(doubler.home_points)
    if doubler.back and not (taker.prime and taker.prime.trapped == doubler.back):
        blockade = len(features.points_made(taker.own, range(2, 10)))
        stuck = f"still have {counted(doubler.back, 'back checker')} to free"
        priority = 1.5 + 0.5 * blockade + 0.3 * min(doubler.back, 3)
        has_begun = doubler.zone >= 10 or len(doubler.home_points) >= 3
        is_waiting = doubler.anchors and not taker.back
        if (
            has_begun
            and not is_waiting
            and doubler.kind is not PositionType.HOLDING
            and not taker.own[OFF]
            and not doubler.own[BAR]
        ):
            yield doubler.says(Topic.OTHER_BACK_CHECKERS, priority, stuck, doubler.mark(BACK, "still back"))
    if not doubler.back and (taker.anchors or doubler.kind is PositionType.LATE_CONTACT):
        yield from _clearing(doubler)
    if taker.back and not taker.anchors and not doubler.own[OFF] and (made >= 3 or doubler.zone >= 9):
        yield from _closing(doubler)
    if doubler.is_at_a_shot:
        misses = 36 - doubler.shots(taker.outside_blots)
        yield doubler.says(Topic.BLOTS, misses / 2.5, f"miss with {misses} rolls")
    if (wall := doubler.prime) and wall.is_broken:
        [gap] = set(range(wall.points[0], wall.points[-1])) - set(wall.points)
        yield doubler.says(
            Topic.PRIME, 3.4, f"still lack {doubler.point(gap)}", doubler.stretch([gap], "open")
        )
    if doubler.kind in ENDINGS:
        yield doubler.says(Topic.BLOTS, 3, "may still leave a shot while bearing off")


def _clearing(doubler: View) -> Iterator[Argument]:
    taker = doubler.other
    points = features.points_to_clear(doubler.own, taker.own)
    if rearmost(doubler.own) in HOME:
        points = features.points_made(doubler.own, features.in_contact(doubler.own, taker.own))
        task = f"must still clear {counted(len(points), 'point')} in front of the anchor"
    elif len(points) == 1:
        task = f"must still clear {doubler.point(points[0])}"
    else:
        task = f"must still clear {spelt(len(points))} outside points"
    if doubler.own[last := rearmost(doubler.own)] == 1 and last > MIDPOINT:
        yield doubler.says(
            Topic.BLOTS,
            5.5,
            f"must still get the checker on {doubler.point(last)} to safety",
            doubler.mark([last], "straggler"),
        )
    if points:
        yield doubler.says(Topic.TIMING, 3 + min(len(points), 3), task, doubler.mark(points, "to clear"))


def _closing(doubler: View) -> Iterator[Argument]:
    taker, made = doubler.other, len(doubler.home_points)
    # A point that the taker's last checker has passed no longer needs closing.
    unmade = [point for point in HOME if doubler.own[point] < 2 and point >= BAR - rearmost(taker.own)]
    slots, open_points = [point for point in unmade if doubler.own[point]], doubler.stretch(unmade, "open")
    if (
        made == 5
        and slots
        and (misses := 36 - features.covering_rolls(doubler.own, taker.own, slots[0])) >= 6
    ):
        yield doubler.says(
            Topic.OTHER_BOARD,
            5,
            f"fail to cover {doubler.point(slots[0])} with {misses} rolls",
            doubler.mark(slots, "uncovered"),
        )
    elif made <= 2:
        few = f"hold only {counted(made, 'home point')}"
        yield doubler.says(
            Topic.OTHER_BOARD, 4.5, few, doubler.mark(doubler.home_points, f"{made}-point board")
        )
    elif len(unmade) == 1:
        yield doubler.says(
            Topic.OTHER_BOARD, 3.2, f"must still close {doubler.point(unmade[0])}", open_points
        )
    elif unmade and taker.back >= 2:
        yield taker.says(
            Topic.OTHER_BOARD, 3.2, f"have {spelt(len(unmade))} open points to anchor on", open_points
        )
    elif unmade:
        yield doubler.says(
            Topic.OTHER_BOARD, 3, f"have {spelt(len(unmade))} home points still to close", open_points
        )
    if doubler.zone <= 9 and taker.own[BAR] and made <= 4:
        few, zone = (
            f"have only {doubler.zone} checkers in the zone",
            doubler.stretch(ZONE, f"{doubler.zone} in the zone"),
        )
        yield doubler.says(Topic.ATTACK, min(12.5 - doubler.zone, 5), few, zone)
