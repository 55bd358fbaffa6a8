import csv
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.reference import rows
from trainer import textfile
from trainer.backgammon.formats.ids import find_ids, find_positions, parse_position, to_gnubg_id, to_xgid
from trainer.backgammon.position import BAR, OPENING_BOARD, Board, Owner, Position, Score, side
from trainer.errors import InputError

REAL_FILES = Path(__file__).parents[4] / "shared" / "data" / "match-files"
REFERENCE = rows("contact.tsv") + rows("bearoff.tsv")
OPENING = "-b----E-C---eE---c-e----B-"
XGID = f"XGID={OPENING}:0:0:1:00:2:4:0:7:10"
GNUBG_ID = "4HPwATDgc/ABMA:cAngAEAAEAAE"
POSITION = Position(OPENING_BOARD, Score(5, 3))
DRAWING = " +13-14-15-16-17-18------19-20-21-22-23-24-+\n | X     O |\n"


@st.composite
def positions(draw):
    roller = draw(st.lists(st.integers(1, BAR), min_size=1, max_size=15))
    free = [point for point in range(1, BAR + 1) if BAR - point not in roller]
    opponent = draw(st.lists(st.sampled_from(free), min_size=1, max_size=15))
    sides = [side({point: points.count(point) for point in points}) for points in (roller, opponent)]
    aways = draw(st.none() | st.tuples(st.integers(1, 25), st.integers(1, 25), st.booleans()))
    cube = 2 ** draw(st.integers(0, 12))
    owner = draw(st.sampled_from([Owner.ROLLER, Owner.OPPONENT])) if cube > 1 else Owner.CENTRE
    jacoby, beavers = (aways is None and draw(st.booleans()) for _ in range(2))
    score = aways and Score(*aways[:2], crawford=aways[2] and cube == 1 and 1 in aways[:2])
    with suppress(InputError):
        return Position(
            Board(*sides), score, cube, owner, jacoby, beavers, bottom_on_roll=draw(st.booleans())
        )
    return assume(False)


def test_both_ids_of_every_reference_position_are_read_and_written_as_gnu_backgammon_does():
    for row in REFERENCE:
        for position in (parse_position(row["xgid"]), parse_position(row["gnubg_id"])):
            assert (to_xgid(position), to_gnubg_id(position)) == (row["xgid"], row["gnubg_id"])
            state = (position.score.away, position.score.opponent_away, position.cube, position.owner)
            assert state == (int(row["away_roller"]), int(row["away_opp"]), int(row["cube"]), row["owner"])


@settings(max_examples=200)
@given(positions())
def test_a_position_survives_a_round_trip(position):
    assert parse_position(to_xgid(position)) == position
    assert parse_position(to_gnubg_id(position)) == replace(position, beavers=False)


def test_swapping_the_players_seats_changes_nothing():
    for row in REFERENCE:
        board, cube, owner, turn, dice, first, second, *rest = row["xgid"].removeprefix("XGID=").split(":")
        swapped = [
            board[::-1].swapcase(),
            cube,
            str(-int(owner)),
            str(-int(turn)),
            dice,
            second,
            first,
            *rest,
        ]
        assert parse_position(":".join(swapped)) == parse_position(row["xgid"])


@settings(max_examples=400)
@given(st.sampled_from([XGID, GNUBG_ID]), st.integers(0, 50), st.integers(0, 50), st.text(max_size=3))
def test_a_damaged_id_gives_a_position_or_a_message(text, start, cut, inserted):
    damaged = text[:start] + inserted + text[start + (cut if cut > 40 else cut % 2) :]
    for read in (parse_position, lambda text: find_positions(text)[0]):
        try:
            position = read(damaged)
        except InputError as error:
            assert len(str(error)) > 15
        else:
            assert parse_position(to_xgid(position)) == position


