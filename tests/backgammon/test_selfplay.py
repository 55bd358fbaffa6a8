from itertools import pairwise
from random import Random

import numpy as np
import pytest

from trainer.backgammon.engine import Engine, obstacle
from trainer.backgammon.lookahead.boards import to_rows
from trainer.backgammon.position import OPENING_BOARD, Owner, Score, Terms, pips
from trainer.backgammon.selfplay import Game, play_games

MONEY, OWNED = Terms(None), Terms(None, 2, Owner.ROLLER)


def game_with(*wins):
    """A game without gammons in which the first player's chance runs like this."""
    chances = [[1 - win if turn % 2 else win, 0, 0, 0, 0] for turn, win in enumerate(wins)]
    return Game(to_rows([OPENING_BOARD] * len(wins)), np.array(chances))


@pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")
def test_the_players_of_a_game_take_turns():
    games = play_games(Engine().evaluate, 8, Random(1))
    assert sum(len(game.boards) for game in games) > 200
    for game in games:
        for before, after in pairwise(map(game.board, range(len(game.boards)))):
            assert 0 <= pips(before.roller) - pips(after.opponent) <= 24
            assert pips(after.roller) >= pips(before.opponent)


def test_the_cube_is_not_still_centred_after_either_player_had_a_clear_cash():
    assert game_with(0.5, 0.5, 0.6, 0.6, 0.85).reaches(4, MONEY)
    assert not game_with(0.5, 0.5, 0.85, 0.6, 0.7).reaches(4, MONEY)
    assert not game_with(0.5, 0.15, 0.5, 0.6, 0.7).reaches(4, MONEY)


def test_one_double_may_have_been_missed_but_not_two():
    game = game_with(0.75, 0.7, 0.75, 0.7, 0.75)
    assert (game.reaches(2, MONEY), game.reaches(4, MONEY)) == (True, False)


def test_a_player_owns_the_cube_only_after_the_other_had_a_double():
    assert game_with(0.5, 0.26, 0.4, 0.6, 0.75).reaches(4, OWNED)
    assert not game_with(0.5, 0.45, 0.5, 0.6, 0.75).reaches(4, OWNED)
    assert not game_with(0.5, 0.26, 0.4, 0.6, 0.75).reaches(4, OWNED._replace(cube=4))
    assert game_with(0.74, 0.5, 0.4, 0.25, 0.75).reaches(4, OWNED._replace(cube=4))


def test_the_cube_is_turned_early_at_two_away_two_away_and_at_once_after_crawford():
    even = game_with(*[0.5] * 12)
    assert [even.reaches(turn, Terms(Score(2, 2))) for turn in (3, 11)] == [True, False]
    assert [even.reaches(turn, Terms(Score(4, 1))) for turn in range(4)] == [True, True, False, False]
