import csv
from urllib.parse import quote

from tests.bridge.deals.test_files import (
    EAST,
    LIN,
    NORTH,
    PBN,
    REAL_FILES,
    SOUTH,
    VIEWER,
    WEST,
    needs_real_files,
)
from trainer.practice.own_games.kept_deals import listed_deals
from trainer.practice.record import Record


@needs_real_files
def test_a_dry_run_gives_every_expected_deal_and_leaves_no_record(cli, home):
    with (REAL_FILES / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    outcome = cli("import", REAL_FILES, "--dry-run", "--json")
    read = {line["file"]: line["deals"] for line in outcome.lines}
    assert (outcome.status, sum(map(len, read.values()))) == (0, len(rows))
    for row in rows:
        deal = read[str(REAL_FILES / row.pop("file"))][int(row.pop("game")) - 1]
        assert {name: "-" if value is None else str(value) for name, value in deal.items()} == {
            name: value or "-" for name, value in row.items()
        }
    assert not home.exists()


def test_one_deal_in_three_formats_is_kept_once_without_a_player(cli, home, tmp_path):
    folder = tmp_path / "club"
    folder.mkdir()
    for name, text in {"a.pbn": PBN, "b.lin": LIN, "c.txt": f"Look: {VIEWER}lin={quote(LIN)}"}.items():
        (folder / name).write_text(text, encoding="utf-16")
    outcome = cli("import", folder, "--json")
    assert (outcome.status, [line["deals_added"] for line in outcome.lines]) == (0, [1, 0, 0])
    hands = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}
    expected = {"board": 7, **hands, "declarer": "S", "contract": "3NT", "cards_played": 6}
    assert [line["deals"] for line in outcome.lines] == [[expected]] * 3
    with Record.open(home) as record:
        [kept] = listed_deals(record.log.database)
    assert (kept.title, kept.occasion) == ("Board 7: 3NT by South", "board 7, 12 March")
    assert (kept.deal.hand_text("W"), kept.deal.opening_lead) == (WEST, "S6")


def test_a_bad_board_or_file_is_named_and_the_rest_go_in(cli, tmp_path):
    bad_board = PBN.replace('"7"', '"8"').replace(NORTH, NORTH[1:])
    (tmp_path / "club.pbn").write_text(f"{PBN}\n{bad_board}")
    (tmp_path / "empty.lin").touch()
    outcome = cli("import", tmp_path / "empty.lin", tmp_path / "club.pbn")
    assert outcome.status == 2
    assert "club.pbn: skipped board 8: North has 12 cards, not 13" in outcome.err
    assert "empty.lin: there is no deal here" in outcome.err
    assert "club.pbn: 1 deal, 1 new" in outcome.out


def test_a_bad_file_deep_in_folders_is_still_named(cli, tmp_path):
    folder = tmp_path / ("club night " * 9).strip()
    folder.mkdir()
    (folder / "empty.lin").touch()
    assert "empty.lin: there is no deal here" in cli("import", folder / "empty.lin").err
