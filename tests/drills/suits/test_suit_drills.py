import json
import pickle
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.bridge.suits.reader import value_of_words
from trainer.bridge.odds.cards import SUITS
from trainer.bridge.suits.conditions import Conditions, Known
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.lines.playout import Declarer
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import Solver
from trainer.drills.contract import LEVELS, Grade, Preferences, Unit
from trainer.drills.solvers import Solvers
from trainer.drills.suits.analyse import explain_holding, goals_of, problem_for
from trainer.drills.suits.bank import banked, draw_key, high_cards
from trainer.drills.suits.card_play import CardPlay
from trainer.drills.suits.conditioned import Usual
from trainer.drills.suits.explain import gains_on
from trainer.drills.suits.generate import key_worth_asking, near_twins, tell_story, with_lowest_spots
from trainer.drills.suits.grading import unit_of
from trainer.drills.suits.suit_chance import SUIT_CHANCE
from trainer.drills.suits.suit_line import SUIT_LINE
from trainer.drills.suits.suit_play import SUIT_PLAY
from trainer.errors import InputError
from trainer.explain.figures import Paragraph, Replay, Table
from trainer.explain.suits.goal import MATCHPOINTS, MOST_TRICKS, Goal
from trainer.learning.verdict import Verdict

PLAY, LINE, CHANCE = SUIT_PLAY, SUIT_LINE, SUIT_CHANCE
SOLVERS, HURRIED = Solvers(), Solvers(bank_only=True)


def dealt(north, south, target, west, east):
    """A problem with the defenders' cards placed by hand."""
    problem = problem_for(SOLVERS, Holding(north, south), Goal(target))
    return replace(problem, data=replace(problem.data, west=west, east=east))


def played_out(problem, first_cards):
    """The grade and the explanation, with the best cards after these."""
    answers = list(first_cards)
    while not isinstance(grade := PLAY.step(problem, answers, SOLVERS), Grade):
        answers.append(PLAY.best_answer(problem, answers, SOLVERS))
    return grade, PLAY.explain(problem, answers, SOLVERS)


def key_of(problem):
    return problem.data.key


def figures(explanation, kind):
    return [each for section in explanation.sections for each in section.figures if isinstance(each, kind)]


@cache
def three_hundred():
    rng = Random(1)
    skills = [skill.key for skill in LINE.listing.skills]
    return [LINE.make(skills[number % 7], LEVELS[number % 3], rng, HURRIED) for number in range(300)]


def test_playing_for_the_drop_after_an_honour_falls_is_an_error_even_when_it_works():
    problem = dealt("AKT96", "5432", 5, "87", "QJ")
    grade = PLAY.step(problem, "A3K", SOLVERS)
    assert (grade.verdict, grade.unit) == (Verdict.ERROR, Unit.CHANCE)
    assert grade.step_costs == pytest.approx((0, 0, 0.4635 - 0.4070), abs=1e-4)
    assert PLAY.step(problem, "A3T", SOLVERS).verdict is Verdict.RIGHT


def test_the_verdict_names_the_card_that_cost_why_and_the_luck():
    explanation = PLAY.explain(dealt("AKT96", "5432", 5, "87", "QJ"), "A3K", SOLVERS)
    assert explanation.reason == (
        "Once East's queen had fallen, playing the king on the second round was the mistake. With both the "
        "queen and jack, East might have played either, so by restricted choice West is likelier to have "
        "the one that is left. Finesse the ten instead. Over all deals, that gains when East has a "
        "singleton queen or jack (12.4%). Your play gains only when East has QJ doubleton (6.8%). You were "
        "lucky: this time your way did better."
    )
    assert not any(isinstance(figure, Table) for figure in explanation.sections[0].figures)
    assert figures(explanation, Table)[1].rows[:2] == (
        ("Qxx – J", "12.4%", "makes", "fails"),
        ("xx – QJ", "6.8%", "fails", "makes"),
    )
    as_dealt, singleton, *_ = figures(explanation, Replay)[0].layouts
    assert [sum(play.won) for play in as_dealt.plays] == [4, 5]
    assert [sum(play.won) for play in singleton.plays] == [5, 4]


