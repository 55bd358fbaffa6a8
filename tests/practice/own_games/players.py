"""Simulated players of a cube match. Each sees only the position, and asks the solver for itself."""

from trainer.backgammon.match_play.turns import Choice
from trainer.drills.solvers import Solvers
from trainer.practice.own_games.cube_match import CubeMatch, prepare
from trainer.practice.own_games.match_mistakes import problem_of
from trainer.practice.session.plan import MatchPlan

SOLVERS = Solvers(use_engine=True)


def follows_the_key(turn):
    action = SOLVERS.cube(turn.position).action
    if turn.is_players:
        return Choice.DOUBLE if action.doubles else Choice.WAIT
    return Choice.PASS if action.passes else Choice.TAKE


def never_doubles(turn):
    return Choice.WAIT if turn.is_players else follows_the_key(turn)


def play_turn(match, player):
    if not match.is_ready:
        match.accept(match.coming, prepare(SOLVERS, match.coming))
    return match.play(player(match.coming) if match.choices else None)


def play_out(match, player):
    while match.coming:
        play_turn(match, player)
    for judged in match.mistakes_without_cards():
        match.add_card(judged, problem_of(SOLVERS, judged))
    match.finish()
    return match


def play_match(record, length, seed, player):
    return play_out(CubeMatch.begin(record, MatchPlan(length, seed)), player)
