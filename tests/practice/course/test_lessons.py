"""What the lessons say, against the solvers and against counts made here."""

from itertools import product
from math import comb

import pytest

from trainer.backgammon.analysis import Action
from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.equity_table import equity_table
from trainer.backgammon.match_equity import Stakes, dead_take_point, gammon_value
from trainer.backgammon.position import Score, pips
from trainer.backgammon.reference import references
from trainer.bridge.suits.holding import parse_holding
from trainer.bridge.suits.solver import Solver
from trainer.drills.solvers import Solvers
from trainer.practice.course.diagrams import diagram_of
from trainer.practice.course.units import UNITS

SOLVERS = Solvers(use_engine=True)


def equity(away, opponent_away):
    return equity_table().chance(Score(away, opponent_away, crawford=1 in (away, opponent_away)))


def take_point(away, opponent_away, cube=1):
    return CubeModel(Stakes(Score(away, opponent_away))).take_point(cube)


def with_west(missing, held):
    return comb(missing, held) * comb(26 - missing, 13 - held) / comb(26, 13)


def best(holding, tricks):
    return float(Solver(parse_holding(holding)).value(tricks))


def reference_wins(key):
    return next(each for each in references() if each.key == key).analysis.chances.win


FIGURES = [
    ("reference-positions", "three rolls each, {}%", lambda: reference_wins("bear-off-3-rolls-each")),
    ("reference-positions", "Four each is {}%", lambda: reference_wins("bear-off-4-rolls-each")),
    ("reference-positions", "five each {}%", lambda: reference_wins("bear-off-5-rolls-each")),
    ("reference-positions", "five off, {}%", lambda: reference_wins("close-out-5-off")),
    ("reference-positions", "ten off is {}%", lambda: reference_wins("close-out-10-off")),
    ("reference-positions", "seven off, 79 − 18 = {}%", lambda: reference_wins("close-out-7-off")),
    ("reference-positions", "ahead, {}%", lambda: reference_wins("5-point-holding-game-20-pips-ahead")),
    ("reference-positions", "it only {}%", lambda: reference_wins("5-point-holding-game-40-pips-ahead")),
    (
        "what-is-a-take-point",
        "36, or {}%",
        lambda: sum(1 in roll for roll in product(range(1, 7), repeat=2)) / 36,
    ),
    ("match-equity", "it is {}%", lambda: equity(3, 5)),
    ("take-points", "you have {}%", lambda: equity(3, 4)),
    ("take-points", "end with {}%", lambda: equity(3, 2)),
    ("take-points", "28 and {}%", lambda: dead_take_point(Stakes(Score(3, 6)), 2)),
    ("take-points", "gives {}%", lambda: dead_take_point(Stakes(Score(4, 3)), 1)),
    ("take-points", "{}% is enough", lambda: take_point(4, 3)),
    ("gammon-values", "only {}%", lambda: take_point(2, 4)),
    ("gammon-values", "about {}%", lambda: take_point(2, 4) + 0.2 * gammon_value(Stakes(Score(4, 2)), 2)),
    ("woolsey-method", "30% × {} +", lambda: equity(1, 5)),
    ("woolsey-method", "20% × {} =", lambda: equity(3, 1)),
    ("two-away", "{}% against 3-away", lambda: take_point(2, 3)),
    ("two-away", "{}% against 5-away", lambda: take_point(2, 5)),
    ("two-away", "take point is {}%", lambda: take_point(2, 2)),
    ("redoubles", "only {}%", lambda: take_point(7, 3, cube=2)),
    ("redoubles", "needs {}%", lambda: take_point(3, 4, cube=2)),
    ("suit-breaks", "about {}%", lambda: 2 * with_west(5, 3)),
    ("suit-breaks", "2–2 only {}%", lambda: with_west(4, 2)),
    ("suit-breaks", "3–3 only {}%", lambda: with_west(6, 3)),
    ("suit-breaks", "West is only {}%", lambda: with_west(5, 4)),
    ("suit-combinations", "small cards ({}%)", lambda: with_west(5, 3) * 3 / 5),
    ("suit-combinations", "doubleton ({}%)", lambda: with_west(5, 3) * 2 / 5),
    ("double-finesses", "honours ({}%)", lambda: best("AQT xxx", 3)),
    ("double-finesses", "both ({}%)", lambda: best("AQT xxx", 2)),
    ("suit-chances", "is {}%.", lambda: best("AKJxx xxx", 5)),
    ("suit-chances", "{}% in all", lambda: best("AKJx xxx", 3)),
    ("classics-one-honour", "drop is {}%", lambda: with_west(2, 1)),
    ("classics-two-honours", "tricks {}%", lambda: best("AJTxx xxxx", 4)),
    ("classics-two-honours", "only {}%", lambda: with_west(4, 2) + with_west(4, 1)),
]


@pytest.mark.parametrize(("key", "words", "chance"), FIGURES)
def test_a_lessons_figure_is_true(key, words, chance):
    assert words.format(round(100 * chance())) in UNITS[key].lesson


@pytest.mark.parametrize(
    ("key", "action"),
    [
        ("what-is-a-take-point", Action.DOUBLE_TAKE),
        ("cube-decisions", Action.DOUBLE_TAKE),
        ("reading-the-board", Action.DOUBLE_TAKE),
        ("counting-rolls", Action.DOUBLE_TAKE),
        ("reference-positions", Action.DOUBLE_PASS),
        ("trailing", Action.DOUBLE_PASS),
        ("leading", Action.NO_DOUBLE_TAKE),
        ("after-crawford", Action.DOUBLE_PASS),
        ("score-flip", Action.DOUBLE_PASS),
        ("bluffing", Action.NO_DOUBLE_TAKE),
    ],
)
def test_a_lessons_board_has_the_answer_that_the_lesson_gives(key, action):
    if problem := SOLVERS.engine_problem():
        pytest.skip(problem)
    assert SOLVERS.cube(diagram_of(UNITS[key]).position).action is action


@pytest.mark.parametrize(
    ("key", "counts"), [("reading-the-board", (147, 160)), ("pip-count", (147, 167)), ("races", (80, 86))]
)
def test_a_lessons_board_has_the_pips_that_are_quoted(key, counts):
    board = diagram_of(UNITS[key]).position.board
    assert (pips(board.roller), pips(board.opponent)) == counts
