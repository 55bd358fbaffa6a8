from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.reference.analyses import analyses
from trainer.backgammon.analysis import Action, Chances
from trainer.backgammon.cube_model import CubeModel, Gammons, estimate
from trainer.backgammon.equity_table import equity_table
from trainer.backgammon.match_equity import MONEY, Stakes
from trainer.backgammon.position import OPENING_BOARD, Owner, Position, Score

scores = st.none() | st.builds(Score, st.integers(1, 25), st.integers(1, 25))
gammons = st.floats(0, 1).map(Gammons)
models = st.builds(CubeModel, st.builds(Stakes, scores), gammons, gammons)


def share(score, chances):
    position = Position(OPENING_BOARD, score)
    model = replace(CubeModel.of(position, chances), stakes=Stakes(score, equity_table("snowie")))
    return estimate(position, chances, model).bluff_share


@pytest.mark.parametrize(("score", "needed"), [(None, 0.254), (Score(3, 5), 0.353), (Score(5, 3), 0.303)])
def test_zares_even_race(score, needed):
    assert share(score, Chances(0.5)) == approx(needed, abs=5e-4)


def test_the_model_gives_zares_gin_formulas():
    assert share(Score(3, 4), Chances(0)) == approx(0.3643, abs=5e-5)
    assert share(Score(4, 3), Chances(0)) == approx(0.4859, abs=5e-5)
    assert share(Score(3, 4), Chances(1, 1)) == approx(0.4613, abs=5e-5)


def test_with_gammons_the_leader_needs_more_wrong_passes_than_the_trailer():
    early = Chances(0.45, 0.25, 0, 0.05)
    for leader, trailer in ((2, 5), (3, 4), (3, 5), (3, 7), (4, 7)):
        assert share(Score(leader, trailer), early) > share(Score(trailer, leader), early)


def test_a_perfect_redouble_lowers_the_money_take_point_to_a_fifth():
    assert CubeModel(MONEY).live_take_point(1) == approx(0.2)


def test_the_live_take_point_breaks_even_in_a_game_that_moves_in_small_steps():
    """A random walk is a game with no market losers. Both sides double at their live cash points."""
    steps, games, rng = 40, 3000, Random(1)
    taker = Stakes(Score(7, 5))
    start = round(steps * CubeModel(taker).live_take_point(1))
    cash = round(steps * (1 - CubeModel(taker.swapped()).live_take_point(2)))

    def cashes():
        place = start
        while 0 < place < cash:
            place += 1 if rng.random() < 0.5 else -1
        return place == cash

    wins = sum(cashes() for _ in range(games)) / games
    assert wins * taker.win(2) + (1 - wins) * taker.loss(2) == approx(taker.loss(1), abs=0.008)


def test_against_two_away_the_take_point_is_that_of_the_automatic_redouble():
    model = CubeModel(Stakes(Score(4, 2)))
    assert model.live_take_point(1) == approx(0.18564)
    assert model.take_point(1) == approx(0.18564, abs=1e-6)


def test_after_the_crawford_game_the_trailer_doubles_with_anything():
    assert estimate(Position(OPENING_BOARD, Score(5, 1)), Chances(0.3, 0.05)).action is Action.DOUBLE_TAKE


def test_under_the_jacoby_rule_nobody_is_too_good():
    chances = Chances(0.95, 0.7)
    assert estimate(Position(OPENING_BOARD, None), chances).action is Action.TOO_GOOD_PASS
    assert estimate(Position(OPENING_BOARD, None, jacoby=True), chances).action is Action.DOUBLE_PASS


@given(models, st.floats(0, 1), st.sampled_from([1, 2, 4, 8]))
def test_what_one_player_gains_the_other_loses(model, win, cube):
    for mine, theirs in ((Owner.CENTRE, Owner.CENTRE), (Owner.ROLLER, Owner.OPPONENT)):
        other = model.swapped().worth(cube, theirs)(1 - win)
        assert model.worth(cube, mine)(win) == approx(model.stakes.for_opponent(other), abs=1e-9)


@given(scores, st.floats(0, 1), st.sampled_from([2, 4, 8]))
def test_in_a_race_owning_the_cube_never_hurts(score, win, cube):
    model = CubeModel(Stakes(score))
    assert model.worth(cube, Owner.ROLLER)(win) >= model.worth(cube, Owner.OPPONENT)(win) - 1e-9


def test_the_model_mostly_agrees_with_gnu_backgammon_on_close_decisions():
    judged = [analysis for analysis in analyses("contact.tsv") if analysis.double_take is not None]
    agreeing = sum(estimate(each.position, each.chances).action is each.action for each in judged)
    assert agreeing / len(judged) > 0.78
