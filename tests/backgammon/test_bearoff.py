from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.reference import rows
from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Action
from trainer.backgammon.bearoff_rules import boards_to_come
from trainer.backgammon.equity_table import equity_table
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Position, Score, side
from trainer.errors import InputError

FACING = {Owner.CENTRE: Owner.CENTRE, Owner.ROLLER: Owner.OPPONENT, Owner.OPPONENT: Owner.ROLLER}


def board(roller, opponent):
    return Board(*(side({point: home.count(point) for point in home}) for home in (roller, opponent)))


@cache
def moved(home, dice):
    if not dice or not home:
        return {home}
    found = set()
    for point in home:
        if point >= dice[0] or point == max(home):
            rest = list(home)
            rest.remove(point)
            rest += [point - dice[0]] * (point > dice[0])
            found |= moved(tuple(sorted(rest)), dice[1:])
    return found


@cache
def won(score, points):
    if score is None:
        return points
    if points >= score.away:
        return 1
    crawford = score.away - points == 1 and score.opponent_away > 1
    return 2 * equity_table().chance(Score(score.away - points, score.opponent_away, crawford)) - 1


@cache
def rolling(own, other, score, cube, owner):
    """A plain game tree, in which a player may turn even a dead cube. The match is worth 1 or -1."""

    def after(home):
        if not home:
            return won(score, cube * (2 if len(other) == 15 else 1))
        seen = score and score.swapped()
        worth = rolling(other, home, seen, cube, FACING[owner])
        if owner is not Owner.ROLLER and not (score and score.crawford):
            worth = max(worth, min(won(seen, cube), rolling(other, home, seen, 2 * cube, Owner.OPPONENT)))
        return -worth

    def plays(a, b):
        return moved(own, (a,) * 4) if a == b else moved(own, (a, b)) | moved(own, (b, a))

    options = [plays(a, b) for a, b in product(range(1, 7), repeat=2)]
    worths = {home: after(home) for home in set().union(*options)}
    return sum(max(map(worths.get, homes)) for homes in options) / 36


def test_every_reference_row_to_a_millionth():
    for row in rows("bearoff.tsv"):
        analysis = bearoff.analyse(position := parse_position(row["xgid"]))
        assert analysis.action == row["action"]
        assert analysis.chances.win == approx(float(row["win"]), abs=1e-6)
        for equity, column in (
            (analysis.no_double, "nd_mwc"),
            (analysis.double_take, "dt_mwc"),
            (1, "dp_mwc"),
        ):
            if row[column]:
                assert to_mwc(position, equity) == approx(float(row[column]), abs=1e-6)


homes = st.lists(st.integers(1, 6), min_size=1, max_size=3).map(sorted).map(tuple)
cubes = st.sampled_from([(1, Owner.CENTRE), *product((2, 4), (Owner.ROLLER, Owner.OPPONENT))])
scores = st.none() | st.builds(Score, st.integers(1, 9), st.integers(1, 9))


@settings(max_examples=40)
@given(homes, homes, scores, cubes)
def test_the_solver_agrees_with_a_plain_game_tree(own, other, score, cube):
    analysis = bearoff.analyse(position := Position(board(own, other), score, *cube))

    def worth(equity):
        return equity * position.cube if score is None else 2 * to_mwc(position, equity) - 1

    assert worth(analysis.no_double) == approx(rolling(own, other, score, *cube), abs=1e-9)
    if position.has_decision:
        assert worth(analysis.double_take) == approx(
            rolling(own, other, score, 2 * cube[0], Owner.OPPONENT), abs=1e-9
        )


def test_every_low_bear_off_to_a_millionth():
    for row in rows("low-bearoffs.tsv"):
        analysis = bearoff.analyse(parse_position(row["xgid"]))
        assert (analysis.no_double, analysis.double_take) == approx(
            (float(row["nd"]), float(row["dt"])), abs=1e-6
        )


