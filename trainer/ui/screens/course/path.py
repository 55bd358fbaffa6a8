"""A game's units in order, beside the chosen one and how well it is held."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from trainer.drills.contract import Game
from trainer.learning.events import UnitState
from trainer.practice.course.diagrams import diagram_of
from trainer.practice.course.standing import Hold, Standing, first_ahead, standings
from trainer.practice.course.units import PARTS, Unit, path_of
from trainer.ui.context import Context
from trainer.ui.figures.scene import SceneView
from trainer.ui.theme import colours
from trainer.ui.widgets.common import ENTER_KEYS, STRETCH, Card, button, column, is_plain, label, row
from trainer.ui.widgets.tabs import Tabs

GAMES = tuple(Game)
LIST_WIDTHS = 380, 520
SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_KEY = Qt.ItemDataRole.UserRole


class _UnitList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Units")
        self.setColumnCount(3)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setMinimumWidth(LIST_WIDTHS[0])
        self.setMaximumWidth(LIST_WIDTHS[1])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A list would take letters for a search, and keep them from the screen.
        if event.text() or event.key() in SIDEWAYS:
            event.ignore()
        else:
            super().keyPressEvent(event)


class PathView(QWidget):
    opened = Signal(object)
    drilled = Signal(object)
    marked = Signal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._standings: dict[str, Standing] = {}
        self._items: dict[str, QTreeWidgetItem] = {}
        self._chosen: dict[Game, str] = {}
        self.games = Tabs("Game", (game.value.capitalize() for game in GAMES))
        self.games.turn_by_keys_in(self)
        self.games.currentChanged.connect(self.refresh)
        self.units = _UnitList()
        self.units.currentItemChanged.connect(self._preview)
        self.units.itemDoubleClicked.connect(self._open)
        self.setFocusProxy(self.units)
        self._lead = label(kind="muted")
        self._title, self._blurb, self.held = label(kind="prompt"), label(), label(kind="muted")
        self._diagram = SceneView(context)
        self.skip_button = button("", self._skip, "quiet")
        actions = row(
            button("Lesson  (Enter)", self._open, "primary"),
            button("Problems  (P)", self._drill),
            STRETCH,
            self.skip_button,
        )
        preview = Card("", self._title, self._blurb, self._diagram, self.held, actions)
        both = row(spacing=16)
        both.addLayout(column(self.games, self.units), stretch=2)
        both.addWidget(preview, stretch=3)
        self.setLayout(
            column(column(label("Course", "title"), self._lead, spacing=4), both, spacing=14, margin=24)
        )

    @property
    def shown_game(self) -> Game:
        return GAMES[self.games.currentIndex()]

    @property
    def chosen(self) -> Standing:
        return self._standings[self._chosen[self.shown_game]]

    def choose(self, unit: Unit) -> None:
        self._chosen[unit.game] = unit.key
        self.games.setCurrentIndex(GAMES.index(unit.game))
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        games = self._context.settings.games
        self.games.setVisible(len(games) > 1)
        self.games.setEnabled(len(games) > 1)
        if self.shown_game not in games:
            self.games.setCurrentIndex(GAMES.index(games[0]))
        for index, game in enumerate(GAMES):
            self.games.setTabVisible(index, game in games)
        self.refresh()

    def refresh(self) -> None:
        game = self.shown_game
        path = standings(self._context.record, path_of(game))
        ahead, behind = first_ahead(path), sum(standing.is_behind for standing in path)
        self._lead.setText(
            f"Done or skipped: {behind} of {len(path)} units."
            if behind
            else "Each unit is a short lesson, a worked example and a few problems. Skip any that you know."
        )
        chosen = self._chosen.get(game) or (ahead or path[0].unit).key
        self._standings = {standing.unit.key: standing for standing in path}
        scrolled = self.units.verticalScrollBar().value()
        self.units.blockSignals(True)
        self.units.clear()
        self._items = {}
        for part, units in PARTS.items():
            if units[0].game is game:
                self._add_heading(part)
                for unit in units:
                    self._add_unit(self._standings[unit.key], is_next=unit is ahead)
        self.units.blockSignals(False)
        self.units.verticalScrollBar().setValue(scrolled)
        self.units.setCurrentItem(self._items[chosen])

    def _add_heading(self, part: str) -> None:
        heading = QTreeWidgetItem(self.units, [part])
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFirstColumnSpanned(True)
        heading.setForeground(0, QColor(colours().muted))
        font = self.units.font()
        font.setBold(True)
        heading.setFont(0, font)

    def _add_unit(self, standing: Standing, is_next: bool) -> None:
        unit, is_done = standing.unit, standing.is_behind and standing.state is not UnitState.SKIPPED
        number = "✓" if is_done else str(len(self._items) + 1)
        status = "Next" if is_next else "" if standing.label == Hold.NEW else standing.label
        self._items[unit.key] = item = QTreeWidgetItem(self.units, [number, unit.title, status])
        item.setData(0, _KEY, unit.key)
        item.setTextAlignment(0, Qt.AlignmentFlag.AlignCenter)
        item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        shades = {"Next": colours().accent, Hold.SHAKY: colours().warn, Hold.HELD: colours().good}
        item.setForeground(0, QColor(colours().muted))
        item.setForeground(2, QColor(shades.get(status, colours().muted)))

    def _preview(self, item: QTreeWidgetItem) -> None:
        self._chosen[self.shown_game] = item.data(0, _KEY)
        standing = self.chosen
        self._title.setText(standing.unit.title)
        self._blurb.setText(standing.unit.blurb)
        self._diagram.show_figure(diagram_of(standing.unit))
        self.held.setText(standing.words())
        self.skip_button.setText("Put back  (S)" if standing.state is UnitState.SKIPPED else "Skip  (S)")
        self.skip_button.setVisible(standing.state is not UnitState.FINISHED)

    def _open(self) -> None:
        self.opened.emit(self.chosen.unit)

    def _drill(self) -> None:
        self.drilled.emit(self.chosen.unit)

    def _skip(self) -> None:
        """Moves down the list, so that S again skips the next."""
        unit, state = self.chosen.unit, self.chosen.state
        if state is UnitState.SKIPPED:
            self.marked.emit(unit, UnitState.OPEN)
        else:
            if state is UnitState.OPEN:
                self.marked.emit(unit, UnitState.SKIPPED)
            path = path_of(unit.game)
            unit = path[min(path.index(unit) + 1, len(path) - 1)]
        self.choose(unit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions = {
            **dict.fromkeys(ENTER_KEYS, self._open),
            Qt.Key.Key_P: self._drill,
            Qt.Key.Key_S: self._skip,
        }
        if event.key() in SIDEWAYS:
            self.games.turn(SIDEWAYS[event.key()])
        elif is_plain(event) and (action := actions.get(Qt.Key(event.key()))):
            action()
        else:
            super().keyPressEvent(event)