def test_a_misplayed_third_hand_is_explained_from_the_card_on_the_table():
    reason = PLAY.explain(dealt("AJ9", "432", 2, "K", "QT8765"), "293J", SOLVERS).reason
    assert reason.startswith("Once West had played the king, playing the nine on the first round was the")
    assert "West's king to win the trick, when you could have captured it. Win it with the ace" in reason
    assert "Your play gains" not in reason


def test_a_correction_names_the_step_of_the_line_given_though_another_would_have_done():
    """Low to the king is as good as cashing the ace."""
    grade, explanation = played_out(dealt("AT8432", "KJ97", 6, "", "Q65"), "2J")
    assert grade.right_answer.startswith("Cash the ace")
    assert re.match(
        "Finessing the jack on the first round was the mistake.* Cash the ace", explanation.reason
    )


def test_a_lone_honour_that_is_led_is_said_to_be_wasted():
    assert (
        "Suppose East has Kxxx: you will need the queen sitting over him"
        in played_out(dealt("A32", "Q654", 2, "K98", "JT7"), "Q2")[1].reason
    )
    assert (
        "the jack and the king on one trick"
        in played_out(dealt("AJ65", "K432", 4, "Q98", "T7"), "JK")[1].reason
    )


def test_where_spot_cards_differ_a_mistake_still_says_what_it_loses_to():
    reason = played_out(dealt("A32", "Q765", 2, "4KJT", "89"), "A2Q")[1].reason
    assert "Suppose West began with Kx" in reason
    assert "Duck instead. That gains when West has a doubleton king" in reason


def test_a_lead_and_the_card_played_to_it_are_one_mistake():
    """The lead alone gives up only the marked finesse."""
    grade, explanation = played_out(dealt("AK54", "Q932", 4, "T6", "J87"), "49")
    assert grade.step_costs[0] < 0.06 < grade.step_costs[1]
    assert re.match(
        "Finessing the nine on the first round was the mistake.* Cash the ace", explanation.reason
    )
    gains = sum(map(float, re.findall(r"\(([\d.]+)%\)", explanation.reason)))
    assert gains == pytest.approx(100 * grade.cost, abs=0.1)


def test_a_finesse_gains_by_the_holding_of_the_defender_it_goes_through():
    reason = played_out(dealt("AQT", "432", 2, "K987", "J65"), "A")[1].reason
    assert "East has Kx, Kxx or Kxxx, leaving West the jack" in reason


def test_of_two_equal_plays_after_a_wrong_lead_the_one_made_is_compared():
    """Low to the queen is as good as low to the ten, and fails with the honours the other way round."""
    problem = problem_for(SOLVERS, Holding("A932", "QT8"), Goal(2), Conditions(may_lose=1))
    problem = replace(problem, data=replace(problem.data, west="K54", east="J76"))
    assert "gains when East has Kx or longer without the jack" in played_out(problem, "2T")[1].reason


def test_a_play_that_cannot_succeed_is_said_to_be_hopeless():
    grade, explanation = played_out(dealt("QJ765", "A432", 5, "K8", "T9"), "2")
    assert ": 0% against" in grade.headline
    assert "gives a trick to the king, and you cannot afford one" in explanation.reason


def test_a_mistake_in_a_problem_that_is_set_costs_the_same_whichever_low_card_was_played():
    holding = with_lowest_spots(Holding("AQ75", "643"))
    for hands in ("K7", "JT98"), ("K98", "JT7"):
        grade = played_out(dealt(holding.north, holding.south, 2, *hands), "2Q")[0]
        assert grade.cost == pytest.approx(0.0121 + 0.0807, abs=1e-4)  # The king singleton or doubleton.


def test_a_defender_who_has_played_the_jack_is_not_given_a_singleton_queen():
    reason = played_out(dealt("A9742", "KT85", None, "JQ", "36"), "AK")[1].reason
    assert "when West has a singleton jack. Your play gains when West has QJ doubleton" in reason


def test_an_equal_line_that_needs_the_same_luck_on_the_other_side_is_called_a_guess():
    explanation = played_out(dealt("KQ9543", "J2", 5, "AT", "876"), "")[1]
    assert "choosing between them is a guess" in figures(explanation, Paragraph)[-1].text


