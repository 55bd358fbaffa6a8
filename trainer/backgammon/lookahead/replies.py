"""The look-ahead's exchanges, sorted by what the reply does."""

import numpy as np
from numpy.typing import NDArray

from trainer.backgammon.checker_play import ROLLS, ways
from trainer.backgammon.features import BACK, HOME, is_advanced
from trainer.backgammon.lookahead.boards import Boards, Floats, Integers
from trainer.backgammon.outlook import Outlook, Reply, Turn
from trainer.backgammon.position import BAR

_WAYS = np.array([ways(dice) for dice in ROLLS])
_ANCHOR_GRADES = np.array([1 + is_advanced(point) for point in BACK[:-1]])


def outlook_of(before: Boards, after: Boards, wins: Floats) -> Outlook:
    """All by [roll, reply]: the replier's boards around the reply, and the first roller's chance after it."""
    weights = np.outer(_WAYS, _WAYS)
    replies = {
        reply: Turn(int(weights[does].sum()), float(np.average(wins[does], weights=weights[does])))
        for reply, does in _kinds(before, after).items()
        if does.any()
    }
    return Outlook(tuple((wins @ _WAYS / 36).tolist()), replies)


def _kinds(before: Boards, after: Boards) -> dict[Reply, NDArray[np.bool_]]:
    still_back = _has_back_checker(after)
    return {
        Reply.HITS: after[..., 0] > before[..., 0],
        Reply.ANCHORS: _anchor_grade(after) > _anchor_grade(before),
        Reply.ESCAPES: _has_back_checker(before) & ~still_back,
        Reply.ENTERS: (before[..., BAR] > 0) & (after[..., BAR] == 0),
        Reply.CRASHES: still_back & (_home_points(after) < _home_points(before)),
    }


def _has_back_checker(boards: Boards) -> NDArray[np.bool_]:
    return np.asarray((boards[..., BACK.start : BACK.stop] > 0).any(axis=-1))


def _anchor_grade(boards: Boards) -> Integers:
    return np.asarray(((boards[..., BACK.start : BAR] >= 2) * _ANCHOR_GRADES).max(axis=-1))


def _home_points(boards: Boards) -> Integers:
    return np.asarray((boards[..., HOME.start : HOME.stop] >= 2).sum(axis=-1))
