from datetime import date
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton

from tests.practice.histories import events_in, notes_of, standing, write_history
from tests.practice.simulation import Clock, Player, toy_drills
from trainer.drills.contract import Game
from trainer.practice.exchange.export import export
from trainer.practice.progress.counting_speed import Speed
from trainer.practice.progress.tallies import Costs
from trainer.practice.session.plan import Plan
from trainer.ui.screens.progress.chart import Chart
from trainer.ui.screens.progress.screen import ProgressScreen
from trainer.ui.screens.progress.trend_chart import gridlines
from trainer.ui.screens.record_panel import RecordPanel

LEFT_BUTTON = Qt.MouseButton.LeftButton


@pytest.fixture(autouse=True)
def toys():
    with toy_drills():
        yield


@pytest.fixture
def month(context, home):
    write_history(home, Clock(), days=30, a_day=12)
    return events_in(home)


@pytest.fixture
def progress(context, qtbot):
    def opened(tab=0):
        screen = ProgressScreen(context)
        qtbot.addWidget(screen)
        screen.resize(892, 700)
        screen.tabs.setCurrentIndex(tab)
        with qtbot.waitActive(screen):
            screen.show()
        qtbot.waitUntil(lambda: screen.report is not None)
        qtbot.wait(1)
        return screen

    return opened


@pytest.fixture
def panel(context, qtbot):
    made = RecordPanel(context)
    qtbot.addWidget(made)
    made.show()
    return made


def words_on(widget):
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def emitted(qtbot, signal, action):
    with qtbot.waitSignal(signal) as waiter:
        action()
    return waiter.args[0]


def test_an_empty_history_offers_a_first_session(progress, context, qtbot):
    screen = progress()
    assert not screen.tabs.isVisible()
    assert emitted(qtbot, context.practise, screen.start.click) == Plan()


def test_the_first_session_already_shows_real_error_rates(progress, context, home, qtbot):
    screen, player = progress(), Player(home)
    session = player.start(problems=4, drills=("cube-action",))
    for right in (True, False, True, True):
        player.solve(session, right)
    player.record.close()
    context.record_changed.emit()
    qtbot.waitUntil(screen.tabs.isVisible)
    card = screen.trends.games[Game.BACKGAMMON]
    assert "from 4 first attempts" in words_on(card)
    assert screen.outline.text().startswith("It is too early to tell")
    assert "Too early to see a trend" in words_on(card)
    (spot,) = card.errors.spots()
    assert spot.reading.startswith("2 Mar: ")
    assert spot.reading.endswith("4 answers")


def test_a_planted_weakness_is_named_first_and_can_be_drilled(progress, context, home, qtbot):
    player = Player(home)
    player.live(
        20, lambda _, turn: 0.2 if (turn.drill.key, turn.problem.skill) == ("suit-play", "s1") else 0.9
    )
    player.record.close()
    weaknesses = progress(tab=1).leaks.weaknesses
    assert words_on(weaknesses).splitlines()[1] == "suit-play 1"
    plan = emitted(qtbot, context.practise, weaknesses.findChild(QPushButton).click)
    assert plan == Plan(drills=("suit-play",), skill="s1")


def test_clicking_a_score_drills_that_score(progress, month, context, qtbot):
    scores = progress(tab=1).leaks.scores
    spot = next(spot for spot in scores.spots() if spot.reading.startswith("3-away, 5-away"))
    at = spot.area.center().toPoint()
    plan = emitted(qtbot, context.practise, lambda: qtbot.mouseClick(scores, LEFT_BUTTON, pos=at))
    assert context.record.start(plan, context.supply).next().problem.tags == {"score": "3-5"}


def test_the_keyboard_walks_the_score_map_and_drills_a_cell(progress, month, context, qtbot):
    scores = progress(tab=1).leaks.scores
    scores.setFocus()
    for key in [Qt.Key.Key_Up, Qt.Key.Key_Left] * 6 + [Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Right]:
        qtbot.keyClick(scores, key)
    assert scores.accessibleDescription().startswith("3-away, 4-away")
    plan = emitted(qtbot, context.practise, lambda: qtbot.keyClick(scores, Qt.Key.Key_Return))
    assert plan.focus == {"score": "3-4"}


def test_every_chart_is_named_and_draws_with_its_spots_inside_it(progress, month):
    screen = progress()
    for tab in range(3):
        screen.tabs.setCurrentIndex(tab)
        screen.grab()
        charts = [chart for chart in screen.findChildren(Chart) if chart.isVisible()]
        assert len(charts) > 1
        for chart in charts:
            assert chart.accessibleName()
            assert chart.spots()
            assert all(chart.rect().toRectF().contains(spot.area) for spot in chart.spots())


def test_a_bridge_player_is_shown_no_backgammon(progress, context, home):
    player = Player(home)
    player.practise(problems=3, drills=("suit-play",))
    player.practise(problems=3, drills=("cube-take",))
    player.record.close()
    context.change_settings(backgammon=False)
    screen = progress(tab=1)
    assert "Suit motifs" in words_on(screen)
    assert not any(word in words_on(screen).lower() for word in ("backgammon", "cube", "score"))


