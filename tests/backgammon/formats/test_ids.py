import csv
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
from gvformat.ogid import board_to_ogid
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.reference import rows
from trainer import textfile
from trainer.backgammon.formats.ids import find_entries, parse_position, to_gnubg_id, to_xgid
from trainer.backgammon.formats.pasted import read_paste
from trainer.backgammon.position import BAR, OPENING_BOARD, Board, Owner, Position, Score, side
from trainer.errors import InputError

REAL_FILES = Path(__file__).parents[4] / "shared" / "data" / "match-files"
REFERENCE = rows("contact.tsv") + rows("bearoff.tsv")
OPENING = "-b----E-C---eE---c-e----B-"
XGID = f"XGID={OPENING}:0:0:1:00:2:4:0:7:10"
GNUBG_ID = "4HPwATDgc/ABMA:cAngAEAAEAAE"
OGID = "11ccchhjjjjkkmm:4466666888ddddo:N0N::B::1:2:5:0"
POSITION = Position(OPENING_BOARD, Score(5, 3))
DRAWING = " +13-14-15-16-17-18------19-20-21-22-23-24-+\n | X     O |\n"


def find_ids(text):
    return [entry.given for entry in find_entries(text)]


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
@given(st.sampled_from([XGID, GNUBG_ID, OGID]), st.integers(0, 50), st.integers(0, 50), st.text(max_size=3))
def test_a_damaged_id_gives_a_position_or_a_message(text, start, cut, inserted):
    damaged = text[:start] + inserted + text[start + (cut if cut > 40 else cut % 2) :]
    for read in (parse_position, lambda text: read_paste(text)[0][0].position):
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
        ("4HPwATDgc/ABMA,lost 0.210 here", "lacks its match ID"),
        (OGID.replace("N0N", "N9N"), "OGID is damaged"),
        (OGID.replace(":5:0", ":x:0"), "match length"),
        (OGID.replace(":44", ":14"), "one point"),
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
        read_paste(DRAWING)


@pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the real files are not here")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_real_pasted_analysis_gives_its_position(encoding):
    with (REAL_FILES / "expected-positions.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            saved = textfile.read_text(REAL_FILES / row["file"]).replace("\n", "\r\n").encode(encoding)
            assert find_ids(textfile.decode(saved)) == [row["xgid"]]


def ogid_of(position, offered=False):
    """Written by gvformat. With a double on offer it names the taker as the player to act."""
    roller, opponent = position.board.roller, position.board.opponent
    board = [opponent[BAR], *(roller[point] - opponent[BAR - point] for point in range(1, BAR)), roller[BAR]]
    _, _, _, _, _, white, black, flag, length, _ = to_xgid(position).split(":")
    return board_to_ogid(
        board,
        mover_is_white=position.bottom_on_roll,
        cube_value=position.cube,
        cube_owner={"centre": "centered", "roller": "player", "opponent": "opponent"}[position.owner],
        cube_action="O" if offered else "N",
        on_roll="WB"[position.bottom_on_roll == offered],
        score_white=int(white),
        score_black=int(black),
        match_length=int(length),
        crawford=bool(position.score) and flag == "1",
    )


WRAPPINGS = ["{}", '"{}",my comment', "I doubled here: {}.", "**{}**", "<{}>", "3;{};;", "> {} \u200b"]


@settings(max_examples=150)
@given(positions(), st.sampled_from(WRAPPINGS))
def test_every_form_of_an_id_gives_the_same_position(position, wrapping):
    position = replace(position, jacoby=False, beavers=False)
    xgid = to_xgid(position)
    forms = [xgid, xgid[5:], to_gnubg_id(position), *([ogid_of(position)] if position.cube <= 64 else [])]
    forms += [
        f"https://example.org/board?{name}={quote(form, safe='')}&view=2"
        for name, form in zip(("id", "xgid", "gnubg", "ogid"), forms, strict=False)
    ]
    for form in forms:
        (pasted,), faults = read_paste(f"Club night\n\n{wrapping.format(form)}\n\nWhat do you think?")
        assert (to_xgid(pasted.position), faults) == (xgid, []), form


def test_an_ogid_names_the_player_who_has_just_acted():
    assert to_xgid(parse_position(OGID)) == "XGID=-a-B-BD-B---dC---c-e-b--B-:0:0:1:00:1:2:0:5:10"


def test_each_kind_of_id_can_show_a_double_on_offer():
    offered = [
        XGID.replace(":00:", ":D:"),
        "4HPwATDgc/ABMA:cBHgAEAAEAAE",
        ogid_of(parse_position(XGID), True),
    ]
    assert [(to_xgid(each), each.double_offered) for each in map(parse_position, offered)] == [
        (XGID, True)
    ] * 3
    assert not parse_position(XGID).double_offered


def test_what_looks_like_a_broken_id_is_reported_even_amid_figures():
    rows = [
        f"{XGID},lost 0.125 here",
        "4HPwATDgc/ABMA,lost 0.210 here",
        "4HPwATDgc/ABM:cAngAEAAEAAE,0.080 lost",
    ]
    rows += [f"{OPENING[1:]}:0:0:1:00:2:4:0:7:10,lost 0.300 here"]
    positions, faults = read_paste("\n".join(["id,comment", *rows]))
    assert (len(positions), len(faults)) == (1, 3)


@pytest.mark.parametrize(
    "top", ["sep=;\nid;note", "Positions from 2024;\n;\nXGID;note", "My positions", "Blunders"]
)
def test_a_spreadsheets_title_and_empty_rows_are_no_inputs(top):
    assert find_ids(f"{top}\n{XGID}\n;;\n,,\n{GNUBG_ID}\n") == [XGID, GNUBG_ID]
