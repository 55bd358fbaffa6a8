"""Tab goes through the window in the order in which it is read.

Qt's own order is that of construction, in which a part that is filled late comes after the side bar.
"""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def focus_next(window: QWidget, forwards: bool) -> None:
    focused = window.focusWidget()
    stops = [part for part in _parts_of(window) if part is focused or _is_stop(part)]
    if not forwards:
        stops.reverse()
    following = stops[(stops.index(focused) + 1) % len(stops) if focused in stops else 0]
    following.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
    for area in window.findChildren(QScrollArea):
        if area.isAncestorOf(following):
            area.ensureWidgetVisible(following)


def _is_stop(part: QWidget) -> bool:
    return bool(part.focusPolicy() & Qt.FocusPolicy.TabFocus) and part.focusProxy() is None


def _parts_of(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    parts = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = (part for part in parts if part.isVisible() and part.isEnabled() and not part.isWindow())
    for part in sorted(shown, key=cmp_to_key(_as_read)):
        yield from _parts_of(part)


def _as_read(one: QWidget, other: QWidget) -> int:
    """From the left if they stand side by side, or else from the top."""
    side_by_side = one.y() <= other.geometry().bottom() and other.y() <= one.geometry().bottom()
    return one.x() - other.x() if side_by_side else one.y() - other.y()
