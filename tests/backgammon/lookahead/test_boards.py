from random import Random

import numpy as np
import pytest

from tests.backgammon.random_boards import random_board
from trainer.backgammon.checker_play import ROLLS
from trainer.backgammon.engine import obstacle
from trainer.backgammon.lookahead.boards import WIDTH, flipped, legal_plays, to_rows, to_sides

BOARDS = [random_board(Random(seed)) for seed in range(150)]


@pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")
def test_the_legal_plays_are_those_of_the_engines_own_generator():
    core = pytest.importorskip("bgbot_cpp")
    rows = np.repeat(to_rows(BOARDS), len(ROLLS), axis=0)
    dice = ROLLS * len(BOARDS)
    turns, after = legal_plays(rows, np.array(dice))
    ours = [[] for _ in dice]
    for turn, points in zip(turns, after[:, :WIDTH].tolist(), strict=True):
        ours[turn].append(points)
    for points, roll, plays in zip(rows[:, :WIDTH].tolist(), dice, ours, strict=True):
        assert sorted(plays) == sorted(core.possible_moves(points, *roll) or [points])


def test_a_row_holds_the_whole_board_from_either_side():
    rows = to_rows(BOARDS)
    for board, row, other in zip(BOARDS, rows, flipped(rows), strict=True):
        assert to_sides(row) == to_sides(other)[::-1] == (board.roller, board.opponent)