def test_no_two_choices_take_the_same_steps_unless_the_best_has_the_condition():
    for key in map(key_of, three_hundred()):
        conditional = [line for line in key.lines[1:] if ". If" in line.line.brief]
        assert len({line.line.brief for line in key.lines}) == len(key.lines)
        if not key.goal.matchpoints:
            assert len(conditional) < 2
            assert all(line.line.steps != key.best.line.steps for line in conditional)


def test_a_right_answer_gives_the_line_once_and_says_when_the_cards_lay_wrong():
    problem = dealt("AKT96", "5432", 5, "87", "QJ")
    words, explanation = (
        PLAY.step(problem, "A3T", SOLVERS).right_answer,
        PLAY.explain(problem, "A3T", SOLVERS),
    )
    assert words not in " ".join(
        [explanation.reason, *(each.text for each in figures(explanation, Paragraph))]
    )
    assert "the cards lay wrong" in explanation.reason
    assert figures(explanation, Paragraph)[0].text.startswith(
        "Tempting, but worse (40.7%): Cash the ace and king."
    )


def test_an_equal_line_is_right_and_is_the_one_shown():
    problem = dealt("AT86", "KJ94", 4, "Q32", "75")
    grade, explanation = played_out(problem, "K")
    assert grade.verdict is Verdict.RIGHT
    assert grade.right_answer.startswith("Cash the king, then")
    last = figures(explanation, Paragraph)[-1].text
    assert last.startswith("Just as good: Cash the ace, then finesse the jack.")


def test_a_right_answer_and_a_wrong_one_are_both_given_the_idea():
    problem = dealt("AKT96", "5432", 5, "87", "QJ")
    right, wrong = (PLAY.explain(problem, cards, SOLVERS) for cards in ("A3T", "A3K"))
    assert "restricted choice" in right.reason
    assert "restricted choice" in wrong.reason


def test_a_problem_is_set_only_if_its_idea_answers_the_tempting_line():
    """With KJT87 the guess is between the ace and the queen onside, which no idea settles."""
    for north, south, target, is_set in ("AJ9", "432", 2, True), ("KJT87", "65432", 4, False):
        key = key_worth_asking(Solver(Holding(north, south)), Goal(target), lambda _: True)
        assert bool(key) == is_set


def test_dealt_again_the_same_cards_fail_and_the_best_line_works():
    problem = dealt("AKT96", "5432", 5, "87", "QJ")
    assert PLAY.can_deal_again(problem, PLAY.step(problem, "A3K", SOLVERS))
    again = PLAY.deal_again(problem, "A3K")
    assert again.data.east in ("Q", "J")
    assert (CardPlay(again.data, "A3K").outcome, CardPlay(again.data, "A3T").outcome) == (0, 1)


def test_a_wrong_choice_of_line_is_dealt_again_to_be_played():
    for problem in three_hundred()[:20]:
        wrong = "abcd"[problem.data.order.index(1)]
        if LINE.can_deal_again(problem, LINE.step(problem, [wrong], SOLVERS)):
            key, again = problem.data.key, LINE.deal_again(problem, [wrong])
            layouts = key.solver.layouts
            best, yours = (
                layouts.tricks(each.line.results, layouts.layout_of(again.data.west))
                for each in key.lines[:2]
            )
            assert best > yours


def test_a_tiny_loss_is_an_error_when_the_line_gains_in_no_layout():
    """Finessing at once loses to a singleton king, and nothing makes up for it."""
    grade = PLAY.step(dealt("AQ4", "32", 2, "KJT9", "8765"), "2Q", SOLVERS)
    assert grade.cost < 0.005
    assert grade.verdict is Verdict.ERROR


def test_a_tiny_loss_is_close_when_the_line_gains_in_some_layout():
    problem = problem_for(SOLVERS, Holding("53", "AKT76", (12, 9)), Goal(3))
    problem = replace(problem, data=replace(problem.data, west="J982", east="Q4"))
    assert PLAY.step(problem, "3KA", SOLVERS).verdict is Verdict.CLOSE


