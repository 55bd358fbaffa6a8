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
from trainer.backgammon.features import BACK, HOME, MIDPOINT
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import crossovers
from trainer.explain.cube.arguments import POINT_NAMES, View
from trainer.explain.cube.assets import OPEN_GAMES
from trainer.explain.cube.wording import counted
from trainer.folders import resource

TABLE = resource("yardsticks.tsv")

_LEADS = (
    "when behind [in the race]",
    "when about level [in the race]",
    "when 10% ahead [in the race]",
    "when 20% ahead [in the race]",
    "when further ahead",
)
_ZONES = ("with 8 or 9 [in the zone]", "with 10 or 11 [in the zone]", "with 12 or more [in the zone]")
_WALLS = (
    "with no prime",
    "with four in a row",
    "with five of six",
    "with five in a row",
    "with a full prime",
)
_TO_CLEAR = (
    "with all home",
    "with one outside point to clear",
    "with two [outside points to clear]",
    "with three or more",
)
_TIMINGS = (
    "once the waiting board has crashed",
    "when it can last two rolls at most",
    "while it has time",
)
_BOARDS = ("with two [home points]", "with three [home points]", "with four [home points]", "with five")
_CROSSOVERS = ("at 4 or 5", "at 6 or 7", "at 8 or 9", "at 10 or 11", "at 12 or more")


class Yardstick(NamedTuple):
    setting: str
    """The start of a sentence that goes on "typically wins"."""
    steps: tuple[str, ...]
    step: int
    """Where this board stands."""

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
    kind, other, leads = me.kind, me.other, attacks(me.board)
    if contains(me):
        yield _containment(me)
    elif kind is PositionType.CLOSEOUT and leads:
        yield from _close_out(me)
    elif kind is PositionType.BACKGAME and leads:
        yield Yardstick("Against a backgame the leader", _TIMINGS, _timing(other))
    elif kind is PositionType.LOW_ANCHOR and leads:
        yield _low_anchor(me)
    if (
        not me.own[OFF]
        and not other.own[OFF]
        and kind not in (PositionType.LATE_CONTACT, PositionType.CLOSEOUT)
    ):
        yield from _still_fighting(me)


def _still_fighting(me: View) -> Iterator[Yardstick]:
    other, kind = me.other, me.kind
    has_high_anchor = any(map(features.is_advanced, other.anchors))
    anchor = "a high anchor" if has_high_anchor else "a low anchor" if other.anchors else "no anchor"
    # The pip count flatters a side that has crashed.
    is_a_race = not features.has_crashed(me.own) and not features.has_crashed(other.own)
    if kind is PositionType.BLITZ and attacks(me.board):
        yield _blitz(me)
    if (
        kind is PositionType.HOLDING
        and attacks(me.board)
        and not other.own[BAR]
        and is_a_race
        and _is_tidy(me)
    ):
        yield _holding(me)
    if me.prime and not other.prime and not has_high_anchor:
        own = ("no back checkers", "one back checker", "two back checkers", "three or more back")[
            min(me.back, 3)
        ]
        setting = f"With {own} of its own, the priming side"
        yield Yardstick(setting, _WALLS, _wall(me))
    if other.own[BAR] and not me.own[BAR] and 2 <= len(me.home_points) <= 5 and other.back >= 2:
        setting = f"Against a side that is on the bar and has {anchor}, the attacker"
        yield Yardstick(setting, _BOARDS, len(me.home_points) - 2)
    if (
        other.back >= 3
        and other.anchors
        and not other.own[BAR]
        and not other.prime
        and len(me.home_points) >= 2
    ):
        setting = f"Against three or more back checkers with {anchor}, the roller"
        yield Yardstick(setting, _BOARDS, min(len(me.home_points), 5) - 2)
    if is_a_race and other.back == 1 and me.back <= 3 and (me.zone >= 9 or not me.back):
        own = "back checkers of its own" if me.back else "no back checkers"
        where = "on the bar" if other.own[BAR] else "still back"
        setting = f"Against a last checker {where}, a side with {_home(me)} and {own}"
        yield Yardstick(setting, _LEADS, _lead(me))
    if (
        is_a_race
        and not me.prime
        and not other.prime
        and other.back
        and not other.own[BAR]
        and kind in OPEN_GAMES
        and len(me.home_points) <= 4
    ):
        yield _open_game(me)


