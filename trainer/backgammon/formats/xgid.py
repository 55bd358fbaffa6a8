"""eXtreme Gammon's ID: XGID=board:cube:owner:turn:dice:score1:score2:flag:length:maxcube.

Everything in it is told from the side of the bottom player, whoever is on roll.
"""

import re

from trainer.backgammon.formats.match_state import (
    MalformedIdError,
    check_double_on_offer,
    length_and_points,
    read_cube,
    read_score,
)
from trainer.backgammon.position import BAR, Board, IllegalBoardError, Owner, Position, Side, side

_FIELDS = (
    "board",
    "cube",
    "cube owner",
    "turn",
    "dice",
    "first score",
    "second score",
    "Crawford flag",
    "match length",
    "cube limit",
)
_BOTTOM, _TOP = 1, -1
_JACOBY, _BEAVERS = 1, 2
_USUAL_CUBE_LIMIT = 10
_BOTTOM_COUNTS = "-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TOP_COUNTS = _BOTTOM_COUNTS.lower()


def from_xgid(text: str) -> Position:
    values = re.sub(r"(?i)^XGID ?[=:] ?", "", text).split(":")
    if len(values) != len(_FIELDS):
        raise MalformedIdError(f"an XGID has {len(_FIELDS)} fields between colons; this has {len(values)}")
    fields = {name: value.strip() for name, value in zip(_FIELDS, values, strict=True)}
    sides = _read_sides(fields["board"])
    turn = _number(fields, "turn", (_BOTTOM, _TOP))
    owner = _number(fields, "cube owner", (_BOTTOM, 0, _TOP))
    length = _number(fields, "match length")
    flag = _number(fields, "Crawford flag", (0, 1) if length else (0, 1, 2, 3))
    points = [_number(fields, "first score"), _number(fields, "second score")][::turn]
    _number(fields, "cube limit")
    position = Position(
        Board(*sides[::turn]),
        read_score(length, points[0], points[1], crawford=bool(flag)),
        read_cube(_number(fields, "cube"), length),
        {0: Owner.CENTRE, turn: Owner.ROLLER, -turn: Owner.OPPONENT}[owner],
        jacoby=not length and bool(flag & _JACOBY),
        beavers=not length and bool(flag & _BEAVERS),
        match_length=length or None,
        bottom_on_roll=turn == _BOTTOM,
        rolled=_read_dice(fields["dice"]),
        double_offered=fields["dice"].upper() == "D",
    )
    if position.double_offered:
        check_double_on_offer(position)
    return position


def to_xgid(position: Position) -> str:
    turn = _BOTTOM if position.bottom_on_roll else _TOP
    bottom, top = (position.board.roller, position.board.opponent)[::turn]
    places = (
        _BOTTOM_COUNTS[bottom[place]] if place and bottom[place] else _TOP_COUNTS[top[BAR - place]]
        for place in range(BAR)
    )
    board = "".join(places) + _BOTTOM_COUNTS[bottom[BAR]]
    exponent = position.cube.bit_length() - 1
    owner = {Owner.CENTRE: 0, Owner.ROLLER: turn, Owner.OPPONENT: -turn}[position.owner]
    length, *points = length_and_points(position)
    money_rules = _JACOBY * position.jacoby + _BEAVERS * position.beavers
    flag = int(position.score.crawford) if position.score else money_rules
    limit = max(_USUAL_CUBE_LIMIT, exponent)
    fields = (board, exponent, owner, turn, "00", *points[::turn], flag, length, limit)
    return "XGID=" + ":".join(map(str, fields))


def _read_sides(letters: str) -> tuple[Side, Side]:
    """The checkers of the bottom player, then of the top player."""
    if stray := re.search("[^-A-Za-z]", letters):
        raise MalformedIdError(f"the XGID's board has the character {stray[0]!r}, not a letter or a dash")
    if len(letters) != BAR + 1:
        raise MalformedIdError(f"the XGID's board has {len(letters)} characters, not {BAR + 1}")
    if letters[0].isupper() or letters[BAR].islower():
        raise IllegalBoardError("a checker is on the other player's bar")
    bottom = {place: _BOTTOM_COUNTS.index(mark) for place, mark in enumerate(letters) if mark.isupper()}
    top = {BAR - place: _TOP_COUNTS.index(mark) for place, mark in enumerate(letters) if mark.islower()}
    return side(bottom), side(top)


def _read_dice(dice: str) -> tuple[int, int] | None:
    if dice.upper() in ("00", "0", "D"):
        return None
    if dice.upper() in ("B", "R"):
        raise MalformedIdError(
            "the dice field shows a beaver or raccoon; give the position before the double"
        )
    if not re.fullmatch("[1-6]{2}", dice):
        raise MalformedIdError(f"the XGID's dice are {dice[:9]!r}, not 00, D or two numbers from 1 to 6")
    return int(dice[0]), int(dice[1])


def _number(fields: dict[str, str], name: str, allowed: tuple[int, ...] = ()) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,4}", fields[name]):
        raise MalformedIdError(f"the XGID's {name} is {fields[name][:12]!r}, not a small whole number")
    number = int(fields[name])
    if allowed and number not in allowed:
        raise MalformedIdError(f"the XGID's {name} is {number}, not one of {', '.join(map(str, allowed))}")
    return number
