"""What a count or the scoring is said to do to the play."""

import re
from dataclasses import replace
from math import comb

from tests.drills.suits.test_suit_drills import SOLVERS, played_out
from trainer.bridge.suits.conditions import Conditions, Known
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import Solver
from trainer.drills.contract import LEVELS
from trainer.drills.suits.analyse import problem_for
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import banked, key_in
from trainer.drills.suits.clues import idle_clue, scoring
from trainer.drills.suits.explain import background, why_it_works
from trainer.explain.suits.goal import Goal


def counted(north, south, target, vacant):
    return problem_for(SOLVERS, Holding(north, south, vacant), Goal(target))


def lie(west, east, vacant):
    """The chance of one layout, with so many cards in each hand."""
    return comb(sum(vacant) - west - east, vacant[0] - west) / comb(sum(vacant), vacant[0])


def test_a_count_that_changes_the_line_weighs_the_two_holdings_that_decide():
    words = " ".join(each.text for each in background(counted("QT4", "A96532", 5, (12, 6)).data.key))
    four, bare = lie(4, 0, (12, 6)), lie(3, 1, (12, 6))
    assert (
        f"likelier that West has all four ({four:.0%}) than that East has a singleton jack ({bare:.0%})"
        in words
    )


def test_a_count_that_settles_a_two_way_guess_is_not_called_idle():
    key = counted("AJT", "K98", 3, (10, 12)).data.key
    words = why_it_works(key)
    assert "East has 12 vacant places to West's 10, so he is likelier to have the queen" in words
    assert not idle_clue(key)


def test_an_idle_count_is_said_to_change_nothing():
    key = counted("Q642", "A53", 2, (11, 12)).data.key
    assert "vacant" not in why_it_works(key)
    assert idle_clue(key) == "East has 12 vacant places to West's 11, but that does not change the play."


def test_the_count_leads_a_mistake_only_where_that_play_would_be_right_without_it():
    problem = counted("KJ9543", "A82", 6, (12, 9))
    problem = replace(problem, data=replace(problem.data, west="Q76", east="T"))
    assert played_out(problem, "A2K")[1].reason.startswith("The count matters")
    assert "count" not in played_out(problem, "83")[1].reason


def test_at_pairs_only_the_safe_line_is_said_to_be_right_at_teams():
    lines = (
        line
        for motif in Motif
        for level in LEVELS
        for each in banked()[motif, level].values()
        for line in each
    )
    keys = [key for line in lines if "Pairs." in line and (key := key_in(line))]
    assert len(keys) > 3
    for key in keys[:8]:
        need = key.solver.wanted(key.contract.need)
        gains, losses = map(int, re.findall(r"(\d+)%", scoring(key)))
        assert gains >= losses > 0
        for rival in key.lines[1:]:
            is_safest = key.solver.layouts.value(rival.line.results & need) == key.solver.value(
                key.contract.need
            )
            assert ("right at teams" in scoring(key, rival.line.results)) == is_safest


def test_a_safety_play_names_the_trick_that_it_really_gives_up():
    """With the king onside, the queen and then the ten is also the best play for four tricks."""
    solver = Solver(Holding("43", "AQT92"), Conditions(east=Known("K")))
    key = AnswerKey.of(solver, Goal(3), [best_line(solver, 3)], True, ())
    assert "it gives up some chance of 5 tricks" in background(key)[-1].text
