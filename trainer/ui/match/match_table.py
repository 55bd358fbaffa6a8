"""The player's matches as a list. Choosing one opens its report."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from trainer.practice.own_games.match_list import ListedMatch
from trainer.ui.context import Context

HEADERS = ("Date", "Opponent", "Length", "Result", "Cube PR", "Counted", "Mistakes")


class MatchTable(QTreeWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.matches: Sequence[ListedMatch] = ()
        self.setAccessibleName("Your matches")
        self.setHeaderLabels(HEADERS)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.setResizeContentsPrecision(50)
        self.itemActivated.connect(self.open_chosen)

    def show_matches(self, matches: Sequence[ListedMatch]) -> None:
        if matches != self.matches:
            self.matches = matches
            self.clear()
            self.addTopLevelItems([QTreeWidgetItem(_cells(match)) for match in matches])

    def choose(self, match: str) -> None:
        for row, listed in enumerate(self.matches):
            if listed.heading.match == match:
                self.setCurrentIndex(self.model().index(row, 0))

    def open_chosen(self) -> None:
        """The newest, until the player picks another."""
        self._context.open_match.emit(self.matches[max(self.currentIndex().row(), 0)].heading.match)


def _cells(match: ListedMatch) -> list[str]:
    heading, rating = match.heading, match.cube_pr
    day = f"{heading.day.day} {heading.day:%b %Y}"
    cells = (
        day,
        heading.opponent,
        heading.length or "Money",
        heading.result,
        rating,
        rating.counted,
        match.mistakes,
    )
    return [f"{cell}   " for cell in cells]
