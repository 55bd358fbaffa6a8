"""The explanation is read back as a player would read it, and held against the key."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from pytest import approx

from tests.reference.analyses import analyses, banked
from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Action, Chances, CubeAnalysis, Method
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Position, Score, side
from trainer.explain.cube.explain import explain_cube
from trainer.explain.figures import DoublingWindow, Paragraph, ScoreMap, Table

NUMBER = r"(\d+(?:\.\d+)?)"


def odd_analyses(count):
    """Any score, cube and chances, with equities pushed away from the model's so that it is often wrong."""
    rng = Random(1)
    for _ in range(count):
        aways = [rng.choice((1, 2, 2, 3, 4, 5, 7, 11, 25)) for _ in range(2)]
        score = None if rng.random() < 0.2 else Score(*aways, crawford=1 in aways and rng.random() < 0.2)
        cube = 1 if score and score.crawford else rng.choice((1, 1, 1, 2, 4))
        owner = Owner.CENTRE if cube == 1 else rng.choice((Owner.ROLLER,) * 5 + (Owner.OPPONENT,))
        position = Position(OPENING_BOARD, score, cube, owner, rng.random() < 0.5, rng.random() < 0.5)
        win = rng.choice((0, 1, rng.random(), *(rng.uniform(0.55, 0.9) for _ in range(9))))
        gammons = [rng.choice((0, 0, 1, rng.random(), rng.random())) for _ in range(2)]
        guess = estimate(position, Chances(win, win * gammons[0], 0, (1 - win) * gammons[1]))
        push = rng.choice((0, 0.1))
        double_take = guess.double_take and guess.double_take + rng.gauss(0, push)
        yield replace(
            guess,
            no_double=guess.no_double + rng.gauss(0, push),
            double_take=double_take,
            method=Method.ENGINE,
        )


@cache
def explained():
    real = [*analyses("contact.tsv"), *analyses("bearoff.tsv")]
    sides = [(analysis, on_roll) for analysis in real for on_roll in (True, False)]
    generated = [problem.data.analysis for problem in banked("cube-action")[:200]]
    sides += [(analysis, True) for analysis in generated]
    sides += [(analysis, number % 2 == 0) for number, analysis in enumerate(odd_analyses(300))]
    return [(analysis, on_roll, explain_cube(analysis, on_roll)) for analysis, on_roll in sides]


def decisions():
    return [each for each in explained() if each[0].double_take is not None]


def figures(explanation, kind):
    return [
        figure for section in explanation.sections for figure in section.figures if isinstance(figure, kind)
    ]


def section(explanation, title):
    return next(each.figures for each in explanation.sections if each.title == title)


def halves(explanation):
    return [explanation.reason, section(explanation, "Why")[0].text]


def conclusion(text):
    return re.findall(
        r": (no (?:re)?double|(?:re)?double|take|pass|too good)(?:, play on|, and beaver)?\.", text
    )[-1]


def number(cell):
    return float(cell.replace("−", "-").removesuffix("%"))


def test_every_action_is_among_the_cases():
    assert {analysis.action for analysis, _, _ in explained()} == set(Action)


def test_both_halves_of_the_reason_end_in_the_key():
    for analysis, on_roll, explanation in decisions():
        said = [conclusion(half).replace("redouble", "double") for half in halves(explanation)]
        act = (
            "double"
            if analysis.action.doubles
            else "too good"
            if "too_good" in analysis.action
            else "no double"
        )
        reply = "pass" if analysis.action.passes else "take"
        assert sorted(said) == sorted([act, reply])
        assert on_roll or said[0] == reply


def test_what_is_needed_and_what_is_held_point_to_the_conclusion():
    counted = 0
    for half in (half for _, _, explanation in decisions() for half in halves(explanation)):
        if found := re.search(rf"need {NUMBER}%.* have (?:only )?{NUMBER}%", half):
            counted += 1
            enough = float(found[2]) >= float(found[1])
            assert enough == ("have only" not in half), half
            assert enough == (conclusion(half) in ("take", "double", "redouble")), half
    assert counted > 1000