def contains(me: View) -> bool:
    """Whether the roller is holding back a checker or two of a side that has nothing else left to play."""
    other = me.other
    is_spent = other.own[OFF] or (features.has_crashed(other.own) and pips(other.own) < pips(me.own) + 20)
    return bool(
        is_spent
        and me.kind is not PositionType.CLOSEOUT
        and 1 <= other.back <= 2
        and not other.anchors
        and not me.own[OFF]
        and rearmost(me.own) not in HOME
    )


def _lead(me: View) -> int:
    return min(max(round(10 * (pips(me.other.own) / pips(me.own) - 1)), -1), 3) + 1


def _wall(me: View) -> int:
    if me.prime is None:
        return 0
    return {4: 1, 5: 2 if me.prime.is_broken else 3, 6: 4}[len(me.prime.points)]


def _is_tidy(me: View) -> bool:
    """No straggler has still to come round."""
    return me.own[rearmost(me.own)] >= 2 and not any(me.own[MIDPOINT + 1 : BACK.start])


def _timing(holder: View) -> int:
    if features.has_crashed(holder.own):
        return 0
    return 2 if features.rolls_of_time(holder.own) >= 3 or holder.can_run else 1


def _home(view: View) -> str:
    return counted(len(view.home_points), "home point")


def _blitz(me: View) -> Yardstick:
    on_bar = ("nobody", "one", "two or more")[min(me.other.own[BAR], 2)]
    step = min(max(me.zone - 8, 0) // 2, 2)
    return Yardstick(f"With {_home(me)} and {on_bar} on the bar, a blitz", _ZONES, step)


def _holding(me: View) -> Yardstick:
    if me.back:
        return Yardstick(
            "Between two high anchors the leader must run first, so the roller",
            _LEADS,
            _lead(me),
        )
    other = me.other
    anchor = "4-point" if BAR - other.anchors[0] == 4 else "5- or bar-point"
    board = "ready" if len(set(other.home_points) - {1, 2}) >= 3 else "not yet ready"
    rear = "the midpoint still to clear" if rearmost(me.own) == MIDPOINT else "the midpoint cleared"
    setting = f"Against a {anchor} anchor whose board is {board}, with {rear}, the roller"
    return Yardstick(setting, _LEADS, _lead(me))


def _low_anchor(me: View) -> Yardstick:
    other = me.other
    depth = BAR - other.anchors[0]
    board = ("has crashed", "can last two rolls at most", "has time")[_timing(other)]
    setting = f"Against an anchor on the {POINT_NAMES.get(depth, '3-point')} whose board {board}, the leader"
    step = min(max(len(features.points_to_clear(me.own, other.own)), rearmost(me.own) not in HOME), 3)
    return Yardstick(setting, _TO_CLEAR, step)


def _containment(me: View) -> Yardstick:
    off = me.other.own[OFF]
    whose = "a crashed board" if not off else "one to four off" if off < 5 else "five or more off"
    setting = f"Against a straggler with {whose}, the containing side"
    return Yardstick(setting, _WALLS, _wall(me))


def _close_out(me: View) -> Iterator[Yardstick]:
    if not me.other.own[OFF]:
        step = min((crossovers(me.other.own) - 4) // 2, len(_CROSSOVERS) - 1)
        yield Yardstick("A close-out", _CROSSOVERS, step)


def _open_game(me: View) -> Yardstick:
    more = min(max(me.good_points - me.other.good_points, -1), 2)
    points = ("fewer good points", "as many good points", "one more good point", "two more good points")[
        more + 1
    ]
    setting = f"In an open game, with {points} (9-point to 3-point), the roller"
    return Yardstick(setting, _LEADS, _lead(me))
