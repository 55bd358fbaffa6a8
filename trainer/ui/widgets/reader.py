"""Our own Markdown: a lesson, or the keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCellFormat,
)
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from trainer.ui.theme import colours
from trainer.ui.widgets.common import STRETCH, button, column, row

LINE_HEIGHT_PERCENT = 120
LIST_INDENT = 22
FIRST_COLUMN_PERCENT = 30


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.document().setDocumentMargin(1)

    def show_text(self, markdown: str) -> None:
        self.setMarkdown(markdown)
        _typeset(self.document())


class Reader(QDialog):
    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = MarkdownView(title)
        self.text.show_text(markdown)
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        self.setLayout(column(self.text, row(STRETCH, close), margin=22))
        self.resize(680, min(860, parent.height() - 60))


def _typeset(document: QTextDocument) -> None:
    """Qt sets Markdown solid, with bevelled tables, and no style sheet reaches it."""
    document.setIndentWidth(LIST_INDENT)
    block = document.begin()
    while block.isValid():
        if not QTextCursor(block).currentTable():
            _space(block)
        block = block.next()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)


def _space(block: QTextBlock) -> None:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(LINE_HEIGHT_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    spacing.setTopMargin(16 if block.blockFormat().headingLevel() > 1 else 0)
    spacing.setBottomMargin(5 if block.textList() else 8)
    cursor = QTextCursor(block)
    cursor.mergeBlockFormat(spacing)
    if block.blockFormat().headingLevel() > 1:
        # Qt's own size would outdo the lesson's title.
        plain = QTextCharFormat()
        plain.setProperty(QTextFormat.Property.FontSizeAdjustment, 0)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(plain)


def _rule(table: QTextTable) -> None:
    """Full width, with a thin line under each row."""
    percent = QTextLength.Type.PercentageLength
    others = table.columns() - 1
    shares = [FIRST_COLUMN_PERCENT] + [(100 - FIRST_COLUMN_PERCENT) / others for _ in range(others)]
    shape = table.format()
    shape.setBorder(0)
    shape.setCellSpacing(0)
    shape.setCellPadding(4)
    shape.setBottomMargin(16)
    shape.setWidth(QTextLength(percent, 100))
    shape.setColumnWidthConstraints([QTextLength(percent, share) for share in shares])
    table.setFormat(shape)
    for line in range(table.rows()):
        ruled = QTextTableCellFormat()
        ruled.setBottomBorder(1)
        ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        ruled.setBottomBorderBrush(QColor(colours().border))
        if line == 0:
            ruled.setBackground(QColor(colours().sunken))
        for place in range(table.columns()):
            table.cellAt(line, place).setFormat(ruled)
