import pytest

from trainer.errors import InputError
from trainer.practice.settings import Settings, load_settings, save_settings


def test_settings_come_back_as_they_were_saved(tmp_path):
    settings = Settings().changed(bridge=False, theme="dark", language="de", player_names=["Åse"])
    save_settings(tmp_path, settings)
    assert load_settings(tmp_path) == settings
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
