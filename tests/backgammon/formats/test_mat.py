import pytest

from tests.backgammon.formats.match_samples import BLITZ, DOUBLES, doubles_of, sample
from trainer.backgammon.formats.mat import read_mat
from trainer.backgammon.match_play.turns import Reply, Seat
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Score, side
from trainer.errors import InputError

OPENING = ("31: 8/5 6/5    31: 8/5 6/5",)
QUIET_GAME = (*OPENING, "42: 8/4 6/4    Wins 1 point")
DOUBLED_GAME = (*OPENING, "Doubles => 2    Drops")


def game(*rows, score=(0, 0), names=("Ann", "Bob")):
    """A row that begins with ; is copied as it is."""
    lines = [row if row.startswith(";") else f" {number}) {row}" for number, row in enumerate(rows, 1)]
    return "\n".join(["Game 1", f"{names[0]} : {score[0]}    {names[1]} : {score[1]}", *lines, ""])


def match(*games, length=5, **tags):
    heading = "".join(f'; [{name} "{value}"]\n' for name, value in tags.items())
    return read_mat(f"{heading}{length} point match\n" + "".join(games))


def test_every_turn_with_access_to_the_cube_is_a_decision_but_the_opening_roll():
    first = read_mat(sample("gnubg.mat")).games[0]
    assert [(decision.move, decision.seat, decision.doubled) for decision in first.decisions] == [
        (2, Seat.LEFT, False),
        (2, Seat.RIGHT, False),
        (3, Seat.LEFT, False),
        (3, Seat.RIGHT, True),
        (5, Seat.LEFT, False),
        (6, Seat.LEFT, True),
    ]


def test_the_crawford_game_has_no_cube_and_afterwards_only_the_trailer_has():
    read = match(*(game(*QUIET_GAME, score=score) for score in [(3, 0), (4, 0), (4, 1)]))
    assert [len(played.decisions) for played in read.games] == [2, 0, 1]
    assert read.games[2].decisions[0].position.score == Score(4, 1, crawford=False)


def test_without_the_crawford_rule_the_trailer_may_double_at_once():
    games = game(*QUIET_GAME, score=(0, 3)), game(*QUIET_GAME, score=(0, 4))
    assert len(match(*games, Crawford="Off").games[1].decisions) == 1
    untagged = match(games[0], game(*DOUBLED_GAME, score=(0, 4)))
    assert untagged.doubles[0].position.score == Score(5, 1)
    assert "no Crawford rule" in untagged.warnings[0]


def test_a_skipped_game_still_counts_as_the_crawford_game():
    broken = game("31: 9/6 6/5", score=(0, 4))
    read = match(game(*QUIET_GAME, score=(0, 3)), broken, game(*QUIET_GAME, score=(1, 4)))
    assert len(read.games[1].decisions) == 1


def test_a_money_session_keeps_its_rules_and_a_beaver_is_a_take_that_keeps_the_cube():
    rows = (*OPENING, "Doubles => 2    Beavers => 4", "42: 8/4 6/4    Doubles => 8", "Drops")
    read = match(game(*rows, score=(40, 3)), length=0, Jacoby="On")
    first, second = read.doubles
    assert (read.length, first.position.score, first.reply) == (0, None, Reply.TAKE)
    assert first.position.jacoby
    assert first.position.beavers
    assert (second.seat, second.position.cube, second.position.owner) == (Seat.RIGHT, 4, Owner.ROLLER)


def test_a_raccoon_doubles_the_stake_again_and_leaves_the_cube_with_the_taker():
    rows = (*OPENING, "Doubles => 2    Beavers => 4", "Raccoons => 8", "42: 8/4 6/4    Doubles => 16")
    redouble = match(game(*rows), length=0).doubles[1]
    assert (redouble.seat, redouble.position.cube) == (Seat.RIGHT, 8)


def test_a_match_has_no_jacoby_rule_whatever_its_tags_say():
    assert not match(game(*DOUBLED_GAME), Jacoby="On").doubles[0].position.jacoby


def test_a_cube_at_its_limit_is_no_decision():
    rows = (*OPENING, "Doubles => 2    Takes", "42: 8/4 6/4    42: 8/4 6/4")
    assert [len(match(game(*rows), CubeLimit=limit).games[0].decisions) for limit in (2, 4)] == [2, 3]


@pytest.mark.parametrize(
    "ending",
    [
        "42: ????    Wins 4 point",
        "Losses 5 point    Wins 5 point and the match",
        "Resigns",
        "00: ????\nWins 2",
    ],
)
def test_a_resignation_ends_the_game(ending):
    read = match(game(*OPENING, ending))
    assert (len(read.games), read.warnings, read.doubles) == (1, (), ())


def test_a_double_that_the_opponent_leaves_unanswered_has_no_reply():
    assert match(game(*OPENING, "Doubles => 2    Losses 5 point")).doubles[0].reply is None


def test_an_unfinished_game_goes_in_with_a_warning():
    assert match(game(*OPENING)).warnings == ("game 1, line 4: the record stops before the game ends",)


