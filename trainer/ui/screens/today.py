"""Today: what is due, the streak, the weaknesses, and Start."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from trainer.drills.contract import Game
from trainer.english import count_of
from trainer.practice.course.standing import next_units
from trainer.practice.course.units import Unit
from trainer.practice.progress.today import Today
from trainer.ui.context import Context
from trainer.ui.screens.lobby import Lobby
from trainer.ui.widgets.common import STRETCH, Card, add, button, clear, column, entry, label, page, row
from trainer.ui.widgets.games import GameSwitches
from trainer.ui.widgets.stat import stat
from trainer.ui.widgets.weaknesses import WeaknessCard

WELCOME = (
    "Fresh {}, graded by real solvers and explained like a coach.\n"
    "What you miss comes back until you have it."
)
PROBLEMS = {Game.BACKGAMMON: "cube decisions", Game.BRIDGE: "suit combinations"}
ANSWERING = "Press an answer's digit, then Space to go on."
IN_A_SUIT = " In a suit, click a card or type its rank."
LATER_STEPS = (
    ("See why", "Every answer gets its cost and the deciding reason. L opens a short lesson."),
    ("Come back", "A few minutes a day is enough: each skill returns just before you would forget it."),
)


class TodayScreen(Lobby):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._title = label(kind="title")
        self._lead = label(kind="muted")
        self._figures = column()
        self._course = column()
        self._below = column()
        self._length = label(kind="muted")
        self.games = GameSwitches(context)
        start = Card("Your session", self._length, self.games, self.start_row)
        heading = column(self._title, self._lead, spacing=4)
        self.setLayout(column(page(heading, self._figures, start, self._course, self._below)))
        context.settings_changed.connect(self._refresh_if_seen)

    def _refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def _show_course(self) -> None:
        clear(self._course)
        if ahead := next_units(self.context.record, self.context.settings.games):
            add(self._course, Card("Next in the course", *map(self._entry, ahead)))

    def _entry(self, unit: Unit) -> QLayout:
        learn = button("Learn", lambda: self.context.open_unit.emit(unit))
        learn.setAccessibleName(f"Learn {unit.title}")
        return entry(unit.title, unit.blurb, learn)

    def refresh(self) -> None:
        today, games = self.context.record.today(), self.context.settings.games
        clear(self._figures)
        clear(self._below)
        self._show_course()
        self._title.setText("Today" if today.attempts else "Welcome")
        self._lead.setText(_outlook(today, games))
        length = count_of(self.context.settings.session_length, "problem")
        mix = "reviews that are due, your weak spots, and something new" if today.attempts else "a first mix"
        self._length.setText(f"{length}: {mix}.")
        if not today.attempts:
            steps = (
                column(label(name, "strong"), label(text, "muted"), STRETCH, spacing=4)
                for name, text in (("Answer", ANSWERING + IN_A_SUIT * (Game.BRIDGE in games)), *LATER_STEPS)
            )
            add(self._below, Card("", row(*steps, spacing=24)))
            return
        figures = row(
            stat(f"{today.due:,}", "due for review"),
            stat(f"{today.facts_due:,}", "flashcard due" if today.facts_due == 1 else "flashcards due"),
            stat(f"{today.answered_today:,}", "answered today"),
            stat(count_of(today.streak, "day"), "streak"),
        )
        add(self._figures, Card("", figures))
        weaknesses = WeaknessCard(self.context)
        weaknesses.show_weaknesses(today.weaknesses)
        add(self._below, weaknesses)


def _outlook(today: Today, games: Sequence[Game]) -> str:
    if not today.attempts:
        return WELCOME.format(" and ".join(PROBLEMS[game] for game in games))
    if today.due:
        return "Reviews come first, the weakest before the rest."
    return "Nothing is due. A session now brings fresh problems."
