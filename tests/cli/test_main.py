import subprocess
import sys

import pytest

from trainer import __version__


def test_the_version_is_printed(cli):
    assert __version__ in cli("--version").out


def test_drills_are_listed_with_their_games(cli):
    games = {line["key"]: line["game"] for line in cli("drills", "--json").lines}
    assert len(games) == 17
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
