from fractions import Fraction
from random import Random

import pytest

from tests.bridge.suits.class_reader import LETTERS, deals, describes
from tests.bridge.suits.holdings import checked_goals, line_of, random_holding, solved
from trainer.bridge.suits.classes.when import RARE_CASES, when_it_gains, when_it_works
from trainer.bridge.suits.conditions import Conditions, Known
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.solver import Solver


def check_classes(layouts, when, is_member):
    """The words hold no deal outside the set, each has its stated chance, and what is left is rare."""
    ranks = {card: letter for letter, card in LETTERS.items()}
    chances, rest = [Fraction(0)] * len(when.parts), Fraction(0)
    for west, east, chance in deals(layouts.holding):
        classes = (
            n
            for n, part in enumerate(when.parts)
            if part.words != RARE_CASES and describes(part.words, west, east)
        )
        place = next(classes, None)
        is_in_set = is_member(layouts.layout_of("".join(ranks[card] for card in west)))
        assert is_in_set or place is None, (layouts.holding, when, west)
        if place is not None:
            chances[place] += chance
        elif is_in_set:
            rest += chance
    if when.parts[-1].words == RARE_CASES:
        assert rest < min(Fraction(2, 100), (sum(chances) + rest) / 4)
        chances[-1], rest = rest, 0
    assert not rest, (layouts.holding, when)
    assert [part.chance for part in when.parts] == pytest.approx(chances, abs=1e-12)
    assert sum(part.words != RARE_CASES for part in when.parts) <= 3


def check_chief_classes(layouts, when, is_member):
    """Each class lies within the set but for freaks. "Mainly" is two thirds of the set or more."""
    ranks = {card: letter for letter, card in LETTERS.items()}
    whole, inside, outside = 0, 0, 0
    for west, east, chance in deals(layouts.holding):
        is_in_set = is_member(layouts.layout_of("".join(ranks[card] for card in west)))
        is_named = any(describes(part.words, west, east) for part in when.parts)
        whole += chance * is_in_set
        inside += chance * (is_in_set and is_named)
        outside += chance * (is_named and not is_in_set)
    assert outside <= 0.12 * (inside + outside)
    assert inside >= whole * (0.88 if when.is_rough else 2 / 3) - 1e-9
    assert sum(part.chance for part in when.parts) == pytest.approx(whole if when.is_rough else inside)


def check_goal(solver, target):
    layouts, results = solver.layouts, line_of(solver, target).results
    if when := when_it_works(layouts, results, target):
        check_classes(layouts, when, lambda layout: bool(layouts.tricks(results, layout)) != when.fails)
    return when


def test_nine_goals_in_ten_are_said_in_classes_that_read_back_into_the_same_deals():
    goals = [(solver, target) for solver, target in checked_goals() if target and solver.value(target) < 1]
    said = [check_goal(solver, target) for solver, target in goals]
    assert sum(map(bool, said)) >= 0.9 * len(goals)


def test_the_classes_hold_for_odd_holdings_and_tight_vacant_places():
    rng = Random(5)
    for held in [5, 6, 7, 8, 9, 10, 11, 12, 13] * 2:
        solver = Solver(random_holding(rng, held))
        for target in range(1, solver.holding.rounds + 1):
            if solver.value(target):
                check_goal(solver, target)


@pytest.mark.parametrize(
    ("hands", "target"), [(("AKT96", "5432"), 5), (("KJ95", "A32"), 3), (("AJ9", "432"), None)]
)
def test_where_a_line_gains_on_a_rival_reads_back_into_the_same_deals(hands, target):
    solver = solved(*hands)
    layouts, best = solver.layouts, line_of(solver, target)
    rivals = alternatives(solver, target, best, 3).rivals
    told = [(each, when) for each in rivals if (when := when_it_gains(layouts, best.results, each.results))]
    assert told
    for rival, when in told:
        (check_chief_classes if when.share < 1 or when.is_rough else check_classes)(
            layouts,
            when,
            lambda layout, rival=rival: (
                layouts.tricks(best.results, layout) > layouts.tricks(rival.results, layout)
            ),
        )


@pytest.mark.parametrize(
    ("north", "south", "target", "words"),
    [
        ("AQ", "32", 2, "It works when West has the king (50%)."),
        ("AJT", "432", 2, "It works when West has the king, the queen or both (76%)."),
        (
            "KQ954",
            "A32",
            5,
            "It works when the suit breaks 3-2 (67.8%) or when East has a singleton jack or ten (5.7%).",
        ),
        ("AKT96", "5432", 4, "It fails only when East has all four (4.8%)."),
        ("AKQ", "432", 3, "It works however the cards lie."),
    ],
)
def test_standard_combinations_work_when_the_books_say(north, south, target, words):
    assert check_goal(solved(north, south), target).sentence() == words


def test_a_card_beside_a_marked_one_is_never_said_to_be_singleton():
    solver = solved("QT7", "A82", conditions=Conditions(east=Known(holds="K")))
    best = line_of(solver, 2)
    gains = [
        when_it_gains(solver.layouts, each.results, best.results)
        for each in alternatives(solver, 2, best, 3).rivals
    ]
    said = [part.words for when in gains if when for part in when.parts]
    assert "East has KJ doubleton" in said
    assert not any(words.startswith("East") and "singleton" in words for words in said)
