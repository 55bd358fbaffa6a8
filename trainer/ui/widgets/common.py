"""The small parts that every screen is built from. The kinds are those of resources/style.qss."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Part = QWidget | QLayout | None
"""What a row or a column holds; STRETCH takes up the spare room."""

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
PAGE_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
SCROLL_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, *PAGE_KEYS)
SCROLL_STEP = 80


def label(text: str = "", kind: str = "", wrap: bool = True) -> QLabel:
    """Always plain text. Kinds: title, heading, prompt, figure, strong, muted, small, error, warning."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("kind", kind)
    return made


def say(target: QLabel, text: str) -> None:
    """Set a label that takes no room while it has nothing to say."""
    target.setText(text)
    target.setVisible(bool(text))


class Button(QPushButton):
    """Enter presses it too; Qt allows that only in dialogs."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # A focused button keeps the keys that press it from the screen's shortcuts.
        pressed = isinstance(event, QKeyEvent) and event.key() in (*ENTER_KEYS, Qt.Key.Key_Space)
        if pressed and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)


def button(text: str, pressed: Callable[[], object] | None = None, kind: str = "") -> Button:
    """Kinds: primary, quiet."""
    made = Button(text.replace("&", "&&"))
    made.setProperty("kind", kind)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    # A click leaves the keyboard where it was, so Space does not press the button again.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


class Chooser(QComboBox):
    """The wheel and the page keys scroll the page: a control met on the way must not change."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def event(self, event: QEvent) -> bool:
        return not _left_to_the_page(event) and super().event(event)


class NumberBox(QSpinBox):
    """Leaves scrolling to the page, as a Chooser does."""

    def __init__(self, name: str, lowest: int, highest: int, value: int = 0, suffix: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(lowest, highest)
        self.setValue(value)
        self.setSuffix(suffix)

    def event(self, event: QEvent) -> bool:
        return not _left_to_the_page(event) and super().event(event)


def _left_to_the_page(event: QEvent) -> bool:
    scrolls = isinstance(event, QWheelEvent) or (isinstance(event, QKeyEvent) and event.key() in PAGE_KEYS)
    if scrolls:
        event.ignore()
    return scrolls


def chooser(name: str, options: Iterable[tuple[str, object]], current: object = None) -> QComboBox:
    """A drop-down list of (text, value); read it with `currentData()`."""
    made = Chooser(name)
    for text, value in options:
        made.addItem(text, value)
        if value == current:
            made.setCurrentIndex(made.count() - 1)
    return made


def restyle(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def add(layout: QBoxLayout, *parts: Part) -> None:
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: Part, spacing: int = 10, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def column(*parts: Part, spacing: int = 10, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def _fill(layout: QBoxLayout, parts: Iterable[Part], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    add(layout, *parts)


def entry(name: str, detail: str, control: QWidget) -> QHBoxLayout:
    """One line of a list: a name over its detail, with a control on the right."""
    words = column(label(name, "strong"), *([label(detail, "muted")] if detail else []), spacing=2)
    # Beside a tall control the two lines stay together.
    words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    line = row(control, spacing=18)
    line.insertLayout(0, words, stretch=1)
    return line


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls up and down only; the content takes the full width."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def is_plain(event: QKeyEvent) -> bool:
    """Whether a key was pressed afresh, without Ctrl or Alt."""
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    return not (event.isAutoRepeat() or event.modifiers() & held)


def scroll_by_key(area: QAbstractScrollArea, event: QKeyEvent) -> None:
    """For one of the SCROLL_KEYS."""
    bar = area.verticalScrollBar()
    step = bar.pageStep() - SCROLL_STEP if event.key() in PAGE_KEYS else SCROLL_STEP
    upwards = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_PageUp)
    bar.setValue(bar.value() + (-step if upwards else step))


def page(*parts: Part, width: int = 880, margin: int = 28) -> QScrollArea:
    """A scrolling column, centred in a wide window."""
    body = column(*parts, spacing=16, margin=margin)
    # The stretch factor makes this take the spare height, not a stretch inside a card.
    body.addStretch(1)
    content = holder(body)
    content.setMaximumWidth(width)
    centred = row(STRETCH, STRETCH, spacing=0)
    centred.insertWidget(1, content, stretch=1)
    return scrolling(holder(centred))


class Card(QFrame):
    """A lifted panel. Add to `body`."""

    def __init__(self, title: str = "", *parts: Part) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.body = column(margin=18)
        self.setLayout(self.body)
        if title:
            self.setAccessibleName(title)
            self.body.addWidget(label(title, "heading"))
        add(self.body, *parts)
