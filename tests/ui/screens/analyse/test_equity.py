import pytest
from PySide6.QtCore import Qt

from trainer.ui.screens.analyse.equity import EquityTab


@pytest.fixture
def tab(qtbot, context):
    made = EquityTab(context)
    qtbot.addWidget(made)
    made.show()
    return made


def test_the_figures_follow_the_score_from_the_keyboard(qtbot, tab):
    assert "64.8%" in tab.headline.text()
    qtbot.keyClick(tab.opponent_away, Qt.Key.Key_Up)
    assert "71.1%" in tab.headline.text()
    qtbot.keyClick(tab.table, Qt.Key.Key_End)
    assert "74.0%" in tab.headline.text()


def test_a_score_past_the_table_is_refused_and_leaves_no_stale_figures(tab):
    tab.table.setCurrentIndex(tab.table.findData("woolsey-1982"))
    tab.away.setValue(9)
    assert "ends at 8-away" in tab.score_complaint.text()
    assert not tab.headline.isVisible()
    tab.away.setValue(8)
    assert tab.headline.isVisible()
    assert not tab.score_complaint.isVisible()


def test_a_game_is_weighed_at_the_score(tab):
    tab.wins.setValue(90)
    assert tab.verdict.text().endswith("pass")
    tab.wins.setValue(40)
    assert tab.verdict.text() == "No double, take"
    tab.wins.setValue(10)
    assert "win only 10%" in tab.game_complaint.text()


def test_one_away_is_the_crawford_game_until_the_box_is_ticked(tab):
    assert not tab.post_crawford.isEnabled()
    tab.opponent_away.setValue(1)
    assert "Nobody may double" in tab.verdict.text()
    tab.post_crawford.click()
    assert tab.verdict.text().startswith("Double")
