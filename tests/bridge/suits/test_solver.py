from fractions import Fraction
from random import Random

import pytest

from tests.bridge.suits import brute_force
from tests.bridge.suits.holdings import random_holding, reference, solved
from tests.reference import rows
from trainer.bridge.suits.comparison import best_against, cases, matchpoint_score
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.summary import summarise


def answers(holding):
    solver = Solver(holding)
    return [solver.value(tricks) for tricks in range(1, holding.rounds + 1)], solver.value(None)


@pytest.mark.parametrize("row", rows("hard-suits.tsv")[2:], ids=lambda row: f"{row['north']}-{row['south']}")
def test_alternating_spot_cards_are_solved_exactly(row):
    chances, expected = answers(Holding(row["north"], row["south"].strip("-")))
    assert chances == list(map(Fraction, row["chances"].split()))
    assert expected == Fraction(row["expected_tricks"])


@pytest.mark.parametrize(
    ("held", "count"), [(1, 4), (2, 8), (3, 10), (4, 8), (5, 3), (9, 4), (10, 4), (12, 3)]
)
def test_brute_force_agrees_on_random_holdings_and_vacant_places(held, count):
    rng = Random(held)
    for _ in range(count):
        holding = random_holding(rng, held)
        assert answers(holding) == brute_force.solve(holding.north, holding.south, holding.vacant), holding


@pytest.mark.parametrize("hands", [("AKT96", "5432"), ("AJ9752", "KT6")])
def test_telling_equal_cards_apart_gains_declarer_nothing(hands):
    assert answers(Holding(*hands)) == brute_force.solve(*hands, tell_equals_apart=True)


def test_declarer_cannot_read_the_defenders_cards():
    assert solved("AT86", "KJ94").value(4) == Fraction(243, 460)


def test_a_defender_with_no_vacant_places_holds_nothing():
    assert Solver(Holding("AQ", "32", (9, 0))).value(2) == 1
    assert Solver(Holding("AQ", "32", (0, 9))).value(2) == 0


def test_all_thirteen_cards_take_as_many_tricks_as_the_longer_hand():
    assert answers(Holding("AKQJT98765432", ""))[1] == 13
    assert answers(Holding("AQT8642", "KJ9753"))[1] == 7


def test_of_lines_equal_for_a_target_the_one_with_most_tricks_is_taken():
    solver = solved("AQ765", "432")
    for tricks in (1, 2):
        assert solver.layouts.value(solver.best_line(tricks)) == solver.value(None)
    safe = solved("KJ95", "A32")
    assert safe.layouts.value(safe.best_line(3)) < safe.value(None)


def test_out_of_time_the_finished_targets_are_still_exact():
    summary = summarise(Solver(Holding("KJ97", "53")), time_limit=-1)
    assert None in summary.unfinished
    assert (summary.values[3], summary.values[4]) == (Fraction(143, 16100), 0)
    assert not set(summary.unfinished) & set(summary.values)


def test_the_written_layouts_account_for_every_deal():
    solver = solved("KJ95", "A32", (8, 12))
    found = cases(solver.layouts, [solver.best_line(None)])
    assert sum(case.chance for case in found) == 1
    assert sum(case.chance * case.outcomes[0] for case in found) == solver.value(None)
    assert ("Qx", "Txxx") in [(case.west, case.east) for case in found]


def test_at_matchpoints_a_better_result_is_a_top_and_a_tie_is_half():
    solver = solved("AJ98", "K32")
    layouts = solver.layouts
    lines = [solver.best_line(target) for target in (None, 3, 4)]
    lines.append(best_against(solver, lines[0]))
    for line in lines:
        for field in lines:
            differences = [
                layouts.tricks(line, at) - layouts.tricks(field, at) for at in range(layouts.count)
            ]
            points = sum(
                weight * ((more >= 0) + (more > 0))
                for weight, more in zip(layouts.weights, differences, strict=True)
            )
            assert matchpoint_score(layouts, line, field) == Fraction(points, 2 * layouts.total)


def test_with_aj98_opposite_k32_every_line_can_be_beaten_at_matchpoints():
    solver = solved("AJ98", "K32")
    field = solver.best_line(None)
    for _ in range(4):
        counter = best_against(solver, field)
        assert matchpoint_score(solver.layouts, counter, field) > Fraction(1, 2)
        field = counter


def test_every_reference_figure_is_exact():
    for holding, answers in reference().items():
        solver = solved(holding.north, holding.south, holding.vacant)
        assert float(solver.value(None)) == pytest.approx(answers[None], abs=1e-10)
        assert all(solver.value(target) == chance for target, chance in answers.items() if target)
