"""The player's settings, kept in a JSON file beside the record."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Container
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal

from trainer.bridge.suits.holding import LANGUAGES
from trainer.drills.contract import Game, Preferences
from trainer.errors import InputError
from trainer.store.faults import explained
from trainer.textfile import MEGABYTE, read_text

FILE_NAME = "settings.json"
SESSION_LENGTHS = range(1, 501)
NEW_PER_DAY = range(101)
THEMES = ("system", "light", "dark")
_ALLOWED: dict[str, Container[Any]] = {
    "session_length": SESSION_LENGTHS,
    "new_per_day": NEW_PER_DAY,
    "theme": THEMES,
    "language": LANGUAGES,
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
    mirrored: bool = False
    show_pips: bool = True
    language: str = "en"
    """Of the honour letters."""
    estimate_first: bool = False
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


def load_settings(folder: Path) -> Settings:
    """Whatever is missing or unusable takes its default, so a damaged file never stops the trainer."""
    path = folder / FILE_NAME
    try:
        stored = json.loads(read_text(path, MEGABYTE)) if path.exists() else {}
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        log.warning("%s cannot be read, so the default settings are used.", path)
        return Settings()
    usable = {name: value for name, value in stored.items() if _is_usable(name, value)}
    for name in sorted(stored.keys() - usable.keys()):
        log.warning("The setting %r in %s is unusable and is ignored.", name, path)
    if usable.get("backgammon") is False and usable.get("bridge") is False:
        del usable["backgammon"], usable["bridge"]
    return Settings().changed(**usable)


def save_settings(folder: Path, settings: Settings) -> None:
    """The file holds the old settings or the new ones, never a part."""
    path = folder / FILE_NAME
    partial = folder / f"{FILE_NAME}.{os.getpid()}.partial"
    with explained(path):
        try:
            with partial.open("w", encoding="utf-8") as stream:
                json.dump(asdict(settings), stream, indent=2)
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _is_usable(name: str, value: Any) -> bool:
    default = next((setting.default for setting in fields(Settings) if setting.name == name), None)
    if isinstance(default, tuple):
        return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    if default is None or type(value) is not type(default):
        return False
    return name not in _ALLOWED or value in _ALLOWED[name]
