"""Zare's five settings. Each can be told in words; two are also set up on a board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import Chances
from trainer.backgammon.position import BAR, CHECKERS, Board, side

_CLOSED_BOARD = dict.fromkeys(range(1, 7), 2)


def close_outs(rng: Random) -> list[Board]:
    """One checker is closed out, and its side has borne off one more on each board."""
    own = Counter(_CLOSED_BOARD) + Counter(rng.choices((6, 5, 5, 4, 4, 3, 2), k=rng.choice((2, 3, 3))))
    on_two_point = rng.choice((2, 3, 4))
    return [
        Board(side(own), side({BAR: 1, 2: on_two_point, 1: CHECKERS - 1 - on_two_point - off}))
        for off in range(3, 9)
    ]


def closed_board_behind_a_prime(rng: Random) -> Board:
    """The roller has a checker closed out, and must escape a five-prime before his spare pips run out."""
    own = Counter({**_CLOSED_BOARD, rng.choice((23, 24)): 1}) + Counter(rng.choices(range(5, 11), k=2))
    prime = dict.fromkeys(range(4, 9), 2)
    stragglers = rng.choice(({13: 4}, {13: 3, 8: 1}, {13: 2, 9: 2}, {13: 3, 6: 1}, {13: 2, 11: 2}))
    return Board(side(own), side(Counter({BAR: 1, **prime}) + Counter(stragglers)))


class Setting(NamedTuple):
    title: str
    commonness: float
    scene: str
    chances: tuple[tuple[Chances, ...], ...]
    """For when there is no board. Each inner tuple is one position, stronger or weaker."""
    lesson: str
    boards: Callable[[Random], list[Board]] | None = None


SETTINGS = {
    "gin-lost": Setting(
        "A certain loss",
        0.1,
        "You cannot win this game, and cannot lose a gammon.",
        ((Chances(0.0),),),
        "Only your opponent's gammon value matters here: call it g, and you need g ÷ (1 + g) wrong passes.",
    ),
    "even-race": Setting(
        "An even race",
        0.2,
        "The race is dead even, with no gammons.",
        ((Chances(0.5),),),
        "A leader who needs 2 points pays most for a loose double, because the cube comes straight back.",
    ),
    # Each checker that the opponent has borne off costs the roller about 9 wins in 100.
    "close-out": Setting(
        "A close-out, with too many checkers off",
        0.4,
        "You have closed out a checker, but your opponent has borne off too many for a sound double.",
        tuple(tuple(Chances((top - 9 * off) / 100) for off in range(5)) for top in (85, 88, 91)),
        "Without gammons the score matters little, unless the leader needs 2 points, or 3 against 4.",
        close_outs,
    ),
    "early-gammon": Setting(
        "A gammon threat, doubled early",
        0.4,
        "You have a checker closed out and threaten a gammon, but are short of time to escape a prime.",
        tuple(
            tuple(Chances(win / 100, gammon, 0, 0.08) for win in (54, 49, 44, 39)) for gammon in (0.2, 0.25)
        ),
        "With gammons about, the leader needs more wrong passes than the trailer, above all near the end.",
        lambda rng: [closed_board_behind_a_prime(rng) for _ in range(4)],
    ),
    "gin-gammon": Setting(
        "A certain gammon",
        0.1,
        "If you play on you are certain to win a gammon, but no backgammon.",
        ((Chances(1.0, 1.0),),),
        "The more of a doubled gammon is wasted past the end of the match, the more wrong takes you need.",
    ),
}
