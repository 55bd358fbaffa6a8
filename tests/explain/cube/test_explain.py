"""The explanation is read back as a player would read it, and held against the key."""

import re
from dataclasses import replace
from functools import cache
from random import Random

from pytest import approx

from tests.reference.analyses import analyses
from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Action, Chances, Method
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.position import OPENING_BOARD, Owner, Position, Score
from trainer.backgammon.race import Race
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
    real = [*analyses("contact.tsv")[::3], *analyses("bearoff.tsv")[::3]]
    sides = [(analysis, on_roll) for analysis in real for on_roll in (True, False)]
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


def number(cell):
    return float(cell.replace("−", "-").removesuffix("%"))


def test_every_action_is_among_the_cases():
    assert {analysis.action for analysis, _, _ in explained()} == set(Action)


def test_the_steps_to_the_take_point_follow_from_each_other_and_end_at_the_reasons_figure():
    for analysis, _, explanation in decisions():
        steps = [table for table in figures(explanation, Table) if "step by step" in table.title]
        need = re.search(rf"need {NUMBER}%", explanation.reason)
        assert bool(steps) == bool(need) or analysis.beaver or "Too good" in explanation.reason
        if need:
            passed, lost, won, *needs = (number(row[-1]) for row in steps[0].rows)
            assert needs[-1] == approx(float(need[1]), abs=0.551)
            assert 100 * (passed - lost) / (won - lost) == approx(needs[0], abs=0.1 + 11 / (won - lost))


def test_the_window_has_the_position_in_the_zone_of_the_key():
    for analysis, _, explanation in decisions():
        board = analysis.position.board
        if not board.has_contact and Race(board).counts_rolls:
            assert not figures(explanation, DoublingWindow)
            continue
        (window,) = figures(explanation, DoublingWindow)
        edges = [edge for zone in window.zones for edge in (zone.start, zone.end)]
        assert edges == sorted(edges)
        if 0 < window.chance < 1:
            label = next(zone.label for zone in window.zones if zone.start <= window.chance <= zone.end)
            assert analysis.action.label(analysis.position.cube > 1).startswith(label)


def test_each_table_of_outcomes_adds_up_to_the_solvers_figure():
    for analysis, on_roll, explanation in decisions():
        tables = section(explanation, "Window")[-3:]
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


def test_a_bluff_share_is_given_exactly_where_doubling_is_wrong():
    for analysis, _, explanation in decisions():
        mentioned = any("bluff" in paragraph.text for paragraph in figures(explanation, Paragraph))
        assert mentioned != analysis.action.doubles


def test_swapping_the_seats_changes_no_word():
    for analysis, on_roll, explanation in explained()[::15]:
        turned = replace(analysis.position, bottom_on_roll=not analysis.position.bottom_on_roll)
        assert explain_cube(replace(analysis, position=turned), on_roll) == explanation


def test_the_score_map_has_every_short_score_money_and_the_real_one_with_either_cube():
    analysis = next(each for each in analyses("contact.tsv") if each.position.score.away > 7)
    (score_map,) = figures(explain_cube(analysis), ScoreMap)
    for owner in (Owner.CENTRE, Owner.ROLLER):
        positions = score_map.positions(owner)
        assert len({position.score for position in positions}) == 36 + 2
        assert {position.owner for position in positions} == {owner}
        assert (analysis.position in positions) == (owner is analysis.position.owner)


def test_the_automatic_redouble_is_in_the_outcomes():
    analysis = bearoff.analyse(parse_position("XGID=-----BA------------b--a---:0:0:-1:00:2:5:0:7:10"))
    assert "Double, take, redouble to 4" in [table.title for table in figures(explain_cube(analysis), Table)]
