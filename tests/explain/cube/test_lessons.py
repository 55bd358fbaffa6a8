"""The figures beneath the reason are worked through as a player would work them."""

import re
from functools import cache

from pytest import approx

from tests.explain.cube.recount import value
from tests.explain.cube.test_reason import POINT, notes, players, point, sampled
from trainer.backgammon.analysis import Chances
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.features import prime
from trainer.backgammon.position import Board, Position, Score, side
from trainer.backgammon.reference import Series, references
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.reason import reason_for
from trainer.explain.cube.wording import YOU


@cache
def whole_bank():
    """Some lessons are too rare for a sample."""
    return [(decision, notes(decision)) for decision in sampled(1)]


def said(label):
    for decision, beneath in whole_bank():
        yield from ((decision, note.text) for note in beneath if note.label == label)


def found(label, pattern, at_least=5):
    every = [(decision, match) for decision, text in said(label) if (match := re.search(pattern, text))]
    assert len(every) >= at_least
    return every


def test_the_kinds_of_roll_average_to_the_winning_chance():
    for decision, match in found("Next roll", r"^With best play you win .* and (\d+)% otherwise"):
        groups = [
            (float(win), 11 if die else int(count))
            for win, die, count in re.findall(r"([\d.]+)% if .*?\((?:any (\d)|(\d+) [\w ,]+)\)", match[0])
        ]
        groups.append((int(match[1]), 36 - sum(count for _, count in groups)))
        you = decision.doubler if decision.doubler.voice == YOU else decision.taker
        # The plays are those for the score, and the chance is that of money play.
        assert sum(win * count for win, count in groups) / 36 == approx(100 * you.chances.win, abs=3.5)


def test_no_more_rolls_are_said_to_hit_than_can():
    for decision, match in found("Next roll", rf"if (you|they) hit on {POINT} \((\d+) (?:good )?rolls"):
        you, they = players(decision)
        roller, whose = (you, "your") if match[1] == "you" else (they, "their")
        target = point(match[2], match[3], whose)
        assert target in roller.targets
        assert int(match[4]) <= roller.shots({target})


def test_the_sum_for_a_take_point_comes_out():
    pattern = (
        r"is (\d+)%.*Add ([\d.]+) × (\d+)% gammons lost(?:, less ([\d.]+) × (\d+)% won)?"
        r"(?:, and (\d+)% for backgammons)?: about (\d+)%"
    )
    for _, match in found("Take point", pattern):
        bare, price, lost, prize, won, more, total = (float(figure or 0) for figure in match.groups())
        assert bare + price * lost - prize * won + more == approx(total, abs=1.5)


def test_the_take_point_ends_at_the_figure_in_the_reason():
    for decision, match in found("Take point", r"(?:down to|take point is) ([\d.]+%)"):
        assert f"need {match[1]}" in reason_for(decision).text or decision.analysis.beaver


def roller_first(decision):
    return players(decision)[:: 1 if decision.doubler.voice == YOU else -1]


def test_a_changed_board_is_set_against_the_wins_of_this_one():
    for decision, match in found("Next time", r"you would win (\d+)%, not (\d+)%"):
        you = decision.doubler if decision.doubler.voice == YOU else decision.taker
        assert int(match[2]) == round(100 * you.chances.win) != int(match[1])


def test_the_cost_of_a_point_to_clear_can_be_worked_out():
    pattern = r"gives \w+ (\d+)%.* is (\w+) pips? from .* about (a third|half) .* leaves (\d+)%"
    for decision, match in found("Next time", pattern, at_least=2):
        roller, _ = roller_first(decision)
        assert max(roller.men) - min(roller.enemies) == value(match[2])
        share = {"a third": 1 / 3, "half": 0.5}[match[3]]
        assert int(match[1]) - share * (int(match[1]) - 50) == approx(int(match[4]), abs=1)
        assert int(match[4]) == approx(100 * decision.analysis.chances.win, abs=4.5)


def test_the_sums_for_playing_on_come_out():
    pattern = r"exceed your losses: here (\d+)% × ([\d.]+) against (\d+)%(?:, plus (\d+)%)?"
    for _, match in found("Next time", pattern):
        assert int(match[1]) * float(match[2]) > int(match[3]) + int(match[4] or 0) - 1


def test_a_scale_is_that_of_the_board():
    for decision, match in found("Next time", r"With (\w+) home points? and ([\w ]+) on the bar, a blitz"):
        roller, other = players(decision)[:: 1 if decision.doubler.voice == YOU else -1]
        assert roller.home == value(match[1])
        assert min(other.bar, 2) == ("nobody", "one", "two or more").index(match[2])


def test_nearly_every_board_has_a_lesson():
    problems = [beneath for decision, beneath in whole_bank() if decision.evidence.market]
    assert sum(beneath[0].label == "Next time" for beneath in problems) >= 0.97 * len(problems)


