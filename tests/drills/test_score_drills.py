"""Woolsey's method, bluffs and the fact cards about scores."""

import re
from collections import Counter
from random import Random

import pytest
from pytest import approx

from trainer.backgammon.equity_table import equity_table
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Score
from trainer.drills.catalogue import drill_for
from trainer.drills.contract import LEVELS
from trainer.drills.questions import Estimate
from trainer.drills.solvers import Solvers
from trainer.drills.woolsey import examples, situations
from trainer.explain.figures import BoardDiagram, ScoreMap
from trainer.learning.verdict import Verdict

HURRIED = Solvers(bank_only=True)
WOOLSEY, BLUFF = drill_for("woolsey-method"), drill_for("bluff")


def dealt(drill, skill, level, count):
    return [drill.make(skill, level, Random(f"{skill}{level}{seed}"), HURRIED) for seed in range(count)]


@pytest.mark.parametrize(
    ("example", "cautious", "bold"),
    [
        (examples.four_cube, 0.600, 0.6165),
        (examples.last_roll, 0.8653, 0.8843),
        (examples.last_shot, 0.1569, 0.1442),
        (examples.long_race, 0.322, 0.432),
    ],
)
def test_woolseys_four_examples(example, cautious, bold):
    case = example()
    assert (case.cautious.worth, case.bold.worth) == approx((cautious, bold), abs=5e-5)


def test_the_takes_in_woolseys_first_and_third_positions():
    table = equity_table("woolsey-1982")
    passed, taken = situations.take_or_pass(Stakes(Score(6, 3), table), 2, 25 / 216)
    assert (passed.worth, taken.worth) == approx((0.100, 0.1157), abs=5e-5)
    assert (table.chance(Score(7, 8)), 1 - examples.long_race().bold.worth) == approx((0.570, 0.568))


@pytest.mark.parametrize("drill", [WOOLSEY, BLUFF], ids=lambda drill: drill.key)
def test_no_answer_is_a_safe_guess_in_any_skill_or_level(drill):
    for skill in drill.listing.skills:
        for level in LEVELS:
            answers = [
                drill.describe(problem, HURRIED)["answer"] for problem in dealt(drill, skill.key, level, 16)
            ]
            assert 3 <= answers.count(answers[0]) <= 13


def test_the_given_equities_are_enough_to_work_every_case():
    for skill in WOOLSEY.listing.skills:
        for problem in dealt(WOOLSEY, skill.key, 3, 20):
            case, given = problem.data, WOOLSEY.step(problem, [], HURRIED).scene.rows
            for course in (case.cautious, case.bold):
                assert sum(outcome.chance for outcome in course.outcomes) == approx(1)
                for outcome in course.outcomes:
                    mine = case.score.away - max(outcome.points, 0)
                    theirs = case.score.opponent_away + min(outcome.points, 0)
                    figure = "100" if mine < 1 else "0" if theirs < 1 else given[mine - 1][theirs]
                    assert f"{figure}%" == f"{outcome.worth:.0%}"
            assert abs(case.bold.worth - case.cautious.worth) >= 0.01


def test_a_wrong_step_is_pointed_out_without_giving_the_decision_away():
    problem = WOOLSEY.make("take", 1, Random(1), HURRIED, {"score": "3-6"})
    first, second = (WOOLSEY.best_answer(problem, [""] * step, HURRIED) for step in (0, 1))
    assert problem.tags["score"] == "3-6"
    assert "your opponent's figure" in WOOLSEY.step(problem, [f"{100 - float(first):.1f}"], HURRIED).feedback
    assert not WOOLSEY.step(problem, [first, second], HURRIED).feedback
    assert "1% is too low" in repr(WOOLSEY.explain(problem, [first, "1", "take"], HURRIED))
    answers = [first, "1", WOOLSEY.best_answer(problem, [first, "1"], HURRIED)]
    assert WOOLSEY.step(problem, answers, HURRIED).verdict is Verdict.CLOSE


def test_a_gin_bluff_is_right_when_it_wins_more_matches():
    for skill, waiting, wrong_reply, right_reply in (("gin-lost", -1, 1, -2), ("gin-gammon", 2, 4, 1)):
        for problem in dealt(BLUFF, skill, 3, 20):
            told = BLUFF.describe(problem, HURRIED)
            after, rate = Stakes(Score(told["away"], told["opponent_away"])).after, told["error_rate"]
            pays = rate * after(wrong_reply) + (1 - rate) * after(right_reply) > after(waiting)
            assert told["answer"] == ("double" if pays else "no_double")
            assert BLUFF.explain(problem, [], HURRIED).reason.endswith(
                ": double." if pays else ": no double."
            )