def test_the_history_is_searched_by_note_and_reopens_an_attempt(progress, month, context, qtbot):
    screen = progress()
    history, notes = screen.history, notes_of(month)
    noted = [attempt.id for attempt in standing(month) if "<b>" in notes.get(attempt.id, "")]
    qtbot.keyClick(screen, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(screen.focusWidget(), "<b>")
    qtbot.waitUntil(lambda: history.attempts.topLevelItemCount() == len(noted) > 1)
    attempts = history.attempts
    assert attempts.topLevelItem(0).text(5) == "<b>100%</b> [sure]*"
    attempts.setFocus()
    qtbot.keyClick(attempts, Qt.Key.Key_End)
    assert emitted(qtbot, context.reopen, lambda: qtbot.keyClick(attempts, Qt.Key.Key_Return)) == noted[0]
    at = attempts.visualItemRect(attempts.topLevelItem(0)).center()
    assert (
        emitted(qtbot, context.reopen, lambda: qtbot.mouseClick(attempts.viewport(), LEFT_BUTTON, pos=at))
        == noted[-1]
    )


def test_the_history_has_a_column_for_notes_only_while_it_shows_one(progress, context, home, qtbot):
    player = Player(home)
    player.practise(problems=3, drills=("cube-take",))
    player.record.close()
    history = progress(tab=4).history
    qtbot.waitUntil(lambda: history.attempts.topLevelItemCount() >= 3)
    assert history.attempts.isColumnHidden(5)
    context.record.set_note(standing(events_in(home))[0].id, "Count first")
    history.refresh()
    qtbot.waitUntil(lambda: history.attempts.columnWidth(5) > 50)


def test_one_counting_speed_is_said_in_words_and_two_are_drawn(progress, month):
    trends, day = progress().trends, date(2026, 3, 2)
    period = Speed(day, day, Costs(2, 30, 500))
    trends.show_speed([period])
    assert "About 15 seconds" in words_on(trends)
    assert not trends.speed.isVisible()
    trends.show_speed([period, period])
    assert trends.speed.isVisible()


def test_the_history_shows_more_on_request(progress, month, qtbot):
    history = progress(tab=4).history
    qtbot.waitUntil(lambda: history.attempts.topLevelItemCount() == 100)
    history.more.click()
    qtbot.waitUntil(lambda: history.attempts.topLevelItemCount() == 200)


@pytest.mark.parametrize(("highest", "top"), [(1, 1), (0.5, 0.5), (0.51, 0.6), (0.093, 0.1), (3.2, 4)])
def test_an_axis_ends_on_a_round_figure(highest, top):
    assert gridlines(highest)[-1] == pytest.approx(top)


def outcome_of(panel, qtbot):
    qtbot.waitUntil(panel.check_button.isEnabled)
    return panel.outcome.text()


def test_the_window_exports_where_the_player_chooses(panel, month, qtbot, tmp_path):
    panel.ending.setCurrentIndex(panel.ending.findData(".csv"))
    panel.export_button.click()
    dialog = panel.findChild(QFileDialog)
    assert Path(dialog.selectedFiles()[0]).suffix == ".csv"
    dialog.fileSelected.emit(str(tmp_path / "answers.csv"))
    dialog.reject()
    assert f"Wrote {len(standing(month))} attempts" in outcome_of(panel, qtbot)
    assert (tmp_path / "answers.csv").exists()


def test_the_window_restores_a_sound_export_and_refuses_a_cut_one(panel, context, home, qtbot, tmp_path):
    write_history(tmp_path / "laptop", Clock(), days=2, a_day=10)
    export(tmp_path / "laptop", tmp_path / "all.jsonl")
    (tmp_path / "cut.jsonl").write_bytes((tmp_path / "all.jsonl").read_bytes()[:-50])
    panel.restore_from(tmp_path / "cut.jsonl")
    assert "cut short" in outcome_of(panel, qtbot)
    assert events_in(home) == []
    with qtbot.waitSignal(context.record_changed):
        panel.restore_from(tmp_path / "all.jsonl")
    assert events_in(home) == events_in(tmp_path / "laptop")


def test_the_window_checks_the_record(panel, month, context, qtbot):
    panel.check_button.click()
    assert "sound" in outcome_of(panel, qtbot)
    with context.record.log.database.writing():
        context.record.log.database.execute("UPDATE attempts SET cost = 9")
    panel.check_button.click()
    assert "differs from its log" in outcome_of(panel, qtbot)


def test_the_keyboard_turns_the_tabs_and_goes_from_a_search_to_its_answers(month, progress, context, qtbot):
    screen = progress()
    for key, tab in ((Qt.Key.Key_Tab, 1), (Qt.Key.Key_PageDown, 2), (Qt.Key.Key_PageUp, 1)):
        qtbot.keyClick(screen, key, Qt.KeyboardModifier.ControlModifier)
        assert screen.tabs.currentIndex() == tab
    qtbot.keyClick(screen, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: screen.history.attempts.topLevelItemCount() > 0)
    qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_Down)
    with qtbot.waitSignal(context.reopen) as reopened:
        qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_Return)
    assert reopened.args == [standing(month)[-1].id]
