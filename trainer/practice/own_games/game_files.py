"""Finding and reading the files that a player imports: backgammon matches and bridge deals."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trainer import textfile
from trainer.backgammon.formats import match_files
from trainer.backgammon.formats.match import Match
from trainer.bridge.deals import files as deal_files
from trainer.bridge.deals.files import Deals
from trainer.errors import InputError

SUFFIXES = match_files.SUFFIXES + deal_files.SUFFIXES
MOST_FILES = 20_000
_MOST_ENTRIES = 10 * MOST_FILES


def read_games(path: Path) -> Match | Deals:
    if stat.S_ISFIFO(_mode(path)):
        # Opening a pipe that nobody writes to would wait for ever.
        raise InputError("this is not an ordinary file")
    if stat.S_ISDIR(_mode(path)):
        raise InputError("this folder cannot be read, so its files were left out")
    suffix = path.suffix.lower()
    if suffix in deal_files.SUFFIXES:
        return deal_files.read_deals(textfile.read_text(path))
    if suffix == ".txt" or suffix not in match_files.SUFFIXES:
        with suppress(textfile.NotTextError):
            if deal_files.holds_deals(text := textfile.read_text(path)):
                return deal_files.read_deals(text)
    return match_files.read_match(path)


def game_files(path: Path) -> list[Path]:
    """The file itself, or those of a folder and its subfolders that are named like matches or deals.

    A folder that cannot be listed stands in the list itself, and `read_games` reports it.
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
            if name.lower().endswith(SUFFIXES + match_files.UNREAD_SUFFIXES)
        ]
        entries += len(subfolders) + len(names)
        if len(found) > MOST_FILES or entries > _MOST_ENTRIES:
            raise InputError(
                f"the folder is past the limit of {MOST_FILES:,} match or deal files "
                f"among {_MOST_ENTRIES:,} files"
            )
    found += [Path(error.filename) for error in unreadable]
    if not found:
        raise InputError(f"the folder holds no match files or deal files ({', '.join(SUFFIXES)})")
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
