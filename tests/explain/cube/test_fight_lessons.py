"""The lessons of a game that is still being fought, recounted from the board."""

import re
from statistics import mean, median

from pytest import approx

from tests.explain.cube.recount import value
from tests.explain.cube.test_lessons import found, roller_first, whole_bank
from trainer.backgammon.analysis import Chances
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import Board, Owner, Position, Score, side
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.explain import explain_cube
from trainer.explain.cube.lessons.gammons import usual_share
from trainer.explain.cube.reason import reason_for


def anchors(player, other):
    return [25 - point for point in player.made if point > 18 and 25 - point < max(other.men)]


def outside(player):
    return sum(point - 6 for point in player.men if 6 < point < 18)


def explained(own, other, chances):
    explanation = explain_cube(estimate(Position(Board(side(own), side(other)), None), chances))
    return explanation.reason, {note.label: note.text for note in explanation.sections[0].figures[0].notes}


def test_the_gammon_sum_follows_from_its_own_rule_and_the_board():
    pattern = r"roughly (\d+)% .*, (\d+)% .* and (\d+)% with no anchor(.*)\. Here"
    pattern += r".* that is (\d+)% of (\d+)%, or (\d+)%"
    for decision, match in found("Gammons", pattern, at_least=100):
        roller, other = roller_first(decision)
        held = max(anchors(other, roller), default=0)
        start = int(match[1 if held >= 4 else 2 if held else 3])
        is_stuck = "on the bar" in match[4]
        assert not is_stuck or other.bar > 1 or (other.bar and roller.home >= 3)
        assert int(match[5]) == start + 10 * (other.back - 2 + is_stuck - (not roller.back))
        assert ("escaped" in match[4]) == (not roller.back)
        assert int(match[7]) == approx(int(match[5]) * int(match[6]) / 100, abs=0.51)


def test_the_gammon_rule_beats_a_fixed_share_also_on_the_boards_where_it_is_not_quoted():
    boards = [
        (share / 100, decision.analysis.chances)
        for decision, _ in whole_bank()
        if decision.roller.board.has_contact and (share := usual_share(decision.roller))
    ]
    fixed = median(chances.win_gammon / chances.win for _, chances in boards)
    errors = [share * chances.win - chances.win_gammon for share, chances in boards]
    assert len(errors) > 300
    assert abs(mean(errors)) < 0.02
    assert mean(map(abs, errors)) < 0.8 * mean(abs(fixed * each.win - each.win_gammon) for _, each in boards)


def test_the_work_that_is_left_is_not_done_yet_and_is_never_a_ground_for_passing():
    for decision, match in found("Next time", r"Here \w+ have still to ([^.]*)\.", at_least=50):
        roller, _ = roller_first(decision)
        assert not decision.analysis.action.passes
        assert roller.bar or "enter" not in match[1]
        if back := re.search(r"get (\w+) back checker", match[1]):
            assert value(back[1]) == roller.back
        if behind := re.search(r"get (\w+) checkers? past the prime", match[1]):
            assert 1 <= value(behind[1]) <= roller.back
        if points := re.search(r"make \w+ ((?:\d-(?:, | and )?)+)point", match[1]):
            assert not set(map(int, re.findall(r"\d", points[1]))) & set(roller.made)
        if zone := re.search(r"(\d+) are in the zone", match[1]):
            assert int(zone[1]) == roller.zone < 10


def test_a_hit_is_played_down_only_with_nobody_on_the_bar_and_by_the_true_entries():
    for decision, match in found(
        "Next time", r"After one \w+ win only \d+%.* a take: \w+ enter with (\d+) rolls"
    ):
        roller, other = roller_first(decision)
        assert not other.bar and not decision.analysis.action.passes
        assert int(match[1]) == 36 - roller.home**2


def test_the_side_that_is_out_of_time_leads_the_race_and_has_under_a_roll_to_play():
    for decision, match in found("Next time", r"time can matter more.* have (\w+) pips? and \w+ (\d+)\."):
        hurried, other = sorted(roller_first(decision), key=lambda player: player.pips)
        assert (value(match[1]), int(match[2])) == (outside(hurried), outside(other))
        assert outside(hurried) <= 8


