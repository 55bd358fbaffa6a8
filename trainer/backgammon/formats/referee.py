"""Following a recorded match act by act. Every format's reader reports to these two classes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from trainer.backgammon.checker_play import Dice
from trainer.backgammon.formats.match import (
    GAME_TOO_LONG,
    MOST_GAMES,
    MOST_TURNS,
    Game,
    Match,
    MatchFileError,
    Rules,
    told_apart,
)
from trainer.backgammon.formats.plays import Checkers, Step, play
from trainer.backgammon.match_play.rules import size_of_loss
from trainer.backgammon.match_play.turns import MatchTurn, Reply, Seat
from trainer.backgammon.position import (
    CHECKERS,
    HIGHEST_CUBE,
    OFF,
    OPENING_BOARD,
    Board,
    Owner,
    Position,
    Score,
    Side,
    side,
)
from trainer.errors import InputError

_OPENING_SIDES = {
    "backgammon": OPENING_BOARD.roller,
    "nackgammon": side({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),
}
_HYPERGAMMON_SIDE = side({24: 1, 23: 1, 22: 1})
_MOST_WARNINGS = 50


class GameReferee:
    """Keeps the board and the cube of one game, and notes every turn."""

    def __init__(self, number: int, line: int | None) -> None:
        self.number = number
        self.line = line
        """Where the reader has got to, in a file that has lines."""
        self.warnings: list[str] = []
        self.turns: list[MatchTurn] = []
        self.day: date | None = None
        self.players = told_apart("", "")
        self.rules = Rules(0)
        self.scores = (0, 0)
        self.crawford_game: bool | None = None
        """As the file states it, if it does."""
        self.sides = (OPENING_BOARD.roller, OPENING_BOARD.opponent)
        self.cube = 1
        self.cube_owner: Seat | None = None
        self._won = 0
        self._offer_by: Seat | None = None
        self._doubled_this_turn = False
        self._ending = ""
        self._rolls = 0
        self._acts = 0
        self._move = 0

    @property
    def place(self) -> str:
        return f"game {self.number}" + (f", line {self.line}" if self.line else "")

    @property
    def is_over(self) -> bool:
        return bool(self._ending) or any(checkers[OFF] == CHECKERS for checkers in self.sides)

    def warn(self, text: str) -> None:
        self.warnings.append(f"{self.place}: {text}")

    def start(
        self, rules: Rules, names: tuple[str, str], scores: tuple[int, int], variation: str = ""
    ) -> None:
        opening = _OPENING_SIDES.get(variation.casefold() or "backgammon")
        if opening is None:
            raise MatchFileError(f"{variation} is not a game that the trainer can analyse")
        if min(*scores, rules.length) < 0 and rules.length:
            raise MatchFileError("the score is negative")
        self.rules, self.players, self.scores = rules, told_apart(*names), scores
        self.sides = (opening, opening)
        self._score(Seat.LEFT)

    def set_board(self, left: Side, right: Side) -> None:
        if not self._rolls and left == right == _HYPERGAMMON_SIDE:
            raise MatchFileError("Hypergammon is not a game that the trainer can analyse")
        if CHECKERS not in (left[OFF], right[OFF]):
            Board(left, right)
        self.sides = (left, right)

    def set_cube(self, code: int) -> None:
        """The cube as eXtreme Gammon writes it: the power of two, negative if the right player owns it."""
        if abs(code) >= HIGHEST_CUBE.bit_length():
            raise MatchFileError(f"the cube is past {HIGHEST_CUBE}")
        self.cube = 2 ** abs(code)
        self.cube_owner = None if code == 0 else Seat.LEFT if code > 0 else Seat.RIGHT

    def roll(self, seat: Seat, dice: Dice | None = None) -> None:
        """The player rolls, and so has not doubled. The reader then moves the checkers or sets the board."""
        if self._offer_by is not None:
            # Transcripts leave out the take of a beaver, and a few leave out every take.
            self.take(self._offer_by.other)
        self._act(seat)
        dice = dice and (max(dice), min(dice))
        if self._doubled_this_turn and self.turns[-1].seat is seat:
            self.turns[-1] = replace(self.turns[-1], dice=dice)
        else:
            position = self.position(seat)
            is_open = (
                self._rolls > 0 and not self._doubled_this_turn and 2 * self.cube <= self.rules.cube_limit
            )
            self.turns.append(
                MatchTurn(self.number, self._move, position, is_open and position.has_decision, dice=dice)
            )
        self._doubled_this_turn = False
        self._rolls += 1

    def play(self, seat: Seat, dice: Dice, steps: Sequence[Step]) -> None:
        self.roll(seat, dice)
        after, legal = play(Checkers(self.sides[seat], self.sides[seat.other]), dice, steps)
        if not legal:
            self.warn(
                f"the play of {dice[0]}{dice[1]} by {self.players[seat]} is illegal; it stands as written"
            )
        self.sides = (after.mover, after.other) if seat is Seat.LEFT else (after.other, after.mover)

    def double(self, seat: Seat) -> None:
        """A double, or in answer to one a beaver or a raccoon."""
        if self._offer_by is seat.other:
            self._beaver(seat)
            return
        self._act(seat)
        if self._offer_by is seat or self.cube_owner is seat.other:
            raise MatchFileError(f"{self.players[seat]} doubles without access to the cube")
        position = self.position(seat)
        self.turns.append(MatchTurn(self.number, self._move, position, position.has_decision, doubled=True))
        self._offer_by, self._doubled_this_turn = seat, True

    def take(self, seat: Seat) -> None:
        self._answer(seat, Reply.TAKE)
        self.cube *= 2
        self.cube_owner = self.turns[-1].seat.other

    def drop(self, seat: Seat) -> None:
        self._answer(seat, Reply.PASS)
        self.win(seat.other, self.cube)
        self.end("the cube was passed")

    def win(self, seat: Seat, points: int) -> None:
        """The result. Once the winner is known, a later report can change only the points."""
        winner = self._winner()
        self._won = points * (1 if (seat if winner is None else winner) is Seat.RIGHT else -1)

    @property
    def won(self) -> int:
        """The right player's points, negative if he lost; 0 with no result."""
        winner = self._winner()
        if self._won or winner is None:
            return self._won
        gammons_count = self.cube > 1 or not self.rules.jacoby or self.rules.length > 0
        points = self.cube * (size_of_loss(self.sides[winner.other]) if gammons_count else 1)
        return points if winner is Seat.RIGHT else -points

    def _winner(self) -> Seat | None:
        if self._won:
            return Seat(self._won > 0)
        return next((seat for seat in Seat if self.sides[seat][OFF] == CHECKERS), None)

    def end(self, why: str) -> None:
        """Nothing more may be played."""
        self._ending = self._ending or why

    def _beaver(self, seat: Seat) -> None:
        if self.rules.length:
            raise MatchFileError("there are no beavers in match play")
        self.take(seat)
        self._offer_by = seat

    def _answer(self, seat: Seat, reply: Reply) -> None:
        self._act(seat)
        if self._offer_by is not seat.other:
            raise MatchFileError(f"{self.players[seat]} answers a double that was not offered")
        self._offer_by = None
        if self.turns[-1].reply is None:
            self.turns[-1] = replace(self.turns[-1], reply=reply)

    def _act(self, seat: Seat) -> None:
        if self.is_over:
            raise MatchFileError(f"play goes on after {self._ending or 'the last checker was borne off'}")
        self._acts += 1
        # A move is a row of the transcript, also where the file is no transcript.
        if seat is Seat.LEFT or not self._move:
            self._move += 1
        if self._acts > MOST_TURNS:
            raise MatchFileError(GAME_TOO_LONG)

    def _score(self, seat: Seat) -> Score | None:
        length = self.rules.length
        return Score(length - self.scores[seat], length - self.scores[seat.other]) if length else None

    def position(self, seat: Seat) -> Position:
        owners = {None: Owner.CENTRE, seat: Owner.ROLLER, seat.other: Owner.OPPONENT}
        money = not self.rules.length
        return Position(
            Board(self.sides[seat], self.sides[seat.other]),
            self._score(seat),
            self.cube,
            owners[self.cube_owner],
            jacoby=money and self.rules.jacoby,
            beavers=money and self.rules.beavers,
            match_length=self.rules.length or None,
            bottom_on_roll=seat is Seat.RIGHT,
        )