def test_five_rolls_each_is_a_double_but_no_redouble():
    five_rolls = board((1,) * 10, (1,) * 10)
    assert bearoff.analyse(Position(five_rolls, None)).action is Action.DOUBLE_TAKE
    assert bearoff.analyse(Position(five_rolls, None, 2, Owner.ROLLER)).action is Action.NO_DOUBLE_TAKE


@pytest.mark.parametrize("score", [None, Score(4, 2), Score(2, 5)])
@pytest.mark.parametrize(("own", "other"), [((1, 1, 2), (1,) * 14 + (3,)), ((2, 5), (3,) + (1,) * 14)])
def test_a_player_with_fifteen_checkers_left_can_lose_a_gammon(own, other, score):
    for homes in ((own, tuple(sorted(other))), (tuple(sorted(other)), own)):
        analysis = bearoff.analyse(position := Position(board(*homes), score))
        worth = analysis.no_double if score is None else 2 * to_mwc(position, analysis.no_double) - 1
        assert worth == approx(rolling(*homes, score, 1, Owner.CENTRE), abs=1e-9)


def test_a_gammon_in_a_bear_off_counts_unless_the_jacoby_rule_applies():
    position = Position(board((1, 1, 1), (1,) * 15), None)
    analysis = bearoff.analyse(position)
    assert analysis.chances.win_gammon == approx(1 / 6)
    assert (analysis.action, analysis.no_double) == (Action.TOO_GOOD_PASS, approx(7 / 6))
    assert bearoff.analyse(replace(position, jacoby=True)).action is Action.DOUBLE_PASS


def test_the_crawford_game_is_played_without_the_cube():
    score = Score(4, 1, crawford=True)
    analysis = bearoff.analyse(position := Position(board((3, 5, 6), (2, 4, 4)), score))
    assert analysis.action is Action.CANNOT_DOUBLE
    assert 2 * to_mwc(position, analysis.no_double) - 1 == approx(
        rolling((3, 5, 6), (2, 4, 4), score, 1, Owner.CENTRE)
    )


def test_the_textbook_money_bear_offs():
    two_rolls, three_rolls = (bearoff.analyse(Position(board((1,) * n, (1,) * n), None)) for n in (4, 6))
    assert two_rolls.chances.win == approx(31 / 36)
    assert three_rolls.chances.win == approx(0.788, abs=5e-4)
    assert two_rolls.action is three_rolls.action is Action.DOUBLE_PASS
    last_roll = bearoff.analyse(Position(board((2, 5), (1,)), None))
    assert (last_roll.no_double, last_roll.double_take) == approx((2 / 36, 4 / 36))


def test_a_beaver_leaves_the_takes_equity_alone_and_doubles_the_cost_of_a_bad_double():
    position = Position(board((5, 6), (1, 2)), None)
    plain, with_beavers = bearoff.analyse(position), bearoff.analyse(replace(position, beavers=True))
    assert with_beavers.double_take == plain.double_take < 0
    assert (plain.beaver, plain.doubled) == (False, plain.double_take)
    assert (with_beavers.beaver, with_beavers.doubled) == (True, 2 * plain.double_take)


def test_the_solver_is_limited_by_the_boards_that_can_follow():
    assert bearoff.applies(Position(board((6,) * 6, (3,) * 15), None))
    assert not bearoff.applies(Position(board((6,) * 7, (1,)), None))
    assert not bearoff.applies(Position(board((1,), (7,)), None))
    with pytest.raises(InputError, match="924 boards"):
        bearoff.analyse(Position(OPENING_BOARD, None))


@settings(max_examples=20)
@given(st.lists(st.integers(1, 6), min_size=1, max_size=5).map(sorted).map(tuple))
def test_the_boards_to_come_are_counted_without_listing_them(home):
    lowered = {tuple(sorted(points)) for points in product(*(range(point + 1) for point in home))}
    assert boards_to_come(home) == len(lowered)


def test_of_two_plays_that_tie_the_one_shown_takes_two_checkers_off():
    position = Position(Board(side({3: 1, 2: 1, 1: 1}), side({1: 4})), None)
    for roll in bearoff.market(position).rolls:
        after, _ = roll.play.sides_after(position.board)
        assert sum(after[1:]) <= 1, roll.dice
