"""GNU Backgammon plays, says where each double was made, and saves the games for our readers."""

import os
import re
import shutil
import subprocess

import pytest

from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.formats.match_files import read_match

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
pytestmark = pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon is not installed")

CARELESS_PLAYERS = [
    command.format(player)
    for player in (0, 1)
    for command in (
        "set player {} gnubg",
        "set player {} chequerplay evaluation plies 0",
        "set player {} cubedecision evaluation plies 0",
        "set player {} cubedecision evaluation noise 0.08",
    )
]
BY_HAND = ["set player 0 human", "set player 1 human", "set automatic roll off", "set rng manual"]


def doubles_shown(folder, commands):
    """Run the commands, save the match in both formats, and give the ID at each double."""
    script = ["set automatic game off", *commands, "save match m.sgf", "export match mat m.mat", ""]
    shown = subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc"],
        input="\n".join(script),
        cwd=folder,
        env={**os.environ, "HOME": str(folder), "LANG": "C", "LANGUAGE": "C"},
        capture_output=True,
        text=True,
        timeout=120,
    ).stdout
    boards = re.findall(r"Position ID: (\S+)\s+Match ID +: (\S+)\n((?:.*\n){13})", shown)
    offers = dict.fromkeys(
        f"{board}:{state}" for board, state, picture in boards if "Cube offered" in picture
    )
    return list(offers)


def summary(positions):
    """A .mat file does not hold the rules of a money session."""
    return [(position.board, position.score, position.cube, position.owner) for position in positions]


@pytest.mark.parametrize(
    "start",
    [
        ["set seed 1", "set automatic game on", "new match 5"],
        [
            "set seed 2",
            "set automatic game on",
            "set crawford off",
            "set automatic crawford off",
            "new match 5",
        ],
        ["set seed 4", "set beavers 0", "new session", *["new game"] * 3],
    ],
    ids=["match", "no Crawford rule", "money"],
)
def test_doubles_are_where_gnubg_made_them(tmp_path, start):
    shown = doubles_shown(tmp_path, [*CARELESS_PLAYERS, *start])
    assert len(shown) >= 2
    for name in ("m.mat", "m.sgf"):
        match = read_match(tmp_path / name)
        assert summary(double.position for double in match.doubles) == summary(map(parse_position, shown))
        assert not match.skipped
        assert not any("illegal" in warning for warning in match.warnings)


def test_a_redouble_after_a_beaver_is_at_gnubgs_stake(tmp_path):
    moves = [
        "new session",
        "3 1",
        "8/5 6/5",
        "double",
        "beaver",
        "take",
        "set dice 6 5",
        "24/13",
        "double",
        "drop",
    ]
    shown = doubles_shown(tmp_path, [*BY_HAND, *moves])
    for name in ("m.mat", "m.sgf"):
        first, second = (double.position for double in read_match(tmp_path / name).doubles)
        assert summary([first, second]) == summary(map(parse_position, [shown[0], shown[-1]]))
        assert second.cube == 4


@pytest.mark.parametrize("player", [0, 1])
def test_a_set_up_position_is_read_as_gnubg_shows_it(tmp_path, player):
    edits = [f"set turn {player}", "set board sOeGQUDDm8EJCA", "set cube value 2", f"set cube owner {player}"]
    shown = doubles_shown(tmp_path, [*BY_HAND, "new match 7", "3 1", "8/5 6/5", *edits, "double", "take"])
    [double] = read_match(tmp_path / "m.sgf").doubles
    assert [double.position] == [parse_position(offer) for offer in shown]
