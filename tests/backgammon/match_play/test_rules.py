from collections import Counter
from dataclasses import replace

import pytest

from trainer.backgammon.checker_play import ROLLS, Play, ways
from trainer.backgammon.match_play import rules
from trainer.backgammon.match_play.turns import MatchTurn
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Position, Score, side

LAST_CHECKER = Play.parse("1/off")
NO_MOVE = Play()


def turn_at(away, opponent_away, cube=1, owner=Owner.CENTRE, board=OPENING_BOARD, mine=True, crawford=False):
    """The score is the roller's."""
    score = Score(away, opponent_away, crawford)
    position = Position(board, score, cube, owner, match_length=7, bottom_on_roll=mine)
    return MatchTurn(1, 5, position, position.has_decision, dice=(2, 1))


def winning(loser, *state, **options):
    turn = turn_at(*state, board=Board(side({1: 1}), side(loser)), **options)
    return rules.played(turn, LAST_CHECKER, doubled=False)


def players_score(turn):
    return turn.position.score if turn.is_players else turn.position.score.swapped()


@pytest.mark.parametrize(
    ("loser", "points"),
    [
        ({6: 14}, 2),
        ({25: 1, 6: 13}, 2),
        ({6: 15}, 4),
        ({18: 1, 6: 14}, 4),
        ({19: 1, 6: 14}, 6),
        ({25: 1, 6: 14}, 6),
    ],
)
def test_a_gammon_doubles_the_cube_and_a_backgammon_triples_it(loser, points):
    assert winning(loser, 7, 7, 2, Owner.ROLLER).won == points
    assert winning(loser, 7, 7, 2, Owner.ROLLER, mine=False).won == -points


def test_a_double_on_the_last_roll_counts_and_a_pass_loses_the_old_stake():
    turn = turn_at(7, 7, 2, Owner.ROLLER, Board(side({1: 1}), side({1: 1})))
    assert rules.played(turn, LAST_CHECKER, doubled=True).won == 4
    assert rules.passed(turn).won == 2
    assert rules.passed(turn_at(7, 7, mine=False)).won == -1


def test_the_taker_owns_the_cube_and_the_doubler_cannot_turn_it_again():
    takers = rules.next_turn(1, rules.played(turn_at(7, 5), NO_MOVE, doubled=True))
    assert takers.position == Position(OPENING_BOARD, Score(5, 7), 2, Owner.ROLLER)
    assert (takers.is_players, takers.can_double) == (False, True)
    doublers = rules.next_turn(1, rules.played(takers, NO_MOVE, doubled=False))
    assert (doublers.is_players, doublers.can_double) == (True, False)


def test_a_cube_that_already_wins_the_match_is_dead():
    assert not rules.next_turn(1, rules.played(turn_at(7, 2), NO_MOVE, doubled=True)).can_double


def test_the_crawford_game_comes_once_and_then_only_the_trailer_doubles():
    def first_three(turn):
        for _ in range(3):
            turn = rules.next_turn(1, turn)
            yield turn
            turn = rules.played(turn, NO_MOVE, doubled=False)

    crawford = list(first_three(rules.passed(turn_at(2, 5))))
    assert [players_score(turn) for turn in crawford] == [Score(1, 5, crawford=True)] * 3
    assert not any(turn.can_double for turn in crawford)
    opening, *after = first_three(winning({6: 14}, 5, 1, mine=False, crawford=True))
    assert (players_score(opening), opening.can_double) == (Score(1, 4), False)
    assert {turn.is_players: turn.can_double for turn in after} == {True: False, False: True}


def test_the_match_ends_when_a_player_has_the_points_and_spare_ones_do_not_count():
    last = winning({6: 15}, 3, 5, 2, Owner.OPPONENT, mine=False)
    assert rules.next_turn(1, last) is None
    assert rules.points_after(last) == (2, 7)


def test_the_opening_roll_is_no_double_and_either_player_may_win_it():
    openings = [rules.first_turn(seed, 5) for seed in range(400)]
    assert not any(turn.dice[0] == turn.dice[1] or turn.can_double for turn in openings)
    assert 170 < sum(turn.is_players for turn in openings) < 230


def test_the_dice_are_fair_and_do_not_depend_on_the_cube():
    turn = rules.played(turn_at(7, 7), NO_MOVE, doubled=False)
    seen = Counter(rules.next_turn(3, replace(turn, move=move)).dice for move in range(3600))
    chi_squared = sum((seen[dice] - 100 * ways(dice)) ** 2 / (100 * ways(dice)) for dice in ROLLS)
    assert chi_squared < 37.6  # The 99th percentile with 20 degrees of freedom.
    doubled = rules.played(turn_at(7, 7), NO_MOVE, doubled=True)
    assert all(rules.next_turn(seed, doubled).dice == rules.next_turn(seed, turn).dice for seed in range(20))
