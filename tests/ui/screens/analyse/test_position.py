from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from tests.reference import rows
from tests.ui.figure_samples import BEAR_OFF, BLITZ
from trainer.backgammon.analysis import Method
from trainer.backgammon.engine import obstacle
from trainer.backgammon.formats.ids import parse_position, to_gnubg_id, to_xgid
from trainer.backgammon.position import BAR, OFF, OPENING_BOARD, Board, Owner, Position, Score, side
from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.solvers import Solvers
from trainer.store.lookups import own_cards
from trainer.ui.figures.board_geometry import Spot
from trainer.ui.screens.analyse.position import LONGEST_PASTE, PositionTab

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PATIENCE = 60_000


@pytest.fixture
def tab(qtbot, context):
    made = PositionTab(context)
    qtbot.addWidget(made)
    made.resize(892, 650)
    made.show()
    return made


def paste(qtbot, tab, text):
    QGuiApplication.clipboard().setText(text)
    qtbot.keyClick(tab.field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def analysed(qtbot, tab):
    qtbot.waitUntil(lambda: not tab.result.waiting.busy, timeout=PATIENCE)
    return tab.analysis


def click(qtbot, tab, point, depth=1, button=LEFT, bottom=None):
    board = tab.form.board
    spot = Spot(point, point <= 12 if bottom is None else bottom, depth)
    qtbot.mouseClick(board, button, pos=board.centre_of(spot))


def drag(qtbot, tab, start, end):
    board = tab.form.board
    qtbot.mousePress(board, LEFT, pos=board.centre_of(start))
    qtbot.mouseMove(board, board.centre_of(end))
    board.grab()
    qtbot.mouseRelease(board, LEFT, pos=board.centre_of(end))


def pick(choice, text):
    choice.setCurrentText(text)
    choice.activated.emit(choice.currentIndex())


def test_pasted_analysis_is_explained_copied_and_becomes_a_card_from_either_side(qtbot, tab, context):
    row = next(iter(rows("bearoff.tsv")))
    position = parse_position(row["xgid"])
    paste(qtbot, tab, f"{row['xgid']}\r\n\r\nGewinn: 61,20% (G:0,00%)\r\nDoppel, Annahme: +0,612\r\n")
    assert analysed(qtbot, tab).no_double == pytest.approx(float(row["nd"]), abs=1e-4)
    assert tab.result.explanation.reason.text()
    assert not tab.deeper_button.isEnabled()
    tab.result.copy_button.click()
    assert parse_position(QGuiApplication.clipboard().text()) == position

    with qtbot.waitSignal(context.record_changed):
        tab.result.card_button.click()
    tab.result.card_button.click()
    assert tab.result.message.text().startswith("Already among your cards")
    on_roll = tab.scene.figure.player_on_roll
    tab.swap_button.click()
    assert tab.scene.figure.player_on_roll != on_roll
    tab.result.card_button.click()
    assert tab.result.message.text().startswith("Added to your cards")


def test_a_second_paste_replaces_the_first_and_a_list_can_be_browsed(qtbot, tab):
    paste(qtbot, tab, to_xgid(BLITZ))
    paste(qtbot, tab, f"{to_gnubg_id(BEAR_OFF)}\n{to_xgid(BLITZ)}\n")
    assert tab.position == BEAR_OFF
    pick(tab.which, "2 of 2")
    assert tab.scene.figure.position == BLITZ


def test_rolled_dice_are_set_aside_and_the_player_is_told(qtbot, tab):
    qtbot.keyClicks(tab.field, "XGID=------A-----------------a-:0:0:1:52:0:0:0:5:10")
    qtbot.keyClick(tab.field, Qt.Key.Key_Return)
    assert "5-2" in tab.result.remark.text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no XGID"),
        ("hello", "not an XGID"),
        ("XGID=-----PA-----------------a-:0:0:1:00:0:0:0:5:10", "17 checkers"),
        ("XGID=------A-----------------a-:0:0:1:00:7:0:0:5:10", "already over"),
        pytest.param("x" * (LONGEST_PASTE + 1), "limit", id="too long"),
    ],
)
def test_a_bad_paste_names_its_cause_and_never_reaches_the_worker(qtbot, tab, context, text, cause):
    QGuiApplication.clipboard().setText(text)
    tab.paste_button.click()
    assert cause in tab.complaint.text()
    assert not tab.result.waiting.busy
    assert context.worker.pid is None


@pytest.mark.skipif(obstacle() is not None, reason="needs the engine")
def test_deeper_analysis_can_be_cancelled_and_keeps_the_first_result(qtbot, tab):
    race = Position(Board(side({8: 2, 6: 3, 5: 3}), side({9: 2, 6: 3, 5: 3})), None)
    tab.open(race)
    tab.result.waiting.cancel_button.click()
    assert (tab.analysis, tab.result.message.text()) == (None, "Cancelled.")
    tab.deeper_button.click()
    first = analysed(qtbot, tab)
    assert (first.method, first.position.score) == (Method.ENGINE, None)
    tab.deeper_button.click()
    assert tab.result.waiting.isVisible()
    tab.result.waiting.cancel_button.click()
    assert tab.analysis == first
    tab.deeper_button.click()
    assert analysed(qtbot, tab).solver.endswith("4ply")
    assert tab.deeper_button.text() == "Roll out"


