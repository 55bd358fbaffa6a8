from fractions import Fraction
from random import Random

import pytest

from tests.bridge.suits import brute_force
from tests.bridge.suits.holdings import random_conditions, random_holding, stated_in
from tests.reference import rows
from trainer.bridge.suits.conditions import Conditions, ConditionsError, Known, parse_known
from trainer.bridge.suits.contract import best_for_imps, best_for_score, imps, parse_contract
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.layouts import Payoff
from trainer.bridge.suits.solver import MOST_TRICKS, Solver


@pytest.mark.parametrize("name", ["entries.tsv", "losers.tsv", "marked.tsv"])
def test_every_reference_chance_is_met_exactly(name):
    for row in rows(name):
        solver = stated_in(row)
        assert solver.value(int(row["target"])) == Fraction(row["probability"]), row
        if "max_expected_tricks" in row:
            assert solver.value(MOST_TRICKS) == pytest.approx(float(row["max_expected_tricks"]), abs=1e-9)


def test_every_reference_score_is_met_exactly():
    for row in rows("imps.tsv"):
        solver = stated_in(row)
        contract = parse_contract(row["contract"], int(row["tricks_needed"]), row["vulnerable"] == "yes")
        assert best_for_score(solver, contract).mean == Fraction(row["best_mean_score"]), row
        assert best_for_imps(solver, contract).mean == Fraction(row["imps_gained_over_safest_line"]), row
        swings = [imps(contract.score(tricks) - contract.score(contract.need)) for tricks in range(14)]
        payoff = Payoff(solver.layouts, lambda _, tricks, swings=swings: swings[tricks])
        best = payoff.value(solver.best_paying(payoff))
        assert best == Fraction(row["best_mean_imps_against_making_exactly"]), row


def test_small_cases_agree_with_brute_force_under_any_conditions():
    rng = Random(16)
    for _ in range(12):
        holding = random_holding(rng, rng.choice([9, 10, 10]))
        conditions = random_conditions(rng, holding)
        solver = Solver(holding, conditions)
        chances = [solver.value(tricks) for tricks in range(1, holding.rounds + 1)]
        expected = brute_force.solve(holding.north, holding.south, holding.vacant, conditions=conditions)
        assert (chances, solver.value(MOST_TRICKS)) == expected, (holding, conditions)


def test_with_no_entry_the_spot_cards_decide_whether_a_suit_is_blocked():
    no_entry = Conditions(north_entries=0)
    assert round(float(Solver(Holding("AKQ32", "7654"), no_entry).value(5)), 4) == 0.4070
    assert round(float(Solver(Holding("AKQ76", "5432"), no_entry).value(5)), 4) == 0.9043


@pytest.mark.parametrize(
    ("contract", "vulnerable", "over", "score"),
    [
        ("3NT", False, 1, 430),
        ("2♠", True, -2, -200),
        ("2SX", False, 1, 570),
        ("1CXX", True, 1, 630),
        ("4HX", False, -4, -800),
        ("4hx", True, -3, -800),
        ("3nxx", False, -2, -600),
        ("6D", True, 0, 1370),
        ("7NTXX", True, 0, 2980),
    ],
)
def test_a_contract_scores_as_the_laws_of_duplicate_say(contract, vulnerable, over, score):
    assert parse_contract(contract, 5, vulnerable).score(5 + over) == score


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        (Conditions(west=Known("K"), east=Known("K")), "the king is placed twice, with West and East"),
        (Conditions(east=Known("Q")), "the queen is placed twice, with North and East"),
        (
            Conditions(west=Known("K", length=(4, 13)), east=Known(length=(4, 13))),
            r"fits: West has at least 4 cards in the suit and East has at least 4 cards.*\(7 cards",
        ),
        (
            Conditions(east=Known("K", points=(0, 2))),
            "East has the king and East has at most 2 points in the suit",
        ),
        (Conditions(west=Known(points=(5, 10))), r"West has at least 5 points.*KJT9876 \(7 cards, 4 points"),
    ],
)
def test_contradictory_conditions_are_refused_with_their_cause(conditions, cause):
    with pytest.raises(ConditionsError, match=cause):
        Solver(Holding("AQ2", "543"), conditions)


def test_a_length_must_fit_the_vacant_places():
    with pytest.raises(ConditionsError, match="at least 4 cards in the suit and West has 3 vacant places"):
        Solver(Holding("AQ2", "543", (3, 13)), Conditions(west=Known(length=(4, 13))))


def test_a_suit_that_cannot_be_led_is_refused():
    with pytest.raises(ConditionsError, match="South is on lead with a void, and North has no entry"):
        Solver(Holding("AKQ", ""), Conditions(north_entries=0))


def test_a_goal_that_no_line_reaches_names_what_is_in_the_way():
    with pytest.raises(ConditionsError, match=r"3 tricks with AQ32 opposite 654 \(You can.*the most is 2"):
        Solver(Holding("AQ32", "654"), Conditions(may_lose=0)).require(3)
    with pytest.raises(ConditionsError, match="4 tricks with AQ32 opposite 654: the most is 3"):
        Solver(
            Holding("AQ32", "654"),
        ).require(4)


def test_what_is_known_is_read_as_players_type_it():
    assert parse_known("10, d", " 4 + ", "0–3", "de") == Known("QT", (4, 13), (0, 3))
    assert parse_known("", "2", "") == Known(length=(2, 2))
    for bad in ({"holds": "Kx"}, {"length": "5-3"}, {"length": "long"}, {"points": "11+"}):
        with pytest.raises(ConditionsError):
            parse_known(**bad)


def test_turning_the_table_round_changes_no_chance():
    rng = Random(3)
    for _ in range(10):
        holding = random_holding(rng, 8)
        conditions = random_conditions(rng, holding)
        assert Conditions.from_json(conditions.to_json()) == conditions
        turned = Solver(Holding(holding.south, holding.north, holding.vacant[::-1]), conditions.mirrored())
        assert turned.value(MOST_TRICKS) == Solver(holding, conditions).value(MOST_TRICKS)
