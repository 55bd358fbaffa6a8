"""Reading a match file of any format, which is told from its content and not from its name."""

from __future__ import annotations

from pathlib import Path

from trainer import textfile
from trainer.backgammon.formats.mat import read_mat
from trainer.backgammon.formats.match import XG_POSITION, Match, MatchFileError
from trainer.backgammon.formats.sgf import is_sgf, read_sgf
from trainer.file_kinds import kind_of

SUFFIXES = (".mat", ".txt", ".sgf", ".xg", ".bgf")
# In a folder these are reported, so that nobody takes them to have been imported.
UNREAD_SUFFIXES = (".xgp", ".match", ".gam", ".sgg", ".tmg")
_WHAT_TO_GIVE = "give a .mat, .txt, .sgf, .xg or .bgf file, unpacked"


def read_match(path: Path) -> Match:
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