@pytest.mark.parametrize(
    "typed",
    [
        XGID.removeprefix("XGID="),
        f'  "{XGID}"\r\n',
        XGID.replace("XGID=", "xgid = "),
        XGID.replace("XGID=", "XGID: "),
        XGID.replace(":00:", ":D:"),
        f"\ufeff12. {XGID}, from the final",
        f"{XGID}\t{GNUBG_ID}",
        f"GNUbg ID: {GNUBG_ID}",
        GNUBG_ID.replace(":", " "),
        "cAngAEAAEAAE:4HPwATDgc/ABMA",
        " GNU Backgammon  Positions-ID: 4HPwATDgc/ABMA\n                 Match ID   : cAngAEAAEAAE",
    ],
)
def test_an_id_is_read_however_it_was_copied(typed):
    assert parse_position(typed) == POSITION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an XGID"),
        (f"XGID={OPENING}:0:0:1:00", "has 5"),
        (XGID.replace("-b-", "-b"), "25 characters"),
        (XGID.replace("-b-", "-b?"), "'\\?'"),
        (XGID.replace("-b-", "-bA"), "16 checkers"),
        (XGID.replace("-b-", "Ab-"), "other player's bar"),
        ("XGID=-b------------------------:0:0:1:00:0:0:0:7:10", "game is over"),
        (f"XGID={OPENING}:-1:0:1:00:0:0:0:7:10", "cube field"),
        (f"XGID={OPENING}:31:1:1:00:0:0:0:0:10", "cube field"),
        (f"XGID={OPENING}:6:1:1:00:0:0:0:5:10", "cannot reach 64"),
        (f"XGID={OPENING}:0:1:1:00:0:0:0:7:10", "nobody can own"),
        (f"XGID={OPENING}:1:0:1:00:0:0:0:7:10", "must have an owner"),
        (f"XGID={OPENING}:1:1:1:00:6:0:1:7:10", "Crawford"),
        (f"XGID={OPENING}:0:0:1:00:3:0:1:7:10", "neither player is 1-away"),
        (f"XGID={OPENING}:0:0:1:00:6:6:1:7:10", "both players are 1-away"),
        (f"XGID={OPENING}:0:0:1:00:7:0:0:7:10", "already over"),
        (f"XGID={OPENING}:0:0:1:00:-1:0:0:7:10", "negative"),
        (f"XGID={OPENING}:0:0:1:00:0:0:0:27:10", "25-away"),
        (f"XGID={OPENING}:0:0:0:00:0:0:0:7:10", "turn"),
        (f"XGID={OPENING}:0:0:1:70:0:0:0:7:10", "dice"),
        (f"XGID={OPENING}:0:0:1:00:x:0:0:7:10", "first score"),
        (f"XGID={OPENING}:1:-1:1:D:0:0:0:7:10", "opponent owns"),
        ("4HPwATDgc/ABMA", "match ID"),
        ("4HPwATDgc/ABM:cAngAEAAEAAE", "this has 13"),
        ("/////////////w:cAngAEAAEAAE", "more checkers"),
        (f"{XGID} {XGID}", "one at a time"),
    ],
)
def test_what_cannot_be_analysed_is_refused_by_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_position(text)


def test_a_pointless_double_from_a_real_match_is_accepted():
    at_double_match_point = parse_position(f"XGID={OPENING}:1:1:1:00:2:2:0:3:10")
    assert at_double_match_point.cube_is_dead


def test_rolled_dice_are_noted_and_the_decision_is_the_one_before_them():
    position = parse_position(XGID.replace(":00:", ":52:"))
    assert (position.rolled, to_xgid(position)) == ((5, 2), XGID)


def test_a_list_keeps_its_bad_lines_in_their_places():
    text = f"note,XGID\n{XGID}\n\n# a comment\nnonsense\n{GNUBG_ID}\nXGID=short\n"
    assert find_ids(text) == [XGID, "nonsense", GNUBG_ID, "XGID=short"]


def test_pasted_analysis_gives_each_position_once_and_no_complaint_about_its_words():
    labelled = "Position-ID: 4HPwATDgc/ABMA    Match-ID: cAngAEAAEAAE"
    text = f"{DRAWING}{labelled}\n{XGID}\nPas de double: +0,337\n{DRAWING * 3}{labelled}\nDoppeln: +0,215"
    assert find_ids(text) == [XGID, GNUBG_ID]


def test_a_huge_text_is_refused_before_it_is_searched():
    with pytest.raises(InputError, match="limit"):
        find_ids("x\n" * 200_000)


def test_analysis_without_an_id_is_no_empty_success():
    with pytest.raises(InputError, match="no XGID"):
        find_positions(DRAWING)


@pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the real files are not here")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_real_pasted_analysis_gives_its_position(encoding):
    with (REAL_FILES / "expected-positions.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            saved = textfile.read_text(REAL_FILES / row["file"]).replace("\n", "\r\n").encode(encoding)
            assert find_ids(textfile.decode(saved)) == [row["xgid"]]
