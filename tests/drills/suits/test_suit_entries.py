from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.bridge.suits.reader import value_of_words
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, Known
from trainer.bridge.suits.contract import parse_contract
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.motifs import EntryPlay, Motif
from trainer.drills.contract import LEVELS, Grade
from trainer.drills.solvers import Solvers
from trainer.drills.suits.analyse import explain_holding, own_line_for, play_on, problem_for
from trainer.drills.suits.bank import entry_keys
from trainer.drills.suits.entry_problems import entry_problems
from trainer.drills.suits.suit_entries import SUIT_ENTRIES
from trainer.drills.suits.suit_line import SUIT_LINE
from trainer.drills.suits.suit_play import SUIT_PLAY
from trainer.explain.figures import Paragraph
from trainer.explain.suits.goal import Goal
from trainer.learning.verdict import Verdict
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply

SOLVERS, BANK = Solvers(), Solvers(bank_only=True)


def dealt(north, south, target, conditions, west):
    return own_line_for(SOLVERS, Holding(north, south), Goal(target), "en", conditions, west=west)


def paragraphs(explanation):
    figures = (each for section in explanation.sections for each in section.figures)
    return " ".join(each.text for each in figures if isinstance(each, Paragraph))


def read_literally(key, line):
    return float(value_of_words(key.solver.layouts, key.goal.target, line.words, conditions=key.conditions))


@cache
def at_the_table(drill):
    rng = Random(1)
    problems = [drill.make(list(Motif)[number % 7], LEVELS[number % 3], rng, BANK) for number in range(150)]
    # Only where a safety play is at stake do teams and pairs differ.
    problems += [drill.make(Motif.SAFETY_PLAY, 2, rng, BANK) for _ in range(40)]
    # A danger hand, and the line for pairs, mostly call for a double finesse.
    problems += [drill.make(Motif.DOUBLE_FINESSE, 1, rng, BANK) for _ in range(40)]
    # A marked honour is mostly one to lead through.
    problems += [drill.make(Motif.LEADING_TOWARDS, 2, rng, BANK) for _ in range(40)]
    return [each for each in problems if each.data.key.contract or each.data.key.conditions != NO_CONDITIONS]


def test_playing_from_the_top_with_no_entry_is_a_blunder_that_names_the_duck():
    problem = dealt("AKQ54", "32", 4, Conditions(north_entries=0), "JT98")
    answers = []
    while not isinstance(step := SUIT_ENTRIES.step(problem, answers, SOLVERS), Grade):
        answers.append(step.reply.playable[0])
    assert (step.verdict, step.cost) == (Verdict.BLUNDER, pytest.approx((676 - 286) / 805))
    explanation = SUIT_ENTRIES.explain(problem, answers, SOLVERS)
    assert "ace on the first round was the mistake" in explanation.reason
    assert "With enough entries" in paragraphs(explanation)


def test_crossing_too_early_is_the_mistake_and_not_the_card_then_cashed():
    problem = dealt("AQJ54", "32", 4, Conditions(north_entries=1), "K98")
    assert explained(problem, "A")[1].startswith(
        "Crossing to North and cashing the ace on the first round was the mistake: you need that entry"
    )
    assert "entry later" not in explained(problem, "2A")[1]


def test_a_play_that_cuts_the_suit_off_is_not_credited_with_any_layout():
    text = explained(dealt("AKQJ2", "T", 4, Conditions(north_entries=0), "9876"), "T2")[1]
    assert "no card to reach North's suit" in text
    assert "Your play gains" not in text


def test_a_winner_kept_as_the_way_to_a_marked_finesse_is_not_said_to_unblock():
    (problem,) = entry_problems(Holding("KQ862", "A97"), Conditions(None, 0), Random(1), lambda _, need: need)
    assert "keep the ace as the entry to South: if East then shows out" in problem.key.idea


def test_an_entry_is_spent_by_crossing_and_then_the_hand_cannot_lead():
    problem = dealt("AQJT", "432", 4, Conditions(south_entries=1), "K987")
    on_lead, left = SUIT_ENTRIES.step(problem, "2T", SOLVERS).scene.entries
    assert (on_lead, left.south_entries) == ("N", 1)
    question = SUIT_ENTRIES.step(problem, "2T3J", SOLVERS)
    assert (question.scene.entries[1].south_entries, question.reply.playable) == (0, "AQ")


