"""A replay of any line on any layout, card by card, shown in the big pane."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.explain.figures import Replay, ReplayLayout, Table
from trainer.ui.context import Context
from trainer.ui.figures.column import ColumnView, EnterButton, Picker
from trainer.ui.figures.felt import SEAT_NAMES
from trainer.ui.figures.suit import face
from trainer.ui.figures.table import TableDrawing
from trainer.ui.widgets.common import column, label, row


def _summary(layout: ReplayLayout) -> str:
    tricks = " v ".join(str(sum(play.won)) for play in layout.plays)
    return f"{layout.label} · {layout.chance:.1%} · {tricks}"


class ReplayView(QWidget):
    scene_changed = Signal(object)

    def __init__(self, replay: Replay, context: Context) -> None:
        super().__init__()
        self._replay = replay
        self._context = context
        self._cards = 0
        self.lines = Picker("Line", replay.lines)
        self.layouts = Picker("Layout, West's cards first", map(_summary, replay.layouts))
        pickers = QGridLayout()
        for index, (name, picker) in enumerate((("Line", self.lines), ("Layout", self.layouts))):
            pickers.addWidget(label(name, "muted", wrap=False), index, 0)
            pickers.addWidget(picker, index, 1)
            picker.currentIndexChanged.connect(lambda: self._go_to(0))
        self.to_start = EnterButton("«", lambda: self._go_to(0), "Back to the start")
        self.back = EnterButton("‹ Back", lambda: self._go_to(self._cards - 1), "Take back a card")
        self.forward = EnterButton("Next card ›", lambda: self._go_to(self._cards + 1), "Play the next card")
        self.to_end = EnterButton("»", lambda: self._go_to(self._length), "Play to the end")
        steps = row(self.to_start, self.back, self.forward, self.to_end, spacing=6)
        steps.setStretch(2, 1)
        self.tricks = ColumnView("Tricks", lambda width: TableDrawing(self._table(), width))
        self.setLayout(column(pickers, steps, self.tricks))

    @property
    def _choice(self) -> tuple[int, int]:
        return self.lines.currentIndex(), self.layouts.currentIndex()

    @property
    def _length(self) -> int:
        line, layout = self._choice
        return sum(map(len, self._replay.layouts[layout].plays[line].tricks))

    def _go_to(self, cards: int) -> None:
        self._cards = max(0, min(cards, self._length))
        self.tricks.refresh()
        self.show_on_table()

    def show_on_table(self) -> None:
        self.scene_changed.emit(self._replay.after(self._cards, *self._choice))

    def _table(self) -> Table:
        """The whole play, with the trick that is on the table marked."""
        line, layout = self._choice
        play = self._replay.layouts[layout].plays[line]
        language = self._context.settings.language
        rows = []
        for number, (trick, won) in enumerate(zip(play.tricks, play.won, strict=True), 1):
            faces = {card.seat: face(card.rank, language) if card.rank else "–" for card in trick}
            faces[trick[0].seat] = f"› {faces[trick[0].seat]}"
            rows.append(
                (str(number), *(faces.get(seat, "") for seat in SEAT_NAMES), "won" if won else "lost")
            )
        on_table = len(self._replay.after(self._cards, line, layout).tricks) - 1
        results = zip(self._replay.lines, self._replay.layouts[layout].plays, strict=True)
        won_by = ", ".join(f"{name.lower()} {sum(each.won)}" for name, each in results)
        note = f"› marks the lead. Tricks won on this layout: {won_by}."
        return Table("", ("Trick", *SEAT_NAMES.values(), ""), tuple(rows), (on_table,), note)
