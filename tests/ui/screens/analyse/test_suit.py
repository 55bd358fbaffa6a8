from concurrent.futures import Future

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from trainer.bridge.suits.holding import Holding
from trainer.ui.screens.analyse.suit import SuitTab


@pytest.fixture
def tab(qtbot, context):
    made = SuitTab(context)
    qtbot.addWidget(made)
    made.resize(892, 650)
    made.show()
    return made


def reason(qtbot, tab):
    qtbot.waitUntil(tab.result.card_button.isEnabled, timeout=60_000)
    return tab.result.explanation.reason.text()


def aim_for(tab, goal):
    tab.goal.setCurrentText(goal)
    tab.goal.activated.emit(tab.goal.currentIndex())


def test_a_typed_holding_is_solved_for_each_goal_and_becomes_a_card(qtbot, tab, context):
    qtbot.keyClicks(tab.field, "aj9752 / k 10 6")
    assert tab.result.headline.text() == "AJ9752 opposite KT6"
    assert tab.scene.figure.missing == "Q843"
    assert "5.579" in reason(qtbot, tab)
    aim_for(tab, "6 tricks")
    assert "57.9%" in reason(qtbot, tab)

    tab.west.setValue(10)
    assert not tab.result.card_button.isEnabled()
    assert "57.9%" not in reason(qtbot, tab)
    assert tab.holding.vacant == (10, 13)
    assert tab.goal.currentText() == "6 tricks"
    with qtbot.waitSignal(context.record_changed, timeout=60_000):
        tab.result.card_button.click()
    assert tab.result.message.text().startswith("Added to your cards")

    aim_for(tab, "Matchpoints")
    assert "field" in reason(qtbot, tab)


def test_a_holding_is_clicked_together_and_a_card_is_never_in_both_hands(qtbot, tab):
    for card in (
        ("North", "A"),
        ("North", "Q"),
        ("North", "3"),
        ("South", "3"),
        ("South", "T"),
        ("North", "Q"),
    ):
        qtbot.mouseClick(tab.picker.cards[card], Qt.MouseButton.LeftButton)
    assert tab.holding == Holding("A", "T3")
    assert tab.field.text() == "A opposite T3"


def test_solving_waits_while_the_tab_is_hidden(qtbot, tab):
    qtbot.keyClicks(tab.field, "AQ / 32")
    qtbot.keyClick(tab.field, Qt.Key.Key_Return)
    tab.hide()
    assert not tab.result.waiting.busy
    tab.show()
    assert tab.result.waiting.busy


def test_a_job_that_never_ends_is_stopped(qtbot, tab, context, monkeypatch):
    endless = Future()
    monkeypatch.setattr(context.worker, "submit", lambda *_, **__: endless)
    tab.result.waiting.patience = 0
    qtbot.keyClicks(tab.field, "AQ / 32")
    qtbot.keyClick(tab.field, Qt.Key.Key_Return)
    qtbot.waitUntil(endless.cancelled)
    assert "was stopped" in tab.result.message.text()


def test_honour_letters_follow_the_language(qtbot, tab, context):
    qtbot.keyClicks(tab.field, "AQx opp Jx")
    holding = tab.holding
    context.change_settings(language="fr")
    assert (tab.field.text(), tab.holding) == ("AD3 opposite V2", holding)
    assert tab.picker.cards["North", "K"].text() == "R"
    tab.result.copy_button.click()
    assert QGuiApplication.clipboard().text() == tab.field.text()


@pytest.mark.parametrize(
    ("typed", "vacant", "cause"),
    [("AKQ / A2", 13, "ace is given twice"), ("AZ / 32", 13, "not a card"), ("AQ / 32", 2, "vacant places")],
)
def test_a_bad_holding_names_its_cause_and_never_reaches_the_worker(
    qtbot, tab, context, typed, vacant, cause
):
    tab.west.setValue(vacant)
    tab.east.setValue(vacant)
    qtbot.keyClicks(tab.field, typed)
    qtbot.keyClick(tab.field, Qt.Key.Key_Return)
    assert cause in tab.result.remark.text()
    assert not tab.result.waiting.busy
    assert context.worker.pid is None
