"""What eXtreme Gammon, GNU Backgammon and BGBlitz print under a position, and what the player added.

The three equities are told apart by their shape, so the language does not matter: a pass is worth 1, and
only the two doubles have a second word after a slash or a comma.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from trainer.backgammon.formats.ids import Entry, MalformedIdError, find_entries, parse_position
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.outside_analysis import ROLLER_DEPTH, ROLLOUT_DEPTH, UNKNOWN_DEPTH, OutsideAnalysis
from trainer.backgammon.position import Position
from trainer.errors import InputError

_LONGEST_ROW = 200
# Under one ID. A board, its figures and a long note take about a hundred.
_MOST_LINES = 300
_HIGHEST_EQUITY = 20
# Another program's match equity table may differ from ours by this much.
_TABLES_DIFFER = 0.015

_NUMBER = re.compile(r"[-+]?\d{1,3}[.,]\d{1,6}")
_ROW = re.compile(
    rf"(?P<rank>[123]\.\s*)?(?P<label>[^\W\d][^\d:：=]*?)[:：\s]+"
    rf"(?P<figures>{_NUMBER.pattern}[-+±\d.,%()\s]*)"
)
_REPLY = re.compile("[/,、／]")
_VERDICT = re.compile(r" / |[:：] ?[^.]{2,40}[,、] ?\w+( \(.*%\))?$|: [\w ]+ \(.*%\)$")
_BEAVER = re.compile("beaver|biber|castor|ビーバー", re.IGNORECASE)
_LEVEL = re.compile(
    r"(?P<rollout>roll-?out|simulation|ロールアウト)|roller(?P<pluses>\+{0,2})"
    r"|\b(?P<plies>\d)[- ]?(?:pl[iy]|プライ)",
    re.IGNORECASE,
)
# A drawn board, and the lines with which the programs head a position or end their figures.
_PRINTED = re.compile(
    r"^[v^]?\s*\|.*\||^\+-*\d|^\d\. .*[-+]\d[.,]\d{3}|\(G: ?\d|±|\bC[LF] +[-+]?\d|\d-ply .*\["
    r"|eXtreme Gammon Version|GNU Backgammon +(\d|$)"
    r"|^(Move number|The score \(after|Match Information|Date:|Place:|Comments: \[|Output generated"
    r"|Duration:|Pip counts?\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Pasted:
    position: Position
    analysis: OutsideAnalysis | None = None
    note: str = ""
    """The player's own words around the ID and the figures."""


class _Row(NamedTuple):
    line: int
    label: str
    figures: list[float]
    numbered: bool


def read_entry(entry: Entry) -> Pasted:
    position, lines = parse_position(entry.given), entry.after[:_MOST_LINES]
    rows = [row for at, line in enumerate(lines) if (row := _row(at, line))]
    for table in zip(rows, rows[1:], rows[2:], strict=False):
        is_together = not any(
            lines[at] for at in set(range(table[0].line, table[2].line)) - {row.line for row in table}
        )
        if is_together and (equities := _equities(table, position)):
            analysis = OutsideAnalysis(*equities, *_source(table[0], lines[: table[0].line]))
            rest = _without_verdict(lines[table[2].line + 1 :])
            return Pasted(position, analysis if position.has_decision else None, _note(entry.before, rest))
    printed = [at for at, line in enumerate(lines) if _PRINTED.search(line, 0, _LONGEST_ROW)]
    return Pasted(position, None, _note(entry.before, lines[max(printed, default=-1) + 1 :]))


def read_paste(text: str) -> tuple[list[Pasted], list[InputError]]:
    """Every position in the text, and the fault of each broken ID. With no position, the first is raised."""
    found, faults = [], []
    for entry in find_entries(text):
        try:
            found.append(read_entry(entry))
        except InputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0] if faults else MalformedIdError("there is no XGID or GNU Backgammon ID in this text")
    return found, faults


