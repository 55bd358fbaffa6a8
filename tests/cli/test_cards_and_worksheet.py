import os
import subprocess
import sys

import pytest

from tests.practice.library.cards import boards, fill, items, write
from trainer.learning.events import Facet
from trainer.practice.library.changes import naming, relabelling, removing
from trainer.practice.record import Record


@pytest.fixture
def filled(home):
    with Record.open(home) as record:
        fill(record)
        cards = items(record)
        write(record, naming(cards[0], "Final\x1b[2J") + relabelling(cards[:3], Facet.COLLECTION, "Club"))
        write(record, relabelling(cards[:1], Facet.TAG, "hard") + removing(cards[2:3]))


def test_listing_no_cards_leaves_no_record(cli, home):
    assert cli("cards", "--json").out == ""
    assert "no cards yet" in cli("cards").out
    assert not home.exists()


def test_cards_are_listed_with_their_labels_and_can_be_narrowed(cli, filled):
    [card] = cli("cards", "--tag", "HARD", "--json").lines
    assert (card["position"], card["collections"], card["due"]) == (boards(1)[0].data.xgid, ["Club"], None)
    narrowings = [(), ("--collection", "club"), ("--removed",), ("final",), ("nowhere",)]
    assert [len(cli("cards", *each, "--json").lines) for each in narrowings] == [3, 2, 1, 1, 0]
    assert "\x1b" not in cli("cards").out


def test_a_collection_is_exported_and_printed(cli, filled, qapp, tmp_path):
    assert cli("export", tmp_path / "club.txt", "--collection", "Club").status == 0
    assert (tmp_path / "club.txt").read_text().split() == [board.data.xgid for board in boards(2)]
    [printed] = cli("worksheet", tmp_path / "club.pdf", "--collection", "Club", "--json").lines
    assert (printed["problems"], printed["pages"]) == (2, 2)


def test_a_worksheet_needs_no_display(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    arguments = ["worksheet", tmp_path / "sheet.pdf", "--drill", "suit-break", "--count", "2", "--seed", "1"]
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-m", "trainer", *arguments], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sheet.pdf", "either --drill"),
        ("sheet.doc --drill doors", "must end in .pdf"),
        ("nowhere/sheet.pdf --drill doors", "no folder"),
        ("sheet.pdf --drill dors", "no drill 'dors'"),
        ("sheet.pdf --drill doors --count 0", "at least one"),
        ("sheet.pdf --drill doors --count 501", "at most 500"),
        ("sheet.pdf --collection Clubs", "yours are 'Club'"),
    ],
)
def test_a_worksheet_that_cannot_be_made_names_the_cause(
    cli, filled, tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    outcome = cli("worksheet", *arguments.split())
    assert outcome.status == 2
    assert cause in outcome.err
    assert not list(tmp_path.glob("sheet*"))
