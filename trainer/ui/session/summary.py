"""How a session went, with its mistakes to reopen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from trainer.english import count_of, day_text
from trainer.practice.session.summary import Summary
from trainer.ui.context import Context
from trainer.ui.session.verdict import LOOKS
from trainer.ui.widgets.common import ENTER_KEYS, STRETCH, Card, button, column, entry, label, page, row
from trainer.ui.widgets.stat import stat


class SummaryView(QWidget):
    again = Signal()
    done = Signal()

    def __init__(
        self,
        pane: QWidget,
        context: Context,
        summary: Summary,
        title: str = "Session complete",
        onward: str = "Another session",
        buttons: Sequence[QWidget] = (),
        cards: Sequence[Card] = (),
    ) -> None:
        super().__init__(pane)
        self._context = context
        self.summary = summary
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        minutes, seconds = divmod(round(summary.seconds), 60)
        stats = [
            stat(f"{summary.answered - summary.errors} of {summary.answered}", "right or close"),
            stat(f"{minutes}:{seconds:02}", "thinking time"),
        ]
        if summary.cube_decisions:
            stats.append(
                stat(f"{summary.equity_lost / summary.cube_decisions:.3f}", "equity lost per cube decision")
            )
        self.again_button = button(onward, self.again.emit, "primary")
        self.done_button = button("Done", self.done.emit)
        actions = row(
            self.again_button,
            *buttons,
            self.done_button,
            label("Enter goes on; Esc ends", "small", wrap=False),
            STRETCH,
        )
        mistakes = Card(count_of(len(summary.mistakes), "mistake") if summary.mistakes else "No mistakes")
        self.setLayout(column(page(label(title, "title"), Card("", row(*stats)), *cards, actions, mistakes)))
        # Filled last: Qt styles a widget again each time that one of its ancestors gets a parent.
        self._list_mistakes(mistakes)

    def _list_mistakes(self, card: Card) -> None:
        mistakes = self.summary.mistakes
        if not mistakes:
            card.body.addWidget(label("Well played. The problems get closer as you get them right.", "muted"))
            return
        card.body.addWidget(label("Each comes back later.", "muted"))
        self.print_button = button("Print as a worksheet…", self._print_mistakes)
        card.body.addLayout(row(self.print_button, STRETCH))
        for mistake in mistakes:
            verdict = LOOKS[mistake.verdict][0]
            detail = f"{verdict}: {mistake.headline}"
            card.body.addLayout(self._mistake(mistake.attempt_id, mistake.heading, detail))

    def _print_mistakes(self) -> None:
        from trainer.ui.worksheet.printing import print_stored

        attempts = (self._context.record.attempt(mistake.attempt_id) for mistake in self.summary.mistakes)
        # A retry that was missed too is the same problem.
        problems = {attempt.fingerprint: attempt.problem for attempt in attempts}
        print_stored(
            self, self._context, f"Mistakes of {day_text(self._context.record.day)}", [*problems.values()]
        )

    def _mistake(self, attempt_id: str, heading: str, detail: str) -> QLayout:
        review = button("Review", lambda: self._context.reopen.emit(attempt_id))
        review.setAccessibleName(f"Review {heading}")
        return entry(heading, detail, review)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self.again.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        else:
            super().keyPressEvent(event)
