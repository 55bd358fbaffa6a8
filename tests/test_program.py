"""The program as a process: killed, and installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from trainer.practice.record import Record, check_record

ROOT = Path(__file__).parent.parent
AUTOPLAY = [sys.executable, "-m", "tests.ui.autoplay"]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
def test_a_killed_window_loses_no_answer_and_leaves_no_worker(home):
    rng, shown = Random(4), []
    for _ in range(3):
        with subprocess.Popen([*AUTOPLAY, "1000"], cwd=ROOT, stdout=subprocess.PIPE, text=True) as window:
            lines = [window.stdout.readline() for _ in range(rng.randint(3, 8))]
            time.sleep(rng.random() / 5)
            children = " ".join(
                file.read_text() for file in Path(f"/proc/{window.pid}/task").glob("*/children")
            )
            window.kill()
            # The pipe stays open for as long as anything that the window started is alive.
            lines += window.communicate(timeout=60)[0].splitlines()
        attempts = [line.split() for line in lines[1:]]
        shown += [attempt for attempt, *_ in attempts]
        started = {*children.split(), *(worker for *_, worker in attempts)} - {"None"}
        assert started
        deadline = time.monotonic() + 30
        while any(map(is_running, started)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not any(map(is_running, started))
    assert check_record(home) == []
    with Record.open(home) as record:
        assert [record.attempt(attempt).id for attempt in shown] == shown


FIRST_PICTURE = """
import sys
from random import Random
from trainer.folders import data_folder
from trainer.ui import app, platform
qt = platform.application(offscreen=True)
window = app.Window(app.Context(app.Record.open(data_folder()), app.Worker(), Random(1)), app.Plan())
window.grab()
session = window.screen_named("Practice").session
print(session.next().drill.key, "numpy" in sys.modules)
session.answer(session.next().question.reply.options[0].key)
window.context.close()
"""


def test_the_first_problem_does_not_wait_for_numpy_with_or_without_a_record(home):
    for _ in range(2):
        shown = subprocess.run(
            [sys.executable, "-c", FIRST_PICTURE], cwd=ROOT, capture_output=True, text=True
        )
        assert (shown.stdout, shown.returncode) == ("cube-action False\n", 0), shown.stderr


def pip(*arguments):
    quiet = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *quiet], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_a_session(source, tmp_path):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        package = next(tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    elsewhere = tmp_path / "elsewhere"
    pip("install", package, "--target", elsewhere)
    shutil.copytree(ROOT / "tests" / "ui", elsewhere / "tests" / "ui")
    environment = {**os.environ, "PYTHONPATH": str(elsewhere)}
    played = subprocess.run([*AUTOPLAY, "6"], cwd=elsewhere, env=environment, capture_output=True, text=True)
    where, *attempts = played.stdout.splitlines()
    assert Path(where).is_relative_to(elsewhere)
    assert len(attempts) == 6, played.stderr
    assert {"cube-action", "suit-play"} <= {attempt.split()[1] for attempt in attempts}