def test_a_side_with_no_way_to_win_is_behind_and_must_pass():
    for decision, match in found("Next time", r"ask how it would win.* are (\d+) pips behind.* have (.*?)\."):
        roller, other = roller_first(decision)
        assert decision.analysis.action.passes
        assert int(match[1]) == other.pips - roller.pips > 0
        assert max(anchors(other, roller), default=0) in ((1, 2, 3) if "low" in match[2] else (0,))


def test_playing_on_is_called_safe_only_for_causes_that_are_on_the_board():
    for decision, match in found("Next time", r"little can go wrong in one: (.*?)\.(.*)"):
        you, they = roller_first(decision)
        assert "gives up a point at once" not in match[2]
        if points := re.search(r"against (\w+) home point", match[1]):
            assert value(points[1]) == they.home <= 2
        if staying := re.search(r"stay on the bar with (\d+) rolls", match[1]):
            assert they.bar and int(staying[1]) == you.home**2


def test_gammons_that_the_cube_kills_for_both_sides_are_not_the_cause_of_a_late_redouble():
    """Four points leave the redoubler 2-away or 3-away, so eight risk 29% of the match to gain 16%."""
    own, other = {25: 1, 13: 3, 9: 2, 8: 4, 6: 3, 3: 2}, {20: 3, 13: 2, 8: 2, 6: 5, 5: 1, 1: 2}
    position = Position(Board(side(own), side(other)), Score(6, 7), cube=4, owner=Owner.ROLLER)
    reason = explain_cube(estimate(position, Chances(0.615, 0.094, 0, 0.095))).reason
    assert "risks 29% of the match to gain 16%" in reason
    assert "gammons" not in reason


def test_the_points_and_gaps_of_a_bear_off_are_those_still_in_contact():
    for decision, match in found("Next time", r"that is (\w+) points? and (\w+) gaps?", at_least=2):
        roller, _ = roller_first(decision)
        ahead = range(min(roller.enemies) + 1, max(roller.men) + 1)
        assert value(match[1]) == sum(point in roller.made for point in ahead)
        assert value(match[2]) == sum(
            point not in roller.men and roller.enemies.count(point) < 2
            for point in range(max(min(roller.enemies), 1), max(roller.men))
        )


def test_an_anchors_rule_of_thumb_is_moved_the_way_that_its_wins_lie():
    pattern = r"one game in (\w+), mostly by a late shot\. (Add to|Take off from) that .* win (\d+)%"
    for _, match in found("Next time", pattern):
        assert (int(match[3]) >= 100 / value(match[1])) == (match[2] == "Add to")


def test_a_checker_in_the_gap_of_a_prime_has_still_to_get_out():
    own = {23: 1, 22: 3, 9: 1, 8: 2, 7: 2, 6: 2, 5: 2, 3: 2}
    _, notes = explained(own, {24: 1, 21: 1, 8: 3, 7: 2, 6: 5, 5: 3}, Chances(0.53, 0.15))
    assert "fewer checkers to get out (two to four)" in notes["Next time"]


def test_a_closers_trapped_checkers_are_named_where_they_give_the_other_side_its_wins():
    closer = {24: 2, 16: 1, **dict.fromkeys(range(1, 7), 2)}
    reason, notes = explained(closer, {25: 1, 5: 2, 4: 5, 3: 4, 2: 2}, Chances(0.85, 0))
    assert "hold two of your checkers behind a four-point prime" in reason
    assert "your last checker needs a 5 or 6" in notes["Next time"]


def test_a_roll_is_said_to_break_a_prime_or_a_board_only_if_its_play_gives_up_a_point():
    rolls = [decision for decision, _ in whole_bank() if decision.next_roll]
    assert sum(bool(decision.next_roll.played[Kind.BREAK]) for decision in rolls) > 20
    for decision in rolls:
        board, gives_up = decision.roller.board, 0
        for roll in decision.market.rolls:
            after, _ = roll.play.sides_after(board)
            if any(after[point] < 2 <= board.roller[point] for point in range(1, 13)):
                gives_up += len(set(roll.dice))
        assert decision.next_roll.played[Kind.BREAK] <= gives_up


