"""What the Position and Suit tabs share: a job in the worker, its explanation, and the buttons."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QElapsedTimer, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from trainer.drills.catalogue import drill_for
from trainer.drills.contract import Problem
from trainer.errors import InputError, SetupError
from trainer.explain.figures import Explanation
from trainer.ui.context import Context, sentence
from trainer.ui.figures.drawing import Look
from trainer.ui.figures.explanation import ExplanationView
from trainer.ui.figures.render import render_png
from trainer.ui.figures.scene import SceneView
from trainer.ui.widgets.common import (
    STRETCH,
    button,
    column,
    holder,
    label,
    restyle,
    row,
    say,
    scrolling,
)

T = TypeVar("T")

IMAGE_WIDTH = 1400
PATIENCE = 900
"""Seconds. A rollout takes minutes on a slow machine, and the player can always cancel."""


class Waiting(QWidget):
    """One job at a time in the worker, with the time it has taken and Cancel."""

    cancelled = Signal()
    failed = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._job: Future[Any] | None = None
        self.patience = PATIENCE
        self._doing = ""
        self._clock = QElapsedTimer()
        self._ticker = QTimer(self, interval=1000)
        self._ticker.timeout.connect(self._tick)
        self._text = label(kind="muted", wrap=False)
        self.cancel_button = button("Cancel", self._cancel, "quiet")
        bar = QProgressBar()
        bar.setRange(0, 0)
        bar.setAccessibleName("Analysis under way")
        self.setLayout(column(row(self._text, STRETCH, self.cancel_button), bar, spacing=2))
        self.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def run(self, doing: str, function: Callable[..., T], *given: Any, done: Callable[[T], object]) -> None:
        def finished(result: T) -> None:
            self.stop()
            done(result)

        self.stop()
        self._job = self._context.run(
            function, *given, done=finished, failed=self._fail, timeout=2 * PATIENCE
        )
        self._doing = doing
        self._clock.start()
        self._ticker.start()
        self.show()
        self._tick()

    def stop(self) -> None:
        if self._job:
            self._context.cancel(self._job)
        self._job = None
        self._ticker.stop()
        self.hide()

    def _tick(self) -> None:
        seconds = round(self._clock.elapsed() / 1000)
        self._text.setText(f"{self._doing}…" + (f" {seconds} s" if seconds else ""))
        if seconds > self.patience:
            self.stop()
            self.failed.emit(f"{self._doing} took more than {self.patience} seconds and was stopped.")

    def _cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _fail(self, error: Exception) -> None:
        self.stop()
        self.failed.emit(sentence(error))


class ResultPane(QWidget):
    card_wanted = Signal()

    def __init__(self, context: Context, scene: SceneView, copy: str, clipboard: Callable[[], str]) -> None:
        super().__init__()
        self._context = context
        self._scene = scene
        self._clipboard = clipboard
        self.headline = label(kind="prompt")
        self.remark = label(kind="muted")
        self.explanation = ExplanationView(context)
        self.explanation.scene_changed.connect(scene.show_figure)
        self.message = label()
        self.waiting = Waiting(context)
        self.waiting.failed.connect(self.complain)
        self.waiting.cancelled.connect(lambda: self.tell("Cancelled."))
        self.copy_button = button(copy, self._copy, "quiet")
        self.image_button = button("Save image", self._save_image, "quiet")
        self.card_button = button("Add to my cards", self.card_wanted.emit, "primary")
        body = column(self.headline, self.remark, self.explanation, STRETCH, spacing=8)
        body.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(holder(body))
        footer = row(self.copy_button, self.image_button, STRETCH, self.card_button, spacing=0)
        self.setLayout(column(self._scroll, self.waiting, self.message, footer))
        self.begin("")

    def begin(self, headline: str, remark: str = "", has_picture: bool = True) -> None:
        """Forget the last result, and stop any work on it."""
        self.waiting.stop()
        self.explanation.clear()
        say(self.headline, headline)
        restyle(self.remark, "muted")
        say(self.remark, remark)
        self.tell("")
        self.card_button.setEnabled(False)
        for tool in (self.copy_button, self.image_button):
            tool.setEnabled(has_picture)

    def present(self, headline: str, explanation: Explanation, may_add: bool) -> None:
        say(self.headline, headline)
        self.tell("")
        self.explanation.show_explanation(explanation)
        if explanation.scene:
            self._scene.show_figure(explanation.scene)
        self.card_button.setEnabled(may_add)
        self._scroll.verticalScrollBar().setValue(0)

    def refuse(self, cause: str) -> None:
        """In the place of a result."""
        restyle(self.remark, "error")
        say(self.remark, cause)

    def tell(self, text: str) -> None:
        restyle(self.message, "muted")
        say(self.message, text)

    def complain(self, text: str) -> None:
        restyle(self.message, "error")
        say(self.message, text)

    def add_card(self, problem: Problem, occasion: str = "") -> None:
        try:
            added = self._context.record.add_card(problem, occasion=occasion)
        except (InputError, SetupError) as error:
            self.complain(f"The card was not saved. {sentence(error)}")
            return
        caption = drill_for(problem.drill).caption(problem)
        name = f" as “{occasion}”" if occasion else ""
        self.tell(f"{f'Added to your cards{name}' if added else 'Already among your cards'}: {caption}.")
        if added:
            self._context.record_changed.emit()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._clipboard())
        self.tell("Copied to the clipboard.")

    def _save_image(self) -> None:
        figure = self._scene.figure
        name, _ = QFileDialog.getSaveFileName(self, "Save image", "diagram.png", "PNG image (*.png)")
        if not name or figure is None:
            return
        path = Path(name)
        # The dialog asked before replacing the name as typed, not that name with an ending.
        if not path.suffix and not path.with_suffix(".png").exists():
            path = path.with_suffix(".png")
        try:
            path.write_bytes(render_png(figure, IMAGE_WIDTH, Look.of(self._context.settings)))
        except OSError as error:
            self.complain(f"Cannot write {path}: {error.strerror}.")
        else:
            self.tell(f"Saved {path.name}.")
