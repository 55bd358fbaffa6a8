"""Counted facts, each as a clause, or None where the board does not show it.

`me` is the side that the fact speaks for. Which facts belong to which kind of game is decided in `games`.
"""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, HOME, MIDPOINT, ROLL, ZONE
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.race import AdjustedCount, crossovers
from trainer.english import listed
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.wording import counted, spelt

CLEAR_LEAD = 0.07
"""As a share of the leader's pips."""
_CLOSE, _FAR_AHEAD = 0.05, 0.4
OPENING_PIPS = 150
A_HEAD_START = 3
"""In checkers off."""
_FAR = 6
"""In pips outside, leaving out the bar."""
_A_ROLL_OR_SO = 14
"""In pips."""


def lead_with_wastage(me: View) -> int:
    """Only stacks on the low points count, since the rest of the board has still to take shape."""
    own, other = (AdjustedCount.of(view.own, view.other.own) for view in (me, me.other))
    return other.pips + other.stacks - own.pips - own.stacks


def race_lead(me: View, least: float = CLEAR_LEAD) -> Clause | None:
    own, other, lead = pips(me.own), pips(me.other.own), lead_with_wastage(me)
    roll = (not me.on_roll) * ROLL / 2
    if min(other - own, lead) - roll <= least * own:
        return None
    wastes = lead >= other - own + ROLL / 2 and lead < 0.25 * own
    return me.says(f"lead the race {own} to {other}" + " with less wastage" * wastes)


def in_the_race(me: View) -> Clause | None:
    """For a side that leads, or is near enough."""
    behind = pips(me.own) - pips(me.other.own)
    if max(-lead_with_wastage(me), behind) > _CLOSE * pips(me.other.own) or features.has_crashed(me.own):
        return None
    if me.own[BAR] and len(me.other.home_points) >= 4 - (behind > -ROLL):
        return None
    if behind > 0:
        return me.says(f"trail by only {counted(behind, 'pip')}")
    return me.says("are about level in the race") if behind >= -ROLL / 2 else race_lead(me, 0)


def off(me: View, least: int = 1) -> Clause | None:
    if (count := me.own[OFF]) < least:
        return None
    return me.says(f"have {counted(count, 'checker')} off", me.mark([OFF], f"{count} off"))


def once_free(me: View) -> Clause | None:
    """For a straggler, whose lead in the race is worth nothing until it gets round."""
    if (me.other.prime and me.other.prime.is_full) or (me.own[OFF] and me.other.home_anchors):
        return None
    # Low stacks and the wait on the bar can eat the whole of a lead in pips.
    if Running.of(me).lead < ROLL and not me.own[OFF]:
        return None
    return me.says("would be far ahead once free") if me.back and race_lead(me, _FAR_AHEAD) else race_lead(me)


def board_name(me: View) -> str:
    """A board that lacks its best points is not what its count suggests."""
    made, gaps = len(me.home_points), features.open_high_points(me.own)
    if made == len(HOME):
        return "closed board"
    is_deep = made > 2 and (len(gaps) > 1 or gaps == [6])
    return f"{spelt(made)}-point board" + (f" (lacking {me.points(gaps, 'the')})" if is_deep else "")


def on_the_bar(me: View) -> Clause | None:
    other, made = me.other, len(me.home_points)
    if not (count := other.own[BAR]):
        return None
    waiting = other.mark([BAR], "on the bar")
    if made == len(HOME):
        several = f" with {spelt(count)} on the bar" * (count > 1)
        return other.says(f"are closed out{several}", me.stretch(HOME, "closed"), waiting)
    if _rests_on_the_bar(other) and count == 1:
        return None
    where = "are on the bar" if count == 1 else f"have {spelt(count)} on the bar"
    if made <= 2:
        return other.says(where, waiting) if made == 2 or count > 1 or no_anchor(other) else None
    return other.says(f"{where} against {me.voice.possessive} {board_name(me)}", waiting, me.board_mark)


def _rests_on_the_bar(me: View) -> bool:
    """It is no hardship behind a long prime of one's own, when either side is about to run out of moves."""
    is_long = me.has_a_long_prime and not me.other.own[BAR] and len(me.other.home_points) >= 4
    # A spare on an anchor has moves of its own, and loose blots may join the checker on the bar.
    if any(me.own[point] > 2 for point in me.anchors) or len(me.outside_blots) > 1:
        return False
    return bool(
        (me.own[BAR] == 1 or (me.own[BAR] and me.home_anchors))
        and is_long
        and (me.spare_moves <= ROLL or me.other.spare_moves <= _A_ROLL_OR_SO)
    )


