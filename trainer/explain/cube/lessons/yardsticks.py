"""What positions of a kind typically win: short scales over one thing that a player can count.

The figures are medians over self-play, which packaging/build_yardsticks.py writes under these very words.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.features import BAR_POINT, HOME, MIDPOINT
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType, attacks
from trainer.explain.cube.board.view import POINT_NAMES, View
from trainer.explain.cube.wording import counted, spelt
from trainer.folders import resource

TABLE = resource("yardsticks.tsv")

_LEADS = (
    "when 10% behind [in the race]",
    "when about level [in the race]",
    "when 10% ahead [in the race]",
    "when 20% ahead [in the race]",
    "when 30% ahead [in the race]",
    "when 40% or more ahead",
)
_ZONES = ("with 8 or 9 [in the zone]", "with 10 or 11 [in the zone]", "with 12 or more [in the zone]")
_WALLS = (
    "with four in a row",
    "with five of six",
    "with five in a row",
    "with a full prime",
)
_TO_CLEAR = ("before the midpoint is cleared", "with only nearer points to clear", "with all home")
_BOARDS = ("with two [home points]", "with three [home points]", "with four [home points]", "with five")
_DEFICITS = range(40, 101, 20)
PIPS_A_STEP = 5
_OUTSIDE = ("with none", *(f"with {PIPS_A_STEP * step} [pips]" for step in range(1, 9)))


class Yardstick(NamedTuple):
    setting: str
    """The start of a sentence that goes on "typically wins"."""
    steps: tuple[str, ...]
    place: float
    """Where this board stands, which may be between two steps."""
    here: str = ""
    """The board's own count, where the steps are only round figures."""

    @property
    def step(self) -> int:
        return round(self.place)

    def words(self, step: int, is_first: bool) -> str:
        """Only the first step that is quoted needs the words in brackets."""
        return re.sub(r" \[(.*)]", r" \1" if is_first else "", self.steps[step])


class Typical(NamedTuple):
    win: float
    gammon: float


@cache
def _table() -> dict[tuple[str, str], Typical]:
    with TABLE.open(encoding="utf-8", newline="") as lines:
        return {
            (row["setting"], row["step"]): Typical(int(row["win"]) / 100, int(row["gammon"]) / 100)
            for row in csv.DictReader(lines, delimiter="\t")
        }


def scale(yardstick: Yardstick) -> dict[int, Typical]:
    """The board's own step and its nearest two, among those seen often enough. Empty without its own."""
    found = {
        step: typical
        for step, words in enumerate(yardstick.steps)
        if (typical := _table().get((yardstick.setting, words)))
    }
    nearest = sorted(found, key=lambda step: abs(step - yardstick.step))[:3]
    return {step: found[step] for step in sorted(nearest)} if yardstick.step in found else {}


def yardsticks(me: View) -> Iterator[Yardstick]:
    """Those that apply to the player on roll, the most particular first."""
    other = me.other
    if me.kind is PositionType.CLOSEOUT:
        if attacks(me.board) and not other.own[OFF]:
            yield by_pips_outside(other)
    # A scale is for a typical board: nobody bearing off, no shot to play for, and nothing spoilt.
    elif other.own[OFF] or me.own[BAR] or me.is_at_a_shot:
        return
    elif me.is_coming_home:
        yield from _past_an_anchor(me)
    elif other.back and not me.own[OFF] and not any(map(features.has_crashed, (me.own, other.own))):
        yield from _still_fighting(me)


def _past_an_anchor(me: View) -> Iterator[Yardstick]:
    other, last = me.other, rearmost(me.own)
    # A lone checker on the midpoint is no point to clear, and fits no step.
    if last == MIDPOINT and me.own[last] == 1:
        return
    if len(other.home_anchors) > 1:
        yield from _past_two_anchors(me)
    if other.own[BAR] or len(other.anchors) > 1 or last > MIDPOINT:
        return
    if me.kind is PositionType.LOW_ANCHOR:
        is_spoilt = features.has_crashed(me.own) and last not in HOME
        if is_spoilt or (features.buried(other.own) > 4 and not features.has_crashed(other.own)):
            return
        depth, board = BAR - other.anchors[0], "crashed" if features.has_crashed(other.own) else "sound"
        setting = (
            f"Against an anchor on the {POINT_NAMES.get(depth, '3-point')} with a {board} board, the leader"
        )
        yield Yardstick(setting, _TO_CLEAR, (last < MIDPOINT) + (last in HOME))
    elif (
        other.has_high_anchor and last not in HOME and not any(map(features.has_crashed, (me.own, other.own)))
    ):
        if (
            me.stragglers
            or other.back > other.own[other.anchors[0]]
            or me.shots(other.blots) >= features.DIRECT_SHOT
        ):
            return
        left = min(max(len(features.points_to_clear(me.own, other.own)), 1), 3)
        rear = f"{'three or more nearer points' if left == 3 else counted(left, 'nearer point')} to clear"
        if last == MIDPOINT:
            spots = len(features.points_made(me.own, range(BAR_POINT, MIDPOINT)))
            rear = (
                "the midpoint to clear and "
                f"{'two or more landing spots' if spots > 1 else 'at most one landing spot'}"
            )
        held = "the bar point" if other.anchors[0] == BAR - BAR_POINT else "a high anchor"
        yield from _by_the_race(me, f"Against {held}, with {rear}, the roller")


