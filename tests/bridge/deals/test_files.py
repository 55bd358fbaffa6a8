import csv
from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest

from trainer import textfile
from trainer.bridge.deals.files import MOST_DEALS, holds_deals, read_deals
from trainer.errors import InputError

REAL_FILES = Path(__file__).parents[4] / "shared" / "data" / "deal-files"
needs_real_files = pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the real deal files are not here")

NORTH, EAST, SOUTH, WEST = "AJT.K72.Q843.965", "K85.QJT9.T6.J843", "432.A86.AKJ5.AK2", "Q976.543.972.QT7"
PBN = f"""[Event "Club"]
[Date "2026.03.12"]
[Board "7"]
[Vulnerable "All"]
[Deal "N:{NORTH} {EAST} {SOUTH} {WEST}"]
[Auction "S"]
1NT =1= Pass 3NT ! AP
[Play "W"]
SK S6 ST S2
HQ HA - -
*
"""
LIN = (
    "pn|a,b,c,d|md|1S432HA86DAKJ5CAK2,SQ976H543D972CQT7,SAJTHK72DQ843C965,|ah|Board 7|sv|b|"
    "mb|1N!|an|15-17|mb|p|mb|3N|mb|p|mb|p|mb|p|pc|S6|pc|ST|pc|SK|pc|S2|pg||pc|hQ|pc|hA|"
)
VIEWER = "https://example.org/handviewer.html?"
FIELDS = "s=s432ha86dakj5cak2&w=sq976h543d972cq107&n=saj10hk72dq843c965&"
FIELDS += "d=s&b=7&v=b&a=1n(15-17)p3nppp&p=s6stsks2hqha"


def summary(deal):
    return (deal.board, *map(deal.hand_text, "NESW"), deal.declarer, deal.contract, len(deal.played))


@pytest.mark.parametrize("text", [PBN, LIN, f"See {VIEWER}lin={quote(LIN)} for it", VIEWER + FIELDS])
def test_every_format_gives_the_same_deal(text):
    assert holds_deals(text)
    (deal,) = read_deals(text).deals
    assert summary(deal) == (7, NORTH, EAST, SOUTH, WEST, "S", "3NT", 6)
    assert (deal.vulnerable, deal.opening_lead) == ("NESW", "S6")


def test_declarer_is_the_first_of_his_side_to_name_the_strain():
    auction = "mb|1S|mb|2H|mb|3H|mb|p|mb|4H|mb|d|mb|r|mb|p|mb|p|mb|p|"
    (deal,) = read_deals(LIN[: LIN.index("mb|")] + auction).deals
    assert (deal.declarer, deal.contract) == ("N", "4HXX")


def test_a_second_table_shares_the_board_and_commentary_is_passed_over():
    second = '{A {nested} remark\n\n[Board "9"]}\n\n[Event "#"]\n[Declarer "N"]\n[Contract "5DX"]\n'
    _, deal = read_deals(PBN + second).deals
    assert summary(deal) == (7, NORTH, EAST, SOUTH, WEST, "N", "5DX", 0)
    assert deal.day == date(2026, 3, 12)


def test_a_board_does_not_take_the_first_tags_of_the_next():
    bare, full = read_deals(f'[Board "3"]\n[Deal "E:{NORTH} {EAST} {SOUTH} {WEST}"]\n\n{PBN}').deals
    assert [(deal.board, deal.day) for deal in (bare, full)] == [(3, None), (7, date(2026, 3, 12))]


@pytest.mark.parametrize(
    ("sound", "spoilt", "cause"),
    [
        ("AJT.K72", "AJ.K72", "North has 12 cards"),
        ("AJT.K72", "AJK.K72", "SK is dealt twice"),
        ("AJT.K72", "AJZ.K72", "'SZ' is not a card"),
        ("HQ HA", "SK HA", "SK is played twice"),
        ("3NT", "1C", "1C is not higher than 1NT"),
    ],
)
def test_a_bad_board_is_named_and_the_others_are_read(sound, spoilt, cause):
    found = read_deals(PBN.replace(sound, spoilt).replace('"7"', '"6"') + "\n" + PBN)
    assert [deal.board for deal in found.deals] == [7]
    assert found.skipped[0].startswith("board 6: ")
    assert cause in found.skipped[0]


def test_an_address_without_the_cards_and_too_many_deals_are_refused():
    with pytest.raises(InputError, match="points to a deal on a server"):
        read_deals(VIEWER + "myhand=M-123-456")
    with pytest.raises(InputError, match="limit of 2,000 deals"):
        read_deals((LIN + "\n") * (MOST_DEALS + 1))


@pytest.mark.parametrize("text", [PBN, LIN, VIEWER + FIELDS])
def test_a_cut_or_changed_file_gives_whole_deals_or_a_clear_error(text):
    rng = Random(1)
    for _ in range(400):
        at = rng.randrange(len(text))
        rest = rng.choice(["", text[at:], text[at + 1 :]])
        with suppress(InputError):
            for deal in read_deals(text[:at] + rng.choice('{}[]"|,.:#-1AS \n%') + rest).deals:
                assert len(frozenset().union(*deal.hands.values())) == 52


@needs_real_files
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8-sig", "\n\n")]
)
def test_real_files_give_the_expected_deals(encoding, line_end):
    with (REAL_FILES / "expected.tsv").open(encoding="utf-8", newline="") as file:
        _, *expected = csv.reader(file, delimiter="\t")
    found = []
    for name in dict.fromkeys(row[0] for row in expected):
        saved = textfile.read_text(REAL_FILES / name).replace("\n", line_end).encode(encoding, "replace")
        for game, deal in enumerate(read_deals(textfile.decode(saved)).deals, 1):
            found.append([name, str(game), *("-" if part is None else str(part) for part in summary(deal))])
    assert found == expected
