"""The Library's two small questions."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.learning.events import Facet
from trainer.practice.library.changes import LONGEST_LABEL
from trainer.practice.library.worksheet import MOST_EXERCISES, USUAL_COUNT
from trainer.ui.widgets.common import NumberBox, Part, chooser, column, label, row


class _Question(QDialog):
    def __init__(self, parent: QWidget, title: str, remark: str, controls: Part, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(label(remark), controls, buttons, spacing=14, margin=18))


class DrillQuestion(_Question):
    def __init__(self, parent: QWidget, games: Sequence[Game]) -> None:
        drills = ((drill.title, drill.key) for drill in CATALOGUE.values() if drill.game in games)
        drill = chooser("Drill", drills)
        count = NumberBox("Problems", 1, MOST_EXERCISES, USUAL_COUNT, " problems")
        remark = "A worksheet of fresh problems, with the answers on later pages."
        super().__init__(parent, "Print a drill", remark, row(drill, count), "Save as PDF…")
        self.drill, self.count = drill, count
        drill.setFocus()


class RenameQuestion(_Question):
    def __init__(self, parent: QWidget, facet: Facet, name: str) -> None:
        field = QLineEdit(name, maxLength=LONGEST_LABEL)
        field.setAccessibleName("New name")
        remark = f"The new name of this {facet}. With none it is given up, and its items stay in the Library."
        super().__init__(parent, f"Rename the {facet}", remark, field, "Rename")
        self.field = field
        field.selectAll()
        field.setFocus()
