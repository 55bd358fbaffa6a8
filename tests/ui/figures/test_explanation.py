from concurrent.futures import Future
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from tests.ui.figure_samples import BEAR_OFF, BLITZ, EVERY_FIGURE, REPLAY, TABLE, trick
from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Chances, Method
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import Score
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError
from trainer.explain.cube.explain import explain_cube
from trainer.explain.figures import BoardDiagram, Explanation, ScoreMap, Section
from trainer.ui.figures.explanation import ExplanationView
from trainer.ui.figures.replay import ReplayView
from trainer.ui.figures.score_map import ScoreMapView
from trainer.ui.widgets.common import column

GUESS = estimate(BLITZ, Chances(0.7, 0.2, 0.0, 0.05))


class Host(QWidget):
    """Stands for the session, which gets the keys that the explanation leaves alone."""

    def __init__(self, context):
        super().__init__()
        self.view = ExplanationView(context)
        self.keys, self.scenes = [], []
        self.view.scene_changed.connect(self.scenes.append)
        self.setLayout(column(self.view))
        self.setFixedWidth(360)

    def keyPressEvent(self, event):
        self.keys.append(event.text())

    def show_map(self, analysis, player_on_roll=True):
        scene = BoardDiagram(analysis.position, player_on_roll, colours_swapped=True)
        sections = (Section("Map", (ScoreMap(analysis, player_on_roll),)), Section("Table", (TABLE,)))
        self.view.show_explanation(Explanation("Because.", sections, scene))
        return self.view.findChild(ScoreMapView)


@pytest.fixture
def host(qtbot, context):
    made = Host(context)
    qtbot.addWidget(made)
    made.show()
    return made


@pytest.fixture
def jobs(context, monkeypatch):
    """What is sent to the worker, as (position, future), for the test to answer."""
    sent = []

    def submit(function, position, **_):
        assert function is Solvers.cube
        sent.append((position, Future()))
        return sent[-1][1]

    monkeypatch.setattr(context.worker, "submit", submit)
    return sent


def texts(widget):
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]


def test_tabs_are_built_when_first_opened(host, jobs):
    explanation = explain_cube(GUESS)
    host.view.show_explanation(explanation)
    assert host.view.reason.text() == explanation.reason
    assert host.view.findChild(ScoreMapView) is None
    assert not jobs
    host.view.next_section(-1)
    assert host.view.findChild(ScoreMapView).isVisible()


def test_every_figure_fits_a_narrow_column_and_leaves_space_and_digits_alone(qtbot, host, jobs):
    host.view.show_explanation(Explanation("<b>Why</b>", (Section("All", EVERY_FIGURE), Section("No", ()))))
    assert host.view.minimumSizeHint().width() <= 360
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in host.findChildren(QLabel))
    takers = [
        each
        for each in host.findChildren(QWidget)
        if each.focusPolicy() != Qt.FocusPolicy.NoFocus and each.isVisible()
    ]
    for each in takers:
        assert each.accessibleName()
        qtbot.keyClicks(each, " 1")
    assert len(takers) == 10
    assert host.keys == [" ", "1"] * len(takers)


def test_the_real_score_is_analysed_first_and_only_while_the_map_shows(qtbot, host, jobs):
    view = host.show_map(GUESS)
    assert [position.score for position, _ in jobs] == [BLITZ.score, None]
    assert "37 still to analyse" in view.status.text()
    jobs[0][1].set_result(replace(GUESS, method=Method.ENGINE))
    qtbot.waitUntil(lambda: len(jobs) == 3)
    assert "(estimate)" not in view.grid.drawing().describe_cell(BLITZ.score)
    host.view.next_section(1)
    assert all(future.cancelled() for _, future in jobs[1:])
    host.view.next_section(1)
    assert jobs[3][0] == jobs[1][0]
    host.view.clear()
    assert all(future.cancelled() for _, future in jobs[3:])


