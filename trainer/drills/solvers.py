"""The solvers that a drill may call."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Chances, CubeAnalysis, Depth
from trainer.backgammon.market import Market
from trainer.backgammon.position import Board, Position
from trainer.errors import SetupError

if TYPE_CHECKING:
    from trainer.backgammon.engine import Engine


@dataclass
class Solvers:
    use_engine: bool = False
    """Only a worker process may load the engine: it can crash."""
    bank_only: bool = False
    """The window is waiting: make a problem in a few milliseconds, from the starter bank if need be."""

    @property
    def can_deal(self) -> bool:
        """Whether there is the time, and an engine, to find a fresh board."""
        return self.use_engine and not self.bank_only and self.engine_problem() is None

    def cube(self, position: Position, depth: Depth = Depth.STANDARD) -> CubeAnalysis:
        """Exact for a short bear-off, at any depth. Anything else needs the engine, or is a SetupError."""
        if bearoff.applies(position):
            return bearoff.analyse(position)
        return self.engine().analyse(position, Depth(depth))

    def cubes(self, positions: Sequence[Position]) -> list[CubeAnalysis]:
        """One board at several scores or cubes. For the engine that costs little more than one."""
        if bearoff.applies(positions[0]):
            return [bearoff.analyse(position) for position in positions]
        return self.engine().analyse_all(positions)

    def market(self, position: Position) -> Market | None:
        """None where no double is possible or useful."""
        if not position.has_decision:
            return None
        return bearoff.market(position) if bearoff.applies(position) else self.engine().market(position)

    def chances(self, board: Board) -> Chances:
        """The engine's first impression, good for screening only."""
        return self.engine().chances(board)

    def engine(self) -> Engine:
        loaded = _load_engine() if self.use_engine else "the backgammon engine is not running"
        if isinstance(loaded, str):
            raise SetupError(f"{loaded}; without it only short bear-offs can be analysed")
        return loaded

    def engine_problem(self) -> str | None:
        """Why `cube` cannot analyse every position, or None if it can."""
        try:
            self.engine()
        except SetupError as error:
            return str(error)
        return None


@cache
def _load_engine() -> Engine | str:
    """The one engine of this process, or why there is none."""
    from trainer.backgammon.engine import Engine, obstacle

    try:
        return obstacle() or Engine()
    except SetupError as error:
        return str(error)