def _row(at: int, line: str) -> _Row | None:
    row = _ROW.fullmatch(line.replace("−", "-").strip('>" ')) if len(line) <= _LONGEST_ROW else None
    if row is None:
        return None
    figures = [float(number.replace(",", ".")) for number in _NUMBER.findall(row["figures"])]
    return _Row(at, row["label"], figures, bool(row["rank"]))


def _equities(table: tuple[_Row, ...], position: Position) -> tuple[float, float] | None:
    """No double and double/take for the doubler, whichever side and scale the program printed."""
    waits = [row for row in table if not _REPLY.search(row.label)]
    doubles = [row for row in table if _REPLY.search(row.label)]
    if len(waits) != 1:
        return None
    # BGBlitz gives a match chance and its difference first, and then the equity and its difference.
    column = 2 if all(len(row.figures) > 2 for row in table) else 0
    for loss, win, tolerance in _scales(position):
        for passed, taken in (doubles, doubles[::-1]):
            if abs(passed.figures[column] - win) <= tolerance:
                no_double, double_take = (
                    1 + 2 * (row.figures[column] - passed.figures[column]) / (win - loss)
                    for row in (waits[0], taken)
                )
                # A beaver doubles the stake again, so the take is worth half of it.
                double_take /= 2 if _BEAVER.search(taken.label) else 1
                if max(abs(no_double), abs(double_take)) <= _HIGHEST_EQUITY:
                    return round(no_double, 4), round(double_take, 4)
    return None


def _scales(position: Position) -> list[tuple[float, float, float]]:
    """What a program may print for the doubler's losing and winning the present stake, and how exactly."""
    scales = [(-1.0, 1.0, 0.0), (1.0, -1.0, 0.0)]
    loss, win = to_mwc(position, -1), to_mwc(position, 1)
    if loss is not None and win is not None:
        for unit in (100, 1):
            scales.append((unit * loss, unit * win, unit * _TABLES_DIFFER))
            scales.append((unit * (1 - loss), unit * (1 - win), unit * _TABLES_DIFFER))
    return scales


def _source(row: _Row, lines_above: list[str]) -> tuple[str, int]:
    """The program and level, and their depth. Only GNU Backgammon numbers its rows."""
    if any("G+BG" in line for line in lines_above):
        return "BGBlitz", UNKNOWN_DEPTH
    program = "GNU Backgammon" if row.numbered else "XG"
    # The last mention counts: the players, who are named higher up, may be called "XG Roller".
    levels = list(_LEVEL.finditer("\n".join(line for line in lines_above if not line.startswith("X:"))))
    if not levels:
        return program if row.numbered else "", UNKNOWN_DEPTH
    level = levels[-1]
    if level["rollout"]:
        return f"{program} rollout", ROLLOUT_DEPTH
    if level["plies"]:
        # GNU Backgammon counts one ply fewer than eXtreme Gammon.
        return f"{program} {level['plies']}-ply", min(int(level["plies"]) + row.numbered, ROLLOUT_DEPTH - 1)
    return f"XG Roller{level['pluses']}", ROLLER_DEPTH + len(level["pluses"])


def _without_verdict(lines: list[str]) -> list[str]:
    """Under the figures comes "Best Cube action: No double / Take", and then perhaps the bluff share."""
    lines = "\n".join(lines).strip().split("\n")
    if _VERDICT.search(lines[0][:_LONGEST_ROW]):
        lines = "\n".join(lines[1:]).strip().split("\n")
        if re.search(r"[:：] ?[\d.,]+ ?%$", lines[0]):
            del lines[0]
    return lines


def _note(before: list[str], after: list[str]) -> str:
    """Of each paragraph, what follows the last line that a program printed."""
    kept: list[str] = []
    for _, lines in groupby([*before, "", *after], key=bool):
        paragraph = list(lines)
        printed = [at for at, line in enumerate(paragraph) if _PRINTED.search(line, 0, _LONGEST_ROW)]
        kept += [line for line in paragraph[max(printed, default=-1) + 1 :] if any(map(str.isalpha, line))]
    return re.sub(r"(?i)^(my )?(notes?|comments?): *", "", "\n".join(kept))
