"""What the Library asks before it prints, exports or renames."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from trainer.drills.catalogue import CATALOGUE
from trainer.errors import InputError
from trainer.learning.events import Facet
from trainer.practice.exchange.export import ANKI, EVERYTHING, LIST, export_items
from trainer.practice.library.changes import LONGEST_LABEL
from trainer.practice.library.items import Item, Library
from trainer.practice.library.worksheet import MOST_EXERCISES, USUAL_COUNT, check_count
from trainer.ui.context import Context
from trainer.ui.figures.drawing import Look
from trainer.ui.figures.render import render_png
from trainer.ui.widgets.common import NumberBox, Part, chooser, column, label, row
from trainer.ui.widgets.files import ask_where_to_save
from trainer.ui.worksheet.printing import print_drill, print_stored

EXPORTS = {EVERYTHING: "For another trainer", ANKI: "Anki deck", LIST: "IDs and holdings"}


class Actions:
    def __init__(self, screen: QWidget, context: Context) -> None:
        self._screen, self._context = screen, context

    def print_cards(self, library: Library, items: Sequence[Item], title: str) -> None:
        try:
            check_count(len(library.cards_in(items)))
        except InputError as error:
            self._context.report(error)
        else:
            print_stored(self._screen, self._context, title, library.problems_in(items))

    def print_drill(self) -> None:
        games = self._context.settings.games
        drill = chooser(
            "Drill", ((each.title, each.key) for each in CATALOGUE.values() if each.game in games)
        )
        count = NumberBox("Problems", 1, MOST_EXERCISES, USUAL_COUNT, " problems")
        remark = "A worksheet of fresh problems, with the answers on later pages."
        dialog = self._ask("Print a drill", remark, row(drill, count), "Save as PDF…")
        dialog.accepted.connect(
            lambda: print_drill(self._screen, self._context, drill.currentData(), count.value())
        )
        drill.setFocus()

    def export(self, items: Sequence[Item], title: str) -> None:
        context, keys = self._context, {item.key for item in items}
        folder, render = context.record.folder, partial(render_png, look=Look.of(context.settings))

        def write(target: Path) -> None:
            work = partial(export_items, folder, keys, target, render)
            context.start_job(f"Exporting to {target.name}", lambda job: work(job).summary)

        ask_where_to_save(self._screen, "Export", title, EXPORTS, write)

    def ask_new_name(self, facet: Facet, name: str, chosen: Callable[[str], object]) -> None:
        field = QLineEdit(name, maxLength=LONGEST_LABEL)
        field.setAccessibleName("New name")
        remark = f"The new name of this {facet}. With none it is given up, and its items stay in the Library."
        self._ask(f"Rename the {facet}", remark, field, "Rename").accepted.connect(
            lambda: chosen(field.text())
        )
        field.setFocus(Qt.FocusReason.TabFocusReason)

    def _ask(self, title: str, remark: str, controls: Part, action: str) -> QDialog:
        dialog = QDialog(self._screen)
        dialog.setWindowTitle(title)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setMinimumWidth(420)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        dialog.setLayout(column(label(remark), controls, buttons, spacing=14, margin=18))
        dialog.open()
        return dialog
