"""What all commands share: reports or JSON lines, files of inputs, and exit statuses."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from trainer import textfile
from trainer.errors import InputError

BAD_INPUT = 2
BAD_SETUP = 1

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per line.")


class Result(NamedTuple):
    fields: Mapping[str, Any]
    report: str


def show(result: Result, as_json: bool) -> None:
    click.echo(json.dumps(result.fields, allow_nan=False) if as_json else result.report)


def complain(message: str) -> None:
    click.echo(f"trainer: {' '.join(message.split())}", err=True)


def show_each(inputs: Iterable[str], work: Callable[[str], Result], as_json: bool) -> None:
    """Do every input. A bad one is reported in its place, and the status says so at the end."""
    failed = False
    for given in inputs:
        try:
            show(work(given), as_json)
        except InputError as error:
            failed = True
            shown = given if len(given) <= 80 else f"{given[:77]}..."
            complain(str(error) if given in str(error) else f"{shown}: {error}")
            if as_json:
                click.echo(json.dumps({"input": given, "error": str(error)}))
    if failed:
        raise click.exceptions.Exit(BAD_INPUT)


def read_input(name: str) -> str:
    """The text of `--file NAME`, where "-" is standard input."""
    if name == "-":
        return textfile.decode(textfile.read_stream(sys.stdin.buffer, "standard input"))
    return textfile.read_text(Path(name))