def waits_for_a_crash(me: View) -> Clause | None:
    other = me.other
    if not _rests_on_the_bar(me) or other.spare_moves > _A_ROLL_OR_SO:
        return None
    return me.says(f"can wait on the bar while {other.voice.possessive} board breaks", other.board_mark)


def must_get_moving(owner: View) -> Clause | None:
    """For a prime whose last spares are its back checkers, with points in their way."""
    is_short = owner.prime and owner.spare_moves <= 2 * ROLL and not owner.other.prime
    is_held = len(owner.other.blocks) >= 3 and features.checkers_on(owner.own, BACK[1:-1])
    # One of two anchors can be given up for time, and a side with nothing outside will crash first.
    can_wait = (
        owner.home_anchors[1:] or features.spare_pips(owner.other.own) < ROLL or waits_for_a_crash(owner)
    )
    if not is_short or owner.back < 2 or not is_held or can_wait:
        return None
    task = f"have little time to keep the prime ({counted(owner.back, 'back checker')} must get moving)"
    return owner.says(task, owner.mark(BACK, "still back"))


def stuck_on_the_bar(me: View) -> Clause | None:
    """Against three points or more, or with a second checker there."""
    return on_the_bar(me) if len(me.home_points) >= 3 or me.other.own[BAR] > 1 else None


def better_board(me: View, by: int = 1) -> Clause | None:
    other, made = me.other, len(me.home_points)
    fewer = len(other.home_points)
    is_sound = not features.has_crashed(me.own) and me.good_points >= other.good_points - (made - fewer > 1)
    # The 3-point and the deuce point do not make up for the 5-point.
    is_sound &= len(features.open_high_points(me.own)) <= len(features.open_high_points(other.own)) + (
        made - fewer > 1
    )
    if made < 3 or made - fewer < by or not is_sound or features.has_crashed(other.own):
        return None
    if other.own[BAR]:
        return few_points(other)
    better = f"have {spelt(made)} home points to {other.voice.possessive} {spelt(fewer)}"
    return me.says(better, me.board_mark, other.board_mark)


def strong_board(me: View, least: int = 4) -> Clause | None:
    """Left to `on_the_bar` where a checker is there."""
    if len(me.home_points) < least or features.has_crashed(me.own) or crashed(me) or me.other.own[BAR]:
        return None
    return me.says(f"have a {board_name(me)}", me.board_mark)


def ready_for_a_hit(me: View) -> Clause | None:
    """A board, or a prime with nothing behind it yet."""
    for low in reversed(range(3, 7)):
        if len(row := features.points_made(me.own, range(low, low + 5))) == 5 and not me.prime:
            return me.says("have five points in a row", me.stretch(row, "prime"))
    return strong_board(me)


def few_points(owner: View) -> Clause | None:
    made = len(owner.home_points)
    if made > 2:
        return None
    return owner.says(f"hold {'only ' * bool(made)}{counted(made, 'home point')}", owner.board_mark)


def crashed(owner: View) -> Clause | None:
    # What is left of a bear-off is low, and none the worse for it.
    if owner.own[OFF]:
        return None
    gaps = features.open_high_points(owner.own)
    is_deep = gaps and features.buried(owner.own) >= (4 if len(gaps) > 1 else 6)
    is_slotted = all(owner.own[point] for point in gaps) and features.checkers_on(
        owner.own, range(BAR_POINT, BACK.start)
    ) >= len(gaps)
    is_deep = is_deep and len(owner.home_points) <= 4 and not is_slotted
    if not features.has_crashed(owner.own) and not is_deep:
        return None
    return owner.says(
        f"have {spelt(features.buried(owner.own))} checkers buried and no "
        f"{listed([f'{gap}-' for gap in gaps], 'or')}point",
        owner.stretch(gaps, "open"),
        owner.mark((1, 2), "buried"),
    )


def buried(owner: View) -> Clause:
    deep = counted(features.buried(owner.own), "checker")
    return (
        crashed(owner)
        or dead_on_the_ace_point(owner)
        or owner.says(f"have {deep} buried", owner.mark((1, 2), "buried"))
    )


