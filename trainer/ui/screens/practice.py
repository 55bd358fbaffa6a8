"""Practice: putting a session together."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QWidget

from trainer.backgammon.position import LONGEST_MATCH
from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.practice.progress.leaks import in_words
from trainer.practice.session.plan import Mode, Plan
from trainer.ui.context import Context
from trainer.ui.match.invitation import MatchInvitation
from trainer.ui.screens.lobby import Lobby
from trainer.ui.widgets.common import STRETCH, Card, NumberBox, chooser, column, label, page, row
from trainer.ui.widgets.games import OnlyFor

LEVELS = (("Follow my results", None), ("1: clear", 1), ("2: closer", 2), ("3: closest", 3))
AWAY_SCORES = (("Any", None), *((f"{away}-away", away) for away in range(2, LONGEST_MATCH + 1)))
QUESTIONS = (("The whole decision", None), ("Only the double", "double"), ("Only the take", "take"))
STAKES = (("Match play", None), ("Money play", "money"))
KINDS = ((Game.BACKGAMMON, "position_type", "Position type"), (Game.BRIDGE, "motif", "Suit motif"))
DRILLS_IN_A_COLUMN = 6


class PracticeLobby(Lobby):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.source = chooser("Problems", (("Fresh problems", Mode.PRACTICE), ("My mistakes", Mode.MISTAKES)))
        self.length = NumberBox("Length", 1, 500)
        self.unit = chooser("Length in", (("problems", "problems"), ("minutes", "minutes")))
        self.level = chooser("Level", LEVELS)
        self.away = chooser("Your away score", AWAY_SCORES)
        self.opponent_away = chooser("The opponent's away score", AWAY_SCORES)
        self.focus = {tag: chooser(name, (("Any", None), *_values_of(tag))) for _, tag, name in KINDS}
        self.ask = self.focus["ask"] = chooser("Cube question", QUESTIONS)
        self.stakes = self.focus["stakes"] = chooser("Played for", STAKES)
        self.ask.currentIndexChanged.connect(self._tick_drill_that_asks)
        self.drills = {drill: QCheckBox(drill.title) for drill in CATALOGUE.values()}
        self._usual_length = 0
        for drill, box in self.drills.items():
            box.setAccessibleDescription(drill.blurb)
            box.installEventFilter(self)
            if "ask" in drill.focus_options:
                box.clicked.connect(self._ask_the_whole_decision)
        self.blurb = label("Point at a drill to see what it asks.", "muted")
        for control in (self.source, self.stakes, self.away, self.opponent_away):
            control.currentIndexChanged.connect(self._match_controls)
        lead = label("Tick the drills that you want. With none ticked, you get your daily mix.", "muted")
        heading = row(column(label("Practice", "title"), lead, spacing=4))
        heading.setStretch(0, 1)
        heading.addWidget(self.start_button)
        lists = row(*map(self._drill_list, Game), spacing=16)
        self.cube_match = MatchInvitation(context)
        invitation = OnlyFor(context, Game.BACKGAMMON, self.cube_match)
        parts = heading, invitation, column(lists, self.blurb), Card("", self._options())
        self.setLayout(column(page(*parts)))

    def _drill_list(self, game: Game) -> QWidget:
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, box in enumerate(box for drill, box in self.drills.items() if drill.game is game):
            grid.addWidget(box, place % DRILLS_IN_A_COLUMN, place // DRILLS_IN_A_COLUMN)
        return OnlyFor(self.context, game, Card(game.value.capitalize(), grid, STRETCH))

    def _options(self) -> QLayout:
        common = _fields(
            ("Problems", row(self.source)),
            ("Length", row(self.length, self.unit, spacing=6)),
            ("Level", row(self.level)),
        )
        cube = _fields(
            ("Cube question", row(self.ask)),
            ("Played for", row(self.stakes)),
            ("Score: you, opponent", row(self.away, self.opponent_away, spacing=6)),
        )
        kinds = (
            OnlyFor(self.context, game, label(name, "muted"), self.focus[tag]) for game, tag, name in KINDS
        )
        return column(
            common, OnlyFor(self.context, Game.BACKGAMMON, cube), row(*kinds, spacing=16), spacing=16
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn) and isinstance(watched, QCheckBox):
            self.blurb.setText(watched.accessibleDescription())
        return False

    def refresh(self) -> None:
        if self._usual_length != self.context.settings.session_length:
            self._usual_length = self.context.settings.session_length
            self.length.setValue(self._usual_length)

    def _match_controls(self) -> None:
        for control in (self.level, self.away, self.opponent_away, *self.focus.values()):
            control.setEnabled(self.source.currentData() is Mode.PRACTICE)
        for control in (self.away, self.opponent_away) if self.stakes.currentData() else ():
            control.setEnabled(False)
        # A score has two halves: choosing one brings the other along, and so does "Any".
        changed = self.sender()
        if changed in (self.away, self.opponent_away) and isinstance(changed, QComboBox):
            other = self.opponent_away if changed is self.away else self.away
            if (changed.currentData() is None) != (other.currentData() is None):
                other.setCurrentIndex(changed.currentIndex())

    def _tick_drill_that_asks(self) -> None:
        if asked := self.ask.currentData():
            for drill, box in self.drills.items():
                if drill.game is Game.BACKGAMMON:
                    box.setChecked(drill.can_aim_at("ask", asked))

    def _ask_the_whole_decision(self) -> None:
        self.ask.setCurrentIndex(0)

    def plan(self) -> Plan:
        mode, timed = self.source.currentData(), self.unit.currentData() == "minutes"
        mistakes = mode is Mode.MISTAKES
        focus = {} if mistakes else self._focus()
        return Plan(
            problems=None if timed else self.length.value(),
            minutes=self.length.value() if timed else None,
            drills=tuple(drill.key for drill, box in self.drills.items() if self._is_ticked(box)),
            level=None if mistakes else self.level.currentData(),
            focus=focus,
            mode=mode,
        )

    def _is_ticked(self, box: QCheckBox) -> bool:
        return box.isChecked() and box.isVisibleTo(self)

    def _is_chosen(self, control: QComboBox) -> bool:
        return bool(control.currentData()) and control.isEnabled() and control.isVisibleTo(self)

    def _focus(self) -> dict[str, str]:
        focus = {tag: each.currentData() for tag, each in self.focus.items() if self._is_chosen(each)}
        if self._is_chosen(self.away):
            focus["score"] = f"{self.away.currentData()}-{self.opponent_away.currentData()}"
        return focus


def _fields(*fields: tuple[str, QLayout]) -> QLayout:
    line = row(spacing=16)
    for name, controls in fields:
        line.addLayout(column(label(name, "muted"), controls, spacing=4), stretch=1)
    return line


def _values_of(tag: str) -> list[tuple[str, str]]:
    values = dict.fromkeys(
        value for drill in CATALOGUE.values() for value in drill.focus_options.get(tag, ())
    )
    return [(in_words(value), value) for value in values]
