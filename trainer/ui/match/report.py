"""The report of a match, played or imported: its figures, its mistakes and its games."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QStackedWidget, QWidget

from trainer.backgammon.position_types import position_type
from trainer.english import count_of
from trainer.errors import InputError
from trainer.practice.own_games import kept_matches
from trainer.practice.own_games import match_words as words
from trainer.practice.own_games.match_list import unfinished_match
from trainer.practice.own_games.match_mistakes import Judged
from trainer.practice.own_games.match_report import PR_NOTE, MatchReport
from trainer.practice.session.plan import MatchPlan, Mode, Plan
from trainer.ui.context import Context
from trainer.ui.figures.drawing import Look
from trainer.ui.match.board import Thumbnail
from trainer.ui.match.game_viewer import GameViewer
from trainer.ui.screens.progress.words import long_date
from trainer.ui.session.verdict import LOOKS
from trainer.ui.widgets.common import (
    ENTER_KEYS,
    STRETCH,
    Button,
    Card,
    button,
    column,
    entry,
    label,
    page,
    row,
)
from trainer.ui.widgets.stat import stat

WIDTH = 1120
THUMBNAIL = 184
TILE_MARGIN = 10
MOST_SHOWN = 100
"""Of the mistakes, the close decisions and the games. The rest are reached by stepping."""


class ErrorTile(Button):
    def __init__(self, error: Judged, look: Look) -> None:
        super().__init__()
        turn = error.turn
        picture = Thumbnail(words.diagram_of(turn, offered=not turn.is_players), look, THUMBNAIL)
        lines = (
            (error.name, "heading"),
            (f"{LOOKS[error.verdict][0]}, {error.cost:.3f}", "error" if error.is_mistake else ""),
            (f"Game {turn.game}, move {turn.move}", "muted"),
            (error.score, "muted"),
            (position_type(turn.position.board).label, "muted"),
        )
        text = column(*(label(*line) for line in lines), STRETCH, spacing=3)
        self.setLayout(row(picture, text, spacing=12, margin=TILE_MARGIN))
        self.setAccessibleName(". ".join(said for said, _ in lines))
        self.setFixedHeight(picture.height() + 2 * TILE_MARGIN)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class Overview(QWidget):
    opened = Signal(int)
    """The place of a turn to show."""
    closed = Signal()

    def __init__(self, context: Context, report: MatchReport) -> None:
        super().__init__()
        self._context = context
        self._report = report
        self.tiles: list[ErrorTile] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        heading = report.heading
        self.title = label(f"{heading.result} against {heading.opponent}", "title")
        source = f"dice seed {heading.seed}" if heading.played_here else heading.file
        self.facts = label(f"{heading.kind} · {long_date(heading.day)} · {source}", "muted")
        top = row(button("Close", self.closed.emit, "quiet"))
        top.insertLayout(0, column(self.title, self.facts, spacing=4), stretch=1)
        parts = (top, self._figures(), self._actions(), *self._errors(), self._games())
        self.setLayout(column(page(*parts, width=WIDTH)))

    def _figures(self) -> Card:
        report = self._report
        figures = row(spacing=24)
        for figure, name in (
            (str(report.cube_pr), "cube PR"),
            (f"{report.cube_pr.counted:,}", f"counted, of {count_of(report.decisions, 'decision')}"),
            (f"{report.mistakes:,}", "mistake" if report.mistakes == 1 else "mistakes"),
            (f"{report.cube_pr.lost:.3f}", "equity lost"),
        ):
            figures.addLayout(stat(figure, name), stretch=1)
        return Card("", figures, label(PR_NOTE, "small"))

    def _actions(self) -> QLayout:
        context, report = self._context, self._report
        first = next(iter(report.errors), 0)
        errors = "the errors" if report.mistakes else "the close decisions"
        self.review = button(
            f"Go through {errors}" if report.errors else "Step through the match",
            partial(self.opened.emit, first),
            "primary",
        )
        self.review.setToolTip("Space")
        actions = [self.review]
        if report.mistakes:
            actions.append(
                button("Practise my mistakes", lambda: context.practise.emit(Plan(mode=Mode.MISTAKES)))
            )
        if unfinished_match(context.record.log.database) == report.heading:
            actions.append(button("Resume the match", lambda: context.play_match.emit(MatchPlan())))
        elif report.heading.played_here:
            actions.append(
                button("Play another", lambda: context.play_match.emit(MatchPlan(report.heading.length)))
            )
        return row(*actions, STRETCH)

    def _errors(self) -> Iterator[QWidget | QLayout]:
        errors = sorted(self._report.errors.items(), key=lambda item: -item[1].cost)
        mistakes = [item for item in errors if item[1].is_mistake]
        close = [item for item in errors if not item[1].is_mistake]
        if not mistakes:
            yield label("No cube mistakes.", "heading")
        for title, remark, listed in (
            ("Mistakes", "Costliest first. Each is now a card in your practice.", mistakes),
            ("Close decisions", "They count towards cube PR, but are too close to become cards.", close),
        ):
            if listed:
                cut = f" The {MOST_SHOWN} costliest are shown." if len(listed) > MOST_SHOWN else ""
                yield column(label(title, "heading"), label(remark + cut, "muted"), spacing=2)
                yield self._grid(listed[:MOST_SHOWN])

    def _grid(self, errors: Sequence[tuple[int, Judged]]) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(12)
        for at, (place, error) in enumerate(errors):
            tile = ErrorTile(error, Look.of(self._context.settings))
            tile.clicked.connect(lambda _=False, place=place: self.opened.emit(place))
            grid.addWidget(tile, *divmod(at, 2))
            self.tiles.append(tile)
        for half in (0, 1):
            grid.setColumnStretch(half, 1)
        return grid

    def _games(self) -> Card:
        turns = self._report.turns
        lines = (
            entry(
                f"Game {turns[game[0]].game}",
                words.game_summary(turns[game[0]], turns[game[-1]]),
                button("Step through", partial(self.opened.emit, game[0]), "quiet"),
            )
            for game in self._report.games[:MOST_SHOWN]
        )
        return Card("Games", *lines)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        elif event.key() in (Qt.Key.Key_Space, *ENTER_KEYS) and not event.isAutoRepeat():
            self.review.click()
        else:
            super().keyPressEvent(event)


class ReportScreen(QStackedWidget):
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.overview: Overview | None = None
        self.viewer = GameViewer(context)
        self.viewer.closed.connect(self._show_overview)
        self.addWidget(self.viewer)

    def open(self, match: str) -> None:
        kept = kept_matches.load(self._context.record, match)
        if kept is None or not kept.turns:
            raise InputError("that match is not in the record")
        if self.overview:
            self.removeWidget(self.overview)
            self.overview.deleteLater()
        self.report = MatchReport(kept)
        self.overview = Overview(self._context, self.report)
        self.overview.opened.connect(self._show_turn)
        self.overview.closed.connect(self.closed)
        self.addWidget(self.overview)
        self._show_overview()

    def _show_overview(self) -> None:
        assert self.overview
        self.setCurrentWidget(self.overview)
        self.setFocusProxy(self.overview)
        (self.overview.focusWidget() or self.overview).setFocus()

    def _show_turn(self, place: int) -> None:
        self.viewer.open(self.report, place)
        self.setCurrentWidget(self.viewer)
        self.viewer.setFocus()
