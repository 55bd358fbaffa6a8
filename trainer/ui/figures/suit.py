"""One suit at the table: North above South, the trick between them, the missing cards apart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.bridge.odds.cards import Suit
from trainer.bridge.suits.conditions import Known
from trainer.bridge.suits.holding import NOTHING_KNOWN, RANKS, local_ranks
from trainer.english import count_of
from trainer.explain.figures import PlayedCard, SuitDiagram
from trainer.ui.figures.drawing import (
    CENTRE,
    LEFT,
    RIGHT,
    Drawing,
    Look,
    Type,
    box_at,
    faded,
    inset,
    panel,
    stroke,
    write,
    write_wrapped,
)
from trainer.ui.figures.felt import CHALK, GOLD, INK, PAPER, RED_INK, SEAT_NAMES, paint_felt
from trainer.ui.theme import colours

WIDTH = 560.0
FELT = QRectF(0, 42, WIDTH, 476)
MIDDLE = FELT.center().y()
MISSING = QRectF(0, FELT.bottom() + 12, WIDTH, 38)
FACT = Type(16)
_DANGER = "#f4b3a6"
_HAND_Y = {"N": FELT.top() + 80, "S": FELT.bottom() - 80}
_DEFENDER_X = {"W": 88.0, "E": WIDTH - 88}
_TRICK_OFFSETS = {"N": (0, -40), "E": (60, 0), "S": (0, 40), "W": (-60, 0)}


def face(rank: str, language: str) -> str:
    """A rank as it is printed on a card."""
    return "10" if rank == "T" else local_ranks(rank, language)


def highest_first(ranks: Iterable[str]) -> list[str]:
    held = set(ranks)
    return [rank for rank in RANKS if rank in held]


def _spread(count: int, x: float, y: float, size: tuple[float, float], room: float) -> list[QRectF]:
    """Cards side by side about a centre, overlapping where there is no room."""
    width, height = size
    step = min(width * 1.1, (room - width) / max(1, count - 1))
    return [box_at(x + (index - (count - 1) / 2) * step, y, width, height) for index in range(count)]


class SuitDrawing(Drawing):
    width = WIDTH

    def __init__(self, diagram: SuitDiagram, look: Look) -> None:
        self.playable = ""
        self.hovered: str | None = None
        self._diagram = diagram
        self._language = look.language
        self._ink = RED_INK if diagram.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
        self._facts = "\n".join(diagram.facts)
        self.height = MISSING.bottom() + (FACT.height(self._facts, WIDTH - 8) + 12 if self._facts else 2)
        self._gone = {card.rank for trick in diagram.tricks for card in trick if card.rank}
        self._counts_entries = diagram.conditions.limits.counts_entries
        self._on_lead, self._left = diagram.entries
        # A played card leaves a gap, so the others stay under the pointer.
        self._hands: dict[str, dict[str, QRectF]] = {}
        for seat, held in (("N", diagram.north), ("S", diagram.south)):
            ranks = highest_first([*held, *filter(None, self._played_by(seat))])
            boxes = _spread(len(ranks), WIDTH / 2, _HAND_Y[seat], (62, 88), WIDTH - 40)
            self._hands[seat] = dict(zip(ranks, boxes, strict=True))

    def _played_by(self, seat: str) -> list[str | None]:
        return [card.rank for trick in self._diagram.tricks for card in trick if card.seat == seat]

    def card_box(self, rank: str) -> QRectF:
        """The part of one of declarer's cards that the next does not cover."""
        for hand in self._hands.values():
            if rank in hand:
                box = QRectF(hand[rank])
                covers = [other.left() for other in hand.values() if other.left() > box.left()]
                box.setRight(min([box.right(), *covers]))
                return box
        raise KeyError(rank)

    def card_at(self, place: QPointF) -> str | None:
        held = (rank for hand in self._hands.values() for rank in hand if rank not in self._gone)
        return next((rank for rank in held if self.card_box(rank).contains(place)), None)

    def describe(self) -> str:
        diagram = self._diagram
        hands = (
            ("North", diagram.north),
            ("South", diagram.south),
            ("Missing", diagram.missing),
            ("West", diagram.west),
            ("East", diagram.east),
        )
        lines = [f"{name}: {self._spell(held)}" for name, held in hands if held is not None]
        for number, trick in enumerate(diagram.tricks, 1):
            cards = (f"{SEAT_NAMES[card.seat]} {self._face(card.rank, 'shows out')}" for card in trick)
            lines.append(f"Trick {number}: {', '.join(cards)}")
        if self._counts_entries:
            lines += [f"{SEAT_NAMES[seat]}: {self._entries_left(seat)}" for seat in self._hands]
            lines += [f"{SEAT_NAMES[self._on_lead]} is on lead"] if self._on_lead else []
        if danger := diagram.conditions.danger:
            lines.append(f"{SEAT_NAMES[danger]} is the danger hand")
        parts = ("One suit", self._goal, diagram.contract, *lines, self._tally, *diagram.known)
        return " ".join(f"{part.rstrip('.')}." for part in parts if part)

    def _entries_left(self, seat: str) -> str:
        count = self._left.entries(seat)
        if count is None:
            return "entries to spare"
        is_used = count != self._diagram.conditions.entries(seat)
        return f"{count or 'no'} {'entry' if count < 2 else 'entries'}{' left' if is_used else ''}"

    def _spell(self, ranks: str) -> str:
        return " ".join(self._face(rank) for rank in highest_first(ranks) if rank not in self._gone) or "none"

    def _face(self, rank: str | None, nothing: str = "–") -> str:
        return face(rank, self._language) if rank else nothing

    @property
    def _goal(self) -> str:
        goal, may_lose = self._diagram.goal, self._diagram.conditions.may_lose
        if may_lose is None:
            return goal
        limit = f"at most {may_lose}" if may_lose else "none"
        return f"{goal}, losing {limit} on the way" if goal else f"Losing {limit} on the way"

    @property
    def _tally(self) -> str:
        finished = sum(len(trick) == len(SEAT_NAMES) for trick in self._diagram.tricks)
        won = self._diagram.tricks_won
        return f"Won {won}, lost {max(0, finished - won)}" if self._diagram.tricks else ""

    def paint(self, painter: QPainter) -> None:
        scheme = colours()
        heading = QRectF(4, 0, WIDTH - 8, 36)
        write(painter, heading, self._tally, Type(17), scheme.muted, RIGHT)
        heading.setWidth(heading.width() - Type(17).width(self._tally) - 16)
        write(painter, heading, self._goal, Type(21, bold=True), scheme.text, LEFT)
        paint_felt(painter, FELT)
        corner = QRectF(14, FELT.top() + 7, 150, 22)
        write(painter, corner, self._diagram.contract, Type(15, bold=True), GOLD, LEFT)
        self._paint_hand(painter, "N", FELT.top() + 18)
        self._paint_hand(painter, "S", FELT.bottom() - 18)
        top = MIDDLE - max(map(self._height_of, _DEFENDER_X)) / 2
        for seat in _DEFENDER_X:
            self._paint_defender(painter, seat, top)
        self._paint_trick(painter, self._diagram.tricks[-1] if self._diagram.tricks else ())
        self._paint_missing(painter)
        facts = QRectF(4, MISSING.bottom() + 10, WIDTH - 8, self.height - MISSING.bottom())
        write_wrapped(painter, facts, self._facts, FACT, scheme.text)

    def _paint_hand(self, painter: QPainter, seat: str, name_y: float) -> None:
        write(painter, box_at(WIDTH / 2, name_y, 200, 22), SEAT_NAMES[seat], Type(15, bold=True), CHALK)
        if self._counts_entries:
            self._paint_entries(painter, seat, name_y)
        hand = self._hands[seat]
        if not hand and any(self._hands.values()):
            write(painter, box_at(WIDTH / 2, _HAND_Y[seat], 200, 30), "void", Type(19), CHALK)
        for rank, box in hand.items():
            if rank in self._gone:
                gap = self.card_box(rank)
                panel(painter, gap, faded("#000000", 0.12), 7)
                corner = QRectF(gap.left() + 2, gap.top() + 4, min(34, gap.width() - 4), 30)
                write(painter, corner, self._face(rank), Type(20), faded(CHALK, 0.5))
                continue
            offered = rank in self.playable
            lifted = box.translated(0, -6 if offered and rank == self.hovered else 0)
            self._paint_card(painter, lifted, rank, ringed=offered)
            if self.playable and not offered:
                panel(painter, box, faded("#1d4038", 0.24), 7)

    def _paint_entries(self, painter: QPainter, seat: str, y: float) -> None:
        """A face-down card for each outside entry, and an empty place for each one spent."""
        if seat == self._on_lead:
            self._paint_tag(painter, box_at(WIDTH / 2 - 74, y, 76, 22), "on lead", GOLD)
        stated, left = self._diagram.conditions.entries(seat) or 0, self._left.entries(seat) or 0
        x, step = WIDTH / 2 + 38, min(20, 84 / max(1, stated))
        for index in range(stated):
            box = QRectF(x + index * step, y - 11, 16, 22)
            if index < left:
                panel(painter, box, GOLD, 3, stroke(PAPER, 1.2))
            else:
                panel(painter, box, faded("#000000", 0.12), 3, stroke(faded(CHALK, 0.4)))
        words = QRectF(x + stated * step + 4, y - 11, 140, 22)
        write(painter, words, self._entries_left(seat), Type(15), CHALK, LEFT)

    def _paint_tag(self, painter: QPainter, box: QRectF, text: str, fill: str) -> None:
        panel(painter, box, fill, box.height() / 2)
        write(painter, box, text, Type(14, bold=True), INK)

    def _paint_card(self, painter: QPainter, box: QRectF, rank: str, ringed: bool = False) -> None:
        unit = box.width() / 62
        panel(painter, box.translated(0, 2), faded("#000000", 0.25), 7 * unit)
        panel(painter, box, PAPER, 7 * unit, stroke(GOLD, 3) if ringed else stroke(faded(INK, 0.4), 0.8))
        corner = QRectF(box.left() + 3 * unit, box.top() + 4 * unit, 33 * unit, 32 * unit)
        write(painter, corner, self._face(rank), Type(28 * unit, bold=True), self._ink)
        pip = box_at(box.right() - 21 * unit, box.bottom() - 25 * unit, 40 * unit, 40 * unit)
        write(painter, pip, self._diagram.suit.symbol, Type(36 * unit), self._ink)

    def _paint_trick(self, painter: QPainter, trick: Sequence[PlayedCard]) -> None:
        played = {card.seat: card.rank for card in trick}
        finished = len(played) == len(SEAT_NAMES)
        ranks = highest_first(filter(None, played.values()))
        for seat, (across, down) in _TRICK_OFFSETS.items():
            box = box_at(WIDTH / 2 + across, MIDDLE + down, 50, 71)
            if rank := played.get(seat):
                self._paint_card(painter, box, rank)
                if finished and rank != ranks[0]:
                    panel(painter, box, faded("#1d4038", 0.24), 6)
            else:
                panel(painter, box, faded("#000000", 0.08), 6, stroke(faded(CHALK, 0.2)))
                if seat in played:
                    write_wrapped(painter, box, f"no\n{self._diagram.suit.symbol}", Type(16), CHALK, CENTRE)

    def _height_of(self, seat: str) -> float:
        is_danger = seat == self._diagram.conditions.danger
        return 22 + 26 * is_danger + 17 * len(self._notes_on(seat)) + 62 * len(self._rows_of(seat))

    def _paint_defender(self, painter: QPainter, seat: str, top: float) -> None:
        x = _DEFENDER_X[seat]
        write(painter, box_at(x, top + 11, 150, 22), SEAT_NAMES[seat], Type(15, bold=True), CHALK)
        top += 22
        if seat == self._diagram.conditions.danger:
            self._paint_tag(painter, box_at(x, top + 12, 112, 22), "danger hand", _DANGER)
            top += 26
        for note in self._notes_on(seat):
            write(painter, box_at(x, top + 8, 164, 17), note, Type(14), GOLD)
            top += 17
        for index, (caption, ranks) in enumerate(self._rows_of(seat)):
            self._paint_row(painter, QPointF(x, top + 12 + 62 * index), caption, ranks)

    def _rows_of(self, seat: str) -> list[tuple[str, Sequence[str | None]]]:
        """His cards: all of them once they may be shown, until then those known; and those played."""
        played, held = self._played_by(seat), self._held(seat)
        shown = self._known(seat).holds if held is None else held
        rows: list[tuple[str, Sequence[str | None]]] = []
        left = [rank for rank in highest_first(shown) if rank not in self._gone]
        if left or (held is not None and not played):
            rows.append(("known to hold" if held is None else "holds", left))
        if played:
            # One dash says that he has shown out.
            rows.append(("played", played[: played.index(None) + 1] if None in played else played))
        return rows

    def _notes_on(self, seat: str) -> list[str]:
        """What was known of his hand at the start, where no row of cards says it."""
        known = self._known(seat)
        _, length, points = known.as_typed(self._language)
        spans = ((length, "card"), (points, "point"))
        in_suit = [f"{span.replace('-', '–')} {noun}{'s' * (span != '1')}" for span, noun in spans if span]
        notes = [f"{', '.join(in_suit)} in {self._diagram.suit.symbol}"] if in_suit else []
        if known.holds and self._held(seat) is not None:
            notes.append(f"marked with {' '.join(map(self._face, known.holds))}")
        if self._diagram.vacant != NOTHING_KNOWN:
            places = self._diagram.vacant[seat == "E"]
            is_started = bool(self._diagram.tricks)
            notes.append(f"{places} vacant at the start" if is_started else count_of(places, "vacant place"))
        return notes

    def _held(self, seat: str) -> str | None:
        return self._diagram.west if seat == "W" else self._diagram.east

    def _known(self, seat: str) -> Known:
        return self._diagram.conditions.west if seat == "W" else self._diagram.conditions.east

    def _paint_row(self, painter: QPainter, at: QPointF, caption: str, ranks: Sequence[str | None]) -> None:
        x, y = at.x(), at.y()
        write(painter, box_at(x, y, 150, 18), caption, Type(14), faded(CHALK, 0.85))
        if not ranks:
            write(painter, box_at(x, y + 29, 150, 24), "none", Type(17), CHALK)
        width = min(29, 156 / max(1, len(ranks)) / 1.1)
        for rank, box in zip(ranks, _spread(len(ranks), x, y + 29, (width, 36), 160), strict=True):
            panel(painter, box, PAPER if rank else faded("#000000", 0.15), 4)
            write(painter, inset(box, 1), self._face(rank), Type(18, bold=True), self._ink if rank else CHALK)

    def _paint_missing(self, painter: QPainter) -> None:
        scheme = colours()
        fallen = filter(None, self._played_by("W") + self._played_by("E"))
        missing = highest_first([*self._diagram.missing, *fallen])
        if missing:
            write(painter, MISSING.adjusted(4, 0, 0, 0), "Missing", Type(17), scheme.muted, LEFT)
        for index, rank in enumerate(missing):
            box = QRectF(84 + 36.5 * index, MISSING.top(), 32, MISSING.height())
            if rank in self._gone:
                write(painter, box, self._face(rank), Type(18), scheme.muted)
                painter.setPen(stroke(scheme.muted, 1.3))
                painter.drawLine(inset(box, 6).bottomLeft(), inset(box, 6).topRight())
            else:
                panel(painter, box, scheme.surface, 5, stroke(scheme.border, 1.2))
                write(painter, inset(box, 2), self._face(rank), Type(19, bold=True), scheme.text)
