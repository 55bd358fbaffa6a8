from fractions import Fraction
from functools import cache, reduce
from operator import or_
from random import Random

import pytest

from tests.bridge.suits.holdings import random_conditions, random_holding, solved
from trainer.bridge.suits.cards import NO_CARD, card_of
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.defence import defend
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.lines.playout import Declarer
from trainer.bridge.suits.pricing import Play
from trainer.bridge.suits.solver import Solver


def value_of_play(solver, target, declarer):
    """The declarer plays every card; each layout counts for the fewest tricks that any defence allows."""
    layouts = solver.layouts

    @cache
    def lost(moment):
        turn = moment.turn
        if turn.is_over or turn.won == target:
            return turn.layouts * (layouts.one_layout ^ layouts.up_to[turn.won])
        if turn.is_declarers:
            return lost(declarer.play(moment)[1])
        return reduce(or_, (lost(declarer.see(moment, card)) for card in turn.legal_cards()))

    return layouts.value(solver.wanted(target) & ~lost(declarer.start))


def play(solver, target, ranks):
    """The cards in order of play, with a dash for a defender who shows out."""
    state = Play.begin(solver, target, solver.best_line(target))
    for rank in ranks.replace(" ", ""):
        card = NO_CARD if rank == "-" else card_of(rank)
        is_defenders = card and not state.turn.is_declarers
        state = state.after(solver.layouts.group_of(card).card if is_defenders else card)
    return state


def percent(state):
    return round(100 * float(state.value), 2)


def test_after_an_honour_falls_the_finesse_beats_the_drop():
    solver = solved("AKT96", "5432")
    assert percent(play(solver, 5, "AQ27 38T")) == 46.35
    assert percent(play(solver, 5, "AQ27 38K")) == 40.70


def test_with_nine_cards_the_drop_beats_the_finesse():
    solver = solved("AJ9752", "KT6")
    assert percent(play(solver, 6, "K324 68A")) == 57.91
    finesse = play(solver, 6, "K324 68J")
    assert percent(finesse) == 56.78
    assert not finesse.is_dominated()


def test_ignoring_a_marked_finesse_gains_in_no_layout():
    solver = solved("AKQT9", "432")
    ignored = play(solver, 5, "A-25 K-36 Q-47 T")
    assert ignored.value < solver.value(5)
    assert ignored.is_dominated()


@pytest.mark.parametrize(
    ("lengths", "conditions"), [((4, 8, 9), lambda *_: Conditions()), ((8, 9, 10), random_conditions)]
)
def test_costs_add_up_to_what_the_line_as_played_loses_against_best_defence(lengths, conditions):
    rng = Random(7)
    for _ in range(25):
        holding = random_holding(rng, rng.choice(lengths))
        solver = Solver(holding, conditions(rng, holding))
        target = rng.choice([None, rng.randint(1, solver.holding.rounds)])
        layout = rng.choice(solver.layouts.all_possible())
        state, costs, chosen = Play.begin(solver, target, solver.best_line(target)), [], {}
        while not state.turn.is_over:
            turn = state.turn
            card = rng.choice(turn.legal_cards()) if turn.is_declarers else defend(solver, turn, layout)
            after = state.after(card)
            if turn.is_declarers:
                chosen[turn] = card
                costs.append(state.value - after.value)
            state = after
        achieved = value_of_play(solver, target, Declarer(solver, target, state.results, chosen=chosen))
        assert min(costs) >= 0
        assert sum(costs) == solver.value(target) - achieved


def test_a_defender_false_cards_to_give_declarer_a_losing_option():
    """From J-9-x-x only the nine lets declarer think that the other defender may be long."""
    solver = solved("AQ83", "KT72")
    turn = play(solver, 4, "A").turn
    assert defend(solver, turn, solver.layouts.layout_of("4")) == card_of("9")


@pytest.mark.parametrize(("hands", "target"), [(("QJ95", "A742"), 4), (("AJ9", "432"), None)])
def test_a_replay_takes_the_tricks_that_the_line_promises(hands, target):
    solver = solved(*hands)
    line, layouts = best_line(solver, target), solver.layouts
    declarer = Declarer(solver, target, line.results, line.plan)
    total = Fraction(0)
    for layout in layouts.all_possible():
        cards = declarer.against_best_defence(layout)
        tricks = sum(
            max(cards[at], cards[at + 2]) > max(cards[at + 1], cards[at + 3])
            for at in range(0, len(cards), 4)
        )
        total += Fraction(layouts.weights[layout], layouts.total) * (
            tricks if target is None else tricks >= target
        )
    assert total == solver.value(target)


def test_a_defender_holds_up_his_ace_until_the_short_hand_has_no_card_left():
    solver = solved("KQJT9", "32", conditions=Conditions(north_entries=0))
    layout, turn, ace = solver.layouts.layout_of("876"), solver.start, card_of("A")
    played = []
    for lead, honour in ("29", "T3"):
        for rank in (lead, None, honour, None):
            played.append(card_of(rank) if rank else defend(solver, turn, layout))
            turn = turn.after(played[-1])
    assert played.index(ace) > 3
    assert (turn.won, turn.is_over) == (1, True)
