import pytest
from PySide6.QtCore import Qt

from tests.backgammon.formats.match_samples import SAMPLES, needs_engine
from trainer.backgammon.match_play.turns import Choice
from trainer.errors import SetupError
from trainer.practice.own_games.match_list import listed_matches
from trainer.practice.session.plan import MatchPlan
from trainer.store import lookups
from trainer.ui.match import play

PATIENCE = 60_000
Key = Qt.Key


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setitem(play.MOMENT_MS, "brisk", 2)


def offered(screen):
    return [each.words.text() for each in screen.buttons if each.key.text() and each.isEnabled()]


def press_at(qtbot, screen, words, key):
    qtbot.waitUntil(lambda: any(words in text for text in offered(screen)), timeout=PATIENCE)
    qtbot.keyClick(screen.window().focusWidget(), key)


@needs_engine
def test_an_error_stops_the_match_with_its_reason_and_leaving_keeps_it_to_resume(qtbot, context, open_window):
    window = open_window(context, MatchPlan(3, 4))
    screen = window.cube_match
    press_at(qtbot, screen, "Roll", Key.Key_T)
    press_at(qtbot, screen, "Roll", Key.Key_Space)
    press_at(qtbot, screen, "Double to 2", Key.Key_D)
    assert screen.feedback.verdict.word.text() == "✕ Blunder"
    assert listed_matches(context.record.log.database)[0].decisions == 2
    qtbot.waitUntil(screen.feedback.explanation.reason.isVisible, timeout=PATIENCE)
    assert len(lookups.own_cards(context.record.log.database)) == 1

    qtbot.keyClick(screen, Key.Key_Escape)
    overview = window.match_report.overview
    assert overview.title.text() == "Unfinished at 0–0 against the engine"
    assert [tile.accessibleName().split(".")[0] for tile in overview.tiles] == ["Early double"]
    qtbot.keyClick(overview, Key.Key_Escape)
    window.screen_named("Practice").lobby.cube_match.resume.click()
    press_at(qtbot, screen, "Pass, and lose 2", Key.Key_P)
    assert [turn.choice for turn in screen.match.turns if turn.choice] == [
        Choice.WAIT,
        Choice.DOUBLE,
        Choice.PASS,
    ]


@needs_engine
def test_with_feedback_at_the_end_nothing_is_said_until_the_report(qtbot, context, open_window):
    context.change_settings(cube_match_feedback="end")
    window = open_window(context, MatchPlan(2, 4))
    screen = window.cube_match
    press_at(qtbot, screen, "Double to 2", Key.Key_D)
    assert not screen.feedback.isVisible()
    press_at(qtbot, screen, "See the report", Key.Key_Space)
    assert window.match_report.overview.title.text().startswith(("Won 2–0", "Lost 0–2"))


def test_without_an_engine_the_match_says_why_and_can_be_tried_again(
    qtbot, context, open_window, monkeypatch
):
    def no_engine(*_, failed, **__):
        refusals.append(failed)

    refusals = []
    monkeypatch.setattr(context, "run", no_engine)
    window = open_window(context, MatchPlan(3))
    refusals.pop()(SetupError("the backgammon engine is not installed"))
    assert window.notice.text.text() == "The backgammon engine is not installed."
    press_at(qtbot, window.cube_match, "Try again", Key.Key_Space)
    assert len(refusals) == 1
    assert listed_matches(context.record.log.database) == []


@needs_engine
def test_progress_leads_to_a_drill_and_to_an_imported_matchs_report(qtbot, context, open_window, cli):
    [imported] = cli("import", SAMPLES / "gnubg.mat", "--player", "Bob", "--json").lines
    window = open_window(context)
    window.go_to("Progress")
    progress = window.screen_named("Progress")
    matches = progress.matches
    qtbot.waitUntil(lambda: bool(matches.table.matches), timeout=PATIENCE)
    assert f"{imported['cube_pr']:.1f}, over {imported['counted']} counted" in matches.summary.text()
    assert matches.directions.spots()[0].plan.drills == ("cube-take",)
    assert matches.scores.spots()[0].plan.focus == {"score": "5-5"}

    matches.table.open_chosen()
    report = window.match_report
    report.overview.tiles[0].click()
    viewer = report.viewer
    assert viewer.story.text() == "Your opponent redoubles to 4. You pass. Your opponent wins 2 points."
    qtbot.waitUntil(lambda: "Analysing" not in viewer.when_right.text(), timeout=PATIENCE)
    assert viewer.when_right.text() == "Their double was never right in this game."
    assert [point.is_mistake for point in viewer.graph.points][-1]
    qtbot.keyClick(viewer, Key.Key_Home)
    assert viewer.where.text() == "Game 1, move 1"
    assert not viewer.earlier.isEnabled()


@pytest.mark.parametrize("length", [0, 1, 26])
def test_a_match_with_no_cube_or_past_the_table_is_refused(cli, length):
    outcome = cli("play", "--length", length)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert "--length" in outcome.err
