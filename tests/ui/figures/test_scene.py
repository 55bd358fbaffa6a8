from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from tests.ui.figure_samples import BLITZ, EVERY_FIGURE, SUIT
from trainer.backgammon.position import BAR, OFF, Owner, Score
from trainer.bridge.suits.conditions import Conditions, Known
from trainer.explain.figures import BoardDiagram, SuitDiagram
from trainer.ui.figures.board import BoardDrawing, conditions
from trainer.ui.figures.board_geometry import MIDDLE, WIDTH, Geometry, Spot
from trainer.ui.figures.drawing import Look
from trainer.ui.figures.scene import SceneView
from trainer.ui.figures.suit import SuitDrawing


@pytest.fixture
def scene(qtbot, context):
    view = SceneView(context)
    qtbot.addWidget(view)
    view.resize(500, 600)
    view.show()
    return view


def checker_seen(diagram, spot, mirrored=False):
    """The colour of the checker that is really painted at a spot, if any."""
    drawing = BoardDrawing(diagram, Look(mirrored))
    image = QImage(round(drawing.width), round(drawing.height), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.paint(painter)
    colour = image.pixelColor((Geometry(mirrored).checker(spot) - QPointF(0, 14)).toPoint())
    return "light" if colour.lightness() > 230 else "dark" if colour.lightness() < 75 else None


@pytest.mark.parametrize("mirrored", [False, True])
def test_every_checker_is_painted_on_its_point(context, mirrored):
    diagram = BoardDiagram(BLITZ)
    for point in range(1, BAR):
        mine, theirs = BLITZ.board.roller[point], BLITZ.board.opponent[BAR - point]
        height = min(5, mine + theirs)
        if height:
            top = Spot(point, point <= 12, height)
            assert checker_seen(diagram, top, mirrored) == ("light" if mine else "dark")
        if height < 5:
            assert checker_seen(diagram, Spot(point, point <= 12, height + 1), mirrored) is None


def test_the_player_who_is_doubled_sits_at_the_bottom(context):
    diagram = BoardDiagram(BLITZ, player_on_roll=False, cube_offered=True)
    assert checker_seen(diagram, Spot(3, True)) == "light"
    assert checker_seen(diagram, Spot(19, False, 5)) == "dark"
    assert checker_seen(diagram, Spot(BAR, False, 2)) == "light"
    assert checker_seen(replace(diagram, colours_swapped=True), Spot(3, True)) == "dark"
    words = BoardDrawing(diagram, Look()).describe()
    assert "You: 6-away, 126 pips, 2 on the bar" in words
    assert "Opponent: 3-away, redoubles to 4, 118 pips" in words
    assert "15-point match, 9–12" in words


def test_the_cube_lies_at_its_owners_side():
    def cube(position, **how):
        return BoardDrawing(BoardDiagram(position, **how), Look()).cube_box

    centred = replace(BLITZ, cube=1, owner=Owner.CENTRE)
    assert cube(BLITZ).top() > MIDDLE
    assert cube(BLITZ, player_on_roll=False).bottom() < MIDDLE
    assert cube(replace(BLITZ, owner=Owner.OPPONENT), player_on_roll=False).top() > MIDDLE
    assert cube(centred).center().y() == pytest.approx(MIDDLE)
    assert Geometry().outer_boards.contains(cube(BLITZ, cube_offered=True))
    assert cube(replace(centred, score=Score(1, 4, crawford=True))) is None


def test_the_line_under_the_board_names_crawford_and_money_rules():
    centred = replace(BLITZ, cube=1, owner=Owner.CENTRE)
    assert conditions(replace(centred, score=Score(1, 4, True))) == "15-point match, 14–11 · Crawford game"
    assert conditions(replace(centred, score=Score(4, 1))) == "15-point match, 11–14 · post-Crawford"
    assert conditions(replace(centred, match_length=None)) == "Match play"
    assert conditions(replace(centred, score=None, jacoby=True)) == "Money game · Jacoby"


@pytest.mark.parametrize("mirrored", [False, True])
def test_home_is_on_the_right_unless_mirrored_and_every_spot_is_found_again(mirrored):
    geometry = Geometry(mirrored)
    for point in (OFF, 1, 6, 19, 24):
        assert (geometry.column(point).left() > WIDTH / 2) != mirrored
    spots = [Spot(point, point <= 12, depth) for point in range(1, BAR) for depth in range(1, 6)]
    for spot in (*spots, Spot(BAR, True, 2), Spot(BAR, False, 1)):
        assert geometry.spot_at(geometry.checker(spot)) == spot


def test_the_scene_follows_the_settings(scene, context):
    scene.show_figure(BoardDiagram(BLITZ))
    assert "118 pips" in scene.accessibleDescription()
    context.change_settings(show_pips=False, mirrored=True, language="de")
    assert "pips" not in scene.accessibleDescription()
    assert scene.drawing.geometry.mirrored
    scene.show_figure(SUIT)
    assert "North: A B 9" in scene.accessibleDescription()
    assert "Missing: K D 10 8 7 6." in scene.accessibleDescription()


@pytest.mark.parametrize("size", [(500, 600), (2400, 1900)])
def test_only_a_playable_card_can_be_clicked(qtbot, scene, size):
    scene.resize(*size)
    scene.show_figure(SUIT, playable="AJ9")
    chosen = []
    scene.card_chosen.connect(chosen.append)
    for rank in "J42A":
        qtbot.mouseClick(scene, Qt.MouseButton.LeftButton, pos=scene.card_centre(rank))
    assert chosen == ["J", "A"]


def test_each_of_twelve_overlapping_cards_can_be_clicked(qtbot, scene):
    hand = "AQJT98765432"
    scene.show_figure(SuitDiagram(hand, "", "K"), playable=hand)
    chosen = []
    scene.card_chosen.connect(chosen.append)
    for rank in hand:
        qtbot.mouseClick(scene, Qt.MouseButton.LeftButton, pos=scene.card_centre(rank))
    assert "".join(chosen) == hand


def test_cards_keep_their_places_as_others_are_played(scene):
    scene.show_figure(replace(SUIT, south="432", tricks=()))
    before = scene.card_centre("3")
    scene.show_figure(SUIT)
    assert scene.card_centre("3") == before


@pytest.mark.parametrize("figure", EVERY_FIGURE, ids=lambda figure: type(figure).__name__)
def test_any_figure_can_be_the_scene(scene, figure):
    empty = scene.grab().toImage()
    scene.show_figure(figure)
    assert scene.grab().toImage() != empty
    assert scene.accessibleDescription()


def words_painted(diagram, monkeypatch):
    """Each line of text, with whether it is left of the middle."""
    words, drawing = [], SuitDrawing(diagram, Look())

    def note(painter, box, text, *style):
        words.append((text, box.center().x() < drawing.width / 2))

    monkeypatch.setattr("trainer.ui.figures.suit.write", note)
    image = QImage(10, 10, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.paint(painter)
    return words


def test_a_suit_diagram_carries_all_that_is_stated(context, monkeypatch):
    stated = Conditions(may_lose=1, danger="E", west=Known("Q", length=(2, 13)), east=Known(points=(0, 0)))
    diagram = SuitDiagram("AJ965", "K32", "QT874", "4 tricks", conditions=stated, vacant=(7, 11))
    words = words_painted(replace(diagram, contract="3NT, vulnerable"), monkeypatch)
    left = {"4 tricks, losing at most 1 on the way", "3NT, vulnerable", "known to hold", "2+ cards in ♠"}
    assert {text for text, is_left in words if is_left} >= left | {"7 vacant places"}
    assert {text for text, is_left in words if not is_left} >= {
        "danger hand",
        "0 points in ♠",
        "11 vacant places",
    }
    assert ("marked with Q", True) in words_painted(replace(diagram, west="Q74", east="T8"), monkeypatch)
    described = SuitDrawing(diagram, Look()).describe()
    assert all(fact in described for fact in ("at most 1", "West has the queen", "West 7, East 11"))
