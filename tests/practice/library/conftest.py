from random import Random

import pytest

from tests.practice.library.cards import fill
from tests.practice.simulation import Clock
from trainer.practice.record import Record


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def record(home, clock):
    """With three boards and a holding as cards."""
    with Record.open(home, clock, Random(1)) as opened:
        fill(opened)
        yield opened
