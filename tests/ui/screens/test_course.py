import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from tests.ui.player import Player
from trainer.drills.contract import Game
from trainer.practice.course.standing import next_units
from trainer.practice.course.units import UNITS
from trainer.practice.session.plan import Plan
from trainer.ui.session.lesson_reader import LessonReader

Key = Qt.Key


@pytest.fixture
def player(context, open_window):
    return Player(open_window(context))


def offered(player):
    player.window.go_to("Today")
    # The window's activation may refill Today, whose new buttons then show on the pass after.
    for _ in range(3):
        QApplication.processEvents()
    buttons = filter(QAbstractButton.isVisible, player.pane.findChildren(QAbstractButton))
    return [each for each in buttons if each.accessibleName().startswith("Learn ")]


def test_a_unit_goes_from_today_through_lesson_example_and_problems_to_the_next(player):
    player.click(offered(player)[0])
    view = player.pane.unit_view
    assert (player.window.current, view.title.text()) == ("Course", "What is a take point?")
    player.press(Key.Key_Space)
    assert view.answer.text() == "Pass"
    assert "29 rolls in 36" in view.explanation.reason.text()
    player.press(Key.Key_Space)
    for _ in range(5):
        player.solve()
        player.go_on()
    assert any("held: learnt" in each.text() for each in player.pane.summary.findChildren(QLabel))
    player.press(Key.Key_Return)
    assert (view.isVisible(), view.title.text()) == (True, "When to double")
    assert offered(player)[0].accessibleName() == "Learn When to double"


def test_a_units_summary_names_each_mistake_once_and_leads_back_to_the_lesson(player):
    player.window.open_unit(next(unit for unit in UNITS.values() if unit.title == "Match equity"))
    player.press(Key.Key_Space)
    player.press(Key.Key_Space)
    player.solve(rightly=False)
    player.press(Key.Key_Escape)
    summary = player.pane.summary
    (mistake,) = (each.text() for each in summary.findChildren(QLabel) if "-away" in each.text())
    assert mistake.count("Match equity") == 1
    player.click(next(each for each in summary.findChildren(QAbstractButton) if each.text() == "Lesson"))
    assert (player.pane.unit_view.isVisible(), player.pane.unit_view.title.text()) == (True, "Match equity")


def test_a_unit_that_is_left_early_is_still_next(player, context):
    player.press("2", Qt.KeyboardModifier.ControlModifier)
    player.press("p")
    player.solve()
    player.press(Key.Key_Escape)
    assert next_units(context.record, [Game.BACKGAMMON])[0].key == "what-is-a-take-point"


def test_an_expert_skips_down_the_list_and_can_put_a_unit_back(player, context):
    player.window.go_to("Course")
    player.press(Key.Key_Right)
    player.press("s")
    player.press("s")
    assert next_units(context.record, [Game.BRIDGE])[0].key == "suit-combinations"
    player.press(Key.Key_Up)
    player.press("s")
    assert next_units(context.record, [Game.BRIDGE])[0].key == "suit-breaks"


def test_a_game_that_is_switched_off_is_out_of_the_way(player, context):
    player.window.open_unit(UNITS["trailing"])
    player.window.go_to("Today")
    context.change_settings(backgammon=False)
    assert [each.accessibleName() for each in offered(player)] == ["Learn What is a finesse?"]
    player.window.go_to("Course")
    player.press(Key.Key_Left)
    path = player.pane.path
    assert (path.isVisible(), path.games.isVisible(), path.shown_game) == (True, False, Game.BRIDGE)


def test_the_lesson_key_names_the_skill_only_after_the_answer(player, qtbot):
    def lesson():
        player.press("l")
        reader = player.window.findChildren(LessonReader)[-1]
        qtbot.waitUntil(reader.isActiveWindow)
        title = reader.title.text()
        reader.accept()
        player.window.activateWindow()
        qtbot.waitUntil(player.pane.view.hasFocus)
        return title

    player.window.practise(Plan(problems=1, drills=("cube-action",), skill="trailing"))
    assert lesson() == "When to double"
    player.solve()
    assert lesson() == "The trailer's cube"
