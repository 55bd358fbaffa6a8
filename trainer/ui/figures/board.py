"""A backgammon board with the player at the bottom. It draws a state and holds no rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF, QRadialGradient

from trainer.backgammon.position import BAR, OFF, Owner, Position, pips
from trainer.english import count_of
from trainer.explain.figures import BoardDiagram, Overlay
from trainer.ui.figures import board_geometry as sizes
from trainer.ui.figures.board_geometry import CHECKER, FRAME, MIDDLE, STRIP, TALLEST_STACK, Geometry, Seat
from trainer.ui.figures.board_overlay import OverlayPainter
from trainer.ui.figures.drawing import (
    LEFT,
    RIGHT,
    Drawing,
    Look,
    Type,
    box_at,
    faded,
    panel,
    stroke,
    write,
)
from trainer.ui.theme import PRINT, colours


class Wood(NamedTuple):
    frame: str
    well: str
    bar: str
    field: str
    odd_point: str
    even_point: str
    numbers: str


class Checker(NamedTuple):
    face: str
    shine: str
    edge: str
    ink: str


_FOOTER = QRectF(4, sizes.HEIGHT - sizes.FOOTER, sizes.WIDTH - 8, sizes.FOOTER)
DAY = Wood("#4a3b31", "#382c24", "#8a7058", "#e9dcc1", "#5b8d99", "#c7a97c", "#dccdb8")
NIGHT = Wood("#3a322c", "#27221e", "#6f5f4f", "#a99e89", "#47707b", "#8b7554", "#c4b8a7")
INK_SAVING = Wood("#e2e2e2", "#ffffff", "#b4b4b4", "#ffffff", "#a8a8a8", "#e0e0e0", "#000000")
IVORY = Checker("#f3efe4", "#ffffff", "#7d7463", "#22282c")
EBONY = Checker("#23292f", "#434c55", "#0d1013", "#f6f3ea")
WHITE = Checker("#ffffff", "#ffffff", "#000000", "#000000")


@dataclass(frozen=True, slots=True)
class Player(Seat):
    name: str
    colour: Checker
    on_roll: bool
    away: int | None


def conditions(position: Position, player_on_roll: bool = True) -> str:
    """The line under the board: "15-point match, 12–9", the player's points first."""
    if position.score is None:
        rules = [name for name, used in (("Jacoby", position.jacoby), ("beavers", position.beavers)) if used]
        return " · ".join(["Money game", *rules])
    score = position.score if player_on_roll else position.score.swapped()
    length = position.match_length or 0
    if length >= max(score.away, score.opponent_away):
        match = f"{length}-point match, {length - score.away}–{length - score.opponent_away}"
    else:
        match = "Match play"
    if score.crawford:
        return f"{match} · Crawford game"
    return f"{match} · post-Crawford" if score.post_crawford else match


