"""Every roll and every reply from one board. The nets value the last boards, and cube decisions follow.

Which plays are looked at depends only on the board and the terms, never on what else has been asked.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from trainer.backgammon.analysis import Chances, Equities
from trainer.backgammon.checker_play import ROLLS, Dice, Play, ways
from trainer.backgammon.lookahead import pruner
from trainer.backgammon.lookahead.boards import (
    Boards,
    Floats,
    Integers,
    Plays,
    best_of_each,
    distinct,
    first_of_each,
    flipped,
    legal_plays,
    to_rows,
    to_sides,
)
from trainer.backgammon.lookahead.cube_worth import (
    TAKEN,
    UNDOUBLED,
    CubeLevels,
    CubeState,
    StaticWorth,
    cube_levels,
    efficiency,
)
from trainer.backgammon.lookahead.replies import outlook_of
from trainer.backgammon.market import Continuation, Market, plays_on
from trainer.backgammon.outlook import Outlook
from trainer.backgammon.position import Board, Owner, Position, Terms

Evaluate = Callable[[Boards], Floats]
"""The five cubeless chances, in the order of Chances, of the player who has just moved on each board."""

MONEY = np.array([2.0, 1, 1, -1, -1])
"""Times the five chances, this ranks plays by cubeless equity."""

_DICE = np.array(ROLLS)
_ROLL_CHANCES = np.array([ways(dice) / 36 for dice in ROLLS])
# Prices of gammons that span match play: money, double match point, gammon-go, gammon-save, and both.
_PRICES = np.array(
    [MONEY * [1, won, won, lost, lost] for won, lost in ((1, 1), (0, 0), (2, 0), (0, 2), (2, 2))]
)
# Where every play cashes, all are worth the same; the cubeless equity then picks a sensible one.
_TIE_BREAK = 1e-7
_PLAYS_COMPARED = 4


class Candidates(NamedTuple):
    """Plays with the first roller's chances after each."""

    turns: Integers
    chances: Floats
    efficiencies: Floats
    boards: Boards
    """From the side of the player who has moved."""

    def worth(self, levels: CubeLevels) -> StaticWorth:
        return StaticWorth(levels, self.chances, self.efficiencies)

    def joined(self, more: Candidates) -> Candidates:
        return Candidates(
            np.concatenate([self.turns, more.turns + self.turns[-1] + 1]),
            np.concatenate([self.chances, more.chances]),
            np.concatenate([self.efficiencies, more.efficiencies]),
            np.concatenate([self.boards, more.boards]),
        )


def swapped(chances: Floats) -> Floats:
    other = chances[..., [0, 3, 4, 1, 2]]
    other[..., 0] = 1 - other[..., 0]
    return other


def _every_roll(boards: Boards) -> Plays:
    return legal_plays(np.repeat(boards, len(ROLLS), axis=0), np.tile(_DICE, (len(boards), 1)))


def _best_at_some_price(plays: Plays, evaluate: Evaluate) -> tuple[Plays, Floats]:
    chances = evaluate(plays.boards)
    kept = np.unique(best_of_each(plays.turns, _PRICES @ chances.T))
    return Plays(plays.turns[kept], plays.boards[kept]), chances[kept]


def _replies(after_play: Boards, evaluate: Evaluate) -> Candidates:
    plays, chances = _best_at_some_price(pruner.promising(_every_roll(flipped(after_play))), evaluate)
    return Candidates(plays.turns, swapped(chances), efficiency(plays.boards), plays.boards)


class _Exchanges:
    """The roller's worth once he has played, for each play whose replies are given."""

    def __init__(self, levels: CubeLevels, replies: Candidates) -> None:
        self._levels = levels
        self._starts = first_of_each(replies.turns)
        self._static = replies.worth(levels)
        self._known: dict[CubeState, Floats] = {}

    def after_reply(self, state: CubeState) -> Floats:
        """By [terms, play, reply]."""
        if state not in self._known:
            best = np.minimum.reduceat(
                self._levels.on_rollers_turn(self._static, state), self._starts, axis=1
            )
            self._known[state] = best.reshape(len(best), -1, len(ROLLS))
        return self._known[state]

    def after_play(self, state: CubeState) -> Floats:
        """By [terms, play], before the opponent decides on the cube."""
        return self._levels.on_opponents_turn(lambda each: self.after_reply(each) @ _ROLL_CHANCES, state)

    def as_played(self, state: CubeState) -> Floats:
        """By [play, reply] under the first terms, with the cube where the opponent's decision leaves it."""
        worth, undoubled = self.after_play(state)[0, :, None], self.after_reply(state)[0]
        taken = self.after_reply(state.doubled_to(Owner.ROLLER))[0]
        for by_reply in (taken, undoubled):
            worth = np.where(
                abs(by_reply @ _ROLL_CHANCES - worth.mean(axis=1))[:, None] < 1e-12, by_reply, worth
            )
        return worth


