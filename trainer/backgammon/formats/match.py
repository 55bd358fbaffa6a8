"""What a match file comes down to, whatever its format: the turns of each game."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from trainer.backgammon.match_play.turns import MatchTurn, Seat
from trainer.backgammon.position import HIGHEST_CUBE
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


@dataclass(frozen=True, slots=True)
class Rules:
    length: int
    """0 for a money session."""
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int = HIGHEST_CUBE


@dataclass(frozen=True, slots=True)
class Game:
    number: int
    players: tuple[str, str]
    turns: tuple[MatchTurn, ...]
    """The right player sits at the bottom."""
    length: int
    scores: tuple[int, int]
    """Before it."""
    won: int
    """The right player's points from it, negative if he lost them; 0 if the file gives no result."""
    day: date | None

    @property
    def decisions(self) -> tuple[MatchTurn, ...]:
        """The turns at which the cube was used, or could have been."""
        return tuple(turn for turn in self.turns if turn.can_double or turn.doubled)

    def follows(self, earlier: Game) -> bool:
        """Whether both are of one match. A file may hold several, one after another."""
        starts_afresh = self.scores == (0, 0) and (self.length > 0 or self.number <= earlier.number)
        return (set(self.players), self.length) == (
            set(earlier.players),
            earlier.length,
        ) and not starts_afresh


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
    def doubles(self) -> tuple[MatchTurn, ...]:
        return tuple(turn for game in self.games for turn in game.turns if turn.doubled)


UNNAMED = ("(left player)", "(right player)")


def tidy_name(name: str) -> str:
    """One spelling for a name, whatever wrote it. An emoji in an .xg file arrives as two halves."""
    whole = name.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", whole)).strip()


def day_in(text: str) -> date | None:
    """A date with the year first, as every program writes it; None for anything else."""
    found = re.match(r"\s*((?:19|20)\d\d)[-./](\d\d?)[-./](\d\d?)", text)
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def told_apart(left: str, right: str) -> tuple[str, str]:
    """Two names that the user can choose between, where the file leaves one empty or gives one twice."""
    left, right = tidy_name(left), tidy_name(right)
    if left.casefold() == right.casefold():
        return UNNAMED
    return left or UNNAMED[Seat.LEFT], right or UNNAMED[Seat.RIGHT]