class BoardDrawing(Drawing):
    width = sizes.WIDTH
    height = sizes.HEIGHT

    def __init__(self, diagram: BoardDiagram, look: Look) -> None:
        self._diagram = diagram
        self._position = position = diagram.position
        self._show_pips = look.show_pips if diagram.pips_shown is None else diagram.pips_shown
        self.geometry = Geometry(look.mirrored)
        mine = diagram.player_on_roll
        board = position.board if mine else position.board.swapped()
        score = position.score if mine or position.score is None else position.score.swapped()
        away = (score.away, score.opponent_away) if score else (None, None)
        light = WHITE if colours() is PRINT else IVORY
        near, far = (EBONY, light) if diagram.colours_swapped else (light, EBONY)
        self.you = Player(board.roller, True, "You", near, mine, away[0])
        self.opponent = Player(board.opponent, False, "Opponent", far, not mine, away[1])

    @property
    def cube_box(self) -> QRectF | None:
        """None in the Crawford game, which is played without the cube."""
        if self._diagram.cube_offered:
            return box_at(self.geometry.outer_boards.center().x(), MIDDLE, 50, 50)
        if self._position.score and self._position.score.crawford:
            return None
        owner = self._cube_owner
        reach = 0 if owner is None else (sizes.FIELD_HEIGHT / 2 - 21) * (1 if owner.bottom else -1)
        return box_at(self.geometry.cube_lane.center().x(), MIDDLE + reach, 36, 36)

    @property
    def _cube_owner(self) -> Player | None:
        if self._position.owner is Owner.CENTRE:
            return None
        return self.you if self.you.on_roll == (self._position.owner is Owner.ROLLER) else self.opponent

    def _turn(self, player: Player) -> str:
        if not player.on_roll:
            return ""
        if not self._diagram.cube_offered:
            return "On roll"
        verb = "Double" if self._cube_owner is None else "Redouble"
        return f"{verb}{'' if player.bottom else 's'} to {2 * self._position.cube}"

    def describe(self) -> str:
        owner = self._cube_owner
        held = "in the centre" if owner is None else "yours" if owner.bottom else "your opponent's"
        return " ".join(
            [
                f"Backgammon board. {conditions(self._position, self.you.on_roll)}.",
                f"The cube is on {self._position.cube}, {held}.",
                *map(self._describe_player, (self.you, self.opponent)),
                *filter(None, [self._diagram.overlay.caption]),
            ]
        )

    def _describe_player(self, player: Player) -> str:
        places = {BAR: "on the bar", OFF: "off"}
        stacks = [
            f"{count} {places.get(point, f'on the {point}-point')}"
            for point, count in reversed(list(enumerate(player.checkers)))
            if count
        ]
        away = f"{player.away}-away" if player.away else ""
        race = count_of(pips(player.checkers), "pip") if self._show_pips else ""
        return f"{player.name}: {', '.join(filter(None, (away, self._turn(player).lower(), race, *stacks)))}."

    def paint(self, painter: QPainter) -> None:
        self.paint_bare(painter)
        self.paint_overlay(painter)

    def paint_bare(self, painter: QPainter) -> None:
        self._paint_table(painter, _wood())
        for player in (self.you, self.opponent):
            self._paint_checkers(painter, player)
            self._paint_tray(painter, player)
            self._paint_strip(painter, player)
        self._paint_cube(painter)
        write(painter, _FOOTER, conditions(self._position, self.you.on_roll), Type(16), colours().muted, LEFT)

    def paint_overlay(self, painter: QPainter) -> None:
        if (overlay := self._diagram.overlay) != Overlay():
            OverlayPainter(painter, self.geometry, self._player, self.cube_box).paint(overlay)
            box = _FOOTER.adjusted(self.width / 2, 0, 0, 0)
            write(painter, box, overlay.caption, Type(18, bold=True), colours().accent, RIGHT)

    def _player(self, on_roll: bool) -> Player:
        return self.you if self.you.on_roll == on_roll else self.opponent

    def _paint_table(self, painter: QPainter, wood: Wood) -> None:
        geometry = self.geometry
        panel(painter, FRAME, wood.frame, 12)
        for well in (geometry.cube_lane, geometry.column(OFF)):
            panel(painter, well, wood.well, 5)
        panel(painter, geometry.column(BAR).adjusted(2, 0, -2, 0), wood.bar, 3)
        for field in (geometry.outer_boards, geometry.home_boards):
            panel(painter, field, wood.field, 2)
        for point in range(1, BAR):
            column = geometry.column(point)
            base, inward = (column.bottom(), -1) if point <= 12 else (column.top(), 1)
            tip = QPointF(column.center().x(), base + inward * 5 * CHECKER)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(wood.odd_point if point % 2 else wood.even_point))
            corners = [QPointF(column.left() + 1, base), QPointF(column.right() - 1, base), tip]
            painter.drawPolygon(QPolygonF(corners))
            number = box_at(tip.x(), base - inward * sizes.NUMBERS / 2, column.width(), sizes.NUMBERS)
            write(painter, number, str(point), Type(14), wood.numbers)

    def _paint_checkers(self, painter: QPainter, player: Player) -> None:
        for point in range(1, BAR + 1):
            count = player.checkers[point]
            for depth in range(1, min(count, TALLEST_STACK) + 1):
                centre = self.geometry.checker(player.spot(point, depth))
                number = str(count) if depth == TALLEST_STACK < count else ""
                paint_checker(painter, centre, player.colour, CHECKER / 2, number)

    def _paint_tray(self, painter: QPainter, player: Player) -> None:
        tray = self.geometry.column(OFF)
        edge, inward = (tray.bottom(), -1) if player.bottom else (tray.top(), 1)
        count = player.checkers[OFF]
        reach = 0.0
        rim = player.colour.edge if colours() is PRINT else faded("#ffffff", 0.45)
        for index in range(count):
            # A gap after every five, to count them at a glance.
            reach = 8 + index * 11.5 + index // 5 * 5
            slab = box_at(tray.center().x(), edge + inward * reach, CHECKER - 3, 9)
            panel(painter, slab, player.colour.face, 3, stroke(rim, 0.9))
        if count:
            total = box_at(tray.center().x(), edge + inward * (reach + 19), tray.width(), 20)
            write(painter, total, str(count), Type(16, bold=True), _wood().numbers)

    def _paint_cube(self, painter: QPainter) -> None:
        box = self.cube_box
        if box is None:
            return
        offered = self._diagram.cube_offered
        value = self._position.cube * (2 if offered else 1)
        panel(painter, box.translated(0, 2.5), faded("#000000", 0.3), 8)
        panel(painter, box, "#fffdf7", 7, stroke("#1c6a85", 3) if offered else stroke(IVORY.edge))
        size = Type(box.height() * 0.58, bold=True)
        write(painter, box.adjusted(3, 0, -3, 0), str(value), size, IVORY.ink)

    def _paint_strip(self, painter: QPainter, player: Player) -> None:
        scheme = colours()
        top = FRAME.bottom() + 3 if player.bottom else -3
        middle = top + STRIP / 2
        paint_checker(painter, QPointF(16, middle), player.colour, 12, on_dark=scheme.dark)
        write(painter, QRectF(38, top, 108, STRIP), player.name, Type(18), scheme.text, LEFT)
        left = 150
        if player.away:
            away = f"{player.away}-away"
            write(painter, QRectF(left, top, 125, STRIP), away, Type(24, bold=True), scheme.text, LEFT)
            left += 134
        if turn := self._turn(player):
            size = Type(15, bold=True)
            badge = QRectF(left, middle - 14, size.width(turn) + 26, 28)
            panel(painter, badge, scheme.accent, 14)
            write(painter, badge, turn, size, scheme.on_accent)
        if self._show_pips:
            count = QRectF(self.width - 124, top, 120, STRIP)
            write(painter, count, count_of(pips(player.checkers), "pip"), Type(18), scheme.muted, RIGHT)


def _wood() -> Wood:
    return INK_SAVING if colours() is PRINT else NIGHT if colours().dark else DAY


def paint_checker(
    painter: QPainter, centre: QPointF, colour: Checker, size: float, number: str = "", on_dark: bool = False
) -> None:
    radius = size - 0.6
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded("#000000", 0.22))
    painter.drawEllipse(centre + QPointF(0, 1.4), radius, radius)
    light = QRadialGradient(centre - QPointF(radius, radius) * 0.35, radius * 1.3)
    light.setColorAt(0, QColor(colour.shine))
    light.setColorAt(1, QColor(colour.face))
    painter.setBrush(light)
    painter.setPen(stroke("#b9b4a8" if on_dark else colour.edge, 1.2))
    painter.drawEllipse(centre, radius, radius)
    if number:
        write(painter, box_at(centre.x(), centre.y(), 32, 32), number, Type(19, bold=True), colour.ink)
    else:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(stroke(faded(colour.ink, 0.13), 1.2))
        painter.drawEllipse(centre, radius * 0.62, radius * 0.62)
