"""Another program's figures for a cube decision, and whether they outrank ours."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from trainer.backgammon.analysis import CubeAnalysis, Depth, Method

# How hard a program looked, in eXtreme Gammon's plies. Its three Rollers are truncated rollouts, and count
# as 4, 5 and 6; ours is about its Roller+.
UNKNOWN_DEPTH = 0
ROLLER_DEPTH = 4
ROLLOUT_DEPTH = 7
_OUR_DEPTHS = {Depth.QUICK: 2, Depth.STANDARD: 3, Depth.DEEP: 4, Depth.ROLLOUT: 5}


@dataclass(frozen=True, slots=True)
class OutsideAnalysis:
    """Equities as in a CubeAnalysis: the doubler's, with a pass worth 1."""

    no_double: float
    double_take: float
    source: str
    """The program and its level, as far as the text gives them: "XG Roller++"."""
    depth: int = UNKNOWN_DEPTH

    def is_deeper(self, ours: CubeAnalysis, depth: Depth) -> bool:
        return ours.method is not Method.EXACT and self.depth > _OUR_DEPTHS[depth]

    def in_place_of(self, ours: CubeAnalysis) -> CubeAnalysis:
        """These equities with our winning chances, which not every program prints."""
        return replace(
            ours,
            no_double=self.no_double,
            double_take=self.double_take,
            method=Method.ENGINE,
            solver=self.source or "an unnamed program",
        )

    def to_json(self) -> dict[str, Any]:
        return {"no_double": self.no_double, "double_take": self.double_take, "source": self.source}
