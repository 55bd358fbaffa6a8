from dataclasses import replace
from random import Random

import pytest

from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.position import OPENING_BOARD, Owner, Position, Score
from trainer.drills.catalogue import drill_for
from trainer.drills.contract import Preferences
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.learning.verdict import Verdict

SOLVERS = Solvers(bank_only=True)
SCORE = Score(3, 5)


def analysis(no_double, double_take, score=SCORE, method=Method.ENGINE, **cube):
    chances = Chances(0.7, 0.2, 0.01, 0.06, 0.0)
    return CubeAnalysis(
        Position(OPENING_BOARD, score, **cube), chances, no_double, double_take, method, "test"
    )


def step(problem, *answers):
    return drill_for(problem.drill).step(problem, answers, SOLVERS)


@pytest.mark.parametrize(
    ("equities", "answer", "cost", "verdict", "direction"),
    [
        ((0.7, 0.8), "double_take", 0, Verdict.RIGHT, None),
        ((0.7, 0.8), "no_double_take", 0.1, Verdict.BLUNDER, "missed_double"),
        ((0.7, 0.8), "too_good_pass", 0.3, Verdict.BLUNDER, "missed_double+wrong_pass"),
        ((0.7, 0.65), "double_take", 0.05, Verdict.ERROR, "early_double"),
        ((0.7, 0.67), "double_take", 0.03, Verdict.CLOSE, None),
        ((0.9, 1.2), "double_take", 0.2, Verdict.BLUNDER, "wrong_take"),
        ((1.1, 1.5), "double_pass", 0.1, Verdict.BLUNDER, "too_good_missed"),
        ((1.0, 1.5), "too_good_pass", 0, Verdict.RIGHT, None),
    ],
)
def test_an_answer_costs_the_doublers_error_plus_the_takers(equities, answer, cost, verdict, direction):
    grade = step(CUBE_ACTION.problem_for(analysis(*equities)), answer)
    assert (grade.cost, grade.verdict, grade.tags.get("direction")) == (
        pytest.approx(cost),
        verdict,
        direction,
    )
    assert grade.parts["doubler_error"] + grade.parts["taker_error"] == pytest.approx(cost)


def test_the_exact_solver_forgives_less():
    assert (
        step(CUBE_ACTION.problem_for(analysis(0.7, 0.67, method=Method.EXACT)), "double_take").verdict
        is Verdict.ERROR
    )


def test_too_good_to_double_but_a_take_is_graded_as_no_double_and_named():
    grade = step(CUBE_ACTION.problem_for(analysis(1.1, 0.9)), "no_double_take")
    assert (grade.verdict, grade.right_answer) == (Verdict.RIGHT, "Too good, take")


def test_waiting_after_the_crawford_game_passes_with_a_warning():
    grade = step(CUBE_ACTION.problem_for(analysis(0.1, 0.1, Score(3, 1))), "no_double_take")
    assert grade.verdict is Verdict.CLOSE
    assert "a double risks nothing" in grade.headline


def test_the_taker_sees_the_score_and_the_cost_from_his_own_side():
    problem = CUBE_TAKE.problem_for(analysis(0.7, 0.8, Score(6, 3), cube=2, owner=Owner.ROLLER))
    question = step(problem)
    assert problem.tags["score"] == "3-6"
    assert question.story == "You lead 3-away, 6-away. Your opponent, on roll, redoubles to 4."
    assert not question.scene.player_on_roll
    # Kazaross-XG2: winning 2 points leaves the doubler 42.85%, and losing them 11.30%.
    assert step(problem, "pass").parts["mwc_lost"] == pytest.approx(0.2 * (0.4285 - 0.1130) / 2, abs=1e-4)


def test_a_money_position_becomes_a_problem_and_a_dead_cube_does_not():
    assert step(CUBE_ACTION.problem_for(analysis(0.7, 0.8, None)), "no_double_take").headline.endswith(
        "0.100"
    )
    with pytest.raises(InputError, match="dead cube"):
        CUBE_ACTION.problem_for(analysis(0.4, None, Score(1, 4)))


@pytest.mark.parametrize(
    ("drill", "answers", "fault"),
    [
        (CUBE_TAKE, ("18", "20", "pass"), "position"),
        (CUBE_TAKE, ("30", "45", "pass"), "position"),
        (CUBE_TAKE, ("30", "20", "pass"), "score"),
        (CUBE_TAKE, ("45", "5", "pass"), "score"),
        (CUBE_TAKE, ("18", "20", "take"), None),
        (CUBE_ACTION, ("55", "12", "no_double_take"), "position"),
        (CUBE_ACTION, ("70", "20", "no_double_take"), "score"),
    ],
)
def test_a_wrong_answer_is_traced_to_the_position_or_the_score(drill, answers, fault):
    problem = drill.tailor(drill.problem_for(analysis(0.7, 0.8)), Preferences(estimate_first=True))
    grade = step(problem, *answers)
    assert grade.tags.get("fault") == fault
    assert grade.step_costs == (0, 0, grade.cost)
    assert drill.explain(problem, answers, SOLVERS).sections[0].title == "Estimate"
    assert drill.tailor(problem, Preferences()) == drill.problem_for(analysis(0.7, 0.8))


def test_nobody_wins_more_gammons_than_games():
    problem = CUBE_ACTION.tailor(
        CUBE_ACTION.problem_for(analysis(0.7, 0.8)), Preferences(estimate_first=True)
    )
    with pytest.raises(InputError, match="between 0 and 60"):
        step(problem, "60", "61")


def test_a_score_flip_adds_its_errors_and_accepts_what_is_close():
    drill = drill_for("score-flip")
    problem = drill.make("gammonish", 2, Random(1), SOLVERS)
    scores = [
        replace(asked, analysis=replace(asked.analysis, no_double=0.7, double_take=double_take))
        for asked, double_take in zip(problem.data.scores, (0.8, 0.72, 0.75, 0.6), strict=True)
    ]
    problem = replace(problem, data=replace(problem.data, scores=scores))
    grade = step(problem, *["no_double_take"] * 4)
    assert grade.step_costs == pytest.approx((0.1, 0, 0.05, 0))
    assert (grade.cost, grade.verdict) == (pytest.approx(0.15), Verdict.BLUNDER)
    # The other three are left to the table.
    assert grade.right_answer == f"Double, take at {scores[0].analysis.position.score}"