def test_a_bluff_told_in_words_sends_no_board_to_the_solver():
    (problem,) = dealt(BLUFF, "close-out", 1, 1)
    shown = [figure for section in BLUFF.explain(problem, [], HURRIED).sections for figure in section.figures]
    assert not any(isinstance(figure, ScoreMap) for figure in shown)
    assert "xgid" not in BLUFF.describe(problem, HURRIED)


@pytest.mark.parametrize("skill", ["close-out", "early-gammon"])
def test_with_the_engine_a_bluff_is_a_real_board_where_doubling_is_wrong(skill):
    solvers = Solvers(use_engine=True)
    if solvers.engine_problem():
        pytest.skip(solvers.engine_problem())
    problem = BLUFF.make(skill, 2, Random(1), solvers)
    analysis = solvers.cube(parse_position(BLUFF.describe(problem, solvers)["xgid"]))
    assert isinstance(BLUFF.step(problem, [], solvers).scene, BoardDiagram)
    assert analysis.action == "no_double_take"
    assert (analysis.chances.win_gammon > 0.15) == (skill == "early-gammon")


def test_no_woolsey_step_prints_its_own_answer():
    for skill in WOOLSEY.listing.skills:
        told = Counter()
        for problem in dealt(WOOLSEY, skill.key, 2, 40):
            answers = []
            while isinstance((question := WOOLSEY.step(problem, answers, HURRIED)).reply, Estimate):
                answers.append(WOOLSEY.best_answer(problem, answers, HURRIED))
                said = f"{question.story} {question.feedback} {question.prompt}"
                told[len(answers)] += f" {float(answers[-1]):.0f}%" in said
        assert len(told) >= 2
        assert max(told.values()) <= 4, "only by coincidence"


def test_no_error_rate_sorts_the_close_outs():
    made = [problem for level in LEVELS for problem in dealt(BLUFF, "close-out", level, 60)]
    for limit in range(10, 60):
        right = sum((problem.data.error_rate > limit / 100) == (problem.data.margin > 0) for problem in made)
        assert right < 0.65 * len(made)


def test_a_woolsey_case_makes_sense_at_its_score():
    for problem in dealt(WOOLSEY, "gammonish-take", 2, 40):
        *_, lost, gammon = problem.data.bold.outcomes
        assert gammon.worth < lost.worth
    for case in (problem.data for problem in dealt(WOOLSEY, "race", 2, 40)):
        assert case.cube < case.score.opponent_away


@pytest.mark.parametrize(("key", "scale", "slack"), [("take-point", 100, 1), ("gammon-value", 1, 0.012)])
def test_the_sum_on_the_back_of_a_card_gives_its_answer(key, scale, slack):
    drill = drill_for(key)
    for skill in drill.listing.skills:
        problem = drill.make(skill.key, 1, Random(1), HURRIED)
        reason = drill.explain(problem, [], HURRIED).reason
        part, whole, said = map(
            float, re.search(r"([\d.]+) ÷ ([\d.]+), about (\d+(?:\.\d+)?)", reason).groups()
        )
        assert scale * part / whole == approx(said, abs=slack)
        if problem.data.fact.with_redoubles:
            said = float(re.search(r"in practice the take point is (\d+)%", reason)[1])
        assert said == approx(problem.data.value, abs=slack)


@pytest.mark.parametrize(
    ("key", "skill", "right", "wrong"),
    [
        ("match-equity", "2-3-cube1", ("60", "40"), "50"),
        ("take-point", "3-6-cube2", ("29%",), "25"),
        ("take-point", "4-3-cube1", ("35",), "24"),
        ("take-point", "4-3-cube1-live", ("24",), "35"),
        ("take-point", "4-2-cube1", ("19",), "37"),
        ("gammon-value", "4-4-cube2", ("1", "0,95"), "0.5"),
    ],
)
def test_known_facts_are_graded_within_the_tolerance(key, skill, right, wrong):
    drill = drill_for(key)
    problem = drill.make(skill, 1, Random(1), HURRIED)
    assert any(drill.step(problem, [answer], HURRIED).verdict is Verdict.RIGHT for answer in right)
    assert not drill.step(problem, [wrong], HURRIED).verdict.passed


@pytest.mark.parametrize("key", ["match-equity", "take-point", "gammon-value"])
def test_the_back_of_every_card_marks_its_fact_among_the_neighbours(key):
    drill = drill_for(key)
    for skill in drill.listing.skills:
        problem = drill.make(skill.key, 1, Random(skill.key), HURRIED)
        table = drill.explain(problem, [], HURRIED).sections[0].figures[-1]
        (marked,) = (cell for row in table.rows for cell in row if cell.startswith("["))
        assert float(marked.strip("[%]")) == approx(problem.data.value, abs=0.5 if "%" in marked else 0.005)
