"""What can be stated about a suit besides its cards, on a few small pages under the diagram."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QLineEdit, QStackedWidget, QWidget

from trainer.bridge.suits.cards import EAST, NORTH, SEAT_NAMES, SOUTH, WEST
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, Known, parse_known
from trainer.bridge.suits.contract import Contract, parse_contract
from trainer.bridge.suits.holding import HAND_SIZE, NOTHING_KNOWN
from trainer.ui.widgets.common import STRETCH, NumberBox, button, chooser, column, holder, label, row
from trainer.ui.widgets.tabs import Tabs

PAGES = ("Cards", "Entries", "Defenders", "Contract")
ANY = -1


class CountBox(NumberBox):
    """A small number, or below zero, no limit."""

    def __init__(self, name: str, no_limit: str) -> None:
        super().__init__(name, ANY, HAND_SIZE, ANY)
        self.setSpecialValueText(no_limit)

    def count(self) -> int | None:
        return None if self.value() == ANY else self.value()

    def set_count(self, count: int | None) -> None:
        self.setValue(ANY if count is None else count)


def _field(name: str, example: str) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(example)
    field.setMaxLength(30)
    return field


def _grid(*rows: tuple[QWidget | str, ...]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setHorizontalSpacing(8)
    for line, cells in enumerate(rows):
        for place, cell in enumerate(cells):
            grid.addWidget(label(cell, "muted", wrap=False) if isinstance(cell, str) else cell, line, place)
    return grid


class DefenderFields:
    def __init__(self, seat: str) -> None:
        self.name = name = SEAT_NAMES[seat]
        self.holds = _field(f"Cards that {name} holds", "any")
        self.length = _field(f"{name}'s length in this suit", "any")
        self.points = _field(f"{name}'s points in this suit", "any")
        self.vacant = NumberBox(f"{name}'s vacant places", 0, HAND_SIZE, HAND_SIZE)
        self.texts = self.holds, self.length, self.points

    def known(self, language: str) -> Known:
        return parse_known(self.holds.text(), self.length.text(), self.points.text(), language)

    def fill(self, known: Known, vacant: int, language: str) -> None:
        for field, text in zip(self.texts, known.as_typed(language), strict=True):
            field.setText(text)
        self.vacant.setValue(vacant)


class SuitForm(QWidget):
    changed = Signal()

    def __init__(self, cards: QWidget) -> None:
        super().__init__()
        self.entries = {
            seat: CountBox(f"{SEAT_NAMES[seat]}'s outside entries", "enough") for seat in (NORTH, SOUTH)
        }
        self.lead = chooser("Hand on lead", ((SEAT_NAMES[seat], seat) for seat in (SOUTH, NORTH)))
        self.may_lose = CountBox("Tricks that may be lost on the way", "any")
        self.danger = chooser("Danger hand", (("neither", ""), ("West", WEST), ("East", EAST)))
        self.west, self.east = defenders = DefenderFields(WEST), DefenderFields(EAST)
        self.contract = _field("Contract", "such as 3NT")
        self.need = NumberBox("Tricks from this suit that just make the contract", 1, HAND_SIZE, 3)
        self.vulnerable = QCheckBox("Vulnerable")
        self.clear_button = button("Clear", self._clear, "quiet")
        self.clear_button.setToolTip("State nothing but the cards")
        self.tabs = Tabs("What is stated about the suit", PAGES)

        entries = _grid(
            ("North's entries", self.entries[NORTH], "On lead", self.lead),
            ("South's entries", self.entries[SOUTH]),
            ("Tricks to lose", self.may_lose, "Danger hand", self.danger),
        )
        known = _grid(
            ("", "Holds", "Length (4+)", "Points (0-3)", "Vacant places"),
            *((each.name, *each.texts, each.vacant) for each in defenders),
        )
        contract = _grid(("Contract", self.contract, self.vulnerable), ("Tricks needed here", self.need))
        pages = QStackedWidget()
        parts: tuple[QWidget | QLayout, ...] = cards, entries, known, contract
        for part in parts:
            pages.addWidget(holder(column(part, STRETCH, spacing=0)))
        pages.setFixedHeight(pages.sizeHint().height())
        self.setLayout(column(row(self.tabs, STRETCH, self.clear_button), pages, spacing=6))

        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        for box in (*self.entries.values(), self.may_lose, self.need, self.west.vacant, self.east.vacant):
            box.valueChanged.connect(self.changed)
        for field in (*self.west.texts, *self.east.texts, self.contract):
            field.textEdited.connect(self.changed)
        for signal in (
            self.lead.currentIndexChanged,
            self.danger.currentIndexChanged,
            self.vulnerable.toggled,
        ):
            signal.connect(self.changed)
        self.changed.connect(self._mark_pages)
        self._mark_pages()

    @property
    def vacant(self) -> tuple[int, int]:
        return self.west.vacant.value(), self.east.vacant.value()

    def read(self, language: str) -> tuple[Conditions, Contract | None]:
        """InputError names a field that cannot be read."""
        north, south = (box.count() for box in self.entries.values())
        conditions = Conditions(
            north,
            south,
            self.lead.currentData() if self.lead.isEnabled() else SOUTH,
            self.may_lose.count(),
            self.danger.currentData(),
            self.west.known(language),
            self.east.known(language),
        )
        bid = self.contract.text().strip()
        return conditions, parse_contract(
            bid, self.need.value(), self.vulnerable.isChecked()
        ) if bid else None

    def fill(
        self, vacant: tuple[int, int], conditions: Conditions, contract: Contract | None, language: str
    ) -> None:
        """Without the `changed` signal."""
        with QSignalBlocker(self):
            for seat, box in self.entries.items():
                box.set_count(conditions.entries(seat))
            self.may_lose.set_count(conditions.may_lose)
            _choose(self.lead, conditions.lead)
            _choose(self.danger, conditions.danger)
            self.west.fill(conditions.west, vacant[0], language)
            self.east.fill(conditions.east, vacant[1], language)
            self.contract.setText(contract.name if contract else "")
            if contract:
                self.need.setValue(contract.need)
                self.vulnerable.setChecked(contract.vulnerable)
        self._mark_pages()

    def _clear(self) -> None:
        self.fill(NOTHING_KNOWN, NO_CONDITIONS, None, "en")
        self.changed.emit()

    def _mark_pages(self) -> None:
        """A dot shows that a page out of sight has something on it."""
        counts_entries = any(box.count() is not None for box in self.entries.values())
        stated = {
            "Entries": counts_entries or self.may_lose.count() is not None or self.danger.currentData(),
            "Defenders": self.vacant != NOTHING_KNOWN
            or any(f.text() for f in self.west.texts + self.east.texts),
            "Contract": self.contract.text(),
        }
        for index, page in enumerate(PAGES):
            self.tabs.setTabText(index, f"{page} •" if stated.get(page) else page)
        self.lead.setEnabled(counts_entries)
        self.clear_button.setVisible(any(stated.values()))


def _choose(box: QComboBox, value: str) -> None:
    box.setCurrentIndex(box.findData(value))
