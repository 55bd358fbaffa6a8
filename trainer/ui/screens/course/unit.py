"""A unit before its problems: the lesson, and then a worked example."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.drills.catalogue import drill_for
from trainer.drills.contract import Preferences
from trainer.practice.course.diagrams import diagram_of
from trainer.practice.course.problems import SOLVERS, example_of, question_of
from trainer.practice.course.units import Unit, path_of
from trainer.ui.context import Context
from trainer.ui.figures.explanation import ExplanationView
from trainer.ui.figures.scene import SceneView
from trainer.ui.session.problem_view import SECTION_KEYS
from trainer.ui.widgets.common import (
    ENTER_KEYS,
    SCROLL_KEYS,
    STRETCH,
    add,
    button,
    clear,
    column,
    holder,
    is_plain,
    label,
    row,
    scroll_by_key,
    scrolling,
)
from trainer.ui.widgets.reader import MarkdownView
from trainer.ui.widgets.side_by_side import SideBySide


class UnitView(QWidget):
    closed = Signal()
    drilled = Signal(object)
    skipped = Signal(object)
    unit: Unit

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Unit")
        self.scene = SceneView(context)
        self.place, self.title = label(kind="muted"), label(kind="prompt")
        self.lesson = MarkdownView("Lesson")
        self.lesson.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._question = column()
        self.answer = label(kind="heading")
        self.explanation = ExplanationView(context)
        self.explanation.scene_changed.connect(self.scene.show_figure)
        body = column(self._question, self.answer, self.explanation, STRETCH)
        body.setContentsMargins(0, 0, 6, 0)
        self._example = scrolling(holder(body))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.lesson)
        self._pages.addWidget(self._example)
        self.next_button = button("", self._go_on, "primary")
        back, skip = button("Back", self._go_back, "quiet"), button("Skip this unit", self._skip, "quiet")
        for each, key in ((back, "Esc"), (skip, "S"), (self.next_button, "Space")):
            each.setToolTip(key)
        footer = row(back, skip, STRETCH, self.next_button, spacing=0)
        panel = column(column(self.place, self.title, spacing=2), self._pages, footer)
        self.setLayout(column(SideBySide(self.scene, panel), margin=16))

    @property
    def shows_lesson(self) -> bool:
        return self._pages.currentWidget() is self.lesson

    def show_unit(self, unit: Unit) -> None:
        self.unit = unit
        self.title.setText(unit.title)
        self.explanation.clear()
        self.lesson.show_text(unit.lesson)
        self.scene.show_figure(diagram_of(unit))
        self._turn_to(self.lesson, "Lesson", "Worked example")

    def show_example(self) -> None:
        problem = example_of(self.unit)
        drill = drill_for(problem.drill)
        problem = drill.tailor(problem, Preferences(language=self._context.settings.language))
        questions, answer, explanation = drill.solution(problem, SOLVERS)
        question = question_of(problem, questions)
        clear(self._question)
        add(self._question, *([label(question.story)] if question.story else ()))
        add(self._question, label(question.prompt, "strong"))
        self.answer.setText(answer)
        self.scene.show_figure(explanation.scene or question.scene)
        self.explanation.show_explanation(explanation)
        self._example.verticalScrollBar().setValue(0)
        self._turn_to(self._example, "Worked example", "Try the problems")

    def _turn_to(self, page: QWidget, name: str, onward: str) -> None:
        path = path_of(self.unit.game)
        self.place.setText(f"Unit {path.index(self.unit) + 1} of {len(path)} · {name}")
        self.next_button.setText(onward)
        self._pages.setCurrentWidget(page)
        self.setFocus()

    def _go_on(self) -> None:
        if self.shows_lesson:
            self.show_example()
        else:
            self._drill()

    def _go_back(self) -> None:
        if self.shows_lesson:
            self.closed.emit()
        else:
            self.show_unit(self.unit)

    def _drill(self) -> None:
        self.drilled.emit(self.unit)

    def _skip(self) -> None:
        self.skipped.emit(self.unit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions: dict[int, Callable[[], None]] = {
            **dict.fromkeys((Qt.Key.Key_Space, *ENTER_KEYS), self._go_on),
            Qt.Key.Key_Escape: self._go_back,
            Qt.Key.Key_P: self._drill,
            Qt.Key.Key_S: self._skip,
        }
        if event.key() in SCROLL_KEYS:
            scroll_by_key(self.lesson if self.shows_lesson else self._example, event)
        elif event.key() in SECTION_KEYS and not self.shows_lesson:
            self.explanation.next_section(SECTION_KEYS[event.key()])
        elif is_plain(event) and event.key() in actions:
            actions[event.key()]()
        else:
            super().keyPressEvent(event)