def test_the_sum_for_playing_on_points_to_the_conclusion():
    pattern = rf"takes {NUMBER} gammons.* have {NUMBER}% gammons to {NUMBER}% losses"
    counted = 0
    for half in (half for _, _, explanation in decisions() for half in halves(explanation)):
        if found := re.search(pattern, half):
            counted += 1
            price, gammons, losses = map(float, found.groups())
            assert (gammons > price * losses) == (conclusion(half) == "too good"), half
    assert counted > 100


def test_a_reader_can_redo_the_take_point_from_the_risk_and_gain():
    unadjusted = r"(?:So|With no [a-z ]+,|Losing a gammon [a-z ]+, so) \w+"
    counted = 0
    for half in (half for _, _, explanation in decisions() for half in halves(explanation)):
        if found := re.search(rf"risks {NUMBER}\D+ to gain {NUMBER}%?\. {unadjusted} need {NUMBER}%", half):
            counted += 1
            risk, gain, take_point = map(float, found.groups())
            assert 100 * risk / (risk + gain) == approx(take_point, abs=1.6), half
    assert counted > 100


def test_the_steps_to_the_take_point_follow_from_each_other_and_end_at_the_reasons_figure():
    for _, _, explanation in decisions():
        taking = next(half for half in halves(explanation) if conclusion(half) in ("take", "pass"))
        steps = [table for table in figures(explanation, Table) if "step by step" in table.title]
        need = re.search(rf"need {NUMBER}%", taking)
        assert bool(steps) == bool(need)
        if need:
            passed, lost, won, *needs = (number(row[-1]) for row in steps[0].rows)
            assert needs[-1] == approx(float(need[1]), abs=0.551)
            assert 100 * (passed - lost) / (won - lost) == approx(needs[0], abs=0.1 + 11 / (won - lost))


def test_the_reason_goes_to_the_half_that_the_player_got_wrong():
    for analysis in analyses("contact.tsv")[::5]:
        if analysis.double_take is not None:
            for errors, about_the_reply in (((0.1, 0), False), ((0.05, 0.1), True)):
                said = conclusion(explain_cube(analysis, errors=errors).reason)
                assert (said in ("take", "pass")) == about_the_reply


@pytest.mark.parametrize(
    ("score", "chances", "cause"),
    [
        (Score(4, 3), Chances(0.55, 0.3), "a gammon for 4 points would win you the match"),
        (Score(3, 2), Chances(0.62), "your opponent would have no use for the cube"),
        (Score(3, 7), Chances(0.68), "would waste points for you but not for your opponent"),
        (Score(2, 5), Chances(0.6), "would send the cube straight back on 4"),
    ],
)
def test_the_reason_names_what_the_score_does_to_the_double(score, chances, cause):
    assert cause in explain_cube(estimate(Position(OPENING_BOARD, score), chances), errors=(1, 0)).reason


def test_the_doubling_point_for_money_is_given_as_an_estimate():
    analysis = estimate(Position(OPENING_BOARD, Score(3, 2)), Chances(0.62))
    assert "(about 69% for money)" in explain_cube(analysis, errors=(1, 0)).reason


def test_two_gammons_pay_for_a_loss_for_money_and_fewer_when_a_gammon_wins_the_match():
    position = Position(OPENING_BOARD, Score(2, 2))
    # (67.7 - 32.3) / (100 - 67.7)
    assert "1.1 gammons (2.0 for money)" in explain_cube(estimate(position, Chances(0.85, 0.5))).reason


def test_the_window_has_the_position_in_the_zone_of_the_key():
    for analysis, _, explanation in decisions():
        (window,) = figures(explanation, DoublingWindow)
        edges = [edge for zone in window.zones for edge in (zone.start, zone.end)]
        assert edges == sorted(edges)
        if 0 < window.chance < 1:
            label = next(zone.label for zone in window.zones if zone.start <= window.chance <= zone.end)
            assert analysis.action.label(analysis.position.cube > 1).startswith(label)


def test_each_table_of_outcomes_adds_up_to_the_solvers_figure():
    for analysis, on_roll, explanation in decisions():
        tables = section(explanation, "Outcomes")
        equities = [analysis.no_double, analysis.double_take, 1]
        for table, equity in zip(tables, equities if on_roll else equities[1:] + equities[:1], strict=True):
            mwc = to_mwc(analysis.position, equity)
            expected = (equity if on_roll else -equity) * analysis.position.cube
            if mwc is not None:
                expected = 100 * (mwc if on_roll else 1 - mwc)
            *parts, total = (number(row[-1]) for row in table.rows)
            assert total == approx(expected, abs=0.051)
            assert sum(parts or [total]) == approx(total, abs=0.3)
            assert sum(number(row[1]) for row in table.rows if row[1]) == approx(100, abs=0.3)


