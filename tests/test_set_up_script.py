import importlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def script(monkeypatch):
    """packaging/run.py as Python 3.15 would run it, with nothing really installed or started."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "packaging")
    run = importlib.import_module("run")
    monkeypatch.setattr(
        run, "sys", SimpleNamespace(version_info=(3, 15, 0), version="3.15.0", stderr=sys.stderr)
    )
    return run


def test_a_python_that_has_the_engine_is_preferred(script, monkeypatch):
    this = f"python3.{sys.version_info[1]}"
    monkeypatch.setattr(script.shutil, "which", lambda name: sys.executable if name == this else None)
    monkeypatch.setattr(script.subprocess, "call", lambda command: command)
    assert script.main(["check"]) == [sys.executable, script.__file__, "check"]


def test_without_one_the_player_is_told_why_there_is_no_engine(script, monkeypatch):
    told = []
    monkeypatch.setattr(script, "print", lambda text, file: told.append(text), raising=False)
    monkeypatch.setattr(script.shutil, "which", lambda name: None)
    monkeypatch.setattr(script.system_packages, "missing", lambda for_window: [])
    monkeypatch.setattr(script, "install", sys.exit)
    with pytest.raises(SystemExit):
        script.main([])
    assert "engine needs Python 3.11 to 3.14, and this is 3.15.0" in told[0]
