from concurrent.futures import Future

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from trainer.bridge.suits.conditions import Conditions, Known
from trainer.bridge.suits.contract import parse_contract
from trainer.bridge.suits.holding import Holding
from trainer.explain.suits.goal import Goal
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
    assert "5.58 tricks" in reason(qtbot, tab)
    aim_for(tab, "6 tricks")
    assert "57.9%" in reason(qtbot, tab)

    tab.form.west.vacant.setValue(10)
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


def test_the_diagram_shows_what_is_stated_before_the_solver_answers(qtbot, tab):
    tab.form.fill((9, 12), Conditions(may_lose=1), parse_contract("4H", 3, True), "en")
    qtbot.keyClicks(tab.field, "AJ965 / K32")
    described = tab.scene.accessibleDescription()
    assert all(fact in described for fact in ("4♥, vulnerable", "at most 1", "West 9, East 12"))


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
    tab.form.west.vacant.setValue(vacant)
    tab.form.east.vacant.setValue(vacant)
    qtbot.keyClicks(tab.field, typed)
    qtbot.keyClick(tab.field, Qt.Key.Key_Return)
    assert cause in tab.result.remark.text()
    assert not tab.result.waiting.busy
    assert context.worker.pid is None


def test_entries_typed_into_the_form_change_the_line_and_show_on_the_table(qtbot, tab):
    qtbot.keyClicks(tab.field, "AKQ54 / 32")
    reason(qtbot, tab)
    tab.form.entries["N"].setValue(0)
    qtbot.keyClicks(tab.form.contract, "3n")
    tab.form.need.setValue(4)
    assert reason(qtbot, tab).startswith("Duck a round")
    assert tab.goal.currentText() == "4 tricks"
    assert "North: no entry" in tab.scene.accessibleDescription()
    tab.form.clear_button.click()
    assert reason(qtbot, tab).startswith("Play from the top")


def test_contradictory_conditions_name_their_cause(qtbot, tab):
    qtbot.keyClicks(tab.field, "AQ2 / 543")
    for defender in (tab.form.west, tab.form.east):
        qtbot.keyClicks(defender.holds, "k")
    tab.solve()
    assert "king is placed twice" in tab.result.remark.text()
    tab.open(Holding("AQ2", "543"), contract=parse_contract("3NT", 3))
    qtbot.waitUntil(lambda: "ever makes 3 tricks" in tab.result.message.text(), timeout=60_000)


def test_the_players_own_line_is_played_out_and_priced(qtbot, tab, context):
    def asked(words):
        qtbot.waitUntil(
            lambda: words in tab.result.headline.text() and not tab.result.waiting.busy, timeout=60_000
        )

    conditions = Conditions(south_entries=0, west=Known(length=(1, 13)))
    tab.open(Holding("AQT2", "J93"), Goal(4), conditions, west="K876")
    assert reason(qtbot, tab).startswith("Run the nine")
    assert tab.form.read("en") == (conditions, None)
    tab.play_button.click()
    asked("Lead from either hand")
    qtbot.keyClick(tab.scene, "3")
    asked("Choose North's card")
    qtbot.keyClick(tab.scene, "z", Qt.KeyboardModifier.ControlModifier)
    asked("Lead from either hand")
    qtbot.mouseClick(tab.scene, Qt.MouseButton.LeftButton, pos=tab.scene.card_centre("A"))
    while not tab.result.card_button.isEnabled():
        asked("")
        qtbot.keyClick(tab.scene, tab.scene.drawing.playable[:1] or " ")
    assert "Your line costs" in tab.result.headline.text()
    assert set(tab.scene.figure.west) <= set("K876")
    assert not list(context.record.log.events())
