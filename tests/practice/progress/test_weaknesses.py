import pytest

from tests.practice.simulation import Player, toy_drills, toys_like
from trainer.drills.catalogue import CATALOGUE
from trainer.practice.progress.outline import outline_of
from trainer.practice.progress.reports import read_report
from trainer.practice.session.plan import Plan


@pytest.fixture
def player(home):
    with toy_drills(toys_like(CATALOGUE.values())):
        player = Player(home)
        player.record.change_settings(bridge=False)
        with player.record:
            yield player


def outline(player):
    return " ".join(outline_of(read_report(player.record.folder, player.record.day)).sentences)


def test_a_player_who_errs_equally_everywhere_is_told_that_nothing_stands_out(player):
    player.live(20, lambda day, turn: 0.7)
    assert player.record.today().weaknesses == ()
    assert "No weakness stands out." in outline(player)


def test_a_position_type_is_named_drilled_more_and_forgotten_once_mended(player):
    def is_blitz(turn):
        return turn.problem.tags.get("position_type") == "blitz"

    history = player.live(28, lambda day, turn: 0.1 if is_blitz(turn) else 0.9)
    (weakness,) = player.record.today().weaknesses
    assert weakness.plan == Plan(drills=weakness.plan.drills, focus={"position_type": "blitz"})
    blitzes = [turn for day in history for turn in day if turn.role.is_first and is_blitz(turn)]
    assert weakness.tally.attempts == len(blitzes)
    assert weakness.tally.errors == sum(not turn.grade.verdict.passed for turn in blitzes)
    assert "Your biggest leak is “Blitz”" in outline(player)
    lately = [
        turn
        for day in history[-8:]
        for turn in day
        if turn.role.is_rated and "position_type" in turn.problem.tags
    ]
    types = len(CATALOGUE["cube-action"].focus_options["position_type"])
    assert sum(map(is_blitz, lately)) > 1.5 * len(lately) / types
    player.live(12, lambda day, turn: 1.0 if is_blitz(turn) else 0.85)
    assert player.record.today().weaknesses == ()
