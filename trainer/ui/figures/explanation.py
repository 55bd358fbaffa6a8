"""An explanation: the reason first, then a tab for each section, built when it is first opened."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.explain.figures import BoardDiagram, Explanation, Figure, Overlay, Section
from trainer.ui.context import Context
from trainer.ui.figures.board_notes import OverlayPicker
from trainer.ui.figures.replay import ReplayView
from trainer.ui.figures.score_map import ScoreMapView
from trainer.ui.figures.views import view_for
from trainer.ui.theme import BODY_PIXELS, font
from trainer.ui.widgets.common import STRETCH, clear, column, holder, label, say
from trainer.ui.widgets.tabs import Tabs

NOTHING = Explanation("")
TAB_SIZES = ((BODY_PIXELS, 10), (13, 6), (12, 4))
"""The size of the type and the padding, from roomy to tight."""


class _SectionTabs(Tabs):
    def __init__(self) -> None:
        super().__init__("Parts of the explanation")
        self.setElideMode(Qt.TextElideMode.ElideRight)

    def fit(self, width: int) -> None:
        """Tighten the tabs before any title has to be cut short."""
        titles = "".join(self.tabText(index) for index in range(self.count()))
        fitting = (
            (pixels, padding)
            for pixels, padding in TAB_SIZES
            if QFontMetrics(font(pixels)).horizontalAdvance(titles) + self.count() * (2 * padding + 2)
            <= width
        )
        sheet = "QTabBar {{ font-size: {}px; }} QTabBar::tab {{ padding: 7px {}px; }}"
        wanted = sheet.format(*next(fitting, TAB_SIZES[-1]))
        if wanted != self.styleSheet():
            self.setStyleSheet(wanted)


class ExplanationView(QWidget):
    scene_changed = Signal(object)
    """A figure for the big pane: another score, a step of a replay, or the explanation's own again."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._pages: dict[int, QWidget] = {}
        self._scene_replaced = False
        self.explanation = NOTHING
        self.reason = label()
        self.tabs = _SectionTabs()
        self.tabs.currentChanged.connect(self._turn_to)
        self._stack = column()
        self.setAccessibleName("Explanation")
        self.setLayout(column(self.reason, self.tabs, self._stack, STRETCH, spacing=12))
        self.clear()

    def show_explanation(self, explanation: Explanation) -> None:
        # Hiding a page is what cancels its pending analyses.
        clear(self._stack)
        self._pages.clear()
        self._scene_replaced = False
        self.explanation = explanation
        say(self.reason, explanation.reason)
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for section in explanation.sections:
            self.tabs.addTab(section.title.replace("&", "&&"))
        self.tabs.blockSignals(False)
        self.tabs.fit(self.width())
        self.tabs.setVisible(len(explanation.sections) > 1)
        if explanation.sections:
            self._open(0)

    def clear(self) -> None:
        self.show_explanation(NOTHING)

    def next_section(self, step: int = 1) -> None:
        self.tabs.turn(step)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tabs.fit(self.width())

    def _turn_to(self, index: int) -> None:
        self._open(index)
        if replay := self._pages[index].findChild(ReplayView):
            replay.show_on_table()

    def _open(self, index: int) -> None:
        for page in self._pages.values():
            page.hide()
        if index not in self._pages:
            self._pages[index] = self._build(self.explanation.sections[index])
            self._stack.addWidget(self._pages[index])
            # Or it would first be laid out at Qt's default width.
            self._pages[index].resize(self.width(), 0)
        self._pages[index].show()
        # The other tabs speak of the real position, so the big pane goes back to it.
        if self._scene_replaced and self.explanation.scene:
            self._scene_replaced = False
            self.scene_changed.emit(self.explanation.scene)

    def _build(self, section: Section) -> QWidget:
        views = [view_for(figure, self._context) for figure in section.figures]
        for view in views:
            if isinstance(view, ScoreMapView | ReplayView):
                view.scene_changed.connect(self._replace_scene)
            elif isinstance(view, OverlayPicker):
                view.overlay_chosen.connect(self._draw_over)
        return holder(column(*views, spacing=16))

    def _draw_over(self, overlay: Overlay | None) -> None:
        if isinstance(scene := self.explanation.scene, BoardDiagram):
            self._scene_replaced = True
            self.scene_changed.emit(replace(scene, overlay=overlay or scene.overlay))

    def _replace_scene(self, figure: Figure) -> None:
        scene = self.explanation.scene
        if isinstance(figure, BoardDiagram) and isinstance(scene, BoardDiagram):
            offered = not figure.player_on_roll and figure.position.has_decision
            figure = replace(figure, colours_swapped=scene.colours_swapped, cube_offered=offered)
        self._scene_replaced = True
        self.scene_changed.emit(figure)
