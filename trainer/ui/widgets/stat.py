"""A large figure over its name."""

from PySide6.QtWidgets import QLayout

from trainer.ui.widgets.common import STRETCH, column, label


def stat(figure: str, name: str) -> QLayout:
    return column(label(figure, "figure", wrap=False), label(name, "muted"), STRETCH, spacing=0)
