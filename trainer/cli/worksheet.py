"""`trainer worksheet`."""

import secrets
from pathlib import Path
from random import Random

import click

from trainer.cli.output import Result, json_option, show
from trainer.cli.practice import missing_qt
from trainer.errors import InputError
from trainer.folders import data_folder
from trainer.learning.events import Facet
from trainer.practice.exchange.export import ending_of
from trainer.practice.library.items import reading_library
from trainer.practice.library.worksheet import USUAL_COUNT, Worksheet, fresh_worksheet, worksheet_of
from trainer.practice.settings import SettingsFile
from trainer.practice.worker.jobs import Worker


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--drill", metavar="KEY", help="Fresh problems of this drill.")
@click.option("--collection", metavar="NAME", help="The cards of this collection.")
@click.option("--count", type=int, help=f"How many: {USUAL_COUNT} of a drill, or all of a collection.")
@click.option("--seed", type=int, help="The same seed gives the same problems.")
@json_option
def command(
    file: Path, drill: str | None, collection: str | None, count: int | None, seed: int | None, as_json: bool
) -> None:
    """Write problems with their diagrams to FILE.pdf, and the answers on later pages."""
    if (drill is None) == (collection is None):
        raise click.UsageError("give either --drill KEY or --collection NAME")
    ending_of(file, {".pdf": "a worksheet"})
    try:
        from trainer.ui.worksheet.pdf import write_pdf
    except ImportError as error:
        raise missing_qt(error) from error
    settings = SettingsFile(data_folder()).current()
    if collection is None:
        seed = secrets.randbits(32) if seed is None else seed
        with Worker() as worker:
            count = USUAL_COUNT if count is None else count
            worksheet = fresh_worksheet(worker, drill or "", count, seed, settings.language)
    else:
        worksheet = _of_collection(collection, count, seed, settings.language)
    printed = write_pdf(worksheet, file, settings)
    fields = {"file": str(file), "problems": printed.problems, "pages": printed.pages, "seed": seed}
    show(Result(fields, printed.summary), as_json)


def _of_collection(name: str, count: int | None, seed: int | None, language: str) -> Worksheet:
    """Oldest first, or with a seed in its order."""
    with reading_library(data_folder()) as library:
        stored = library.problems_in(library.collection(name))
        spellings = {label.casefold(): label for label in library.labels(Facet.COLLECTION)}
    if not stored:
        raise InputError(f"the collection {name!r} holds no cards")
    if seed is not None:
        Random(seed).shuffle(stored)
    return worksheet_of(
        spellings.get(name.casefold(), name), stored if count is None else stored[: max(count, 0)], language
    )
