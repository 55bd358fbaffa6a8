"""Am I improving? One game's error rate and cost over time."""

from functools import partial

from trainer.drills.contract import Game
from trainer.english import count_of
from trainer.practice.progress.reports import COST_UNITS, GameReport
from trainer.practice.progress.trend import FEWEST_IN_PERIOD, FEWEST_TO_JUDGE, Course, Trend
from trainer.ui.screens.progress.trend_chart import Point, TrendChart
from trainer.ui.screens.progress.words import cost_in
from trainer.ui.widgets.common import STRETCH, Card, add, chooser, column, label, row

COST_NAMES = {Game.BACKGAMMON: "Equity lost per decision", Game.BRIDGE: "Chance given up per problem"}
COURSES = {
    Course.FALLING: "↘ Improving: your error rate is falling",
    Course.RISING: "↗ Your error rate is rising",
    Course.LEVEL: "→ No clear change in your error rate",
}


class Improvement(Card):
    def __init__(self, game: Game) -> None:
        super().__init__()
        name = game.capitalize()
        spell_cost = partial(cost_in, COST_UNITS[game])
        self.setAccessibleName(name)
        self._report: GameReport | None = None
        self._chosen_by_player = False
        self.basis = chooser(f"{name} answers charted", (("Fixed mix", True), ("All first attempts", False)))
        self.basis.activated.connect(self._choose)
        self.verdict = label(kind="strong")
        self._meaning = label(kind="muted")
        self.errors = TrendChart(f"{name} error rate over time", "{:.0%}".format)
        self.costs = TrendChart(f"{name} cost over time", spell_cost)
        self._spell_cost, self._cost_name = spell_cost, COST_NAMES[game]
        self.error_title, self.cost_title = label(), label()
        self._charts = row(
            column(self.error_title, self.errors, spacing=4),
            column(self.cost_title, self.costs, spacing=4),
            spacing=28,
        )
        heading = row(label(name, "heading", wrap=False), STRETCH, self.basis)
        add(self.body, heading, column(self.verdict, self._meaning, spacing=2), self._charts)

    def show_report(self, report: GameReport) -> None:
        self._report = report
        if not self._chosen_by_player:
            # In the first days the fixed mix is a handful of answers, too few for a picture.
            self.basis.setCurrentIndex(
                self.basis.findData(report.fixed_mix.tally.attempts >= FEWEST_IN_PERIOD)
            )
        self._draw()

    def _choose(self) -> None:
        self._chosen_by_player = True
        self._draw()

    def _draw(self) -> None:
        assert self._report
        fixed = self._report.fixed_mix
        trend = fixed if self.basis.currentData() else self._report.first_attempts
        self.verdict.setText(COURSES.get(fixed.course, "Too early to see a trend"))
        self._meaning.setText(_meaning(fixed))
        tally, costs = trend.tally, trend.costs
        rate = f": {tally.rate:.0%} of {count_of(tally.attempts, 'answer')}"
        cost = f": {self._spell_cost(costs.mean)} over {count_of(costs.attempts, 'answer')}"
        self.error_title.setText("Error rate" + (rate if tally.attempts else ""))
        self.cost_title.setText(self._cost_name + (cost if costs.attempts else ""))
        self.errors.show_points(
            [Point(each.first, each.last, each.tally.attempts, each.tally.band) for each in trend.periods]
        )
        self.costs.show_points(
            [
                Point(each.first, each.last, each.costs.attempts, each.costs.band)
                for each in trend.periods
                if each.costs.attempts
            ]
        )


def _meaning(fixed: Trend) -> str:
    mix = "the fixed mix, the one problem in five of a daily session that is not aimed at your weak spots"
    if fixed.course is Course.TOO_EARLY:
        return f"You have {fixed.tally.attempts:,} of the {FEWEST_TO_JUDGE} answers needed from {mix}."
    return f"Judged on {count_of(fixed.tally.attempts, 'answer')} from {mix}."
