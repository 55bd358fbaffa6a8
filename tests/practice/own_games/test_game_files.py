import os

import pytest

from tests.backgammon.formats.match_samples import SAMPLES
from trainer.errors import InputError
from trainer.practice.own_games import game_files as files
from trainer.practice.own_games.game_files import game_files, read_games


def test_a_folder_gives_its_match_and_deal_files_in_order(tmp_path):
    for name in ("b.MAT", "a.xg", "._a.xg", "photo.jpg", "c.pbn", "2020/c.sgf", ".trash/d.mat"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert game_files(tmp_path) == [tmp_path / name for name in ("a.xg", "b.MAT", "c.pbn", "2020/c.sgf")]


def test_an_empty_or_huge_folder_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no match files"):
        game_files(tmp_path)
    monkeypatch.setattr(files, "MOST_FILES", 3)
    with pytest.raises(InputError, match="limit of 3 match or deal files"):
        game_files(SAMPLES)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_folder_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.mat")
    with pytest.raises(InputError, match="not an ordinary file"):
        read_games(tmp_path / "pipe.mat")
