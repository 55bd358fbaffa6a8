import json
import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from trainer.bridge.odds.cards import Defender
from trainer.drills.catalogue import drill_for, listing_for, read_problem
from trainer.drills.contract import LEVELS, Preferences, Problem, Unit
from trainer.drills.odds.drill import OddsData
from trainer.drills.odds.scene import Decision
from trainer.drills.odds.scenes.honour_odds import RiseOrRun
from trainer.drills.odds.scenes.restricted_choice import EqualHonours
from trainer.drills.odds.scenes.vacant_places import NineNever
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.figures import Paragraph, Seat, Table
from trainer.explain.odds.words import NUMBERS, in_letters
from trainer.learning.verdict import Verdict

SOLVERS = Solvers(bank_only=True)
DRILLS = ("vacant-places", "restricted-choice", "doors", "honour-odds", "opening-lead")
SKILLS = [(key, skill.key) for key in DRILLS for skill in listing_for(key).skills]


@cache
def problems(key, skill):
    rng = Random(skill)
    return [drill_for(key).make(skill, level, rng, SOLVERS) for level in LEVELS for _ in range(15)]


def scenes(key, skill):
    return [problem.data.scene for problem in problems(key, skill)]


@pytest.mark.parametrize("key", DRILLS)
def test_a_drill_has_a_hundred_different_problems(key):
    drill = drill_for(key)
    assert (
        len(
            {
                drill.clipboard(problem)
                for skill in drill.listing.skills
                for problem in problems(key, skill.key)
            }
        )
        >= 100
    )


@pytest.mark.parametrize(("key", "skill"), SKILLS)
def test_no_answer_is_a_safe_guess(key, skill):
    drill, made = drill_for(key), problems(key, skill)
    decisions = [problem.data.key for problem in made if isinstance(problem.data.scene, Decision)]
    estimates = [problem for problem in made if not isinstance(problem.data.scene, Decision)]
    for answers in ([key.answer for key in decisions], [key.order.index(key.answer) for key in decisions]):
        assert max(Counter(answers).values(), default=0) <= 0.8 * len(decisions)
    for guess in range(0, 100, 2):
        passes = sum(drill.step(problem, [str(guess)], SOLVERS).verdict.passed for problem in estimates)
        assert passes <= 0.5 * len(estimates)


def test_the_rule_of_thumb_often_holds_and_often_fails():
    for key in DRILLS:
        made = [scene for skill in listing_for(key).skills for scene in scenes(key, skill.key)]
        holds = [scene.rule_holds() for scene in made if isinstance(scene, Decision)]
        assert 0.3 < sum(holds) / len(holds) < 0.95


def test_eight_ever_offers_only_plays_that_can_be_right():
    made = problems("vacant-places", "eight-ever")
    assert {choice for problem in made for choice in problem.data.key.order} == {
        p.data.key.answer for p in made
    }


@pytest.mark.parametrize(("key", "skill"), SKILLS)
def test_the_explanation_agrees_with_the_key(key, skill):
    drill = drill_for(key)
    for problem in problems(key, skill):
        explanation = drill.explain(problem, [drill.best_answer(problem, (), SOLVERS)], SOLVERS)
        best = getattr(problem.data.key, "chance", 0) or max(problem.data.key.chances.values())
        quoted = [float(figure) for figure in re.findall(r"([\d.]+)%", explanation.reason)]
        quoted += [100] * ("is marked with" in explanation.reason)
        assert any(abs(figure - 100 * best) < 0.1 for figure in quoted), explanation.reason
        figures = [figure for section in explanation.sections for figure in section.figures]
        assert isinstance(figures[0], Paragraph)
        table = next(figure for figure in figures if isinstance(figure, Table))
        assert all(len(row) == len(table.headers) for row in table.rows)
        scene = problem.data.scene
        if isinstance(scene, Decision):
            assert table.marked
            assert scene.rule_holds() or any(getattr(figure, "warning", False) for figure in figures)


@pytest.mark.parametrize(("key", "skill"), SKILLS)
def test_a_twin_is_another_problem_of_the_same_skill(key, skill):
    drill, rng = drill_for(key), Random(1)
    for problem in problems(key, skill)[::15]:
        twin = drill.twin(read_problem(json.loads(json.dumps(problem.to_json()))), rng, SOLVERS)
        assert twin.skill == skill
        assert drill.fingerprint(twin) != drill.fingerprint(problem)


@pytest.mark.parametrize("skill", ["nine-never", "last-honour"])
def test_the_last_card_goes_with_the_vacant_places(skill):
    for scene in scenes("vacant-places", skill):
        played = Counter(play[0] for play in scene.played.split())
        second, fourth = (
            13 - sum(suit.of(who) for suit in scene.count.suits) - played[who[0]]
            for who in (scene.second, scene.second.partner)
        )
        assert scene.chances()["finesse"] * (second + fourth) == second
        assert scene.chances()["drop"] * (second + fourth) == fourth


