import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.figure_samples import BEAR_OFF
from trainer.backgammon.formats.ids import to_xgid
from trainer.ui.screens.analyse.matches import MatchesTab
from trainer.ui.screens.analyse.screen import TABS, AnalyseScreen


@pytest.fixture
def screen(qtbot, context):
    made = AnalyseScreen(context)
    qtbot.addWidget(made)
    made.resize(892, 700)
    made.show()
    return made


def front(screen):
    return screen.tabs.tabText(screen.tabs.currentIndex())


def drop(screen, dragged):
    how = Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(screen, kind(QPointF(300, 300), *how))


def test_tabs_are_built_when_opened_fit_the_smallest_window_and_leave_drops_to_the_screen(screen):
    assert screen.findChild(MatchesTab) is None
    for index, name in enumerate(TABS):
        screen.tabs.setCurrentIndex(index)
        assert screen.open(name).isVisible()
    assert screen.minimumSizeHint().width() <= 868
    assert screen.minimumSizeHint().height() <= 640
    assert not [each for each in screen.findChildren(QWidget) if each.acceptDrops()]


def test_an_id_can_be_pasted_on_arrival(qtbot, screen):
    QApplication.clipboard().setText(to_xgid(BEAR_OFF))
    qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert screen.open("Position").position == BEAR_OFF


def test_a_bridge_player_starts_on_the_suit_tab(qtbot, context):
    context.change_settings(backgammon=False)
    screen = AnalyseScreen(context)
    qtbot.addWidget(screen)
    assert front(screen) == "Suit"


def test_dropped_files_are_imported(screen, tmp_path, monkeypatch):
    imported = []
    monkeypatch.setattr(screen.importer, "import_paths", imported.extend)
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "club final.mat")])
    drop(screen, dragged)
    assert (front(screen), imported) == ("My matches", [tmp_path / "club final.mat"])


def test_a_dropped_id_is_analysed(screen):
    screen.open("Suit")
    dragged = QMimeData()
    dragged.setText(to_xgid(BEAR_OFF))
    drop(screen, dragged)
    assert front(screen) == "Position"
    assert screen.open("Position").position == BEAR_OFF


def test_a_mistake_from_a_match_opens_as_a_position(screen):
    screen.open("My matches").position_chosen.emit(BEAR_OFF, "Game 2, move 8.")
    assert front(screen) == "Position"
    assert screen.open("Position").result.remark.text() == "Game 2, move 8."
    assert screen.open("Position").scene.figure.position == BEAR_OFF
