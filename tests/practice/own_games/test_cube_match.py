import subprocess
import sys
from pathlib import Path

import pytest

from tests.backgammon.formats.match_samples import needs_engine
from tests.practice.own_games.players import (
    SOLVERS,
    follows_the_key,
    never_doubles,
    play_match,
    play_turn,
)
from trainer.backgammon.formats.plays import Checkers
from trainer.backgammon.formats.plays import play as refereed
from trainer.backgammon.match_play.turns import Choice, Reply
from trainer.errors import InputError, SetupError
from trainer.practice.own_games import kept_matches
from trainer.practice.own_games.cube_match import CubeMatch, prepare
from trainer.practice.own_games.match_list import listed_matches, unfinished_match
from trainer.practice.own_games.match_report import MatchReport
from trainer.practice.progress.match_figures import Origin, match_figures
from trainer.practice.record import Record, check_record
from trainer.practice.session.plan import MatchPlan
from trainer.store import lookups

pytestmark = needs_engine
SEED = 6
KILLED = """
import os
from tests.practice.own_games.players import *
from trainer.folders import data_folder
from trainer.practice.record import Record
match = CubeMatch.begin(Record.open(data_folder()), MatchPlan(3, 6))
while sum(turn.choice is not None for turn in match.turns) < 3:
    play_turn(match, lambda turn: Choice.DOUBLE if turn.move == 3 else never_doubles(turn))
os._exit(9)
"""


@pytest.fixture
def record(home):
    with Record.open(home) as opened:
        yield opened


@pytest.fixture(scope="module")
def timid(tmp_path_factory):
    """A whole match by a player who never doubles, and its report as read back from the record."""
    with Record.open(tmp_path_factory.mktemp("timid")) as record:
        match = play_match(record, 3, SEED, never_doubles)
        yield record, match, MatchReport(kept_matches.load(record, match.heading.match))


def test_a_player_who_follows_the_key_has_a_cube_pr_of_zero(record, cli):
    match = play_match(record, 3, SEED, follows_the_key)
    played = cli("stats", "--json").lines[0]["played"]
    decisions = sum(turn.choice is not None for turn in match.turns)
    assert (played["matches"], played["decisions"], played["cube_pr"]) == (1, decisions, 0)
    assert 0 < played["counted"] < decisions
    assert lookups.own_cards(record.log.database) == []


def test_a_player_who_never_doubles_finds_every_missed_double_in_the_report(timid):
    record, match, report = timid
    gains = {
        place: (analysis := SOLVERS.cube(turn.position)).doubled - analysis.no_double
        for place, turn in enumerate(match.turns)
        if turn.is_players and turn.can_double
    }
    missed = {place: pytest.approx(gain, abs=1e-6) for place, gain in gains.items() if gain > 0.001}
    assert {place: error.cost for place, error in report.errors.items()} == missed
    assert {error.name for error in report.errors.values()} <= {"Missed double", "Missed redouble"}
    assert sum(lookups.match_mistakes(record.log.database).values()) == report.mistakes > 1
    first = min(missed)
    assert f" {match.turns[first].move}" in report.when_right(first, players_side=True)


def test_the_record_gives_the_match_back_and_its_tables_agree_with_the_report(timid):
    record, match, report = timid
    assert (report.turns, report.heading) == (match.turns, match.heading)
    assert report.heading.finished and max(report.heading.points, report.heading.opponent_points) == 3
    [listed] = listed_matches(record.log.database)
    assert (listed.decisions, listed.mistakes) == (report.decisions, report.mistakes)
    assert listed.cube_pr.value == pytest.approx(report.cube_pr.value)
    worst = max(report.errors.values(), key=lambda error: error.cost)
    assert listed.thumbnail.position == worst.turn.position
    figures = match_figures(record.log.database)[Origin.PLAYED]
    for leaks in (figures.directions, figures.position_types, figures.scores.values()):
        assert sum(leak.costs.total for leak in leaks) == pytest.approx(report.cube_pr.lost)
        assert all(leak.plan for leak in leaks)
    check_record(record.folder)


def test_the_opponent_handles_its_cube_by_the_key_and_every_play_is_legal(timid):
    _, match, _ = timid
    for turn in match.turns:
        if turn.can_double and not turn.is_players:
            assert turn.doubled == SOLVERS.cube(turn.position).action.doubles
        if turn.play:
            board = turn.position.board
            steps = [(move.source, move.target) for move in turn.play.moves]
            assert refereed(Checkers(board.roller, board.opponent), turn.dice, steps)[1]
    assert {turn.reply for turn in match.turns} == {None, Reply.TAKE, Reply.PASS}


def test_a_seed_replays_a_match(timid, record):
    again = CubeMatch.begin(record, MatchPlan(3, SEED))
    assert [play_turn(again, never_doubles) for _ in range(12)] == timid[1].turns[:12]


def test_a_kill_loses_no_decision_and_the_match_goes_on_with_its_card(home):
    assert subprocess.call([sys.executable, "-c", KILLED], cwd=Path(__file__).parents[3]) == 9
    with Record.open(home) as record:
        match = CubeMatch.begin(record, MatchPlan())
        choices = [turn.choice for turn in match.turns if turn.choice]
        assert choices == [Choice.WAIT, Choice.DOUBLE, Choice.PASS]
        assert [judged.name for judged in match.mistakes_without_cards()] == ["Early double"]
        assert (match.coming.game, match.heading.score) == (2, "0–2")


def test_a_decision_that_cannot_be_saved_is_not_made(record, monkeypatch):
    def full(event):
        raise SetupError("the disk is full")

    match = CubeMatch.begin(record, MatchPlan(3, SEED))
    monkeypatch.setattr(record.log, "append", full)
    with pytest.raises(SetupError):
        while True:
            play_turn(match, never_doubles)
    assert match.choices == (Choice.WAIT, Choice.DOUBLE)
    assert unfinished_match(record.log.database) is None
    with pytest.raises(InputError, match="cannot take"):
        match.play(Choice.TAKE)


def test_turns_are_prepared_ahead_for_a_player_who_rolls(record):
    match = CubeMatch.begin(record, MatchPlan(3, SEED))
    for _ in range(5):
        match.accept(match.wanted(), prepare(SOLVERS, match.wanted()))
    for _ in range(5):
        assert match.is_ready
        play_turn(match, never_doubles)
