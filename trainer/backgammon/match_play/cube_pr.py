"""Cube PR, as players know it from eXtreme Gammon: 500 times the equity lost per counted decision."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis
from trainer.backgammon.match_play.turns import Choice

SCALE = 500
TIED = 0.001
OBVIOUS = 0.2
HOPELESS = -0.9


@dataclass(frozen=True, slots=True)
class CubePR:
    counted: int = 0
    lost: float = 0.0
    """Normalised equity."""

    def __add__(self, other: CubePR) -> CubePR:
        return CubePR(self.counted + other.counted, self.lost + other.lost)

    @property
    def value(self) -> float | None:
        """None until a decision has been counted."""
        return SCALE * self.lost / self.counted if self.counted else None

    def __str__(self) -> str:
        return "–" if self.value is None else f"{self.value:.1f}"


def is_counted(choice: Choice, analysis: CubeAnalysis, cost: float) -> bool:
    """Obvious decisions are left out, or long games would flatter the rating. An error always counts."""
    assert analysis.double_take is not None and analysis.doubled is not None
    if choice.is_reply:
        return abs(analysis.double_take - DOUBLE_PASS) > TIED
    gain = analysis.doubled - analysis.no_double
    if abs(gain) <= TIED:
        return False
    return cost > 0 or (gain >= -OBVIOUS and max(analysis.doubled, analysis.no_double) >= HOPELESS)
