"""One row of a .mat or .txt transcript, cut into cells at its words: column widths vary from site to site."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise

from trainer.backgammon.checker_play import Dice
from trainer.backgammon.formats.match import MatchFileError
from trainer.backgammon.formats.plays import Step
from trainer.backgammon.position import BAR, OFF

_MOST_STEPS = 8
_POINT = r"(?:bar|off|b|o|\d{1,2})\*?"
_TOKEN = re.compile(
    rf"""[\s,.]*+(?:
        (?P<roll>\d-?\d\s?:)
      | (?P<journey>{_POINT}(?:[/-]{_POINT})+(?!\d)(?:\s?\(\d\)\*?)?)[!?]{{0,2}}(?!\?)
      | (?P<no_move>can(?:\s?not|['’]?t)\s+move|\(?no\s+(?:legal\s+|possible\s+)?(?:move|play)s?\)?|-+)
      | illegal\s+play\s*\((?P<board>[^;]*(?:;[^;]*){{36}}(?:;[\s\d-]*)*)\)
      | (?P<hidden>\?+|illegal\s+play)
      | (?P<double>(?:(?:re)?doubles?|beavers?|raccoons?)\b(?:\s*(?:=+>|->|to)?\s*\d+\b(?!-?\d?\s?:))?)
      | (?P<take>(?:takes?|accepts?)\b)
      | (?P<drop>(?:drops?|pass(?:es)?|rejects?|declines?)\b)
      | (?:\d+\)\s*)?(?P<result>(?:wins?|loss?es|resign(?:s|ed)?|forfeit(?:s|ed)?)\b.*)
      | (?P<comment>\{{[^}}]*\}}|\[[^\]]*\]|[;\#].*|$)
    )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


class Act(StrEnum):
    ROLL = "roll"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    RESULT = "result"


@dataclass(slots=True)
class Cell:
    act: Act
    column: int
    dice: Dice | None = None
    """None for "00:", the turn of a player who left instead of rolling."""
    steps: list[Step] = field(default_factory=list)
    hidden: bool = False
    """The play is not given, which is how several sites write a resignation."""
    board: str | None = None
    """Snowie's list of the checkers after a play that has no notation."""
    points: int = 0
    """Of a result: those that the player of this column wins, or if negative loses."""


def starts_with_cell(text: str) -> bool:
    token = _TOKEN.match(text)
    return token is not None and token.lastgroup in tuple(Act)


def cells_of(text: str, start: int = 0) -> list[Cell]:
    cells: list[Cell] = []
    while start < len(text):
        token = _TOKEN.match(text, start)
        if token is None or token.lastgroup is None:
            raise MatchFileError(f"cannot read “{text[start:].strip()[:30]}”")
        kind, start = token.lastgroup, token.end()
        if kind in tuple(Act):
            dice = _dice(token[kind]) if kind == Act.ROLL else None
            points = _points(token[kind]) if kind == Act.RESULT else 0
            cells.append(Cell(Act(kind), token.start(kind), dice, points=points))
        elif kind not in ("comment", "no_move"):
            _add_to_roll(cells, kind, token[kind])
    return cells


def _add_to_roll(cells: list[Cell], kind: str, text: str) -> None:
    if not cells or cells[-1].act is not Act.ROLL:
        if kind == "hidden":
            return
        raise MatchFileError(f"“{text[:30]}” follows no roll")
    cell = cells[-1]
    if kind == "journey":
        cell.steps += _steps(text)
        if len(cell.steps) > _MOST_STEPS:
            raise MatchFileError("a roll is played with too many checkers")
    elif kind == "board":
        cell.board = text
    else:
        cell.hidden = not cell.steps


def _dice(text: str) -> Dice | None:
    first, second = (int(digit) for digit in text if digit.isdigit())
    if first == second == 0:
        return None
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise MatchFileError(f"{first}{second} is not a roll of the dice")
    return first, second


def _points(result: str) -> int:
    found = re.match(r"(?:(wins?)|loss?es)\s+(\d{1,5})\b", result, re.I)
    return 0 if found is None else int(found[2]) * (1 if found[1] else -1)


def _steps(journey: str) -> list[Step]:
    """The steps of "bar/20*/14" or "13/7(2)". Stars are ignored: the board shows the hits."""
    route, _, times = journey.lower().replace("*", "").rstrip(")").partition("(")
    named = {"b": BAR, "o": OFF}
    points = [named[name[0]] if name[0] in named else int(name) for name in re.split("[/-]", route)]
    # "0/0" stands for a die with nothing left to move.
    return [step for step in pairwise(points) if step != (OFF, OFF)] * int(times or 1)
