"""The match-equity calculator: the numbers of a score, and any game weighed at it."""

from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from trainer.backgammon.equity_table import TABLE_TITLES, equity_table
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import LONGEST_MATCH
from trainer.backgammon.score_sheet import stakes_at
from trainer.errors import InputError
from trainer.explain.calculators.match_equity import chances_from_percent, describe_score, weigh_game
from trainer.explain.figures import Figure
from trainer.ui.context import Context, sentence
from trainer.ui.figures.views import view_for
from trainer.ui.widgets.common import (
    STRETCH,
    Card,
    NumberBox,
    add,
    chooser,
    clear,
    column,
    label,
    page,
    row,
    say,
)

CUBES = (1, 2, 4, 8, 16)
WIDEST = 1100


def _fields(*named: tuple[str, QWidget]) -> list[QVBoxLayout]:
    return [column(label(name, "small"), field, spacing=3) for name, field in named]


class EquityTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.away = NumberBox("Points you need", 1, LONGEST_MATCH, 3, "-away")
        self.opponent_away = NumberBox("Points your opponent needs", 1, LONGEST_MATCH, 5, "-away")
        self.cube = chooser("Cube", ((str(cube), cube) for cube in CUBES))
        self.table = chooser("Match equity table", ((title, name) for name, title in TABLE_TITLES.items()))
        self.post_crawford = QCheckBox("Post-Crawford")
        self.wins = NumberBox("Games you win", 0, 100, 70, "%")
        self.gammons = NumberBox("Games in which you win a gammon", 0, 100, 15, "%")
        self.gammons_lost = NumberBox("Games in which you lose a gammon", 0, 100, 5, "%")
        self.headline, self.verdict = label(kind="heading"), label(kind="prompt")
        self.score_complaint, self.game_complaint = label(kind="error"), label(kind="error")
        self._score_figures, self._game_figures = column(spacing=16), column(spacing=16)
        self.setLayout(column(self._lay_out()))
        self.setFocusProxy(self.away)
        for box in (self.away, self.opponent_away, self.wins, self.gammons, self.gammons_lost):
            box.valueChanged.connect(self._refresh)
        for choice in (self.cube, self.table):
            choice.currentIndexChanged.connect(self._refresh)
        self.post_crawford.toggled.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> QWidget:
        score = _fields(
            ("You", self.away), ("Opponent", self.opponent_away), ("Cube", self.cube), ("Table", self.table)
        )
        game = _fields(
            ("You win", self.wins), ("With a gammon", self.gammons), ("You lose a gammon", self.gammons_lost)
        )
        inputs = Card(
            "",
            row(*score, column(STRETCH, self.post_crawford, margin=6), STRETCH, spacing=14),
            self.score_complaint,
        )
        self._results = (
            Card("", self.headline, self._score_figures, STRETCH),
            Card(
                "Weigh a game, with you on roll",
                row(*game),
                self.game_complaint,
                self.verdict,
                self._game_figures,
                STRETCH,
            ),
        )
        results = row(spacing=16)
        for card in self._results:
            results.addWidget(card, stretch=1)
        return page(inputs, results, width=WIDEST, margin=16)

    def _refresh(self) -> None:
        aways, cube = (self.away.value(), self.opponent_away.value()), self.cube.currentData()
        self.post_crawford.setEnabled(1 in aways)
        post_crawford = self.post_crawford.isChecked() and 1 in aways
        complaint = ""
        try:
            stakes = stakes_at(*aways, post_crawford, equity_table(self.table.currentData()))
            self._show_score(stakes, cube)
            self._show_game(stakes, cube)
        except InputError as error:
            complaint = sentence(error)
        say(self.score_complaint, complaint)
        for card in self._results:
            card.setHidden(bool(complaint))

    def _show_score(self, stakes: Stakes, cube: int) -> None:
        headline, figures = describe_score(stakes, cube)
        self.headline.setText(headline)
        self._fill(self._score_figures, figures)

    def _show_game(self, stakes: Stakes, cube: int) -> None:
        verdict = complaint = ""
        figures: list[Figure] = []
        try:
            chances = chances_from_percent(self.wins.value(), self.gammons.value(), self.gammons_lost.value())
            verdict, figures = weigh_game(stakes, cube, chances)
        except InputError as error:
            complaint = sentence(error)
        say(self.game_complaint, complaint)
        say(self.verdict, verdict)
        self._fill(self._game_figures, figures)

    def _fill(self, layout: QVBoxLayout, figures: list[Figure]) -> None:
        clear(layout)
        add(layout, *(view_for(figure, self._context) for figure in figures))
