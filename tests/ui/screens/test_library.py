from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from tests.practice.histories import match_parts
from tests.practice.library.cards import fill, items, write
from trainer.learning.events import Facet
from trainer.practice.library.changes import relabelling
from trainer.ui.screens.library import screen as library_screen

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def window(context, open_window):
    fill(context.record)
    opened = open_window(context)
    opened.go_to("Library")
    return opened


@pytest.fixture
def screen(window):
    return window.screen_named("Library")


@pytest.fixture
def press(qtbot):
    def keys(*pressed):
        for key in pressed:
            if isinstance(key, str):
                qtbot.keyClicks(QApplication.focusWidget(), key)
            else:
                qtbot.keyClick(QApplication.focusWidget(), *(key if isinstance(key, tuple) else (key,)))
            QApplication.processEvents()

    return keys


def save_as(window, target, qtbot):
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(target))
    dialog.reject()
    qtbot.waitUntil(lambda: window.notice.isVisible(), timeout=30_000)
    return window.notice.text.text()


def test_a_card_is_named_collected_and_found_from_the_keyboard(screen, press, context):
    press(Qt.Key.Key_Down, Qt.Key.Key_F2, "Final", Qt.Key.Key_Tab, "Club", Qt.Key.Key_Return)
    assert [(item.name, item.collections) for item in items(context.record)][2] == ("Final", ("Club",))
    press((Qt.Key.Key_F, CTRL), "fin")
    assert [item.title for item in screen.list.items] == ["Final"]
    assert screen.drill_button.text() == "Drill 1 card"
    press(Qt.Key.Key_Return)
    assert screen.list.hasFocus()


@pytest.mark.parametrize("written_at_once", [200, 1])
def test_a_slip_of_the_delete_key_is_undone(screen, press, context, qtbot, monkeypatch, written_at_once):
    monkeypatch.setattr(library_screen, "WRITTEN_AT_ONCE", written_at_once)
    press((Qt.Key.Key_A, CTRL), Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: screen.status.text() == "Removed 4 cards.")
    assert not items(context.record)
    press((Qt.Key.Key_Z, CTRL))
    qtbot.waitUntil(lambda: len(screen.list.chosen) == 4)


def test_a_card_removed_long_ago_is_put_back(screen, press, context):
    press(Qt.Key.Key_Delete)
    screen.shown.setFocus()
    press(Qt.Key.Key_End)
    screen.panel.remove_button.click()
    assert (screen.status.text(), len(items(context.record))) == ("Put back 1 card.", 4)


def test_a_card_opens_with_its_answer_and_a_match_with_its_report(window, screen, press, context, qtbot):
    qtbot.waitUntil(lambda: screen.panel.scene.figure is not None)
    press(Qt.Key.Key_Return)
    assert screen.card_view.isVisible()
    assert screen.card_view.explanation.explanation.reason
    press(Qt.Key.Key_Escape)
    context.record.log.merge(match_parts(context.record.stamp, context.record.day, Random(1)))
    context.record_changed.emit()
    press((Qt.Key.Key_F, CTRL), "engine", Qt.Key.Key_Down, Qt.Key.Key_Return)
    assert window.match_report.isVisible()
    assert not context.record.today().attempts


def test_a_pasted_list_is_drilled(window, screen, press, qtbot):
    QApplication.clipboard().setText("AJ9 opposite xxx, 2 tricks\nAK9 opposite AQx")
    press((Qt.Key.Key_V, CTRL), "Book", Qt.Key.Key_Return)
    qtbot.waitUntil(screen.paste_page.faults.isVisible, timeout=30_000)
    assert screen.paste_page.faults.toPlainText().startswith("Line 2, AK9 opposite AQx")
    press(Qt.Key.Key_Escape, (Qt.Key.Key_D, CTRL))
    assert window.screen_named("Practice").counter.text() == "Problem 1 of 1"


def test_the_list_and_a_sessions_mistakes_are_printed(window, screen, press, qtbot, tmp_path):
    press(Qt.Key.Key_End, (Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier))
    screen.print_button.click()
    assert save_as(window, tmp_path / "two.pdf", qtbot).startswith("Wrote 2 problems")
    screen.drill()
    pane = window.screen_named("Practice")
    pane.view.answered.emit(
        "double_pass" if pane.turn.problem.data.answer.endswith("take") else "no_double_take"
    )
    pane.finish()
    pane.summary.print_button.click()
    assert save_as(window, tmp_path / "mistakes.pdf", qtbot).startswith("Wrote 1 problem ")


def test_a_collection_is_renamed_and_exported(window, screen, context, qtbot, tmp_path):
    write(context.record, relabelling(items(context.record)[:2], Facet.COLLECTION, "Club"))
    screen.refresh((Facet.COLLECTION, "Club"))
    screen.rename_button.click()
    dialog = screen.findChild(QDialog)
    dialog.findChild(QLineEdit).setText("League")
    dialog.accept()
    assert screen.filed.currentText() == "League"
    screen.export_button.click()
    assert save_as(window, tmp_path / "league.txt", qtbot).startswith("Wrote 2 cards")
