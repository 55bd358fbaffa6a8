"""The named weaknesses, each with a button that drills it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from trainer.drills.catalogue import listing_for
from trainer.english import count_of
from trainer.practice.progress.today import Weakness
from trainer.practice.session.plan import Plan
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
            add(self._list, label("None yet. The skills that you miss most are named here.", "muted"))

    def _entry(self, weakness: Weakness) -> QLayout:
        plan = Plan(drills=(weakness.drill,), skill=weakness.skill)
        drill = button("Drill this", lambda: self._context.practise.emit(plan))
        drill.setAccessibleName(f"Drill {weakness.title}")
        lately = "your only answer" if weakness.attempts == 1 else f"your last {weakness.attempts} answers"
        record = f"{count_of(weakness.errors, 'error')} in {lately}"
        return entry(weakness.title, f"{listing_for(weakness.drill).title} · {record}", drill)
