"""`trainer export`."""

from pathlib import Path

import click

from trainer.cli.output import Result, json_option, show
from trainer.cli.practice import missing_qt
from trainer.folders import data_folder
from trainer.practice.exchange.anki import Render
from trainer.practice.exchange.export import ANKI, ending_of, export


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Write the record to FILE: .jsonl (everything), .csv (attempts) or .apkg (an Anki deck)."""
    exported = export(data_folder(), file, _renderer() if ending_of(file) == ANKI else None)
    show(Result({"file": str(file), f"{exported.noun}s": exported.count}, exported.summary), as_json)


def _renderer() -> Render:
    """The only export that draws, and so the only one that loads Qt."""
    try:
        from trainer.ui.figures.render import render_png
    except ImportError as error:
        raise missing_qt(error) from error
    return render_png
