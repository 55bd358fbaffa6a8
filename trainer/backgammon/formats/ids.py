"""Positions in text: one XGID, GNU Backgammon ID or OGID, a list of them, or IDs amid other text."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from trainer import textfile
from trainer.backgammon.formats.gnubg_id import from_gnubg_id, to_gnubg_id
from trainer.backgammon.formats.match_state import MalformedIdError
from trainer.backgammon.formats.ogid import from_ogid
from trainer.backgammon.formats.xgid import from_xgid, to_xgid
from trainer.backgammon.position import Position
from trainer.errors import InputError

__all__ = ["Entry", "MalformedIdError", "find_entries", "parse_position", "to_gnubg_id", "to_xgid"]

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
_OGID = re.compile(r"(?i:OGID ?[=:] ?)[\w:?]*|(?<![\w:])[0-9a-z]{1,30}:[0-9a-z]{1,30}:[BWND?]\d[OTPN]:[\w:]*")
_BARE_IDS = re.compile(rf"({_B64}{{8,}})(?: *: *|\s+)({_B64}{{8,}})|({_B64}{{14}}):?")
# What is left of an ID: base 64 with more capitals than a word has, or a board with its numbers.
_BROKEN_ID = re.compile(
    rf"(?:^|(?<=[,;\t\"])|(?<=ID: )|(?<=ID : ))"
    rf"(?=(?:[a-z0-9+/]{{0,12}}[A-Z]){{4}})(?=[A-Z]{{0,16}}(?:[a-z0-9+/]|AAA))"
    rf"{_B64}{{11,17}}(?::{_B64}+)?(?!{_B64})"
    r"|(?<![-\w])[-a-zA-Z]{15,40}(?::-?\w+){3,12}"
)
_BOARD_EDGE = re.compile(r"13-14-15|12-11-10|24-23-22|-1--2--3")
_FIGURE = re.compile(r"\d[.,]\d{3}|\d[.,]\d\d? ?%")
_HEADING = re.compile(r"(^|[,;\t])\W?(xgid|ogid|gnubg[ _]id|id|position)s?\W?([,;\t]|$)", re.IGNORECASE)
_REMARK = re.compile(r"#|```|\"?sep=.\"?$")


@dataclass(slots=True)
class Entry:
    """One input for `parse_position`, good or bad, with the text around it."""

    given: str
    before: list[str] = field(default_factory=list)
    """Only the first entry has any: the lines between two IDs go with the earlier one."""
    after: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.given


def parse_position(text: str) -> Position:
    """The position of one XGID, GNU Backgammon ID or OGID, which may be inside a web address."""
    line = _prepared(text).strip().strip("\"'")
    found = _ids_on(line)
    if len(found) > 1:
        raise MalformedIdError(f"there are {len(found)} position IDs here; give one at a time")
    given = found[0] if found else line
    if _OGID.fullmatch(given):
        return from_ogid(given)
    if (
        not found
        and not _BARE_IDS.fullmatch(line)
        and line.count(":") < 3
        and (broken := _BROKEN_ID.search(line))
    ):
        given = broken[0]
    if _XGID.fullmatch(given) or given.count(":") > 2:
        # A stray character cuts the match short, and the whole line then shows the real fault.
        cut_short = given.count(":") < min(line.count(":"), 9) and line.startswith(given)
        return from_xgid(line if cut_short else given)
    if bare := _BARE_IDS.fullmatch(given):
        if bare[3]:
            raise MalformedIdError("the position ID lacks its match ID, which holds the score and the cube")
        swapped = (len(bare[1]), len(bare[2])) == (12, 14)
        return from_gnubg_id(*(bare.group(2, 1) if swapped else bare.group(1, 2)))
    raise MalformedIdError("this is not an XGID, an OGID or a GNU Backgammon ID (position:match)")


def find_entries(text: str) -> list[Entry]:
    """Each input in a list, a spreadsheet, a message or pasted analysis.

    Prose is no input. A line that looks like a broken ID is one, to be refused in its place.
    """
    lines = [line.strip() for line in _prepared(text).split("\n")]
    lines = [line if line.strip(',;\t" ') else "" for line in lines if not _REMARK.match(line)]
    found = [_ids_on(line) for line in lines]
    is_analysis = _is_analysis([line for line, ids in zip(lines, found, strict=True) if not ids])
    is_list = sum(map(bool, found)) > 1
    entries: list[Entry] = []
    before: list[str] = []
    for line, ids in zip(lines, found, strict=True):
        if len(ids) > 1 or (ids and is_analysis):
            entries += map(Entry, ids)
        elif ids or _BROKEN_ID.search(line):
            entries.append(Entry(line))
        elif not entries and _HEADING.search(line):
            before.clear()
        elif not is_analysis and _is_stray(line, among_ids=is_list and bool(entries)):
            entries.append(Entry(line))
        else:
            (entries[-1].after if entries else before).append(line)
    if entries:
        entries[0].before = before
    return entries


def _is_stray(line: str, among_ids: bool) -> bool:
    """Whether a line without an ID stands where one was meant: it is neither a sentence nor a title."""
    if not (line.isascii() and line.isprintable()) or line.endswith((".", "!", "?", ":", ",", ";", '"')):
        return False
    if " " in line:
        return among_ids and line[0].islower()
    return any(map(str.isalnum, line)) and (among_ids or not line.istitle())


def _prepared(text: str) -> str:
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        raise InputError(
            f"the text is past the limit of {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters"
        )
    plain = " ".join(unquote(word) if "%3a" in word.lower() else word for word in text.split(" "))
    return _join_labelled_ids(textfile.tidy(plain))


def _ids_on(line: str) -> list[str]:
    """A GNU Backgammon ID beside an XGID only repeats it."""
    return _XGID.findall(line) or _OGID.findall(line) or [":".join(pair) for pair in _GNUBG_ID.findall(line)]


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
