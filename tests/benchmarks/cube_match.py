"""The cube match: simulated players over whole matches, and how long the window keeps a player waiting."""

import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from tests.practice.own_games.players import SOLVERS, follows_the_key, never_doubles, play_match
from trainer.backgammon.match_play.turns import Choice
from trainer.practice.own_games import kept_matches
from trainer.practice.own_games.match_report import MatchReport
from trainer.practice.progress.match_figures import Origin, match_figures
from trainer.practice.record import Record
from trainer.practice.session.plan import MatchPlan
from trainer.practice.worker.jobs import Worker
from trainer.ui.context import Context
from trainer.ui.platform import application
from trainer.ui.window import Window

LENGTH = 5
KEY_MATCHES, TIMID_MATCHES, WINDOW_MATCHES = 20, 5, 3
THINKING_MS = 300
KEYS = {Choice.WAIT: Qt.Key.Key_Space, Choice.DOUBLE: "d", Choice.TAKE: "t", Choice.PASS: "p"}


def simulated_players(folder):
    with Record.open(folder / "key") as record:
        matches = [play_match(record, LENGTH, seed, follows_the_key) for seed in range(KEY_MATCHES)]
        figures = match_figures(record.log.database)[Origin.PLAYED]
    turns = statistics.median(len(match.turns) for match in matches)
    print(
        f"Following the key for {len(figures.matches)} matches of {turns:.0f} turns (median): cube PR "
        f"{figures.cube_pr.value} over {figures.cube_pr.counted} of {figures.decisions} decisions (target 0)"
    )
    listed = []
    with Record.open(folder / "timid") as record:
        for seed in range(TIMID_MATCHES):
            match = play_match(record, LENGTH, seed, never_doubles)
            errors = MatchReport(kept_matches.load(record, match.heading.match)).errors
            for place, turn in enumerate(match.turns):
                if turn.choice is Choice.WAIT:
                    analysis = SOLVERS.cube(turn.position)
                    if analysis.doubled - analysis.no_double > 0.001:
                        listed.append(place in errors)
    print(f"Never doubling: {sum(listed)} of {len(listed)} missed doubles are in the reports (target: all)")


class TimedPlayer:
    """Follows the key, and notes how long after a key or an animation the next thing is on screen."""

    def __init__(self, window):
        self.screen = screen = window.cube_match
        self.waits, self.before_decision = [], {True: [], False: []}
        self.due = None
        show_moment, say = screen.board.show_moment, screen._say

        def timed_moment(moment, milliseconds):
            show_moment(moment, milliseconds)
            self.note()
            self.due = time.perf_counter() + milliseconds / 1000

        def timed_question(prompt, remark="", *offers):
            say(prompt, remark, *offers)
            if offers and offers[0][1] == "Try again":
                print("The match could not go on.")
                screen.leave()
            elif offers and offers[0][2] and offers[0][1] != "Skip ahead":
                QTimer.singleShot(0, lambda: self.answer(is_decision=len(offers) == 2))

        screen.board.show_moment, screen._say = timed_moment, timed_question

    def note(self):
        self.screen.repaint()
        if self.due:
            self.waits.append(time.perf_counter() - self.due)

    def answer(self, is_decision):
        self.note()
        match, choice = self.screen.match, Choice.WAIT
        if is_decision:
            analysis = match._prepared[match.coming].analysis
            self.before_decision[abs(analysis.doubled - analysis.no_double) < 0.1].append(self.waits[-1])
            if match.coming.is_players:
                choice = Choice.DOUBLE if analysis.action.doubles else Choice.WAIT
            else:
                choice = Choice.PASS if analysis.action.passes else Choice.TAKE
        QTimer.singleShot(THINKING_MS, lambda: self.press(KEYS[choice]))

    def press(self, key):
        self.due = time.perf_counter()
        QTest.keyClick(self.screen, key)


def waiting(folder):
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = application()
    context = Context(Record.open(folder / "window"), Worker(low_priority=True), Random(1))
    context.worker.begin()
    window = Window(context)
    window.resize(1280, 800)
    window.show()
    player, minutes = TimedPlayer(window), []
    window.cube_match.left.connect(lambda: app.exit())
    for seed in range(WINDOW_MATCHES):
        began, player.due = time.perf_counter(), None
        window.play_match(MatchPlan(LENGTH, seed))
        app.exec()
        minutes.append(f"{(time.perf_counter() - began) / 60:.1f}")
    context.close()
    waits = sorted(1000 * wait for wait in player.waits)
    close, clear = (1000 * statistics.median(player.before_decision[each]) for each in (True, False))
    print(f"Minutes for a {LENGTH}-point match, at {THINKING_MS} ms a decision: {', '.join(minutes)}")
    print(
        f"Waits beyond the animation, of {len(waits)}: median {statistics.median(waits):.0f} ms, longest "
        f"{waits[-1]:.0f} ms, {sum(wait > 100 for wait in waits)} over the target of 100 ms"
    )
    print(f"Median wait before a close decision {close:.0f} ms, before a clear one {clear:.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder:
        simulated_players(Path(folder))
        waiting(Path(folder))
