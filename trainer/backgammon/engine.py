"""The bgsage neural-net engine. It can crash or hang, so only a worker process may create an `Engine`.

It checks nothing: it is safe only because a `Board` or `Position` that exists is legal.
"""

from __future__ import annotations

import ctypes
import os
import platform
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, chdir, nullcontext
from functools import lru_cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from trainer.backgammon.analysis import Chances, CubeAnalysis, Depth, Equities, Method
from trainer.backgammon.checker_play import Dice, Play
from trainer.backgammon.lookahead import tree
from trainer.backgammon.lookahead.boards import (
    WIDTH,
    Boards,
    Floats,
    distinct,
    flipped,
    to_rows,
    within_the_rules,
)
from trainer.backgammon.market import Market
from trainer.backgammon.position import Board, Owner, Position
from trainer.errors import SetupError

_PLIES = {Depth.QUICK: 2, Depth.DEEP: 4}
_BOARDS_KEPT = 8
_WINDOWS_AVX2 = 40
CPU_DESCRIPTION = Path("/proc/cpuinfo")


def obstacle() -> str | None:
    """Why the engine cannot run on this computer, found without loading it."""
    if find_spec("bgsage") is None:
        if sys.version_info >= (3, 15):
            return "the backgammon engine (bgsage) is made only for Python 3.11 to 3.14"
        return "the backgammon engine (bgsage) is not installed"
    if not _has_instructions():
        return "the backgammon engine needs a processor with AVX2"
    return None


