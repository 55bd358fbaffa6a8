"""A cube decision as the player on roll sees it. What exists is legal: the constructors refuse the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from trainer.errors import InputError

CHECKERS = 15
OFF = 0
BAR = 25
LONGEST_MATCH = 25
HIGHEST_CUBE = 4096

Side = tuple[int, ...]
"""One player's checkers by his own point numbers: index 0 is borne off, 1 to 24 the points, 25 the bar."""


class IllegalBoardError(InputError):
    """The checkers cannot stand like this in a game that is still being played."""


class ImpossibleScoreError(InputError):
    """No match has this score."""


class ImpossibleCubeError(InputError):
    """The cube cannot have this value or owner here."""


def side(checkers: Mapping[int, int]) -> Side:
    """A side from {point: checkers}; those not listed are borne off."""
    points = [checkers.get(point, 0) for point in range(1, BAR + 1)]
    return (CHECKERS - sum(points), *points)


def sides_of(signed: Sequence[int]) -> tuple[Side, Side]:
    """Both sides from 26 counts by the first one's point numbers: his are positive, 0 is the other's bar."""
    first = {point: max(signed[point], 0) for point in range(1, BAR)}
    second = {BAR - point: max(-signed[point], 0) for point in range(1, BAR)}
    return side({**first, BAR: abs(signed[BAR])}), side({**second, BAR: abs(signed[0])})


def pips(checkers: Side) -> int:
    return sum(point * count for point, count in enumerate(checkers))


def rearmost(checkers: Side) -> int:
    return max(point for point, count in enumerate(checkers) if count)


@dataclass(frozen=True, slots=True)
class Board:
    roller: Side
    opponent: Side

    def __post_init__(self) -> None:
        for name, checkers in (("the player on roll", self.roller), ("the opponent", self.opponent)):
            in_play = sum(checkers[1:])
            if in_play > CHECKERS:
                raise IllegalBoardError(f"{name} has {in_play} checkers; a side has at most {CHECKERS}")
            if len(checkers) != BAR + 1 or min(checkers) < 0 or sum(checkers) != CHECKERS:
                raise IllegalBoardError(f"the checkers of {name} do not add up to {CHECKERS}")
            if in_play == 0:
                raise IllegalBoardError(f"{name} has no checkers left: the game is over")
        for point in range(1, BAR):
            if self.roller[point] and self.opponent[BAR - point]:
                raise IllegalBoardError(f"both players have checkers on the roller's {point}-point")
        if all(checkers[BAR] and min(checkers[1:7]) >= 2 for checkers in (self.roller, self.opponent)):
            raise IllegalBoardError("both players are on the bar against a closed board: nobody can move")

    def swapped(self) -> Board:
        """The same checkers with the other player on roll."""
        return Board(self.opponent, self.roller)

    @property
    def has_contact(self) -> bool:
        return rearmost(self.roller) + rearmost(self.opponent) > BAR


_OPENING_SIDE = side({24: 2, 13: 5, 8: 3, 6: 5})
OPENING_BOARD = Board(_OPENING_SIDE, _OPENING_SIDE)


@dataclass(frozen=True, slots=True)
class Score:
    """The points each player still needs. 1-away without `crawford` is after the Crawford game."""

    away: int
    opponent_away: int
    crawford: bool = False

    def __post_init__(self) -> None:
        for needed in (self.away, self.opponent_away):
            if needed < 1:
                raise ImpossibleScoreError("a player has already won the match at this score")
            if needed > LONGEST_MATCH:
                raise ImpossibleScoreError(
                    f"{needed}-away is past the match equity table, which ends at {LONGEST_MATCH}-away"
                )
        if self.crawford and 1 not in (self.away, self.opponent_away):
            raise ImpossibleScoreError("it cannot be the Crawford game: neither player is 1-away")

    @property
    def post_crawford(self) -> bool:
        return not self.crawford and 1 in (self.away, self.opponent_away)

    def swapped(self) -> Score:
        return Score(self.opponent_away, self.away, self.crawford)

    def __str__(self) -> str:
        return f"{self.away}-away, {self.opponent_away}-away"


class Owner(StrEnum):
    CENTRE = "centre"
    ROLLER = "roller"
    OPPONENT = "opponent"


class Terms(NamedTuple):
    """All of a position but its board: what the game is played for, and under which rules."""

    score: Score | None
    cube: int = 1
    owner: Owner = Owner.CENTRE
    jacoby: bool = False
    beavers: bool = False

    @property
    def gammons_count(self) -> bool:
        """Under the Jacoby rule they do not until the cube is turned."""
        return not (self.jacoby and self.score is None and self.owner is Owner.CENTRE)

    def on(self, board: Board) -> Position:
        return Position(board, *self)


@dataclass(frozen=True, slots=True)
class Position:
    """The moment before the roll, when the roller may double. A score of None is money play."""

    board: Board
    score: Score | None
    cube: int = 1
    owner: Owner = Owner.CENTRE
    jacoby: bool = False
    beavers: bool = False
    # The rest changes no analysis. It is kept so that an ID is written back as it was read.
    match_length: int | None = field(default=None, compare=False)
    bottom_on_roll: bool = field(default=True, compare=False)
    rolled: tuple[int, int] | None = field(default=None, compare=False)
    """The dice that the ID showed. The decision is the one before them, and is written without them."""
    double_offered: bool = field(default=False, compare=False)
    """The ID showed the roller's double waiting for a reply. It too is written as the moment before."""

    def __post_init__(self) -> None:
        if not 1 <= self.cube <= HIGHEST_CUBE or self.cube & (self.cube - 1):
            raise ImpossibleCubeError(f"the cube must be a power of two from 1 to {HIGHEST_CUBE}")
        if self.cube == 1 and self.owner is not Owner.CENTRE:
            raise ImpossibleCubeError("a cube on 1 has not been turned, so nobody can own it")
        if self.score is None:
            return
        if self.cube > 1 and self.owner is Owner.CENTRE:
            raise ImpossibleCubeError(f"in a match a cube on {self.cube} must have an owner")
        if self.cube > 1 and self.score.crawford:
            raise ImpossibleCubeError("the cube cannot have been turned in the Crawford game")

    @property
    def terms(self) -> Terms:
        return Terms(self.score, self.cube, self.owner, self.jacoby, self.beavers)

    @property
    def may_double(self) -> bool:
        """Whether the rules let the roller double."""
        return self.owner is not Owner.OPPONENT and not (self.score and self.score.crawford)

    @property
    def cube_is_dead(self) -> bool:
        """Whether the present stake already wins the roller the match."""
        return self.score is not None and self.cube >= self.score.away

    @property
    def has_decision(self) -> bool:
        """Whether a double is both allowed and of any use."""
        return self.may_double and not self.cube_is_dead
