"""The list of items. Only the rows in sight are drawn, so its length does not matter."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from trainer.english import day_text
from trainer.explain.figures import Figure
from trainer.practice.library.items import Item
from trainer.ui.context import Context
from trainer.ui.figures.drawing import LEFT, RIGHT, Look, Type, inset, panel, stroke, write
from trainer.ui.screens.library.thumbnails import SIZE, paint_thumbnail
from trainer.ui.theme import Colours, colours

Index = QModelIndex | QPersistentModelIndex

ROW_HEIGHT = 90
PADDING = 8
TITLE, DETAIL = Type(15, bold=True), Type(13)
_ROOT = QModelIndex()


def _detail(item: Item) -> str:
    return " · ".join(filter(None, (item.name and item.caption, item.detail, day_text(item.day))))


class _Rows(QAbstractListModel):
    items: Sequence[Item] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        item = self.items[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{item.title}. {_detail(item)}. {item.filing}"
        return item.title if role == Qt.ItemDataRole.DisplayRole else None


@lru_cache(maxsize=100)
def _thumbnail(figure: Figure, look: Look, ratio: float, _: Colours) -> QPixmap:
    picture = QPixmap((SIZE * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_thumbnail(painter, figure, look)
    return picture


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: "ItemList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, scheme, row = self._view, colours(), QRectF(option.rect)
        item = view.items[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_chosen = QStyle.StateFlag.State_Selected in option.state
        ring = stroke(scheme.accent) if QStyle.StateFlag.State_HasFocus in option.state else None
        panel(painter, inset(row, 2.5), QColor(scheme.accent_soft) if is_chosen else None, 6, ring)
        if figure := view.scene_of(item):
            picture = _thumbnail(figure, view.look, view.devicePixelRatioF(), scheme)
            painter.drawPixmap(round(row.left()) + PADDING, round(row.top()) + PADDING, picture)
        words = row.adjusted(SIZE.width() + 3 * PADDING, 0, -2 * PADDING, 0)
        standing = view.standing_of(item)
        lines = [
            (item.title, TITLE, scheme.text, DETAIL.width(standing) + PADDING),
            (_detail(item), DETAIL, scheme.muted, 0),
            *([(item.filing, DETAIL, scheme.accent, 0)] if item.filing else []),
        ]
        top = row.center().y() - 11 * len(lines)
        write(painter, QRectF(words.left(), top, words.width(), 22), standing, DETAIL, scheme.muted, RIGHT)
        for number, (text, size, colour, kept_free) in enumerate(lines):
            box = QRectF(words.left(), top + 22 * number, words.width() - kept_free, 22)
            shown = size.metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width() - 2)
            write(painter, box, shown, size, colour, LEFT)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, ROW_HEIGHT)


class ItemList(QTableView):
    """A table of one column: a QListView would ask the model about every row."""

    def __init__(
        self, context: Context, scene_of: Callable[[Item], Figure | None], standing_of: Callable[[Item], str]
    ) -> None:
        super().__init__()
        self._context = context
        self.scene_of, self.standing_of = scene_of, standing_of
        self.look = Look()
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setItemDelegate(_RowPainter(self))
        self.setAccessibleName("Your cards, matches and deals")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.hide()

    @property
    def items(self) -> Sequence[Item]:
        return self._rows.items

    @property
    def chosen(self) -> list[Item]:
        spans = self.selectionModel().selection().toList()
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self.items[row] for row in sorted(rows)]

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Home and End go to the ends of the list, not of the row."""
        if action in (QTableView.CursorAction.MoveHome, QTableView.CursorAction.MoveEnd):
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def redraw(self) -> None:
        if self.items:
            self._rows.dataChanged.emit(self._rows.index(0), self._rows.index(len(self.items) - 1))

    def show_items(self, items: Sequence[Item], chosen: Collection[str], near: int = 0) -> None:
        """If none of the `chosen` keys is among them, the row at `near` is chosen."""
        self.look = Look.of(self._context.settings)
        scrolled = self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.items = items
        self._rows.endResetModel()
        if not items:
            return
        rows = [row for row, item in enumerate(items) if item.key in chosen] or [min(near, len(items) - 1)]
        firsts, lasts = (sorted(set(rows) - {row + step for row in rows}) for step in (1, -1))
        selection = QItemSelection()
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(self._rows.index(first), self._rows.index(last))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self._rows.index(rows[0]), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
