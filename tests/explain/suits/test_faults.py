"""What is said against a worse line is checked by playing both lines' English against real cards."""

import re
from functools import cache
from random import Random

import pytest

from tests.bridge.suits.holdings import classic_keys, line_of, solved
from tests.bridge.suits.reader import CARDS, NAME
from tests.explain.suits.real_cards import WHO, Suit
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.motifs import Motif
from trainer.drills.contract import LEVELS
from trainer.drills.suits.bank import draw_key
from trainer.explain.suits.faults.fault import fault_of_line

OVER = {"West": "north", "East": "south"}


@cache
def faults():
    """For the rivals of every classic and of some banked problems: the cards, the rival and its fault."""
    rng = Random(1)
    drawn = [draw_key(motif, level, rng) for motif in Motif for level in LEVELS * 2]
    found = []
    for key in classic_keys() + [key for key in drawn if key.goal.target]:
        suit = Suit(key.solver, key.goal.target, key.best.words)
        for rival in key.lines[1:]:
            found.append(
                (suit, rival.words, fault_of_line(key.solver, key.goal.target, key.best.line, rival.line))
            )
    return found


def saying(pattern):
    found = [
        (suit, rival, each) for suit, rival, fault in faults() if (each := re.search(pattern, fault.words))
    ]
    assert found
    return [(suit, rival, *each.groups()) for suit, rival, each in found]


def deals_with(suit, who, holding):
    """Of "a bare king", "all four", "QJ doubleton" or "Qxx". Equal honours cannot be told apart."""
    if bare := re.fullmatch(r"a bare (\w+)", holding):
        return suit.short(who, "singleton", bare[1])
    if holding.startswith("all "):
        return suit.long(who, holding)
    ranks = holding.removesuffix(" doubleton").replace("10", "T")
    high = sorted(suit.layouts.group_of(14 - "AKQJT".index(rank)).card for rank in ranks.rstrip("x"))
    hands = {table: table.hand(who.lower()) for table in suit.weights}
    return {
        table
        for table, hand in hands.items()
        if len(hand) == len(ranks) and list(hand[len(hand) - len(high) :]) == high
    }


def test_every_rival_that_is_set_has_a_fault():
    assert all(fault for _, _, fault in faults())


def test_the_holding_supposed_is_one_that_the_worse_line_loses_and_the_best_one_wins():
    for suit, rival, who, holding in saying(rf"Suppose {WHO} has ([^:]*)(?<! left):"):
        assert deals_with(suit, who, holding) & suit.gains_on(rival), (suit.layouts.holding, rival)


def test_an_example_that_is_called_the_whole_loss_is():
    for suit, rival, fault in faults():
        example = re.search(rf"Suppose {WHO} has ([^:]*)(?<! left):", fault.words)
        if example and fault.names_every_loss:
            assert suit.gains_on(rival) <= deals_with(suit, *example.groups()), (suit.layouts.holding, rival)


def test_a_card_that_is_lost_to_lies_behind_the_finesse():
    for suit, rival, who, card in saying(rf"Suppose {WHO} has [^:]*: the ({NAME}) loses to"):
        is_run = f"run the {card}" in rival.lower().split(".")[0]
        assert (CARDS[card] in next(iter(suit.weights)).hand(OVER[who])) == is_run, (
            suit.layouts.holding,
            rival,
        )


def test_a_tenace_that_is_needed_sits_over_the_defender_named():
    found = saying(rf"need to keep the ([-\w]+) over {WHO}")
    found += [
        (*each[:2], each[3], each[2]) for each in saying(rf"Suppose {WHO} .* need the ([-\w]+) over him")
    ]
    for suit, _, tenace, who in found:
        assert set(tenace.replace("10", "T").split("-")) <= set(getattr(suit.layouts.holding, OVER[who]))


def test_a_hand_that_runs_out_of_leads_had_two_cards():
    for suit, _, hand in saying(r"first round.* leaves (North|South) only one card to lead"):
        assert len(getattr(suit.layouts.holding, hand.lower())) == 2


