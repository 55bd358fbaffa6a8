"""Whole sessions, driven through the window."""

import os
import signal
from random import Random
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QPushButton

from tests.ui.player import Player, right_answer
from trainer.backgammon.formats.ids import parse_position
from trainer.drills.catalogue import CATALOGUE
from trainer.errors import SetupError
from trainer.explain.figures import Explanation
from trainer.learning.events import Role
from trainer.practice.record import Record
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.worker.jobs import Worker
from trainer.ui.context import Context
from trainer.ui.session.lesson_reader import LessonReader
from trainer.ui.window import WORKER_LOST

CTRL = Qt.KeyboardModifier.ControlModifier
CUBES = Plan(problems=12, drills=("cube-action",))


@pytest.mark.parametrize("mouse", [False, True], ids=["keyboard", "mouse"])
def test_a_first_session_mixes_both_games_and_is_remembered(context, open_window, cli, mouse):
    context.change_settings(session_length=10)
    player = Player(open_window(context), mouse)
    player.click(player.pane.start_button) if mouse else player.press(Qt.Key.Key_Return)
    drills, errors = set(), 0
    for number in range(10):
        drills.add(player.pane.turn.drill.key)
        grade = player.solve(rightly=number % 3 > 0)
        errors += not grade.verdict.passed
        assert grade.verdict.passed == (number % 3 > 0)
        assert grade.verdict.value in player.pane.view.verdict.word.text().lower()
        assert grade.right_answer in player.pane.view.verdict.right_answer.text()
        player.go_on()
    assert {"cube-action", "suit-play"} <= drills
    assert player.pane.summary.isVisible()
    assert (player.pane.summary.summary.answered, player.pane.summary.summary.errors) == (10, errors)
    assert context.record.today().answered_today == 10
    assert cli("stats", "--json").lines[0]["errors"] > 0


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_drill_can_be_played_and_its_mistake_reopened(context, open_window, key):
    player = Player(open_window(context, Plan(problems=2, drills=(key,))))
    missed = player.solve(rightly=False)
    player.go_on()
    assert player.solve().verdict.passed
    for _ in range(5):
        player.press(Qt.Key.Key_Right)
        player.window.grab()
    player.go_on()
    player.click(next(each for each in player.pane.findChildren(QPushButton) if each.text() == "Review"))
    assert missed.right_answer in player.window.stack.currentWidget().view.verdict.right_answer.text()
    player.press(Qt.Key.Key_Escape)
    assert player.pane.summary.isVisible()


def test_what_was_missed_comes_back_after_reopening(context, open_window, home):
    player = Player(open_window(context, CUBES))
    drill = player.pane.turn.drill
    missed = drill.fingerprint(player.pane.turn.problem)
    player.solve(rightly=False)
    player.window.close()

    reopened = Context(Record.open(home), Worker(), Random(2))
    player, asked = Player(open_window(reopened, Plan(problems=12))), []
    while player.pane.turn:
        asked.append(player.pane.turn.drill.fingerprint(player.pane.turn.problem))
        player.solve()
        player.go_on()
    reopened.close()
    assert asked.count(missed) == 1


def test_no_verdict_shows_until_the_answer_is_saved(context, open_window, monkeypatch):
    def full_disk(_):
        raise SetupError("the disk is full")

    player = Player(open_window(context, CUBES))
    with monkeypatch.context() as patch:
        patch.setattr(context.record.log, "append", full_disk)
        player.press("1")
    assert not player.pane.view.verdict.isVisible()
    assert player.window.notice.text.text() == "The disk is full."
    player.press("1")
    assert player.pane.view.verdict.isVisible()


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")
def test_practice_goes_on_when_the_worker_is_killed(context, open_window, qtbot):
    player = Player(open_window(context, CUBES))
    qtbot.waitUntil(lambda: context.worker.pid is not None)
    killed = context.worker.pid
    os.kill(killed, signal.SIGKILL)
    for _ in range(4):
        assert player.solve().verdict.passed
        player.go_on()
    qtbot.waitUntil(lambda: player.window.notice.text.text() == WORKER_LOST)
    qtbot.waitUntil(lambda: context.worker.pid not in (None, killed))