def _past_two_anchors(me: View) -> Iterator[Yardstick]:
    other, last = me.other, rearmost(me.own)
    deficit = pips(other.own) - pips(me.own)
    if deficit < _DEFICITS[0] - _DEFICITS.step / 2 or features.has_crashed(other.own) or last in HOME:
        return
    if BAR - other.home_anchors[0] >= 5:
        if last < MIDPOINT or me.own[MIDPOINT] >= 2:
            setting = "Against the 5-point and a second anchor, the leader"
            yield Yardstick(setting, _TO_CLEAR, int(last < MIDPOINT))
    else:
        steps = tuple(f"with a lead of {each} [pips]" for each in _DEFICITS)
        place = min((deficit - _DEFICITS[0]) / _DEFICITS.step, len(steps) - 1)
        yield Yardstick(
            "Against two anchors below the 5-point, a leader who has escaped", steps, place, f"with {deficit}"
        )


def _still_fighting(me: View) -> Iterator[Yardstick]:
    other, made = me.other, len(me.home_points)
    if me.kind is PositionType.HOLDING and me.anchors and not other.own[BAR]:
        yield from _by_the_race(
            me, "Between two high anchors a lead is worth little, as the leader must run first: the roller"
        )
    if other.prime or other.has_high_anchor or len(other.anchors) > 1:
        return
    is_quiet = me.shots(other.outside_blots) < features.DIRECT_SHOT
    is_priming = me.prime and me.prime.points[-1] > BAR_POINT
    if (
        other.own[BAR]
        and other.back >= 2
        and not other.anchors
        and me.back <= 2
        and not (me.is_stripped or is_priming)
    ):
        on_bar = "two or more" if other.own[BAR] > 1 else "one"
        setting = f"With {counted(made, 'home point')} and {on_bar} on the bar, a blitz"
        yield Yardstick(setting, _ZONES, min(max(me.zone - 8, 0) // 2, 2), f"with {me.zone}")
    if me.prime and not other.own[BAR] and me.back <= 2 and other.back >= 2:
        own = ("no back checkers", "one back checker", "two back checkers")[me.back]
        yield Yardstick(f"With {own} of its own, the priming side", _WALLS, _wall(me))
    if other.back == 1 and not me.back and other.own[BAR] and 2 <= made <= 5:
        yield Yardstick("Against a last checker on the bar, a side that has escaped", _BOARDS, made - 2)
    elif (
        other.back == 1
        and not me.back
        and is_quiet
        and not me.is_bearing_in
        and not me.stragglers
        and other.blocked_numbers
        and not other.own[BAR]
    ):
        blocked = spelt(other.blocked_numbers)
        yield from _by_the_race(
            me, f"With {blocked} of a last checker's numbers blocked, a side that has escaped"
        )


def _by_the_race(me: View, setting: str) -> Iterator[Yardstick]:
    lead = me.race_lead
    if (step := round(10 * lead) + 1) >= 0:
        here = "about level" if step == 1 else f"{abs(lead):.0%} {'ahead' if lead > 0 else 'behind'}"
        yield Yardstick(setting, _LEADS, min(10 * lead + 1, len(_LEADS) - 1), here)


def _wall(me: View) -> int:
    assert me.prime
    return {4: 0, 5: 1 if me.prime.is_broken else 2, 6: 3}[len(me.prime.points)]


def by_pips_outside(loser: View) -> Yardstick:
    """For a side that is closed out."""
    outside, on_bar = features.pips_outside(loser.own), loser.own[BAR]
    setting = f"With {spelt(on_bar) if on_bar < 3 else 'three or more'} on the bar, a close-out"
    return Yardstick(
        setting, _OUTSIDE, min(round(outside / PIPS_A_STEP), len(_OUTSIDE) - 1), f"with {outside or 'none'}"
    )
