import pytest
from PySide6.QtCore import Qt

from trainer.explain.calculators.catalogue import CALCULATORS
from trainer.ui.screens.analyse.odds import OddsTab


@pytest.fixture
def tab(context, qtbot):
    made = OddsTab(context)
    qtbot.addWidget(made)
    made.resize(860, 640)
    made.show()
    return made


def retype(qtbot, box, text):
    box.selectAll()
    qtbot.keyClicks(box, text)


def test_every_calculator_opens_on_an_answer(tab, qtbot):
    for calculator in CALCULATORS:
        assert tab.form.calculator is calculator
        assert tab.form.isVisible()
        assert not tab.complaint.isVisible()
        assert "%" in tab.answer.reason.text()
        assert all(box.accessibleName() for box in tab.form.inputs.values())
        assert not tab.grab().isNull()
        qtbot.keyClick(tab.chooser, Qt.Key.Key_Down)


def test_the_answer_follows_the_typing(tab, qtbot):
    assert "3–2: 67.8%" in tab.answer.reason.text()
    retype(qtbot, tab.form.inputs["missing"], "6")
    qtbot.waitUntil(lambda: "4–2: 48.4%" in tab.answer.reason.text())


def test_a_choice_from_a_list_answers_at_once(tab):
    tab.chooser.setCurrentIndex(tab.chooser.findData("lead"))
    rule = tab.form.inputs["rule"]
    rule.setCurrentIndex(rule.findData("major"))
    assert "51.7%" in tab.answer.reason.text()


def test_an_impossible_entry_replaces_the_answer_with_its_cause(tab, qtbot):
    vacant = tab.form.inputs["vacant"]
    retype(qtbot, vacant, "2 2")
    qtbot.keyClick(vacant, Qt.Key.Key_Return)
    assert "do not fit" in tab.complaint.text()
    assert not tab.answer.reason.text()
    retype(qtbot, vacant, "2 3")
    qtbot.keyClick(vacant, Qt.Key.Key_Return)
    assert not tab.complaint.isVisible()
    assert "100%" in tab.answer.reason.text()