def test_a_slip_is_taken_back_and_the_second_answer_is_unrated(context, open_window):
    player = Player(open_window(context, CUBES))
    problem = player.pane.turn.problem
    player.solve(rightly=False)
    player.press(Qt.Key.Key_Z, CTRL)
    assert (player.pane.turn.problem, player.pane.turn.role) == (problem, Role.REDO)
    assert not player.pane.view.verdict.isVisible()
    player.solve()
    assert context.record.today().attempts == 0


def test_space_does_not_skip_a_problem(context, open_window):
    player = Player(open_window(context, CUBES))
    turn = player.pane.turn
    player.press(Qt.Key.Key_Space)
    assert player.pane.turn is turn


def test_a_note_is_kept_as_typed_even_when_the_window_closes_on_it(context, open_window):
    player = Player(open_window(context, CUBES))
    player.solve()
    attempt = player.pane.turn.attempt_id
    player.press("n")
    player.type("<b>1 n l ? gammons")
    player.window.close()
    assert context.record.note(attempt) == "<b>1 n l ? gammons"


def test_a_review_that_cannot_be_explained_does_not_keep_the_last_board(context, open_window, monkeypatch):
    player = Player(open_window(context, CUBES))
    attempts = []
    for _ in range(2):
        player.solve()
        attempts.append(player.pane.turn.attempt_id)
        player.go_on()
    player.window.reopen(attempts[0])
    view = player.window.stack.currentWidget().view
    assert view.scene.figure
    monkeypatch.setattr(type(player.pane.turn.drill), "explain", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.window.reopen(attempts[1])
    assert view.scene.figure is None


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_slow_explanation_follows_its_verdict_unless_the_player_has_moved_on(
    context, open_window, monkeypatch, moves_on
):
    player = Player(open_window(context, Plan(drills=("suit-line",))))
    view, may_finish = player.pane.view, Event()
    first = player.pane.turn.problem

    def explain(drill, problem, answers, solvers):
        may_finish.wait(9)
        return Explanation("At last." if problem is first else "Prepared for the next problem.")

    monkeypatch.setattr(type(player.pane.turn.drill), "explain", explain)
    player.press(Qt.Key.Key_1)
    assert view.verdict.isVisible()
    assert not view.explanation.reason.isVisible()
    if moves_on:
        player.go_on()
    may_finish.set()
    player.wait_for_second_thread()
    assert (view.explanation.reason.text() == "At last.") is not moves_on


@pytest.mark.parametrize("choice", [0, 1])
def test_an_explanation_made_while_the_player_thinks_is_the_one_for_the_answer_given(
    context, open_window, qtbot, monkeypatch, choice
):
    player, explained = Player(open_window(context, Plan(drills=("cube-take",)))), []

    def explain(drill, problem, answers, solvers):
        explained.append(answers)
        return Explanation(answers[-1])

    monkeypatch.setattr(type(player.pane.turn.drill), "explain", explain)
    qtbot.waitUntil(lambda: len(explained) == 2)
    player.wait_for_second_thread()
    laid_out = player.pane.view.explanation.reason
    assert (bool(laid_out.text()), laid_out.isVisible()) == (True, False)
    player.give(answer := player.pane.turn.question.reply.options[choice].key)
    assert (player.pane.view.explanation.reason.text(), len(explained)) == (answer, 2)


@pytest.mark.parametrize("rightly", [True, False])
def test_only_a_wrong_line_is_repeated_in_its_verdict(context, open_window, rightly):
    player = Player(open_window(context, Plan(problems=4, drills=("suit-line",))))
    for _ in range(4):
        options = player.pane.turn.question.reply.options
        player.solve(rightly)
        (given,) = (option.label for option in options if option.key == player.pane.turn.answers[-1])
        is_repeated = f"You answered: {given}" in words_in(player.pane.view.verdict)
        assert is_repeated == (not rightly and len(options) > 2)
        player.go_on()


@pytest.mark.parametrize("drill", ["cube-action", "score-flip", "pip-count", "reference", "suit-chance"])
def test_a_verdict_repeats_neither_its_diagram_nor_its_own_words(context, open_window, drill):
    player = Player(open_window(context, Plan(drills=(drill,))))
    question = player.pane.turn.question
    player.solve(rightly=False)
    shown = words_in(player.pane.view)
    assert "You answered" not in shown
    assert (question.story or question.prompt) not in shown


def test_a_near_estimate_is_told_from_the_exact_figure(context, open_window):
    player = Player(open_window(context, Plan(drills=("suit-break",))))
    near = f"{float(right_answer(player.pane.turn)) + 1:.0f}"
    player.give(near)
    assert f"✓ Right\nYou answered: {near}%\nRight answer: " in words_in(player.pane.view.verdict)


@pytest.mark.parametrize("drill", ["doors", "suit-line"])
@pytest.mark.parametrize("size", [(1000, 1000), (1900, 640)])
def test_a_story_that_no_diagram_tells_is_recalled_once(context, open_window, drill, size):
    player = Player(open_window(context, Plan(drills=(drill,))))
    player.window.resize(*size)
    story = player.pane.turn.question.story
    player.solve()
    assert words_in(player.pane.view).count(story) == 1
    if size[1] == 1000:
        assert story in words_in(player.pane.view.scene)


@pytest.mark.parametrize("drill", ["suit-line", "suit-play", "suit-chance"])
def test_the_replay_tab_shows_the_defenders_cards_until_it_is_left(context, open_window, drill):
    player = Player(open_window(context, Plan(drills=(drill,))))
    player.solve(rightly=False)
    view = player.pane.view
    before = view.scene.figure
    player.press(Qt.Key.Key_Left)
    replay = view.explanation.explanation.sections[-1].figures[0]
    shown, layout = view.scene.figure, replay.layouts[0]
    assert (shown.west, shown.east, shown.tricks) == (layout.west, layout.east, ())
    player.press(Qt.Key.Key_Right)
    assert view.scene.figure == before


def words_in(widget):
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def test_the_position_is_copied_as_an_id(context, open_window):
    player = Player(open_window(context, CUBES))
    player.press(Qt.Key.Key_C, CTRL)
    assert parse_position(QGuiApplication.clipboard().text()) == player.pane.view.scene.figure.position


def test_a_typing_slip_in_a_flashcard_is_not_an_answer(context, open_window):
    player = Player(open_window(context, Plan(mode=Mode.FLASHCARDS)))
    player.give("3..5")
    assert player.pane.turn.grade is None
    assert "number" in player.pane.view.complaint.text()


def test_cards_are_typed_in_the_players_own_letters(context, open_window):
    context.change_settings(language="nl")
    player = Player(open_window(context, Plan(problems=4, drills=("suit-play",))))
    while player.pane.turn:
        assert player.solve().verdict.passed
        player.go_on()


def test_one_key_deals_a_missed_suit_again_and_that_play_is_not_recorded(context, open_window):
    player = Player(open_window(context, Plan(problems=2, drills=("suit-play",))))
    view, session = player.pane.view, player.pane.session
    player.solve(rightly=False)
    player.press("d")
    assert not view.is_graded
    while not view.is_graded:
        player.press(next(rank for rank in "23456789tjqka" if view.reply.answer_for(rank)))
    assert session.summary().answered == 1
    player.go_on()
    assert player.solve().verdict.passed
    assert not view.again_button.isVisible()


def test_a_lesson_dismissed_just_before_closing_is_remembered(context, open_window):
    window = open_window(context, CUBES)
    Player(window).pane.view.lesson.dismiss()
    assert not context.settings.lessons_seen
    window.close()
    assert context.settings.lessons_seen == (CATALOGUE[CUBES.drills[0]].lesson,)


def test_a_lesson_is_offered_once_and_stays_one_key_away(context, open_window):
    player = Player(open_window(context, CUBES))
    assert player.pane.view.lesson.isVisible()
    player.solve()
    player.go_on()
    assert not player.pane.view.lesson.isVisible()
    player.press("l")
    assert "take" in player.window.findChild(LessonReader).text.toPlainText()
