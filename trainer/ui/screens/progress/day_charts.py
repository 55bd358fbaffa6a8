"""What is next? Reviews due in the coming days, and the calendar of practice."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.english import count_of
from trainer.practice.progress.tallies import Tally
from trainer.ui.screens.progress.chart import CENTRE, Chart, Spot, blend, block, write
from trainer.ui.screens.progress.words import long_date
from trainer.ui.theme import colours

FORECAST_HEIGHT = 140
ROW = 16

DAY = 18
WEEKDAY_WIDTH = 32


class Forecast(Chart):
    def __init__(self) -> None:
        super().__init__(
            "Reviews due", "Skills, flashcards and your own positions. Today includes what is overdue."
        )
        self._due: Sequence[tuple[date, int]] = ()

    def show_due(self, due: Mapping[date, int]) -> None:
        self._due = list(due.items())
        self.redraw(FORECAST_HEIGHT)

    def spots(self) -> list[Spot]:
        return [
            Spot(self._column(at), f"{long_date(day)}: {count_of(due, 'review')} due")
            for at, (day, due) in enumerate(self._due)
        ]

    def draw(self, painter: QPainter) -> None:
        scheme = colours()
        most = max((due for _, due in self._due), default=0) or 1
        for at, (day, due) in enumerate(self._due):
            column = self._column(at)
            floor = column.bottom() - 2 * ROW - 4
            height = max(2, (floor - ROW - 4) * due / most)
            bar = QRectF(column.left() + column.width() * 0.2, floor - height, column.width() * 0.6, height)
            block(painter, bar, scheme.accent if due else scheme.sunken)
            for top, text, colour in (
                (bar.top() - ROW - 1, str(due), scheme.text if due else scheme.muted),
                (floor + 3, f"{day:%a}" if at else "Today", scheme.text),
                (floor + 2 + ROW, str(day.day), scheme.muted),
            ):
                write(painter, QRectF(column.left(), top, column.width(), ROW), text, colour, CENTRE, 11)

    def _column(self, at: int) -> QRectF:
        width = self.picture.width() / len(self._due)
        return QRectF(1 + at * width, 1, width, self.picture.height())


class Calendar(Chart):
    """A column for each week, as many as fit. A busier day has a larger and stronger square."""

    def __init__(self) -> None:
        super().__init__("Calendar of practice")
        self._answers: Mapping[date, Tally] = {}
        self._today = date.min

    def show_days(self, answers: Mapping[date, Tally], today: date) -> None:
        self._answers, self._today = answers, today
        self.footnote = (
            f"{count_of(len(answers), 'day')} of practice in all. A fuller square is a busier day."
        )
        self.redraw(ROW + 4 + 7 * DAY)

    def first_spot(self) -> int:
        return len(self._days()) - 1

    def spots(self) -> list[Spot]:
        return [Spot(square, self._reading(day)) for day, square in self._days()]

    def draw(self, painter: QPainter) -> None:
        scheme, days = colours(), self._days()
        busiest = max((self._answers[day].attempts for day, _ in days if day in self._answers), default=1)
        for day, square in days:
            block(painter, square, scheme.sunken)
            if tally := self._answers.get(day):
                share = (tally.attempts / busiest) ** 0.5
                inset = (1 - share) * square.width() * 0.3
                colour = blend(scheme.sunken, scheme.accent, 0.45 + 0.55 * share)
                block(painter, square.adjusted(inset, inset, -inset, -inset), colour)
            if day.weekday() == 0 and day.day <= 7:
                month = QRectF(min(square.left(), self.width() - 28), 0, 28, ROW)
                write(painter, month, f"{day:%b}", scheme.muted, pixels=11)
        for day, square in days[:7:2]:
            beside = QRectF(0, square.top(), WEEKDAY_WIDTH, square.height())
            write(painter, beside, f"{day:%a}", scheme.muted, pixels=11)

    def _days(self) -> list[tuple[date, QRectF]]:
        if self._today == date.min:
            return []
        weeks = max(1, int(self.picture.width() - WEEKDAY_WIDTH) // DAY)
        count = 7 * (weeks - 1) + self._today.weekday() + 1
        first = self._today - timedelta(count - 1)
        square = QRectF(WEEKDAY_WIDTH, ROW + 4, DAY - 3, DAY - 3)
        return [
            (first + timedelta(at), square.translated(at // 7 * DAY, at % 7 * DAY)) for at in range(count)
        ]

    def _reading(self, day: date) -> str:
        tally = self._answers.get(day)
        done = f"{count_of(tally.attempts, 'answer')}, {tally.errors} wrong" if tally else "no practice"
        return f"{long_date(day)}: {done}"