def prime(me: View) -> Clause | None:
    """Home points in front of a checker on the bar are left to `on_the_bar`."""
    if (wall := me.prime) is None or (wall.points[-1] in HOME and me.other.own[BAR]):
        return None
    other, length = me.other, len(wall.points)
    if wall.is_broken and wall.trapped == other.own[BAR] and len(me.home_points) == len(HOME) - 1:
        return None
    if length == 4 and len(other.anchors) > 1 and features.is_advanced(other.anchors[1]):
        return None
    name = "a full prime" if wall.is_full else f"a {'broken ' * wall.is_broken}{spelt(length)}-point prime"
    among = f"{spelt(other.back)} back " * (other.back > wall.trapped)
    return me.says(
        f"hold {spelt(wall.trapped)} of {other.voice.possessive} {among}checkers behind {name}",
        me.stretch(wall.points, "prime"),
        other.mark(range(BAR - wall.points[0] + 1, BAR + 1), "trapped"),
    )


def half_a_prime(me: View) -> Clause | None:
    """Four points of five, with the fifth slotted, in front of a checker on the bar."""
    for low in (4, 3, 5) if me.other.own[BAR] and not me.other.has_high_anchor else ():
        span = range(low, low + 5)
        if len(made := features.points_made(me.own, span)) == 4 and all(me.own[point] for point in span):
            (slot,) = set(span) - set(made)
            return me.says(
                f"have only to cover {me.point(slot)} for a five-point prime", me.stretch(span, "prime")
            )
    return None


def block(me: View) -> Clause | None:
    """A prime, or short of one, what stands in the way of back checkers that want to leave."""
    other = me.other
    if me.prime or not other.back or other.own[BAR] or (other.stays_for_a_shot and other.anchors):
        return prime(me)
    if other.own[rearmost(other.own)] < other.back or other.blocked_numbers < 3:
        return None
    numbers = f"{spelt(other.blocked_numbers)} of the six numbers"
    last = f"{other.voice.possessive} {'last checker' if other.back == 1 else 'back checkers'}"
    is_a_block = other.back == 1 or len(me.blocks) >= 4
    marks = me.mark(me.blocks, "blocking"), other.mark(BACK, "blocked")
    return me.says(f"block {numbers} for {last}", *marks) if is_a_block else None


def dead_on_the_ace_point(owner: View) -> Clause | None:
    """Early on, unless the point helps a real board to keep a checker on the bar."""
    if (
        owner.own[1] < 2
        or len(features.open_high_points(owner.own)) < 2
        or (owner.other.own[BAR] and len(owner.home_points) > 2)
        or crashed(owner)
    ):
        return None
    dead = f"have {counted(owner.own[1], 'checker')} out of play on the ace point"
    return owner.says(dead, owner.mark([1], "out of play")) if not owner.own[OFF] else None


def at_the_edge(me: View) -> Clause | None:
    wall = me.other.prime
    if not wall or not me.is_at_the_edge or me.own[BAR] or me.stays_for_a_shot:
        return None
    edge = BAR - wall.points[0] + 1
    who = "are" if me.own[edge] == wall.trapped else f"have {counted(me.own[edge], 'checker')}"
    return me.says(f"{who} at the edge of {me.voice.other.possessive} prime", me.mark([edge], "at the edge"))


def anchor(me: View) -> Clause | None:
    """The bar point shelters nothing that is behind it, and everybody starts on the ace point."""
    inside = me.home_anchors
    if len(inside) >= 2:
        names = listed(me.point(point).split(maxsplit=1)[1] for point in reversed(inside))
        return me.says(f"have anchors on {me.voice.other.possessive} {names}", me.mark(inside, "anchors"))
    if not inside:
        return me.says(f"hold {me.point(BACK.start)}", me.mark(me.anchors, "held")) if me.anchors else None
    is_early = me.other.back and len(me.other.home_points) <= 3 and features.buried(me.other.own) < 4
    is_early = is_early and pips(me.other.own) >= OPENING_PIPS - 2 * ROLL
    if inside == [BAR - 1] and is_early and not me.other.prime and not me.other.own[OFF]:
        return None
    also = f"hold {me.point(BACK.start)} and " * (me.anchors[0] == BACK.start)
    return me.says(f"{also}have an anchor on {me.point(inside[0])}", me.mark(me.anchors, "anchor"))


