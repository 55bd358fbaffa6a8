"""`trainer export`."""

from pathlib import Path

import click

from trainer.cli.output import Result, json_option, show
from trainer.cli.practice import missing_qt
from trainer.folders import data_folder
from trainer.practice.exchange.anki import Render
from trainer.practice.exchange.export import ANKI, OF_ITEMS, OF_THE_RECORD, ending_of, export, export_items
from trainer.practice.library.items import reading_library


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--collection", metavar="NAME", help="Only this collection: .jsonl, .apkg or .txt.")
@json_option
def command(file: Path, collection: str | None, as_json: bool) -> None:
    """Write the record to FILE: .jsonl (everything), .csv (attempts) or .apkg (an Anki deck)."""
    ending = ending_of(file, OF_THE_RECORD if collection is None else OF_ITEMS)
    render = _renderer() if ending == ANKI else None
    if collection is None:
        exported = export(data_folder(), file, render)
    else:
        with reading_library(data_folder()) as library:
            keys = {item.key for item in library.collection(collection)}
        exported = export_items(data_folder(), keys, file, render)
    show(Result({"file": str(file), f"{exported.noun}s": exported.count}, exported.summary), as_json)


def _renderer() -> Render:
    """The only export that draws, and so the only one that loads Qt."""
    try:
        from trainer.ui.figures.render import render_png
    except ImportError as error:
        raise missing_qt(error) from error
    return render_png
