"""Arguments about who must give something up first."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, HOME, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import listed
from trainer.explain.cube.board.arguments import Argument, View
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.wording import counted

WAITING_GAMES = (PositionType.BACKGAME, PositionType.LOW_ANCHOR)


def timing(me: View) -> Iterator[Argument]:
    """Whoever is stuck behind the other side breaks a board or a prime when the spare moves run out."""
    other, outside = me.other, range(BAR_POINT, BACK.start)
    own_spare, spare = features.spare_pips(me.own), features.spare_pips(other.own)
    if me.kind in WAITING_GAMES and not (me if me.on_roll else other).back:
        yield from _waiting(me)
        return
    # A hit gives the roller moves to spare, and a checker on the bar need not move at all.
    is_broken = (
        other.own[6] < 2
        or (other.own[5] < 2 and me.own[BAR - 5] < 2)
        or features.buried(other.own) > max(len(other.home_points), 4)
    )
    whose = other.voice.possessive
    is_stranded = other.back == 2 and not other.anchors and not other.own[BAR] and not other.own[OFF]
    if (
        me.on_roll
        and is_stranded
        and not spare
        and len(me.blocks) >= 3
        and not features.has_crashed(other.own)
    ):
        stranded = "have two split back checkers to free, with no other spare moves"
        yield other.says(Theme.CRASHING, 7.5, stranded, other.mark(BACK, "stranded"))
        return
    if other.own[BAR] or other.is_at_a_shot or is_broken:
        return
    is_walled = me.prime or (
        len(me.blocks) >= 4 and other.anchors and not other.has_high_anchor and not other.has_runner
    )
    is_far_behind = pips(me.own) >= pips(other.own) + 4 * ROLL
    # A spare at the edge may leave at any time, and bring several rolls with it.
    can_leave = other.is_at_the_edge and any(other.own[anchor] > 2 for anchor in other.anchors)
    if is_walled and not can_leave and (other.prime or len(other.home_points) >= 4 - is_far_behind):
        spares = [point for point in range(2, BACK.start) if other.own[point] > 2 * (point in other.kept)]
        spare = other.spare_moves
        is_first = (
            not _is_prime_against_prime(me)
            or (traps_all(me) and spare + ROLL <= me.spare_moves)
            or me.own[BAR]
        )
        if spare <= (4 if is_far_behind else 3) * ROLL and is_first:
            left = f"{_pips(spare)} to play before {whose} {'prime' if other.prime else 'board'} breaks"
            is_shut_in = me.prime and me.prime.is_full
            short = f"have {left}" if is_shut_in else f"must escape soon, with {left}"
            yield other.says(Theme.CRASHING, 8 - spare / 12, short, other.mark(spares, "spare moves"))
        return
    # While a high point is still to be made, the spares inside have useful moves too.
    is_built = {4, 5, 6} <= set(other.home_points) or (
        other.anchors and me.anchors and len(other.home_points) >= 4
    )
    is_built = (
        is_built and features.pips_before_breaking(other.own, me.own, other.home_points, BACK.start) <= 15
    )
    is_built = is_built or (not spare and features.buried(other.own) >= 3)
    if not is_built or not other.anchors or other.back > 2 * len(other.anchors) or spare > 10:
        return
    if (
        me.kind in (*WAITING_GAMES, PositionType.HOLDING)
        and (not me.anchors or spare < own_spare)
        and not (other.on_roll and me.back == 1)
    ):
        short = f"must run or spoil {whose} board {_soon(features.rolls_of_time(other.own))}"
        yield other.says(Theme.TIMING, 7.5 if me.anchors else 4.5, short, other.mark(outside, "spare moves"))
    elif (
        other.on_roll
        and len(features.points_made(me.own, range(BAR - other.anchors[0], BAR - other.anchors[0] + 7))) >= 4
    ):
        short = f"have {_pips(spare)} to play outside before {whose} board breaks"
        yield other.says(Theme.TIMING, 7.5, short, other.mark(outside, "spare moves"))


def _waiting(me: View) -> Iterator[Argument]:
    """Whether the board of a low anchor or a backgame will still stand when the shots come."""
    leader, holder = (me, me.other) if me.on_roll else (me.other, me)
    if holder.own[BAR] or holder.can_run or features.has_crashed(holder.own):
        return
    rolls, wait = features.rolls_of_time(holder.own), holder.rolls_to_wait
    whose, spares = holder.voice.possessive, holder.mark(range(BAR_POINT, BACK.start), "spare moves")
    if me is holder and rolls >= wait + 1:
        time = f"have the time, about {counted(rolls, 'roll')}, to keep {whose} board"
        yield holder.says(Theme.TIMING, 5, time, spares)
    elif me is leader and rolls <= min(wait - 1, 3):
        yield holder.says(Theme.TIMING, 7, f"will start to break {whose} board {_soon(rolls)}", spares)


def time_in_hand(view: View) -> int:
    """The pips outside its board, with those of any checker that is already on its way round."""
    on_the_way = view.own[BACK.start] == 1
    return features.spare_pips(view.own) + on_the_way * (BACK.start - HOME[-1])


def is_out_of_time(view: View) -> bool:
    """Whether a race leader sits on a high anchor with nothing to play, while the other side can wait."""
    other = view.other
    is_sitting = view.has_high_anchor and view.back == 2 and not other.own[BAR]
    is_short = features.spare_pips(view.own) <= ROLL and time_in_hand(other) >= 3 * ROLL
    # While its board is unbuilt, the spares inside have useful moves.
    is_short = is_short and (len(view.home_points) >= 4 or features.buried(view.own) >= 4)
    return (
        is_sitting
        and is_short
        and pips(view.own) + ROLL <= pips(other.own)
        and not features.has_crashed(view.own)
    )


def first_to_run(me: View) -> Iterator[Argument]:
    """In a holding game, the race leader runs out of other moves first."""
    other = me.other
    if is_out_of_time(other):
        whose = other.voice.possessive
        leave = f"must run from {other.point(other.anchors[0])} or spoil {whose} board almost at once"
        yield other.says(Theme.TIMING, 8, leave, other.mark(other.anchors, "must run"))
    elif (
        me.kind is PositionType.HOLDING
        and me.anchors
        and len(other.anchors) == 1
        and len(features.free_dice(other.own, me.own)) >= 3
        and pips(other.own) + ROLL <= pips(me.own)
    ):
        leave = f"will probably have to leave {other.voice.possessive} anchor first"
        yield other.says(Theme.STILL_BACK, 6, leave, other.mark(other.anchors, "must run"))


class Needed(NamedTuple):
    dice: list[int]
    jump: bool
    """Whether they get past a prime."""


def needed_numbers(me: View) -> Needed:
    """What its last checker is waiting for."""
    dice, wall = features.free_dice(me.own, me.other.own), me.other.prime
    # The far gap of a broken prime is as good as past it.
    jumps = [die for die in dice if wall and BAR - rearmost(me.own) + die > wall.points[3]]
    return Needed(jumps or dice, bool(jumps))


def _is_prime_against_prime(me: View) -> bool:
    return bool(me.prime and me.other.prime)


def traps_all(me: View) -> bool:
    """Whether both primes hold every back checker. Only then are the spare moves a fair comparison."""
    return all(view.prime and view.prime.trapped == view.other.back for view in (me, me.other))


def time_to_wait(me: View) -> int:
    """In pips. Between two primes, both sides' time is counted in the same way."""
    return me.spare_moves if _is_prime_against_prime(me) else features.spare_pips(me.own)


