"""One short match, written by hand in every dialect under matches/, and the positions of its doubles."""

import csv
from pathlib import Path

import pytest

from trainer.backgammon.engine import obstacle
from trainer.backgammon.match_play.turns import Reply
from trainer.backgammon.position import Board, Owner, Position, Score, side

SAMPLES = Path(__file__).parent / "matches"
REAL_FILES = Path(__file__).parents[4] / "shared" / "data" / "match-files"
needs_real_files = pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the real match files are not here")
needs_engine = pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")

PLAYERS = ("Zoë van Dam", "Bob")
BLITZ = Position(
    Board(side({24: 2, 13: 5, 6: 2, 5: 2, 3: 2, 1: 2}), side({25: 1, 18: 1, 13: 4, 11: 1, 8: 3, 6: 5})),
    Score(5, 5),
)
WILD_REDOUBLE = Position(
    Board(
        side({23: 1, 21: 1, 13: 4, 11: 1, 8: 3, 6: 5}),
        side({24: 1, 15: 1, 13: 3, 9: 1, 7: 1, 6: 2, 5: 2, 3: 2, 1: 2}),
    ),
    Score(5, 5),
    2,
    Owner.ROLLER,
)
EARLY_DOUBLE = Position(
    Board(side({24: 1, 20: 1, 13: 4, 10: 1, 8: 3, 6: 5}), side({21: 2, 13: 2, 10: 2, 8: 2, 7: 2, 6: 5})),
    Score(5, 3),
)
DOUBLES = [(BLITZ, Reply.TAKE), (WILD_REDOUBLE, Reply.PASS), (EARLY_DOUBLE, Reply.PASS)]


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def doubles_of(match):
    return [(double.position, double.reply) for double in match.doubles]


def expected(name):
    """The rows of a table of right answers for the real files."""
    if not REAL_FILES.is_dir():
        return []
    with (REAL_FILES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
