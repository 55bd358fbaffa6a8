"""Long jobs belong to the window's life."""

from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest

from tests.practice.histories import write_history
from tests.practice.simulation import Clock, toy_drills
from trainer.errors import SetupError
from trainer.job import CancelledError, Job
from trainer.practice.exchange.export import export


@pytest.fixture
def busy(context, open_window):
    """A window whose job goes on until `may_end` is set, and then raises `fault` if there is one."""

    def work(job):
        for _ in job.track(count(), "counting", 1000):
            if state.may_end.wait(0.01):
                break
        if state.fault:
            raise state.fault
        return "whole"

    state = SimpleNamespace(window=open_window(context), may_end=Event(), fault=None, outcomes=[])
    state.job = context.jobs.start("Exporting", work, state.outcomes.append, state.outcomes.append)
    return state


def test_a_job_shows_its_progress_and_can_be_cancelled(busy, qtbot):
    line = busy.window.job_lines.lines[busy.job]
    qtbot.waitUntil(lambda: line.bar.value() > 0)
    assert line.text.text() == f"Exporting: counting, {line.bar.value()} of 1,000"
    line.cancel.click()
    qtbot.waitUntil(lambda: not busy.window.job_lines.lines)
    assert isinstance(busy.outcomes[0], CancelledError)


@pytest.mark.parametrize(
    ("answer", "fault", "stays"),
    [("finish", None, False), ("finish", SetupError("the disk is full"), True), ("stay", None, True)],
)
def test_closing_asks_and_waits_for_a_job_that_succeeds(busy, qtbot, answer, fault, stays):
    assert not busy.window.close()
    getattr(busy.window.closing_question, answer).click()
    qtbot.wait(30)
    assert busy.window.isVisible()
    busy.fault = fault
    busy.may_end.set()
    qtbot.waitUntil(lambda: busy.outcomes == [fault or "whole"])
    qtbot.wait(30)
    assert busy.window.isVisible() == stays


def test_closing_can_stop_the_job(busy, context, qtbot):
    busy.window.close()
    busy.window.closing_question.stop.click()
    qtbot.waitUntil(busy.window.isHidden)
    assert busy.job.cancelled
    assert not context.jobs.running


@pytest.mark.parametrize("name", ["all.jsonl", "answers.csv"])
def test_an_export_has_no_file_until_it_is_whole(home, tmp_path, name):
    class Watched(Job):
        def track(self, items, *stage):
            for item in super().track(items, *stage):
                assert not list(folder.iterdir())
                self.cancelled = self.done == 5
                yield item

    (folder := tmp_path / "exports").mkdir()
    with toy_drills():
        write_history(home, Clock(), days=1, a_day=10)
        with pytest.raises(CancelledError):
            export(home, folder / name, job=Watched())
    assert not list(folder.iterdir())


def test_opening_settings_changes_nothing_and_keeps_a_name_saved_meanwhile(context, open_window):
    context.record.set_retention(0.99)
    window = open_window(context)
    window.go_to("Settings")
    screen = window.screen_named("Settings")
    context.record.change_settings(player_names=["Åse"])
    screen.names.setText("Bob")
    screen.names.editingFinished.emit()
    assert (context.record.retention, screen.retention.value()) == (0.99, 99)
    assert context.settings.player_names == ("Bob", "Åse")
