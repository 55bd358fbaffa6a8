"""Colours, fonts and the style sheet, light and dark.

Widgets pick a look with a property: `setProperty("kind", "muted")`. Painted widgets ask `colours()` each
time they paint, so a change of theme needs nothing from them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from trainer.folders import resource

BODY_PIXELS = 14


class Colours(NamedTuple):
    dark: bool
    window: str
    surface: str
    """Cards and fields, lifted from the window."""
    sunken: str
    """Table stripes, tracks of bars, hovered controls."""
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_soft: str
    good: str
    good_soft: str
    warn: str
    warn_soft: str
    bad: str
    bad_soft: str


LIGHT = Colours(
    dark=False,
    window="#f5f4f0",
    surface="#ffffff",
    sunken="#edece7",
    border="#dad8d1",
    text="#1f2529",
    muted="#626a70",
    accent="#1c6a85",
    on_accent="#ffffff",
    accent_soft="#deedf2",
    good="#1f7340",
    good_soft="#e1f2e6",
    warn="#8a5a00",
    warn_soft="#fbf0d6",
    bad="#b3362b",
    bad_soft="#fbe6e3",
)
DARK = Colours(
    dark=True,
    window="#15191d",
    surface="#1f252b",
    sunken="#2a3138",
    border="#363f47",
    text="#e6e9eb",
    muted="#9ba5ad",
    accent="#5fb6d3",
    on_accent="#0d1b21",
    accent_soft="#1d3945",
    good="#6fcf92",
    good_soft="#1b3526",
    warn="#e6b653",
    warn_soft="#3b3019",
    bad="#f28b80",
    bad_soft="#422322",
)
PRINT = LIGHT._replace(
    window="#ffffff", border="#999999", text="#000000", muted="#000000", accent="#000000",
    sunken="#f2f2f2", accent_soft="#e4e4e4",
)  # fmt: skip
"""For a printer: black on white, with little ink."""

_current = LIGHT
_on_paper: ContextVar[Colours | None] = ContextVar("on_paper", default=None)


def colours() -> Colours:
    return _on_paper.get() or _current


@contextmanager
def on_paper(scheme: Colours = LIGHT) -> Iterator[None]:
    """What this thread paints meanwhile is light, whatever the theme of the window."""
    before = _on_paper.set(scheme)
    try:
        yield
    finally:
        _on_paper.reset(before)


def font(pixels: float = BODY_PIXELS, bold: bool = False) -> QFont:
    """The application's typeface at a size, for painting."""
    sized = QFont(QGuiApplication.font())
    sized.setPixelSize(max(1, round(pixels)))
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return sized


def apply(theme: str) -> None:
    """Set the theme: "light", "dark" or "system"."""
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    if wanted is _current and application.styleSheet():
        return
    _current = wanted
    if not application.styleSheet():
        application.setFont(font())
    application.setPalette(_palette(wanted))
    sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
    icons = resource("icons").as_posix()
    mode = "dark" if wanted.dark else "light"
    application.setStyleSheet(sheet.substitute(wanted._asdict(), icons=icons, mode=mode))


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.surface), QColor(scheme.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), scheme.surface),
        ((role.AlternateBase,), scheme.sunken),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), scheme.text),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight, role.Link, role.Accent), scheme.accent),
        ((role.HighlightedText,), scheme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