def test_with_eight_cards_finesse_against_the_hand_with_more_room():
    for scene in scenes("vacant-places", "eight-ever"):
        shown = {who: sum(suit.of(who) for suit in scene.count.suits) for who in Defender}
        assert scene.best == min(shown, key=shown.get).lower()


@pytest.mark.parametrize("skill", ["equal-honours", "false-cards"])
def test_the_marked_layouts_are_those_on_which_the_best_play_wins(skill):
    for scene in [scene for scene in scenes("restricted-choice", skill) if isinstance(scene, Decision)]:
        table = scene.explain().sections[0].figures[-1]
        marked = sum(float(table.rows[row][-1].rstrip("%")) for row in table.marked)
        assert marked == pytest.approx(100 * scene.chances()[scene.best], abs=0.11)


def test_an_eight_card_finesse_that_is_under_way_could_not_have_gone_the_other_way():
    assert not any(set(scene.opposite) & set("AK") for scene in scenes("restricted-choice", "false-cards"))


@pytest.mark.parametrize(
    ("key", "skill"),
    [
        ("vacant-places", "place-a-card"),
        ("restricted-choice", "card-by-card"),
        ("opening-lead", "virtual-places"),
    ],
)
def test_a_blind_fifty_per_cent_is_wrong(key, skill):
    assert not any(drill_for(key).step(each, ["50"], SOLVERS).verdict.passed for each in problems(key, skill))


def test_a_no_trump_opener_is_also_read_for_shape():
    """East has both aces, and West a low club. Of the queen and the other low club, East needs one."""
    auction = {"suit": "clubs", "caller": "East", "call": "notrump", "counted": "diamonds", "outside": "♥A"}
    scene = RiseOrRun.from_json({**auction, "holdings": {"West": "K6", "East": "AQJ94"}})
    west, east = 11, 6
    ace_and_low, ace_and_queen = 2 * east * west * (west - 1), east * west * (west - 1)
    all_three = 2 * east * (east - 1) * west
    run = ace_and_low / (ace_and_low + ace_and_queen + all_three)
    assert "two or more clubs" in scene.story()
    assert scene.chances() == pytest.approx({"rise": 0, "run": run})


def test_a_layout_that_the_shape_rules_out_is_not_counted():
    """East has two spades and West has played a low one, so West cannot have both honours."""
    auction = {
        "suit": "spades",
        "caller": "East",
        "call": "notrump",
        "counted": "hearts",
        "outside": "♦A ♦J ♣A",
    }
    scene = RiseOrRun.from_json({**auction, "holdings": {"West": "875", "East": "KQJ9"}})
    assert "2 layouts for rising and 2 for running" in scene.explain().reason
    assert scene.distance_from(3) is None


@pytest.mark.parametrize(
    ("west", "east", "cause"), [(6, 1, "the count outweighs"), (4, 3, "you would finesse")]
)
def test_a_habit_gets_the_credit_only_where_it_changes_the_play(west, east, cause):
    suit = {"suit": "clubs", "tenace": "AKT64", "opposite": "9852", "honours": "QJ", "cashed": "A"}
    play = {"played": "W3 EQ W7", "habits": "E Q from QJ 1"}
    scene = EqualHonours.from_json({**suit, **play, "count": {"diamonds": {"West": west, "East": east}}})
    assert scene.best == "drop"
    assert cause in scene.explain().sections[0].figures[1].text


def test_neither_the_call_nor_a_glance_at_the_honours_places_the_card():
    guesses = Counter()
    made = [scene for skill in ("find-the-queen", "king-or-jack") for scene in scenes("honour-odds", skill)]
    for scene in made:
        caller_has_it = (scene.best in ("west", "king")) == (scene.caller is Defender.WEST)
        guesses["the opener of one"] += caller_has_it == ("opened 1" in scene.story())
        guesses["an ace elsewhere"] += caller_has_it != any(
            card.rank == "A" for card in scene.auction.outside
        )
        guesses["many points shown"] += caller_has_it != (scene.limit.shown >= 7)
    assert max(guesses.values()) < 0.68 * len(made), guesses


def test_knowing_that_east_has_more_room_is_no_safe_guess():
    made = problems("opening-lead", "virtual-places")
    keys = [
        (data.key.chance if data.scene.with_east else 1 - data.key.chance, data.key)
        for data in (p.data for p in made)
    ]
    for guess in range(45, 70):
        assert sum(abs(east - guess / 100) <= key.tolerance for east, key in keys) < 0.45 * len(made)


def test_the_defenders_have_no_ruff_before_a_guess_in_trumps():
    for scene in scenes("honour-odds", "rise-or-run"):
        west, east = scene.auction.holdings
        assert "A" not in west + east or min(len(west), len(east)) >= 3


def test_an_overcall_or_a_weak_two_is_made_on_a_fair_suit():
    made = [
        scene
        for scene in scenes("honour-odds", "honour-chance")
        if scene.auction.call in ("overcall", "weak-two")
    ]
    assert made
    assert all(scene.limit.shown >= 4 for scene in made)


