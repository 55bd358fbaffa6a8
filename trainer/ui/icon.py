"""The trainer's icon."""

from pathlib import Path

from PySide6.QtGui import QIcon

from trainer.errors import SetupError
from trainer.folders import resource
from trainer.ui.platform import application


def icon() -> QIcon:
    return QIcon(str(resource("icons", "trainer.svg")))


def save_icon(path: Path) -> None:
    """As .png, .ico or .icns, by the ending."""
    application(offscreen=True)
    if not icon().pixmap(256).save(str(path)):
        raise SetupError(f"cannot write {path}")
