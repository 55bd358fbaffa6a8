"""The import of matches and deals as the player sees it: progress, Cancel, a question, and what was found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout, QFileDialog, QFrame, QPlainTextEdit, QProgressBar, QWidget

from trainer.backgammon.formats.match import Match
from trainer.backgammon.match_play.cube_pr import CubePR
from trainer.bridge.deals.deal import Deal
from trainer.english import count_of
from trainer.practice.own_games.game_files import SUFFIXES
from trainer.practice.own_games.importing import MatchCheck, findings
from trainer.ui.context import Context
from trainer.ui.screens.analyse.game_import import GameImport
from trainer.ui.widgets.common import STRETCH, add, button, clear, column, holder, label, row, say

PROGRESS_STEPS = 1000
LONGEST_NAME_SHOWN = 28


@dataclass(slots=True)
class Totals:
    matches: int = 0
    decisions: int = 0
    mistakes: int = 0
    cards: int = 0
    cube_pr: CubePR = field(default_factory=CubePR)
    deals: int = 0
    new_deals: int = 0

    def __str__(self) -> str:
        said = []
        if self.matches:
            found = findings(self.decisions, self.mistakes, self.cards, self.cube_pr)
            said.append(f"{count_of(self.matches, 'match')} checked: {found}.")
        if self.deals:
            said.append(f"{count_of(self.deals, 'deal')} read, {self.new_deals:,} new.")
        return " ".join(said) or "Nothing was imported."


class ImportPanel(QWidget):
    """There is one, which the tabs of matches and of deals each take in while they are shown."""

    def __init__(self, context: Context, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.totals = Totals()
        self.job = GameImport(context, self)
        self.job.progressed.connect(self._show_progress)
        self.job.asked.connect(self._ask)
        self.job.reported.connect(self._report)
        self.job.checked.connect(self._count_match)
        self.job.deals_kept.connect(self._count_deals)
        self.job.ended.connect(self._finish)

        self.summary = label(kind="strong")
        self.reports = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.reports.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 20)
        self.reports.setAcceptDrops(False)
        self.reports.setAccessibleName("Files, games and boards that need a look")
        self.setLayout(column(self._progress_row(), self._question_box(), self.summary, self.reports))
        for part in (self.summary, self.reports, self.progress, self.question):
            part.hide()

    def move_to(self, tab: QWidget, place: QBoxLayout) -> None:
        if place.isEmpty():
            place.addWidget(self)
            self.show()
            # The keyboard goes back to the tab when Cancel or the question goes away.
            self.setFocusProxy(tab)

    def import_paths(self, paths: Iterable[Path | str]) -> None:
        """Files or folders. During an import they join the queue."""
        if chosen := [Path(path) for path in paths]:
            self._begin()
            self.job.add(chosen)

    def import_text(self, text: str) -> None:
        self._begin()
        self.job.add_text(text)

    def choose_files(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        kinds = f"Matches and deals ({patterns});;All files (*)"
        self.import_paths(QFileDialog.getOpenFileNames(self, "Your matches and deals", "", kinds)[0])

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A folder of your matches or deals"):
            self.import_paths([folder])

    def _begin(self) -> None:
        if not self.job.running:
            self.totals = Totals()
            self.reports.clear()
            self.reports.hide()
            self.summary.hide()

    def _progress_row(self) -> QWidget:
        self.status = label()
        self.bar = QProgressBar(maximum=PROGRESS_STEPS, textVisible=False)
        self.bar.setAccessibleName("Progress of the import")
        self.cancel = button("Cancel", self.job.cancel)
        self.progress = holder(row(column(self.status, self.bar, spacing=6), self.cancel, spacing=16))
        return self.progress

    def _question_box(self) -> QFrame:
        self.asking = label(kind="strong")
        self._answers = row()
        self.question = QFrame()
        self.question.setProperty("kind", "offer")
        self.question.setLayout(column(self.asking, self._answers, margin=14))
        return self.question

    def _show_progress(self, doing: str, share: float) -> None:
        self.question.hide()
        self.progress.show()
        self.status.setText(doing)
        self.bar.setValue(round(share * PROGRESS_STEPS))

    def _ask(self, path: Path, match: Match) -> None:
        self.asking.setText(f"Which player are you in {path.name}?")
        clear(self._answers)
        self.players = [button(short_name(name), partial(self.job.choose, name)) for name in match.players]
        self.neither = button("Neither", partial(self.job.choose, None), "quiet")
        add(self._answers, *self.players, self.neither, STRETCH)
        self.question.show()
        self.players[0].setFocus()

    def _report(self, line: str) -> None:
        self.reports.appendPlainText(line)
        self.reports.show()

    def _count_match(self, check: MatchCheck, added: int) -> None:
        totals = self.totals
        totals.matches += len(check.headings)
        totals.decisions += check.decisions
        totals.cube_pr += check.cube_pr
        totals.mistakes += len(check.mistakes)
        totals.cards += added
        say(self.summary, str(totals))

    def _count_deals(self, deals: Sequence[Deal], added: int) -> None:
        self.totals.deals += len(deals)
        self.totals.new_deals += added
        say(self.summary, str(self.totals))

    def _finish(self, why: str) -> None:
        self.question.hide()
        self.progress.hide()
        say(self.summary, f"{why} {self.totals}".strip())


def short_name(name: str) -> str:
    return name if len(name) <= LONGEST_NAME_SHOWN else f"{name[: LONGEST_NAME_SHOWN - 1]}…"
