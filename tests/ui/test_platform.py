import sys

from trainer.folders import resource
from trainer.ui.platform import key_names


def test_the_help_on_a_mac_names_the_command_key(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    shown = key_names(resource("keys.md").read_text(encoding="utf-8"))
    assert ("⌘Z" in shown, "Ctrl" in shown, "⌘Tab" in shown) == (True, False, False)
