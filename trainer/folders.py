"""Where the shipped resources and the player's data are."""

import os
from pathlib import Path

import platformdirs

from trainer.errors import SetupError

_PACKAGE = Path(__file__).resolve().parent


def resource(*parts: str) -> Path:
    """A file under resources/, which is inside the package when installed and beside it in a checkout."""
    installed = _PACKAGE / "resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def data_folder() -> Path:
    """The folder of the record, its backups and the settings."""
    try:
        if chosen := os.environ.get("TRAINER_HOME"):
            return Path(chosen).expanduser()
        return platformdirs.user_data_path("cube-suit-trainer", appauthor=False)
    except RuntimeError as error:
        raise SetupError("the home folder cannot be found; set TRAINER_HOME to a full path") from error
