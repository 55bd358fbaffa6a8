from dataclasses import replace

import pytest

from tests.backgammon.formats.match_samples import BLITZ, EARLY_DOUBLE, SAMPLES, WILD_REDOUBLE, needs_engine
from tests.reference import rows
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.formats.match_files import read_match
from trainer.drills.solvers import Solvers
from trainer.learning.verdict import Verdict
from trainer.practice.own_games.match_mistakes import (
    Choice,
    Turn,
    check_next,
    is_doubtful,
    mistake_in,
    turns_of,
)

DECISIONS = [
    row for name in ("contact.tsv", "bearoff.tsv") for row in rows(name) if row["action"][:2] in ("no", "do")
]


def gain_by_doubling(row):
    return min(float(row["dt"]), 1) - float(row["nd"])


def judged(choice, no_double, double_take, method=Method.ENGINE, position=EARLY_DOUBLE):
    analysis = CubeAnalysis(position, Chances(0.7), no_double, double_take, method, "test")
    return mistake_in(Turn(1, 3, position, choice), analysis)


def test_a_player_answers_for_his_own_turns_and_his_own_replies():
    turns = list(turns_of(read_match(SAMPLES / "gnubg.mat"), "Bob"))
    assert [(turn.game, turn.choice) for turn in turns] == [
        (1, Choice.WAIT),
        (1, Choice.DOUBLE),
        (1, Choice.PASS),
        (2, Choice.WAIT),
        (2, Choice.DOUBLE),
    ]
    assert [turn.position for turn in turns if turn.choice is not Choice.WAIT] == [
        BLITZ,
        WILD_REDOUBLE,
        EARLY_DOUBLE,
    ]


@pytest.mark.parametrize(
    ("choice", "no_double", "double_take", "name", "cost", "drill"),
    [
        (Choice.WAIT, 0.6, 0.75, "Missed double", 0.15, "cube-action"),
        (Choice.WAIT, 0.9, 1.6, "Missed double", 0.1, "cube-action"),
        (Choice.DOUBLE, 0.4, 0.2, "Early double", 0.2, "cube-action"),
        (Choice.DOUBLE, 1.3, 2.0, "Too good to double", 0.3, "cube-action"),
        (Choice.TAKE, 0.9, 1.25, "Wrong take", 0.25, "cube-take"),
        (Choice.PASS, 0.4, 0.2, "Wrong pass", 0.8, "cube-take"),
    ],
)
def test_a_mistake_costs_only_the_players_own_half(choice, no_double, double_take, name, cost, drill):
    mistake = judged(choice, no_double, double_take)
    assert (mistake.name, mistake.cost, mistake.problem.drill) == (name, pytest.approx(cost), drill)
    assert mistake.verdict is Verdict.BLUNDER
    assert mistake.score == ("3-away, 5-away" if drill == "cube-take" else "5-away, 3-away")


def test_a_close_choice_is_no_mistake_and_the_exact_solver_is_stricter():
    assert judged(Choice.WAIT, 0.6, 0.63) is None
    assert judged(Choice.WAIT, 0.6, 0.63, Method.EXACT).verdict is Verdict.ERROR
    assert judged(Choice.DOUBLE, 0.9, 1.6) is None


def test_a_mistake_for_money_is_a_money_card():
    mistake = judged(Choice.PASS, 0.4, 0.2, position=replace(EARLY_DOUBLE, score=None))
    assert mistake.score == "Money"
    assert parse_position(mistake.problem.data.xgid).score is None


@needs_engine
def test_the_screen_hides_no_double_that_the_reference_calls_a_blunder_to_miss():
    solvers = Solvers(use_engine=True)
    doubles = [row["xgid"] for row in DECISIONS if gain_by_doubling(row) >= 0.08]
    assert len(doubles) > 50
    assert [xgid for xgid in doubles if not is_doubtful(solvers, parse_position(xgid))] == []


@needs_engine
def test_a_job_passes_over_clear_turns_and_ends_with_its_first_analysis():
    turns = list(turns_of(read_match(SAMPLES / "gnubg.mat"), "Bob"))
    solvers = Solvers(use_engine=True)
    assert check_next(solvers, turns[:1]) == (1, None)
    settled, mistake = check_next(solvers, [*turns[3:], *turns])
    assert (settled, mistake.direction) == (2, "early_double")
