import os
import subprocess
import sys
from pathlib import Path

import pytest

from trainer import __version__


def test_the_version_is_printed(cli):
    assert __version__ in cli("--version").out


def test_drills_are_listed_with_their_games(cli):
    games = {line["key"]: line["game"] for line in cli("drills", "--json").lines}
    assert len(games) == 22
    assert (games["cube-action"], games["suit-play"]) == ("backgammon", "bridge")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["problems", "chess"], "no drill 'chess'"),
        (["practice", "--drill", "chess"], "no drill 'chess'"),
        (["problems", "doors", "--count", "-1"], "count"),
        (["problems", "doors", "--count", "many"], "many"),
        (["problems", "doors", "--skill", "juggling"], "juggling"),
        (["juggle"], "juggle"),
    ],
)
def test_bad_input_is_one_line_and_status_two(cli, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("key", "fields"), [("cube-action", {"xgid"}), ("suit-play", {"north", "south", "vacant", "target"})]
)
def test_the_same_seed_gives_the_same_problems(cli, key, fields):
    first, again, other = (
        cli("problems", key, "--count", 2, "--seed", seed, "--json").lines for seed in (7, 7, 8)
    )
    assert first == again != other
    assert len(first) == 2
    assert first[0].keys() >= {"drill", "skill", "question", "answer", *fields}


def test_check_passes_on_a_new_machine_and_names_a_damaged_record(cli, home):
    pytest.importorskip("bgsage")
    assert cli("check").status == 0
    home.mkdir(exist_ok=True)
    (home / "trainer.db").write_text("not a database, though it is long enough to be taken for one")
    outcome = cli("check", "--json")
    assert outcome.status == 1
    assert [line["ok"] for line in outcome.lines] == [False, True, True]
    assert "damaged" in outcome.lines[0]["detail"]


def test_commands_that_draw_nothing_do_not_load_qt():
    program = """
import sys
from trainer.cli.main import run
for arguments in (["--help"], ["drills"], ["stats"], ["suit", "AQ", "32"], ["equity", "2", "4"]):
    assert run(arguments) == 0
assert "PySide6" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    ended = subprocess.run([sys.executable, "-m", "trainer"], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "no display" in ended.stderr


def trainer_process(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "trainer", *arguments], stderr=subprocess.PIPE, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="writes to /dev/full")
def test_a_full_standard_output_is_one_line_of_complaint():
    with Path("/dev/full").open("w") as full:
        ended = trainer_process("drills", stdout=full, text=True)
    assert (ended.returncode, ended.stderr) == (
        1,
        "trainer: cannot use standard output: No space left on device\n",
    )


def test_redirected_output_keeps_its_suit_symbols_in_any_locale():
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ended = trainer_process("odds", "honours", "DAQ", stdout=subprocess.PIPE, env=plain)
    assert "♦" in ended.stdout.decode("utf-8")


def test_escape_codes_in_a_name_do_not_reach_the_terminal(cli):
    outcome = cli("import", "\x1b]0;title\x07.mat", "--dry-run")
    assert "\\x1b]0;title\\x07.mat" in outcome.err
    assert outcome.err.strip().isprintable()


@pytest.mark.skipif(sys.platform != "linux", reason="Windows waits on a message box")
def test_a_qt_that_cannot_start_is_blamed_on_the_display(cli, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    assert "cannot open the display" in cli("check", "--json").lines[-1]["detail"]
    ended = trainer_process(text=True)
    assert (ended.returncode, ended.stderr.count("\n"), "cannot open the display" in ended.stderr) == (
        1,
        1,
        True,
    )
