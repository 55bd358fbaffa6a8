"""The reference holdings, each solved once for all the tests that need it."""

from fractions import Fraction
from functools import cache

from tests.reference import rows
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.solver import Solver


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
def solved(north, south, vacant=(13, 13)):
    return Solver(Holding(north, south, vacant))


def random_holding(rng, held):
    cards = rng.sample("AKQJT98765432", held)
    cut = rng.randint(0, held)
    west = rng.choice([13, 13, rng.randint(0, 13)])
    east = rng.choice([13, rng.randint(max(0, 13 - held - west), 13)])
    return Holding("".join(cards[:cut]), "".join(cards[cut:]), (west, east))