def test_failing_to_cash_in_a_defenders_error_costs_nothing_but_is_pointed_out():
    problem = dealt("J8642", "A7", None, "T95", "KQ3")
    assert PLAY.step(problem, "A784", SOLVERS).verdict is Verdict.RIGHT
    (warning,) = [each for each in figures(PLAY.explain(problem, "A784", SOLVERS), Paragraph) if each.warning]
    assert "playing the jack was right however the cards lay" in warning.text


def test_a_card_must_come_from_the_hand_whose_turn_it_is():
    problem = dealt("AJ9", "432", 2, "KT8", "Q765")
    assert PLAY.step(problem, "2", SOLVERS).reply.playable == "AJ9"
    with pytest.raises(InputError):
        PLAY.step(problem, "23", SOLVERS)


def test_the_defenders_hands_stay_hidden_until_the_end():
    problem = dealt("AJ9", "432", 2, "KT8", "Q765")
    scene = PLAY.step(problem, "29", SOLVERS).scene
    assert (scene.west, scene.east) == (None, None)
    assert [card.seat for card in scene.tricks[0]] == list("SWNE")


def test_being_asked_does_not_tell_where_the_cards_lie():
    """When East's honour falls, it is singleton about 11 times in 17, as at the table."""
    problem, rng = dealt("AKT96", "5432", 5, "87", "QJ"), Random(2)
    easts = [set(PLAY.pose(key_of(problem), rng).data.east) for _ in range(300)]
    fallen = [east for east in easts if east and east <= set("QJ")]
    assert sum(len(east) == 1 for east in fallen) / len(fallen) == pytest.approx(11 / 17, abs=0.15)


@pytest.mark.parametrize("motif", Motif)
def test_a_banked_key_is_what_the_solver_and_the_words_give(motif):
    rng = Random(3)
    for level in LEVELS * 2:
        key = draw_key(motif, level, rng)
        solver, target = Solver(key.holding, key.conditions), key.goal.target
        assert (key.motif, key.level) == (motif, level)
        assert key.best.value == float(solver.value(target))
        for line in key.lines[:3]:
            assert (
                float(value_of_words(solver.layouts, target, line.words, conditions=key.conditions))
                == line.value
            )
            assert float(solver.layouts.value(line.line.results & solver.wanted(target))) == line.value


def test_fresh_problems_have_the_motif_and_level_asked_for():
    rng = Random(4)
    for level in LEVELS:
        problem = PLAY.make("safety-play", level, rng, SOLVERS, {"motif": "leading-towards"})
        assert (problem.skill, problem.tags["motif"], problem.level) == ("leading-towards",) * 2 + (level,)


def test_problems_are_varied_and_each_has_a_real_decision():
    keys = list(map(key_of, three_hundred()))
    assert len({(key.holding.north, key.holding.south) for key in keys}) >= 200
    assert {key.motif for key in keys} == set(Motif)
    assert {unit_of(key.goal) for key in keys} == {Unit.CHANCE, Unit.TRICKS, Unit.MATCHPOINTS}
    assert 100 < sum(len(key.holding.north) > len(key.holding.south) for key in keys) < 170
    assert {key.suit for key in keys} == set(SUITS)
    whole_bank = [json.loads(key) for group in banked().values() for keys in group.values() for key in keys]
    assert sum(len(key["north"] + key["south"]) >= 9 for key in whole_bank) > len(whole_bank) / 5
    for key in keys:
        assert all(2 <= len(hand) <= 6 for hand in (key.holding.north, key.holding.south))
        assert key.holding.vacant == (13, 13) or key.suit not in key.story
        assert len(key.lines) in (3, 4)
        assert key.best.value - max(line.value for line in key.lines[1:]) >= 0.01


def test_neither_the_order_nor_the_length_nor_the_finesses_of_the_choices_give_the_answer_away():
    hits, expected = Counter(), 0
    for problem in three_hundred():
        options = LINE.step(problem, [], SOLVERS).reply.options
        by_length = sorted(options, key=lambda option: len(option.label))
        guesses = {"first": options[0], "last": options[-1], "short": by_length[0], "long": by_length[-1]}
        guesses["finesses"] = max(options, key=lambda option: option.label.lower().count("finesse"))
        hits.update(
            name for name, guess in guesses.items() if guess.key == LINE.best_answer(problem, [], SOLVERS)
        )
        expected += 1 / len(options)
    assert all(abs(count - expected) < 30 for count in hits.values()), (hits, expected)


