"""Starting Qt, and saying why when it cannot start."""

import ctypes
import os
import sys
from collections.abc import Iterable
from math import floor
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QSize, Qt, QtMsgType, qInstallMessageHandler, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from trainer.errors import SetupError, no_display

ARGUMENTS = ("trainer", "-style", "Fusion")
"""The style sheet is written for this style. Naming it here is 30 ms quicker than `setStyle`."""
SCALE = "QT_SCALE_FACTOR"
SMALLEST_WINDOW = QSize(1000, 640)
ROOMY_SCREEN = QSize(1860, 1020)
"""About what is free of a 1920x1080 screen. By default, text grows on one that is half as large again."""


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
        return QApplication([*ARGUMENTS, "-platform", "offscreen"])
    # Qt aborts the process in both of these cases, so look first.
    if not has_screen():
        raise SetupError("there is no display to open the window on; `trainer --help` lists the commands")
    _require_x11_libraries()
    # A display that is named but gone is found out only by trying.
    handler = qInstallMessageHandler(_exit_if_fatal)
    started = QApplication(list(ARGUMENTS))
    qInstallMessageHandler(handler)
    # Unless told otherwise, macOS lets Tab reach only text fields and lists.
    started.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return started


def scale_for(size: int, screens: Iterable[QSize]) -> float:
    """How much to enlarge the window, by the `size` setting. The smallest screen must still hold it."""
    room = [(screen.width(), screen.height()) for screen in screens]

    def times(least: QSize) -> float:
        return min((min(width / least.width(), height / least.height()) for width, height in room), default=1)

    wanted = size / 100 if size else floor(times(ROOMY_SCREEN) * 2) / 2
    return max(1, min(wanted, floor(times(SMALLEST_WINDOW) * 4) / 4))


def sized_application(size: int) -> QApplication:
    """Qt scales only as the desktop tells it, so on an unscaled 4K screen the text would be tiny.

    It takes a scale only as it starts, and tells the size of a screen only once it has started.
    """
    is_ours = not (QApplication.instance() or SCALE in os.environ)
    scale = scale_for(size, [screen.availableSize() for screen in application().screens()])
    if is_ours and scale > 1:
        if application().platformName() == "xcb":
            # An X server that loses its last client starts afresh, and refuses others meanwhile.
            ctypes.CDLL("libxcb.so.1").xcb_connect(None, None)
        application().shutdown()
        os.environ[SCALE] = str(scale)
        application()
        del os.environ[SCALE]
    return application()


def key_names(text: str) -> str:
    """Help text for this keyboard. On a Mac, Qt's Ctrl is the Command key, and Command+Tab is not ours."""
    if sys.platform != "darwin":
        return text
    return text.replace("**Ctrl+Tab**, ", "").replace("Ctrl+", "⌘")


def _exit_if_fatal(kind: QtMsgType, *_: object) -> None:
    if kind is QtMsgType.QtFatalMsg:
        from multiprocessing import parent_process

        if parent_process() is None:
            print(f"trainer: {no_display()}", file=sys.stderr, flush=True)
        os._exit(1)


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
    # Windows has no fonts on the offscreen platform, where nothing is shown anyway.
    if not QFontDatabase.families() and (sys.platform == "linux" or started.platformName() != "offscreen"):
        raise SetupError("Qt finds no font; on Debian, install fonts-dejavu-core")
    return f"Qt {qVersion()} on {started.platformName()}" + ("" if has_screen() else " (there is no display)")
