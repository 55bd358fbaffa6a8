"""GNU Backgammon's position ID and match ID: two little-endian bit strings in base 64.

The position ID is told from the roller's side. In the match ID, player 1 sits at the bottom.
"""

import base64

from trainer.backgammon.formats.match_state import (
    MalformedIdError,
    check_double_on_offer,
    length_and_points,
    read_cube,
    read_score,
)
from trainer.backgammon.position import BAR, Board, IllegalBoardError, Owner, Position, side

_POSITION_BYTES, _MATCH_BYTES = 10, 9
_MATCH_BITS = {
    "cube": 4,
    "owner": 2,
    "roller": 1,
    "crawford": 1,
    "state": 3,
    "turn": 1,
    "doubled": 1,
    "resigned": 2,
    "die_1": 3,
    "die_2": 3,
    "length": 15,
    "points_0": 15,
    "points_1": 15,
    "no_jacoby": 1,
}
_CENTRED = 3
_PLAYING = 1


def from_gnubg_id(position_id: str, match_id: str) -> Position:
    board = _read_board(_decode(position_id, _POSITION_BYTES, "position"))
    match = _read_match(_decode(match_id, _MATCH_BYTES, "match"))
    roller, length = match["roller"], match["length"]
    position = Position(
        board,
        read_score(length, match[f"points_{roller}"], match[f"points_{1 - roller}"], bool(match["crawford"])),
        read_cube(match["cube"], length),
        {_CENTRED: Owner.CENTRE, roller: Owner.ROLLER, 1 - roller: Owner.OPPONENT}[match["owner"]],
        jacoby=not length and not match["no_jacoby"],
        match_length=length or None,
        bottom_on_roll=bool(roller),
        rolled=(match["die_1"], match["die_2"]) if match["die_1"] else None,
        double_offered=bool(match["doubled"]),
    )
    if position.double_offered:
        check_double_on_offer(position)
    return position


def to_gnubg_id(position: Position) -> str:
    """As position:match. The ID has no place for the beaver rule."""
    counts = position.board.opponent[1:] + position.board.roller[1:]
    board = int("".join("1" * count + "0" for count in counts)[::-1], 2)
    roller = int(position.bottom_on_roll)
    length, roller_points, opponent_points = length_and_points(position)
    values = {
        "cube": position.cube.bit_length() - 1,
        "owner": {Owner.CENTRE: _CENTRED, Owner.ROLLER: roller, Owner.OPPONENT: 1 - roller}[position.owner],
        "roller": roller,
        "crawford": int(position.score is not None and position.score.crawford),
        "state": _PLAYING,
        "turn": roller,
        "length": length,
        f"points_{roller}": roller_points,
        f"points_{1 - roller}": opponent_points,
        "no_jacoby": int(not position.jacoby),
    }
    match = 0
    for name, width in reversed(_MATCH_BITS.items()):
        match = match << width | values.get(name, 0)
    return f"{_encode(board, _POSITION_BYTES)}:{_encode(match, _MATCH_BYTES)}"


def _read_board(bits: int) -> Board:
    """Each place is a 1 for every checker on it and then a 0; the opponent's 25 places come first."""
    counts = [len(run) for run in f"{bits:0{8 * _POSITION_BYTES}b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise IllegalBoardError("the position ID has more checkers than a board can hold")
    opponent, roller = (side(dict(enumerate(counts[start : start + BAR], 1))) for start in (0, BAR))
    return Board(roller, opponent)


def _read_match(bits: int) -> dict[str, int]:
    match = {}
    for name, width in _MATCH_BITS.items():
        bits, match[name] = divmod(bits, 1 << width)
    dice = {match["die_1"], match["die_2"]}
    if dice != {0} and not dice <= set(range(1, 7)):
        raise MalformedIdError("the match ID has impossible dice")
    if match["owner"] not in (0, 1, _CENTRED):
        raise MalformedIdError("the match ID gives the cube an owner who is neither player")
    if match["state"] > _PLAYING:
        raise MalformedIdError("the match ID says that the game is over")
    return match


def _decode(text: str, size: int, name: str) -> int:
    expected = len(_encode(0, size))
    if len(text) != expected:
        raise MalformedIdError(f"a GNU Backgammon {name} ID has {expected} characters; this has {len(text)}")
    return int.from_bytes(base64.b64decode(text + "=="), "little")


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")
