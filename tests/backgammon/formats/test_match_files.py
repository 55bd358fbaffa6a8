import os
import random
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.backgammon.formats.match_samples import (
    DOUBLES,
    PLAYERS,
    REAL_FILES,
    SAMPLES,
    doubles_of,
    expected,
    needs_real_files,
    sample,
)
from trainer import textfile
from trainer.backgammon.formats.ids import to_gnubg_id, to_xgid
from trainer.backgammon.formats.match_files import parse_match, read_match
from trainer.backgammon.formats.pasted import read_paste
from trainer.errors import InputError

DIALECTS = sorted(path.name for path in SAMPLES.iterdir())
REAL_MATCHES = expected("expected-matches.tsv")
REAL_TEXTS = [row["file"] for row in REAL_MATCHES if not row["file"].endswith((".xg", ".bgf"))]

RESAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "a tab for every gap": lambda text: re.sub(" {2,}", "\t", text).encode(),
    "a tab for every space": lambda text: text.replace(" ", "\t").encode(),
    "a tab for eight spaces": lambda text: text.replace(" " * 8, "\t").encode(),
    "single spaces": lambda text: re.sub(" +", " ", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "indented": lambda text: text.replace("\n", "\n" + " " * 16).encode(),
    "trimmed": lambda text: "\n".join(line.strip() for line in text.split("\n")).strip().encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text).encode(),
}


def decisions_of(match):
    return [game.decisions for game in match.games]


@pytest.mark.parametrize("name", DIALECTS)
def test_every_dialect_tells_the_same_match(name):
    match = read_match(SAMPLES / name)
    assert (match.length, match.players, match.skipped, match.warnings) == (5, PLAYERS, (), ())
    assert doubles_of(match) == DOUBLES
    assert decisions_of(match) == decisions_of(read_match(SAMPLES / "gnubg.mat"))


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_another_way_is_the_same_match(way):
    for path in [*SAMPLES.iterdir(), *(REAL_FILES / name for name in REAL_TEXTS)]:
        match, again = read_match(path), parse_match(RESAVED[way](textfile.read_text(path)))
        assert decisions_of(again) == decisions_of(match), path.name
        assert [name.lower() for name in again.players] == [name.lower() for name in match.players]
        assert len(again.warnings) == len(match.warnings)


@needs_real_files
@pytest.mark.parametrize("row", REAL_MATCHES, ids=lambda row: row["file"])
def test_real_matches_are_read_with_their_boards(cli, row):
    outcome = cli("import", REAL_FILES / row["file"], "--dry-run", "--json")
    [read] = outcome.lines
    replies = [double["reply"] for double in read["doubles"]]
    found = read["match_length"], read["games"], len(replies), replies.count("take"), replies.count("pass")
    assert found == tuple(int(row[name]) for name in ("match_length", "games", "doubles", "takes", "passes"))
    if boards := (row["position_ids_at_doubles"] or "").split():
        assert [double["gnubg_id"].split(":")[0] for double in read["doubles"]] == boards
    assert bool(read["warnings"]) == ("illegal" in row["file"])


@needs_real_files
@pytest.mark.parametrize("row", expected("expected-positions.tsv"), ids=lambda row: row["file"])
def test_real_pasted_analysis_is_a_position_and_no_match(row):
    path = REAL_FILES / row["file"]
    assert {to_xgid(pasted.position) for pasted in read_paste(textfile.read_text(path))[0]} == {row["xgid"]}
    with pytest.raises(InputError, match="single position"):
        read_match(path)


