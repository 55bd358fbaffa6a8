import pytest

from tests.practice.simulation import Player, toy_drills


@pytest.fixture
def player(home):
    with toy_drills():
        player = Player(home)
        yield player
        player.record.close()
