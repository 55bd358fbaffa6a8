"""Thirteen cards for North and thirteen for South, to click a holding together."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from trainer.bridge.suits.holding import RANKS, rank_name
from trainer.ui.figures.suit import face
from trainer.ui.widgets.common import button, label

SEATS = ("North", "South")
CARD_STYLE = "QPushButton { padding: 0; } QPushButton:checked { font-weight: 600; border-width: 2px; }"


class CardPicker(QWidget):
    picked = Signal(str, str)
    """North's ranks and South's."""

    def __init__(self) -> None:
        super().__init__()
        self.cards = {
            (seat, rank): button(rank, partial(self._pick, seat, rank)) for seat in SEATS for rank in RANKS
        }
        self.setStyleSheet(CARD_STYLE)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for line, seat in enumerate(SEATS):
            grid.addWidget(label(f"{seat} ", "muted", wrap=False), line, 0)
            for place, rank in enumerate(RANKS, 1):
                card = self.cards[seat, rank]
                card.setCheckable(True)
                # From the keyboard a holding is typed, and Tab should not stop 26 times on the way past.
                card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                card.setAccessibleName(f"{seat} holds the {rank_name(rank)}")
                card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                card.setFixedHeight(32)
                grid.addWidget(card, line, place)
                grid.setColumnStretch(place, 1)

    def show_hands(self, north: str, south: str, language: str) -> None:
        hands = dict(zip(SEATS, (north, south), strict=True))
        for (seat, rank), card in self.cards.items():
            card.setText(face(rank, language))
            card.setChecked(rank in hands[seat])

    def _pick(self, seat: str, rank: str) -> None:
        for other in SEATS:
            if other != seat:
                self.cards[other, rank].setChecked(False)
        self.picked.emit(*("".join(r for r in RANKS if self.cards[each, r].isChecked()) for each in SEATS))