def test_the_image_is_saved_or_the_cause_is_named(tab, tmp_path, monkeypatch):
    tab.open(BEAR_OFF)
    names = iter((tmp_path / "board", tmp_path / "nowhere" / "board.png"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(names)), ""))
    tab.result.image_button.click()
    assert QImage(str(tmp_path / "board.png")).width() > 1000
    tab.result.image_button.click()
    assert tab.result.message.text().startswith("Cannot write")


def test_a_position_is_set_up_with_the_mouse(qtbot, tab):
    form = tab.form
    form.clear_button.click()
    form.analyse_button.click()
    assert "no checkers left" in form.complaint.text()
    click(qtbot, tab, 6, depth=3)
    click(qtbot, tab, 6, depth=3)
    click(qtbot, tab, 23, depth=2, button=RIGHT)
    click(qtbot, tab, BAR, bottom=True)
    form.away.setValue(3)
    pick(form.turn, "Opponent")
    pick(form.owner, "Opponent's")
    form.analyse_button.click()
    assert tab.position == Position(Board(side({2: 2, BAR: 1}), side({6: 2})), Score(7, 3), 2, Owner.ROLLER)
    assert not tab.scene.figure.player_on_roll


def test_a_dragged_checker_moves_hits_or_is_borne_off(qtbot, tab):
    drag(qtbot, tab, Spot(1, True), Spot(5, True))
    drag(qtbot, tab, Spot(8, True), Spot(5, True))
    drag(qtbot, tab, Spot(6, True), Spot(OFF, True))
    drag(qtbot, tab, Spot(13, False), Spot(12, True))
    assert "holds the 12-point" in tab.form.complaint.text()
    assert tab.form.position().board == Board(
        side({24: 2, 13: 5, 8: 2, 6: 4, 5: 1}), side({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5})
    )


def test_a_side_never_gets_a_sixteenth_checker(qtbot, tab):
    click(qtbot, tab, 4)
    assert "take one off first" in tab.form.complaint.text()
    assert tab.form.position().board == OPENING_BOARD


def test_a_position_is_set_up_from_the_keyboard(qtbot, tab):
    tab.form.clear_button.click()
    for key in ("Left", "Left", "Up", "Up", "Up", "Down", "Right", "Right", "Up"):
        qtbot.keyClick(tab.form.board, Qt.Key[f"Key_{key}"])
    assert tab.form.board.draft.yours == side({2: 2, BAR: 1})


@pytest.mark.parametrize("bottom_on_roll", [True, False])
@pytest.mark.parametrize(
    "position",
    [
        BLITZ,
        replace(BLITZ, owner=Owner.OPPONENT, cube=4),
        replace(BEAR_OFF, score=Score(1, 5, crawford=True)),
        replace(BEAR_OFF, score=None, cube=2, jacoby=True, beavers=True),
    ],
)
def test_editing_starts_from_the_position_as_it_was(tab, position, bottom_on_roll):
    seated = replace(position, bottom_on_roll=bottom_on_roll)
    tab.open(seated)
    tab.edit_button.click()
    assert not tab.result.waiting.busy
    assert to_xgid(tab.form.position()) == to_xgid(seated)


ROLLOUT = """XGID=--B-B-DBA---gB---c-dB---a-:0:0:1:00:0:0:0:3:10
Analyzed in Rollout
  No double:     +0.873 (-0.127)
  Double/Take:   +1.073 (+0.073)
  Double/Pass:   +1.000

The straggler is in <b>danger</b>."""


@pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")
def test_a_card_takes_a_pasted_rollout_and_note_and_does_not_lose_them_again(qtbot, tab, context):
    def add(text):
        paste(qtbot, tab, text)
        analysed(qtbot, tab)
        tab.result.card_button.click()
        ((card, _, _),) = own_cards(context.record.log.database)
        return read_problem(context.record.log.own_card(card).problem)

    bare = ROLLOUT.split()[0]
    assert add(bare).data.answer == "double_take"
    deeper = add(ROLLOUT)
    assert "differs: it says double, pass" in tab.result.explanation.reason.text()
    assert (deeper.data.answer, deeper.data.analysis.double_take, deeper.solver) == (
        "double_pass",
        1.073,
        "XG rollout",
    )
    explanation = drill_for(deeper.drill).explain(deeper, ["double_take"], Solvers())
    assert explanation.reason.startswith(
        "The key is the one you pasted (XG rollout): double, pass. Our engine says"
    )
    assert explanation.reason.endswith("Your note: The straggler is in <b>danger</b>.")
    assert add(bare) == deeper
    assert tab.result.message.text().startswith("Already among")


def test_an_exact_key_is_never_replaced_by_pasted_figures(qtbot, tab):
    paste(qtbot, tab, "\n".join([rows("bearoff.tsv")[0]["xgid"], *ROLLOUT.split("\n")[1:]]))
    analysed(qtbot, tab)
    assert "Ours is exact" in tab.result.explanation.reason.text()
    assert not (tab.use_pasted.isChecked() or tab.use_pasted.isVisible())
