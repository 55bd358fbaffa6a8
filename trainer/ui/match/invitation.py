"""The card on Practice that starts a cube match."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox

from trainer.practice.own_games.match_list import unfinished_match
from trainer.practice.session.plan import MatchPlan
from trainer.practice.settings import CUBE_MATCH_LENGTHS
from trainer.ui.context import Context
from trainer.ui.widgets.common import STRETCH, Card, button, chooser, label, row

WORDS = "The engine moves both sides' checkers, and you handle the cube. Nobody tells you when it is close."
CHOICES: dict[str, tuple[str, list[tuple[str, object]]]] = {
    "cube_match_length": ("Length", [(f"{length} points", length) for length in CUBE_MATCH_LENGTHS]),
    "cube_match_feedback": ("Feedback", [("Stop at each error", "errors"), ("Report at the end", "end")]),
    "cube_match_pace": ("Pace", [("Relaxed", "relaxed"), ("Brisk", "brisk"), ("Fast", "fast")]),
}


class MatchInvitation(Card):
    def __init__(self, context: Context) -> None:
        self._context = context
        self.choosers = {setting: self._chooser(setting) for setting in CHOICES}
        self.play = button(
            "Play a match", lambda: context.play_match.emit(MatchPlan(context.settings.cube_match_length))
        )
        self.resume = button("Resume", lambda: context.play_match.emit(MatchPlan()))
        controls = row(*self.choosers.values(), STRETCH, self.resume, self.play, spacing=8)
        super().__init__("Cube match", label(WORDS, "muted"), controls)

    def showEvent(self, event: QShowEvent) -> None:
        unfinished = unfinished_match(self._context.record.log.database)
        self.resume.setVisible(unfinished is not None)
        if unfinished:
            self.resume.setText(f"Resume at {unfinished.score}")

    def _chooser(self, setting: str) -> QComboBox:
        name, options = CHOICES[setting]
        made = chooser(name, options, getattr(self._context.settings, setting))
        made.setToolTip(name)
        made.currentIndexChanged.connect(
            lambda: self._context.change_settings(**{setting: made.currentData()})
        )
        return made
