import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args

import pytest
from PySide6.QtGui import QImage

from tests.ui.figure_samples import EVERY_FIGURE
from trainer.explain.figures import Figure, Table
from trainer.ui import theme
from trainer.ui.figures.render import MARGIN, render_png
from trainer.ui.figures.table import TableDrawing


def test_there_is_a_sample_of_every_figure():
    assert {type(figure) for figure in EVERY_FIGURE} == set(get_args(Figure))


@pytest.mark.parametrize("figure", EVERY_FIGURE, ids=lambda figure: type(figure).__name__)
def test_a_figure_stays_inside_its_image(context, figure):
    image = QImage.fromData(render_png(figure, width=480))
    assert image.width() == 480
    middle = {image.pixel(x, y) for x in range(0, 480, 3) for y in range(0, image.height(), 7)}
    near = MARGIN // 2
    rim = {image.pixel(x, y) for x in range(480) for y in (near, image.height() - near)}
    rim |= {image.pixel(x, y) for x in (near, 480 - near) for y in range(image.height())}
    assert len(middle) > 5
    assert len(rim) == 1


def test_another_thread_paints_the_same_image(context):
    with ThreadPoolExecutor(1) as thread:
        elsewhere = thread.map(render_png, EVERY_FIGURE)
        assert list(map(render_png, EVERY_FIGURE)) == list(elsewhere)


def test_an_image_from_a_dark_window_is_light(context):
    light = list(map(render_png, EVERY_FIGURE))
    theme.apply("dark")
    assert list(map(render_png, EVERY_FIGURE)) == light
    assert theme.colours().dark


def test_a_table_wraps_in_a_narrow_column(context):
    wordy = Table("", ("Line", "Chance"), (("Cash the ace, then lead low to the jack and finesse", "50%"),))
    assert TableDrawing(wordy, 260).height > TableDrawing(wordy, 600).height


def test_an_image_needs_no_window_and_no_display():
    script = (
        "import sys; from trainer.explain.figures import Doors;"
        "from trainer.ui.figures.render import render_png;"
        "sys.stdout.buffer.write(render_png(Doors(3, 0, (1,)), width=200))"
    )
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", script], env=bare, cwd=root, capture_output=True, check=True)
    assert QImage.fromData(done.stdout).width() == 200
