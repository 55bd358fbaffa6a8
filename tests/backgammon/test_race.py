import pytest
from pytest import approx

from tests.reference import rows
from trainer.backgammon import bearoff
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.position import Board, Position, side
from trainer.backgammon.race import Race, missing_chance, roll_race, rolls_bearing_off

RACES = [(Race(parse_position(row["xgid"]).board), row) for row in rows("races.tsv")]


def test_every_count_is_the_reference_count():
    columns = ("pips", "isight", "opp_isight", "trice_last_take_deficit", "keith_plus_seventh", "opp_keith")
    for race, row in RACES:
        ours = (
            race.count.pips,
            race.count.total,
            race.opponent_count.total,
            *[race.last_take],
            *race.keith_counts,
        )
        expected = [int(row[column]) for column in columns]
        # The file's last take is for the raw pips, and its estimate is for the adjusted count.
        assert [*ours[:3], *ours[4:]] == [*expected[:3], *expected[4:]], row["xgid"]
        assert 100 * race.win == approx(float(row["trice_on_isight_win"]), abs=0.051)


def test_the_rule_is_within_three_points_on_average_above_forty_pips():
    errors = [abs(100 * race.win - float(row["solver_win"])) for race, row in RACES if race.count.pips > 40]
    assert len(errors) > 15
    assert sum(errors) / len(errors) < 3


@pytest.mark.parametrize(("rolls", "published"), [(2, 86.1), (3, 78.8), (4, 74.5), (5, 71.7), (6, 69.8)])
def test_equal_rolls_win_as_published(rolls, published):
    assert 100 * roll_race(rolls, rolls) == approx(published, abs=0.06)


@pytest.mark.parametrize(("own", "other"), [(5, 2), (3, 6), (7, 4), (2, 1)])
def test_checkers_on_the_ace_point_win_as_the_exact_solver_says(own, other):
    board = Board(side({1: own}), side({1: other}))
    assert Race(board).counts_rolls
    assert Race(board).win_by_rolls == approx(bearoff.analyse(Position(board, None)).chances.win)


@pytest.mark.parametrize(
    ("checkers", "rolls"), [({6: 1}, 27), ({5: 1, 2: 1}, 19), ({4: 1, 3: 1}, 17), ({6: 2}, 4), ({2: 2}, 26)]
)
def test_the_last_checkers_come_off_as_in_the_two_checker_table(checkers, rolls):
    assert rolls_bearing_off(side(checkers), sum(checkers.values())) == rolls


@pytest.mark.parametrize(
    ("checkers", "misses"),
    # Of the 30 rolls that are no double: any ace misses two on the deuce; only 65 takes off a 6 and a 5.
    [({1: 4}, 0), ({2: 2}, 10), ({6: 1, 5: 1}, 28), ({6: 1}, 8)],
)
def test_the_chance_of_a_miss_leaves_doubles_out(checkers, misses):
    assert missing_chance(side(checkers)) == approx(misses / 30)