def test_vacant_places_sometimes_change_the_line_and_sometimes_do_not():
    told = [key for key in map(key_of, three_hundred()) if key.holding.vacant != (13, 13) and key.remarks]
    assert 0.25 < sum("the line would be:" in key.remarks[0] for key in told) / len(told) < 0.75


def test_a_story_leaves_the_long_hand_fewer_places():
    rng = Random(5)
    for text, (west, east) in (tell_story(rng, SUITS[0]) for _ in range(40)):
        assert (text.index("West") < text.index("East")) == (west < east)


def test_a_near_twin_differs_by_one_card_and_says_what_that_changes():
    key = key_of(problem_for(SOLVERS, Holding("AJ9", "432"), Goal(2)))
    twin = next(twin for twin in near_twins(key, Random(6)) if twin.holding.north == "AQ9")
    assert twin.best.words.startswith("Finesse the nine")
    assert twin.remarks == (f"With the jack in place of the queen it would be: {key.best.words}",)


def test_a_chance_is_graded_within_its_tolerance():
    problem = CHANCE.make("ajt-xxx-2", 1, Random(0), HURRIED)
    assert CHANCE.step(problem, ["74"], SOLVERS).verdict is Verdict.RIGHT
    assert not CHANCE.step(problem, ["70"], SOLVERS).verdict.passed
    reason = CHANCE.explain(problem, ["74"], SOLVERS).reason
    assert reason.endswith("It makes 2 tricks when West has the king, the queen or both (76%).")


def test_layouts_are_written_with_the_players_honour_letters():
    problem = PLAY.tailor(dealt("AKT96", "5432", 5, "87", "QJ"), Preferences(language="de"))
    assert figures(PLAY.explain(problem, "A3K", SOLVERS), Table)[1].rows[1][0] == "xx – DB"


def test_a_three_nil_side_suit_turns_the_drop_into_a_finesse():
    explanation = explain_holding(SOLVERS, Holding("KT6", "AJ9752", (10, 13)), Goal(6))
    assert explanation.reason.startswith("Cash the king, then finesse the jack.")
    assert "East has 13 vacant places to West's 10, so he is likelier to have the queen" in explanation.reason
    remark = "With nothing known about the other suits, the line would be: Cash"
    assert any(each.text.startswith(remark) for each in figures(explanation, Paragraph))


def test_the_line_for_most_tricks_can_lose_at_matchpoints():
    holding = Holding("AJ98", "K32")
    assert goals_of(SOLVERS, holding) == [MOST_TRICKS, Goal(4), Goal(3), Goal(2), MATCHPOINTS]
    reason = explain_holding(SOLVERS, holding, MATCHPOINTS).reason
    assert float(re.search(r"scores ([\d.]+)% of a top against the field", reason)[1]) > 51


def test_a_hard_holding_becomes_a_card_that_needs_no_solving():
    problem = problem_for(SOLVERS, Holding("KJ753", "9"), Goal(2))
    assert problem.drill == "suit-line"
    assert isinstance(LINE.step(problem, ["a"], SOLVERS), Grade)
    assert not figures(LINE.explain(problem, ["a"], SOLVERS), Replay)


@pytest.mark.parametrize(
    ("north", "south", "target"), [("AKQ", "432", None), ("AJ9", "432", 1), ("AKQ75", "432", 5)]
)
def test_a_holding_with_nothing_to_decide_makes_no_card(north, south, target):
    with pytest.raises(InputError, match="nothing to decide"):
        problem_for(SOLVERS, Holding(north, south), Goal(target))


def test_a_target_that_no_line_reaches_is_refused():
    with pytest.raises(InputError, match="no line ever makes 3 tricks"):
        explain_holding(SOLVERS, Holding("KJ9", "432"), Goal(3))


