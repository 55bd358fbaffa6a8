"""The switches for backgammon and bridge."""

from PySide6.QtWidgets import QCheckBox, QWidget

from trainer.drills.contract import Game
from trainer.ui.context import Context
from trainer.ui.widgets.common import STRETCH, row


class GameSwitches(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.switches = {game: QCheckBox(game.value.capitalize()) for game in Game}
        for game, switch in self.switches.items():
            switch.clicked.connect(lambda on, game=game: self._switch(game, on))
        self.setLayout(row(*self.switches.values(), STRETCH, spacing=22))
        context.settings_changed.connect(self._show_settings)
        self._show_settings()

    def _switch(self, game: Game, on: bool) -> None:
        # One game always stays on: switching the last one off switches to the other.
        others = {} if on else {other.value: True for other in Game if other is not game}
        self._context.change_settings(**{game.value: on}, **others)

    def _show_settings(self) -> None:
        for game, switch in self.switches.items():
            switch.setChecked(getattr(self._context.settings, game.value))
