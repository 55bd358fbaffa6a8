"""What a match file comes down to, whatever its format: the cube decisions of each game."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from trainer.backgammon.position import HIGHEST_CUBE, Position
from trainer.errors import InputError

MOST_GAMES = 1000
MOST_TURNS = 1000
GAME_TOO_LONG = f"the game is longer than the limit of {MOST_TURNS} turns"
XG_POSITION = (
    "this is an eXtreme Gammon position file (.xgp), not a match: "
    "open it there, copy it with Ctrl+C, and paste it under Analyse, Position"
)
DEEPEST_NESTING = 200
# The match length by which eXtreme Gammon marks a money session.
XG_MONEY_LENGTH = 99999


class MatchFileError(InputError):
    """The file is no match, is damaged, or is past a limit."""


class SavedPositionError(MatchFileError):
    """The file holds one position, which can be analysed but not imported."""

    def __init__(self, xgid: str) -> None:
        super().__init__(f"this is a saved position, not a match: paste {xgid} under Analyse, Position")
        self.xgid = xgid


class Seat(IntEnum):
    """The columns of a transcript. GNU Backgammon calls them White and Black, and draws RIGHT below."""

    LEFT = 0
    RIGHT = 1

    @property
    def other(self) -> Seat:
        return Seat(1 - self)


class Reply(StrEnum):
    TAKE = "take"
    PASS = "pass"


@dataclass(frozen=True, slots=True)
class Rules:
    length: int
    """0 for a money session."""
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int = HIGHEST_CUBE


@dataclass(frozen=True, slots=True)
class CubeDecision:
    """A turn at which the player in `seat` could double, seen from his side before he acts."""

    move: int
    seat: Seat
    position: Position
    doubled: bool = False
    reply: Reply | None = None
    """A beaver is a take. None also where the game ended with the double unanswered."""


@dataclass(frozen=True, slots=True)
class Game:
    number: int
    players: tuple[str, str]
    decisions: tuple[CubeDecision, ...]


@dataclass(frozen=True, slots=True)
class Match:
    length: int
    games: tuple[Game, ...]
    """Those that could be followed: at least one."""
    skipped: tuple[str, ...] = ()
    """Why each of the others could not."""
    warnings: tuple[str, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for game in self.games for name in game.players))

    @property
    def doubles(self) -> tuple[CubeDecision, ...]:
        return tuple(decision for game in self.games for decision in game.decisions if decision.doubled)


UNNAMED = ("(left player)", "(right player)")


def tidy_name(name: str) -> str:
    """One spelling for a name, whatever wrote it. An emoji in an .xg file arrives as two halves."""
    whole = name.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", whole)).strip()


def told_apart(left: str, right: str) -> tuple[str, str]:
    """Two names that the user can choose between, where the file leaves one empty or gives one twice."""
    left, right = tidy_name(left), tidy_name(right)
    if left.casefold() == right.casefold():
        return UNNAMED
    return left or UNNAMED[Seat.LEFT], right or UNNAMED[Seat.RIGHT]
