"""The Course: its path, a unit's lesson and example, the unit's problems, and how they went."""

from functools import cached_property

from trainer.errors import SetupError
from trainer.learning.events import UnitState
from trainer.practice.course.problems import plan_of
from trainer.practice.course.standing import mark, next_after, standings
from trainer.practice.course.units import UNITS, Unit
from trainer.practice.session.plan import Plan
from trainer.practice.session.summary import Summary
from trainer.ui.context import Context
from trainer.ui.screens.course.path import PathView
from trainer.ui.screens.course.unit import UnitView
from trainer.ui.session.pane import SessionPane
from trainer.ui.session.summary import SummaryView
from trainer.ui.widgets.common import Card, button, label


class CourseScreen(SessionPane):
    def __init__(self, context: Context) -> None:
        self.path = path = PathView(context)
        super().__init__(context, lambda _: path)
        self.addWidget(path)
        path.opened.connect(self.open_unit)
        path.drilled.connect(self._drill)
        path.marked.connect(self._mark)
        context.record_changed.connect(self._mark_if_finished)
        context.settings_changed.connect(self._leave_a_game_that_is_off)

    @cached_property
    def unit_view(self) -> UnitView:
        view = UnitView(self._context)
        view.closed.connect(lambda: self._turn_to(self.path))
        view.drilled.connect(self._drill)
        view.skipped.connect(self._skip)
        return view

    def open_unit(self, unit: Unit) -> None:
        self.finish()
        self.path.choose(unit)
        self.unit_view.show_unit(unit)
        self._turn_to(self.unit_view)

    def _drill(self, unit: Unit) -> None:
        self.start(plan_of(unit, self._context.record.log, self._context.rng))

    def _skip(self, unit: Unit) -> None:
        self._mark(unit, UnitState.SKIPPED)
        self._go_on_from(unit)

    def _go_on_from(self, unit: Unit) -> None:
        if following := next_after(self._context.record, unit):
            self.open_unit(following)
        else:
            self._turn_to(self.path)

    def _mark(self, unit: Unit, state: UnitState) -> None:
        try:
            mark(self._context.record, unit, state)
        except SetupError as error:
            self._context.report(error)

    def _mark_if_finished(self) -> None:
        if self.session and self.session.plan.unit and self.session.progress >= 1:
            self._mark(UNITS[self.session.plan.unit.key], UnitState.FINISHED)

    def _leave_a_game_that_is_off(self) -> None:
        if self.path.shown_game not in self._context.settings.games:
            self.finish()
            self.setCurrentWidget(self.path)

    def _summarise(self, plan: Plan, summary: Summary) -> SummaryView:
        assert plan.unit
        record, unit = self._context.record, UNITS[plan.unit.key]
        (standing,), following = standings(record, [unit]), next_after(record, unit)
        held = Card(f"How well it is held: {standing.hold.lower()}", label(standing.words(summary.answered)))
        view = SummaryView(
            self,
            self._context,
            summary,
            unit.title,
            f"Next: {following.title}" if following else "Back to the course",
            [
                button("More problems", lambda: self._drill(unit)),
                button("Lesson", lambda: self.open_unit(unit)),
            ],
            [held] if standing.latest else [],
        )
        view.again.connect(lambda: self._go_on_from(unit))
        view.done.connect(lambda: self.path.choose(following if following and standing.is_behind else unit))
        return view
