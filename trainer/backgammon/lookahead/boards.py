"""Many boards at once as arrays, and all their legal plays.

A board is a row of 32 small integers from the mover's side: the other player's bar, the 24 points (the other
player's checkers negative) and the mover's bar. That much is the engine's format; the rest is padding.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.backgammon.position import BAR, CHECKERS, Board, Side

Boards = NDArray[np.int8]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

WIDTH = BAR + 1
_ROW = 32
_PADDING = _ROW - 1
_OTHER_HOME = 19
_HOME_BITS = (1 << 7) - 1
_MIXERS = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93, 0xA0761D6478BD642F], dtype=np.uint64
)


class Plays(NamedTuple):
    """The boards after the plays of several turns, still from the mover's side."""

    turns: Integers
    """The number of the turn that each play belongs to, ascending. Every turn has at least one."""
    boards: Boards


def to_rows(boards: Iterable[Board]) -> Boards:
    sides = np.array([(board.roller, board.opponent) for board in boards], np.int8)
    rows = np.zeros((len(sides), _ROW), np.int8)
    rows[:, 1:BAR] = sides[:, 0, 1:BAR] - sides[:, 1, BAR - 1 : 0 : -1]
    rows[:, 0], rows[:, BAR] = sides[:, 1, BAR], sides[:, 0, BAR]
    return rows


def to_sides(row: Boards) -> tuple[Side, Side]:
    """The mover's checkers and the other player's."""
    points = row.tolist()
    mover = [count if count > 0 else 0 for count in points[1:WIDTH]]
    other = [*(-count if count < 0 else 0 for count in points[BAR - 1 : 0 : -1]), points[0]]
    return (CHECKERS - sum(mover), *mover), (CHECKERS - sum(other), *other)


def flipped(boards: Boards) -> Boards:
    """From the other player's side."""
    other = np.zeros_like(boards)
    other[:, 1:BAR], other[:, 0], other[:, BAR] = -boards[:, BAR - 1 : 0 : -1], boards[:, BAR], boards[:, 0]
    return other


def opposing_checkers(boards: Boards) -> Integers:
    """How many checkers the other player has still to bear off."""
    return np.asarray(boards[:, 0] - np.minimum(boards, 0).sum(axis=1, dtype=np.int64))


def in_contact(boards: Boards) -> NDArray[np.bool_]:
    """Whether the mover has a checker behind one of the other player's."""
    opposing = boards[:, :WIDTH] < 0
    opposing[:, 0] = boards[:, 0] > 0
    return np.asarray(
        (np.logical_or.accumulate(opposing, axis=1)[:, :-1] & (boards[:, 1:WIDTH] > 0)).any(axis=1)
    )


def within_the_rules(boards: Boards, chances: Floats) -> Floats:
    """The mover's five chances, less any result that the board rules out. The nets do not know the rules.

    They give gammons against a player who has borne a checker off, and misjudge a game that is over.
    """
    # With all thirty checkers on the board and contact left, which is the usual case, anything can happen.
    contact = in_contact(boards)
    late = np.flatnonzero(~contact | (np.abs(boards).sum(axis=1) < 2 * CHECKERS))
    if not len(late):
        return chances
    found, sides = chances[late], (boards[late], flipped(boards[late]))
    for winner, loser, won, columns in ((*sides, 1, slice(1, 3)), (*sides[::-1], 0, slice(3, 5))):
        gammon = opposing_checkers(winner) == CHECKERS
        backgammon = gammon & (contact[late] | (loser[:, _OTHER_HOME:WIDTH] > 0).any(axis=1))
        possible, over = np.stack([gammon, backgammon], axis=1), opposing_checkers(loser) == 0
        found[over] = won, 0, 0, 0, 0
        found[:, columns] = np.where(over[:, None], possible, found[:, columns] * possible)
    chances = chances.copy()
    chances[late] = found
    return chances


def distinct(boards: Boards) -> tuple[Boards, Integers]:
    """The different boards, and which of them each board is."""
    _, first, numbers = np.unique(_hashes(boards), return_index=True, return_inverse=True)
    return boards[first], numbers


def first_of_each(turns: Integers) -> Integers:
    """Where each turn's plays begin."""
    return turns.searchsorted(np.arange(turns[-1] + 1))


