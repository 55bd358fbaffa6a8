"""Flashcards: the facts to know at the table."""

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Listing
from trainer.english import count_of
from trainer.practice.session.plan import Mode, Plan
from trainer.ui.context import Context
from trainer.ui.screens.lobby import Lobby
from trainer.ui.widgets.common import Card, button, column, entry, label, page
from trainer.ui.widgets.games import OnlyFor


class FlashcardsLobby(Lobby):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._due = label(kind="heading")
        lead = label(
            "Numbers to know at the table. Type each one; it is graded within a stated tolerance.", "muted"
        )
        decks = Card("Decks")
        decks.body.setSpacing(14)
        for drill in CATALOGUE.values():
            if drill.is_facts:
                self._add_deck(decks, drill)
        heading = column(label("Flashcards", "title"), lead, spacing=4)
        self.setLayout(column(page(heading, Card("", self._due, self.start_row), decks)))

    def _add_deck(self, decks: Card, drill: Listing) -> None:
        plan = Plan(drills=(drill.key,), mode=Mode.FLASHCARDS)
        study = button("Study", lambda: self.context.practise.emit(plan))
        study.setAccessibleName(f"Study {drill.title}")
        deck = entry(f"{drill.title} · {count_of(len(drill.skills), 'card')}", drill.blurb, study)
        decks.body.addWidget(OnlyFor(self.context, drill.game, deck))

    def plan(self) -> Plan:
        return Plan(mode=Mode.FLASHCARDS)

    def refresh(self) -> None:
        due = self.context.record.today().facts_due
        self._due.setText(f"{count_of(due, 'card')} due" if due else "No cards are due. Learn some new ones.")