def outpost(me: View) -> Clause | None:
    """A second point, in the other side's outfield and in the way of its last checkers."""
    held = features.points_made(me.own, range(MIDPOINT + 2, BACK.start))
    if not held or not me.back or rearmost(me.other.own) <= BAR - held[-1]:
        return None
    return me.says(f"also hold {me.point(held[-1])}", me.mark(held[-1:], "outpost"))


def room_to_anchor(me: View) -> Clause | None:
    unmade = [point for point in HOME if me.other.own[point] < 2]
    if me.back < 2 or me.anchors or not 2 <= len(unmade) <= 4 or max(unmade) < 4:
        return None
    return me.says(f"have {spelt(len(unmade))} open points to anchor on", me.other.stretch(unmade, "open"))


def high_anchor(me: View) -> Clause | None:
    return anchor(me) if me.has_high_anchor else None


def no_anchor(owner: View) -> Clause | None:
    is_loose = owner.back >= 2 and not owner.anchors
    return owner.says("have no anchor", owner.mark(BACK, "no anchor")) if is_loose else None


def attack(me: View, is_played: bool) -> Clause:
    """The blots are named only where the best plays go after them."""
    other = me.other
    targets = [point for point in other.blots if BAR - point in HOME and me.shots([point])] * is_played
    ready = f"{me.zone} checkers in the zone" + f" ({spelt(me.own[1])} on the ace point)" * (me.own[1] > 1)
    blots = "a blot" if len(targets) == 1 else counted(len(targets), "blot")
    return me.says(
        f"are attacking {blots} with {ready}" if targets else f"have {ready}",
        me.stretch(ZONE, f"{me.zone} in the zone"),
        other.mark(targets, "under attack"),
    )


def many_back(owner: View, least: int = 3) -> Clause | None:
    """One spare on a high anchor is no burden."""
    is_spare = owner.has_high_anchor and owner.back == owner.own[owner.anchors[0]] == 3
    is_told = prime(owner.other) or (owner.other.prime and owner.other.prime.trapped >= 3)
    if owner.back < max(least, owner.other.back + 1) or is_spare or is_told:
        return None
    return owner.says(f"have {spelt(owner.back)} checkers back", owner.mark(BACK, f"{owner.back} back"))


def escaped(me: View) -> Clause | None:
    is_out = not me.back and me.other.back and BAR_POINT + 2 < rearmost(me.own) <= MIDPOINT + 2
    return me.says("have no back checkers left to free") if is_out else None


def one_escaped(me: View) -> Clause | None:
    """In the opening, with a checker safely out of the two that both sides start with."""
    is_out = me.beyond_the_midpoint == me.back == 1 < me.other.back and not me.own[BAR]
    return me.says("have only one back checker left", me.mark(BACK, "last checker")) if is_out else None


def still_back(owner: View) -> Clause | None:
    """Left to the other side's `prime` or `on_the_bar`, where those say it."""
    other = owner.other
    is_settled = owner.has_high_anchor and owner.back <= owner.own[owner.anchors[0]] + 1
    is_settled = (is_settled and len(other.blocks) < 4) or len(owner.home_anchors) >= 2
    if not owner.back or other.prime or owner.own[BAR] or is_settled:
        return None
    if must_get_moving(owner) or not other.blocks or (one_escaped(owner) and len(other.blocks) < 4):
        return None
    # Against a spent board they are guards, and no burden.
    if features.has_crashed(other.own) or other.own[OFF]:
        return None
    # Everybody starts with two checkers back.
    if len(other.blocks) < 4 and owner.back <= 2 and len(owner.home_points) < 3 and owner.zone < 10:
        return None
    if owner.is_hemmed_in and len(other.blocks) >= 3 and not owner.has_high_anchor:
        task, points = f"{counted(owner.back, 'back checker')} to free", BACK
    else:
        task, points = (
            f"{counted(owner.beyond_the_midpoint, 'checker')} to bring round",
            range(MIDPOINT + 1, BAR),
        )
    return owner.says(f"still have {task}", owner.mark(points, "still back"))


