"""eXtreme Gammon's binary matches (.xg).

This uses gvformat's records, not its finished conversion. That one replays the analysed plays from the
opening position, so it loses the board in a match that has no analysis or starts from a set-up position.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from gvformat.xg import read_xg as read_records

from trainer.backgammon.checker_play import Dice
from trainer.backgammon.formats.match import XG_MONEY_LENGTH, XG_POSITION, Match, MatchFileError, Rules
from trainer.backgammon.formats.packed import unpack
from trainer.backgammon.formats.referee import GameReferee, MatchReferee
from trainer.backgammon.match_play.turns import Seat
from trainer.backgammon.position import HIGHEST_CUBE, sides_of

Record = tuple[str, Mapping[str, Any]]

_HEADER_SIZE = 8232
_THUMBNAIL_SIZE = slice(20, 24)
_RECORD_SIZE = 2560
_KIND_OFFSET = 8
_CUBE_KIND = 2
_CUBE_BOARD = struct.Struct("<36x26b")
_PASS, _TAKE, _BEAVER = 0, 1, 2
_DAY_ZERO = date(1899, 12, 30)
_DAYS_TO_2100 = 73_050


def read_xg(content: bytes) -> Match:
    unpacked = unpack(content[_HEADER_SIZE + int.from_bytes(content[_THUMBNAIL_SIZE], "little") :])
    records: list[Record] = read_records(content)
    if not records or records[0][0] != "header_match":
        raise MatchFileError("the file is damaged: it does not begin with a match")
    kinds = [kind for kind, _ in records]
    if "footer_game" not in kinds and 0 < kinds.count("cube") + kinds.count("move") <= 2:
        raise MatchFileError(XG_POSITION)
    header = records[0][1]
    referee = MatchReferee()
    for start, acts in _games(_with_cube_boards(records, unpacked)):
        with referee.game() as game:
            game.start(
                _rules(header), (header["player1"], header["player2"]), (start["score1"], start["score2"])
            )
            game.crawford_game = start["is_crawford"]
            if 1 < header["date"] < _DAYS_TO_2100:
                game.day = _DAY_ZERO + timedelta(int(header["date"]))
            if all(kind == "footer_game" for kind, _ in acts):
                raise MatchFileError("the game has no moves")
            for kind, record in acts:
                if kind == "cube":
                    _cube_turn(record, game)
                elif kind == "footer_game":
                    game.win(_seat(record["winner"]), max(record["points"], 0))
                elif all(record["dice"]) and not game.is_over:
                    game.set_board(*sides_of(record["pos_before"]))
                    game.roll(_seat(record["actifp"]), _dice(record["dice"]))
    return referee.match()


def _with_cube_boards(records: list[Record], unpacked: bytes) -> Iterator[Record]:
    """gvformat leaves out the board of a cube record, and a passed double has no other."""
    starts = range(0, len(unpacked) - _RECORD_SIZE + 1, _RECORD_SIZE)
    boards = (
        _CUBE_BOARD.unpack_from(unpacked, at) for at in starts if unpacked[at + _KIND_OFFSET] == _CUBE_KIND
    )
    for kind, record in records:
        yield kind, {**record, "board": next(boards)} if kind == "cube" else record


def _games(records: Iterator[Record]) -> list[tuple[Mapping[str, Any], list[Record]]]:
    games: list[tuple[Mapping[str, Any], list[Record]]] = []
    for kind, record in records:
        if kind == "header_game":
            games.append((record, []))
        elif games and kind in ("cube", "move", "footer_game"):
            games[-1][1].append((kind, record))
    return games


def _rules(header: Mapping[str, Any]) -> Rules:
    limit = header["cube_limit_code"]
    return Rules(
        0 if header["match_length"] == XG_MONEY_LENGTH else header["match_length"],
        header["crawford"],
        header["jacoby"],
        header["beaver"],
        2**limit if 0 < limit < HIGHEST_CUBE.bit_length() else HIGHEST_CUBE,
    )


def _cube_turn(record: Mapping[str, Any], game: GameReferee) -> None:
    game.set_cube(record["cube_b"])
    if record["doubled"] != 1:
        return
    seat = _seat(record["actif"])
    game.set_board(*sides_of(record["board"]))
    game.double(seat)
    if record["take"] == _PASS:
        game.drop(seat.other)
    elif record["take"] in (_TAKE, _BEAVER):
        # The next cube record says how high a beaver took the cube.
        game.take(seat.other)


def _dice(faces: Sequence[int]) -> Dice | None:
    return (faces[0], faces[1]) if all(1 <= face <= 6 for face in faces) else None


def _seat(player: int) -> Seat:
    return Seat.LEFT if player == 1 else Seat.RIGHT
