"""What is chosen in the list: its picture, and its name, collections and tags to edit."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from trainer.english import count_of
from trainer.errors import InputError
from trainer.learning.events import Facet
from trainer.practice.library import changes
from trainer.practice.library.items import Item, Library
from trainer.ui.context import Context, sentence
from trainer.ui.figures.scene import SceneView
from trainer.ui.widgets.common import STRETCH, button, column, holder, label, row, say

CAPTIONS = {Facet.NAME: "Name", Facet.COLLECTION: "Collections", Facet.TAG: "Tags"}


class LabelCompleter(QCompleter):
    """Offers the labels in use, for the text after the last comma."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self._field = field
        self.labels = QStringListModel(self)
        self.setModel(self.labels)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        field.setCompleter(self)

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip()]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        earlier, comma, _ = self._field.text().rpartition(",")
        return f"{earlier}{comma} {index.data()}".strip()


class ItemPanel(QWidget):
    changed = Signal(object, str)
    """A Change, and what it does in words."""
    entered = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._items: Sequence[Item] = ()
        self._shown: dict[Facet, str] = {}
        self.scene = SceneView(context)
        self.several = label(kind="heading")
        self.complaint = label(kind="error")
        self.fields = {facet: QLineEdit() for facet in CAPTIONS}
        self._completers = {
            facet: LabelCompleter(self.fields[facet]) for facet in (Facet.COLLECTION, Facet.TAG)
        }
        self._rows = {}
        for facet, field in self.fields.items():
            field.setAccessibleName(CAPTIONS[facet])
            field.setPlaceholderText("With commas between them")
            field.editingFinished.connect(partial(self._save, facet))
            field.returnPressed.connect(self._leave)
            context.closing.connect(partial(self._save, facet))
            self._rows[facet] = holder(column(label(CAPTIONS[facet], "muted"), field, spacing=3))
        self.open_button, self.remove_button = button("Open"), button("Remove")
        self.open_button.setToolTip("Enter")
        self.remove_button.setToolTip("Delete")
        buttons = row(self.open_button, STRETCH, self.remove_button)
        body = column(self.scene, self.several, *self._rows.values(), self.complaint, buttons, STRETCH)
        body.setStretch(0, 1)
        self.setLayout(body)

    def show_items(self, library: Library, items: Sequence[Item], removed: bool) -> None:
        self._items = items
        is_one = len(items) == 1
        self.scene.setVisible(is_one)
        say(self.several, "" if is_one else f"{count_of(len(items), 'item')} chosen")
        say(self.complaint, "")
        self.open_button.setVisible(is_one and not removed)
        self.remove_button.setText("Put back" if removed else "Remove")
        for facet, field in self.fields.items():
            self._rows[facet].setVisible(not removed and (is_one or facet is not Facet.NAME))
            self._shown[facet] = ", ".join(changes.shared_labels(items, facet)) if items else ""
            field.setText(self._shown[facet])
            field.setCursorPosition(0)
        self.fields[Facet.NAME].setPlaceholderText(items[0].caption if is_one else "")
        for facet, completer in self._completers.items():
            completer.labels.setStringList(library.labels(facet))

    def edit_name(self) -> None:
        if self.fields[Facet.NAME].isVisible():
            self.fields[Facet.NAME].setFocus(Qt.FocusReason.TabFocusReason)

    def _leave(self) -> None:
        if self.complaint.isHidden():
            self.entered.emit()

    def _save(self, facet: Facet) -> None:
        typed, items = self.fields[facet].text(), self._items
        if not items or typed == self._shown[facet]:
            return
        try:
            is_name = facet is Facet.NAME
            change = changes.naming(items[0], typed) if is_name else changes.relabelling(items, facet, typed)
        except InputError as error:
            say(self.complaint, sentence(error))
            return
        self._shown[facet] = typed
        self.changed.emit(change, f"Changed the {CAPTIONS[facet].lower()}.")