def test_the_share_that_the_redouble_takes_off_comes_out():
    parts = {"third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "tenth": 10}
    pattern = r"(?:about|make it) (\d+)%\. The redouble takes off about a (\w+) .*down to ([\d.]+)%"
    for _, match in found("Take point", pattern):
        assert int(match[1]) * (1 - 1 / parts[match[2]]) == approx(float(match[3]), abs=2.2)


def test_a_scale_is_quoted_near_its_own_step_or_with_what_accounts_for_the_gap():
    for _, match in found("Next time", r"typically wins (.*?)\. Here, .*?, \w+ win (\d+)%(.*)"):
        steps = [int(step) for step in re.findall(r"(\d+)% [wb]", match[1])]
        assert min(abs(step - int(match[2])) for step in steps) <= 5 or "would win" in match[3]


def test_the_three_questions_about_a_last_checker_are_answered_from_the_board():
    pattern = (
        r"Here (?:(\w+) lead by (\w+) pips|the race is close), (\w+) of its six numbers \w+ blocked, and \w+ "
        r"board has (\w+) point"
    )
    for decision, match in found("Next time", pattern):
        (you, they), (roller, other) = players(decision), roller_first(decision)
        assert other.back == 1
        lead = value(match[2] or "no") * (1 if match[1] == "you" else -1)
        assert they.pips - you.pips == approx(lead, abs=0 if lead else 4)
        blocked = sum(0 < point - min(roller.enemies) <= 6 for point in roller.made)
        assert (value(match[3].replace("none", "no")), value(match[4])) == (blocked, other.home)


def test_the_rolls_that_enter_are_counted_for_both_boards():
    pattern = r"boards: (?:after a hit )?(\w+) (?:would )?enter with (\d+) rolls in 36, and \w+ with (\d+)"
    for decision, match in found("Next time", pattern):
        weak, strong = players(decision)[:: 1 if match[1] == "you" else -1]
        assert (int(match[2]), int(match[3])) == (36 - strong.home**2, 36 - weak.home**2)
        assert strong.home >= weak.home + 2


def test_the_bar_point_is_never_said_to_be_a_shelter():
    for decision, _ in found("Next time", "An anchor shelters|cannot be closed out|stops a close-out"):
        assert any(point > 18 for point in roller_first(decision)[1].made)


def test_two_games_add_up_to_the_whole():
    for decision, match in found("Next time", r"\((\d+) × (\d+)% \+ (\d+) × (\d+)%\) ÷ 36 is (\d+)%"):
        good, wins, bad, others, total = map(int, match.groups())
        assert good + bad == 36
        assert (good * wins + bad * others) / 36 == approx(total, abs=0.5)
        assert total == approx(100 * decision.analysis.chances.win, abs=1.5)


def test_both_sides_are_counted_in_prime_against_prime():
    for decision, match in found(
        "Next time", r"(you|they) have [^;]*fewer checkers to get out \((\w+) to (\w+)"
    ):
        fewer, more = players(decision)[:: 1 if match[1] == "you" else -1]
        assert fewer.back >= value(match[2]) < value(match[3]) <= more.back


def test_a_close_out_with_a_checker_still_to_escape_names_the_number_and_the_time():
    closer = side({24: 1, 7: 1, 6: 3, **dict.fromkeys(range(1, 6), 2)})
    board = Board(closer, side({25: 1, 14: 1, 9: 2, 6: 2, 5: 2, 4: 2, 3: 2, 2: 3}))
    text = notes(Decision.of(estimate(Position(board, None), Chances(0.73, 0.25)), YOU))[0].text
    within = [f"{1 - (25 / 36) ** rolls:.0%}" for rolls in (1, 2, 3)]
    assert "needs a 6, which comes within one, two and three rolls {}, {} and {}".format(*within) in text
    assert f"the spares have {6 + 5} pips" in text


def test_the_rolls_of_a_bear_off_against_contact_allow_for_the_pips():
    for decision, match in found("Next time", r"need about (\d+) and roll first; \w+ need (\d+)", at_least=3):
        for player, rolls in zip(roller_first(decision), map(int, match.groups()), strict=True):
            assert len(player.men) / 2 <= rolls >= player.pips / 7


def test_a_lesson_prices_only_what_the_reason_names():
    for pattern, named in (
        (r"anchored on", "no anchor"),
        (r"spares back on", "short of time"),
        (r"deepest checkers back", "buried|out of play"),
        (r"blots? (on [\w -]+ )?safe", "shots at"),
        (r"already safe on", "must still clear"),
    ):
        for decision, _ in found("Next time", pattern, at_least=1):
            assert re.search(named, reason_for(decision).text)


def test_gammons_are_blamed_only_for_a_pass_that_the_wins_would_take():
    for decision, match in found("Next time", r"here ([\d.]+)% would be a take, but for the (\d+)% gammons"):
        bare = re.search(r"risk \+ gain\) is (\d+)%", " ".join(note.text for note in notes(decision)))
        assert decision.analysis.action.passes
        assert int(match[2]) >= 5
        assert not bare or float(match[1]) > 0.6 * int(bare[1])


def test_an_unusual_redouble_is_explained_by_the_take_point_against_it():
    pattern = (
        r"off about a (\w+) of.*Here it is (\w+), since \w+ would need (\d+)% to take a redouble, not 22%"
    )
    for _, match in found("Take point", pattern):
        assert (match[1] != "tenth") == (int(match[3]) > 22) == (match[2] == "stronger")


def test_no_roll_is_said_to_be_safe_unless_its_play_leaves_no_blot():
    for decision, match in found(
        "Next time", r"no roll need leave a blot|leaves a blot with (\d+) roll", at_least=2
    ):
        board, risky = decision.analysis.position.board, 0
        for roll in decision.evidence.market.rolls:
            own, other = roll.play.sides_after(board)
            last = 25 - max(point for point in range(26) if other[point])
            risky += (2 - (roll.dice[0] == roll.dice[1])) * (1 in own[last + 1 :])
        assert risky == int(match[1] or 0)


def test_the_gammons_of_two_and_three_closed_out_are_those_of_the_cards():
    [(_, match), *_] = found("Next time", r"two about (\d+)%, and three about (\d+)%", at_least=1)
    cards = [each.analysis.chances.win_gammon for each in references() if each.series is Series.ON_THE_BAR]
    assert [int(figure) / 100 for figure in match.groups()] == approx(cards, abs=0.02)


def test_a_number_that_gets_out_from_behind_a_prime_is_open_and_passes_four_points():
    for decision, match in found("Next time", r"Here (?:a ([\d, or]+)|no single number) gets [\w ]*past"):
        roller, _ = roller_first(decision)
        passing = {
            die
            for start in roller.enemies
            for die in range(1, 7)
            if start + die not in roller.made and sum(start < p < start + die for p in roller.made) >= 4
        }
        named = set(map(int, re.findall(r"\d", match[1] or "")))
        assert named <= passing


def test_spare_pips_are_called_close_only_within_a_roll():
    for _, match in found("Next time", r"have (\d+) and \w+ (\d+), less than a roll apart", at_least=2):
        assert abs(int(match[1]) - int(match[2])) < 8


def on_roll(own, other, win, gammon=0.0, score=None):
    return Decision.of(estimate(Position(Board(side(own), side(other)), score), Chances(win, gammon)), YOU)


def lesson_for(*board_and_chances):
    return notes(on_roll(*board_and_chances))[0].text


def reason_on_roll(*board_and_chances, score=None):
    return reason_for(on_roll(*board_and_chances, score=score)).text


def test_a_side_on_the_bar_is_further_behind_than_its_pips():
    own = {14: 1, 13: 1, 11: 2, 8: 3, 6: 2, 4: 2, 3: 2, 1: 2}
    other = {25: 1, 20: 2, 8: 1, 6: 2, 5: 2, 4: 3, 3: 2, 1: 2}
    rolls_lost = sum((16 / 36) ** turns for turns in range(1, 50))
    behind = 115 - 101 + round(8 * rolls_lost)
    assert f"{behind} pips behind with the wait on the bar" in lesson_for(own, other, 0.75, 0.04)


def test_a_long_race_with_contact_is_not_charged_for_crossovers():
    """Kleinman's formula, which knows only the pips, makes 104 to 115 worth 76%."""
    own, other = {15: 2, 8: 3, 7: 1, 6: 4, 5: 2, 4: 2, 1: 1}, {13: 4, 8: 3, 7: 1, 6: 3, 4: 2, 3: 2}
    assert "It is 104 to 115; 12 ahead is 78% and 4 behind is 50%, so that gives you 76%" in lesson_for(
        own, other, 0.74
    )


def test_an_anchor_that_has_been_passed_is_no_anchor():
    board = Board(side({4: 4, 3: 3, 2: 2}), side({24: 2, 20: 3, 8: 2, 6: 2, 5: 2, 4: 2, 2: 2}))
    decision = Decision.of(estimate(Position(board, None), Chances(0.84, 0.3)), YOU)
    assert "5-point" not in " ".join([reason_for(decision).text, *(note.text for note in notes(decision))])


def test_the_rear_point_of_seven_in_a_row_is_spare():
    own = side({24: 1, **dict.fromkeys(range(3, 10), 2)})
    other = side({24: 1, 23: 1, 9: 2, 8: 2, 7: 1, 6: 2, 5: 2, 4: 2, 2: 2})
    assert prime(own, other).points == (3, 4, 5, 6, 7, 8)


def test_a_race_less_its_shots_comes_near_the_wins():
    pattern = (
        r"gives \w+ (\d+)%\. Then count the shots: \w+ hit next turn about (\d+) times.* win (\d+)%\. In all"
    )
    for decision, match in found("Next time", pattern, at_least=2):
        racing, times, after = map(int, match.groups())
        left = racing - times / 36 * max(after - (100 - racing), 0)
        assert left == approx(100 * decision.analysis.chances.win, abs=5.5)


def test_the_gammons_of_a_close_out_are_near_the_nearest_step_of_its_scale():
    pattern = r"wins a gammon about (.*)\. Here, with (\w+), it is (\d+)%"
    for decision, match in found("Next time", pattern, at_least=3):
        _, loser = roller_first(decision)
        outside = sum(point - 6 for point in loser.men if 6 < point < 25)
        steps = {
            int(pips.replace("none", "0")): int(gammons)
            for gammons, pips in re.findall(r"(\d+)% with (\w+)", match[1])
        }
        assert match[2] == str(outside or "none")
        assert steps[min(steps, key=lambda pips: abs(pips - outside))] == approx(int(match[3]), abs=7.5)


def test_every_checker_that_must_pass_is_counted():
    for decision, match in found("Next time", r"with (\w+) checkers? to bring past", at_least=2):
        roller, _ = roller_first(decision)
        assert value(match[1]) == sum(point > min(roller.enemies) for point in roller.men)


def test_a_backgame_is_judged_by_its_time_or_else_by_its_board():
    leader = {10: 2, 9: 2, 8: 3, 7: 2, 6: 4, 4: 2}
    assert "Here, with 72, you win 67%" in lesson_for(
        leader, {24: 2, 22: 2, 13: 3, 8: 2, 6: 3, 5: 3}, 0.67, 0.25
    )
    deep = {24: 2, 23: 1, 22: 3, 10: 2, 9: 1, 4: 2, 3: 2, 2: 2}
    assert "their 6- and 5-points are not made" in lesson_for(leader, deep, 0.7, 0.2)


def test_points_that_the_last_checker_has_passed_are_no_asset():
    own, other = (
        {14: 1, 11: 1, 7: 2, 4: 2, 3: 1, 2: 3, 1: 5},
        {20: 1, 19: 1, 6: 3, 5: 1, 4: 2, 3: 2, 2: 3, 1: 2},
    )
    assert "4-point" not in reason_on_roll(own, other, 0.64, 0.04)


def test_three_low_points_are_no_better_board_than_the_six_and_five():
    own, other = {20: 2, 13: 2, 8: 2, 7: 3, 6: 3, 5: 3}, {24: 1, 22: 1, 8: 2, 7: 3, 6: 3, 3: 2, 2: 3}
    assert "three home points to your two" not in reason_on_roll(own, other, 0.74, 0.19)


def test_a_lead_that_wastage_and_the_bar_use_up_is_no_reason_to_take():
    own, other = {17: 1, 9: 1, 6: 2, 5: 3, 4: 3, 3: 1, 2: 1, 1: 3}, {25: 1, 5: 2, 4: 1, 3: 2, 2: 5, 1: 4}
    assert "lead the race" not in reason_on_roll(own, other, 0.8, 0.04)


def test_a_player_who_was_hit_while_bearing_off_has_buried_nothing():
    own, other = {14: 1, 13: 2, 8: 2, 6: 2, 5: 2, 4: 4, 3: 2}, {25: 1, 4: 4, 3: 3, 2: 3, 1: 2, 0: 2}
    assert "buried" not in reason_on_roll(own, other, 0.74)


def test_an_anchor_that_the_board_has_passed_is_not_held_against_a_straggler():
    own, other = {24: 1, 2: 3, 1: 2, 0: 9}, {21: 2, 19: 1, 16: 1, 6: 3, 5: 2, 4: 2, 3: 2, 2: 2}
    assert "anchor" not in reason_on_roll(own, other, 0.66, 0.2)


def test_a_close_race_with_contact_names_the_prime_that_decides_it():
    own, other = {6: 4, 5: 5, 4: 3, 3: 3}, {23: 1, 6: 2, 5: 3, 4: 3, 3: 3, 2: 1, 1: 2}
    assert "four-point prime" in reason_on_roll(own, other, 0.88, 0.01)


def test_a_late_double_at_four_away_two_away_is_put_down_to_the_lack_of_gammons():
    own, other = {13: 3, 8: 2, 6: 2, 4: 4, 3: 1, 2: 1, 1: 2}, {14: 2, 9: 3, 6: 2, 5: 2, 4: 3, 3: 1, 1: 2}
    assert "With no gammons to win" in reason_on_roll(own, other, 0.63, score=Score(4, 2))
