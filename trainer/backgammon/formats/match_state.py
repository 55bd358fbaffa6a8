"""What both kinds of ID share: they give points won in a match of some length, not points still needed."""

from trainer.backgammon.position import (
    HIGHEST_CUBE,
    ImpossibleCubeError,
    ImpossibleScoreError,
    Position,
    Score,
)
from trainer.errors import InputError

# A double that changes nothing does occur in real matches. Two of them past the whole match do not.
_CUBE_TO_LENGTH = 4


class MalformedIdError(InputError):
    """The text is not a position ID, or one of its fields cannot be read."""


def read_cube(exponent: int, length: int) -> int:
    if not 0 <= exponent < HIGHEST_CUBE.bit_length():
        raise ImpossibleCubeError(
            f"the cube field is {exponent}, but it counts doublings: "
            f"0 for a cube on 1, up to {HIGHEST_CUBE.bit_length() - 1} for {HIGHEST_CUBE}"
        )
    cube = 1 << exponent
    if length and cube >= _CUBE_TO_LENGTH * length:
        raise ImpossibleCubeError(f"the cube cannot reach {cube} in a {length}-point match")
    return cube


def read_score(length: int, roller_points: int, opponent_points: int, crawford: bool) -> Score | None:
    """None for money play, which has a length of 0."""
    if length < 0:
        raise ImpossibleScoreError("the match length cannot be negative")
    if min(roller_points, opponent_points) < 0:
        raise ImpossibleScoreError("a score cannot be negative")
    if length == 0:
        return None
    if max(roller_points, opponent_points) >= length:
        raise ImpossibleScoreError(
            f"at a score of {roller_points}-{opponent_points} a {length}-point match is already over"
        )
    if crawford and roller_points == opponent_points == length - 1 > 0:
        raise ImpossibleScoreError("it cannot be the Crawford game: both players are 1-away")
    return Score(length - roller_points, length - opponent_points, crawford)


def check_double_on_offer(position: Position) -> None:
    if not position.may_double:
        why = "in the Crawford game" if position.cube == 1 else "with a cube that the opponent owns"
        raise ImpossibleCubeError(f"the ID shows a double, but nobody can double {why}")


def length_and_points(position: Position) -> tuple[int, int, int]:
    """The match length, the roller's points and the opponent's.

    Without a known length that fits, the shortest odd one in which this state could arise.
    """
    score = position.score
    if score is None:
        return 0, 0, 0
    furthest = max(score.away, score.opponent_away)
    if score.crawford and furthest == 1:
        return 1, 0, 0
    shortest = max(furthest, position.cube // _CUBE_TO_LENGTH + 1)
    length = position.match_length or 0
    if length < shortest:
        # After the Crawford game the trailer has at least the point that he won in it.
        length = (shortest + score.post_crawford) | 1
    return length, length - score.away, length - score.opponent_away