def test_without_the_engine_the_map_stays_an_estimate_and_says_so(qtbot, host, jobs):
    view = host.show_map(GUESS)
    jobs[0][1].set_exception(SetupError("the backgammon engine is not installed"))
    qtbot.waitUntil(lambda: "stay estimates" in view.status.text())
    assert "not installed" in view.status.text()
    assert view.grid.accessibleDescription().count("(estimate)") == 37
    assert all(future.done() for _, future in jobs)


def test_the_worker_firms_up_every_cell(qtbot, host):
    view = host.show_map(bearoff.analyse(BEAR_OFF))
    qtbot.waitUntil(lambda: not view.pending, timeout=60_000)
    assert {cell.method for cell in view.cells.values()} == {Method.EXACT}
    # One checker on the six-point comes off with 27 rolls of 36, so for money a take loses exactly a point.
    assert view.cells[None].double_take == pytest.approx(1)


def test_a_cell_shows_its_own_score_reason_and_equities(qtbot, host, jobs):
    view = host.show_map(GUESS)
    qtbot.waitUntil(lambda: view.grid.width() == 360)
    there = view.cells[Score(7, 3)]
    box = view.grid.drawing().boxes[Score(7, 3)]
    qtbot.mouseClick(view.grid, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    assert host.scenes == [BoardDiagram(there.position, colours_swapped=True)]
    qtbot.waitUntil(lambda: explain_cube(there).reason in texts(view))
    assert any(
        f"{there.no_double:.3f}" in each.accessibleDescription() for each in view.findChildren(QWidget)
    )
    host.view.next_section(1)
    assert host.scenes[-1].position == BLITZ


def test_rows_are_the_players_own_score_also_when_doubled(qtbot, host, jobs):
    view = host.show_map(GUESS, player_on_roll=False)
    qtbot.keyClick(view.grid, Qt.Key.Key_Down)
    assert host.scenes[-1].position.score == Score(3, 7)
    assert view.grid.drawing().name(view.grid.selected) == "7-away, 3-away"
    qtbot.keyClick(view.grid, Qt.Key.Key_Right)
    assert host.scenes[-1].position.score == Score(4, 7)
    qtbot.keyClick(view.grid, Qt.Key.Key_Down)
    assert host.scenes[-1].position.score is None


def test_the_bluff_view_gives_the_share_of_wrong_replies(qtbot, host, jobs):
    gin_lost = estimate(replace(BEAR_OFF, score=None), Chances(0.0))
    view = host.show_map(gin_lost)
    qtbot.keyClick(view.bluffs_button, Qt.Key.Key_Return)
    assert "wrong replies needed: 33%" in view.grid.accessibleDescription().splitlines()[-1]


def test_a_replay_steps_through_either_line_on_any_layout(qtbot, host):
    host.view.show_explanation(Explanation("", (Section("Replay", (REPLAY,)),)))
    view = host.view.findChild(ReplayView)
    for _ in range(3):
        qtbot.mouseClick(view.forward, Qt.MouseButton.LeftButton)
    shown = host.scenes[-1]
    assert (shown.tricks, shown.north, shown.west, shown.tricks_won) == ((trick("S2 W7 NQ"),), "A", "K98", 0)
    view.forward.click()
    assert host.scenes[-1].tricks_won == 1
    view.back.click()
    assert host.scenes[-1] == shown
    qtbot.keyClick(view.layouts, Qt.Key.Key_Down)
    assert (host.scenes[-1].tricks, host.scenes[-1].east) == ((), "K")
    view.to_end.click()
    assert host.scenes[-1].tricks_won == 1
    qtbot.keyClick(view.lines, Qt.Key.Key_Down)
    view.to_end.click()
    assert host.scenes[-1].tricks_won == 2


def test_five_tabs_keep_their_whole_titles_in_a_narrow_column(qtbot, host):
    titles = ("Scores", "Equities", "Why", "Outcomes", "Other scores")
    host.view.show_explanation(Explanation("", tuple(Section(title, ()) for title in titles)))
    qtbot.waitUntil(lambda: host.view.tabs.sizeHint().width() <= host.view.width() == 360)