def stuck(me: View) -> Iterator[Argument]:
    """The roller's last checker, where it has only a number or two to move with."""
    other, last = me.other, rearmost(me.other.own)
    if (
        me.on_roll
        or other.back != 1
        or last == BAR
        or len(features.free_dice(other.own, me.own)) not in (1, 2)
    ):
        return
    numbers, jump = needed_numbers(other)
    checker = f"{other.voice.possessive} back checker"
    purpose = (
        f"to free {checker}" if jump else f"just to move {checker} up" if me.prime else f"to move {checker}"
    )
    # With plenty to play elsewhere, the number can be waited for.
    is_short = (spare := time_to_wait(other)) <= 3 * ROLL
    until = (
        f"before {other.voice.possessive} prime breaks"
        if _is_prime_against_prime(other)
        else "outside meanwhile"
    )
    needed = f"need a {listed(numbers, 'or')} {purpose}" + f", with {_pips(spare)} to play {until}" * is_short
    yield other.says(
        Theme.STUCK, 9 if is_short else 5.5 if len(numbers) == 1 else 4.5, needed, other.mark([last], "stuck")
    )


def _soon(rolls: int) -> str:
    return f"in about {counted(rolls, 'roll')}" if rolls > 1 else "almost at once"


def _pips(spare: int) -> str:
    return f"only {counted(spare, 'pip')}" if spare else "nothing"