def _has_instructions() -> bool:
    """The x86 build uses AVX2 without asking. Where we cannot tell, the worker finds out."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return True
    if sys.platform == "win32":
        return bool(ctypes.windll.kernel32.IsProcessorFeaturePresent(_WINDOWS_AVX2))
    try:
        with CPU_DESCRIPTION.open(encoding="ascii", errors="replace") as description:
            return next(("avx2" in line.split() for line in description if line.startswith("flags")), True)
    except OSError:
        return True


class Engine:
    def __init__(self) -> None:
        try:
            from importlib.metadata import version

            import bgbot_cpp
            import bgsage

            weights = bgsage.default_weights()
            self._folder = Path(bgsage.__file__).parent
            paths = [self._path(path) for path in weights.weight_paths_list]
            self._weights = (weights.strategy_type, paths, weights.hidden_sizes_list)
            self._bearoffs, database = bgbot_cpp.BearoffDB(), bgsage.weights.bearoff_db_path()
            with self._opening_files():
                if not (database and self._bearoffs.load(self._path(database))):
                    raise OSError("its bear-off database is missing")
                nets = bgbot_cpp.create_strategy(*self._weights)
            self._net = bgbot_cpp.BearoffStrategy(nets, self._bearoffs)
            self._name = f"bgsage {version('bgsage')}"
        except (ImportError, OSError, RuntimeError) as error:
            raise SetupError(f"the backgammon engine cannot be loaded: {error}") from error
        self._core = bgbot_cpp
        self._owners = {
            Owner.CENTRE: bgbot_cpp.CubeOwner.CENTERED,
            Owner.ROLLER: bgbot_cpp.CubeOwner.PLAYER,
            Owner.OPPONENT: bgbot_cpp.CubeOwner.OPPONENT,
        }
        self._look_ahead = lru_cache(_BOARDS_KEPT)(lambda board: tree.LookAhead(board, self.evaluate))

    def analyse(self, position: Position, depth: Depth = Depth.STANDARD) -> CubeAnalysis:
        """The standard depth is our own look-ahead; the others are bgsage's searches."""
        if depth is Depth.STANDARD:
            return self.analyse_all([position])[0]
        with self._opening_files():
            found = (
                self._roll_out(position) if depth is Depth.ROLLOUT else self._search(position, _PLIES[depth])
            )
        no_double, double_take = found["equity_nd"], found["equity_dt"]
        if position.score is None and position.beavers and double_take < 0:
            # bgsage gives the beaver's equity as the take's.
            double_take /= 2
        if position.has_decision and position.score and position.score.opponent_away <= position.cube:
            # A loss already loses the match, so a taken double cannot be worse than waiting.
            no_double = min(no_double, double_take)
        chances = Chances.consistent(found["probs"])
        return _analysis(position, chances, Equities(no_double, double_take), f"{self._name} {depth}")

    def analyse_all(self, positions: Sequence[Position]) -> list[CubeAnalysis]:
        """Positions that share one board."""
        [board] = {position.board for position in positions}
        look_ahead = self._look_ahead(board)
        found = look_ahead.equities([position.terms for position in positions])
        return [
            _analysis(position, look_ahead.chances, equities, f"{self._name} {Depth.STANDARD} look-ahead")
            for position, equities in zip(positions, found, strict=True)
        ]

    def market(self, position: Position) -> Market:
        return self._look_ahead(position.board).market(position.terms)

    def best_play(self, position: Position, dice: Dice) -> Play:
        """For the score and cube."""
        return tree.best_play(position, dice, self.evaluate)

    def static_equities(self, positions: Sequence[Position]) -> list[Equities]:
        """With no look-ahead: good for choosing which positions to analyse, never for grading."""
        boards, board_numbers = distinct(to_rows(position.board for position in positions))
        terms = {each: number for number, each in enumerate({position.terms: None for position in positions})}
        chances = tree.swapped(self.evaluate(flipped(boards)))
        table = tree.static_equities(boards, chances, list(terms))
        return [
            table[terms[position.terms]][board]
            for position, board in zip(positions, board_numbers, strict=True)
        ]

    def evaluate(self, boards: Boards) -> Floats:
        """The nets' chances for the player who has just moved on each board."""
        different, numbers = distinct(boards)
        centre, threads, jacoby = self._owners[Owner.CENTRE], 1, False
        found = self._core.batch_evaluate_post_move(
            [(points, centre) for points in different[:, :WIDTH].tolist()], self._net, threads, jacoby
        )
        outputs = np.fromiter(chain.from_iterable([each["probs"] for each in found]), float, 5 * len(found))
        return within_the_rules(different, outputs.reshape(-1, 5).clip(0, 1))[numbers]

    def chances(self, boards: Sequence[Board]) -> list[Chances]:
        """The nets' first impressions, with no search. They score boards after a move, hence the swaps."""
        return [Chances.consistent(row).swapped() for row in self.evaluate(flipped(to_rows(boards))).tolist()]

    @property
    def _needs_relative_paths(self) -> bool:
        """On Windows bgsage cannot open a path with accents, so its files are named from its own folder."""
        return sys.platform == "win32" and not str(self._folder).isascii()

    def _path(self, path: str) -> str:
        return os.path.relpath(path, self._folder) if self._needs_relative_paths else path

    def _opening_files(self) -> AbstractContextManager[object]:
        return chdir(self._folder) if self._needs_relative_paths else nullcontext()

    def _search(self, position: Position, plies: int) -> Any:
        # This call reads the weights again. Those that take a loaded net give only the value of the best
        # action, which hides the no-double equity whenever doubling is right.
        return self._core.cube_decision_nply_unified(
            _points(position.board),
            position.cube,
            self._owners[position.owner],
            plies,
            *self._weights,
            bearoff_db=self._bearoffs,
            **_rules(position),
        )

    def _roll_out(self, position: Position) -> Any:
        two_ply = self._core.TrialEvalConfig(ply=2)
        rollout = self._core.create_rollout(
            *self._weights,
            n_trials=360,
            truncation_depth=7,
            decision_ply=2,
            truncation_ply=2,
            late_ply=1,
            late_threshold=1,
            cube=two_ply,
            cube_late=two_ply,
            ultra_late_threshold=9999,
        )
        self._core.rollout_set_bearoff_db(rollout, self._bearoffs)
        owner = self._owners[position.owner]
        return rollout.cube_decision(_points(position.board), position.cube, owner, **_rules(position))


def _rules(position: Position) -> dict[str, int]:
    away, opponent_away = (position.score.away, position.score.opponent_away) if position.score else (0, 0)
    return {
        "away1": away,
        "away2": opponent_away,
        "is_crawford": position.score is not None and position.score.crawford,
        "jacoby": position.score is None and position.jacoby,
        "beaver": position.score is None and position.beavers,
    }


def _points(board: Board) -> list[int]:
    points: list[int] = to_rows([board])[0, :WIDTH].tolist()
    return points


def _analysis(position: Position, chances: Chances, equities: Equities, solver: str) -> CubeAnalysis:
    double_take = equities.double_take if position.has_decision else None
    return CubeAnalysis(position, chances, equities.no_double, double_take, Method.ENGINE, solver)
