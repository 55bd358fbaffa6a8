import json
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from tests.backgammon.random_boards import random_board
from tests.reference.analyses import analyses
from trainer.backgammon import bearoff
from trainer.backgammon.checker_play import ROLLS, ways
from trainer.backgammon.engine import obstacle
from trainer.backgammon.formats.ids import parse_position, to_gnubg_id, to_xgid
from trainer.backgammon.market import Market
from trainer.backgammon.position import Board, Owner, Position, Score, side
from trainer.drills.solvers import Solvers

SOLVERS = Solvers(use_engine=True)
needs_engine = pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")
BLITZ = parse_position("XGID=-aB-a-EBB---cBa--d-e--A-A-:0:0:1:00:1:2:0:9:10")


def random_position(seed):
    rng = Random(seed)
    cube = rng.choice((1, 1, 2, 4))
    score = rng.choice((None, Score(rng.randint(cube + 1, 11), rng.randint(1, 11))))
    owner = Owner.ROLLER if cube > 1 else Owner.CENTRE
    return Position(random_board(rng), score, cube, owner, rng.random() < 0.5, rng.random() < 0.5)


def check_the_sums(position):
    analysis, market = SOLVERS.cube(position), SOLVERS.market(position)
    difference = analysis.double_take - analysis.no_double
    assert market.gain + market.too_good - market.cost == approx(difference, abs=1e-8)
    assert market.gain >= 0 >= market.too_good
    assert sum(ways(roll.dice) * roll.no_double for roll in market.rolls) / 36 == approx(analysis.no_double)
    assert sum(ways(roll.dice) * roll.double_take for roll in market.rolls) / 36 == approx(
        analysis.double_take
    )


@needs_engine
@pytest.mark.parametrize("seed", range(24))
def test_gain_less_cost_is_what_doubling_gains_on_any_board(seed):
    check_the_sums(random_position(seed))


def test_gain_less_cost_is_what_doubling_gains_in_a_bear_off():
    for row in analyses("bearoff.tsv")[::6]:
        if row.position.has_decision:
            check_the_sums(row.position)


@needs_engine
@pytest.mark.parametrize("seed", range(30, 36))
def test_swapping_the_players_changes_nothing(seed):
    position = replace(random_position(seed), beavers=False)
    for write in (to_xgid, to_gnubg_id):
        bottom, top = (
            parse_position(write(replace(position, bottom_on_roll=seat))) for seat in (True, False)
        )
        assert write(bottom) != write(top)
        assert SOLVERS.cube(bottom) == SOLVERS.cube(top)
        assert SOLVERS.market(bottom) == SOLVERS.market(top)


def test_in_a_last_roll_position_every_roll_that_bears_off_loses_the_market():
    market = bearoff.market(Position(Board(side({5: 1, 2: 1}), side({1: 1})), None))
    assert (market.losers, market.gain, market.cost) == (19 * 36, approx(19 / 36), approx(17 / 36))
    assert all(str(roll.play) == "5/off 2/off" for roll in market.rolls if roll.losers)


@needs_engine
def test_the_big_doubles_lose_the_market_in_a_blitz():
    market = SOLVERS.market(BLITZ)
    assert [roll.dice for roll in market.rolls] == list(ROLLS)
    strongest = sorted(market.rolls, key=lambda roll: -roll.double_take)[:3]
    assert {roll.dice for roll in strongest} == {(4, 4), (2, 2), (3, 3)}
    assert 8 * 36 < market.losers < 15 * 36


@needs_engine
def test_the_rolls_that_hurt_a_player_who_is_too_good_are_those_that_leave_a_shot():
    board = Board(
        side({6: 2, 5: 3, 4: 2, 3: 2, 2: 2, 1: 2}), side({25: 2, 6: 3, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2})
    )
    rolls = SOLVERS.market(Position(board, None, 2, Owner.ROLLER)).rolls
    hurting = [roll for roll in rolls if roll.no_double < 0.999]
    assert hurting
    assert all(1 in roll.play.after(board).roller[1:] for roll in hurting)


@needs_engine
def test_a_stored_market_keeps_its_plays_and_counts():
    market = SOLVERS.market(BLITZ)
    again = Market.from_json(json.loads(json.dumps(market.to_json())))
    assert (again.losers, again.gain) == (market.losers, approx(market.gain, abs=1e-4))
    for roll, read in zip(market.rolls, again.rolls, strict=True):
        assert (read.play.after(BLITZ.board), read.worst_reply) == (
            roll.play.after(BLITZ.board),
            roll.worst_reply,
        )


def test_there_is_no_market_without_a_decision():
    assert Solvers().market(replace(BLITZ, cube=2, owner=Owner.OPPONENT)) is None