def to_clear(owner: View) -> Clause | None:
    """What a side that has escaped must still bring past."""
    points, last = features.points_to_clear(owner.own, owner.other.own), rearmost(owner.own)
    if owner.back:
        return still_back(owner)
    if last in HOME:
        points = features.points_made(owner.own, features.in_contact(owner.own, owner.other.own))
        task = f"clear {counted(len(points), 'point')}"
    elif last > MIDPOINT or (owner.stragglers and not points):
        points = [point for point in range(min(last, MIDPOINT + 1), BAR) if owner.own[point]]
        count = features.checkers_on(owner.own, points)
        which = "checker" if count == 1 else f"{spelt(count)} checkers"
        task = f"bring the {which} on {owner.point(last)} home"
        if len(points) > 1:
            task = f"bring {spelt(count)} stragglers home"
        if owner.own[MIDPOINT] and last > MIDPOINT:
            points = [MIDPOINT, *points]
            task = f"bring {spelt(count + owner.own[MIDPOINT])} checkers in from the midpoint and beyond"
    elif last == MIDPOINT and last in points:
        points, task = [last], f"clear {owner.point(last)}"
    else:
        few = len(points) in (1, 2)
        task = f"clear {owner.points(points[::-1]) if few else f'{spelt(len(points))} outside points'}"
    return owner.says(f"must still {task}", owner.mark(points, "to clear")) if points else None


def gaps(owner: View) -> Clause | None:
    """Open high points in front of an anchor, once it is too late to fill them at leisure."""
    other, last = owner.other, rearmost(owner.own)
    if not owner.is_coming_home or last >= MIDPOINT:
        return None
    points = [
        point
        for point in features.open_high_points(owner.own)
        if BAR - other.anchors[-1] < point < last and not owner.own[point] and other.own[BAR - point] < 2
    ]
    return owner.says(f"have {owner.points(points)} open", owner.stretch(points, "open")) if points else None


def far_from_home(owner: View) -> Clause | None:
    count = crossovers(owner.own)
    if owner.own[OFF] or features.pips_outside(owner.own) < _FAR:
        return None
    far = f"are {counted(count, 'crossover')} from getting home"
    return owner.says(far, owner.mark(range(HOME.stop, BAR), "not yet home"))


def short_of_time(owner: View) -> Clause | None:
    """For a side that is stuck, or waits on an anchor. Only a price shows whether it matters."""
    if owner.own[BAR] or crashed(owner) or owner.own[6] < 2 or (spare := owner.spare_moves) > 3 * ROLL:
        return None
    wall = owner.other.prime
    # A spare that can run brings several rolls with it.
    if owner.anchors and owner.back > 2 * max(len(owner.home_anchors), 1) and not (wall and wall.is_full):
        return None
    if owner.prime and owner.other.prime and spare + ROLL > owner.other.spare_moves:
        return None
    left = f"{counted(spare, 'pip')} to play before the {'prime' if owner.prime else 'board'} breaks"
    spares = [point for point in range(2, BACK.start) if owner.own[point] > 2 * (point in owner.kept)]
    return owner.says(f"are short of time ({left})", owner.mark(spares, "spare moves"))


def behind_the_anchor(owner: View) -> Clause | None:
    loose = [point for point in range(owner.anchors[0] + 1, BAR) if owner.own[point] == 1]
    if owner.own[BAR] or not loose:
        return on_the_bar(owner.other)
    blots = "a blot" if len(loose) == 1 else counted(len(loose), "blot")
    return owner.says(f"have {blots} behind {owner.point(owner.anchors[0])}", owner.mark(loose, "loose"))


def good_points(me: View) -> Clause | None:
    """Early on, a good point or two can be the whole difference."""
    own, others = (
        [point for point in (5, 4, BAR_POINT, 3) if point in view.blocks] for view in (me, me.other)
    )
    if (
        # The 3-point is the least of them.
        len(own) - (3 in own) / 2 <= len(others) - (3 in others) / 2
        or (own == [3] and pips(me.own) < OPENING_PIPS)
        or me.prime
        or len(me.home_points) > 3
    ):
        return None
    held = listed(me.point(point).split(maxsplit=1)[1] for point in own)
    return me.says(
        f"{'have made' if me.anchors[:1] == [BACK.start] else 'hold'} {me.voice.possessive} {held}",
        me.mark(own, "made"),
    )


def unclosed(owner: View) -> Clause | None:
    unmade = [point for point in HOME if owner.own[point] < 2]
    if not unmade or (owner.prime and owner.prime.is_full):
        return None
    left = f"have {counted(len(unmade), 'home point')} still to close"
    return few_points(owner) or owner.says(left, owner.stretch(unmade, "open"))