def test_a_line_that_plays_for_the_drop_wins_somewhere_against_a_short_holding():
    for suit, rival in saying(r"play(?:s|ing) for the (?:\w+ to )?drop"):
        assert any(min(len(table.west), len(table.east)) < 4 for table in suit.won_by(rival) - suit.wins)


def test_a_finesse_that_can_wait_is_taken_later():
    for suit, _ in saying("The finesse can wait|can be tried next"):
        assert re.search(r"[,;] .*(finesse|lead towards|run) the", suit.words), suit.words


def fault(north, south, target, rival, conditions=NO_CONDITIONS):
    solver = solved(north, south, conditions=conditions)
    best = line_of(solver, target)
    other = next(
        line for line in alternatives(solver, target, best, 8).rivals if line.brief.startswith(rival)
    )
    return fault_of_line(solver, target, best, other).words


@pytest.mark.parametrize(
    ("north", "south", "target", "rival", "words"),
    [
        (
            "AKJT4",
            "32",
            5,
            "Cash the ace, then finesse",
            "Suppose West has Qxxx: you must lead through him twice",
        ),
        ("AKJ9", "32", 3, "Cash the ace, then finesse the jack", "You may need to lead through West twice"),
        ("AJ876", "T5432", 4, "Cash the ace", "Suppose West has all three: the ace draws only a small card"),
        ("AT9852", "43", 4, "Cash the ace", "Suppose West has KQJx: the ace draws only a small card"),
        ("AJ543", "Q2", 4, "Cash the ace, then lead towards", "the ace bares the queen"),
        (
            "AQT",
            "5432",
            3,
            "Finesse the queen, then finesse",
            "Keep the ace and queen over him, one for each of his honours",
        ),
        ("AQT", "432", 2, "Cash the ace, then finesse the ten", "The ace should come last"),
        ("AKT96", "5432", 5, "Cash the ace and king", "ignores restricted choice"),
        ("KQ54", "J32", 3, "Lead towards the jack", "Suppose West has Ax: his ace captures the jack"),
        ("AQ65", "432", 2, "Finesse the queen", "a king that the ace and a duck would bring down"),
        ("AJ976", "Q5432", 5, "Finesse the jack", "if he covers the queen, his partner shows out"),
    ],
)
def test_standard_mistakes_have_the_fault_that_the_books_give(north, south, target, rival, words):
    assert words in fault(north, south, target, rival)


def test_a_guess_that_either_line_must_make_is_not_the_fault():
    """Each picks up KJx on one side. The finesse also loses to a bare jack."""
    assert "bare jack" in fault("AT765", "Q432", 4, "Finesse the ten")


def test_a_finesse_into_the_danger_hand_is_faulted_for_that():
    assert "West, the danger hand" in fault("K976", "AJ852", 3, "Finesse the jack", Conditions(danger="W"))


def test_a_play_that_leaves_a_guess_is_not_said_to_leave_no_chance():
    """After the ten loses to the jack, a finesse of the queen would still pick up KJx."""
    assert "leaves you to guess the king" in fault("AQ765", "T432", 4, "Lead towards the ten")


def test_the_ace_over_a_double_finesse_is_not_blamed_for_using_up_a_lead():
    words = fault("AJ9642", "53", None, "Cash the ace")
    assert "The ace should come last" in words


def test_a_lead_that_wins_its_own_guess_is_not_said_to_gain_nothing():
    """Running the jack picks up Qx with East, and only a bare queen makes it the worse play."""
    assert fault("JT765", "K432", 4, "Run the jack").count("If the queen is bare") == 1


def test_a_led_honour_that_crashes_its_equal_is_faulted_for_that():
    assert "the jack and the eight on one trick" in fault("J9432", "AT8", None, "Run the jack")


def test_a_finesse_that_fails_is_not_put_down_to_the_crash_of_its_equal():
    words = fault("J932", "AK8", 3, "Cash the ace, then run the nine")
    assert "loses to his ten" in words
    assert "on one trick" not in words
