"""The reference holdings, each solved once for all the tests that need it."""

from contextlib import suppress
from fractions import Fraction
from functools import cache

from tests.reference import rows
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, ConditionsError, Known
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.solver import Solver
from trainer.drills.suits.bank import classics
from trainer.drills.suits.listing import CLASSIC_SKILLS


@cache
def reference():
    """For each holding: the chance of each target, and under None the most tricks to be expected."""
    answers = {}
    for row in rows("suits.tsv"):
        vacant = int(row["vacant_west"]), int(row["vacant_east"])
        holding = Holding(row["north"].strip("-"), row["south"].strip("-"), vacant)
        answers.setdefault(holding, {None: float(row["max_expected_tricks"])})
        answers[holding][int(row["target"])] = Fraction(row["probability"])
    return answers


@cache
def solved(north, south, vacant=(13, 13), conditions=NO_CONDITIONS):
    return Solver(Holding(north, south, vacant), conditions)


def random_holding(rng, held):
    cards = rng.sample("AKQJT98765432", held)
    cut = rng.randint(0, held)
    west = rng.choice([13, 13, rng.randint(0, 13)])
    east = rng.choice([13, rng.randint(max(0, 13 - held - west), 13)])
    return Holding("".join(cards[:cut]), "".join(cards[cut:]), (west, east))


def stated_in(row):
    """The solver for a row of any reference file with conditions."""

    def count(column):
        return int(row[column]) if row.get(column, "").isdigit() else None

    west = Known(row.get("west_has", "").strip("-"), length=(count("west_min_length") or 0, 13))
    east = Known(row.get("east_has", "").strip("-"), points=(0, int(row.get("east_max_points", 10))))
    danger = row.get("danger_hand", "").strip("-")
    entries = count("entries_north"), count("entries_south")
    vacant = int(row.get("vacant_west", 13)), int(row.get("vacant_east", 13))
    conditions = Conditions(*entries, row["lead"], count("may_lose"), danger, west, east)
    return solved(row["north"].strip("-"), row["south"].strip("-"), vacant, conditions)


def random_conditions(rng, holding):
    """Any mixture that some deal fits."""

    def known():
        holds = rng.choice(holding.missing) if holding.missing and rng.random() < 0.15 else ""
        length = rng.choice([(0, 13)] * 8 + [(2, 13), (0, 2)])
        return Known(holds, length, rng.choice([(0, 10)] * 8 + [(0, 2), (2, 10)]))

    while True:
        north, south = (rng.choice([0, 0, 1, 2, None]) for _ in "NS")
        may_lose, danger = rng.choice([None, None, None, 0, 1]), rng.choice(["", "", "", "W", "E"])
        conditions = Conditions(north, south, rng.choice("NS"), may_lose, danger, known(), known())
        with suppress(ConditionsError):
            conditions.check(holding)
            return conditions


@cache
def line_of(solver, target):
    return best_line(solver, target)


@cache
def checked_goals():
    """Each solver and target of the reference holdings and the classics."""
    return [
        (solved(h.north, h.south, h.vacant), target)
        for h, answers in reference().items()
        for target in answers
        if target != 0
    ] + [(solved(key.holding.north, key.holding.south, (13, 13)), key.goal.target) for key in classic_keys()]


def classic_keys():
    return [key for skill in CLASSIC_SKILLS for keys in classics(skill.key) for key in keys]
