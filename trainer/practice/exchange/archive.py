"""The .jsonl export: a heading that counts the events, then one event a line, each with a checksum."""

import io
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from trainer import textfile
from trainer.errors import InputError
from trainer.learning.event_json import event_from_json, event_to_json
from trainer.learning.events import Event

FORMAT = "cube-suit-trainer"
VERSION = 2
LONGEST_LINE = 10 * textfile.MEGABYTE


class Found(NamedTuple):
    event: Event
    place: str
    """Where in the file."""
    sealed: bool = False
    """Whether a checksum shows it to be just as the trainer wrote it."""


def write(stream: TextIO, events: Iterable[Event], total: int) -> None:
    stream.write(json.dumps({"format": FORMAT, "version": VERSION, "events": total}) + "\n")
    for event in events:
        fields = event_to_json(event)
        stream.write(json.dumps(fields | {"check": _checksum(fields)}, separators=(",", ":")) + "\n")


def read(path: Path) -> Iterator[Found]:
    """Each event in turn. A file that was cut short fails only after its last event.

    Exports that were joined end to end are read as one.
    """
    promised: int | None = None
    found = 0
    for number, line in _lines(path):
        try:
            fields = _parsed(line, is_first=promised is None)
            if "format" in fields or promised is None:
                promised = (promised or 0) + _promised(fields)
            else:
                found += 1
                check = fields.pop("check", None)
                yield Found(_event(fields, check), f"line {number}", check is not None)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if promised is None:
        raise InputError(f"{path} is empty")
    if found < promised:
        raise InputError(f"{path} is incomplete: it holds {found:,} of its {promised:,} events")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank, one at a time: an export may be larger than the memory."""
    with path.open("rb") as raw:
        encoding = textfile.encoding_of(raw.read(textfile.TEXT_LIMIT))
        raw.seek(0)
        with io.TextIOWrapper(raw, encoding) as stream:
            for number in count(1):
                try:
                    line = stream.readline(LONGEST_LINE + 1)
                except UnicodeDecodeError:
                    raise InputError(
                        f"{path}: a character after line {number - 1} cannot be read; save the file as UTF-8"
                    ) from None
                if not line:
                    return
                if len(line) > LONGEST_LINE:
                    limit = LONGEST_LINE // textfile.MEGABYTE
                    raise InputError(f"{path}, line {number}: longer than the limit of {limit} MB")
                if line := line.strip(" \t\n\ufeff\x1a"):
                    yield number, line


def _parsed(line: str, is_first: bool) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if isinstance(fields, dict):
        return fields
    if is_first:
        return {}
    raise InputError("the line is damaged or cut short")


def _promised(heading: dict[str, Any]) -> int:
    if heading.get("format") != FORMAT:
        raise InputError("this is not the heading of an export; restore a .jsonl export or a backup")
    version, events = heading.get("version"), heading.get("events")
    if type(version) is int and version > VERSION:
        raise InputError("this export was written by a newer version of the trainer")
    if version not in range(1, VERSION + 1) or type(events) is not int or events < 0:
        raise InputError("the heading is damaged")
    return events


def _event(fields: dict[str, Any], check: object) -> Event:
    """A line without a checksum is taken on trust, so that a script can write or edit one."""
    if check not in (None, _checksum(fields)):
        raise InputError('the event has changed since it was exported; if you edited it, remove its "check"')
    return event_from_json(fields)


def _checksum(fields: dict[str, Any]) -> str:
    """Of the content, not its spelling: spacing, key order and encoding make no difference."""
    try:
        content = json.dumps(fields, sort_keys=True, allow_nan=False)
    except (ValueError, RecursionError):
        raise InputError("the event holds a value that cannot be stored") from None
    return f"{zlib.crc32(content.encode()):08x}"
