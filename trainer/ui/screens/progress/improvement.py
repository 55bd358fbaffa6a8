"""Am I improving? One game's error rate over time."""

from trainer.drills.contract import Game
from trainer.english import count_of, percent
from trainer.practice.progress.reports import GameReport
from trainer.practice.progress.trend import Course
from trainer.ui.screens.progress.trend_chart import Point, TrendChart
from trainer.ui.widgets.common import STRETCH, Card, add, label, row

COURSES = {
    Course.TOO_EARLY: "Too early to see a trend",
    Course.FALLING: "↘ Improving",
    Course.RISING: "↗ Slipping",
    Course.LEVEL: "→ No clear change",
}


class Improvement(Card):
    def __init__(self, game: Game) -> None:
        super().__init__()
        name = game.capitalize()
        self.setAccessibleName(name)
        self.verdict = label(kind="strong", wrap=False)
        self._meaning = label(kind="muted")
        self.errors = TrendChart(f"{name} error rate over time", lambda rate: percent(rate, 0))
        add(
            self.body,
            row(label(name, "heading", wrap=False), STRETCH, self.verdict),
            self._meaning,
            self.errors,
        )

    def show_report(self, report: GameReport) -> None:
        self.verdict.setText(COURSES[report.trend.course])
        meaning = (
            "Your error rate, allowing for how hard the problems were, from "
            f"{count_of(report.first_attempts.attempts, 'first attempt')}."
        )
        if report.trend.course is not Course.TOO_EARLY and (fixed := report.fixed_mix).attempts:
            meaning += f" On the {fixed.attempts:,} dealt at random, you missed {percent(fixed.rate, 0)}."
        self._meaning.setText(meaning)
        self.errors.show_points(
            [Point(each.first, each.last, each.attempts, each.error_rate) for each in report.trend.periods]
        )
