"""Reading a match file of any format, which is told from its content and not from its name."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from trainer import textfile
from trainer.backgammon.formats.mat import read_mat
from trainer.backgammon.formats.match import XG_POSITION, Match, MatchFileError
from trainer.backgammon.formats.sgf import is_sgf, read_sgf
from trainer.file_kinds import kind_of

SUFFIXES = (".mat", ".txt", ".sgf", ".xg", ".bgf")
# In a folder these are reported, so that nobody takes them to have been imported.
_UNREAD_SUFFIXES = (".xgp", ".match", ".gam", ".sgg", ".tmg")
_WHAT_TO_GIVE = "give a .mat, .txt, .sgf, .xg or .bgf file, unpacked"
MOST_FILES = 20_000
_MOST_ENTRIES = 10 * MOST_FILES


def read_match(path: Path) -> Match:
    if stat.S_ISFIFO(_mode(path)):
        # Opening a pipe that nobody writes to would wait for ever.
        raise MatchFileError("this is not an ordinary file")
    if stat.S_ISDIR(_mode(path)):
        raise MatchFileError("this folder cannot be read, so its matches were left out")
    if path.suffix.lower() == ".xgp":
        raise MatchFileError(XG_POSITION)
    return parse_match(textfile.read_bytes(path))


def parse_match(content: bytes) -> Match:
    # The binary readers are imported here because gvformat is slow to load.
    if content.startswith(b"RGMH"):
        from trainer.backgammon.formats.xg import read_xg

        return read_xg(content)
    if content.startswith(b"{") and b'"BGF"' in content[:200]:
        from trainer.backgammon.formats.bgf import read_bgf

        return read_bgf(content)
    try:
        text = textfile.decode(content)
    except textfile.NotTextError:
        kind = kind_of(content) or "a binary file of some other kind"
        raise MatchFileError(f"this is {kind}, not a match that can be read; {_WHAT_TO_GIVE}") from None
    return read_sgf(text) if is_sgf(text) else read_mat(text)


def match_files(path: Path) -> list[Path]:
    """The file itself, or those of a folder and its subfolders that are named like matches, in order.

    A folder that cannot be listed stands in the list itself, and `read_match` reports it.
    """
    if not stat.S_ISDIR(_mode(path)):
        return [path]
    found: list[Path] = []
    entries = 0
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=unreadable.append):
        subfolders[:] = _visible(subfolders)
        found += [
            Path(folder, name)
            for name in _visible(names)
            if name.lower().endswith(SUFFIXES + _UNREAD_SUFFIXES)
        ]
        entries += len(subfolders) + len(names)
        if len(found) > MOST_FILES or entries > _MOST_ENTRIES:
            raise MatchFileError(
                f"the folder is past the limit of {MOST_FILES:,} matches among {_MOST_ENTRIES:,} files"
            )
    found += [Path(error.filename) for error in unreadable]
    if not found:
        raise MatchFileError(f"the folder holds no match files ({', '.join(SUFFIXES)})")
    return found


def _mode(path: Path) -> int:
    try:
        return path.stat().st_mode
    except OSError:
        # Reading it will name the fault.
        return 0


def _visible(names: Iterable[str]) -> list[str]:
    """macOS leaves a hidden "._name" beside every file that it copies."""
    return sorted(name for name in names if not name.startswith("."))
