"""What a game is worth at a score, and the figures that follow from that alone."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from trainer.backgammon.equity_table import EquityTable, equity_table
from trainer.backgammon.position import Position, Score


class Wager(NamedTuple):
    """What an action loses when the game is lost, and adds when it is won."""

    risk: float
    gain: float

    @property
    def break_even(self) -> float:
        """The winning chance that pays for the risk. A table's rounding can leave no gain either."""
        return self.risk / (self.risk + self.gain) if self.risk else 0.0


@dataclass(frozen=True, slots=True)
class Stakes:
    """The worth of each result to one player: match-winning chance, or points if the score is None."""

    score: Score | None
    table: EquityTable = field(default_factory=equity_table)

    def swapped(self) -> Stakes:
        return Stakes(self.score and self.score.swapped(), self.table)

    def win(self, points: int) -> float:
        return self.after(points)

    def loss(self, points: int) -> float:
        return self.after(-points)

    def after(self, points: int) -> float:
        """The worth of winning so many points or, if they are negative, of losing them."""
        return points if self.score is None else _chance_after(self.table, self.score, points)

    def for_opponent(self, worth: float) -> float:
        return -worth if self.score is None else 1 - worth

    def can_use(self, cube: int) -> bool:
        """Whether doubling from this value is allowed at the score and could win the player more."""
        return self.score is None or (not self.score.crawford and cube < self.score.away)

    def doubles_free(self, cube: int) -> bool:
        """Whether the player can double at no risk, because a loss already costs him the match."""
        return self.score is not None and self.can_use(cube) and cube >= self.score.opponent_away

    def to_equity(self, worth: float, cube: int) -> float:
        """Normalised, so that a single win at this cube is 1 and a single loss -1."""
        win, loss = self.win(cube), self.loss(cube)
        return (2 * worth - win - loss) / (win - loss)

    def from_equity(self, equity: float, cube: int) -> float:
        win, loss = self.win(cube), self.loss(cube)
        return (equity * (win - loss) + win + loss) / 2


MONEY = Stakes(None)


def next_score(score: Score, points: int) -> Score | None:
    """The score after winning so many points, or losing them if negative. None when the match is over."""
    away, opponent_away = score.away - max(points, 0), score.opponent_away + min(points, 0)
    if min(away, opponent_away) < 1:
        return None
    first_at_match_point = 1 in (away, opponent_away) and 1 not in (score.away, score.opponent_away)
    return Score(away, opponent_away, crawford=first_at_match_point)


@lru_cache(maxsize=1024)
def _chance_after(table: EquityTable, score: Score, points: int) -> float:
    following = next_score(score, points)
    return table.chance(following) if following else float(points > 0)


def to_mwc(position: Position, equity: float) -> float | None:
    """The roller's match-winning chance for a normalised equity; None for money."""
    return None if position.score is None else Stakes(position.score).from_equity(equity, position.cube)


def double_wager(stakes: Stakes, cube: int, played_for: int) -> Wager:
    """Doubling from `cube` against holding it on the last roll, with no gammons."""
    return Wager(stakes.loss(cube) - stakes.loss(played_for), stakes.win(played_for) - stakes.win(cube))


def take_wager(stakes: Stakes, cube: int, played_for: int | None = None) -> Wager:
    """Taking a double from `cube` against passing it, with no gammons.

    The game is played for twice the cube, unless `played_for` allows for a redouble.
    """
    played_for = played_for or 2 * cube
    after_pass = stakes.loss(cube)
    return Wager(after_pass - stakes.loss(played_for), stakes.win(played_for) - after_pass)


def dead_take_point(stakes: Stakes, cube: int) -> float:
    """Winning chance needed to take a double from `cube`, with no gammons and no redouble."""
    return take_wager(stakes, cube).break_even


def stake_after_take(taker: Stakes, cube: int) -> int:
    """What a double from `cube` is played for, once the taker has made any automatic redouble."""
    return 4 * cube if taker.doubles_free(2 * cube) else 2 * cube


def has_free_drop(taker: Stakes, cube: int) -> bool:
    """After the Crawford game, whether a pass leaves the trailer needing as many doubled wins as before."""
    score = taker.score
    if score is None or not score.post_crawford:
        return False
    return cube == 1 and score.away == 1 and score.opponent_away % 2 == 0


def gammon_value(stakes: Stakes, cube: int) -> float:
    """What a gammon adds to a win, as a share of the swing between losing and winning."""
    if stakes.score and cube >= stakes.score.away:
        return 0.0
    return (stakes.win(2 * cube) - stakes.win(cube)) / (stakes.win(cube) - stakes.loss(cube))


def gin_lost_share(stakes: Stakes, cube: int) -> float:
    """The share of wrong passes that pays for doubling a game that is certainly lost."""
    return (stakes.loss(cube) - stakes.loss(2 * cube)) / (stakes.win(cube) - stakes.loss(2 * cube))


def gin_gammon_share(stakes: Stakes, cube: int) -> float:
    """The share of wrong takes that pays for doubling instead of collecting a certain gammon."""
    return (stakes.win(2 * cube) - stakes.win(cube)) / (stakes.win(4 * cube) - stakes.win(cube))
