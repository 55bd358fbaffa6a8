"""The window: launch, key presses, stalls, memory and idling. Memory and idling need Linux's /proc.

It draws on the display if there is one (`xvfb-run` gives one), else off screen.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

LAUNCHES = 31
PACED_PROBLEMS = 100
LONG_RUN = 1000
IDLE_SECONDS = 10

# Both programs end as soon as their first picture has been painted. Neither loads Qt ahead of the libraries
# that it needs, as PySide would then read the source of each, which no real launch does.
_END_ON_PAINT = """
import os
def end_on_paint(kind):
    from PySide6.QtCore import QTimer
    paint = kind.paintEvent
    def painted(self, event):
        paint(self, event)
        QTimer.singleShot(0, lambda: (print(flush=True), os._exit(0)))
    kind.paintEvent = painted
"""
BARE = f"""{_END_ON_PAINT}
import numpy, sqlite_utils, fsrs
from PySide6.QtWidgets import QApplication, QWidget
class Bare(QWidget): pass
end_on_paint(Bare)
app = QApplication([])
window = Bare()
window.resize(1280, 800)
window.show()
app.exec()
"""
TRAINER = f"""{_END_ON_PAINT}
import sys
import trainer.ui
from PySide6.QtWidgets import QApplication
from trainer.cli.main import main
def until_painted(app, run=QApplication.exec):
    from trainer.ui.figures.scene import SceneView
    end_on_paint(SceneView)
    return run()
QApplication.exec = until_painted
sys.argv = ["trainer", "practice"]
main()
"""


def seconds_to_paint(program):
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"\n"
        taken = time.perf_counter() - began
        process.stdout.read()
    return taken


def launch():
    # As in an installed copy, and as for the baseline's libraries.
    compileall.compile_dir(Path(__file__).parents[2] / "trainer", quiet=1)
    runs = [(seconds_to_paint(BARE), seconds_to_paint(TRAINER)) for _ in range(LAUNCHES)]
    bare, trainer = map(statistics.median, zip(*runs, strict=True))
    # Neighbours in time are compared, because a machine's speed drifts.
    ratio = statistics.median(ours / theirs for theirs, ours in runs)
    print(f"first problem {trainer:.3f} s, bare window {bare:.3f} s: {ratio:.2f}x (target 1.8x)")


def family(pid="self"):
    children = " ".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return [pid, *children]


def megabytes(field):
    try:
        lines = [
            line for pid in family() for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        ]
    except OSError:
        # The worker is being replaced.
        wait(2)
        return megabytes(field)
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) * 1024 / 1e6


def cpu_seconds():
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in family())
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def wait(seconds):
    from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer

    # The main loop would do this, but it is held up while the benchmark runs inside it.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def play(player, problems, pause):
    """Milliseconds from each key to its finished picture: to a verdict, to a next step, to a next problem."""
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication

    from tests.ui.player import right_answer, wrong_answer

    def timed(press, *arguments):
        began = time.perf_counter()
        press(*arguments)
        QApplication.processEvents()
        return (time.perf_counter() - began) * 1000

    def until_explained():
        while not player.pane.view.is_explained:
            wait(0.002)

    times = {"verdict": [], "verdict and explanation": [], "next step": [], "next problem": []}
    for number in range(problems):
        if not player.pane.session:
            player.press(Qt.Key.Key_Return)
        wait(pause)
        while (turn := player.pane.turn).grade is None:
            # Looking up the answer is the player's thinking, not the window's work.
            player.thinking = True
            answer = (right_answer if number % 4 else wrong_answer)(turn)
            wait(0)
            player.thinking = False
            taken = timed(player.give, answer)
            times["verdict" if player.pane.turn.grade else "next step"].append(taken)
        later = 0 if player.pane.view.is_explained else timed(until_explained)
        times["verdict and explanation"].append(taken + later)
        wait(pause)
        times["next problem"].append(timed(player.go_on))
    return times


def keys(player):
    from PySide6.QtCore import QTimer

    beats = []
    pulse = QTimer(interval=5, timeout=lambda: beats.append((time.perf_counter(), player.thinking)))
    player.thinking = False
    pulse.start()
    times = play(player, PACED_PROBLEMS, pause=0.5)
    pulse.stop()
    for name, each in times.items():
        high = statistics.quantiles(each, n=20)[-1]
        print(f"key to {name}: median {statistics.median(each):.0f} ms, 95% {high:.0f} ms (target 50 ms)")
    stall = max(now - before for (before, _), (now, thinking) in pairwise(beats) if not thinking)
    print(f"longest stall of the window's thread: {stall * 1000:.0f} ms (target under 100 ms)")


def memory(player):
    print("memory of the window and its worker (target under 300 MB, and flat):")
    for done in range(PACED_PROBLEMS, LONG_RUN + 1, 100):
        print(f"after {done:4} problems: {megabytes('Pss'):.0f} MB PSS, {megabytes('Rss'):.0f} MB RSS")
        if done < LONG_RUN:
            play(player, 100, pause=0.05)
    play(player, 1, pause=0)
    wait(30)
    before = cpu_seconds()
    wait(IDLE_SECONDS)
    print(f"CPU in {IDLE_SECONDS} idle seconds with a full queue: {cpu_seconds() - before:.2f} s (target 0)")


def in_the_window(*measures):
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest

    from tests.ui.player import Player
    from trainer.cli.main import run
    from trainer.ui.platform import application
    from trainer.ui.window import Window

    def measure():
        try:
            window = next(each for each in app.topLevelWidgets() if isinstance(each, Window))
            window.activateWindow()
            QTest.qWaitForWindowActive(window)
            for each in measures:
                each(Player(window))
        except Exception:
            sys.__excepthook__(*sys.exc_info())
        app.quit()

    app = application()
    QTimer.singleShot(0, measure)
    run(["practice"])


def main():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRAINER_HOME"] = home
        launch()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        in_the_window(keys, *([memory] if sys.platform == "linux" else []))
        print("with the record of those problems:")
        launch()
