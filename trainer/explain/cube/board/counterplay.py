"""The taker's arguments that come from what the doubler has still to do."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BACK, FULL_ATTACK, HOME, MIDPOINT, ROLL, ZONE
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import BACKGAME_DEFICIT, PositionType
from trainer.explain.cube.board.arguments import Argument, View
from trainer.explain.cube.board.coming_home import hard_way_home
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.board.timing import time_in_hand
from trainer.explain.cube.wording import counted, spelt


def work_left(doubler: View) -> Iterator[Argument]:
    taker, made = doubler.other, len(doubler.home_points)
    yield from _freeing(doubler)
    yield from _tidying(doubler)
    yield from _flaws(doubler)
    yield from hard_way_home(doubler)
    yield from _outpost(taker)
    if doubler.kind is PositionType.LATE_CONTACT:
        return
    if (
        taker.back
        and not taker.anchors
        and not doubler.own[OFF] + doubler.own[BAR]
        and (made >= 3 or doubler.zone >= 9)
    ):
        yield from _closing(doubler)
    elif made <= 2 and (
        doubler.kind is PositionType.LOW_ANCHOR or (taker.back >= 3 and doubler.good_points <= 3)
    ):
        few = f"hold {'only ' * bool(made)}{counted(made, 'home point')}"
        yield doubler.says(Theme.OPEN_POINTS, 6.5 - made, few, doubler.board_mark)
    elif made <= 2 and taker.anchors and not taker.has_high_anchor and not doubler.prime:
        yield doubler.says(
            Theme.OPEN_POINTS,
            2.6,
            f"hold {'only ' * bool(made)}{counted(made, 'home point')}",
            doubler.board_mark,
        )
    if (wall := doubler.prime) and wall.is_broken:
        [gap] = set(range(wall.points[0], wall.points[-1])) - set(wall.points)
        yield doubler.says(
            Theme.GAP,
            3.4,
            f"still lack {doubler.point(gap)}",
            doubler.stretch([gap], "open"),
        )


def _freeing(doubler: View) -> Iterator[Argument]:
    taker = doubler.other
    if (
        len(doubler.anchors) >= 2
        and pips(doubler.own) > pips(taker.own) + BACKGAME_DEFICIT
        and not taker.back
    ):
        if not doubler.shots(taker.blots):
            yield doubler.says(
                Theme.STILL_BACK, 6, "are playing a backgame with no shot yet", doubler.mark(BACK, "anchors")
            )
        return
    is_primed = taker.prime and (len(taker.prime.points) > 4 or not doubler.has_high_anchor)
    is_said_already = doubler.own[BAR] or is_primed
    # A high anchor is an asset, unless a real wall stands in front of it.
    is_held = doubler.has_high_anchor and rearmost(doubler.own) in doubler.anchors and len(taker.blocks) < 4
    is_staying = is_held or (doubler.anchors and (not taker.back or doubler.kind is PositionType.HOLDING))
    # A race leader cannot stay.
    is_staying = is_staying and (bool(taker.back) or pips(doubler.own) > pips(taker.own))
    is_staying = is_staying and not (doubler.is_at_a_shot and len(taker.blocks) >= 4)
    has_begun = doubler.zone >= 10 or len(doubler.home_points) >= 3
    if len(taker.blocks) < 2 or features.has_crashed(taker.own) or not doubler.back or taker.own[OFF]:
        return
    if (
        len(doubler.home_points) >= 5
        and not doubler.own[BAR]
        and len(taker.blocks) >= 3
        and (deep := features.checkers_on(doubler.own, BACK[1:]))
        and (spare := time_in_hand(doubler)) <= 2 * ROLL
    ):
        breaks = (
            f"must get {counted(deep, 'trapped checker')} moving before {doubler.voice.possessive} board "
            "breaks"
        )
        yield doubler.says(Theme.STILL_BACK, 7 - spare / ROLL, breaks, doubler.mark(BACK, "still back"))
        return
    if is_said_already or (doubler.back <= 2 and (is_staying or not has_begun)):
        return
    priority = 2.1 + 0.5 * len(taker.blocks) + 0.3 * doubler.back + 1.2 * (doubler.back >= 3)
    stuck = f"still have {counted(doubler.back, 'back checker')} to free"
    if BAR - rearmost(doubler.own) >= 5:
        # From the 5-point or the bar point, little is left to pass.
        noun = "checker" if doubler.anchors else "loose checker"
        stuck = f"still have {counted(doubler.back, noun)} to bring round"
    elif not doubler.anchors and len(taker.home_points) >= 3 and not taker.own[BAR]:
        stuck, priority = f"{stuck} from a {spelt(len(taker.home_points))}-point board", priority + 1.5
    elif len(taker.blocks) >= 4 and doubler.is_hemmed_in and not doubler.has_high_anchor:
        stuck, priority = f"{stuck} from behind {spelt(len(taker.blocks))} points", priority + 0.5
    yield doubler.says(Theme.STILL_BACK, priority, stuck, doubler.mark(BACK, "still back"))


def _flaws(doubler: View) -> Iterator[Argument]:
    """What makes a board, or an attack, weaker than its number of points."""
    own, taker = doubler.own, doubler.other
    if own[OFF] or not taker.back or doubler.is_bearing_in or doubler.is_coming_home:
        return
    gaps = [point for point in features.open_high_points(own) if taker.own[BAR - point] < 2]
    deep = features.buried(own)
    if (
        gaps
        and (deep >= 3 or own[1] == 2)
        and len(doubler.home_points) < 5
        and any(point > BAR - rearmost(taker.own) for point in gaps)
    ):
        still_open = f"have {doubler.points(gaps)} open with {spelt(deep)} checkers already deep"
        priority = min(1.5 + 0.5 * deep + len(gaps), 7)
        yield doubler.says(
            Theme.GAPPY_BOARD,
            priority,
            still_open,
            doubler.stretch(gaps, "open"),
            doubler.mark((1, 2), "deep"),
        )
    if len(doubler.home_points) > 4 or not (taker.own[BAR] or (taker.back >= 2 and not taker.anchors)):
        return
    if doubler.zone >= 9 and doubler.is_stripped and not doubler.prime and deep <= 4:
        yield doubler.says(Theme.STRIPPED, 5.5, "have no spare checker in range to make a new home point")
    elif taker.own[BAR] and taker.back >= 2 and doubler.zone < FULL_ATTACK and not taker.has_high_anchor:
        zone = f"{doubler.zone} checkers in the zone"
        priority = min(12.5 - doubler.zone, 5)
        yield doubler.says(Theme.THIN_ATTACK, priority, f"have only {zone}", doubler.stretch(ZONE, zone))


def _outpost(taker: View) -> Iterator[Argument]:
    """A point in the doubler's outfield is a landing place for the taker, and in the doubler's way."""
    held = features.points_made(taker.own, range(MIDPOINT + 1, BACK.start))
    if held and taker.back and rearmost(taker.other.own) > BAR - held[-1]:
        priority = 5.8 if taker.other.is_coming_home else 4.8
        yield taker.says(
            Theme.OUTPOST,
            priority,
            f"hold {taker.point(held[-1])} in {taker.voice.other.possessive} path",
            taker.mark(held[-1:], "outpost"),
        )


def _tidying(doubler: View) -> Iterator[Argument]:
    """The doubler moves first, so only blots that face a direct shot and a board count."""
    made = len(doubler.other.home_points)
    exposed = [point for point in doubler.outside_blots if point > 2 and doubler.other.shots([point]) >= 11]
    if exposed and (made >= 3 or len(exposed) >= 2):
        which = (
            f"a blot on {doubler.point(exposed[0])}" if len(exposed) == 1 else f"{spelt(len(exposed))} blots"
        )
        priority = 0.7 * made + 0.6 * min(len(exposed), 3)
        yield doubler.says(
            Theme.EXPOSED, priority, f"have {which} to tidy up", doubler.mark(exposed, "exposed")
        )


def _closing(doubler: View) -> Iterator[Argument]:
    taker, made = doubler.other, len(doubler.home_points)
    # A point that the taker's last checker has passed no longer needs closing.
    unmade = [point for point in HOME if doubler.own[point] < 2 and point >= BAR - rearmost(taker.own)]
    slots, open_points = [point for point in unmade if doubler.own[point]], doubler.stretch(unmade, "open")
    misses = 36 - features.covering_rolls(doubler.own, taker.own, slots[0]) if slots else 0
    if made == 5 and misses >= 6:
        task = f"fail to cover {doubler.point(slots[0])} with {misses} rolls"
        yield doubler.says(Theme.OPEN_POINTS, 5, task, doubler.mark(slots, "uncovered"))
    elif made <= 2:
        if not taker.own[BAR] and doubler.zone < FULL_ATTACK and made >= max(len(taker.home_points), 2):
            return
        yield doubler.says(
            Theme.OPEN_POINTS,
            4.5 - 1.5 * bool(doubler.prime),
            f"hold {'only ' * bool(made)}{counted(made, 'home point')}",
            doubler.board_mark,
        )
    elif len(unmade) != len(HOME) - made:
        return
    elif len(unmade) == 1:
        yield doubler.says(
            Theme.OPEN_POINTS, 3.2, f"must still close {doubler.point(unmade[0])}", open_points
        )
    elif unmade and taker.back >= 2:
        yield taker.says(
            Theme.OPEN_POINTS, 3.2, f"have {spelt(len(unmade))} open points to anchor on", open_points
        )
