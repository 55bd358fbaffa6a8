"""What the solver adds to an analysis to explain it. A problem stores it, so no review needs the engine."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trainer.backgammon.analysis import Equities
from trainer.backgammon.contrasts import Contrast, Feature
from trainer.backgammon.market import Market
from trainer.backgammon.what_if import Shift, WhatIf

_DECIMALS = 4


@dataclass(frozen=True, slots=True)
class Evidence:
    """Any part may be missing, and problems of format 1 have none."""

    market: Market | None = None
    money: Equities | None = None
    """The same board and cube for money, with no Jacoby rule."""
    what_if: WhatIf | None = None
    contrasts: tuple[Contrast, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "market": self.market and self.market.to_json(),
            "money": self.money and [round(equity, _DECIMALS) for equity in self.money],
            "what_if": self.what_if and _what_if_json(self.what_if),
            **({"contrasts": list(map(_contrast_text, self.contrasts))} if self.contrasts else {}),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Evidence:
        market, money, what_if = stored["market"], stored["money"], stored["what_if"]
        return cls(
            market and Market.from_json(market),
            money and Equities(*money),
            what_if and _read_what_if(what_if),
            tuple(filter(None, map(_read_contrast, stored.get("contrasts", ())))),
        )


NO_EVIDENCE = Evidence()


def _what_if_json(what_if: WhatIf) -> dict[str, Any]:
    return {
        "by_roller": what_if.shift.by_roller,
        "from": what_if.shift.source,
        "to": what_if.shift.target,
        "win": round(what_if.win, _DECIMALS),
        "win_gammon": round(what_if.win_gammon, _DECIMALS),
        "no_double": round(what_if.no_double, _DECIMALS),
        "double_take": round(what_if.double_take, _DECIMALS),
    }


def _read_what_if(stored: Mapping[str, Any]) -> WhatIf:
    shift = Shift(stored["by_roller"], stored["from"], stored["to"])
    return WhatIf(shift, stored["win"], stored["win_gammon"], stored["no_double"], stored["double_take"])


def _contrast_text(contrast: Contrast) -> str:
    """Such as "freed roller 0.812 0.154 24/13 24/13"."""
    moves = " ".join(f"{shift.source}/{shift.target}" for shift in contrast.shifts)
    side = "roller" if contrast.shifts[0].by_roller else "opponent"
    return f"{contrast.feature} {side} {contrast.win:.3f} {contrast.win_gammon:.3f} {moves}"


def _read_contrast(text: str) -> Contrast | None:
    """None for a kind that another release priced and this one does not."""
    feature, side, win, win_gammon, *moves = text.split()
    if feature not in list(Feature):
        return None
    shifts = tuple(Shift(side == "roller", *map(int, move.split("/"))) for move in moves)
    return Contrast(Feature(feature), shifts, float(win), float(win_gammon))
