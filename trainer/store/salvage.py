"""Reading events from a file that may be damaged.

SQLite gives up on a whole table for one bad page, so a damaged file is searched as bytes for the JSON of
events. See "Cell Payload Overflow Pages" and "The Write-Ahead Log" in sqlite.org/fileformat.html.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from trainer.learning.event_json import event_from_json
from trainer.learning.events import Event
from trainer.store.database import Database, checksum
from trainer.store.faults import DamagedRecordError, damage_suspected, explained
from trainer.store.log import Log

_PAGE = 4096
_WAL_HEADER, _FRAME_HEADER = 32, 24
_FORMAT_IN_HEADER = slice(60, 64)
_START = re.compile(rb'\{"kind":"')
# A body is printable ASCII. A page number, which begins with a zero byte, says where a long one goes on.
_UNPRINTABLE = re.compile(rb"[^ -~]")


def readable_events(path: Path, known: Callable[[str], bool]) -> Iterator[Event]:
    """Those whose id is not known. Nothing else in this process may have a damaged file open."""
    try:
        with damage_suspected(path), Database.as_it_is(path) as database:
            database.verify()
            for (event_id,) in database.execute("SELECT id FROM events ORDER BY at, id"):
                if not known(event_id):
                    yield Log(database).event(event_id)
    except DamagedRecordError:
        with explained(path):
            yield from (event for event in _search(_pages(path)) if not known(event.id))


def _pages(path: Path) -> dict[int, bytes]:
    """By number, with the later versions in the write-ahead log. The last may be cut short."""
    pages: dict[int, bytes] = {}
    if path.exists():
        with path.open("rb") as file:
            pages.update(enumerate(iter(lambda: file.read(_PAGE), b""), 1))
    if (log := Path(f"{path}-wal")).exists():
        with log.open("rb") as file:
            salt = file.read(_WAL_HEADER)[16:24]
            while frame := file.read(_FRAME_HEADER + _PAGE):
                if frame[8:16] == salt and len(frame) == _FRAME_HEADER + _PAGE:
                    pages[int.from_bytes(frame[:4])] = frame[_FRAME_HEADER:]
    return pages


def _search(pages: dict[int, bytes]) -> Iterator[Event]:
    """Those with a right checksum. Format 1 has none, so there every event that makes sense counts."""
    unproven: list[Event] = []
    has_checksums = int.from_bytes(pages.get(1, b"")[_FORMAT_IN_HEADER]) == 2
    for page in pages.values():
        for start in _START.finditer(page):
            text = _text_from(page, start.start(), pages)
            try:
                fields, end = json.JSONDecoder().raw_decode(text)
                event = event_from_json(fields)
            except (ValueError, RecursionError):
                continue
            if text.startswith(checksum(text[:end].encode()), end):
                has_checksums = True
                yield event
            elif not has_checksums:
                unproven.append(event)
    if not has_checksums:
        yield from unproven


def _text_from(page: bytes, start: int, pages: dict[int, bytes]) -> str:
    """It may run on past the end of the event and its checksum."""
    text = _printable(page, start)
    number, seen = int.from_bytes(page[start + len(text) :][:4]), set()
    while number in pages and number not in seen:
        seen.add(number)
        text += (more := _printable(pages[number], 4))
        number = int.from_bytes(pages[number][:4]) if len(more) == _PAGE - 4 else 0
    return text


def _printable(page: bytes, start: int) -> str:
    return _UNPRINTABLE.split(page[start:], maxsplit=1)[0].decode()
