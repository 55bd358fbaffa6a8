"""The switches for backgammon and bridge, and the parts of a screen that follow them."""

from PySide6.QtWidgets import QCheckBox, QWidget

from trainer.drills.contract import Game
from trainer.ui.context import Context
from trainer.ui.widgets.common import STRETCH, Part, column, row


class OnlyFor(QWidget):
    """Parts that are there only while their game is switched on."""

    def __init__(self, context: Context, game: Game, *parts: Part) -> None:
        super().__init__()
        self._context, self._game = context, game
        self.setLayout(column(*parts, spacing=4))
        context.settings_changed.connect(self._follow_settings)
        # Showing it before it has a parent would open it as a window.
        if game not in context.settings.games:
            self.hide()

    def _follow_settings(self) -> None:
        self.setVisible(self._game in self._context.settings.games)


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
