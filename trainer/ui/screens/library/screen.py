"""The Library: the player's cards, matches and deals."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from trainer.drills.contract import Game
from trainer.english import count_of, listed
from trainer.errors import InputError, SetupError
from trainer.learning.events import Facet
from trainer.practice.library import changes
from trainer.practice.library.changes import Change
from trainer.practice.library.items import Item, Kind, Library
from trainer.practice.session.plan import Mode, Plan
from trainer.ui.context import Context
from trainer.ui.platform import key_names
from trainer.ui.screens.library.item_list import ItemList
from trainer.ui.screens.library.item_panel import ItemPanel
from trainer.ui.screens.library.thumbnails import Scenes
from trainer.ui.widgets.common import STRETCH, Chooser, button, chooser, column, holder, label, row, say

if TYPE_CHECKING:
    from trainer.ui.screens.library.actions import Actions
    from trainer.ui.screens.library.card_view import CardView
    from trainer.ui.screens.library.paste_page import PastePage

REMOVED = "removed"
SHOWN = (
    ("Everything", "", None),
    ("Cards", "card", None),
    ("Matches", "match", Game.BACKGAMMON),
    ("Deals", "deal", Game.BRIDGE),
    ("Removed", REMOVED, None),
)
EMPTY = (
    "Nothing here yet. Paste a list of problems, or add one from Analyse. "
    "Your own games come here too, with a card for each mistake."
)
WRITTEN_AT_ONCE = 200
"""Events. A larger change is a long job."""


class LibraryScreen(QStackedWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.library = Library(context.record.log, games=context.settings.games)
        self._undoable: list[Change] = []
        self._scenes = Scenes(context)
        self.search = QLineEdit(placeholderText="Search names, tags, notes…")
        self.search.setAccessibleName("Search the library")
        self.search.setClearButtonEnabled(True)
        self.shown = chooser("Show", ((text, kind) for text, kind, _ in SHOWN))
        self.filed = chooser("Collection or tag", ())
        self.filed.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.filed.setMinimumContentsLength(18)
        self.rename_button = button("Rename…", self._ask_new_name, "quiet")
        self.list = ItemList(context, lambda item: self._scenes.of(self.library, item), self._standing)
        self.nothing = label(kind="muted")
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.panel = ItemPanel(context)
        self.status = label(kind="muted")
        self.undo_button = button("Undo", self.undo, "quiet")
        self.drill_button = button("Drill", self.drill, "primary")
        self.print_button = button(
            "Print…", lambda: self._actions.print_cards(self.library, self._in_hand, self._title)
        )
        self.export_button = button("Export…", lambda: self._actions.export(self._in_hand, self._title))
        self._browser = self._lay_out()
        self.addWidget(self._browser)
        self.setFocusProxy(self._browser)
        self._connect()

    def _lay_out(self) -> QWidget:
        self.paste_button = button("Paste a list…", self.paste)
        self.worksheet_button = button("Print a drill…", lambda: self._actions.print_drill())
        heading = row(
            label("Library", "title", wrap=False), STRETCH, self.paste_button, self.worksheet_button
        )
        filters = row(self.search, self.shown, self.filed, self.rename_button)
        middle = row(self.list, self.nothing, self.panel, spacing=20)
        for place, share in enumerate((8, 8, 5)):
            middle.setStretch(place, share)
        actions = row(self.drill_button, self.print_button, self.export_button, self.status, self.undo_button)
        actions.setStretch(3, 1)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        body = column(heading, filters, middle, actions, spacing=12, margin=24)
        body.setStretch(2, 1)
        return holder(body)

    def _connect(self) -> None:
        self.search.textChanged.connect(lambda: self._filter())
        self.search.returnPressed.connect(self.list.setFocus)
        down = QShortcut(QKeySequence("Down"), self.search, self.list.setFocus)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.shown.activated.connect(lambda: self.refresh())
        self.filed.activated.connect(lambda: self._filter())
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        self.list.doubleClicked.connect(self.open_chosen)
        self.panel.open_button.clicked.connect(self.open_chosen)
        self.panel.remove_button.clicked.connect(self.remove_chosen)
        self.panel.changed.connect(self._change)
        self.panel.entered.connect(self.list.setFocus)
        self._scenes.arrived.connect(self._show_scenes)
        self._context.record_changed.connect(self._refresh_if_seen)
        self._context.settings_changed.connect(self._refresh_if_seen)
        for keys, action in {
            "Ctrl+F": self.search.setFocus,
            "Ctrl+V": lambda: self.paste(QGuiApplication.clipboard().text()),
            "Ctrl+Z": self.undo_button.click,
            "Ctrl+D": self.drill_button.click,
            "Ctrl+P": self.print_button.click,
            "F2": self.panel.edit_name,
        }.items():
            QShortcut(QKeySequence(keys), self._browser, action)
        for keys in ("Return", "Enter", "Del", "Backspace"):
            action = self.open_chosen if keys in ("Return", "Enter") else self._remove_by_key
            shortcut = QShortcut(QKeySequence(keys), self.list, action)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.setAutoRepeat(False)
        for control, keys in (
            (self.paste_button, "Ctrl+V"), (self.undo_button, "Ctrl+Z"),
            (self.drill_button, "Ctrl+D"), (self.print_button, "Ctrl+P"),
        ):  # fmt: skip
            control.setToolTip(key_names(keys))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()
            self.setFocus()

    def _refresh_if_seen(self) -> None:
        """Not while a name is being typed, which an import that ends meanwhile would wipe."""
        if self.isVisible() and not any(field.isModified() for field in self.panel.fields.values()):
            self.refresh()

    def refresh(self, filed: tuple[Facet, str] | None = None) -> None:
        """Reads the record again. `filed` is a collection or a tag to turn to."""
        filed = filed or self._filed
        self._today = self._context.record.day
        games = self._context.settings.games
        self._offer_kinds_of(games)
        wanted = self._shows_removed, games
        if self.library.is_outdated or (self.library.removed, self.library.games) != wanted:
            self.library = Library(self._context.record.log, *wanted)
        self.filed.clear()
        self.filed.addItem("Any collection or tag")
        self._filings = [
            (facet, text) for facet in (Facet.COLLECTION, Facet.TAG) for text in self.library.labels(facet)
        ]
        for facet, text in self._filings:
            self.filed.addItem(f"#{text}" if facet is Facet.TAG else text)
            if filed and (facet, text.casefold()) == (filed[0], filed[1].casefold()):
                self.filed.setCurrentIndex(self.filed.count() - 1)
        self.filed.setVisible(bool(self._filings))
        self._filter(near=max(self.list.currentIndex().row(), 0))

    def _offer_kinds_of(self, games: Sequence[Game]) -> None:
        chosen = self.shown.currentData()
        self.shown.clear()
        for text, kind, game in SHOWN:
            if game is None or game in games:
                self.shown.addItem(text, kind)
        self.shown.setCurrentIndex(max(self.shown.findData(chosen), 0))

    @property
    def _left_out(self) -> str:
        """So that nothing seems lost."""
        if not self.library.left_out:
            return ""
        (game,) = set(Game) - set(self.library.games)
        return f"Switch {game} on to see {count_of(self.library.left_out, 'more item')}."

    @property
    def _shows_removed(self) -> bool:
        return bool(self.shown.currentData() == REMOVED)

    @property
    def _filed(self) -> tuple[Facet, str] | None:
        return self._filings[self.filed.currentIndex() - 1] if self.filed.currentIndex() > 0 else None

    def _standing(self, item: Item) -> str:
        return "" if self._shows_removed else item.standing(self._today)

    def _filter(self, near: int | None = None) -> None:
        """With `near`, the same things stay chosen, or else the row that took their place."""
        kind = None if self.shown.currentData() in ("", REMOVED) else Kind(self.shown.currentData())
        items = self.library.find(self.search.text(), kind, filter(None, [self._filed]))
        chosen = set() if near is None else {item.key for item in self.list.chosen}
        self.list.show_items(items, chosen, near or 0)
        self.rename_button.setVisible(self._filed is not None and not self._shows_removed)
        # With no list the keyboard rests on the remark, as the search field would take Ctrl+Z and Ctrl+V.
        was_resting = self.list.hasFocus() or self.nothing.hasFocus()
        nothing = "Nothing has been removed." if self._shows_removed else EMPTY
        nothing = "Nothing matches." if self.library.items else nothing
        say(self.nothing, "" if items else f"{nothing} {self._left_out}".strip())
        self.list.setVisible(bool(items))
        self._browser.setFocusProxy(self.list if items else self.nothing)
        if was_resting:
            self._browser.setFocus()
        self._show_chosen()

    @property
    def _in_hand(self) -> Sequence[Item]:
        """What Drill, Print and Export act on: several chosen items, or else the whole list."""
        chosen = self.list.chosen
        return () if self._shows_removed else chosen if len(chosen) > 1 else self.list.items

    @property
    def _title(self) -> str:
        return self._filed[1] if self._filed else "My cards"

    def _show_chosen(self) -> None:
        chosen, items = self.list.chosen, self._in_hand
        self.panel.setVisible(bool(chosen))
        self.panel.show_items(self.library, chosen, self._shows_removed)
        self._show_scenes()
        cards = len(self.library.cards_in(items))
        self.drill_button.setText(f"Drill {count_of(cards, 'card')}" if cards else "Drill")
        self.drill_button.setEnabled(cards > 0)
        self.print_button.setEnabled(cards > 0)
        self.export_button.setEnabled(bool(items))
        self.undo_button.setEnabled(bool(self._undoable))
        self.undo_button.setVisible(bool(self._undoable))

    def _show_scenes(self) -> None:
        chosen = self.list.chosen
        self.panel.scene.show_figure(self._scenes.of(self.library, chosen[0]) if len(chosen) == 1 else None)
        self.list.redraw()

    def open_chosen(self) -> None:
        if len(chosen := self.list.chosen) != 1 or self._shows_removed:
            return
        item = chosen[0]
        if item.kind is Kind.MATCH:
            self._context.open_match.emit(item.id)
        elif item.kind is Kind.DEAL:
            self._context.open_deal.emit(item.id)
        else:
            self.card_view.show_card(item.title, self.library.card(item).problem)
            self._turn_to(self.card_view)

    def _remove_by_key(self) -> None:
        if not self._shows_removed:
            self.remove_chosen()

    def remove_chosen(self) -> None:
        """Or puts them back."""
        if chosen := self.list.chosen:
            change = changes.removing(chosen)
            counts = {kind: sum(item.kind is kind for item in chosen) for kind in Kind}
            what = listed(count_of(count, kind) for kind, count in counts.items() if count)
            if self._shows_removed:
                self._change(change.undo(), f"Put back {what}.")
            else:
                remark = " The cards made from a match stay." if counts[Kind.MATCH] else ""
                self._change(change, f"Removed {what}.{remark}")

    def undo(self) -> None:
        if self._undoable:
            self._write(self._undoable[-1].undo(), self._undone)

    def _undone(self) -> None:
        chosen = {event.item for event in self._undoable.pop().events}
        self.status.setText("Undone.")
        self.refresh()
        self.list.show_items(self.list.items, chosen)
        self._browser.setFocus()

    def _change(self, change: Change, words: str, filed: tuple[Facet, str] | None = None) -> None:
        def done() -> None:
            self._undoable.append(change)
            self.status.setText(words)
            self.refresh(filed)

        if change.events:
            self._write(change, done)

    def _write(self, change: Change, done: Callable[[], None]) -> None:
        context, is_long = self._context, len(change.events) > WRITTEN_AT_ONCE

        def finish(error: Exception | None = None) -> None:
            self._browser.setEnabled(True)
            if is_long:
                self._browser.setFocus()
            if error is None:
                done()
            elif isinstance(error, InputError | SetupError):
                context.report(error)
            self._context.record_changed.emit()

        if is_long:
            self._browser.setEnabled(False)
            work = partial(change.write_apart, context.record.folder, context.record.stamper)
            context.jobs.start("Changing the library", work, lambda _: finish(), finish)
            return
        try:
            change.write(context.record.log, context.record.stamper)
        except SetupError as error:
            finish(error)
        else:
            finish()

    def drill(self) -> None:
        cards = tuple(card.key for card in self.library.cards_in(self._in_hand))
        self._context.practise.emit(Plan(problems=len(cards), mode=Mode.CARDS, cards=cards))

    @cached_property
    def _actions(self) -> "Actions":
        actions: Actions = _loaded("actions").Actions(self, self._context)
        return actions

    def _ask_new_name(self) -> None:
        assert self._filed
        self._actions.ask_new_name(*self._filed, self._rename)

    def _rename(self, typed: str) -> None:
        assert self._filed
        facet, old = self._filed
        try:
            new = changes.tidy_label(facet, typed)
        except InputError as error:
            self._context.report(error)
            return
        # Removed items and the other game's follow, so that they do not bring the old name back.
        items = [*Library(self.library.log).items, *Library(self.library.log, removed=True).items]
        words = f"Renamed the {facet}." if new else f"Gave up the {facet}."
        self._change(changes.renaming(items, facet, old, new), words, (facet, new))

    def paste(self, text: str = "") -> None:
        facet, name = self._filed or (Facet.COLLECTION, "")
        self.paste_page.begin(text, name * (facet is Facet.COLLECTION), self.library.labels(Facet.COLLECTION))
        self._turn_to(self.paste_page)
        if text:
            self.paste_page.collection.setFocus()

    def _show_added(self, collection: str, words: str) -> None:
        self.search.clear()
        self.shown.setCurrentIndex(0)
        left_out = self.library.left_out
        self.refresh((Facet.COLLECTION, collection))
        self.status.setText(f"{words} {self._left_out}" if self.library.left_out > left_out else words)
        self._context.record_changed.emit()

    @cached_property
    def paste_page(self) -> "PastePage":
        page: PastePage = _loaded("paste_page").PastePage(self._context)
        page.added.connect(self._show_added)
        page.closed.connect(lambda: self._turn_to(self._browser))
        self.addWidget(page)
        return page

    @cached_property
    def card_view(self) -> "CardView":
        view: CardView = _loaded("card_view").CardView(self._context)
        view.closed.connect(lambda: self._turn_to(self._browser))
        self.addWidget(view)
        return view

    def _turn_to(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.setFocusProxy(page)
        if self.isVisible():
            page.setFocus()


def _loaded(name: str) -> ModuleType:
    """What the list itself does not need is loaded on first use, so that it opens at once."""
    return import_module(f"{__package__}.{name}")
