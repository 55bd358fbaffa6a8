"""The count that ends most reasons: the wins needed against the wins held."""

from __future__ import annotations

from typing import NamedTuple

from trainer.english import percent
from trainer.explain.cube.wording import Voice, money_aside


class Count(NamedTuple):
    need: float
    have: float
    for_money: float | None = None
    rough: bool = False
    """The money figure is the model's, which the solver's answer for money may not bear out."""

    @property
    def digits(self) -> int:
        """The decimals that the two percentages need to show which is larger."""
        return next((n for n in (0, 1) if abs(self.have - self.need) >= 0.01 / 10**n), 2)

    @property
    def is_enough(self) -> bool:
        """Judged on the figures as printed, which are what a reader will compare."""
        return round(100 * self.have, self.digits) >= round(100 * self.need, self.digits)

    def told(self, voice: Voice, purpose: str = "") -> str:
        """Such as "you need 29% wins (21% for money) and have 35%"."""
        need, have = percent(self.need, self.digits), percent(self.have, self.digits)
        aside = ""
        if self.for_money is not None:
            aside = money_aside(need, percent(self.for_money, self.digits), self.rough)
        only = "" if self.is_enough else "only "
        return f"{voice.pronoun} need {need} wins{purpose}{aside} and have {only}{have}"
