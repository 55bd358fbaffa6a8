from concurrent.futures import Future
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from tests.ui.figure_samples import BEAR_OFF, BLITZ, EVERY_FIGURE, REPLAY, TABLE, trick
from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Chances, Method
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import Owner, Score
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError
from trainer.explain.cube.explain import explain_cube, explain_map_cell
from trainer.explain.figures import BoardDiagram, Explanation, ScoreMap, Section
from trainer.ui.figures.board_notes import OverlayPicker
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
    """What is sent to the worker, as (positions, future), for the test to answer."""
    sent = []

    def submit(function, positions, **_):
        assert function is Solvers.cubes
        sent.append((positions, Future()))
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
    assert len(takers) == 12
    assert host.keys == [" ", "1"] * len(takers)


def answered(qtbot, view, jobs, chances=GUESS.chances):
    positions, future = jobs[-1]
    future.set_result([estimate(position, chances) for position in positions])
    qtbot.waitUntil(lambda: bool(view.cells))
    return view


def test_the_map_is_one_job_that_runs_only_while_it_shows(host, jobs):
    view = host.show_map(GUESS)
    assert [len(positions) for positions, _ in jobs] == [37]
    assert "Analysing" in view.status.text()
    host.view.next_section(1)
    assert jobs[0][1].cancelled()
    host.view.next_section(1)
    assert jobs[1][0] == jobs[0][0]


def test_without_the_engine_the_map_says_why_it_is_empty(qtbot, host, jobs):
    view = host.show_map(GUESS)
    jobs[0][1].set_exception(SetupError("the backgammon engine is not installed"))
    qtbot.waitUntil(lambda: "not installed" in view.status.text())
    assert view.grid.accessibleDescription().count("not analysed") == 36


def test_the_worker_fills_the_map_for_a_centred_and_an_owned_cube(qtbot, host):
    view = host.show_map(bearoff.analyse(BEAR_OFF))
    for index, owner in enumerate((Owner.CENTRE, Owner.ROLLER)):
        view.owner.setCurrentIndex(index)
        qtbot.waitUntil(lambda: bool(view.cells), timeout=60_000)
        assert {(cell.method, cell.position.owner) for cell in view.cells.values()} == {(Method.EXACT, owner)}
    # One checker on the six-point comes off with 27 rolls of 36, so for money a take loses exactly a point.
    view.shown.setCurrentText("Equities")
    assert view.grid.accessibleDescription().endswith("+0.50 and +1.00")


def test_choosing_a_fact_or_a_roll_draws_it_and_leaving_the_tab_restores_the_reasons_marks(qtbot, host):
    analysis, evidence = Solvers().explained(BEAR_OFF)
    explanation = explain_cube(analysis, evidence=evidence)
    host.view.show_explanation(explanation)
    for _ in ("Next time", "Race"):
        qtbot.keyClick(host.view.findChild(OverlayPicker).picker, Qt.Key.Key_Down)
    assert host.scenes[-1].overlay.marks[0].label == "14 off"
    host.view.next_section(1)
    assert host.scenes[-1] == explanation.scene
    rolls = next(each for each in host.view.findChildren(OverlayPicker) if each.isVisible())
    qtbot.keyClick(rolls.picker, Qt.Key.Key_Down)
    assert [(arrow.source, arrow.target) for arrow in host.scenes[-1].overlay.arrows] == [(6, 0)]
    assert rolls.detail.text().startswith("61: 6/off")


def test_a_cell_shows_its_own_score_reason_and_equities(qtbot, host, jobs):
    view = answered(qtbot, host.show_map(GUESS), jobs)
    qtbot.waitUntil(lambda: view.grid.width() == 360)
    there = view.cells[Score(7, 3)]
    box = view.grid.drawing().boxes[Score(7, 3)]
    qtbot.mouseClick(view.grid, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    assert host.scenes == [BoardDiagram(there.position, colours_swapped=True)]
    qtbot.waitUntil(lambda: explain_map_cell(there, view.cells[None], True)[0] in texts(view))
    assert any(
        f"{there.no_double:.3f}" in each.accessibleDescription() for each in view.findChildren(QWidget)
    )
    host.view.next_section(1)
    assert host.scenes[-1].position == BLITZ


def test_rows_are_the_players_own_score_also_when_doubled(qtbot, host, jobs):
    view = answered(qtbot, host.show_map(GUESS, player_on_roll=False), jobs)
    qtbot.keyClick(view.grid, Qt.Key.Key_Down)
    assert host.scenes[-1].position.score == Score(3, 7)
    assert view.grid.drawing().name(view.grid.selected) == "7-away, 3-away"
    qtbot.keyClick(view.grid, Qt.Key.Key_Right)
    assert host.scenes[-1].position.score == Score(4, 7)
    qtbot.keyClick(view.grid, Qt.Key.Key_Down)
    assert host.scenes[-1].position.score is None


def test_the_bluff_view_gives_the_share_of_wrong_replies(qtbot, host, jobs):
    gin_lost = estimate(replace(BEAR_OFF, score=None), Chances(0.0))
    view = answered(qtbot, host.show_map(gin_lost), jobs, gin_lost.chances)
    view.shown.setCurrentText("Bluff share")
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
