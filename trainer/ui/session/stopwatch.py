"""The clock of a question that is asked against it."""

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtWidgets import QLabel

from trainer.english import count_of


class Stopwatch(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "muted")
        self._elapsed = QElapsedTimer()
        self._ticks = QTimer(self, interval=1000, timerType=Qt.TimerType.PreciseTimer)
        self._ticks.timeout.connect(lambda: self.setText(f"Time: {self._seconds()}"))
        self.hide()

    def start(self) -> None:
        self._elapsed.start()
        self._ticks.start()
        self.setText(f"Time: {self._seconds()}")
        self.show()

    def stop(self) -> None:
        """The time stays on show only if the clock was running."""
        self.setVisible(self._ticks.isActive())
        if self._ticks.isActive():
            self.setText(f"You took {self._seconds()}.")
        self._ticks.stop()

    def put_away(self) -> None:
        self._ticks.stop()
        self.hide()

    def _seconds(self) -> str:
        return count_of(round(self._elapsed.elapsed() / 1000), "second")
