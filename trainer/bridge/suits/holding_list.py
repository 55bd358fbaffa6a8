"""Holdings in a file: one a line, two-line diagrams, or the rows of a spreadsheet."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass

from trainer.bridge.suits.holding import Holding, HoldingError, is_one_hand, parse_hands, parse_holding

Vacant = tuple[int, int]

_LONGEST_LINE = 1000
_REMARK = re.compile(r'#|```|"?sep=.|[,;\t" ]*$')
# What a heading may call each column that is read, in the order in which they are wanted.
_COLUMNS = (r"holdings?|combinations?", r"north|dummy|n", r"south|declarer|s", r".*west.*|w", r".*east.*|e")


@dataclass(frozen=True, slots=True)
class Row:
    given: str
    cells: tuple[str, ...]
    """The holding, in one cell or two, and then perhaps West's and East's vacant places."""

    def __str__(self) -> str:
        return self.given

    def holding(self, language: str, vacant: Vacant) -> Holding:
        hands = self.cells
        if len(hands) > 4:
            raise HoldingError(
                "a line is a holding and two vacant-place counts, and this one has more columns"
            )
        if not all(hands):
            raise HoldingError("a cell is empty; write a dash for a void, and both vacant places or neither")
        if len(hands) == 2 and is_holding(hands[0], language) and not is_one_hand(hands[0], language):
            raise HoldingError("give the vacant places of both West and East")
        if len(hands) > 2:
            hands, vacant = hands[:-2], (_places(hands[-2]), _places(hands[-1]))
        if len(hands) == 2:
            return parse_hands(hands[0], hands[1], language, vacant)
        return parse_holding("".join(hands), language, vacant)


def find_rows(text: str, language: str) -> list[Row]:
    """Each input, good or bad. A title above a heading is none."""
    lines = [line for line in text.split("\n") if not _REMARK.match(line.strip())]
    for at, line in enumerate(lines):
        if columns := _columns(line):
            return [_under_heading(row, columns) for row in lines[at + 1 :] if row != line]
        if is_holding("/".join(_cells(line)[:2]), language) or is_holding(line, language):
            break
    rows: list[Row] = []
    wants_south = False
    for line in lines:
        cells = tuple(filter(None, _cells(line)))
        is_hand = len(cells) == 1 and is_one_hand(cells[0], language)
        if is_hand and wants_south:
            rows[-1] = Row(f"{rows[-1]}\n{line}", rows[-1].cells + cells)
        else:
            rows.append(Row(line, cells))
        wants_south = is_hand and not wants_south
    return rows


def _cells(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        return [line]
    # Commas between single cards, as in "A,Q,9 opposite 4,3", do not part columns.
    delimiters = "\t;" if re.match(r"(?i)\s*((10|\w), ?){2}|\s*(10|\w), ?(10|\w) +(opp|/)", line) else "\t;,"
    delimiter = next((mark for mark in delimiters if mark in line), "\t")
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _columns(line: str) -> list[int]:
    """Where the wanted cells are, if this line is a heading."""
    names = [cell.lower() for cell in _cells(line)]
    holding, north, south, west, east = (
        [at for at, name in enumerate(names) if re.fullmatch(pattern, name)][:1] for pattern in _COLUMNS
    )
    hands = north + south if north and south else holding
    return hands and hands + (west + east if west and east else [])


def _under_heading(line: str, columns: list[int]) -> Row:
    cells = _cells(line)
    wanted = [cells[at] if at < len(cells) else "" for at in columns]
    return Row(line, tuple(wanted[:-2] if len(wanted) > 2 and not any(wanted[-2:]) else wanted))


def is_holding(text: str, language: str) -> bool:
    try:
        parse_holding(text, language)
    except HoldingError:
        return False
    return True


def _places(text: str) -> int:
    with suppress(ValueError):
        if (number := float(text.replace(",", "."))).is_integer() and abs(number) < 1000:
            return int(number)
    raise HoldingError(f"vacant places are a whole number from 0 to 13, not {text[:20]!r}")