@pytest.mark.parametrize("skill", ["find-the-queen", "king-or-jack"])
def test_no_opener_has_a_suit_that_would_have_changed_his_call(skill):
    for scene in scenes("honour-odds", skill):
        auction, held = scene.auction, scene.auction.holdings.of(scene.caller)
        if "notrump" in auction.call:
            assert len(held) < 5 or auction.counted == "diamonds"
        if auction.call == "opening":
            assert len(held) == 5
            assert not held.startswith("AKQ")


@pytest.mark.parametrize(
    ("english", "danish"),
    [
        ("♠AJT9 opposite K87x, missing the ♦A and ♦Q", "♠EBT9 opposite K87x, missing the ♦E and ♦D"),
        ("A-Q-x, A-x, Q-J or A 10 2", "E-D-x, E-x, D-B or E 10 2"),
        ("A prize. Just switch from A to B. At 1NT", "A prize. Just switch from A to B. At 1NT"),
        (Seat((("♥", "A"),), ("played ♠J",)), Seat((("♥", "E"),), ("played ♠B",))),
    ],
)
def test_only_cards_take_the_players_honour_letters(english, danish):
    assert in_letters(english, "da") == danish


@pytest.mark.parametrize(("key", "skill"), SKILLS)
def test_no_english_queen_or_jack_is_shown_to_a_french_player(key, skill):
    drill = drill_for(key)
    for english in problems(key, skill)[::10]:
        problem = drill.tailor(english, Preferences(language="fr"))
        question = drill.step(problem, [], SOLVERS)
        shown = (question, drill.explain(problem, [], SOLVERS), drill.clipboard(problem))
        assert not re.search("[KQJ](?![a-wyz])", repr(shown))
        assert question.reply == drill.step(english, [], SOLVERS).reply


def test_closer_decisions_come_at_higher_levels():
    leads = [
        abs(2 * problem.data.key.chances["drop"] - 1) for problem in problems("vacant-places", "nine-never")
    ]
    assert sum(leads[:15]) > sum(leads[15:30]) > sum(leads[30:])


def test_a_wrong_decision_costs_the_chance_given_up():
    scene = {
        "suit": "diamonds",
        "tenace": "AJ9752",
        "opposite": "KT6",
        "honours": "Q",
        "cashed": "K",
        "played": "E3 W4 E8",
        "habits": "",
        "count": {"hearts": {"West": 3, "East": 0}},
    }
    drill = drill_for("vacant-places")
    scene = NineNever.from_json(scene)
    problem = Problem("vacant-places", "nine-never", 3, "", OddsData(scene, scene.key(Random(1), 3), None))
    assert drill.step(problem, ["finesse"], SOLVERS).cost == 0
    grade = drill.step(problem, ["drop"], SOLVERS)
    assert (grade.verdict, grade.unit, grade.right_answer) == (Verdict.ERROR, Unit.CHANCE, "Finesse the jack")
    assert grade.cost == pytest.approx(11 / 20 - 9 / 20)
    assert "11 to 9 on the finesse" in drill.explain(problem, ["drop"], SOLVERS).reason
    with pytest.raises(InputError, match="not one of the choices"):
        drill.step(problem, ["duck"], SOLVERS)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("68", "right"), ("65,8 %", "right"), ("69.8", "right"), ("69.9", "error"), ("50", "blunder")],
)
def test_an_estimate_passes_within_the_stated_tolerance(typed, verdict):
    drill = drill_for("suit-break")
    problem = drill.make("3-2", 1, Random(1), SOLVERS)
    assert drill.step(problem, [], SOLVERS).reply.hint == "within 2% either way"
    grade = drill.step(problem, [typed], SOLVERS)
    assert (grade.verdict, grade.right_answer) == (verdict, "67.8%")


@pytest.mark.parametrize(
    ("skill", "answer"),
    [
        ("1-1", "52.0"),
        ("2-2", "40.7"),
        ("3-1", "49.7"),
        ("3-3", "35.5"),
        ("4-3", "62.2"),
        ("2-2-beside-6-2", "37.7"),
    ],
)
def test_the_break_cards_hold_the_textbook_figures(skill, answer):
    drill = drill_for("suit-break")
    assert drill.best_answer(drill.make(skill, 1, Random(1), SOLVERS), (), SOLVERS) == answer


def test_the_fraction_to_remember_for_a_break_is_marked_right():
    drill, words = (
        drill_for("suit-break"),
        {"once": 1, "twice": 2, **{name: n for n, name in enumerate(NUMBERS)}},
    )
    for skill in drill.listing.skills:
        problem = drill.make(skill.key, 1, Random(1), SOLVERS)
        advice = drill.explain(problem, [], SOLVERS).sections[0].figures[0].text
        found = re.search(r"about (\w+)(?: times)? in (\w+)", advice.replace("half the time", "once in two"))
        part, whole = (words.get(word) or int(word) for word in found.groups())
        assert drill.step(problem, [f"{100 * part / whole:.2f}"], SOLVERS).verdict.passed
