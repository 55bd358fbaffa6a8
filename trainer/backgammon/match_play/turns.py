"""One turn of a match: the cube action, then the roll and its play."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.checker_play import Dice, Play
from trainer.backgammon.position import Position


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


class Choice(StrEnum):
    """What a player does with the cube."""

    WAIT = "wait"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"

    @property
    def is_reply(self) -> bool:
        return self in (Choice.TAKE, Choice.PASS)


@dataclass(frozen=True, slots=True)
class MatchTurn:
    """In a match that is kept or played here, "the player" is the user, who sits at the bottom."""

    game: int
    move: int
    """The row of the transcript."""
    position: Position
    """Before any double, from the side of whoever is on roll."""
    can_double: bool
    """False for the opening roll, and wherever a double is not allowed or of no use."""
    doubled: bool = False
    reply: Reply | None = None
    """A beaver is a take. None also where the game ended with the double unanswered."""
    dice: Dice | None = None
    play: Play | None = None
    won: int = 0
    """If the game ends here, the points that the bottom player wins; negative if he loses them."""
    analysis: CubeAnalysis | None = None

    @property
    def seat(self) -> Seat:
        """Of whoever is on roll."""
        return Seat(self.position.bottom_on_roll)

    @property
    def is_players(self) -> bool:
        return self.position.bottom_on_roll

    @property
    def choice(self) -> Choice | None:
        """The player's cube decision in this turn, if he had one."""
        if not self.can_double:
            return None
        if self.is_players:
            return Choice.DOUBLE if self.doubled else Choice.WAIT
        return Choice(self.reply) if self.reply else None
