"""Reading players' files, however their editor saved them."""

import re
from pathlib import Path
from typing import BinaryIO

from trainer.errors import InputError
from trainer.file_kinds import kind_of

MEGABYTE = 1_000_000
TEXT_LIMIT = 20 * MEGABYTE

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A joiner between two characters beyond ASCII is part of an emoji or of a Persian word, and stays.
_INVISIBLE = re.compile(
    "[\ufeff\u200b\u200e\u200f\u2060\x1a]|(?<![^\0-~])[\u200c\u200d]+|[\u200c\u200d]+(?![^\0-~])"
)
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000]")


class NotTextError(InputError):
    """The bytes are not text in any encoding that players use."""


def read_stream(stream: BinaryIO, name: str, limit: int = TEXT_LIMIT) -> bytes:
    """Everything in the stream, or a refusal as soon as it passes the limit."""
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"{name} is larger than the limit of {limit / MEGABYTE:g} MB")
    return content


def read_bytes(path: Path, limit: int = TEXT_LIMIT) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file")
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path, limit: int = TEXT_LIMIT) -> str:
    return decode(read_bytes(path, limit))


def decode(content: bytes) -> str:
    """Tidy text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    if kind := kind_of(content):
        raise NotTextError(f"this is {kind}, not a plain text file")
    return tidy(content.decode(encoding_of(content)))


def tidy(text: str) -> str:
    """Plain line ends and spaces, without the invisible marks that copying and pasting leaves."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))


def encoding_of(content: bytes) -> str:
    # Slow to load, and a session reads no file.
    import charset_normalizer

    # The threshold lets through text that is mostly symbols, such as a drawn board or "♠AJ9".
    reading = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if reading is None:
        raise NotTextError("this is not a text file")
    return reading.encoding