def test_a_replay_is_played_out_only_when_read_or_sent_to_another_process(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Declarer, "against_best_defence")
        explanation = PLAY.explain(dealt("AKT96", "5432", 5, "87", "QJ"), "A3K", SOLVERS)
    (sent,) = figures(pickle.loads(pickle.dumps(explanation)), Replay)
    assert sent.layouts == figures(explanation, Replay)[0].layouts
    assert sent.layouts[0].label == "As dealt: 87 – QJ"


@pytest.mark.parametrize(
    ("deal", "cards", "total"),
    [
        (("AKT9", "32", 3, "Q54", "J876"), "A3T", r"gains when .*\(about (\d+)%\)"),
        (("QT765", "K432", 4, "AJ9", "8"), "T2", r"gains on ([\d.]+)% of deals, mainly .*"),
    ],
)
def test_gains_that_are_told_in_part_give_their_total_so_that_the_cost_adds_up(deal, cards, total):
    grade, explanation = played_out(dealt(*deal), cards)
    gains, losses = re.search(rf"{total}\. Your.*\(([\d.]+)%\)", explanation.reason).groups()
    assert float(gains) - float(losses) == pytest.approx(100 * grade.cost, abs=0.11)


def test_a_usual_line_that_begins_otherwise_is_named_though_it_does_as_well():
    solver = Solver(Holding("JT432", "A5"), Conditions(east=Known(length=(3, 13))))
    remark = Usual.of(solver, Goal(3)).remark("With nothing known", best_line(solver, 3))
    assert re.fullmatch(
        r"With nothing known, the line would be: .*duck.* That does as well here\.", remark, re.I
    )


def test_a_card_priced_for_one_spot_card_is_not_given_a_figure_as_a_line():
    """The nine can never bring in four tricks, but is charged only for when East plays the eight."""
    grade, explanation = played_out(dealt("J432", "K9765", 4, "A", "8TQ"), "29K")
    assert grade.headline == "your play costs 6.8%"
    assert "It gains in just that case (6.8%)" in explanation.reason


def test_a_low_lead_has_its_fault_although_second_hand_showed_out():
    reason = played_out(dealt("AQ976", "J5432", 5, "", "8TK"), "2Q")[1].reason
    assert "Suppose West has all three: if he covers the jack, his partner shows out" in reason


def test_a_winner_is_cashed_where_a_low_lead_to_it_would_gain_nothing():
    assert best_line(Solver(Holding("AQ4", "T32")), 2).words.startswith("Cash the ace")


def test_either_defender_is_not_given_a_holding_that_the_bidding_rules_out():
    solver = Solver(Holding("AQ9854", "32"), Conditions(west=Known(length=(3, 13))))
    key = key_worth_asking(solver, Goal(5), lambda _: True)
    assert "either defender" not in " ".join(gains_on(key, rival) for rival in key.lines[1:])


def test_a_choice_of_direction_is_charged_only_for_what_is_not_a_guess():
    reason = played_out(dealt("KT9532", "Q84", 5, "76", "AJ"), "4K")[1].reason
    assert "gains when West has all four (4.8%). Otherwise the two plays are level" in reason


def test_the_nine_and_the_jack_are_compared_in_the_same_defenders_cards():
    reason = played_out(dealt("AJ9", "432", 2, "K87", "QT65"), "2J")[1].reason
    assert "two chances to one" in reason
    assert "gains on 24.5% of deals, and your play on 12.3%." in reason


def test_a_loser_that_can_be_spared_is_faulted_for_the_guess_that_it_leaves():
    reason = played_out(dealt("5432", "AQT76", 4, "J", "K98"), "2T")[1].reason
    assert "Suppose West has a bare jack" in reason
    assert "must then guess who has the king" in reason


def test_the_bank_does_not_keep_dealing_one_combination():
    rng = Random(4)
    for motif in (Motif.FINESSE_OR_DROP, Motif.LEADING_TOWARDS, Motif.SAFETY_PLAY):
        dealt = Counter(high_cards(draw_key(motif, 1, rng)) for _ in range(150))
        assert max(dealt.values()) < 25


def test_a_safety_play_names_the_overtrick_that_it_gives_up():
    """Against KJx onside, only the ten first makes five tricks."""
    explanation = played_out(dealt("AQT52", "643", 4, "KJ9", "87"), "")[1]
    assert any("gives up some chance of 5 tricks" in each.text for each in figures(explanation, Paragraph))


