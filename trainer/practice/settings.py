"""The player's settings, kept in a JSON file beside the record."""

from __future__ import annotations

import json
import logging
import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from json import JSONDecodeError
from pathlib import Path
from typing import Any, Literal

from trainer.atomic import replacing
from trainer.backgammon.position import LONGEST_MATCH
from trainer.bridge.suits.holding import LANGUAGES
from trainer.drills.contract import Game, Preferences
from trainer.drills.cube.situations import MATCH_LENGTHS, MatchLengths
from trainer.english import listed
from trainer.errors import InputError
from trainer.store.backups import unused_name
from trainer.store.faults import explained
from trainer.textfile import MEGABYTE, read_text

FILE_NAME = "settings.json"
SESSION_LENGTHS = range(1, 501)
NEW_PER_DAY = range(101)
THEMES = ("system", "light", "dark")
SIZES = (0, 100, 125, 150, 175, 200)
CUBE_MATCH_LENGTHS = range(2, LONGEST_MATCH + 1)
_ALLOWED: dict[str, Container[Any]] = {
    "session_length": SESSION_LENGTHS,
    "new_per_day": NEW_PER_DAY,
    "theme": THEMES,
    "size": SIZES,
    "language": LANGUAGES,
    "cube_match_length": CUBE_MATCH_LENGTHS,
    "cube_match_feedback": ("errors", "end"),
    "cube_match_pace": ("relaxed", "brisk", "fast"),
}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Settings:
    backgammon: bool = True
    bridge: bool = True
    session_length: int = 20
    new_per_day: int = 8
    """The daily limit, for each of skills, facts and own positions."""
    theme: Literal["system", "light", "dark"] = "system"
    size: int = 0
    """Of everything in the window, in percent. 0 suits it to the screen."""
    mirrored: bool = False
    show_pips: bool = True
    language: str = "en"
    """Of the honour letters."""
    estimate_first: bool = False
    match_lengths: MatchLengths = ()
    cube_match_length: int = 5
    cube_match_feedback: Literal["errors", "end"] = "errors"
    """Whether a cube match stops at each error, or says nothing until its report."""
    cube_match_pace: Literal["relaxed", "brisk", "fast"] = "brisk"
    player_names: tuple[str, ...] = ()
    lessons_seen: tuple[str, ...] = ()

    @property
    def games(self) -> tuple[Game, ...]:
        switches = {Game.BACKGAMMON: self.backgammon, Game.BRIDGE: self.bridge}
        return tuple(game for game, on in switches.items() if on)

    @property
    def preferences(self) -> Preferences:
        return Preferences(self.estimate_first, self.language)

    def changed(self, **changes: Any) -> Settings:
        for name, value in changes.items():
            if not _is_usable(name, value):
                raise InputError(f"{value!r} cannot be the setting {name!r}")
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in changes.items()
        }
        settings = replace(self, **values)
        if not settings.games:
            raise InputError("keep backgammon or bridge switched on")
        return settings


_DEFAULTS = asdict(Settings())


class SettingsFile:
    """A command may change the file while the window is open, so it is read again when it has changed."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.fault = ""
        """Why the file cannot be read, for the player. The last good settings, or the defaults, apply."""
        self.ignored = ""
        """Which of its entries cannot be used, for the player."""
        self._settings = Settings()
        self._stored: dict[str, Any] = {}
        self._version: tuple[int, int, int] | None = None

    def current(self) -> Settings:
        """Whatever is missing or unusable takes its default, so a damaged file never stops the trainer."""
        with suppress(OSError):
            status = self.path.stat()
            if (version := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._version:
                self._version = version
                self._read()
        return self._settings

    def change(self, **changes: Any) -> None:
        """Other entries stay as they are in the file, even those that this version cannot use."""
        settings = self.current().changed(**changes)
        stored = asdict(settings) | self._stored | changes
        with explained(self.path), replacing(self.path) as partial:
            partial.write_text(json.dumps(stored, indent=2), encoding="utf-8")
            if self.fault and self.path.exists():
                self.path.rename(unused_name(self.path.parent, "settings-unreadable", ".json"))

    def _read(self) -> None:
        try:
            stored = json.loads(read_text(self.path, MEGABYTE))
            if not isinstance(stored, dict):
                raise InputError("it holds no settings")
        except (ValueError, RecursionError) as error:
            cause = (
                f"there is a mistake near line {error.lineno}"
                if isinstance(error, JSONDecodeError)
                else error
            )
            self.fault = (
                f"{self.path} is ignored: {cause}. If you change a setting, a copy of it is kept beside it."
            )
            log.warning(self.fault)
            return
        meant = {name: _as_meant(name, value) for name, value in stored.items() if name in _DEFAULTS}
        usable = {name: value for name, value in meant.items() if _is_usable(name, value)}
        unusable = [
            f"{name} cannot be {json.dumps(stored[name]):.40}" for name in meant if name not in usable
        ]
        self.ignored = f"In {self.path}, {listed(unusable)}. The default applies." if unusable else ""
        if self.ignored:
            log.warning(self.ignored)
        if usable.get("backgammon") is False and usable.get("bridge") is False:
            del stored["backgammon"], stored["bridge"], usable["backgammon"], usable["bridge"]
        self.fault, self._stored, self._settings = "", stored, Settings().changed(**usable)


def load_settings(folder: Path) -> Settings:
    return SettingsFile(folder).current()


def _as_meant(name: str, value: Any) -> Any:
    """What a person may type into the file: " Dark" for "dark", and "30" or 30.0 for 30."""
    kind = type(_DEFAULTS[name])
    if kind is str and isinstance(value, str):
        return value.strip().lower()
    if kind is int and (whole := re.fullmatch(r"\s*([0-9]{1,9})(\.0*)?\s*", str(value))):
        return int(whole[1])
    return value


def _is_usable(name: str, value: Any) -> bool:
    default = _DEFAULTS.get(name)
    if name == "match_lengths":
        return isinstance(value, list | tuple) and all(type(n) is int and n in MATCH_LENGTHS for n in value)
    if isinstance(default, tuple):
        return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    if default is None or type(value) is not type(default):
        return False
    return name not in _ALLOWED or value in _ALLOWED[name]
