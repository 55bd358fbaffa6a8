import shutil

import pytest
from PySide6.QtCore import Qt

from tests.backgammon.formats.match_samples import SAMPLES, WILD_REDOUBLE, needs_engine, sample
from trainer.errors import SetupError
from trainer.practice.session.plan import Mode
from trainer.store import lookups
from trainer.ui.screens.analyse.import_panel import ImportPanel
from trainer.ui.screens.analyse.matches import MatchesTab
from trainer.ui.screens.analyse.screen import AnalyseScreen

MATCH = SAMPLES / "gnubg.mat"
PATIENCE = 60_000


@pytest.fixture
def tab(qtbot, context):
    screen = AnalyseScreen(context)
    qtbot.addWidget(screen)
    screen.show()
    yield screen.open("My matches")


def cards(context):
    return lookups.own_cards(context.record.log.database)


@needs_engine
def test_a_folder_is_imported_after_one_question_and_its_mistakes_open(qtbot, context, tab, tmp_path):
    folder = tmp_path / "matches"
    folder.mkdir()
    shutil.copy(MATCH, folder / "a.mat")
    (folder / "b.txt").write_text("<b>no match</b>")
    (folder / "c.mat").write_text(sample("gnubg.mat").replace("13/11", "12/10"), encoding="utf-8")
    tab.importer.import_paths([folder])
    qtbot.waitUntil(tab.importer.question.isVisible)
    assert [button.text() for button in tab.importer.players] == ["Zoë van Dam", "Bob"]
    with qtbot.waitSignals([tab.importer.job.ended, context.record_changed], timeout=PATIENCE):
        qtbot.keyClick(tab.importer.players[1], Qt.Key.Key_Return)

    assert context.settings.player_names == ("Bob",)
    assert tab.importer.summary.text().startswith("2 matches checked")
    bad_file, bad_game = tab.importer.reports.toPlainText().splitlines()
    assert bad_file.startswith("b.txt: this is not a match")
    assert bad_game.startswith("c.mat: skipped game 1, line 8")
    costs = [float(tab.list.topLevelItem(row).text(0)) for row in range(tab.list.topLevelItemCount())]
    assert costs == sorted(costs, reverse=True)
    assert len(costs) == len(cards(context)) >= 2
    with qtbot.waitSignal(tab.position_chosen) as chosen:
        qtbot.keyClick(tab.list, Qt.Key.Key_Home)
        qtbot.keyClick(tab.list, Qt.Key.Key_Return)
    assert chosen.args[0] == WILD_REDOUBLE
    assert f"cost you {tab.list.mistakes[0].cost:.3f}" in chosen.args[1]
    assert not chosen.args[0].bottom_on_roll

    next_day = MatchesTab(context, ImportPanel(context))
    qtbot.addWidget(next_day)
    next_day.show()
    assert [mistake.analysis for mistake in next_day.list.mistakes] == [
        mistake.analysis for mistake in tab.list.mistakes
    ]
    with qtbot.waitSignal(context.open_match) as opened:
        next_day.open_report.click()
    assert opened.args == [tab.table.matches[0].heading.match]
    with qtbot.waitSignal(context.practise) as started:
        next_day.practise.click()
    assert started.args[0].mode is Mode.MISTAKES


@needs_engine
def test_cancel_stops_a_match_midway_and_it_can_be_imported_later(qtbot, context, tab):
    context.change_settings(player_names=("Bob",))
    with qtbot.waitSignal(
        tab.importer.job.progressed, check_params_cb=lambda _, share: share > 0, timeout=PATIENCE
    ):
        tab.importer.import_paths([MATCH])
    qtbot.mouseClick(tab.importer.cancel, Qt.MouseButton.LeftButton)
    assert (tab.importer.summary.text(), tab.importer.progress.isVisible()) == (
        "Cancelled. Nothing was imported.",
        False,
    )
    assert cards(context) == []
    with qtbot.waitSignal(tab.importer.job.ended, timeout=PATIENCE):
        tab.importer.import_paths([MATCH])
    assert tab.importer.summary.text().startswith("1 match checked")


def test_neither_leaves_out_all_matches_of_strangers_without_asking_again(qtbot, context, tab):
    tab.importer.import_paths([MATCH, SAMPLES / "studio.txt"])
    qtbot.waitUntil(tab.importer.question.isVisible)
    with qtbot.waitSignal(tab.importer.job.ended):
        qtbot.mouseClick(tab.importer.neither, Qt.MouseButton.LeftButton)
    assert tab.importer.reports.toPlainText().count("left out") == 2
    assert context.settings.player_names == ()


def test_escape_cancels_at_the_question(qtbot, tab):
    tab.importer.import_paths([MATCH])
    qtbot.waitUntil(tab.importer.question.isVisible)
    qtbot.keyClick(tab.importer.players[0], Qt.Key.Key_Escape)
    assert not tab.importer.question.isVisible()
    assert not tab.importer.job.running


def test_without_an_engine_the_import_stops_and_says_so_once(qtbot, context, tab, monkeypatch):
    def no_engine(*_, failed, **__):
        failed(SetupError("the backgammon engine is not installed"))

    monkeypatch.setattr(context, "run", no_engine)
    context.change_settings(player_names=("Bob",))
    with qtbot.waitSignal(tab.importer.job.ended):
        tab.importer.import_paths([MATCH, MATCH])
    assert tab.importer.summary.text() == "The backgammon engine is not installed. Nothing was imported."


def test_a_wrong_name_can_be_forgotten(qtbot, context, tab):
    context.change_settings(player_names=("Bob",))
    assert tab.names.text() == "You play as Bob."
    qtbot.mouseClick(tab.forget, Qt.MouseButton.LeftButton)
    assert context.settings.player_names == ()
