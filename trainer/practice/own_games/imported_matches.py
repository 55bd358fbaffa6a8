"""A match file as the record keeps it: the player at the bottom, with the plays, the results and an id."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from itertools import zip_longest

from trainer.backgammon.checker_play import Play
from trainer.backgammon.formats.match import Game, Match, tidy_name
from trainer.backgammon.formats.xgid import to_xgid
from trainer.backgammon.match_play.turns import MatchTurn, Seat
from trainer.practice.own_games.kept_matches import KeptMatch
from trainer.practice.own_games.match_heading import Heading

# Its first turns tell a match from every other, in any format and however much of it a file holds.
_TURNS_IN_AN_ID = 16


def plain_name(name: str) -> str:
    """BGBlitz writes a space in a name as an underscore."""
    return tidy_name(name.replace("_", " ")).casefold()


def matches_of(match: Match, player: str, file: str, today: date) -> Iterator[KeptMatch]:
    """Those in the file that this player took part in. One with no date is dated `today`."""
    matches: list[list[Game]] = []
    for game in match.games:
        if matches and game.follows(matches[-1][-1]):
            matches[-1].append(game)
        elif player in game.players and game.turns:
            matches.append([game])
    return (_as_kept(games, player, file, today) for games in matches)


def _as_kept(games: Sequence[Game], player: str, file: str, today: date) -> KeptMatch:
    turns: list[MatchTurn] = []
    points = list(_scores(games[0], player))
    for game, following in zip_longest(games, games[1:]):
        if game.length:
            points = list(_scores(game, player))
        won = _won(game, following, player)
        points[won < 0] += abs(won)
        turns += _turns(game, Seat(game.players.index(player)), won)
    first = games[0]
    opponent = first.players[1 - first.players.index(player)]
    opening = [str(turns[0].dice), *(to_xgid(turn.position) for turn in turns[:_TURNS_IN_AN_ID])]
    name = sha256(" ".join([plain_name(opponent), *opening]).encode()).hexdigest()[:24]
    own, theirs = (min(each, first.length or each) for each in points)
    finished = not first.length or first.length in (own, theirs)
    day = first.day or today
    return KeptMatch(
        Heading(name, day, first.length, opponent, file, None, own, theirs, finished), tuple(turns)
    )


def _scores(game: Game, player: str) -> tuple[int, int]:
    """The player's first. A money session may show a loss as a negative score."""
    own, theirs = game.scores[:: 1 if game.players[Seat.LEFT] == player else -1]
    return max(own, 0), max(theirs, 0)


def _won(game: Game, following: Game | None, player: str) -> int:
    """The next game's score is surer than a result, whose column depends on spaces."""
    if following and following.number == game.number + 1:
        (own, theirs), (own_next, theirs_next) = _scores(game, player), _scores(following, player)
        if won := own_next - own - (theirs_next - theirs):
            return won
    return game.won if game.players[Seat.RIGHT] == player else -game.won


def _turns(game: Game, seat: Seat, won: int) -> Iterator[MatchTurn]:
    for turn, following in zip_longest(game.turns, game.turns[1:]):
        position = replace(turn.position, bottom_on_roll=turn.seat is seat)
        if following:
            yield replace(turn, position=position, play=_play_between(turn, following))
        else:
            yield replace(turn, position=position, won=won)


def _play_between(turn: MatchTurn, following: MatchTurn) -> Play | None:
    """None where the roll cannot explain the next board, as after an illegal play."""
    before, after = turn.position.board, following.position.board
    if turn.dice is None or turn.seat is following.seat:
        return None
    try:
        return Play.between((before.roller, before.opponent), (after.opponent, after.roller), turn.dice)
    except ValueError:
        return None
