import re
from dataclasses import replace
from datetime import date
from itertools import pairwise

import pytest

from tests.backgammon.formats.match_samples import REAL_FILES, SAMPLES, expected, needs_engine, sample
from trainer.backgammon.formats.mat import read_mat
from trainer.backgammon.formats.match_files import read_match
from trainer.practice.own_games import kept_matches
from trainer.practice.own_games.imported_matches import matches_of
from trainer.practice.own_games.match_list import listed_matches
from trainer.practice.own_games.match_report import MatchReport
from trainer.practice.record import Record
from trainer.store import lookups

TODAY = date(2030, 1, 2)
MATCH = SAMPLES / "gnubg.mat"


def kept(match, player="Bob"):
    return list(matches_of(match, player, "file", TODAY))


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_every_dialect_is_kept_as_the_same_match(name):
    [found], [model] = kept(read_match(SAMPLES / name)), kept(read_match(MATCH))
    assert found.turns == model.turns
    assert replace(found.heading, day=TODAY) == replace(model.heading, day=TODAY)


def test_the_result_and_the_turns_are_told_from_the_players_side():
    [bobs], [hers] = kept(read_match(MATCH)), kept(read_match(MATCH), "Zoë van Dam")
    assert (bobs.heading.opponent, bobs.heading.result) == ("Zoë van Dam", "Unfinished at 1–2")
    assert (hers.heading.opponent, hers.heading.result) == ("Bob", "Unfinished at 2–1")
    assert [turn.won for turn in bobs.turns if turn.won] == [-2, 1]
    assert [turn.is_players for turn in bobs.turns] == [not turn.is_players for turn in hers.turns]
    assert bobs.heading.match != hers.heading.match


@pytest.mark.parametrize(
    ("written", "day"),
    [("2024.06.08", date(2024, 6, 8)), ("2024-6-8", date(2024, 6, 8)), ("2024.13.45", TODAY)],
)
def test_a_match_has_its_files_date_or_else_that_of_the_import(written, day):
    text = f'; [EventDate "{written}"]\n' + re.sub(r".*EventDate.*\n", "", sample("gnubg.mat"))
    assert kept(read_mat(text))[0].heading.day == day


def test_several_matches_in_one_file_are_kept_apart_and_those_of_strangers_left_out():
    text = sample("gnubg.mat")
    match = read_mat(text + text.replace("Bob", "Cal") + text.replace("Zoë van Dam", "Ann"))
    assert [each.heading.opponent for each in kept(match)] == ["Zoë van Dam", "Ann"]


@pytest.mark.parametrize("row", expected("expected-matches.tsv"), ids=lambda row: row["file"])
def test_in_real_files_each_result_leads_to_the_next_score_and_each_play_to_the_next_board(row):
    match = read_match(REAL_FILES / row["file"])
    if not row["file"].endswith(".bgf"):
        for game, following in pairwise(match.games):
            assert (game.scores[0] + max(-game.won, 0), game.scores[1] + max(game.won, 0)) == following.scores
    [found] = kept(match, match.players[0])
    assert found.turns[-1].won
    for turn, following in pairwise(found.turns):
        if turn.play:
            assert turn.play.after(turn.position.board) == following.position.board.swapped()


@needs_engine
def test_importing_an_old_file_again_fills_in_its_report_and_doubles_no_card(cli, home, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(kept_matches, "save", lambda *_: None)
        [first] = cli("import", MATCH, "--player", "Bob", "--json").lines
    again = cli("import", MATCH, SAMPLES / "gnubg.sgf", "--json").lines
    assert [line["cards_added"] for line in again] == [0, 0]
    with Record.open(home) as record:
        [listed] = listed_matches(record.log.database)
        report = MatchReport(kept_matches.load(record, listed.heading.match))
        assert len(lookups.own_cards(record.log.database)) == first["cards_added"] == report.mistakes
    lost = sum(error.cost for error in report.errors.values())
    assert first["cube_pr"] == pytest.approx(500 * lost / first["counted"])
    stats = cli("stats", "--json").lines[0]
    assert stats["played"] == {"matches": 0, "decisions": 0, "counted": 0, "cube_pr": None}
    assert stats["imported"]["cube_pr"] == pytest.approx(first["cube_pr"])