@pytest.mark.parametrize(
    ("north", "south", "entries", "play"),
    [
        ("AK432", "765", (0, None), EntryPlay.DUCKING),
        ("AKQ54", "T963", (0, None), EntryPlay.UNBLOCKING),
        ("AQT54", "KJ", (0, None), EntryPlay.OVERTAKING),
        ("AQT2", "J93", (None, 0), EntryPlay.RUNNING),
        ("AKJ87", "543", (None, 0), EntryPlay.ONE_ENTRY),
    ],
)
def test_the_textbook_holdings_are_sorted_under_their_textbook_names(north, south, entries, play):
    problems = entry_problems(
        Holding(north, south), Conditions(*entries), Random(1), lambda _, needed: needed
    )
    assert {problem.play for problem in problems} == {play}


@pytest.mark.parametrize("play", EntryPlay)
def test_banked_keys_are_what_the_solver_and_the_words_give_either_way_up(play):
    for key in (*entry_keys(play, True)[:3], *(key.mirrored() for key in entry_keys(play, False)[:3])):
        assert key.best.value == float(key.solver.value(key.goal.target))
        assert [read_literally(key, line) for line in key.lines] == [line.value for line in key.lines]


def test_about_half_the_time_the_entries_change_the_line():
    rng = Random(2)
    keys = [SUIT_ENTRIES.make(play, 2, rng, BANK).data.key for play in list(EntryPlay) * 30]
    changed = [key.remarks[0].startswith("With enough entries") for key in keys]
    assert 0.35 < sum(changed) / len(keys) < 0.65
    assert all(key.idea for key in keys)


def test_fresh_problems_go_beyond_the_bank():
    rng, play = Random(3), EntryPlay.DUCKING
    banked = [
        {key.holding.north, key.holding.south} for need in (False, True) for key in entry_keys(play, need)
    ]
    holdings = [SUIT_ENTRIES.make(play, 1, rng, SOLVERS).data.key.holding for _ in range(4)]
    assert any({holding.north, holding.south} not in banked for holding in holdings)


@pytest.mark.parametrize("drill", [SUIT_PLAY, SUIT_LINE])
def test_some_problems_come_as_they_do_at_the_table(drill):
    keys = [problem.data.key for problem in at_the_table(drill)]
    assert 10 < len(keys) < 75
    stories = " ".join(key.story for key in keys)
    assert all(words in stories for words in ("Teams.", "Pairs.", "must not get in", "marks him"))
    for key in keys[:8]:
        assert key.goal.matchpoints or read_literally(key, key.best) == key.best.value


def test_a_holding_set_at_teams_returns_at_pairs_after_a_right_answer(home, monkeypatch):
    teams = next(each for each in at_the_table(SUIT_PLAY) if each.data.key.story.startswith("Teams"))
    others = iter([teams, *(each for each in at_the_table(SUIT_PLAY) if not each.data.key.contract)])
    monkeypatch.setattr(SUIT_PLAY, "make", lambda *_: next(others, teams))
    asked = []
    with Record.open(home, rng=Random(1)) as record:
        session = record.start(Plan(drills=(SUIT_PLAY.key,), problems=9), Supply(None, Random(1)))
        while turn := session.next():
            asked.append(turn.problem.data.key)
            while turn.grade is None:
                turn = session.answer(SUIT_PLAY.best_answer(turn.problem, turn.answers, BANK))
    (pairs,) = (key for key in asked if key.story.startswith("Pairs"))
    assert pairs.holding == teams.data.key.holding
    assert pairs.best.words != teams.data.key.best.words


def test_the_same_cards_with_other_conditions_are_another_card_but_turned_round_are_the_same():
    holding, goal = Holding("AQT2", "J93"), Goal(4)
    plain, short = (
        problem_for(SOLVERS, holding, goal, each) for each in (NO_CONDITIONS, Conditions(None, 0))
    )
    turned = replace(short, data=replace(short.data, key=short.data.key.mirrored()))
    assert SUIT_PLAY.fingerprint(plain) != SUIT_PLAY.fingerprint(short) == SUIT_PLAY.fingerprint(turned)


def test_a_marked_card_is_dealt_where_it_is_marked_and_turns_the_finesse_into_a_drop():
    holding, conditions = Holding("AQJ65", "T432"), Conditions(east=Known("K"))
    assert explain_holding(SOLVERS, holding, Goal(5), "en", conditions).reason.startswith("Cash the ace")
    assert all("K" in dealt("AQJ65", "T432", 5, conditions, "K9").data.east for _ in range(5))


def test_your_own_line_is_also_priced_at_the_score():
    problem = own_line_for(
        SOLVERS, Holding("AQT98", "5432"), Goal(4), "en", contract=parse_contract("4S", 4, True), west="K7"
    )
    answers = []
    while not isinstance(outcome := play_on(SOLVERS, problem, answers), tuple):
        answers.append(SUIT_PLAY.best_answer(problem, answers, SOLVERS))
    (table,) = (each for each in outcome[1].sections[1].figures if not isinstance(each, Paragraph))
    assert max(int(row[2]) for row in table.rows) == round(57278 / 115)
    assert f"your cards score {table.rows[0][2]} on average" in paragraphs(outcome[1])
    assert outcome[1].sections[-1].figures[0].after(0).contract == "4♠, vulnerable"