def test_one_duck_has_one_name_among_the_choices():
    rng = Random(2)
    for level in LEVELS * 8:
        problem = LINE.make(Motif.DUCKING, level, rng, Solvers(bank_only=True))
        labels = " ".join(option.label for option in LINE.step(problem, [], SOLVERS).reply.options).lower()
        assert not ("duck a round" in labels and "and duck" in labels)


def test_where_the_line_plays_from_the_top_the_advice_is_no_duck():
    reason = played_out(dealt("AJ543", "Q2", 4, "T9", "K876"), "3Q2J")[1].reason
    assert "the ace instead" in reason
    assert "duck" not in reason.lower()


def test_layouts_on_which_two_plays_are_an_even_guess_are_left_out_of_the_gains():
    """With the ace and jack split, the king and the ten each win 17.1%."""
    reason = played_out(dealt("32", "KQT94", 4, "AJ7", "865"), "2K")[1].reason
    assert (
        "play gains when East has AJxx (9.7%), and your play gains when West has AJ doubleton (1.6%)"
        in reason
    )
    assert "17.1%" not in reason


def test_a_supposed_holding_fits_the_card_that_second_hand_has_just_played():
    for west, east, supposed in ("AT", "Q9", "A10 doubleton"), ("A9", "QT", "Ax"):
        reason = played_out(dealt("K8765", "J432", 4, west, east), "J5")[1].reason
        assert f"Suppose West has {supposed}:" in reason


def test_after_an_equally_good_start_the_better_card_is_weighed_against_yours():
    """The line given cashes the king first. After the ace, it is East's honour that calls for a finesse."""
    reason = played_out(dealt("K932", "AT654", 5, "87", "QJ"), "AK")[1].reason
    assert "restricted choice" in reason
    assert "Your play gains only when East has QJ doubleton (6.8%)" in reason
    assert "your way did better" in reason


def test_a_two_way_finesse_taken_the_wrong_way_is_not_called_a_play_for_the_drop():
    problem = problem_for(SOLVERS, Holding("AJ2", "KT943", (10, 7)), Goal(5))
    reason = played_out(replace(problem, data=replace(problem.data, west="Q6", east="875")), "A2T")[1].reason
    assert "You can finesse either way" in reason
    assert "will not drop" not in reason


@pytest.mark.parametrize(
    ("deal", "cards", "words"),
    [
        (("432", "AKQT5", 5, "J97", "86"), "T", "simply offers a trick to the jack, and you cannot afford"),
        (("32", "AKJ54", 3, "Q98", "T76"), "J", "a lead towards the jack might have scored it"),
        (("6543", "KQ2", 2, "AT7", "J98"), "32", "the king would either win or force out a higher card"),
        (("AKT3", "Q2", 4, "J64", "9875"), "QT", "away under your own queen, and you may need it"),
        (("J5432", "AQ976", 5, "T", "K8"), "JA", "gives up the finesse that you had begun"),
        (("KQJ6", "5432", 3, "AT97", "8"), "2KJ", "he captures the jack when you lead it"),
        (("K832", "AJT94", 5, "76", "Q5"), "KA", "breaks 2-2 (40.7%)"),
    ],
)
def test_a_beginners_slip_has_its_own_plain_reason(deal, cards, words):
    assert words in played_out(dealt(*deal), cards)[1].reason


def test_a_low_lead_is_not_named_after_an_honour_that_was_never_played():
    reason = played_out(dealt("J432", "K8765", 4, "QT9", "A"), "62")[1].reason
    assert reason.startswith("Leading low from South")


def test_the_drop_after_a_double_finesse_has_lost_is_faulted_by_restricted_choice():
    assert "by restricted choice West" in played_out(dealt("AJT", "5432", 2, "Q876", "K9"), "2JA")[1].reason


def test_a_duck_that_cannot_be_afforded_is_not_said_to_gain_anywhere():
    reason = played_out(dealt("A9543", "KJ2", 5, "T87", "Q6"), "23")[1].reason
    assert "a duck gives one away" in reason
    assert "gains" not in reason
