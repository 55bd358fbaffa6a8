"""The back of one fact card should not answer the next."""

import re
from itertools import pairwise
from random import Random

import pytest

from trainer.drills.catalogue import drill_for, listing_for
from trainer.drills.solvers import Solvers
from trainer.practice.record import Record
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.worker.supply import Supply

SOLVERS = Solvers(bank_only=True)


def card(key, skill):
    drill = drill_for(key)
    problem = drill.make(skill, 1, Random(1), SOLVERS)
    answer = drill.best_answer(problem, [], SOLVERS)
    return answer, drill.explain(problem, [answer], SOLVERS)


def test_a_break_card_names_every_break_whose_answer_is_on_its_back():
    listing = listing_for("suit-break")
    cards = {skill.key: card(listing.key, skill.key) for skill in listing.skills}
    for skill, (_, back) in cards.items():
        rows = {(row[0].replace("–", "-"), cell) for row in back.sections[0].figures[-1].rows for cell in row}
        shown = {other for other, (answer, _) in cards.items() if (other[:3], f"{answer}%") in rows}
        assert skill in shown
        assert shown <= {other for _, other in listing.back_shows(skill)}


@pytest.mark.parametrize("key", ["take-point", "gammon-value"])
def test_a_score_card_names_every_score_in_its_table(key):
    listing = listing_for(key)
    for skill in listing.skills:
        (table,) = [f for f in card(key, skill.key)[1].sections[0].figures if hasattr(f, "rows")]
        cube = re.search(r"cube\d.*", skill.key)[0]
        shown = {f"{row[0]}-{header[2:]}-{cube}" for row in table.rows for header in table.headers[1:]}
        named = {other for drill, other in listing.back_shows(skill.key) if drill == key}
        assert shown & {each.key for each in listing.skills} <= named


def test_a_reference_card_names_every_card_in_its_table():
    listing = listing_for("reference")
    tables = {each.key: card(listing.key, each.key)[1].sections[0].figures[0] for each in listing.skills}
    for skill, table in tables.items():
        shown = {other for other, own in tables.items() if own.rows == table.rows}
        assert len(shown) == len(table.rows)
        assert shown <= {other for _, other in listing.back_shows(skill)}


@pytest.mark.parametrize(
    "plan", [{"mode": Mode.FLASHCARDS}, {"drills": ("suit-break",)}, {"drills": ("match-equity",)}]
)
def test_no_card_follows_one_that_gives_it_away(home, plan):
    asked = []
    with Record.open(home, rng=Random(1)) as record:
        session = record.start(Plan(problems=10, **plan), Supply(None, Random(1)))
        while turn := session.next():
            asked.append((turn.drill.key, turn.problem.skill))
            while turn.grade is None:
                turn = session.answer(turn.drill.best_answer(turn.problem, turn.answers, SOLVERS))
    assert len(asked) == 10
    for (drill, skill), following in pairwise(asked):
        assert following not in set(listing_for(drill).back_shows(skill))
