"""How good an answer was."""

from enum import StrEnum


class Verdict(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    ERROR = "error"
    BLUNDER = "blunder"

    @property
    def passed(self) -> bool:
        return self in (Verdict.RIGHT, Verdict.CLOSE)
