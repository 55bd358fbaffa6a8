"""The rules of a match, and dice that depend only on a seed and the place in the match."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from trainer.backgammon.checker_play import Dice, Play
from trainer.backgammon.match_equity import next_score
from trainer.backgammon.match_play.turns import MatchTurn, Reply
from trainer.backgammon.position import BAR, OFF, OPENING_BOARD, Owner, Position, Score, Side, rearmost

_FACES = range(1, 7)
_HOME_POINTS = 6
_OTHER_SIDE = {Owner.CENTRE: Owner.CENTRE, Owner.ROLLER: Owner.OPPONENT, Owner.OPPONENT: Owner.ROLLER}


def first_turn(seed: int, length: int) -> MatchTurn:
    """A turn to come has its dice already, and no cube action or play."""
    return _opening_turn(seed, 1, Score(length, length), length)


def next_turn(seed: int, last: MatchTurn) -> MatchTurn | None:
    """None when `last` ended the match."""
    position = last.position
    assert position.score and position.match_length
    if last.won:
        score = next_score(position.score if last.is_players else position.score.swapped(), last.won)
        return _opening_turn(seed, last.game + 1, score, position.match_length) if score else None
    board = last.play and last.play.after(position.board)
    assert board
    played = taken(position) if last.doubled else position
    following = replace(
        played,
        board=board.swapped(),
        score=position.score.swapped(),
        owner=_OTHER_SIDE[played.owner],
        bottom_on_roll=not last.is_players,
    )
    move = last.move + following.bottom_on_roll
    rng = Random(f"{seed} {last.game} {move} {following.bottom_on_roll}")
    dice = _high_first(*rng.choices(_FACES, k=2))
    return MatchTurn(last.game, move, following, following.has_decision, dice=dice)


def taken(position: Position) -> Position:
    """The position once the roller's double has been taken."""
    return replace(position, cube=2 * position.cube, owner=Owner.OPPONENT)


def passed(turn: MatchTurn) -> MatchTurn:
    won = _for_player(turn, turn.position.cube)
    return replace(turn, doubled=True, reply=Reply.PASS, dice=None, won=won)


def played(turn: MatchTurn, play: Play, doubled: bool) -> MatchTurn:
    """The turn with its dice played, after a double and a take or with no double."""
    mover, other = play.sides_after(turn.position.board)
    stake = turn.position.cube * (2 if doubled else 1)
    won = 0 if any(mover[1:]) else _for_player(turn, stake * size_of_loss(other))
    return replace(turn, doubled=doubled, reply=Reply.TAKE if doubled else None, play=play, won=won)


def size_of_loss(loser: Side) -> int:
    """1 for a single game, 2 for a gammon, 3 for a backgammon."""
    if loser[OFF]:
        return 1
    return 3 if rearmost(loser) >= BAR - _HOME_POINTS else 2


def points_after(turn: MatchTurn) -> tuple[int, int]:
    """The player's points and the opponent's. Points beyond the length of the match do not count."""
    score, length = turn.position.score, turn.position.match_length
    assert score and length
    score = score if turn.is_players else score.swapped()
    needs = score.away - max(turn.won, 0), score.opponent_away + min(turn.won, 0)
    return length - max(needs[0], 0), length - max(needs[1], 0)


def _opening_turn(seed: int, game: int, score: Score, length: int) -> MatchTurn:
    own_die, their_die = Random(f"{seed} {game}").sample(_FACES, 2)
    starts = own_die > their_die
    position = Position(
        OPENING_BOARD, score if starts else score.swapped(), match_length=length, bottom_on_roll=starts
    )
    return MatchTurn(game, 1, position, can_double=False, dice=_high_first(own_die, their_die))


def _high_first(one: int, other: int) -> Dice:
    return max(one, other), min(one, other)


def _for_player(turn: MatchTurn, rollers_points: int) -> int:
    return rollers_points if turn.is_players else -rollers_points
