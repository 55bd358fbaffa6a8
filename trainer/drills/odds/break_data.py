"""A break of the missing cards, and the fact card that asks how often it comes."""

from __future__ import annotations

from typing import NamedTuple

from trainer.drills.contract import Json


class Break(NamedTuple):
    """A break either way round, and West's and East's cards in a counted side suit."""

    longer: int
    shorter: int
    west_side: int = 0
    east_side: int = 0

    @property
    def missing(self) -> int:
        return self.longer + self.shorter

    @property
    def name(self) -> str:
        return f"{self.longer}–{self.shorter}"

    @property
    def key(self) -> str:
        side = f"-beside-{self.west_side}-{self.east_side}" if self.west_side else ""
        return f"{self.longer}-{self.shorter}{side}"

    @property
    def title(self) -> str:
        side = f" beside a {self.west_side}–{self.east_side} side suit" if self.west_side else ""
        return f"The {self.name} break{side}"

    def neighbours(self) -> list[Break]:
        """Every break of as many cards, the most even first."""
        shorter = range(self.missing // 2, -1, -1)
        return [self._replace(longer=self.missing - fewer, shorter=fewer) for fewer in shorter]


class BreakData(NamedTuple):
    fact: Break
    chance: float
    tolerance: float

    def to_json(self) -> Json:
        return {"break": list(self.fact), "chance": self.chance, "tolerance": self.tolerance}

    @classmethod
    def from_json(cls, stored: Json) -> BreakData:
        return cls(Break(*stored["break"]), stored["chance"], stored["tolerance"])
