"""`trainer restore`."""

from pathlib import Path

import click

from trainer.cli.output import Result, json_option, show
from trainer.folders import data_folder
from trainer.practice.exchange.restore import restore


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Merge a .jsonl export or a backup into the record. Doing it twice adds nothing."""
    restored = restore(data_folder(), file)
    fields = {"file": str(file), "events": restored.events, "added": restored.added}
    show(Result(fields, restored.summary), as_json)
