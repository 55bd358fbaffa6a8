import json

import pytest

from tests.practice.histories import events_in, write_history
from tests.practice.simulation import Clock, toy_drills
from trainer.practice.record import Record, window_lock


@pytest.fixture
def events(home):
    with toy_drills():
        write_history(home, Clock(), days=1, a_day=10)
    Record.open(home).close()
    return events_in(home)


def test_a_sound_record_or_none_is_left_alone(cli, home):
    assert json.loads(cli("repair", "--json").out) == {"repaired": False}
    assert not home.exists()


def test_commands_name_the_repair_for_a_missing_record_and_it_brings_everything_back(cli, home, events):
    (home / "trainer.db").unlink()
    for command in (["stats"], ["export", home / "all.jsonl"]):
        outcome = cli(*command)
        assert (outcome.status, "is missing" in outcome.err, "trainer repair" in outcome.err) == (
            1,
            True,
            True,
        )
    repaired = json.loads(cli("repair", "--json").out)
    assert (repaired["events"], repaired["kept"], events_in(home)) == (len(events), None, events)
    assert "sound" in cli("repair").out


def test_a_repair_waits_for_the_window_to_close(cli, home, events):
    (home / "trainer.db").write_bytes(b"junk")
    with window_lock(home, ""):
        assert "close its window" in cli("repair").err
    assert "damaged-1.db" in cli("repair").out
