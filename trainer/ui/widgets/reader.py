"""A page of our own Markdown over the window: a lesson, or the keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from trainer.ui.widgets.common import STRETCH, button, column, row

LINE_HEIGHT_PERCENT = 125


class Reader(QDialog):
    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QTextBrowser()
        self.text.setAccessibleName(title)
        self.text.setMarkdown(markdown)
        self._loosen_lines()
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        self.setLayout(column(self.text, row(STRETCH, close), margin=22))
        self.resize(680, min(700, parent.height() - 60))

    def _loosen_lines(self) -> None:
        spacing = QTextBlockFormat()
        spacing.setLineHeight(LINE_HEIGHT_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor = QTextCursor(self.text.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