def best_of_each(turns: Integers, merits: Floats) -> Integers:
    """For each row of merits, the index of every turn's best play."""
    starts = first_of_each(turns)
    best = merits >= np.maximum.reduceat(merits, starts, axis=-1)[..., turns]
    return np.minimum.reduceat(np.where(best, np.arange(len(turns)), len(turns)), starts, axis=-1)


def legal_plays(boards: Boards, dice: Integers) -> Plays:
    """Turn n is board n with dice n, the higher die first. With no move, the board stays as it is."""
    count = len(boards)
    blocked = _bits(boards < -1)
    high, low = dice.T
    # Moves can always be put in order from the rear, if both dice get their chance to go first.
    turns = np.concatenate([np.arange(count), np.flatnonzero(high != low)])
    die = np.concatenate([high, low[turns[count:]]])
    after = boards[turns]
    rearmost = np.where(opposing_checkers(boards) > 0, BAR, 0)[turns]

    found, pips_used = [Plays(np.arange(count), boards)], [np.zeros(count, np.int64)]
    used = np.zeros_like(die)
    for move in range(4):
        parents, rearmost, after = _one_die(after, blocked[turns], die, rearmost)
        turns, die = turns[parents], die[parents]
        used = used[parents] + die
        found.append(Plays(turns, after))
        pips_used.append(used)
        die = (high + low)[turns] - die
        if move == 1:
            doubles = np.flatnonzero((high == low)[turns])
            if not len(doubles):
                break
            turns, die, used, rearmost, after = (
                each[doubles] for each in (turns, die, used, rearmost, after)
            )

    # A player must use as much of the roll as he can.
    turns, used = np.concatenate([each.turns for each in found]), np.concatenate(pips_used)
    most = np.zeros(count, np.int64)
    np.maximum.at(most, turns, used)
    legal = np.flatnonzero(used == most[turns])
    return _without_repeats(turns[legal], np.concatenate([each.boards for each in found]).take(legal, axis=0))


def _one_die(
    boards: Boards, blocked: Integers, die: Integers, rearmost: Integers
) -> tuple[Integers, Integers, Boards]:
    """Every move of a die from a point up to `rearmost`: its board's index, that point, the board after."""
    held = _bits(boards > 0)
    sources = held & ~(blocked << die) & ~((2 << die) - 1)
    sources = np.where(held >> BAR, sources & (1 << BAR), sources)
    home = np.flatnonzero((held > 0) & (held <= _HOME_BITS))
    if len(home):
        highest_point = np.frexp(held[home])[1] - 1
        sources[home] |= held[home] & (1 << np.minimum(highest_point, die[home]))
    sources &= (2 << rearmost) - 1

    bits = np.unpackbits(sources.astype("<u4").view(np.uint8), bitorder="little")
    moves = np.flatnonzero(bits.view(np.bool_))
    parents, source = moves >> 5, moves & _PADDING
    after = boards.take(parents, axis=0)
    cells, rows, target = after.ravel(), np.arange(0, after.size, _ROW), source - die[parents]
    cells[rows + source] -= 1
    landing = rows + np.where(target > 0, target, _PADDING)
    occupants = cells[landing]
    cells[landing] = np.maximum(occupants, 0) + 1
    after[:, 0] += occupants < 0
    after[:, _PADDING] = 0
    return parents, source, after


def _bits(points: NDArray[np.bool_]) -> Integers:
    """One integer a board, with a bit for each marked point from 1 to the bar."""
    return np.packbits(points.ravel(), bitorder="little").view("<u4").astype(np.int64) & ~1


def _hashes(boards: Boards) -> NDArray[np.uint64]:
    words = boards.view(np.uint64) * _MIXERS
    words ^= words >> np.uint64(29)
    return np.asarray(words @ _MIXERS)


def _without_repeats(turns: Integers, boards: Boards) -> Plays:
    """Sorts by the turn in a key's top 16 bits and the board's hash in the rest."""
    keys = turns.astype(np.uint64) << np.uint64(48) | _hashes(boards) >> np.uint64(16)
    order = np.argsort(keys)
    keys = keys[order]
    order = order[np.concatenate([[True], keys[1:] != keys[:-1]])]
    return Plays(turns[order], boards.take(order, axis=0))
