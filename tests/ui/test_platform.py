import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSize

from trainer.folders import resource
from trainer.ui.platform import key_names, scale_for


def test_the_help_on_a_mac_names_the_command_key(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    shown = key_names(resource("keys.md").read_text(encoding="utf-8"))
    assert ("⌘Z" in shown, "Ctrl" in shown, "⌘Tab" in shown) == (True, False, False)


@pytest.mark.parametrize(
    ("size", "screens", "scale"),
    [
        (0, [(1920, 1080)], 1),
        (0, [(2560, 1440)], 1),
        (0, [(3840, 2120)], 2),
        (0, [(3840, 2160), (1366, 768)], 1),
        (0, [], 1),
        (100, [(3840, 2160)], 1),
        (125, [(1920, 1080)], 1.25),
        (200, [(1920, 1040)], 1.5),
        (200, [(800, 600)], 1),
    ],
)
def test_text_suits_the_screen_and_never_outgrows_it(size, screens, scale):
    assert scale_for(size, [QSize(*screen) for screen in screens]) == scale


def test_the_application_really_starts_at_the_chosen_size(tmp_path):
    screen = {"name": "4K", "x": 0, "y": 0, "width": 3840, "height": 2160, "logicalDpi": 96}
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
    program = "from trainer.ui.platform import *; print(sized_application(150).devicePixelRatio())"
    given = {"QT_QPA_PLATFORM": "offscreen:configfile=screen.json", "PYTHONPATH": os.pathsep.join(sys.path)}
    ratio = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=os.environ | given)
    assert float(ratio) == 1.5