def explained(problem, first_cards):
    answers = list(first_cards)
    while not isinstance(grade := SUIT_ENTRIES.step(problem, answers, SOLVERS), Grade):
        answers.append(SUIT_ENTRIES.best_answer(problem, answers, SOLVERS))
    explanation = SUIT_ENTRIES.explain(problem, answers, SOLVERS)
    return grade.verdict, f"{explanation.reason} {paragraphs(explanation)}"


@pytest.mark.parametrize("west", ["T753", "KT753"])
def test_a_card_that_can_lose_to_yours_is_not_said_never_to_do_worse(west):
    """The nine makes four tricks against K-8 offside, and the queen only three."""
    verdict, text = explained(dealt("AQJ96", "42", 4, Conditions(south_entries=0), west), "29")
    assert verdict is Verdict.ERROR
    assert "Finesse the queen instead. Given the cards seen, that gains" in text
    assert "never does worse" not in text


@pytest.mark.parametrize(
    ("north", "south", "target", "conditions", "west", "cards"),
    [
        ("KQ852", "A97", 5, Conditions(south_entries=1), "43", "K7Q9"),
        ("KQ843", "T97", 4, Conditions(danger="E"), "AJ6", "7KT"),
    ],
)
def test_cards_that_cost_nothing_are_not_then_faulted(north, south, target, conditions, west, cards):
    verdict, text = explained(dealt(north, south, target, conditions, west), cards)
    assert verdict is Verdict.RIGHT
    assert "Tempting" not in text


def test_a_duck_in_place_of_a_finesse_names_the_hold_up_that_beats_the_finesse():
    conditions = Conditions(north_entries=0)
    ideas = {
        north: each.key.idea
        for north in ("AQJ542", "AK7542")
        for each in entry_problems(Holding(north, "63"), conditions, Random(1), lambda _, need: need)
        if each.key.goal.target == 5
    }
    assert "East can hold up the king. The duck gains when East has a singleton king" in ideas["AQJ542"]
    assert "hold up" not in ideas["AK7542"]
    scene = SUIT_ENTRIES.step(dealt("AQJ542", "63", 5, conditions, "T9"), "3Q", SOLVERS).scene
    assert scene.tricks[0][3].rank in "87"  # From K87.


def test_gains_that_leave_out_a_layout_already_ruled_out_say_so():
    """West's bare jack is part of the cost, but he has followed low."""
    text = explained(dealt("AQT832", "K4", 6, Conditions(north_entries=0), "J65"), "4Q")[1]
    assert "Given the cards seen, that gains when either defender has Jxx" in text


def test_a_line_for_fewer_tricks_is_given_only_where_the_line_taught_would_be_worse():
    keys = [key for play in EntryPlay for key in entry_keys(play, False) if "were enough" in key.remarks[0]]
    assert keys
    for key in keys:
        fewer = key.remarks[0].partition(": ")[2]
        taught, other = (
            value_of_words(key.solver.layouts, key.goal.target - 1, words, conditions=key.conditions)
            for words in (key.best.words, fewer)
        )
        assert taught < other


def test_a_duck_that_would_drop_a_bare_king_is_not_said_never_to_gain():
    text = explained(dealt("AQJ632", "54", 5, Conditions(north_entries=1), "KT8"), "42")[1]
    assert "Finesse the queen instead" in text
    assert "never does worse" not in text


@pytest.mark.parametrize(
    ("north", "south", "target", "entries", "west", "cards", "fault"),
    [
        (
            "AJT432",
            "KQ",
            4,
            0,
            "75",
            "K2Q3",
            "That leaves the lead in South with no card to reach North's suit.",
        ),
        ("AQT32", "K4", 5, 0, "985", "4A", "South's king blocks the suit now"),
        ("AK6532", "74", 4, 0, "QT8", "4A", "must lose it while South still has a card to reach North"),
        ("AQJ32", "KT", 5, 1, "54", "K2TA", "the ten and the ace on one trick"),
        ("AKJ654", "32", 5, 1, "QT87", "2J", "Suppose East has a bare queen"),
    ],
)
def test_entries_are_blamed_only_where_they_are_the_fault(north, south, target, entries, west, cards, fault):
    assert fault in explained(dealt(north, south, target, Conditions(north_entries=entries), west), cards)[1]


def test_a_holding_that_needs_the_nine_to_fall_says_so():
    text = explained(dealt("AKT832", "Q4", 4, Conditions(danger="E"), "J95"), "Q")[1]
    assert "Suppose East has Jxxx, and West the bare nine" in text
