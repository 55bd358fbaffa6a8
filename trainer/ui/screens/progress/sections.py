"""The parts of Progress that answer its three questions."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from trainer.drills.contract import Game
from trainer.english import count_of
from trainer.practice.progress.counting_speed import Speed
from trainer.practice.progress.reports import GameReport, Report
from trainer.ui.context import Context
from trainer.ui.screens.progress.chart import Chart
from trainer.ui.screens.progress.day_charts import Calendar, Forecast
from trainer.ui.screens.progress.improvement import Improvement
from trainer.ui.screens.progress.leak_charts import LeakBars, LeakMap
from trainer.ui.screens.progress.trend_chart import Point, TrendChart
from trainer.ui.widgets.common import STRETCH, Card, column, holder, label, row
from trainer.ui.widgets.weaknesses import WeaknessCard

RATES = "Errors at the first attempt. Choose one to drill it."
SHARES = "An error can count twice. Choose one to drill it."


class Trends(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.games = {game: Improvement(game) for game in Game}
        self.speed = TrendChart("Time for a pip count", "{:.0f} s".format)
        self._meaning = label(kind="muted")
        self._speed = Card(self.speed.accessibleName(), self._meaning, self.speed)
        self.setLayout(column(*self.games.values(), self._speed, STRETCH, spacing=16))

    def show_speed(self, periods: Sequence[Speed]) -> None:
        self._speed.setVisible(bool(periods))
        # One point is no chart.
        self.speed.setVisible(len(periods) > 1)
        seconds = f"About {periods[0].seconds.band.value:.0f} seconds" if len(periods) == 1 else "Seconds"
        self._meaning.setText(f"{seconds} to count one side, over the counts that you got right or nearly.")
        self.speed.show_points(
            [Point(first, last, taken.attempts, taken.band) for first, last, taken in periods]
        )

    def show_games(self, reports: Mapping[Game, GameReport]) -> None:
        for game, card in self.games.items():
            card.setVisible(game in reports)
            if game in reports:
                card.show_report(reports[game])


class Leaks(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.weaknesses = WeaknessCard(context)
        self.scores = LeakMap()
        self.directions = LeakBars("Cube errors by direction", "errors", SHARES, "No cube errors so far.")
        self.faults = LeakBars(
            "Position or score?", "errors", SHARES, "Switch on “Estimate first” in Settings to find out."
        )
        self.position_types = LeakBars("Position types", "answers", RATES, "No cube decisions yet.")
        self.motifs = LeakBars("Suit motifs", "answers", RATES, "No suit combinations yet.")
        self.drills = LeakBars("Drills", "answers", RATES, "No answers yet.")
        self._map, self._motifs = self._card(self.scores), self._card(self.motifs)
        cube_cards = map(self._card, (self.directions, self.position_types, self.faults))
        self._cube = holder(column(*cube_cards, STRETCH, spacing=16))
        halves = row(spacing=16)
        halves.addWidget(self._cube, stretch=1)
        halves.addLayout(column(self._motifs, self._card(self.drills), STRETCH, spacing=16), stretch=1)
        self.setLayout(column(self.weaknesses, self._map, halves, STRETCH, spacing=16))

    def show_report(self, report: Report) -> None:
        self.weaknesses.show_weaknesses(report.weaknesses)
        # That nothing stands out is already said at the top of the screen.
        self.weaknesses.setVisible(bool(report.weaknesses))
        self.scores.show_scores(report.scores)
        self.directions.show_leaks(report.directions)
        self.faults.show_leaks(report.faults)
        self.position_types.show_leaks(report.position_types)
        self.motifs.show_leaks(report.motifs)
        self.drills.show_leaks(report.drills)
        self._map.setVisible(Game.BACKGAMMON in report.games and bool(report.scores))
        self._cube.setVisible(Game.BACKGAMMON in report.games)
        self._motifs.setVisible(Game.BRIDGE in report.games)

    def _card(self, chart: Chart) -> Card:
        chart.chosen.connect(self._context.practise)
        return Card(chart.accessibleName(), chart)


class Outlook(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.forecast = Forecast()
        self.calendar = Calendar()
        cards = (Card(chart.accessibleName(), chart) for chart in (self.forecast, self.calendar))
        self._totals = label(kind="muted")
        self.setLayout(column(*cards, self._totals, STRETCH, spacing=16))

    def show_report(self, report: Report) -> None:
        undone = f", and {report.undone:,} undone" if report.undone else ""
        self._totals.setText(f"{count_of(report.answers.attempts, 'answer')} in all{undone}.")
        self.forecast.show_due(report.forecast)
        self.calendar.show_days(report.calendar, report.day)
