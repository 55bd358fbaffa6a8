from random import Random

import pytest

from tests.bridge.suits.holdings import random_holding, reference, solved
from tests.bridge.suits.reader import value_of_play, value_of_words
from trainer.bridge.suits.classify import motif_of
from trainer.bridge.suits.planning import best_line
from trainer.bridge.suits.playout import Declarer
from trainer.bridge.suits.rivals import rival_lines
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.summary import summarise
from trainer.bridge.suits.words import line_in_words


def words_for(solver, target):
    return line_in_words(solver, target, best_line(solver, target))


def check_words(solver, summary):
    """The words alone get the solver's number, or say that they do not; then the whole line gets it."""
    for target, line in summary.lines.items():
        words, value = summary.words[target], summary.values[target]
        assert value_of_words(solver, target, words) == value - line.left_out, (solver.holding, target, words)
        assert ("left out" in words) == bool(line.left_out)
        assert words.count(".") <= 3
        if line.left_out:
            assert value_of_play(solver, target, Declarer(solver, target, line.results, line.plan)) == value


def test_every_reference_figure_is_exact_and_is_what_the_words_achieve():
    incomplete = total = 0
    for holding, answers in reference().items():
        solver = Solver(holding)
        summary = summarise(solver)
        assert {target: summary.values[target] for target in summary.targets} == {
            target: chance for target, chance in answers.items() if target
        }
        assert float(summary.values[None]) == pytest.approx(answers[None], abs=1e-10)
        check_words(solver, summary)
        incomplete += sum(bool(line.left_out) for line in summary.lines.values())
        total += len(summary.lines)
    assert incomplete < 0.04 * total


def test_the_words_hold_for_odd_holdings_and_tight_vacant_places():
    rng = Random(4)
    for held in [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13] * 3:
        solver = Solver(random_holding(rng, held))
        check_words(solver, summarise(solver))


@pytest.mark.parametrize(
    ("north", "south", "vacant", "target", "words"),
    [
        ("AT86", "KJ94", (13, 13), 4, "Cash the ace, then finesse the jack."),
        ("QJ95", "A742", (13, 13), 4, "Run the queen, then run the jack."),
        ("KT6", "AJ9752", (13, 13), 6, "Cash the king and ace."),
        ("KT6", "AJ9752", (10, 13), 6, "Cash the king, then finesse the jack."),
        ("AJT", "432", (13, 13), 2, "Finesse the jack, then finesse the ten."),
        ("AQ876", "5432", (13, 13), 4, "Cash the ace, then lead towards the queen."),
    ],
)
def test_standard_combinations_read_as_in_the_books(north, south, vacant, target, words):
    assert words_for(solved(north, south, vacant), target) == words


@pytest.mark.parametrize(
    ("north", "south", "target", "words"),
    [
        ("AKQ", "432", None, "Sure tricks: no finesse or break is needed."),
        ("AJ9", "432", 1, "A sure trick: no finesse or break is needed."),
        ("765", "432", None, "There is no trick to be had."),
        ("AKQ65", "432", 5, "Play from the top: only the break matters."),
        ("9876", "5432", 1, "Keep leading the suit: only the break matters."),
        ("AKT54", "Q932", 5, "Cash the ace; the rest plays itself."),
        ("KQT432", "", 2, "Lead low; the rest plays itself."),
        ("K4", "32", 1, "Lead towards the king."),
    ],
)
def test_where_little_is_to_be_decided_the_words_say_so(north, south, target, words):
    assert words_for(solved(north, south), target) == words


def test_covering_second_hands_card_is_one_step_and_not_a_switch_for_each_card():
    assert words_for(solved("T9854", "A7"), None) == (
        "Lead low from North and cover cheaply, then cash the ace."
    )


def test_a_switch_is_named_only_where_the_plan_changes():
    assert words_for(solved("AKT96", "5432"), 5) == (
        "Cash the ace and king. If East drops the queen or jack on the first round, finesse the ten next."
    )


@pytest.mark.parametrize(
    ("hands", "target"), [(("AKT96", "5432"), 5), (("KJ95", "A32"), 3), (("AJ9", "432"), None)]
)
def test_a_rival_line_is_worth_exactly_what_its_words_achieve(hands, target):
    solver = solved(*hands)
    rivals = rival_lines(solver, target, best_line(solver, target), 4)
    assert rivals
    for rival in rivals:
        value = solver.layouts.value(rival.results)
        assert (
            value_of_words(solver, target, line_in_words(solver, target, rival))
            == value
            < solver.value(target)
        )


@pytest.mark.parametrize(
    ("north", "south", "target", "motif"),
    [
        ("AJ9752", "KT6", 6, "finesse-or-drop"),
        ("KQ5", "432", 2, "leading-towards"),
        ("AQT", "432", 2, "double-finesse"),
        ("AJ9", "432", 2, "deep-finesse"),
        ("AQ876", "5432", 4, "safety-play"),
        ("K54", "7632", 1, "ducking"),
        ("AKT96", "5432", 5, "restricted-choice"),
    ],
)
def test_the_motif_comes_from_the_line(north, south, target, motif):
    solver = solved(north, south)
    assert motif_of(solver, target, best_line(solver, target).plan) == motif
