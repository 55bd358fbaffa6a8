"""The four seats round the table, with what is known of each, and the tricks played so far."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.explain.figures import DealDiagram, Seat, TrickRow
from trainer.ui.figures.drawing import (
    CENTRE,
    LEFT,
    Drawing,
    Type,
    box_at,
    faded,
    inset,
    panel,
    stroke,
    write,
    write_wrapped,
)
from trainer.ui.figures.felt import GOLD, INK, PAPER, RED_INK, SEAT_NAMES, chalk, paint_felt
from trainer.ui.theme import PRINT, colours

WIDTH = 580.0
MARGIN = 14.0
PADDING = 9.0
NAME_HEIGHT = 26.0
CARD_WIDTH, CARD_HEIGHT = 38.0, 58.0
CARD_GAP, SUIT_GAP = 2.0, 9.0
HAND_HEIGHT = NAME_HEIGHT + CARD_HEIGHT + 2 * MARGIN
SUIT_HEIGHT = 34.0
TRICK_HEIGHT, TRICK_COLUMN, NUMBER_COLUMN = 29.0, 62.0, 26.0
TRICKS_WIDTH = NUMBER_COLUMN + 4 * TRICK_COLUMN
CENTRE_WIDTH = 150.0
PLAYED, PLAYED_IN_PRINT = "#9db1a9", "#c8c8c8"
NAME = Type(16, bold=True)
NOTE = Type(18)
SMALL = Type(13)
HOLDING = Type(25, bold=True)


def _ink(symbol: str) -> str:
    """Red would print as a grey that is lost on a played card."""
    return RED_INK if symbol in ("♥", "♦") and colours() is not PRINT else INK


def _pips(text: str) -> str:
    """In black and white the red suits are hollow, as in a newspaper."""
    return text.replace("♥", "♡").replace("♦", "♢") if colours() is PRINT else text


def _cards_height(seat: Seat) -> float:
    return SUIT_HEIGHT * len(seat.suits) + PADDING if seat.suits else 0


def _seat_height(seat: Seat, width: float) -> float:
    notes = sum(NOTE.height(note, width - 2 * PADDING) + 5 for note in seat.notes)
    return NAME_HEIGHT + _cards_height(seat) + (6 if seat.suits and notes else 0) + notes + 1.5 * PADDING


def _tell_trick(number: int, trick: TrickRow) -> str:
    played = list(zip(SEAT_NAMES.values(), trick.cards, strict=True))
    in_turn = played[trick.leader :] + played[: trick.leader]
    return f"Trick {number}: {', '.join(f'{name} {card}' for name, card in in_turn if card)}"


class DealDrawing(Drawing):
    width = WIDTH

    def __init__(self, deal: DealDiagram) -> None:
        self._deal = deal
        self._centre = "\n".join(deal.centre)
        self._played = {card for trick in deal.tricks for card in trick.cards}
        self._side_width = (WIDTH - (TRICKS_WIDTH if deal.tricks else CENTRE_WIDTH)) / 2 - MARGIN - PADDING
        self._side_height = max(_seat_height(seat, self._side_width) for seat in (deal.west, deal.east))
        self._tricks_height = TRICK_HEIGHT * (len(deal.tricks) + 1) + PADDING
        middle = max(self._side_height, self._tricks_height, NOTE.height(self._centre, CENTRE_WIDTH), 170)
        self.height = 2 * (HAND_HEIGHT + MARGIN) + middle

    def describe(self) -> str:
        deal, lines = self._deal, ["The four hands"]
        for name, seat in zip(
            SEAT_NAMES.values(), (deal.west, deal.north, deal.east, deal.south), strict=True
        ):
            known = [*(f"{symbol} {ranks}" for symbol, ranks in seat.suits), *seat.notes]
            lines.append(f"{name}: {', '.join(known) or 'nothing known'}")
        tricks = (_tell_trick(number, trick) for number, trick in enumerate(deal.tricks, 1))
        return ". ".join([*lines, *deal.centre, *tricks])

    def paint(self, painter: QPainter) -> None:
        deal, middle, side = self._deal, self.height / 2, MARGIN + self._side_width / 2
        paint_felt(painter, QRectF(0, 0, WIDTH, self.height))
        self._paint_hand(painter, "North", deal.north, MARGIN - 4, MARGIN + NAME_HEIGHT)
        bottom = self.height - MARGIN - NAME_HEIGHT
        self._paint_hand(painter, "South", deal.south, bottom + 4, bottom - CARD_HEIGHT)
        for name, seat, x in (("West", deal.west, side), ("East", deal.east, WIDTH - side)):
            self._paint_defender(painter, name, seat, box_at(x, middle, self._side_width, self._side_height))
        centre = box_at(WIDTH / 2, middle, CENTRE_WIDTH, self.height)
        write_wrapped(painter, centre, self._centre, NOTE, chalk(), CENTRE)
        if deal.tricks:
            self._paint_tricks(painter, box_at(WIDTH / 2, middle, TRICKS_WIDTH, self._tricks_height))

    def _paint_hand(self, painter: QPainter, name: str, seat: Seat, name_top: float, top: float) -> None:
        """A row of card faces. Those already played are grey, and still show the suit's length."""
        write(
            painter, QRectF(0, name_top, WIDTH, NAME_HEIGHT), " · ".join((name, *seat.notes)), NAME, chalk()
        )
        suits = [(symbol, ranks.split()) for symbol, ranks in seat.suits if ranks != "—"]
        played = PLAYED_IN_PRINT if colours() is PRINT else PLAYED
        step = CARD_WIDTH + CARD_GAP
        left = (WIDTH - sum(step * len(ranks) + SUIT_GAP for _, ranks in suits) + SUIT_GAP + CARD_GAP) / 2
        for symbol, ranks in suits:
            for rank in ranks:
                box = QRectF(left, top, CARD_WIDTH, CARD_HEIGHT)
                fill = played if symbol + rank in self._played else PAPER
                panel(painter, box, fill, 5, stroke(faded(INK, 0.4), 0.8))
                write(painter, box.adjusted(1, 3, -1, -CARD_HEIGHT / 2), rank, Type(23, True), _ink(symbol))
                write(
                    painter,
                    box.adjusted(0, CARD_HEIGHT / 2 - 2, 0, -3),
                    _pips(symbol),
                    Type(24),
                    _ink(symbol),
                )
                left += step
            left += SUIT_GAP

    def _paint_tricks(self, painter: QPainter, box: QRectF) -> None:
        panel(painter, box, PAPER, 8)

        def cell(row: int, column: int) -> QRectF:
            left = box.left() + NUMBER_COLUMN + column * TRICK_COLUMN - 3
            return QRectF(left, box.top() + 2 + row * TRICK_HEIGHT, TRICK_COLUMN, TRICK_HEIGHT)

        for column, name in enumerate(SEAT_NAMES.values()):
            write(painter, cell(0, column), name, Type(14, bold=True), INK)
        for row, trick in enumerate(self._deal.tricks, 1):
            top = cell(row, 0).top()
            panel(painter, QRectF(box.left() + 6, top, box.width() - 12, 1), faded(INK, 0.12))
            write(painter, QRectF(box.left(), top, NUMBER_COLUMN, TRICK_HEIGHT), str(row), SMALL, INK)
            for column, card in enumerate(trick.cards):
                place = cell(row, column)
                if column in trick.marked:
                    panel(painter, inset(place, 2), faded(GOLD, 0.5), 5, stroke(INK, 1))
                write(painter, place, _pips(card), Type(19, bold=True), _ink(card[:1]))
                if column == trick.leader:
                    write(painter, place, "›", Type(17, bold=True), INK, LEFT)

    def _paint_defender(self, painter: QPainter, name: str, seat: Seat, box: QRectF) -> None:
        panel(painter, box, faded("#000000", 0.06 if colours() is PRINT else 0.17), 10)
        left, width = box.left() + PADDING, box.width() - 2 * PADDING
        top = box.top() + PADDING * 0.7
        write(painter, QRectF(left, top, width, NAME_HEIGHT), name, NAME, chalk())
        top += NAME_HEIGHT
        if seat.suits:
            self._paint_holdings(painter, seat, QRectF(left, top, width, _cards_height(seat)))
            top += _cards_height(seat) + 6
        for note in seat.notes:
            height = NOTE.height(note, width)
            write_wrapped(painter, QRectF(left, top + 2, width, height), note, NOTE, chalk(), CENTRE)
            top += height + 5

    def _paint_holdings(self, painter: QPainter, seat: Seat, box: QRectF) -> None:
        panel(painter, box, PAPER, 7)
        width = min(max(HOLDING.width(ranks) for _, ranks in seat.suits), box.width() - 42)
        left = box.center().x() - (width + 28) / 2
        for index, (symbol, ranks) in enumerate(seat.suits):
            top = box.top() + PADDING / 2 + index * SUIT_HEIGHT
            write(painter, QRectF(left, top, 26, SUIT_HEIGHT), _pips(symbol), Type(25), _ink(symbol), LEFT)
            write(painter, QRectF(left + 28, top, width, SUIT_HEIGHT), ranks, HOLDING, INK, LEFT)
