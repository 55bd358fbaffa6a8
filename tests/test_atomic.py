from pathlib import Path

import pytest

from trainer.atomic import replacing
from trainer.errors import SetupError


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    target = tmp_path / "settings.json"
    target.write_text("old")
    with pytest.raises(OSError, match="disk full"), replacing(target) as partial:
        partial.write_text("ne")
        raise OSError("disk full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_target_changes_only_when_the_new_file_is_whole(tmp_path):
    target = tmp_path / "settings.json"
    target.write_text("old")
    with replacing(target) as partial:
        partial.write_text("new")
        assert target.read_text() == "old"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_a_file_that_is_open_elsewhere_is_not_blamed_on_its_folder(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", locked)
    with (
        pytest.raises(SetupError, match="open in another program"),
        replacing(tmp_path / "deck.apkg") as partial,
    ):
        partial.write_text("new")
    assert not any(tmp_path.iterdir())
