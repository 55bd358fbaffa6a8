from urllib.parse import quote

import pytest
from PySide6.QtCore import QMimeData, Qt, QTimer, QUrl
from PySide6.QtWidgets import QApplication, QPushButton

from tests.bridge.deals.test_files import EAST, LIN, NORTH, PBN, SOUTH, VIEWER, WEST
from tests.ui.screens.analyse.test_screen import drop, front
from trainer.bridge.suits.holding import Holding
from trainer.practice.library.items import Kind, Library
from trainer.ui.screens.analyse import game_import
from trainer.ui.screens.analyse.screen import AnalyseScreen

PATIENCE = 60_000


@pytest.fixture
def screen(qtbot, context):
    made = AnalyseScreen(context)
    qtbot.addWidget(made)
    made.show()
    return made


def paste(qtbot, screen, text):
    QApplication.clipboard().setText(text)
    with qtbot.waitSignal(screen.importer.job.ended):
        qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    return screen.open(front(screen))


@pytest.mark.parametrize("tab", ["Position", "Suit", "My deals"])
def test_a_deal_can_be_pasted_on_any_tab(qtbot, screen, tab):
    screen.open(tab)
    assert paste(qtbot, screen, PBN).title.text() == "Board 7: 3NT by South"


def test_a_dragged_link_is_read(qtbot, screen):
    dragged = QMimeData()
    dragged.setUrls([QUrl(f"{VIEWER}lin={quote(LIN)}")])
    with qtbot.waitSignal(screen.importer.job.ended):
        drop(screen, dragged)
    assert screen.importer.summary.text() == "1 deal read, 1 new."


def test_a_dropped_folder_of_deals_turns_to_them_and_names_a_bad_board(qtbot, screen, tmp_path):
    (folder := tmp_path / "club").mkdir()
    (folder / "a.pbn").write_text(PBN + "\n" + PBN.replace('"7"', '"8"').replace(NORTH, NORTH[1:]))
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(folder)])
    with qtbot.waitSignal(screen.importer.job.ended):
        drop(screen, dragged)
    assert (front(screen), screen.importer.reports.isVisible()) == ("My deals", True)
    assert screen.importer.reports.toPlainText() == "a.pbn: skipped board 8: North has 12 cards, not 13"


def test_cancel_stops_a_long_file_and_keeps_what_went_in(qtbot, context, screen, monkeypatch):
    monkeypatch.setattr(game_import, "DEALS_AT_A_TIME", 1)
    importer = screen.open("My deals").importer
    importer.job.progressed.connect(
        lambda *_: importer.totals.deals and QTimer.singleShot(0, importer.cancel.click)
    )
    with qtbot.waitSignal(importer.job.ended):
        importer.import_text("".join(f'[Deal "N:{NORTH} {EAST} {SOUTH} -"]\n\n' for _ in range(200)))
    assert importer.summary.text().startswith("Cancelled.")
    assert importer.totals.deals < 200
    assert len(Library(context.record.log).items) == 1


def test_a_suit_opens_as_a_first_guess_and_becomes_a_card_named_for_its_board(qtbot, context, screen):
    deals = paste(qtbot, screen, PBN)
    qtbot.waitUntil(lambda: bool(deals.suits), timeout=PATIENCE)
    assert [(str(suit.holding), suit.goal.target) for suit in deals.suits] == [("AJT opposite 432", 2)]
    qtbot.keyClick(deals.list, Qt.Key.Key_Return)
    tab = screen.open(front(screen))
    assert "first guess" in tab.origin.text()
    assert tab.form.read("en")[0].west.holds == "6"
    qtbot.waitUntil(tab.result.card_button.isEnabled, timeout=PATIENCE)
    with qtbot.waitSignal(context.record_changed, timeout=PATIENCE):
        tab.result.card_button.click()
    assert {item.kind: item.title for item in Library(context.record.log).items} == {
        Kind.DEAL: "Board 7: 3NT by South",
        Kind.CARD: "Board 7, 12 March: AJT opposite 432, 2 tricks",
    }
    qtbot.keyClicks(tab.field, "5")
    assert not tab.origin.isVisible()


def test_with_no_declarer_the_player_chooses_the_side(qtbot, screen):
    deals = paste(qtbot, screen, f'[Deal "E:{NORTH} {EAST} {SOUTH} {WEST}"]')
    assert (deals.side.isVisible(), deals.side.currentText()) == (True, "East–West")
    qtbot.waitUntil(lambda: bool(deals.suits), timeout=PATIENCE)
    assert deals.suits[0].holding == Holding("AJT", "432")
    qtbot.keyClick(deals.side, Qt.Key.Key_Up)
    qtbot.waitUntil(lambda: not deals.waiting.busy, timeout=PATIENCE)
    next(each for each in deals.findChildren(QPushButton) if each.text() == "Spades").click()
    assert screen.open("Suit").holding == Holding("Q976", "K85")
