"""Positions in text: one XGID or GNU Backgammon ID, a list of them, or pasted analysis in any language."""

import re

from trainer import textfile
from trainer.backgammon.formats.gnubg_id import from_gnubg_id, to_gnubg_id
from trainer.backgammon.formats.match_state import MalformedIdError
from trainer.backgammon.formats.xgid import from_xgid, to_xgid
from trainer.backgammon.position import Position
from trainer.errors import InputError

__all__ = ["MalformedIdError", "find_ids", "find_positions", "parse_position", "to_gnubg_id", "to_xgid"]

MOST_CHARACTERS = 5_000_000
MOST_LINES = 100_000

_B64 = "[A-Za-z0-9+/]"
_POSITION_ID = rf"(?<!{_B64})({_B64}{{13}}[AQgw])"
_MATCH_ID = rf"({_B64}{{12}})(?!{_B64})"
_GNUBG_ID = re.compile(rf"{_POSITION_ID} ?: ?{_MATCH_ID}")
# As programs print them, with a label between the two: "Position ID: ...", then "Match ID: ...".
_LABELLED_GNUBG_ID = re.compile(
    rf"(?m)(?:^[^\n:]{{0,60}}: {{0,9}})?{_POSITION_ID}\s{{1,80}}[^\n:]{{2,30}}: {{1,9}}{_MATCH_ID}"
)
# Loose on purpose: a damaged XGID must be found so that its fault can be named.
_XGID = re.compile(
    r"XGID ?[=:] ?(?!XGID)(?:[-\w:]|[.,](?=\d+:))*|(?<![-\w])[-a-pA-P]{26}(?::-?\w*)+",
    re.IGNORECASE | re.ASCII,
)
_BARE_IDS = re.compile(rf"({_B64}{{8,}})(?: *: *|\s+)({_B64}{{8,}})|({_B64}{{14}}):?")
_BOARD_EDGE = re.compile(r"13-14-15|12-11-10|24-23-22|-1--2--3")
_FIGURE = re.compile(r"\d[.,]\d{3}|\d[.,]\d\d? ?%")
_HEADING = re.compile(r"(^|[,;\t])\W?(xgid|gnubg[ _]id|id|position)s?\W?([,;\t]|$)", re.IGNORECASE)
_REMARKS = ("#", "```")


def parse_position(text: str) -> Position:
    """The position of one XGID or GNU Backgammon ID."""
    line = _prepared(text).strip().strip("\"'")
    found = _ids_on(line)
    if len(found) > 1:
        raise MalformedIdError(f"there are {len(found)} position IDs here; give one at a time")
    given = found[0] if found else line
    if _XGID.fullmatch(given) or given.count(":") > 2:
        # A stray character cuts the match short, and the whole line then shows the real fault.
        cut_short = given.count(":") < min(line.count(":"), 9) and line.startswith(given)
        return from_xgid(line if cut_short else given)
    if bare := _BARE_IDS.fullmatch(given):
        if bare[3]:
            raise MalformedIdError("the position ID lacks its match ID, which holds the score and the cube")
        swapped = (len(bare[1]), len(bare[2])) == (12, 14)
        return from_gnubg_id(*(bare.group(2, 1) if swapped else bare.group(1, 2)))
    raise MalformedIdError("this is not an XGID or a GNU Backgammon ID (position:match)")


def find_ids(text: str) -> list[str]:
    """Each input in a list of IDs or in pasted analysis, good or bad, for `parse_position`.

    In a list every line is meant as an ID, so a line that holds none is kept, to be refused in its place.
    """
    lines = [line.strip() for line in _prepared(text).split("\n")]
    lines = [line for line in lines if line and not line.startswith(_REMARKS)]
    if lines and _HEADING.search(lines[0]) and not _ids_on(lines[0]):
        del lines[0]
    found = [_ids_on(line) for line in lines]
    is_analysis = _is_analysis([line for line, ids in zip(lines, found, strict=True) if not ids])
    inputs: list[str] = []
    for line, ids in zip(lines, found, strict=True):
        if len(ids) > 1 or (ids and is_analysis):
            inputs += ids
        elif not is_analysis or (":" in line and " " not in line and _BARE_IDS.fullmatch(line)):
            inputs.append(line)
    return inputs


def find_positions(text: str) -> list[Position]:
    """Every position in pasted text, whatever surrounds it. A damaged ID, or none at all, is an error."""
    inputs = find_ids(text)
    if not inputs:
        raise MalformedIdError("there is no XGID or GNU Backgammon ID in this text")
    with_id = [given for given in inputs if _ids_on(given)]
    return [parse_position(given) for given in with_id or inputs]


def _prepared(text: str) -> str:
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        raise InputError(
            f"the text is past the limit of {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters"
        )
    return _join_labelled_ids(textfile.tidy(text))


def _ids_on(line: str) -> list[str]:
    """A GNU Backgammon ID beside an XGID only repeats it."""
    return _XGID.findall(line) or [":".join(pair) for pair in _GNUBG_ID.findall(line)]


def _join_labelled_ids(text: str) -> str:
    """Labelled halves become position:match, or nothing where the same board's XGID stands next to them."""

    def joined(halves: re.Match[str]) -> str:
        nearby = text[max(0, halves.start() - 120) : halves.end() + 120]
        repeated = any(_position_id_of(xgid) == halves[1] for xgid in _XGID.findall(nearby))
        return "" if repeated else f"{halves[1]}:{halves[2]}"

    return _LABELLED_GNUBG_ID.sub(joined, text)


def _position_id_of(xgid: str) -> str | None:
    try:
        return to_gnubg_id(from_xgid(xgid)).partition(":")[0]
    except InputError:
        return None


def _is_analysis(other_lines: list[str]) -> bool:
    """Whether the lines without an ID hold a drawn board or a table of equities."""
    with_figures = sum(1 for line in other_lines if _FIGURE.search(line) and " " in line)
    return with_figures >= 2 or any(_BOARD_EDGE.search(line) for line in other_lines)
