import re
from random import Random

import pytest

from tests.bridge.suits.holdings import checked_goals, line_of, random_holding, solved
from tests.bridge.suits.reader import value_of_words
from trainer.bridge.suits.conditions import Conditions, Known
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.lines.classify import motif_of
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.solver import Solver


def without_the_last_condition(words):
    """None if there is no condition on the defenders' cards or on the fate of a finesse."""
    if "\n" in words:
        rows = words.split("\n")
        last = max(place for place, row in enumerate(rows) if row.lstrip().startswith("If"))
        return "\n".join(rows[:last] + rows[last + 1 :])
    words = re.sub(r" If [^.]* shows out[^.]*\.$", "", words)
    if not (starts := list(re.finditer(r"(\. If|; if| \(if) ", words))):
        return None
    before, after = words[: starts[-1].start()], words[starts[-1].end() :]
    if "(" in starts[-1][0]:
        return before + after[after.rindex(")") + 1 :]
    _, _, otherwise = after.partition("; otherwise ")
    return f"{before}, then {otherwise}" if otherwise else f"{before}."


def test_the_english_of_every_reference_line_and_classic_gives_the_solvers_figure():
    for solver, target in checked_goals():
        words = line_of(solver, target).words
        assert value_of_words(solver.layouts, target, words) == solver.value(target), (solver.holding, words)


def test_removing_the_last_condition_lowers_the_figure():
    shortened = 0
    for solver, target in checked_goals():
        words = line_of(solver, target).words
        if shorter := without_the_last_condition(words):
            shortened += 1
            assert value_of_words(solver.layouts, target, shorter) < solver.value(target), (words, shorter)
    assert shortened > 50


def test_a_show_out_is_mentioned_only_where_a_player_who_ignored_it_would_lose():
    """The third rule makes such a sentence needless, so this reader is not told that rule."""
    mentions = [goal for goal in checked_goals() if "shows out" in line_of(*goal).words]
    assert mentions
    for solver, target in mentions:
        words = re.sub(r" If [^.]* shows out[^.]*\.$", "", line_of(solver, target).words)
        assert value_of_words(solver.layouts, target, words, notices_show_outs=False) < solver.value(target)


def test_the_reader_loses_where_a_step_names_a_card_already_played():
    layouts = solved("9632", "AJ4").layouts
    repeated = value_of_words(layouts, 2, "Finesse the jack, then lead towards the jack.")
    assert repeated < value_of_words(layouts, 2, "Finesse the jack.") / 2


def test_the_words_hold_for_odd_holdings_and_tight_vacant_places():
    rng = Random(4)
    for held in [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13] * 2:
        solver = Solver(random_holding(rng, held))
        for target in [*range(1, solver.holding.rounds + 1), None]:
            assert value_of_words(solver.layouts, target, line_of(solver, target).words) == solver.value(
                target
            )


@pytest.mark.parametrize(
    ("north", "south", "target", "words"),
    [
        (
            "KQ954",
            "A32",
            5,
            "Cash the ace, then the king. If East shows out on the second round, finesse the nine.",
        ),
        ("AT86", "KJ94", 4, "Cash the ace, then finesse the jack."),
        ("QJ95", "A742", 4, "Run the queen, then run the jack."),
        ("AJT", "432", 2, "Finesse the jack, then finesse the ten."),
        ("KJ5", "432", 1, "Finesse the jack; if it loses, lead towards the king."),
        ("AQ876", "5432", 4, "Cash the ace, then lead towards the queen."),
        ("AKJ76", "5432", 5, "Cash the ace and king."),
        ("AKJ5", "432", 3, "Cash the ace and king, then lead towards the jack."),
        ("K4", "32", 1, "Lead towards the king."),
        ("AKQ", "432", None, "Play from the top."),
        ("765", "432", None, "There is no trick to be had."),
        (
            "AKT96",
            "5432",
            5,
            "Cash the ace. If East drops the queen or jack, finesse the ten; otherwise cash the king.",
        ),
        (
            "K986",
            "AQ4",
            4,
            "Cash the ace and queen. If East has dropped the jack or ten, finesse the nine; "
            "otherwise play from the top.",
        ),
    ],
)
def test_standard_combinations_read_as_in_the_books(north, south, target, words):
    assert line_of(solved(north, south), target).words == words


def test_a_line_that_prose_cannot_hold_is_an_indented_tree():
    first, *rows = line_of(solved("J92", "A743"), 2).words.split("\n")
    assert first == "Finesse the nine."
    assert all(re.match(r"(    )+(If|Otherwise)", row) for row in rows)


@pytest.mark.parametrize(
    ("hands", "target"), [(("AKT96", "5432"), 5), (("KJ95", "A32"), 3), (("AJ9", "432"), None)]
)
def test_a_rival_line_is_worth_exactly_what_its_words_achieve(hands, target):
    solver = solved(*hands)
    rivals = alternatives(solver, target, line_of(solver, target), 4).rivals
    assert rivals
    for rival in rivals:
        value = solver.layouts.value(rival.results)
        assert value_of_words(solver.layouts, target, rival.words) == value < solver.value(target)


@pytest.mark.parametrize(
    ("hands", "target", "words"),
    [
        (("AKT96", "5432"), 5, "Cash the ace and king."),
        (("AQ876", "5432"), 4, "Finesse the queen."),
        (("AKQT", "432"), 4, "Cash the ace and king, then finesse the ten."),
        (("AJ54", "K32"), 3, "Cash the king, then finesse the jack."),
    ],
)
def test_the_chief_rival_is_the_line_that_a_player_would_try(hands, target, words):
    solver = solved(*hands)
    assert alternatives(solver, target, line_of(solver, target), 3).rivals[0].words == words


def test_a_rival_names_a_chosen_play_even_where_it_cannot_succeed():
    conditions = Conditions(west=Known(holds="K"))
    solver = Solver(Holding("QT42", "A7653"), conditions)
    values = {
        rival.words: solver.layouts.value(rival.results)
        for rival in alternatives(solver, 4, best_line(solver, 4), 6).rivals
    }
    assert "Finesse the ten; if it loses, lead towards the queen." in values
    assert all(value_of_words(solver.layouts, 4, words) == value for words, value in values.items())


def test_a_two_way_finesse_is_as_good_the_other_way():
    solver = solved("AT86", "KJ94")
    (other_way,) = alternatives(solver, 4, line_of(solver, 4), 1).equals
    assert other_way.words.startswith("Cash the king, then")
    assert value_of_words(solver.layouts, 4, other_way.words) == solver.value(4)


def test_a_plan_comes_back_whole_from_its_json():
    plan = line_of(solved("J92", "A743"), 2).plan
    assert Plan.from_json(plan.to_json()) == plan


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
    assert motif_of(solver, target, line_of(solver, target).plan) == motif
