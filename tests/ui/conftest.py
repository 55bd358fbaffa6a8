from random import Random

import pytest

from trainer.practice.record import Record
from trainer.practice.worker.jobs import Worker
from trainer.ui import theme
from trainer.ui.context import Context
from trainer.ui.platform import ARGUMENTS


@pytest.fixture(scope="session")
def qapp_args():
    return list(ARGUMENTS)


@pytest.fixture
def context(qapp, home):
    theme.apply("light")
    made = Context(Record.open(home), Worker(), Random(1))
    yield made
    made.close()


@pytest.fixture
def open_window(qtbot):
    def show(context, plan=None):
        from trainer.ui.window import Window

        window = Window(context, plan)
        qtbot.addWidget(window)
        window.resize(1024, 700)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return show
