import pytest

from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.position import pips
from trainer.backgammon.reference import HOLDING_GAMES, Series, close_match, references
from trainer.drills.catalogue import drill_for
from trainer.drills.solvers import Solvers

PUBLISHED_CLOSE_OUTS = (98, 96, 94, 90, 85, 78, 70, 61, 51, 42, 32, 24, 17, 22, 8)
HOLDING = "XGID=---BCbD-C---bC--aaabbbaa--:0:0:1:00:0:0:0:0:10"


def wins(series):
    return [100 * each.analysis.chances.win for each in references() if each.series is series]


def test_the_close_outs_are_within_two_points_of_the_published_figures():
    assert wins(Series.CLOSE_OUT) == pytest.approx(PUBLISHED_CLOSE_OUTS, abs=2)


def test_the_roll_positions_have_their_known_chances():
    assert wins(Series.ROLLS)[:5] == pytest.approx([86.1, 78.8, 74.5, 71.7, 69.8], abs=0.06)


def test_a_holding_game_has_the_lead_in_its_name():
    for each in references():
        if each.series in HOLDING_GAMES:
            board = each.analysis.position.board
            assert each.label == f"{pips(board.opponent) - pips(board.roller)} pips ahead"


@pytest.mark.parametrize(
    ("xgid", "win", "title"),
    [
        (HOLDING, 0.73, "5-point holding game, 20 pips ahead"),
        (HOLDING, 0.60, None),
        (HOLDING.replace("D-C---", "D-BA--"), 0.73, None),
        ("XGID=aBBBBCD---------------ccc-:0:0:1:00:0:0:0:0:10", 0.79, "Close-out, 5 off"),
        ("XGID=aBBBBCD-----a---------ccb-:0:0:1:00:0:0:0:0:10", 0.79, None),
    ],
)
def test_only_a_close_match_is_cited(xgid, win, title):
    match = close_match(parse_position(xgid).board, win)
    assert (match and match.title) == title


@pytest.mark.parametrize(
    ("answers", "passes"),
    [(["86", "double_pass"], True), (["76", "double_pass"], False), (["86", "no_double_take"], False)],
)
def test_a_card_needs_both_the_chance_and_the_action(answers, passes):
    drill, solvers = drill_for("reference"), Solvers(bank_only=True)
    problem = drill.make("bear-off-2-rolls-each", 1, None, solvers)
    assert drill.step(problem, answers, solvers).verdict.passed is passes
