"""OpenGammon's ID: white's checkers:black's checkers:cube:dice:colour:state:score:score:length.

Sources disagree on whether the colour is the player on roll or the one who has just acted. We follow
gvformat, which takes it as the one who has just acted. White sits at the bottom.
"""

import re

from trainer.backgammon.formats.match_state import (
    MalformedIdError,
    check_double_on_offer,
    read_cube,
    read_score,
)
from trainer.backgammon.position import CHECKERS, Board, IllegalBoardError, Owner, Position, sides_of

_OWNERS = {"player": Owner.ROLLER, "opponent": Owner.OPPONENT, "centered": Owner.CENTRE}
_SCORE_FIELDS = slice(6, 9)
_GAME_OVER = ("G", "M", "F", "FF")


def from_ogid(text: str) -> Position:
    from gvformat.ogid import parse_ogid

    text = re.sub(r"(?i)^OGID ?[=:] ?", "", text)
    # gvformat would take a missing or damaged score for money play.
    if not re.fullmatch(
        r"\d{1,4}:\d{1,4}:\d{1,4}([LC]|G\d{1,4})?|", ":".join(text.split(":")[_SCORE_FIELDS])
    ):
        raise MalformedIdError("the OGID's score and match length are not three whole numbers")
    try:
        state = parse_ogid(text)
    except ValueError as error:
        raise MalformedIdError(f"the OGID is damaged ({str(error)[:80]})") from error
    white, black = text.split(":")[:2]
    if set(white) & set(black):
        raise IllegalBoardError("both players have checkers on one point")
    if state.nrof_checkers != CHECKERS or state.cube_owner not in _OWNERS:
        raise MalformedIdError(
            f"the OGID is of a game without the cube, or without {CHECKERS} checkers a side"
        )
    if state.game_state in _GAME_OVER:
        raise MalformedIdError("the OGID says that the game is over")
    offered = state.cube_action in "OP"
    if state.cube_action == "O":
        # The player to act is the one who must reply.
        state = state.flipped()
    points = (state.score_white, state.score_black)[:: 1 if state.mover_is_white else -1]
    position = Position(
        Board(*sides_of(state.board)),
        read_score(state.match_length, points[0], points[1], state.crawford),
        read_cube(state.cube_value.bit_length() - 1, state.match_length),
        _OWNERS[state.cube_owner],
        match_length=state.match_length or None,
        bottom_on_roll=state.mover_is_white,
        rolled=(state.die1, state.die2) if state.die1 else None,
        double_offered=offered,
    )
    if offered:
        check_double_on_offer(position)
    return position
