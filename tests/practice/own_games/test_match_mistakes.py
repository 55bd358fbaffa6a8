from dataclasses import replace
from datetime import date

import pytest

from tests.backgammon.formats.match_samples import BLITZ, EARLY_DOUBLE, SAMPLES, WILD_REDOUBLE, needs_engine
from tests.reference import rows
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.formats.match_files import read_match
from trainer.backgammon.match_play.turns import Choice, MatchTurn
from trainer.drills.solvers import Solvers
from trainer.learning.verdict import Verdict
from trainer.practice.own_games.imported_matches import matches_of
from trainer.practice.own_games.match_mistakes import Judged, are_doubtful, check_turns

DECISIONS = [
    row for name in ("contact.tsv", "bearoff.tsv") for row in rows(name) if row["action"][:2] in ("no", "do")
]


def gain_by_doubling(row):
    return min(float(row["dt"]), 1) - float(row["nd"])


def judged(choice, no_double, double_take, method=Method.ENGINE, position=EARLY_DOUBLE):
    analysis = CubeAnalysis(position, Chances(0.7), no_double, double_take, method, "test")
    turn = MatchTurn(1, 3, replace(position, bottom_on_roll=not choice.is_reply), True)
    return Judged(turn, choice, analysis)


def decisions_of(player):
    [kept] = matches_of(read_match(SAMPLES / "gnubg.mat"), player, "", date(2026, 1, 1))
    return [turn for turn in kept.turns if turn.choice]


def test_a_player_answers_for_his_own_turns_and_his_own_replies():
    turns = decisions_of("Bob")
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
    assert (mistake.name, mistake.cost, mistake.plain_problem().drill) == (name, pytest.approx(cost), drill)
    assert mistake.verdict is Verdict.BLUNDER
    assert mistake.score == ("3-away, 5-away" if drill == "cube-take" else "5-away, 3-away")


def test_a_close_choice_is_no_mistake_and_the_exact_solver_is_stricter():
    assert not judged(Choice.WAIT, 0.6, 0.63).is_mistake
    assert judged(Choice.WAIT, 0.6, 0.63, Method.EXACT).verdict is Verdict.ERROR
    assert not judged(Choice.DOUBLE, 0.9, 1.6).is_mistake


def test_a_mistake_for_money_is_a_money_card():
    mistake = judged(Choice.PASS, 0.4, 0.2, position=replace(EARLY_DOUBLE, score=None))
    assert mistake.score == "Money"
    assert parse_position(mistake.plain_problem().data.xgid).score is None


@pytest.mark.parametrize(
    ("choice", "no_double", "double_take", "counted"),
    [
        (Choice.WAIT, 0.5, 0.31, True),
        (Choice.WAIT, 0.5, 0.29, False),
        (Choice.DOUBLE, 0.5, 0.29, True),
        (Choice.WAIT, 1.15, 2.0, True),
        (Choice.WAIT, 1.25, 2.0, False),
        (Choice.DOUBLE, 0.6, 1.9, True),
        (Choice.WAIT, 0.9995, 1.9, False),
        (Choice.WAIT, -0.92, -1.0, False),
        (Choice.DOUBLE, -0.92, -1.0, True),
        (Choice.WAIT, -0.85, -0.95, True),
        (Choice.TAKE, 0.0, -0.5, True),
        (Choice.PASS, 0.8, 0.9995, False),
    ],
)
def test_cube_pr_counts_errors_and_leaves_out_the_obvious_the_tied_and_the_hopeless(
    choice, no_double, double_take, counted
):
    assert judged(choice, no_double, double_take).counted is counted


@needs_engine
def test_the_screen_hides_no_turn_that_the_reference_would_count():
    close = [parse_position(row["xgid"]) for row in DECISIONS if gain_by_doubling(row) >= -0.1]
    turns = [MatchTurn(1, 1, replace(position, bottom_on_roll=True), True) for position in close]
    assert len(turns) > 200
    doubtful = are_doubtful(Solvers(use_engine=True), turns)
    assert [turn.position for turn, kept in zip(turns, doubtful, strict=True) if not kept] == []


@needs_engine
def test_a_job_analyses_only_the_doubtful_turns_and_makes_a_problem_of_a_mistake():
    clear, (analysis, problem) = check_turns(Solvers(use_engine=True), decisions_of("Bob")[3:])
    assert clear == (None, None)
    assert (analysis.position, problem.data.answer) == (EARLY_DOUBLE, "no_double_take")
