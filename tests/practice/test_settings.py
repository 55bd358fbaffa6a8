import json

import pytest

from trainer.errors import InputError
from trainer.practice.settings import Settings, SettingsFile, load_settings


def test_settings_come_back_as_they_were_saved(tmp_path):
    SettingsFile(tmp_path).change(bridge=False, theme="dark", language="de", player_names=["Åse"])
    assert load_settings(tmp_path) == Settings(
        bridge=False, theme="dark", language="de", player_names=("Åse",)
    )
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"theme": "da',
        b"[1]",
        b"\xff\x00\x9c",
        b"[" * 100_000,
        b'{"backgammon": false, "bridge": false}',
    ],
    ids=["empty", "cut short", "a list", "junk", "nested", "no game"],
)
def test_a_damaged_file_gives_the_defaults(tmp_path, content):
    (tmp_path / "settings.json").write_bytes(content)
    assert load_settings(tmp_path) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_unusable_setting_does_not_cost_the_others(tmp_path, encoding):
    text = '{"session_length": -3, "new_per_day": true, "language": "xx", "colour": 1,\r\n "mirrored": true}'
    (tmp_path / "settings.json").write_bytes(text.encode(encoding))
    assert load_settings(tmp_path) == Settings(mirrored=True)


@pytest.mark.parametrize(
    "change",
    [{"session_length": 0}, {"theme": "pink"}, {"colour": 1}, {"backgammon": False, "bridge": False}],
)
def test_an_impossible_change_is_refused(change):
    with pytest.raises(InputError):
        Settings().changed(**change)


def test_the_window_keeps_what_a_command_saved_meanwhile(tmp_path):
    window = SettingsFile(tmp_path)
    window.change(theme="dark")
    SettingsFile(tmp_path).change(player_names=["Åse"])
    window.change(mirrored=True)
    assert (
        window.current()
        == load_settings(tmp_path)
        == Settings(theme="dark", mirrored=True, player_names=("Åse",))
    )


def test_a_file_with_a_stray_comma_is_named_and_is_kept_when_a_setting_changes(tmp_path):
    text = '{"theme": "dark",\n}'
    (tmp_path / "settings.json").write_text(text)
    file = SettingsFile(tmp_path)
    assert file.current() == Settings()
    assert "near line" in file.fault
    file.change(mirrored=True)
    file.change(show_pips=False)
    assert [path.read_text() for path in tmp_path.glob("settings-unreadable-*.json")] == [text]
    assert (file.current(), file.fault) == (Settings(mirrored=True, show_pips=False), "")


def test_entries_that_this_version_cannot_use_stay_in_the_file(tmp_path):
    (tmp_path / "settings.json").write_text('{"colour": 1, "session_length": 900}')
    SettingsFile(tmp_path).change(mirrored=True)
    stored = json.loads((tmp_path / "settings.json").read_text())
    assert (stored["colour"], stored["session_length"], stored["mirrored"]) == (1, 900, True)


@pytest.mark.parametrize("length", ["33", " 33 ", 33.0])
def test_values_typed_by_hand_are_read_as_they_are_meant(tmp_path, length):
    (tmp_path / "settings.json").write_text(json.dumps({"theme": " Dark", "session_length": length}))
    file = SettingsFile(tmp_path)
    assert (file.current(), file.ignored) == (Settings(theme="dark", session_length=33), "")


def test_a_value_that_is_ignored_is_named(tmp_path):
    (tmp_path / "settings.json").write_text('{"theme": "dark.", "session_length": 2.5, "colour": 1}')
    file = SettingsFile(tmp_path)
    assert file.current() == Settings()
    assert 'theme cannot be "dark." and session_length cannot be 2.5.' in file.ignored
