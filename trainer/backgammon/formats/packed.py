"""Unpacking the compressed part of a binary match file, within a limit."""

import zlib

from trainer.backgammon.formats.match import MatchFileError
from trainer.textfile import MEGABYTE

UNPACKED_LIMIT = 50 * MEGABYTE
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def unpack(packed: bytes) -> bytes:
    """The first zlib or gzip stream in these bytes."""
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        content = stream.decompress(packed, UNPACKED_LIMIT + 1)
    except zlib.error as error:
        raise MatchFileError("the file is damaged: it cannot be unpacked") from error
    if len(content) > UNPACKED_LIMIT:
        raise MatchFileError(f"the file unpacks to more than the limit of {UNPACKED_LIMIT // MEGABYTE} MB")
    if not stream.eof:
        raise MatchFileError("the file is cut short")
    return content
