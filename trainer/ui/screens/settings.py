"""Settings. Each change is saved at once."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from trainer import __version__
from trainer.bridge.suits.holding import local_ranks
from trainer.drills.catalogue import CATALOGUE, listing_for
from trainer.drills.contract import Game
from trainer.english import count_of
from trainer.errors import SetupError
from trainer.learning.events import HIGHEST_RETENTION, LOWEST_RETENTION
from trainer.practice.settings import SIZES
from trainer.ui.context import Context
from trainer.ui.screens.record_panel import RecordPanel
from trainer.ui.widgets.common import Card, NumberBox, chooser, column, entry, label, page, say
from trainer.ui.widgets.games import GameSwitches, OnlyFor
from trainer.ui.widgets.match_lengths import MatchLengthSwitches

THEMES = (("Follow the system", "system"), ("Light", "light"), ("Dark", "dark"))
DIRECTIONS = (("Home on the right", False), ("Home on the left", True))
LANGUAGES = {"en": "English", "de": "German", "fr": "French", "nl": "Dutch", "da": "Danish"}
CONTROL_WIDTH = 240


class SettingsScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.controls: dict[str, QWidget] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.suspension = Suspension(context)
        backgammon = OnlyFor(context, Game.BACKGAMMON, self._backgammon())
        bridge = OnlyFor(context, Game.BRIDGE, self._bridge())
        cards = self._general(), backgammon, bridge, self.suspension, RecordPanel(context)
        version = label(f"Cube & Suit Trainer {__version__}", "small")
        self.setLayout(column(page(label("Settings", "title"), *cards, version)))

    def _general(self) -> Card:
        self.retention = _spin(
            round(100 * LOWEST_RETENTION), round(100 * HIGHEST_RETENTION), self._set_retention
        )
        self.retention.setSuffix("%")
        sizes = ((f"{size}%" if size else "Fit the screen", size) for size in SIZES)
        return _card(
            "General",
            ("Games", "A game that is off stays out of your way.", GameSwitches(self._context)),
            ("Theme", "", self._choice("theme", THEMES)),
            ("Size of text", "From the next start.", self._choice("size", sizes)),
            ("Session length", "Problems in the daily session.", self._number("session_length", 1, 500)),
            (
                "New skills and cards a day",
                "Each one brings reviews later.",
                self._number("new_per_day", 0, 100),
            ),
            ("Desired retention", "Higher means shorter intervals and more reviews.", self.retention),
        )

    def _backgammon(self) -> Card:
        self.names = QLineEdit()
        self._listed: tuple[str, ...] = ()
        self.names.editingFinished.connect(self._set_names)
        return _card(
            "Backgammon",
            (
                "Match lengths you play",
                "Cube problems come at the scores of these matches. With none ticked, mostly 3- to 5-away.",
                MatchLengthSwitches(self._context),
            ),
            (
                "Position or score?",
                "Estimate wins and gammons before a cube decision, and learn which of the two misled you.",
                self._switch("estimate_first", "Estimate first"),
            ),
            ("Board direction", "", self._choice("mirrored", DIRECTIONS)),
            ("Pip counts", "Hide them to practise counting.", self._switch("show_pips", "Show pip counts")),
            ("Your names", "As in the matches that you import. Separate them with semicolons.", self.names),
        )

    def _bridge(self) -> Card:
        letters = ((f"{name}: {local_ranks('AKQJ', code)}", code) for code, name in LANGUAGES.items())
        return _card(
            "Bridge",
            ("Honour letters", "On the cards, and in holdings you type.", self._choice("language", letters)),
        )

    def _number(self, name: str, lowest: int, highest: int) -> QWidget:
        spin = _spin(lowest, highest, lambda value: self._change(name, value))
        spin.setValue(getattr(self._context.settings, name))
        return self.controls.setdefault(name, spin)

    def _switch(self, name: str, text: str) -> QWidget:
        box = QCheckBox(text)
        box.setChecked(getattr(self._context.settings, name))
        box.toggled.connect(lambda on: self._change(name, on))
        return self.controls.setdefault(name, box)

    def _choice(self, name: str, options: Iterable[tuple[str, object]]) -> QWidget:
        box = chooser(name, options, getattr(self._context.settings, name))
        box.currentIndexChanged.connect(lambda: self._change(name, box.currentData()))
        return self.controls.setdefault(name, box)

    def _change(self, name: str, value: object) -> None:
        if getattr(self._context.settings, name) != value:
            self._context.change_settings(**{name: value})

    def _set_names(self) -> None:
        """Only the player's edits are applied: a command may have added a name since the field was filled."""
        typed = tuple(filter(None, map(str.strip, self.names.text().split(";"))))
        known = self._context.settings.player_names
        self._change("player_names", (*typed, *(name for name in known if name not in self._listed + typed)))
        self._list_names()

    def _list_names(self) -> None:
        self._listed = self._context.settings.player_names
        self.names.setText("; ".join(self._listed))
        self.names.setCursorPosition(0)

    def _set_retention(self, percent: int) -> None:
        if percent != round(self._context.record.retention * 100):
            _write(self._context, lambda: self._context.record.set_retention(percent / 100))

    def showEvent(self, event: QShowEvent) -> None:
        # An import or a restore may have changed these.
        self._list_names()
        self.retention.setValue(round(self._context.record.retention * 100))
        self.suspension.list_drills()