def test_the_reason_is_short_and_mostly_a_count():
    real = [
        explanation.reason for analysis, _, explanation in decisions() if analysis.solver.endswith(".tsv")
    ]
    assert max(len(reason.split()) for reason in real) <= 60
    assert max(reason.count(". ") for reason in real if "rare kind" not in reason) <= 1
    assert sum("misses this one" in reason for reason in real) / len(real) < 0.1


def test_a_bluff_share_is_given_exactly_where_doubling_is_wrong():
    for analysis, _, explanation in decisions():
        mentioned = any("bluff" in paragraph.text for paragraph in figures(explanation, Paragraph))
        assert mentioned != analysis.action.doubles


def test_swapping_the_seats_changes_no_word():
    for analysis, on_roll, explanation in explained()[::15]:
        turned = replace(analysis.position, bottom_on_roll=not analysis.position.bottom_on_roll)
        assert explain_cube(replace(analysis, position=turned), on_roll) == explanation


def test_the_taker_is_told_the_same_figures_as_the_doubler():
    for analysis in analyses("contact.tsv")[::5]:
        if analysis.double_take is not None:
            told = [
                sorted(re.findall(NUMBER, " ".join(halves(explain_cube(analysis, on_roll)))))
                for on_roll in (True, False)
            ]
            assert told[0] == told[1]


def test_the_score_map_has_every_short_score_money_and_the_real_one():
    analysis = next(each for each in analyses("contact.tsv") if each.position.score.away > 7)
    (score_map,) = figures(explain_cube(analysis), ScoreMap)
    assert len({cell.position.score for cell in score_map.cells}) == 36 + 2
    assert [cell for cell in score_map.cells if cell.method is not Method.ESTIMATE] == [analysis]


def test_woolseys_four_cube_is_explained_with_his_arithmetic():
    position = Position(OPENING_BOARD, Score(6, 3), 2, Owner.ROLLER)
    reason = explain_cube(estimate(position, Chances(0.65)), player_on_roll=False).reason
    assert reason == (
        "If you pass, you lead 3-away, 4-away (57% to win the match); a take risks 17% of the match to gain "
        "43%. With no use for the cube, you need 29% wins (21% for money) and have 35%: take."
    )


def test_the_automatic_redouble_is_named():
    analysis = bearoff.analyse(parse_position("XGID=-----BA------------b--a---:0:0:-1:00:2:5:0:7:10"))
    explanation = explain_cube(analysis)
    assert "straight back on 4" in " ".join(halves(explanation))
    assert "Double, take, redouble to 4" in [table.title for table in figures(explanation, Table)]


def test_a_redouble_that_would_come_after_the_deciding_roll_is_not_counted():
    analysis = bearoff.analyse(Position(Board(side({2: 1, 6: 1}), side({1: 1})), Score(2, 5)))
    reason = explain_cube(analysis, player_on_roll=False).reason
    assert "a take risks 16% of the match to gain 24%" in reason
    assert "no real chance to redouble" in reason


def test_on_the_last_roll_there_is_nothing_to_wait_for():
    analysis = bearoff.analyse(Position(Board(side({2: 1, 5: 1}), side({1: 1})), None))
    assert explain_cube(analysis).reason.endswith(
        "no later double to wait for, so you need 50% wins and have 53%: double."
    )


@pytest.mark.parametrize(
    ("no_double", "double_take", "cause"), [(0.4, 0.45, "volatile"), (0.9, 0.8, "waiting is cheap")]
)
def test_where_the_model_misses_the_answer_the_reason_says_so(no_double, double_take, cause):
    chances = Chances(0.62 if cause == "volatile" else 0.75)
    analysis = CubeAnalysis(
        Position(OPENING_BOARD, None), chances, no_double, double_take, Method.ENGINE, "test"
    )
    reason = explain_cube(analysis).reason
    assert cause in reason
    assert " need " not in reason
