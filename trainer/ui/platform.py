"""Starting Qt, and saying why when it cannot start."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from trainer.errors import SetupError


def has_screen() -> bool:
    return sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def application(offscreen: bool = False) -> QApplication:
    """The one application, started if need be."""
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    if offscreen:
        return QApplication(["trainer", "-platform", "offscreen"])
    # Qt aborts the process in both of these cases, so look first.
    if not has_screen():
        raise SetupError("there is no display to open the window on; `trainer --help` lists the commands")
    _require_x11_libraries()
    return QApplication(["trainer"])


def _require_x11_libraries() -> None:
    if sys.platform != "linux" or any(map(os.environ.get, ("WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        raise SetupError(
            f"Qt lacks a system library ({error}); `python3 packaging/run.py` installs what it needs"
        ) from error


def try_qt() -> str:
    started = application(offscreen=not has_screen())
    if not QFontDatabase.families():
        raise SetupError("Qt finds no font; on Debian, install fonts-dejavu-core")
    return f"Qt {qVersion()} on {started.platformName()}" + ("" if has_screen() else " (there is no display)")
