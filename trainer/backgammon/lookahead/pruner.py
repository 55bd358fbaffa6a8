"""A small, quick net that picks the few plays of a roll that are worth showing to the engine's nets.

packaging/build_pruner.py trains it.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trainer.backgammon.lookahead.boards import WIDTH, Boards, Plays, first_of_each, opposing_checkers
from trainer.folders import resource

Weights = NDArray[np.float32]

MOST_PLAYS = 8
# In the net's output, where one unit is about 0.02 of equity.
MARGIN = 4
# The net does not know to run from a backgammon, so it is not asked once the other player is this nearly off.
NEARLY_OFF = 6
# So many boards at a time stay in the processor's cache.
_BATCH = 512

_POINT_INPUTS = np.array(
    [
        [each for own in (count, -count) for each in (own == 1, own >= 2, own >= 3, max(own - 2, 0) / 2)]
        for count in np.arange(256).astype(np.int8).tolist()
    ],
    np.float32,
)
INPUTS = WIDTH * _POINT_INPUTS.shape[1]


def weights_file() -> Path:
    return resource("pruner.npz")


def inputs(boards: Boards) -> Weights:
    return _POINT_INPUTS.take(boards[:, :WIDTH].view(np.uint8), axis=0).reshape(len(boards), INPUTS)


def promising(plays: Plays) -> Plays:
    """Of each turn, the plays that might be the best."""
    hidden, bias, output = _weights()
    merits = np.concatenate(
        [
            np.maximum(inputs(plays.boards[start : start + _BATCH]) @ hidden + bias, 0) @ output
            for start in range(0, len(plays.boards), _BATCH)
        ]
    )
    starts = first_of_each(plays.turns)
    unpruned = opposing_checkers(plays.boards[starts]) <= NEARLY_OFF
    shortfall = np.maximum.reduceat(merits, starts)[plays.turns] - merits
    near = np.flatnonzero((shortfall <= MARGIN) | unpruned[plays.turns])
    near = near[np.lexsort((shortfall[near], plays.turns[near]))]
    turns = plays.turns[near]
    kept = near[(np.arange(len(near)) - first_of_each(turns)[turns] < MOST_PLAYS) | unpruned[turns]]
    return Plays(plays.turns[kept], plays.boards[kept])


@cache
def _weights() -> tuple[Weights, Weights, Weights]:
    with np.load(weights_file()) as saved:
        return saved["hidden"], saved["bias"], saved["output"]
