"""Train the look-ahead's pruning net, resources/pruner.npz, on the engine's own games.

python packaging/build_pruner.py [--seed N] [--games N]

It learns to rank the plays of a roll as the engine's nets do. The same seed gives the same net.
"""

from collections.abc import Iterator

import click
import numpy as np

from trainer.backgammon.engine import Engine
from trainer.backgammon.lookahead import pruner
from trainer.backgammon.lookahead.boards import (
    Boards,
    Floats,
    Integers,
    best_of_each,
    first_of_each,
    flipped,
    legal_plays,
    opposing_checkers,
    to_rows,
)
from trainer.backgammon.lookahead.tree import MONEY
from trainer.backgammon.position import OPENING_BOARD

HIDDEN = 48
EPOCHS = 8
TURNS_PER_STEP = 64
MOST_PLAYS = 60
ROLLS_PER_BOARD = 3
# The equity that one unit of the net's output stands for, and the noise that varies the games.
UNIT = 0.02
LEARNING_RATE = 0.01
DECAY = 0.02

Turn = tuple[Boards, Floats]
"""The plays of one roll, and the engine's equity for each."""


def self_play(engine: Engine, games: int, rng: np.random.Generator) -> Iterator[Turn]:
    boards = to_rows([OPENING_BOARD] * games)
    while len(boards):
        for _ in range(ROLLS_PER_BOARD):
            turns, after = legal_plays(boards, -np.sort(-rng.integers(1, 7, (len(boards), 2))))
            equities = engine.evaluate(after) @ MONEY
            for plays in np.split(np.arange(len(turns)), first_of_each(turns)[1:]):
                if len(plays) > 2:
                    some = rng.permutation(plays)[:MOST_PLAYS]
                    yield after[some], equities[some]
        boards = flipped(after[best_of_each(turns, equities + rng.normal(0, UNIT, len(turns)))])
        boards = boards[opposing_checkers(boards) > 0]


def softmax(turns: Integers, merits: Floats) -> Floats:
    starts = first_of_each(turns)
    weights = np.exp(merits - np.maximum.reduceat(merits, starts)[turns])
    return np.asarray(weights / np.add.reduceat(weights, starts)[turns])


def gradients(net: list[pruner.Weights], batch: list[Turn]) -> list[pruner.Weights]:
    """Of the cross-entropy between the net's choice of play and the engine's."""
    hidden, bias, output = net
    turns = np.repeat(np.arange(len(batch)), [len(boards) for boards, _ in batch])
    inputs = pruner.inputs(np.concatenate([boards for boards, _ in batch]))
    wanted = softmax(turns, np.concatenate([equities for _, equities in batch]) / UNIT)
    activity = np.maximum(inputs @ hidden + bias, 0)
    error = (softmax(turns, activity @ output) - wanted).astype(np.float32)
    back = np.outer(error, output) * (activity > 0)
    return [inputs.T @ back, back.sum(axis=0), error @ activity]


def train(turns: list[Turn], rng: np.random.Generator) -> list[pruner.Weights]:
    """Adam with weight decay, slowing evenly to a stop."""
    shapes = ((pruner.INPUTS, HIDDEN), (HIDDEN,), (HIDDEN,))
    net = [rng.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in net] for _ in range(2))
    order = np.concatenate([rng.permutation(len(turns)) for _ in range(EPOCHS)])
    for start in range(0, len(order), TURNS_PER_STEP):
        batch = [turns[number] for number in order[start : start + TURNS_PER_STEP]]
        rate = LEARNING_RATE * (1 - start / len(order))
        for layer, mean, square, gradient in zip(net, means, squares, gradients(net, batch), strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * layer)
    return net


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
def main(seed: int, games: int) -> None:
    rng = np.random.default_rng(seed)
    hidden, bias, output = train(list(self_play(Engine(), games, rng)), rng)
    np.savez(pruner.weights_file(), hidden=hidden, bias=bias, output=output)


if __name__ == "__main__":
    main()
