"""The switches for the match lengths that the player plays."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from trainer.drills.cube.situations import MATCH_LENGTHS
from trainer.ui.context import Context

COLUMNS = 4


class MatchLengthSwitches(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.switches = {length: QCheckBox(str(length)) for length in MATCH_LENGTHS if length % 2}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (length, switch) in enumerate(self.switches.items()):
            switch.setAccessibleName(f"Matches to {length} points")
            switch.clicked.connect(self._save)
            grid.addWidget(switch, *divmod(place, COLUMNS))
        context.settings_changed.connect(self._show_settings)
        self._show_settings()

    def _save(self) -> None:
        ticked = tuple(length for length, switch in self.switches.items() if switch.isChecked())
        self._context.change_settings(match_lengths=ticked)

    def _show_settings(self) -> None:
        for length, switch in self.switches.items():
            switch.setChecked(length in self._context.settings.match_lengths)
