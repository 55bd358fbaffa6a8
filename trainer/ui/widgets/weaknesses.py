"""The named weaknesses, each with a button that drills it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from trainer.english import percent
from trainer.practice.progress.weaknesses import Weakness
from trainer.ui.context import Context
from trainer.ui.widgets.common import Card, add, button, clear, column, entry, label


class WeaknessCard(Card):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._list = column()
        super().__init__("Weaknesses", self._list)

    def show_weaknesses(self, weaknesses: Sequence[Weakness]) -> None:
        clear(self._list)
        add(self._list, *map(self._entry, weaknesses))
        if not weaknesses:
            add(self._list, label("Nothing stands out from your usual error rate.", "muted"))

    def _entry(self, weakness: Weakness) -> QLayout:
        drill = button("Drill this", lambda: self._context.practise.emit(weakness.plan))
        drill.setAccessibleName(f"Drill {weakness.title}")
        missed = f"{weakness.tally.errors} of your last {weakness.tally.attempts} missed"
        usual = f"against {percent(weakness.others.rate, 0)} elsewhere"
        return entry(weakness.title, f"{weakness.group} · {missed}, {usual}", drill)