def test_the_points_to_clear_against_two_anchors_include_those_at_home():
    for decision, match in found("Next time", r"rear anchor.* have (\w+) points? to clear", at_least=2):
        roller, other = roller_first(decision)
        rear = min(anchors(other, roller))
        assert value(match[1]) == sum(point > rear for point in roller.made)


def test_a_blocked_front_checker_is_not_counted_as_time_for_a_closed_board():
    closer = {22: 1, 20: 1, **dict.fromkeys(range(1, 7), 2), 5: 3}
    _, notes = explained(closer, {25: 1, 9: 2, 8: 2, 7: 3, 6: 3, 4: 2, 1: 2}, Chances(0.7, 0.19))
    assert "the spares have four pips to play" in notes["Next time"]


def test_a_prime_whose_owner_has_two_anchors_is_not_short_of_time():
    own = {21: 3, 20: 2, 9: 1, 8: 1, 7: 2, 6: 2, 5: 2, 4: 2}
    reason, _ = explained(own, {23: 2, 11: 2, 8: 2, 7: 2, 6: 2, 3: 3, 2: 1, 1: 1}, Chances(0.71, 0.24))
    assert "four-point prime" in reason
    assert "little time" not in reason


def test_the_gammon_rule_is_not_applied_to_a_checker_that_is_past_the_board():
    _, notes = explained(
        {25: 1, 5: 2, 3: 4, 2: 4, 1: 4}, {18: 1, 13: 3, 11: 2, 8: 4, 6: 5}, Chances(0.56, 0.2)
    )
    assert "Gammons" not in notes


def test_the_race_alone_is_never_given_more_wins_than_the_taker_has_in_all():
    reasons = [(decision, reason_for(decision).text) for decision, _ in whole_bank()]
    shares = [
        (each, match) for each, text in reasons if (match := re.search(r"(\d+)% in the race alone", text))
    ]
    assert shares
    assert all(int(match[1]) <= round(100 * each.taker.chances.win) for each, match in shares)


def test_a_side_that_leads_the_race_from_behind_a_full_prime_does_not_need_a_hit():
    primer = {11: 1, 9: 2, 8: 2, 7: 2, 6: 3, 5: 3, 4: 2}
    _, notes = explained(primer, {22: 2, 13: 1, 5: 2, 4: 2, 3: 3, 2: 2, 1: 3}, Chances(0.79, 0.08))
    assert "by a late hit or by running" in notes["Next time"]


def test_two_loose_checkers_with_little_in_their_way_are_not_out_of_moves():
    own = {12: 1, 11: 1, 10: 2, 7: 3, 6: 2, 3: 2, 2: 2, 1: 2}
    reason, _ = explained(own, {21: 1, 20: 1, 5: 2, 4: 3, 3: 3, 2: 2, 1: 3}, Chances(0.72, 0.17))
    assert reason.startswith("You have no back checkers left to free.")
    assert "out of moves" not in reason


def test_the_bar_is_no_place_to_wait_for_a_side_with_a_spare_on_its_anchor():
    own = {25: 1, 20: 3, 9: 2, 8: 2, 6: 2, 5: 2, 4: 2, 2: 1}
    reason, _ = explained(own, {22: 2, 6: 3, 4: 2, 3: 4, 2: 2, 1: 2}, Chances(0.61, 0.15))
    assert "you are on the bar against their five-point board" in reason


def test_a_what_if_names_the_shots_only_where_they_move_the_wins_its_way():
    for decision, match in found("What if", r"with (\d+) shots instead of (\d+)", at_least=1):
        is_better = decision.evidence.what_if.win > decision.analysis.chances.win
        assert (int(match[1]) > int(match[2])) == is_better
