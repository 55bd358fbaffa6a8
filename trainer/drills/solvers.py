"""The solvers that a drill may call."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Chances, CubeAnalysis, Depth, Equities
from trainer.backgammon.contrasts import Contrast, find_contrasts
from trainer.backgammon.market import Market
from trainer.backgammon.position import Board, Position
from trainer.backgammon.race import checkers_left
from trainer.backgammon.what_if import WhatIf, find_what_if
from trainer.errors import SetupError
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence

if TYPE_CHECKING:
    from trainer.backgammon.engine import Engine

# With no more checkers than this on the board, solving every what-if exactly is quicker than screening.
_FEW_CHECKERS = 7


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

    def explained(
        self, position: Position, depth: Depth = Depth.STANDARD, reply_only: bool = False
    ) -> tuple[CubeAnalysis, Evidence]:
        analysis = self.cube(position, depth)
        return analysis, self.evidence(analysis, reply_only)

    def evidence(self, analysis: CubeAnalysis, reply_only: bool = False) -> Evidence:
        """For explaining an analysis of any depth. With `reply_only`, the what-if changes the reply."""
        position, money = analysis.position, None
        if analysis.double_take is None:
            return NO_EVIDENCE
        market = self.market(position)
        if position.score:
            here, there = self.cubes([position, replace(position, score=None, jacoby=False, beavers=False)])
            money = analysis.moved_as(here, there)
        return Evidence(market, money, self._what_if(analysis, reply_only), self.contrasts(analysis))

    def contrasts(self, analysis: CubeAnalysis) -> tuple[Contrast, ...]:
        board = analysis.position.board
        return find_contrasts(board, analysis.chances, self.engine().chances) if board.has_contact else ()

    def _what_if(self, analysis: CubeAnalysis, reply_only: bool) -> WhatIf | None:
        def solved(positions: Sequence[Position]) -> list[Equities]:
            return [self.cube(position).equities for position in positions]

        board = analysis.position.board
        if bearoff.applies(analysis.position):
            few = checkers_left(board.roller) + checkers_left(board.opponent) <= _FEW_CHECKERS
            return find_what_if(analysis, reply_only, solved, self.cube) if few else None
        return find_what_if(analysis, reply_only, self.engine().static_equities, self.cube)

    def chances(self, board: Board) -> Chances:
        """The engine's first impression, good for screening only."""
        return self.engine().chances([board])[0]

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
