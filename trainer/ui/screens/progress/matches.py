"""The part of Progress about whole matches: cube PR over time, and where the equity goes."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from trainer.english import count_of
from trainer.practice.progress.leaks import Leak
from trainer.practice.progress.match_figures import MatchFigures, Origin
from trainer.practice.progress.reports import MatchReport
from trainer.practice.session.plan import MatchPlan, Mode, Plan
from trainer.ui.context import Context
from trainer.ui.match.match_table import MatchTable
from trainer.ui.screens.progress.leak_charts import LeakBars, LeakMap
from trainer.ui.screens.progress.trend_chart import Point, TrendChart
from trainer.ui.widgets.common import STRETCH, Card, button, chooser, column, holder, label, row, say

ORIGINS = (("All matches", Origin.ALL), ("Played here", Origin.PLAYED), ("Imported", Origin.IMPORTED))
SHARES = "Shares of the equity that you lost. Choose one to drill it."
INVITATION = "Play a cube match, or drop your match files on Analyse, and your cube PR shows here."
TABLE_HEIGHT = 260


class CostBars(LeakBars):
    """Each bar is a leak's share of all the equity lost."""

    fewest = 1

    def __init__(self, name: str) -> None:
        super().__init__(name, "equity lost", SHARES, "No equity lost so far.")

    def show_leaks(self, leaks: Sequence[Leak]) -> None:
        super().show_leaks([leak for leak in leaks if leak.costs.total])

    def share(self, leak: Leak) -> float:
        return leak.costs.total / sum(each.costs.total for each in self._leaks)

    def count(self, leak: Leak) -> str:
        return count_of(leak.tally.errors, "mistake") if leak.tally.errors else "close only"

    def _reading(self, leak: Leak) -> str:
        return f"{leak.title}: {leak.costs.total:.3f} lost in {count_of(leak.tally.attempts, 'decision')}"


class Matches(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._figures: Mapping[Origin, MatchFigures] = {}
        self.origin = chooser("Which matches", ORIGINS)
        self.origin.currentIndexChanged.connect(self._show_origin)
        self.summary, self.cards = label(), label(kind="muted")
        self.play = button(
            "Play a cube match",
            lambda: context.play_match.emit(MatchPlan(context.settings.cube_match_length)),
        )
        self.go_over = button("Go over my mistakes", lambda: context.practise.emit(Plan(mode=Mode.MISTAKES)))
        self.trend = TrendChart("Cube PR over time", lambda rating: f"{rating:.1f}", "decision")
        self.scores = LeakMap("Match leaks by score", "decision")
        self.directions = CostBars("Match leaks by direction")
        self.position_types = CostBars("Match leaks by position type")
        self.table = MatchTable(context)
        self.table.setFixedHeight(TABLE_HEIGHT)
        for chart in (self.scores, self.directions, self.position_types):
            chart.chosen.connect(context.practise)
        actions = row(self.play, self.go_over, STRETCH, self.origin)
        head = Card("Cube PR over time", self.summary, self.trend, self.cards, actions)
        halves = row(spacing=16)
        for bars in (self.directions, self.position_types):
            halves.addWidget(Card(bars.accessibleName(), bars, STRETCH), stretch=1)
        listing = Card("Reports", self.table, row(button("Open the report", self.table.open_chosen), STRETCH))
        self._leaks = holder(column(halves, Card(self.scores.accessibleName(), self.scores), spacing=16))
        self._details = holder(column(self._leaks, listing, spacing=16))
        self.setLayout(column(head, self._details, STRETCH, spacing=16))

    def show_matches(self, figures: Mapping[Origin, MatchFigures], cards: MatchReport) -> None:
        self._figures = figures
        both = all(each.matches for each in figures.values())
        self.origin.setVisible(both)
        self.go_over.setVisible(bool(cards.mistakes))
        say(self.cards, _cards(cards, figures[Origin.ALL]))
        self._show_origin()

    def _show_origin(self) -> None:
        figures = self._figures[self.origin.currentData()]
        rating = figures.cube_pr
        counts = (
            f"{count_of(rating.counted, 'counted decision')} in {count_of(len(figures.matches), 'match')}"
        )
        found = f"Your cube PR is {rating}, over {counts}. Lower is better; checker play is no part of it."
        self.summary.setText(found if figures.matches else INVITATION)
        self.trend.show_points(
            [Point(each.first, each.last, each.costs.attempts, each.cube_pr) for each in figures.periods]
        )
        self.scores.show_scores(figures.scores)
        self.directions.show_leaks(figures.directions)
        self.position_types.show_leaks(figures.position_types)
        self.table.show_matches(figures.matches)
        self.trend.setVisible(len(figures.periods) > 1)
        self._leaks.setVisible(any(leak.costs.total for leak in figures.position_types))
        self._details.setVisible(bool(figures.matches))


def _cards(cards: MatchReport, kept: MatchFigures) -> str:
    """Imports of the first release left cards, but no match."""
    said = []
    if (unreported := cards.mistakes - kept.mistakes) > 0:
        said.append(
            f"Your earlier imports gave {count_of(unreported, 'mistake')} with no report: "
            "import those files again to fill it in."
        )
    if (reviews := cards.reviews).attempts:
        said.append(f"Asked your own positions again, you missed {reviews.errors:,} of {reviews.attempts:,}.")
    return " ".join(said)