class Suspension(Card):
    def __init__(self, context: Context) -> None:
        super().__init__("Skills")
        self._context = context
        self.drill: QComboBox = chooser("Drill", ())
        self.drill.setFixedWidth(CONTROL_WIDTH)
        self.drill.currentIndexChanged.connect(self._list_skills)
        self.skills = QListWidget()
        self.skills.setAccessibleName("Skills in practice")
        self.skills.setFixedHeight(220)
        self.skills.itemChanged.connect(self._suspend)
        self._count = label(kind="small")
        self.body.addLayout(entry("Suspend a skill", "Untick what you do not want to be asked.", self.drill))
        self.body.addWidget(self.skills)
        self.body.addWidget(self._count)
        context.settings_changed.connect(self.list_drills)

    def list_drills(self) -> None:
        chosen = self.drill.currentData()
        with QSignalBlocker(self.drill):
            self.drill.clear()
            for drill in CATALOGUE.values():
                if drill.game in self._context.settings.games:
                    self.drill.addItem(drill.title, drill.key)
            self.drill.setCurrentIndex(max(0, self.drill.findData(chosen)))
        self._list_skills()

    def _list_skills(self) -> None:
        drill, suspended = listing_for(self.drill.currentData()), self._context.record.suspended()
        self.skills.clear()
        for skill in drill.skills:
            item = QListWidgetItem(skill.title)
            item.setData(Qt.ItemDataRole.UserRole, skill.key)
            off = (drill.key, skill.key) in suspended
            item.setCheckState(Qt.CheckState.Unchecked if off else Qt.CheckState.Checked)
            self.skills.addItem(item)
        self._count_suspended()

    def _suspend(self, item: QListWidgetItem) -> None:
        skill, off = item.data(Qt.ItemDataRole.UserRole), item.checkState() == Qt.CheckState.Unchecked
        _write(self._context, lambda: self._context.record.suspend(self.drill.currentData(), skill, off))
        self._count_suspended()

    def _count_suspended(self) -> None:
        count = len(self._context.record.suspended())
        say(self._count, f"{count_of(count, 'skill')} suspended in all." if count else "")


def _write(context: Context, change: Callable[[], object]) -> None:
    try:
        change()
    except SetupError as error:
        context.report(error)
    else:
        context.record_changed.emit()


def _spin(lowest: int, highest: int, changed: Callable[[int], None]) -> NumberBox:
    """Its card names it."""
    spin = NumberBox("", lowest, highest)
    spin.setKeyboardTracking(False)
    spin.valueChanged.connect(changed)
    return spin


def _card(title: str, *settings: tuple[str, str, QWidget]) -> Card:
    card = Card(title)
    card.body.setSpacing(14)
    for name, meaning, control in settings:
        control.setAccessibleName(name)
        control.setFixedWidth(CONTROL_WIDTH)
        card.body.addLayout(entry(name, meaning, control))
    return card
