"""Lines under conditions, read by a player who keeps count of his entries."""

from random import Random

import pytest

from tests.bridge.suits.holdings import random_conditions, random_holding, solved, stated_in
from tests.bridge.suits.reader import value_of_words
from tests.reference import rows
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.solver import Solver


def read_literally(solver, target, words):
    return value_of_words(solver.layouts, target, words, conditions=solver.conditions)


@pytest.mark.parametrize("name", ["entries.tsv", "losers.tsv", "marked.tsv"])
def test_the_words_of_reference_lines_give_their_figures(name):
    for row in rows(name)[::3]:
        solver, target = stated_in(row), int(row["target"])
        assert read_literally(solver, target, best_line(solver, target).words) == solver.value(target), row


def test_the_words_give_the_figure_under_any_mixture_of_conditions():
    rng = Random(16)
    for _ in range(40):
        holding = random_holding(rng, rng.choice([8, 9, 10]))
        solver = Solver(holding, random_conditions(rng, holding))
        target = rng.choice([None, rng.randint(1, holding.rounds)])
        words = best_line(solver, target).words
        assert read_literally(solver, target, words) == solver.value(target), (holding, solver.conditions)


@pytest.mark.parametrize(
    ("north", "south", "entries", "target", "said"),
    [
        ("AKQ54", "32", (0, None), 4, "Duck a round"),
        ("AQJ", "432", (None, 1), 3, "cross back to South and finesse the jack"),
        ("AQT54", "KJ", (0, None), 5, "lead the jack and overtake with the ace"),
        ("AQT2", "J93", (None, 0), 4, "Run the nine"),
        ("AKQ54", "T963", (0, None), 5, "(unblock the"),
    ],
)
def test_a_line_says_what_the_entries_call_for(north, south, entries, target, said):
    assert said in best_line(solved(north, south, conditions=Conditions(*entries)), target).words


def test_a_reader_without_the_entry_cannot_repeat_the_finesse():
    solver = solved("AQJ", "432", conditions=Conditions(south_entries=0))
    assert read_literally(solver, 3, "Finesse the queen, then finesse the jack.") == 0
