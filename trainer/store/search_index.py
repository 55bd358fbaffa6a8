"""The full-text index of the attempts. It lists every three letters in a row, so part of a word is found."""

import json
import zlib
from collections.abc import Collection

from sqlite_utils import Database

_SEARCHED = ("day", "caption", "verdict", "score", "position_type", "motif", "direction", "notes.text")
_TEXT = " || ' ' || ".join(f"coalesce({column}, '')" for column in _SEARCHED)
_PER_MILLISECOND = 2**18
# The index gives its matches in order of `position`, so that is made to follow the order of the log.
# The two spaces at the end let each of the last letters begin a group of three.
_FILL = f"""
    INSERT INTO search_texts
    SELECT at * {_PER_MILLISECOND} + row_number() OVER (PARTITION BY at ORDER BY id), id,
        casefold({_TEXT}) || '  ', term_for(drill || ':' || skill),
        iif(failed, term_for('missed'), ''), iif(notes.text IS NULL, '', term_for('noted'))
    FROM attempts LEFT JOIN notes ON attempt = id"""


def create(db: Database) -> None:
    columns = {"position": int, "attempt": str, "text": str, "skill": str, "missed": str, "noted": str}
    texts = db.create_table("search_texts", columns, pk="position")
    db.execute(_FILL)
    indexed = ["text", "skill", "missed", "noted"]
    texts.enable_fts(indexed, tokenize="trigram case_sensitive 1", create_triggers=True)
    db.execute("CREATE VIRTUAL TABLE search_terms USING fts5vocab(search_texts_fts, instance)")


def refresh(db: Database, times: Collection[int]) -> None:
    """Indexes the attempts made at these times again, after one was added, undone or given a note."""
    listed = [json.dumps(sorted(times))]
    db.table("search_texts").delete_where(
        f"""position IN (SELECT position FROM json_each(?) CROSS JOIN search_texts
            ON position BETWEEN value * {_PER_MILLISECOND} AND (value + 1) * {_PER_MILLISECOND} - 1)""",
        listed,
    )
    db.execute(f"{_FILL} WHERE at IN (SELECT value FROM json_each(?))", listed)


def term_for(name: str) -> str:
    """Three private-use characters that stand for a skill or a filter: one term, which no word matches."""
    number = zlib.crc32(name.encode())
    return "".join(chr(0xE000 + (number >> shift & 0x7FF)) for shift in (0, 11, 22))
