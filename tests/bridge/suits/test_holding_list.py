import pytest

from trainer.bridge.suits.holding import NOTHING_KNOWN, Holding, HoldingError
from trainer.bridge.suits.holding_list import find_rows

BOTH = [Holding("AJT", "432"), Holding("AQ", "32")]


def read(text):
    return [row.holding("en", NOTHING_KNOWN) for row in find_rows(text, "en")]


@pytest.mark.parametrize(
    "text",
    [
        "AJ10 xxx\nAQ opposite xx",
        "A J 10\n4 3 2\n\nA Q\n3 2\n",
        "♠ AJT\n♠ 432\nNorth: AQ\nSouth: 32",
        "North,South\nAJ10,xxx\nAQ,32",
        'sep=;\nMy holdings;;\n;;\nSouth;Comment;North\nxxx;"twice; low";AJT\n;;\nxx;;AQ',
        "Holding,Source\nAJT opposite xxx,a book\nAQ/xx,",
        '"AJT","432"\n"AQ","32"',
        "A,J,10 opposite x,x,x\nA,Q opposite 3,2",
    ],
)
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    assert read(text) == BOTH


@pytest.mark.parametrize(
    "text", ["AQ/32\t6\t11", "AQ,32,6,11", "North;South;Vacant East;Vacant West\nAQ;32;11;6,0"]
)
def test_vacant_places_are_wests_and_then_easts_unless_a_heading_says_otherwise(text):
    assert read(text) == [Holding("AQ", "32", (6, 11))]


def test_a_lone_hand_does_not_take_the_next_holding_as_its_partner():
    lone, whole = find_rows("AJ9\nAQ xx", "en")
    with pytest.raises(HoldingError, match="two hands"):
        lone.holding("en", NOTHING_KNOWN)
    assert whole.holding("en", NOTHING_KNOWN) == BOTH[1]


@pytest.mark.parametrize("row", ["AQ,,6,11", "AQ,32,6,"])
def test_an_empty_cell_does_not_shift_the_others(row):
    with pytest.raises(HoldingError, match="a cell is empty"):
        read(f"North,South,West,East\n{row}")
