"""What all commands share: reports or JSON lines, files of inputs, and exit statuses."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from trainer import textfile
from trainer.errors import InputError

BAD_INPUT = 2
BAD_SETUP = 1

T = TypeVar("T")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per line.")


class Result(NamedTuple):
    fields: Mapping[str, Any]
    report: str


def show(result: Result, as_json: bool) -> None:
    click.echo(json.dumps(result.fields, allow_nan=False) if as_json else printable(result.report))


def complain(message: str) -> None:
    with suppress(OSError):
        click.echo(f"trainer: {printable(' '.join(message.split()))}", err=True)


def printable(text: str) -> str:
    """A file's or a player's name may hold escape codes, which a terminal would obey."""
    return _CONTROL.sub(lambda code: code[0].encode("unicode_escape").decode(), text)


def show_each(inputs: Iterable[T], work: Callable[[T], Result], as_json: bool) -> None:
    """Do every input. A bad one is reported in its place, and the status says so at the end."""
    failed = False
    for each in inputs:
        try:
            show(work(each), as_json)
        except InputError as error:
            failed, given = True, str(each)
            # The end of a long path is its file's name.
            shown = given if len(given) <= 80 else f"{given[:37]}...{given[-40:]}"
            complain(str(error) if given in str(error) else f"{shown}: {error}")
            if as_json:
                click.echo(json.dumps({"input": given, "error": str(error)}))
    if failed:
        raise click.exceptions.Exit(BAD_INPUT)


def input_name(name: str) -> str:
    return "standard input" if name == "-" else name


def read_input(name: str) -> str:
    """The text of `--file NAME`, where "-" is standard input."""
    if name == "-" and sys.stdin is None:
        raise InputError("standard input is closed")
    content = (
        textfile.read_stream(sys.stdin.buffer, "standard input")
        if name == "-"
        else textfile.read_bytes(Path(name))
    )
    try:
        return textfile.decode(content)
    except textfile.NotTextError as error:
        raise InputError(f"{input_name(name)}: {error}") from None