@needs_real_files
def test_one_real_match_in_three_formats_has_the_same_decisions():
    def ids(suffix):
        match = read_match(REAL_FILES / f"opengammon_style_5pt.{suffix}")
        return [to_gnubg_id(decision.position) for game in match.games for decision in game.decisions]

    assert ids("xg") == ids("bgf") == ids("mat") != []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"JavaFIBS internal match representation v1.1\n8:Kai:3\n", "JavaFIBS match log"),
        (b"%PDF-1.4\n", "a PDF document"),
        (b"\x89PNG\r\n", "a picture"),
        (b"Move number 1: A to play 26\n Position ID: 4HPwATDgc/ABMA\n" * 2, "exported as text"),
        (b"Milk, eggs, dice", "not a match"),
        (random.Random(1).randbytes(5000), "not a match"),
        (b"7 point match\n", "not a match"),
        (b"7 point match\nGame 1\n", "game 1, line 2: the players and the score are missing"),
        (b"7 point match\nGame 1\nAnn : 0  Bob : 0\n", "no moves"),
        (b"Game 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5", "length of the match"),
        (b"(;FF[4]GM[1]SZ[19];B[pd];W[dp])", "not a game of backgammon"),
        (b"(;FF[4]GM[6]MI[length:7])", "no moves"),
        (b"PK\x03\x04", "archive"),
        (b"RGMH", "cut short"),
        (b'{"format":"BGF"}\nrubbish', "damaged"),
        (b"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10", "single position"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_match_is_never_an_empty_success(content, cause):
    with pytest.raises(InputError, match=cause):
        parse_match(content)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * 5_000_001, "5,000,000 characters"),
        ("\n" * 200_001, "200,000 lines"),
        ("1 point match\n" + "Game 1\n" * 1001, "1000 games"),
        ("0 point match\nGame 1\nA : 0 B : 0\n" + "1) 11: 11:\n" * 501, "1000 turns"),
        ("0 point match\nGame 1\nA : 0 B : 0\n1) 11: " + "1/" * 900, "1000 characters"),
        ("(;GM[6]" + "(;C[]" * 300, "nested deeper than the limit of 200"),
        ("(;GM[6]" + "C" + "[]" * 500_001, "500,000 nodes and values"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_past_a_limit_the_limit_is_named(text, limit):
    with pytest.raises(InputError, match=limit):
        parse_match(text.encode())


@pytest.mark.parametrize("name", ["studio.txt", "gnubg.sgf"])
def test_a_truncated_file_gives_the_first_doubles_or_an_error(name):
    content = sample(name).encode()
    counts = set()
    for length in range(len(content)):
        try:
            boards = [position.board for position, _ in doubles_of(parse_match(content[:length]))]
        except InputError:
            continue
        assert boards == [position.board for position, _ in DOUBLES][: len(boards)]
        counts.add(len(boards))
    assert 2 in counts


@given(st.sampled_from(DIALECTS), st.randoms(use_true_random=True))
def test_a_mutated_file_gives_a_match_or_a_clear_error(name, rng):
    for _ in range(20):
        content = bytearray(sample(name).encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(content))
            content[at : at + rng.randint(0, 3)] = rng.choices(
                b"0123456789/:()[];*?- \nabyzW\xff", k=rng.randint(0, 3)
            )
        try:
            outcome = parse_match(bytes(content)).games
        except InputError as error:
            outcome = str(error)
        assert outcome


GAME = "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PB[Erik]PW[Fay]RU[Crawford];B[31qtst];W[42hdfd]"


def test_a_resignation_that_is_accepted_ends_an_sgf_game():
    match = parse_match(f"{GAME};B[double];W[take];B[61lrqr];W[resign:1];B[accept])".encode())
    assert [(to_gnubg_id(each.position), each.reply) for each in match.doubles] == [
        ("mGfwATCwZ/ABMA:cAmgAAAAAAAE", "take")
    ]


def test_the_double_that_only_holds_gnu_backgammons_analysis_was_not_made():
    assert parse_match(f"{GAME};B[double]DA[E ver 3 2C])".encode()).doubles == ()
    assert len(parse_match(f"{GAME};B[double]DA[E ver 3 2C];W[drop])".encode()).doubles) == 1


@pytest.mark.parametrize("analysis", ["", ";B[double]DA[E ver 3 2C]", ";B[21dbba]A[0]"])
def test_a_saved_position_is_offered_as_its_id(analysis, cli, tmp_path):
    path = tmp_path / "saved.sgf"
    path.write_text(
        f"(;GM[6]MI[length:7][ws:2][bs:3]RU[Crawford];PL[B]AE[a:y]AW[a][b]AB[v][w];CV[2];CP[b]{analysis})"
    )
    xgid = "XGID=--AA-------------------aa-:1:1:1:00:3:2:0:7:10"
    assert f"saved position, not a match: paste {xgid}" in cli("import", path, "--dry-run").err
    assert cli("cube", "--file", path, "--json").lines[0]["xgid"] == xgid


def test_a_resignation_with_a_row_number_of_its_own_skips_no_game():
    rows = "1) 31: 8/5 6/5   62: 24/18 13/11\n2) Doubles => 2   Takes"
    rows += "\n3) 42: 8/4 6/4   3)  Losses 2 point   Wins 2 point"
    match = parse_match(f"3 point match\nGame 1\nAnna : 0   Boris : 0\n{rows}".encode())
    assert ([double.reply for double in match.doubles], match.skipped, match.warnings) == (["take"], (), ())


def test_nothing_in_a_folder_is_left_out_silently(cli, tmp_path, monkeypatch):
    folder = tmp_path / "matches"
    (folder / "locked").mkdir(parents=True)
    (folder / "good.mat").write_bytes((SAMPLES / "gnubg.mat").read_bytes())
    (folder / "position.xgp").write_bytes(b"RGMH")
    scandir = os.scandir

    def refuse_one(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse_one)
    good, position, locked = cli("import", folder, "--dry-run", "--json").lines
    assert good["games"]
    assert "position file" in position["error"]
    assert "folder cannot be read" in locked["error"]