class MatchReferee:
    """Collects the games of a file. One that cannot be followed is skipped by name, and the rest go in."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._games: list[Game] = []
        self._skipped: list[str] = []
        self._length = 0
        self._previous: GameReferee | None = None

    @contextmanager
    def game(self, line: int | None = None, number: int | None = None) -> Iterator[GameReferee]:
        count = len(self._games) + len(self._skipped) + 1
        if count > MOST_GAMES:
            raise MatchFileError(f"the file has more than the limit of {MOST_GAMES} games")
        game = GameReferee(number or count, line)
        try:
            yield game
        except InputError as error:
            self._skipped.append(f"{game.place}: {error}")
        else:
            self._keep(game)
        if game.rules.length:
            self._previous = game

    def match(self) -> Match:
        if not self._games:
            raise MatchFileError(self._skipped[0] if self._skipped else "the file holds no game")
        warnings = list(dict.fromkeys(self.warnings))
        if len(warnings) > _MOST_WARNINGS:
            warnings[_MOST_WARNINGS:] = [f"{len(warnings) - _MOST_WARNINGS} more warnings"]
        return Match(self._length, tuple(self._games), tuple(self._skipped), tuple(warnings))

    def _keep(self, game: GameReferee) -> None:
        turns = tuple(game.turns)
        crawford_rule = game.rules.crawford or game.rules.length <= 1
        if crawford_rule and self._is_crawford_game(game):
            # A double in what should be the Crawford game shows that the rule was not in force.
            crawford_rule = not any(turn.doubled for turn in turns)
            turns = tuple(map(_in_crawford_game, turns)) if crawford_rule else turns
        if not crawford_rule:
            self.warnings.append("the match has no Crawford rule, but the match equity table assumes one")
        if not self._games:
            self._length = game.rules.length
        self._games.append(
            Game(game.number, game.players, turns, game.rules.length, game.scores, game.won, game.day)
        )
        self.warnings += game.warnings

    def _is_crawford_game(self, game: GameReferee) -> bool:
        match_point = game.rules.length - 1
        if game.scores.count(match_point) != 1:
            return False
        if self._previous is not None:
            return game.crawford_game or match_point not in self._previous.scores
        if game.crawford_game is None:
            # The file begins at match point, so only the use of the cube can tell.
            return not any(turn.doubled for turn in game.turns)
        return game.crawford_game


def _in_crawford_game(turn: MatchTurn) -> MatchTurn:
    position = turn.position
    if position.score and position.cube == 1:
        position = replace(position, score=replace(position.score, crawford=True))
    return replace(turn, position=position, can_double=False)