@pytest.mark.parametrize("play", ["31: 13/7", "31: 8/5", "31:", "31: 8/5 6/7", "31: 6/off"])
def test_an_illegal_play_stands_with_a_warning(play):
    [warning] = match(game(f"{play}    31: 8/5 6/5", "Doubles => 2    Drops")).warnings
    assert warning.startswith("game 1, line 4: the play of 31 by Ann is illegal")


def test_an_illegal_play_is_applied_as_written():
    read = match(game("31: 13/7    31: 8/5 6/5", "Doubles => 2    Drops"))
    assert read.doubles[0].position.board.roller == side({24: 2, 13: 4, 8: 3, 7: 1, 6: 5})


@pytest.mark.parametrize(("play", "hit"), [("54: 24/15", 1), ("42: 24/18", 0), ("42: 24/20*/18", 1)])
def test_a_checker_hits_on_its_way_only_if_it_says_so_or_has_no_other_way(play, hit):
    read = match(game(f"21: 13/11 6/5    {play}", "Doubles => 2    Drops"))
    assert (read.doubles[0].position.board.roller[25], read.warnings) == (hit, ())


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("62: 24/18 13/11", "62: 23/17 13/11", "line 8: a checker lands on the 17-point"),
        ("62: 24/18 13/11", "62: 24/18 12/10", "line 8: there is no checker to move from the 12-point"),
        ("62: 24/18 13/11", "72: 24/18 13/11", "line 8: 72 is not a roll"),
        ("62: 24/18 13/11", "62: 44/38 13/11", "line 8: 44/38 is not a move"),
        ("62: 24/18 13/11", "62: 24/18 coffee", "line 8: cannot read “coffee"),
        ("62: 24/18 13/11", "62: ????", "line 8: play goes on after a play that is not recorded"),
        ("Takes", "Drops", "line 10: play goes on after the cube was passed"),
        ("Takes", "Beavers => 4", "line 10: there are no beavers in match play"),
        ("63: 24/18 18/15", "Doubles => 4", "line 11: Bob doubles without access"),
        ("Doubles => 4", "21: 6/3", "line 12: Bob answers a double that was not offered"),
        ("Dam : 0", "Dam : 5", "line 5: a player has already won"),
    ],
)
def test_a_game_that_cannot_be_followed_is_skipped_by_name_and_the_rest_go_in(good, bad, cause):
    read = read_mat(sample("gnubg.mat").replace(good, bad, 1))
    assert read.skipped[0].startswith(f"game 1, {cause}")
    assert doubles_of(read) == DOUBLES[2:]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("", "Bob"), ("(left player)", "Bob")),
        (("Ann", ""), ("Ann", "(right player)")),
        (("guest", "Guest"), ("(left player)", "(right player)")),
        (("Game 7", "a:b 2"), ("Game 7", "a:b 2")),
        (("money game", "山田 太郎"), ("money game", "山田 太郎")),
    ],
)
def test_names_may_be_anything(names, shown):
    assert match(game(*DOUBLED_GAME, names=names)).players == shown


def test_nackgammon_starts_from_its_own_board_and_other_games_are_refused():
    read = match(game(*DOUBLED_GAME), Variation="NackGammon")
    assert read.doubles[0].position.board.roller == side({24: 2, 23: 2, 13: 4, 8: 2, 6: 3, 5: 2})
    with pytest.raises(InputError, match="HyperGammon is not a game"):
        match(game(*DOUBLED_GAME), Variation="HyperGammon")


def test_a_game_may_start_from_a_set_up_position():
    read = match(game("; Set Pos=-BA-------------------a-c-/-1", "Doubles => 4    Takes"))
    position = read.doubles[0].position
    assert position.board == Board(side({1: 2, 2: 1}), side({1: 3, 3: 1}))
    assert (position.cube, position.owner) == (2, Owner.ROLLER)


@pytest.mark.parametrize("names", ["Bob;Ann", "x;y"])
def test_an_illegal_play_may_be_given_as_the_board_that_it_left(names):
    board = "0;-2;0;0;0;0;5;0;3;0;0;0;-4;5;0;0;0;-3;-1;-5;0;0;0;0;2;0"
    row = f"31: Illegal play (5;0;0;1;0;{names};0;0;0;1;0;{board};0;0;)  Doubles => 2"
    position = match(game(row, "Drops")).doubles[0].position
    assert position.board == Board(OPENING_BOARD.roller, side({24: 2, 13: 4, 8: 3, 7: 1, 6: 5}))


def test_a_cell_alone_in_the_right_column_is_the_right_players():
    read = match(game(*OPENING, "               Doubles => 2", "Drops"))
    assert read.doubles[0].seat is Seat.RIGHT


def test_matches_joined_in_one_file_each_keep_their_length():
    read = read_mat("7 point match\n" + game(*DOUBLED_GAME) + sample("galaxy.txt"))
    assert [double.position.score for double in read.doubles[:2]] == [Score(7, 7), BLITZ.score]
    assert read.players == ("Ann", "Bob", "Zoë van Dam")