class LookAhead:
    """Replies are worked out for a play when some terms first choose it, and then kept."""

    def __init__(self, board: Board, evaluate: Evaluate) -> None:
        self._board = board
        self._evaluate = evaluate
        plays, chances = _best_at_some_price(_every_roll(to_rows([board])), evaluate)
        self._plays = Candidates(plays.turns, chances, efficiency(plays.boards), plays.boards)
        self._cubeless = best_of_each(plays.turns, chances @ MONEY)
        self._boards, self._board_of_play = distinct(plays.boards)
        first = np.unique(self._board_of_play[self._cubeless])
        self._replies = _replies(self._boards[first], evaluate)
        self._place_of_board = np.full(len(self._boards), -1)
        self._place_of_board[first] = np.arange(len(first))

    @cached_property
    def chances(self) -> Chances:
        """With both players playing for cubeless money equity."""
        after_play = _ROLL_CHANCES @ self._replies.chances[self._best_replies(self._cubeless)]
        return Chances.consistent((_ROLL_CHANCES @ after_play).tolist())

    def equities(self, terms: Sequence[Terms]) -> list[Equities]:
        levels = cube_levels(tuple(terms))
        exchanges, plays = self._search(levels)
        places, rows = self._places(plays), np.arange(len(terms))[:, None]
        worths = [exchanges.after_play(state)[rows, places].max(axis=0) for state in (UNDOUBLED, TAKEN)]
        return [Equities(*pair) for pair in levels.equity((np.array(worths) @ _ROLL_CHANCES).T).tolist()]

    def market(self, terms: Terms) -> Market:
        levels = cube_levels((terms,))
        exchanges, plays = self._search(levels)
        plays, rolls = plays[:, 0], np.arange(len(ROLLS))
        written: dict[int, Play] = {}

        def chosen(state: CubeState) -> Integers:
            return np.asarray(
                plays[exchanges.after_play(state)[0, self._places(plays)].argmax(axis=0), rolls]
            )

        def continuations(state: CubeState) -> list[Continuation]:
            best = chosen(state)
            for dice, play in zip(ROLLS, best.tolist(), strict=True):
                if play not in written:
                    written[play] = _play_to(self._board, self._plays.boards[play], dice)
            equities = levels.equity(exchanges.as_played(state)[self._places(best)]).tolist()
            return [Continuation(written[play], row) for play, row in zip(best, equities, strict=True)]

        waiting = continuations(UNDOUBLED)
        shown = chosen(UNDOUBLED if plays_on(waiting) else TAKEN)
        return Market.of(waiting, continuations(TAKEN), self._outlook(shown))

    def _outlook(self, plays: Integers) -> Outlook:
        replies = self._best_replies(plays)
        before = flipped(self._plays.boards[plays])[:, None]
        return outlook_of(before, self._replies.boards[replies], self._replies.chances[replies, 0])

    def _best_replies(self, plays: Integers) -> Integers:
        """By [play, reply], for cubeless money equity."""
        best = best_of_each(self._replies.turns, -self._replies.chances @ MONEY)
        return best.reshape(-1, len(ROLLS))[self._places(plays)]

    def _search(self, levels: CubeLevels) -> tuple[_Exchanges, Integers]:
        """The plays by [choice, terms, roll] are those that look best undoubled, doubled and cubeless."""
        undoubled, taken = (
            best_of_each(self._plays.turns, merits)
            for merits in _merits(self._plays, levels, UNDOUBLED, TAKEN)
        )
        plays = np.stack([undoubled, taken, np.broadcast_to(self._cubeless, taken.shape)])
        new = np.unique(self._board_of_play[plays[self._places(plays) < 0]])
        if len(new):
            self._place_of_board[new] = self._place_of_board.max() + 1 + np.arange(len(new))
            self._replies = self._replies.joined(_replies(self._boards[new], self._evaluate))
        return _Exchanges(levels, self._replies), plays

    def _places(self, plays: Integers) -> Integers:
        """Where each play comes among those with replies; -1 if it has none yet."""
        return self._place_of_board[self._board_of_play[plays]]


def static_equities(boards: Boards, chances: Floats, terms: Sequence[Terms]) -> list[list[Equities]]:
    """By terms and board, from the roller's chances with no look-ahead."""
    levels = cube_levels(tuple(terms))
    worth = StaticWorth(levels, chances, efficiency(boards))
    no_double, double_take = (levels.equity(worth(state)).tolist() for state in (UNDOUBLED, TAKEN))
    return [list(map(Equities, *pair)) for pair in zip(no_double, double_take, strict=True)]


def best_play(position: Position, dice: Dice, evaluate: Evaluate) -> Play:
    """The few plays that look best are compared after every reply."""
    turns, boards = legal_plays(to_rows([position.board]), np.array([sorted(dice, reverse=True)]))
    best = 0
    if len(boards) > 1:
        levels, chances = cube_levels((position.terms,)), evaluate(boards)
        [merits] = _merits(Candidates(turns, chances, efficiency(boards), boards), levels, UNDOUBLED)
        few = np.argsort(-merits[0])[:_PLAYS_COMPARED]
        worths = _Exchanges(levels, _replies(boards[few], evaluate)).after_play(UNDOUBLED)[0]
        best = few[np.argmax(worths + _TIE_BREAK * chances[few] @ MONEY)]
    return _play_to(position.board, boards[best], dice)


def _merits(plays: Candidates, levels: CubeLevels, *states: CubeState) -> list[Floats]:
    """How good each play looks before any reply, by [terms, play], in each state."""
    static, tie_break = plays.worth(levels), _TIE_BREAK * plays.chances @ MONEY
    return [levels.on_opponents_turn(static, state) + tie_break for state in states]


def _play_to(board: Board, after: Boards, dice: Dice) -> Play:
    return Play.between((board.roller, board.opponent), to_sides(after), dice)
