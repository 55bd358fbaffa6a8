"""`trainer repair`."""

import click

from trainer.cli.output import Result, json_option, show
from trainer.folders import data_folder
from trainer.practice.record import DamagedRecordError, repair, verify_record, window_lock

WINDOW_OPEN = "the trainer is open; close its window first, or repair there with Check in Settings"


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Rebuild a damaged or missing record from its backups and whatever can be read. The old file is kept."""
    folder = data_folder()
    try:
        verify_record(folder)
    except DamagedRecordError as damage:
        with window_lock(folder, WINDOW_OPEN):
            done = repair(folder)
        fields = {
            "repaired": True,
            "fault": damage.finding,
            "events": done.events,
            "from_backups": done.from_backups,
            "from_record": done.from_record,
            "kept": done.kept and str(done.kept),
        }
        show(Result(fields, f"{damage.finding}\n{done.summary}"), as_json)
    else:
        show(Result({"repaired": False}, "The record is sound, so nothing was changed."), as_json)
