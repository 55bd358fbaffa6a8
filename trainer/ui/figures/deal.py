"""The four seats round the table, with what is known of each."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.explain.figures import DealDiagram, Seat
from trainer.ui.figures.drawing import (
    CENTRE,
    LEFT,
    Drawing,
    Type,
    box_at,
    faded,
    panel,
    write,
    write_wrapped,
)
from trainer.ui.figures.felt import CHALK, INK, PAPER, RED_INK, paint_felt

WIDTH = 580.0
MARGIN = 16.0
PADDING = 10.0
NAME_HEIGHT = 26.0
SUIT_HEIGHT = 36.0
SIDE_WIDTH = 186.0
END_WIDTH = 320.0
CENTRE_WIDTH = WIDTH - 2 * (SIDE_WIDTH + MARGIN + PADDING)
NOTE = Type(19)
HOLDING = Type(27, bold=True)


def _cards_height(seat: Seat) -> float:
    return SUIT_HEIGHT * len(seat.suits) + PADDING if seat.suits else 0


def _seat_height(seat: Seat, width: float) -> float:
    notes = sum(NOTE.height(note, width - 2 * PADDING) + 5 for note in seat.notes)
    return NAME_HEIGHT + _cards_height(seat) + (6 if seat.suits and notes else 0) + notes + 1.5 * PADDING


class DealDrawing(Drawing):
    width = WIDTH

    def __init__(self, deal: DealDiagram) -> None:
        self._centre = "\n".join(deal.centre)
        north, south = (_seat_height(seat, END_WIDTH) for seat in (deal.north, deal.south))
        sides = max(_seat_height(seat, SIDE_WIDTH) for seat in (deal.west, deal.east))
        band = max(sides, NOTE.height(self._centre, CENTRE_WIDTH), 130) + 2 * MARGIN
        end = max(north, south, 90) + MARGIN
        self.height = 2 * end + band
        middle, side = self.height / 2, MARGIN + SIDE_WIDTH / 2
        self._seats = (
            ("North", deal.north, box_at(WIDTH / 2, end - north / 2, END_WIDTH, north)),
            ("West", deal.west, box_at(side, middle, SIDE_WIDTH, sides)),
            ("East", deal.east, box_at(WIDTH - side, middle, SIDE_WIDTH, sides)),
            ("South", deal.south, box_at(WIDTH / 2, end + band + south / 2, END_WIDTH, south)),
        )

    def describe(self) -> str:
        lines = ["The four hands"]
        for name, seat, _ in self._seats:
            known = [*(f"{symbol} {ranks}" for symbol, ranks in seat.suits), *seat.notes]
            lines.append(f"{name}: {', '.join(known) or 'nothing known'}")
        return ". ".join([*lines, *self._centre.splitlines()])

    def paint(self, painter: QPainter) -> None:
        paint_felt(painter, QRectF(0, 0, WIDTH, self.height))
        for name, seat, box in self._seats:
            self._paint_seat(painter, name, seat, box)
        centre = box_at(WIDTH / 2, self.height / 2, CENTRE_WIDTH, self.height)
        write_wrapped(painter, centre, self._centre, NOTE, "#ffffff", CENTRE)

    def _paint_seat(self, painter: QPainter, name: str, seat: Seat, box: QRectF) -> None:
        panel(painter, box, faded("#000000", 0.17), 10)
        left, width = box.left() + PADDING, box.width() - 2 * PADDING
        top = box.top() + PADDING * 0.7
        write(painter, QRectF(left, top, width, NAME_HEIGHT), name, Type(16, bold=True), CHALK)
        top += NAME_HEIGHT
        if seat.suits:
            self._paint_cards(painter, seat, QRectF(left, top, width, _cards_height(seat)))
            top += _cards_height(seat) + 6
        for note in seat.notes:
            height = NOTE.height(note, width)
            write_wrapped(painter, QRectF(left, top + 2, width, height), note, NOTE, "#ffffff", CENTRE)
            top += height + 5

    def _paint_cards(self, painter: QPainter, seat: Seat, box: QRectF) -> None:
        panel(painter, box, PAPER, 7)
        longest = max(HOLDING.width(ranks) for _, ranks in seat.suits)
        width = min(longest, box.width() - 48)
        left = box.center().x() - (width + 30) / 2
        for index, (symbol, ranks) in enumerate(seat.suits):
            top = box.top() + PADDING / 2 + index * SUIT_HEIGHT
            ink = RED_INK if symbol in ("♥", "♦") else INK
            write(painter, QRectF(left, top, 26, SUIT_HEIGHT), symbol, Type(27), ink, LEFT)
            write(painter, QRectF(left + 30, top, width, SUIT_HEIGHT), ranks, HOLDING, INK, LEFT)
