"""The hand-made samples here hold no analysis, as a match fresh from a site does not."""

import gzip
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.backgammon.formats.match_samples import BLITZ, doubles_of
from trainer.backgammon.formats.match_files import parse_match
from trainer.backgammon.formats.packed import UNPACKED_LIMIT
from trainer.backgammon.match_play.turns import Reply
from trainer.backgammon.position import OPENING_BOARD
from trainer.errors import InputError

NAMES = ("Zoë 🎲", "Robert of the Upper Thames Backgammon Club")


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(layout, record, offset, *values)
    return bytes(record)


def signed(first, second):
    return [-second[25], *(first[point] - second[25 - point] for point in range(1, 25)), first[25]]


def xg_records(length=5):
    opening = signed(OPENING_BOARD.roller, OPENING_BOARD.opponent)
    blitz = signed(BLITZ.board.opponent, BLITZ.board.roller)
    first, second = (name.encode("utf-16-le") for name in NAMES)
    return b"".join(
        [
            xg_record(0, (92, "<i?", length, False), (100, "?", True), (880, "258s258s", first, second)),
            xg_record(1),
            xg_record(3, (9, "26b", *opening), (64, "<i", 1), (100, "<2i", 3, 1)),
            xg_record(2, (12, "<3i", -1, 1, 0), (36, "26b", *blitz)),
            xg_record(4),
        ]
    )


def xg_file(records):
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(records, 1)


def smile(value):
    if isinstance(value, dict):
        members = (bytes([0x7F + len(key)]) + key.encode() + smile(item) for key, item in value.items())
        return b"\xfa" + b"".join(members) + b"\xfb"
    if isinstance(value, list):
        return b"\xf8" + b"".join(map(smile, value)) + b"\xf9"
    if isinstance(value, str):
        text = value.encode()
        return bytes([len(text) + (0x3F if value.isascii() else 0x7E)]) + text
    zigzag = 2 * value if value >= 0 else -2 * value - 1
    return bytes(
        [0xC0 + zigzag] if zigzag < 32 else [0x24, zigzag >> 13, zigzag >> 6 & 0x7F, 0x80 | zigzag & 0x3F]
    )


def bgf_body(**changes):
    def move(player, red, green, starts=(), ends=()):
        return {"player": player, "red": red, "green": green, "from": [*starts, -1], "to": [*ends, -1]}

    moves = [
        move(1, 3, 1, (8, 6), (5, 5)),
        move(-1, 6, 2, (24, 13), (18, 11)),
        move(1, 5, 5, (8, 8, 6, 6), (3, 3, 1, 1)),
        move(-1, 5, 7, (6,), (5,)),
        move(1, 1, 7),
        move(-1, 3, 7),
        move(1, 4, 7),
    ]
    games = [{"scoreGreen": 0, "scoreRed": 0, "moves": moves}]
    match = {"matchlen": 5, "cubeLimit": 4096, "nameGreen": NAMES[0], "nameRed": NAMES[1], "games": games}
    return b":)\n\x01" + smile(match | changes)


def bgf_file(body):
    return b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n' + gzip.compress(body, 1)


FORMATS = [(xg_file, xg_records()), (bgf_file, bgf_body())]


@pytest.mark.parametrize(("pack", "body"), FORMATS, ids=["xg", "bgf"])
def test_a_match_needs_no_analysis_and_names_may_be_long_or_accented(pack, body):
    match = parse_match(pack(body))
    assert (match.length, match.players, match.warnings) == (5, NAMES, ())
    assert doubles_of(match) == [(BLITZ, Reply.PASS)]


def test_an_unlimited_match_is_money():
    assert parse_match(xg_file(xg_records(length=99999))).doubles[0].position.score is None


@pytest.mark.parametrize("limit", [-1, 4096])
def test_a_cube_limit_that_is_high_or_absent_hides_no_decision(limit):
    assert len(parse_match(bgf_file(bgf_body(cubeLimit=limit))).games[0].decisions) == 4


@pytest.mark.parametrize("pack", [xg_file, bgf_file])
def test_a_small_file_that_unpacks_past_the_limit_is_refused(pack):
    with pytest.raises(InputError, match="unpacks to more than the limit of 50 MB"):
        parse_match(pack(bytes(UNPACKED_LIMIT + 1)))


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nested deeper"):
        parse_match(bgf_file(b":)\n\x01" + b"\xf8" * 5000))


@given(st.sampled_from([0, 1]), st.randoms(use_true_random=True))
def test_damage_before_or_after_packing_gives_a_match_or_a_clear_error(which, rng):
    def damaged(content):
        if rng.random() < 0.2:
            return content[: rng.randrange(len(content))]
        changed = bytearray(content)
        written = [at for at, byte in enumerate(content) if byte]
        for at in rng.sample(written, 3):
            changed[at - rng.randint(0, 4)] = rng.randrange(256)
        return bytes(changed)

    pack, body = FORMATS[which]
    for content in [damaged(pack(body)), *(pack(damaged(body)) for _ in range(8))]:
        try:
            outcome = parse_match(content).games
        except InputError as error:
            outcome = str(error)
        assert outcome
