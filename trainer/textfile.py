"""Reading players' files, however their editor saved them."""

import codecs
import re
from pathlib import Path
from typing import BinaryIO

from trainer.errors import InputError

MEGABYTE = 1_000_000
TEXT_LIMIT = 20 * MEGABYTE

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000]")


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
    return tidy(content.decode(encoding_of(content), errors="replace"))


def tidy(text: str) -> str:
    """Plain line ends and spaces, without the invisible marks that copying and pasting leaves."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))


def encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:400]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if content.startswith(codecs.BOM_UTF8) else "cp1252"
    return "utf-8"
