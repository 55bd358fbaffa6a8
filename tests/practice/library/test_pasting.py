import pytest

from tests.practice.library.cards import InlineWorker, items
from trainer.backgammon.formats.ids import parse_position, to_gnubg_id
from trainer.errors import InputError
from trainer.explain.suits.goal import MOST_TRICKS, Goal
from trainer.practice.exchange.export import export_items
from trainer.practice.library.items import Library
from trainer.practice.library.pasting import keep_cards, make_cards, read_list

BEAROFF = "XGID=--AA------------------aa--:0:0:1:00:0:0:0:5:10"
OTHER = "XGID=---AA-----------------aa--:0:0:1:00:0:0:0:5:10"


def outcomes(text):
    return [(line.number, isinstance(line.read, InputError)) for line in read_list(text, "en")]


def test_a_mixed_list_becomes_a_collection_and_each_bad_line_is_named(record):
    lines = [BEAROFF, BEAROFF[:20], "", "AJ9 opposite xxx, 2 tricks", "AK9 opposite AQx", "AKQ 432", BEAROFF]
    made = make_cards(InlineWorker(), read_list("\r\n".join(lines), "en"))
    assert [complaint.partition(",")[0] for complaint in made.complaints()] == ["Line 2", "Line 5", "Line 6"]
    assert made.complaints()[1] == "Line 5, AK9 opposite AQx: the ace is given twice"
    assert keep_cards(record, made.problems, "Club") == "Put 2 cards in “Club”."
    assert keep_cards(record, made.problems, "Home").endswith("You had 2 of them already.")
    assert [item.collections for item in Library(record.log).collection("club")] == [("Club", "Home")] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("North,South\nAJ9,xxx\nAQ,AQ", [(2, False), (3, True)]),
        ("AJ9\nxxx\n\nnonsense\nKJ5 / A32", [(1, False), (4, True), (5, False)]),
        (f"My list\n\n{to_gnubg_id(parse_position(BEAROFF))}\nAJ9\txxx\t10\t13", [(3, False), (4, False)]),
        (f"{BEAROFF} {OTHER}\n{BEAROFF[:-12]}", [(1, False), (1, False), (2, True)]),
    ],
)
def test_lists_are_read_as_people_write_them(text, expected):
    assert outcomes(text) == expected


def test_a_holding_is_played_for_most_tricks_unless_it_names_a_goal():
    lines = read_list("AJ9 xxx; 2 tricks\nAJ9 xxx\nAJ9 xxx, matchpoints", "en")
    assert [line.read[1] for line in lines] == [Goal(2), MOST_TRICKS, Goal(matchpoints=True)]


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "no position"), (f"{BEAROFF}\n" * 1001, "limit"), ("AQ xx\n" * 1001, "limit")]
)
def test_an_empty_or_overlong_list_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_list(text, "en")


def test_an_exported_list_pastes_back_as_the_same_cards(record, tmp_path):
    made = make_cards(InlineWorker(), read_list(f"{BEAROFF}\nAJ9 opposite xxx, 2 tricks", "en"))
    keep_cards(record, made.problems, "")
    export_items(record.folder, {item.key for item in items(record)[4:]}, tmp_path / "list.txt")
    again = make_cards(InlineWorker(), read_list((tmp_path / "list.txt").read_text(), "en"))
    assert again.problems == made.problems
