"""What is told of one board. The reason and the lesson are both drawn from it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from trainer.backgammon.contrasts import Feature
from trainer.explain.cube.board.view import Clause


class Story(NamedTuple):
    title: str
    for_the_doubler: Sequence[Clause | None]
    """In the order in which this kind of game is judged. None is a fact that the board does not show."""
    for_the_taker: Sequence[Clause | None]
    plan: str = ""
    """What decides every game of this kind."""
    method: str = ""
    """The plan worked through with this board's figures. It needs no other lesson."""
    features: Collection[Feature] = tuple(Feature)
    """Those whose principle holds in this kind of game."""
    is_open: bool = False
    """Whether it is an attack, an unfinished prime, or a game with no settled shape yet."""


def ending(
    title: str, assets: Sequence[Clause | None], hopes: Sequence[Clause | None], plan: str, method: str = ""
) -> Story:
    """Nobody is building or attacking any more, so few principles still apply."""
    return Story(title, assets, hopes, plan, method, (Feature.TIDIED, Feature.BROUGHT_HOME, Feature.DELAYED))
