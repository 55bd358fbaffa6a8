"""Worksheets from the window: ask where to save one, and write it as a long job."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Json
from trainer.job import Job
from trainer.practice.library.worksheet import Worksheet, fresh_worksheet, worksheet_of
from trainer.ui.context import Context
from trainer.ui.widgets.files import ask_where_to_save
from trainer.ui.worksheet.pdf import write_pdf


def print_stored(parent: QWidget, context: Context, title: str, stored: Sequence[Json]) -> None:
    language = context.settings.language
    _print(parent, context, title, lambda job: worksheet_of(title, stored, language, job))


def print_drill(parent: QWidget, context: Context, drill: str, count: int) -> None:
    language, seed = context.settings.language, secrets.randbits(32)
    _print(
        parent,
        context,
        listing_for(drill).title,
        lambda job: fresh_worksheet(context.worker, drill, count, seed, language, job),
    )


def _print(parent: QWidget, context: Context, title: str, make: Callable[[Job], Worksheet]) -> None:
    settings = context.settings

    def write(target: Path) -> None:
        context.start_job(
            f"Writing {target.name}", lambda job: write_pdf(make(job), target, settings, job).summary
        )

    ask_where_to_save(parent.window(), "Save the worksheet", title, {".pdf": "PDF"}, write)
