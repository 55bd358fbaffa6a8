"""A contract that turns on this suit, and the best line for it at total points and at IMPs."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from trainer.bridge.suits.conditions import ConditionsError
from trainer.bridge.suits.layouts import Payoff, Results
from trainer.bridge.suits.solver import Solver
from trainer.english import count_of

_BOOK = 6
_TRICK_VALUES = {"C": 20, "D": 20, "H": 30, "S": 30, "NT": 30}
_STRAINS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f ")
_IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


@dataclass(frozen=True, slots=True)
class Contract:
    level: int
    strain: str
    """C, D, H, S or NT."""
    need: int
    """The tricks from this suit that just make it."""
    vulnerable: bool = False
    doubles: int = 0
    """1 when doubled and 2 when redoubled."""

    def __post_init__(self) -> None:
        if not 1 <= self.need <= self.level + _BOOK:
            raise ConditionsError(
                f"{self.name} needs {self.level + _BOOK} tricks in all, so it cannot need {self.need} "
                "from this suit"
            )

    @property
    def name(self) -> str:
        return f"{self.level}{self.strain}{'X' * self.doubles}"

    @property
    def heading(self) -> str:
        """As over a diagram."""
        name = self.name.translate(str.maketrans("CDHS", "♣♦♥♠"))
        return f"{name}, {self._vulnerability}"

    @property
    def _vulnerability(self) -> str:
        return "vulnerable" if self.vulnerable else "not vulnerable"

    def __str__(self) -> str:
        return f"{self.name}, {self._vulnerability}, needing {count_of(self.need, 'trick')} from this suit"

    def score(self, tricks: int) -> int:
        """The duplicate score when this suit gives so many tricks. A deal has no fourteenth trick."""
        over = min(tricks - self.need, 7 - self.level)
        return self._made(over) if over >= 0 else -self._penalty(-over)

    def _made(self, overtricks: int) -> int:
        value, vulnerable = _TRICK_VALUES[self.strain], self.vulnerable
        bid = (self.level * value + 10 * (self.strain == "NT")) << self.doubles
        game = 50 if bid < 100 else 500 if vulnerable else 300
        slam = {6: (500, 750), 7: (1000, 1500)}.get(self.level, (0, 0))[vulnerable]
        overtrick = self.doubles * (200 if vulnerable else 100) or value
        return bid + game + slam + 50 * self.doubles + overtricks * overtrick

    def _penalty(self, down: int) -> int:
        if not self.doubles:
            return down * (100 if self.vulnerable else 50)
        doubled = 300 * down - 100 if self.vulnerable else 200 * down - 100 + 100 * max(down - 3, 0)
        return doubled * self.doubles

    def to_json(self) -> dict[str, Any]:
        return {"contract": self.name, "need": self.need, "vulnerable": self.vulnerable}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> Contract:
        return parse_contract(stored["contract"], stored["need"], stored["vulnerable"])


def parse_contract(text: str, need: int, vulnerable: bool = False) -> Contract:
    """Such as "3NT", "3n", "4♠" or "5DX"."""
    parts = re.fullmatch("([1-7])(NT?|[CDHS])(X{0,2})", text.strip().upper().translate(_STRAINS))
    if not parts:
        raise ConditionsError(f"write the contract as 3NT, 4S or 5DX, not {text[:20]!r}")
    strain = "NT" if parts[2] == "N" else parts[2]
    return Contract(int(parts[1]), strain, need, vulnerable, len(parts[3]))


def stated_contract(text: str | None, need: int | None, vulnerable: bool) -> Contract | None:
    """From three options that are given together or not at all."""
    if text is not None and need is not None:
        return parse_contract(text, need, vulnerable)
    if text is not None or need is not None or vulnerable:
        raise ConditionsError("give both the contract and the tricks that it needs from this suit")
    return None


def imps(difference: int) -> int:
    return bisect_right(_IMP_STEPS, abs(difference)) * (1 if difference > 0 else -1)


class Scored(NamedTuple):
    results: Results
    mean: Fraction


def total_points(solver: Solver, contract: Contract) -> Payoff:
    return Payoff(solver.layouts, lambda _, tricks: contract.score(tricks))


def imps_against(solver: Solver, contract: Contract, other_table: Results) -> Payoff:
    layouts = solver.layouts
    theirs = [contract.score(layouts.tricks(other_table, layout)) for layout in range(layouts.count)]
    return Payoff(layouts, lambda layout, tricks: imps(contract.score(tricks) - theirs[layout]))


def best_for_score(solver: Solver, contract: Contract) -> Scored:
    return _best_for(solver, contract, total_points(solver, contract))


def best_for_imps(solver: Solver, contract: Contract) -> Scored:
    """Against another table that plays the safest line."""
    return _best_for(solver, contract, imps_against(solver, contract, solver.best_line(contract.need)))


def _best_for(solver: Solver, contract: Contract, payoff: Payoff) -> Scored:
    """The safest line, unless another does better."""
    solver.require(contract.need)
    best = max(solver.best_line(contract.need), solver.best_paying(payoff), key=payoff.weight)
    return Scored(best, payoff.value(best))
