"""Scrolling, the keyboard's place and notices, on whichever screen."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextTable
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea

from tests.practice.library.cards import fill
from tests.ui.player import Player
from trainer.explain.figures import Explanation, Placard, Table
from trainer.practice.session.plan import Mode, Plan
from trainer.ui.widgets.reader import Reader


@pytest.fixture
def player(context, open_window):
    return Player(open_window(context))


@pytest.mark.parametrize("name", ["session_length", "theme"])
def test_scrolling_over_a_setting_moves_the_page_and_changes_nothing(player, context, name):
    window, before = player.window, context.settings
    window.go_to("Settings")
    QApplication.processEvents()
    control, bar = player.pane.controls[name], player.pane.findChild(QScrollArea).verticalScrollBar()
    QTest.wheelEvent(window.windowHandle(), control.mapTo(window, control.rect().center()), QPoint(0, -120))
    wheeled = bar.value()
    control.setFocus()
    player.press(Qt.Key.Key_PageDown)
    assert 0 < wheeled < bar.value()
    assert context.settings == before


def test_a_page_scrolls_from_the_keyboard_as_soon_as_it_is_opened(player):
    player.window.go_to("Settings")
    QApplication.processEvents()
    player.press(Qt.Key.Key_Down)
    assert player.pane.findChild(QScrollArea).verticalScrollBar().value() > 0


def test_every_choice_is_in_sight_under_a_question_too_tall_for_the_window(player, qtbot):
    player.window.practise(Plan(drills=("cube-action",)))
    turn, view = player.pane.turn, player.pane.view
    view.ask(turn.drill, turn.problem, replace(turn.question, story="A long story. " * 150))
    last = view.reply.buttons[-1]
    qtbot.wait(20)
    assert last.visibleRegion().boundingRect() == last.rect()


def test_a_question_after_a_long_explanation_is_never_scrolled_out_of_view(player, qtbot):
    player.window.practise(Plan(drills=("cube-action",)))
    player.solve()
    view, places = player.pane.view, []
    view.explanation.show_explanation(Explanation("A long reason. " * 300))
    bar = view.findChild(QScrollArea).verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    bar.valueChanged.connect(places.append)
    player.go_on()
    qtbot.waitUntil(lambda: bar.maximum() == 0)
    assert places == []


def test_the_keyboard_stays_on_the_screen_when_its_button_goes_away(player):
    player.window.go_to("Analyse")
    matches = player.pane.open("My matches")
    matches.importer.progress.show()
    matches.importer.cancel.setFocus()
    matches.importer.progress.hide()
    assert matches.choose_files.hasFocus()


def test_a_notice_does_not_follow_the_player_around(player):
    player.window.practise(Plan(mode=Mode.MISTAKES))
    assert player.window.notice.isVisible()
    player.press(Qt.Key.Key_Return)
    assert not player.window.notice.isVisible()


def test_a_timed_session_tells_the_time_left(player):
    player.window.practise(Plan(minutes=5, drills=("doors",)))
    assert player.pane.counter.text() == "Problem 1 · 5 min left"


def test_the_lobby_says_what_the_drill_under_the_keyboard_asks(player):
    player.window.go_to("Practice")
    lobby = player.pane.lobby
    for drill, box in lobby.drills.items():
        box.setFocus()
        assert lobby.blurb.text() == drill.blurb


def test_the_tables_of_the_keys_line_up(player):
    player.press("?")
    document = player.window.findChild(Reader).text.document()
    tables = [frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)]
    layout = document.documentLayout()
    meanings = (table.cellAt(1, 1).firstCursorPosition().block() for table in tables)
    assert len(tables) > 1
    assert len({layout.blockBoundingRect(block).left() for block in meanings}) == 1


@pytest.mark.parametrize("drill", ["match-equity", "take-point", "gammon-value"])
def test_an_answered_flashcard_gives_the_big_pane_to_its_table(player, drill):
    player.window.practise(Plan(drills=(drill,)))
    view = player.pane.view
    assert isinstance(view.scene.figure, Placard)
    player.solve()
    assert isinstance(view.scene.figure, Table)
    assert all(view.scene.figure not in part.figures for part in view.explanation.explanation.sections)


def test_a_refused_number_is_replaced_by_the_next(player):
    player.window.practise(Plan(drills=("gammon-value",)))
    player.give("50")
    player.give("0.5")
    assert player.pane.turn.answers == ("0.5",)


def test_the_tab_key_goes_from_the_explanations_tabs_to_the_open_one(player):
    player.window.practise(Plan(drills=("suit-play",)))
    player.solve()
    explanation = player.pane.view.explanation
    player.press(Qt.Key.Key_Left)
    explanation.tabs.setFocus()
    player.press(Qt.Key.Key_Tab)
    assert QApplication.focusWidget().accessibleName() == "Line"


@pytest.mark.parametrize("name", ["Today", "Course", "Library", "Progress", "Analyse", "Settings"])
def test_the_tab_key_reaches_every_button_of_a_screen_before_the_side_bar(player, context, qtbot, name):
    fill(context.record)
    window = player.window
    window.go_to(name)
    qtbot.waitUntil(lambda: any(each.isVisible() for each in player.pane.findChildren(QPushButton)))
    buttons = {
        each for each in player.pane.findChildren(QPushButton) if each.isVisible() and each.isEnabled()
    }
    window.page_buttons["Settings"].setFocus()
    reached = set()
    while (focused := QApplication.focusWidget()) is not window.page_buttons["Today"]:
        assert not focused.visibleRegion().isEmpty()
        reached.add(focused)
        player.press(Qt.Key.Key_Tab)
    assert buttons <= reached
