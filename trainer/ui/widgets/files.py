"""Asking for a file, without blocking the window."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|.]+')


def ask_where_to_save(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], chosen: Callable[[Path], object]
) -> None:
    """`kinds` names each ending, and `name` is offered with the first."""
    endings = {f"{kind} (*{ending})": ending for ending, kind in kinds.items()}
    dialog = QFileDialog(parent, title, _documents(), ";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(first := next(iter(kinds)))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))
    dialog.selectFile(_NOT_IN_A_NAME.sub(" ", name).strip() + first)
    _ask(dialog, chosen)


def ask_what_to_open(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, _documents(), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _ask(dialog, chosen)


def _ask(dialog: QFileDialog, chosen: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()


def _documents() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
