import pytest
from pytest import approx

from trainer.backgammon import shortcuts
from trainer.backgammon.equity_table import TABLE_TITLES, BeyondTableError, equity_table
from trainer.backgammon.match_equity import (
    MONEY,
    Stakes,
    dead_take_point,
    gammon_value,
    gin_gammon_share,
    gin_lost_share,
    has_free_drop,
    next_score,
    stake_after_take,
)
from trainer.backgammon.position import Score

WOOLSEY, SNOWIE = equity_table("woolsey-1982"), equity_table("snowie")


@pytest.mark.parametrize("name", TABLE_TITLES)
def test_the_two_players_chances_add_up_to_one(name):
    table = equity_table(name)
    aways = range(1, table.longest + 1)
    for score in (Score(a, b, crawford=1 in (a, b)) for a in aways for b in aways):
        assert table.chance(score) + table.chance(score.swapped()) == approx(1)


def test_a_table_refuses_a_score_past_its_end():
    with pytest.raises(BeyondTableError, match="ends at 8-away"):
        WOOLSEY.chance(Score(9, 2))
    with pytest.raises(BeyondTableError, match="no post-Crawford"):
        WOOLSEY.chance(Score(1, 3))


def test_there_is_one_crawford_game():
    assert next_score(Score(2, 5), 1) == Score(1, 5, crawford=True)
    assert next_score(Score(1, 5, crawford=True), -1) == Score(1, 4)
    assert next_score(Score(1, 4), -2) == Score(1, 2)
    assert next_score(Score(2, 5), 2) is None


def test_woolseys_take_point_on_a_four_cube():
    assert dead_take_point(Stakes(Score(3, 6), WOOLSEY), 2) == approx(0.3220, abs=5e-5)
    assert dead_take_point(Stakes(Score(3, 6)), 2) == approx(0.2852, abs=5e-5)


def test_for_money_the_cube_value_changes_nothing():
    for cube in (1, 2, 8):
        assert (dead_take_point(MONEY, cube), gammon_value(MONEY, cube)) == (0.25, 0.5)
        assert gin_lost_share(MONEY, cube) == gin_gammon_share(MONEY, cube) == approx(1 / 3)


def test_zares_shares_at_three_away_four_away():
    leading = Stakes(Score(3, 4), SNOWIE)
    assert gin_lost_share(leading, 1) == approx(0.3643, abs=5e-5)
    assert gin_lost_share(leading.swapped(), 1) == approx(0.4859, abs=5e-5)
    assert gin_gammon_share(leading, 1) == approx(0.4613, abs=5e-5)


def test_a_gin_lost_bluff_depends_only_on_the_opponents_gammon_value():
    for stakes in (Stakes(Score(a, b), SNOWIE) for a in range(2, 16) for b in range(2, 16)):
        price = gammon_value(stakes.swapped(), 1)
        assert gin_lost_share(stakes, 1) == approx(price / (1 + price))


def test_a_gammon_is_worthless_when_a_win_ends_the_match():
    assert gammon_value(Stakes(Score(2, 5)), 2) == 0
    assert gammon_value(Stakes(Score(2, 1, crawford=True)), 1) == 1


def test_the_taker_redoubles_at_once_when_a_loss_ends_the_match_anyway():
    assert stake_after_take(Stakes(Score(5, 2)), 1) == 4
    assert stake_after_take(Stakes(Score(5, 3)), 1) == 2
    assert stake_after_take(Stakes(Score(2, 2)), 1) == 2


def test_the_leader_has_a_free_drop_when_the_trailer_needs_an_even_number():
    assert [has_free_drop(Stakes(Score(1, away)), 1) for away in range(2, 6)] == [True, False, True, False]
    assert not has_free_drop(Stakes(Score(1, 4, crawford=True)), 1)


@pytest.mark.parametrize(
    ("formula", "worst"), [(shortcuts.janowski, 1.6), (shortcuts.turner, 2.7), (shortcuts.neil, 1.9)]
)
def test_the_shortcuts_worst_errors_to_eleven_away(formula, worst):
    errors = [
        abs(formula(trailer - leader, trailer) - 100 * equity_table().chance(Score(leader, trailer)))
        for trailer in range(3, 12)
        for leader in range(2, trailer)
    ]
    assert max(errors) == approx(worst, abs=0.05)
