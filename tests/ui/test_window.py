import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLabel, QScrollArea

from tests.ui.player import Player
from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Game
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.settings import load_settings
from trainer.ui import theme
from trainer.ui.app import catch_errors
from trainer.ui.widgets.match_lengths import MatchLengthSwitches
from trainer.ui.widgets.reader import Reader
from trainer.ui.window import SCREENS


@pytest.fixture
def player(context, open_window):
    return Player(open_window(context))


def test_every_screen_is_a_key_away_fits_a_small_window_and_names_its_controls(player):
    window = player.window
    for number, name in enumerate(SCREENS, 1):
        player.press(str(number), Qt.KeyboardModifier.ControlModifier)
        assert window.current == name
        assert (window.width(), window.height()) == (1024, 700)
        for area in filter(QScrollArea.isVisible, window.findChildren(QScrollArea)):
            assert area.widget().width() <= area.viewport().width(), name
    for kind in (QComboBox, QAbstractSpinBox):
        assert all(control.accessibleName() for control in window.findChildren(kind))
    assert all(
        each.accessibleName() or each.text()
        for each in window.findChildren(QAbstractButton)
        if each.isVisible()
    )
    assert not [
        each.text() for each in window.findChildren(QLabel) if each.textFormat() != Qt.TextFormat.PlainText
    ]


def test_a_question_mark_lists_the_keys(player):
    player.press("?")
    assert "Ctrl+Z" in player.window.findChild(Reader).text.toPlainText()


def test_one_game_always_stays_on(player, context):
    for game in Game:
        switch = player.pane.games.switches[game]
        switch.setFocus()
        player.press(Qt.Key.Key_Space)
    assert context.settings.games == (Game.BACKGAMMON,)


def test_one_miss_is_no_weakness(player, context):
    player.window.practise(Plan(problems=1, drills=("suit-play",)))
    player.solve(rightly=False)
    player.window.go_to("Today")
    buttons = player.pane.findChildren(QAbstractButton)
    assert not [each for each in buttons if each.accessibleName().startswith("Drill ")]
    assert context.record.today().answered_today == 1


def test_a_custom_session_asks_what_was_chosen(player, qtbot):
    player.window.go_to("Practice")
    lobby = player.pane.lobby
    lobby.drills[listing_for("cube-take")].setChecked(True)
    lobby.level.setCurrentIndex(2)
    lobby.unit.setCurrentIndex(1)
    lobby.length.setValue(5)
    lobby.away.setCurrentIndex(lobby.away.findData(4))
    player.press(Qt.Key.Key_Return)
    assert player.pane.session.plan == Plan(minutes=5, drills=("cube-take",), level=2, focus={"score": "4-4"})
    qtbot.waitUntil(lambda: player.pane.turn is not None, timeout=60_000)
    assert player.pane.turn.problem.tags["score"] == "4-4"


def test_practice_can_ask_only_the_double_or_only_the_take(player):
    player.window.go_to("Practice")
    lobby = player.pane.lobby
    lobby.ask.setCurrentIndex(lobby.ask.findData("take"))
    assert lobby.plan().drills == ("cube-take",)
    lobby.ask.setCurrentIndex(lobby.ask.findData("double"))
    player.press(Qt.Key.Key_Return)
    assert [option.key for option in player.pane.turn.question.reply.options] == ["no_double", "double"]
    assert "taker_error" not in player.solve(rightly=False).parts


def test_money_play_sets_a_chosen_score_aside(player):
    player.window.go_to("Practice")
    lobby = player.pane.lobby
    lobby.away.setCurrentIndex(lobby.away.findData(4))
    lobby.stakes.setCurrentIndex(lobby.stakes.findData("money"))
    assert lobby.plan().focus == {"stakes": "money"}


def test_the_match_lengths_in_the_settings_choose_the_scores(player):
    player.window.go_to("Settings")
    player.pane.findChild(MatchLengthSwitches).switches[3].click()
    player.window.practise(Plan(problems=5, drills=("cube-action",), skill="level"))
    for _ in range(5):
        assert player.pane.turn.problem.tags["score"] in ("3-3", "2-2")
        player.solve()
        player.go_on()


def test_a_score_that_the_starter_bank_lacks_is_waited_for(player, qtbot):
    pytest.importorskip("bgsage")
    player.window.practise(Plan(problems=1, drills=("cube-take",), focus={"score": "23-19"}))
    player.press("1")
    qtbot.waitUntil(lambda: player.pane.turn is not None, timeout=60_000)
    assert (player.pane.turn.problem.tags["score"], player.pane.turn.grade) == ("23-19", None)


def test_my_mistakes_says_when_there_are_none(player):
    player.window.practise(Plan(mode=Mode.MISTAKES))
    assert "no mistakes" in player.window.notice.text.text()
    assert player.window.current == "Today"


def test_settings_apply_at_once_and_are_saved(player, context, home):
    player.window.go_to("Settings")
    settings = player.pane
    settings.controls["theme"].setCurrentText("Dark")
    settings.controls["show_pips"].click()
    settings.retention.setValue(85)
    settings.suspension.skills.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert theme.colours().dark
    assert (load_settings(home).theme, load_settings(home).show_pips) == ("dark", False)
    assert context.record.retention == 0.85
    assert context.record.suspended() == {("cube-action", listing_for("cube-action").skills[0].key)}


def test_an_unexpected_error_is_told_and_logged_and_the_window_stays(player, context, caplog, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_errors(context)
    player.pane.start_button.clicked.connect(lambda: 1 / 0)
    player.click(player.pane.start_button)
    assert "trainer.log" in player.window.notice.text.text()
    assert "ZeroDivisionError" in caplog.text
    assert player.window.isVisible()


def test_the_first_board_is_set_without_the_code_that_explains_it_or_finds_others():
    program = """
import sys
import trainer.ui.app, trainer.drills.cube.drill
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    later = {"explain.cube.explain", "ui.figures.explanation", "drills.cube.generate", "drills.suits.drill"}
    later |= {
        "ui.figures.column_drawings",
        "ui.closing",
        "ui.repair",
        "practice.worker.process",
        "practice.course.units",
    }
    assert not {f"trainer.{name}" for name in later} & set(loaded.stdout.split())
