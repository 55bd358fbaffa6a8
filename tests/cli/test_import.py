import io
import json
import shutil
import subprocess
import sys
from random import Random

import pytest

from tests.backgammon.formats.match_samples import DOUBLES, SAMPLES, needs_engine, sample
from trainer.backgammon.formats.ids import parse_position
from trainer.practice.record import Record
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.settings import load_settings
from trainer.practice.worker.supply import Supply

MATCH = SAMPLES / "gnubg.mat"


def test_a_dry_run_needs_no_player_and_leaves_no_record(cli, home):
    outcome = cli("import", MATCH, "--dry-run", "--json")
    [read] = outcome.lines
    assert (outcome.status, outcome.err) == (0, "")
    assert (read["file"], read["match_length"], read["games"], read["cards_added"]) == (str(MATCH), 5, 2, 0)
    assert [(parse_position(double["gnubg_id"]), double["reply"]) for double in read["doubles"]] == DOUBLES
    assert not home.exists()


def test_a_dry_run_loads_neither_the_engine_nor_qt():
    program = (
        f"import json, sys; from trainer.cli.main import run; run(['import', {str(MATCH)!r}, '--dry-run']);"
        "print(json.dumps(list(sys.modules)))"
    )
    report, modules = (
        subprocess.check_output([sys.executable, "-X", "utf8", "-c", program]).decode().splitlines()
    )
    assert report.endswith("Zoë van Dam against Bob, 5-point match, 2 games, 3 doubles")
    assert not {"PySide6", "bgsage", "gvformat"} & set(json.loads(modules))


def test_a_bad_file_or_game_is_named_and_the_rest_go_in(cli, tmp_path):
    folder = tmp_path / "matches"
    (folder / "empty").mkdir(parents=True)
    (folder / "a.txt").write_text("Shopping list")
    (folder / "b.mat").write_text(sample("gnubg.mat").replace("13/11", "12/10"), encoding="utf-8")
    shutil.copy(SAMPLES / "gnubg.sgf", folder / "c.sgf")
    outcome = cli(
        "import", folder, folder / "empty", tmp_path / "gone.mat", "x" * 5000, "--dry-run", "--json"
    )
    assert outcome.status == 2
    assert [line.get("games") for line in outcome.lines] == [None, 1, 2, None, None, None]
    assert outcome.lines[0]["input"] == str(folder / "a.txt")
    assert "no match files" in outcome.lines[3]["error"]
    assert "b.mat: skipped game 1, line 8: there is no checker" in outcome.err


@pytest.mark.parametrize("options", [(), ("--player", "Carol")])
def test_an_unknown_player_is_told_who_played(cli, home, options):
    outcome = cli("import", MATCH, *options)
    assert outcome.status == 2
    assert "“Zoë van Dam” or “Bob”" in outcome.err
    assert load_settings(home).player_names == ()


@needs_engine
def test_mistakes_become_cards_once_and_keep_their_notes(cli, home):
    [first] = cli("import", MATCH, "--player", "BOB", "--json").lines
    costs = [mistake["cost"] for mistake in first["mistakes"]]
    assert first["cards_added"] == len(costs)
    assert costs == sorted(costs, reverse=True)
    found = {(mistake["game"], mistake["direction"]) for mistake in first["mistakes"]}
    assert found >= {(1, "wrong_pass"), (2, "early_double")}

    with Record.open(home) as record:
        session = record.start(Plan(mode=Mode.MISTAKES), Supply(None, Random(1)))
        turn = session.answer(session.next().question.reply.options[0].key)
        record.set_note(turn.attempt_id, "Count first.")
    again = cli("import", MATCH, SAMPLES / "gnubg.sgf", "--json").lines
    assert [(line["player"], line["cards_added"]) for line in again] == [("Bob", 0), ("Bob", 0)]
    with Record.open(home) as record:
        assert record.note(turn.attempt_id) == "Count first."


@needs_engine
def test_at_a_terminal_the_name_is_asked_once(cli, home, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal("1\n"))
    outcome = cli("import", MATCH, SAMPLES / "studio.txt")
    assert (outcome.status, outcome.err.count("Which player are you?")) == (0, 1)
    assert "Wrong pass" in outcome.out
    assert load_settings(home).player_names == ("Zoë van Dam",)


@needs_engine
def test_the_command_in_a_process_of_its_own_finds_the_same_mistakes(cli):
    command = [sys.executable, "-m", "trainer", "import", MATCH, "--player", "Bob", "--json"]
    alone = json.loads(subprocess.check_output(command))
    assert cli(*command[3:]).lines == [{**alone, "cards_added": 0}]
    assert alone["cards_added"] == len(alone["mistakes"]) > 0
