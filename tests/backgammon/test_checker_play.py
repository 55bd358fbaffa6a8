from random import Random

import numpy as np
import pytest

from tests.backgammon.random_boards import random_board
from trainer.backgammon.checker_play import ROLLS, Play
from trainer.backgammon.formats import plays
from trainer.backgammon.lookahead.boards import legal_plays, to_rows, to_sides
from trainer.backgammon.position import Board, side


def test_every_legal_play_is_written_so_that_a_referee_reaches_the_same_board():
    rng = Random(1)
    for _ in range(400):
        board, dice = random_board(rng), rng.choice(ROLLS)
        before = (board.roller, board.opponent)
        after = to_sides(rng.choice(legal_plays(to_rows([board]), np.array([dice])).boards))
        play = Play.parse(str(Play.between(before, after, dice)))
        assert play.sides_after(board) == after
        assert str(play).count("*") == after[1][25] - board.opponent[25]
        assert plays.play(plays.Checkers(*before), dice, [move[:2] for move in play.moves]) == (after, True)


@pytest.mark.parametrize(
    ("before", "blots", "dice", "after", "hit", "notation"),
    [
        ({24: 1}, (), (6, 5), {13: 1}, (), "24/13"),
        ({24: 1}, (18,), (6, 5), {13: 1}, (18,), "24/18*/13"),
        ({24: 1}, (18,), (6, 5), {13: 1}, (), "24/13"),
        ({22: 1, 8: 2}, (14, 4), (4, 4), {14: 1, 4: 2}, (14, 4), "22/14* 8/4*(2)"),
        ({8: 1, 6: 1}, (5,), (3, 1), {5: 2}, (5,), "8/5* 6/5"),
        ({25: 1, 6: 1}, (), (5, 2), {20: 1, 4: 1}, (), "bar/20 6/4"),
        ({4: 2, 1: 1}, (), (6, 5), {1: 1}, (), "4/off(2)"),
        ({6: 1}, (), (2, 1), {6: 1}, (), "no move"),
    ],
)
def test_a_play_is_written_as_players_write_it(before, blots, dice, after, hit, notation):
    def opponent(hit):
        return side({3: 2, 25: len(hit), **{25 - point: 1 for point in blots if point not in hit}})

    assert str(Play.between((side(before), opponent(())), (side(after), opponent(hit)), dice)) == notation


def test_no_board_follows_the_play_that_ends_the_game():
    board = Board(side({2: 1, 1: 1}), side({6: 2}))
    assert Play.parse("2/off 1/off").after(board) is None
    assert Play.parse("2/off").after(board) == Board(side({1: 1}), board.opponent)
