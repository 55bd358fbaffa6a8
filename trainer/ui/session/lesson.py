"""The lesson of a family of drills: offered the first time, and always one key away."""

from PySide6.QtWidgets import QFrame

from trainer.folders import resource
from trainer.ui.context import Context
from trainer.ui.widgets.common import STRETCH, button, label, row
from trainer.ui.widgets.reader import Reader


class LessonOffer(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._lesson = ""
        self.setProperty("kind", "offer")
        offer = row(
            label("New to this?", wrap=False), button("Read a short lesson (L)", self.open, "quiet"), STRETCH
        )
        offer.setContentsMargins(12, 4, 6, 4)
        self.setLayout(offer)

    def offer(self, lesson: str) -> None:
        self._lesson = lesson
        self.setVisible(lesson not in self._context.settings.lessons_seen)

    def dismiss(self) -> None:
        seen = self._context.settings.lessons_seen
        if self._lesson not in seen:
            self._context.change_settings(lessons_seen=(*seen, self._lesson))
        self.hide()

    def open(self) -> None:

        if not self._lesson:
            return
        self.dismiss()
        text = resource("lessons", f"{self._lesson}.md").read_text(encoding="utf-8")
        Reader(self.window(), "Lesson", text).open()
