"""The course's lessons for a drill: offered the first time, and always one key away."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from trainer.drills.catalogue import listing_for
from trainer.ui.context import Context
from trainer.ui.widgets.common import (
    STRETCH,
    button,
    label,
    row,
)

SAVING_DELAY_MS = 200


class LessonOffer(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._drill = self._skill = ""
        self._dismissed: set[str] = set()
        self._saving = QTimer(self, singleShot=True, interval=SAVING_DELAY_MS)
        self._saving.timeout.connect(self._remember)
        context.closing.connect(self._remember_now)
        self.unit = ""
        """The key of the course's unit, while its problems are asked."""
        self.setProperty("kind", "offer")
        offer = row(
            label("New to this?", wrap=False), button("Read a short lesson (L)", self.open, "quiet"), STRETCH
        )
        offer.setContentsMargins(12, 4, 6, 4)
        self.setLayout(offer)

    def offer(self, drill: str, skill: str) -> None:
        """Give no skill before the answer: the title of its lesson would be a hint."""
        self._drill, self._skill = drill, skill
        seen = {*self._context.settings.lessons_seen, *self._dismissed}
        self.setVisible(not self.unit and listing_for(drill).lesson not in seen)

    def dismiss(self) -> None:
        self.hide()
        self._dismissed.add(listing_for(self._drill).lesson)
        # Saving waits for the disk, and a verdict is about to be painted.
        self._saving.start()

    def _remember(self) -> None:
        seen = self._context.settings.lessons_seen
        if new := sorted(self._dismissed.difference(seen)):
            self._context.change_settings(lessons_seen=(*seen, *new))

    def _remember_now(self) -> None:
        """The record is about to close."""
        if self._saving.isActive():
            self._saving.stop()
            self._remember()

    def open(self) -> None:
        # They bring in the course and its diagrams, which the first problem need not wait for.
        from trainer.practice.course.units import UNITS, lessons_of, teaching
        from trainer.ui.session.lesson_reader import LessonReader

        if not self._drill:
            return
        self.dismiss()
        first = UNITS[self.unit] if self.unit else teaching(self._drill, self._skill)
        units = list(dict.fromkeys((*lessons_of(self._drill), first)))
        LessonReader(self.window(), self._context, units, first).open()
