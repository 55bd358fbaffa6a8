"""BGBlitz's binary matches (.bgf): a line of JSON, then the match as compressed Smile, a binary JSON.

This uses gvformat's decoder, not its finished conversion, which finds doubles only in analysed matches.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gvformat.bgf import _SmileDecoder

from trainer.backgammon.formats.match import DEEPEST_NESTING, Match, MatchFileError, Rules, day_in
from trainer.backgammon.formats.packed import unpack
from trainer.backgammon.formats.referee import GameReferee, MatchReferee
from trainer.backgammon.match_play.turns import Seat
from trainer.backgammon.position import HIGHEST_CUBE, sides_of

MOST_VALUES = 2_000_000

_SMILE = b":)\n"
_SEATS = {-1: Seat.LEFT, 1: Seat.RIGHT}
# A record whose green die shows 7 is no roll; its red die says what it is.
_NO_ROLL = 7
_DOUBLE, _TAKE, _PASS, _END, _CANNOT_MOVE, _RESIGN = 1, 2, 3, 4, 5, 9


class _Decoder(_SmileDecoder):  # type: ignore[misc]
    """Adds our limits, and the strings that gvformat misreads: accented ones, and 33 to 64 letters."""

    pos: int
    depth = 0
    values = 0

    def _read_value(self) -> object:
        self.values += 1
        if self.values > MOST_VALUES:
            raise MatchFileError(f"the file holds more than the limit of {MOST_VALUES:,} values")
        if self.depth > DEEPEST_NESTING:
            raise MatchFileError(f"the file is nested deeper than the limit of {DEEPEST_NESTING}")
        token = self.buf[self.pos]
        if 0x60 <= token <= 0xBF:
            self.pos += 1
            return self._read(token - (0x3F if token < 0x80 else 0x7E)).decode(errors="replace")
        self.depth += 1
        value = super()._read_value()
        self.depth -= 1
        return value

    def _vint(self) -> int:
        """Seven bits a byte and six in the last, which has its top bit set. gvformat takes six from each."""
        number = 0
        for _ in range(10):
            byte = self._rb()
            if byte & 0x80:
                return int(self._zigzag(number << 6 | byte & 0x3F))
            number = number << 7 | byte
        raise MatchFileError("the file is damaged: a number has no end")


def read_bgf(content: bytes) -> Match:
    body = content.partition(b"\n")[2]
    smile = body if body.startswith(_SMILE) else unpack(body)
    if not smile.startswith(_SMILE):
        raise MatchFileError("this kind of BGBlitz file cannot be read; export the match as .mat")
    try:
        return _match(_Decoder(smile).decode())
    except MatchFileError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, EOFError, OverflowError) as error:
        # The file decides the shape of what is decoded, so any field may be missing or of another type.
        raise MatchFileError("the file is damaged: it does not hold a match as BGBlitz writes one") from error


def _match(record: Mapping[str, Any]) -> Match:
    limit = int(record.get("cubeLimit") or 0) if record.get("useCube", True) else 1
    rules = Rules(
        int(record["matchlen"]),
        bool(record.get("useCrawford", True)),
        bool(record.get("useJacoby")),
        bool(record.get("useBeaver")),
        limit if limit > 0 else HIGHEST_CUBE,
    )
    names = str(record.get("nameGreen") or ""), str(record.get("nameRed") or "")
    referee = MatchReferee()
    for played in record["games"]:
        with referee.game() as game:
            game.start(rules, names, (int(played["scoreGreen"]), int(played["scoreRed"])))
            game.crawford_game = played.get("isCrawford")
            if "initial" in played:
                _set_up(played["initial"], game)
            for move in played["moves"]:
                _act(move, game)
            game.day = day_in(str(record.get("date")))
            if played is record["games"][-1]:
                _final_result(record, game)
    return referee.match()


def _final_result(record: Mapping[str, Any], game: GameReferee) -> None:
    for seat, name in zip(Seat, ("finalGreen", "finalRed"), strict=True):
        if (points := int(record.get(name) or 0) - game.scores[seat]) > 0:
            game.win(seat, points)


def _set_up(initial: Mapping[str, Any], game: GameReferee) -> None:
    """The points run from green's 24-point to his ace point; green's bar and red's follow."""
    points = [int(count) for count in initial["points"]]
    game.set_board(*sides_of([points[25], *points[23::-1], points[24]]))
    game.cube, game.cube_owner = int(initial.get("cube", 1)), _SEATS.get(initial.get("cubeOwner", 0))


def _act(move: Mapping[str, Any], game: GameReferee) -> None:
    seat, red, green = _SEATS[move["player"]], int(move["red"]), int(move["green"])
    if green != _NO_ROLL:
        pairs = zip(move["from"], move["to"], strict=True)
        game.play(seat, (red, green), [(int(start), max(int(end), 0)) for start, end in pairs if start != -1])
    elif red == _DOUBLE:
        game.double(seat)
    elif red == _TAKE:
        game.take(seat)
    elif red == _PASS:
        game.drop(seat)
    elif red == _CANNOT_MOVE:
        game.roll(seat)
    elif red not in (_END, _RESIGN):
        raise MatchFileError(f"the game has a kind of move that is not known ({red})")
