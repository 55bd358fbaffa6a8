"""The `trainer` command. Each subcommand's file is loaded only when it runs."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from trainer import __version__
from trainer.cli.output import BAD_INPUT, BAD_SETUP, complain
from trainer.errors import InputError, SetupError
from trainer.loading import loading

INTERRUPTED = 130

# The file in trainer/cli/ that defines each as `command`.
COMMANDS = {
    "practice": "practice",
    "play": "play",
    "cube": "cube",
    "equity": "equity",
    "suit": "suit",
    "odds": "odds",
    "drills": "drills",
    "problems": "problems",
    "import": "import_games",
    "stats": "stats",
    "cards": "cards",
    "worksheet": "worksheet",
    "export": "export",
    "restore": "restore",
    "check": "check",
    "repair": "repair",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with loading():
            command: click.Command = import_module(f"trainer.cli.{COMMANDS[cmd_name]}").command
        return command


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(__version__, prog_name="Cube & Suit Trainer")
@click.pass_context
def trainer(ctx: click.Context) -> None:
    """Practise backgammon cube decisions and bridge suit combinations. With no command, open the window."""
    if ctx.invoked_subcommand is None:
        with loading():
            from trainer.cli.practice import open_window

        open_window(None)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status. What is not a bug is one line on standard error."""
    try:
        return trainer.main(arguments, prog_name="trainer", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.ClickException as error:
        complain(error.format_message())
        return BAD_INPUT
    except InputError as error:
        complain(str(error))
        return BAD_INPUT
    except SetupError as error:
        complain(str(error))
        return BAD_SETUP
    except OSError as error:
        # Files are reported where they are opened, so a fault without a file's name is in the output.
        complain(f"cannot use {error.filename or 'standard output'}: {error.strerror or error}")
        return BAD_SETUP
    except click.Abort:
        return INTERRUPTED


def main() -> None:
    # numpy's own threads cost memory and gain nothing on arrays this small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows writes redirected output in a code page that has no suit symbols.
            redirected = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if redirected else None, errors="replace")
    status = run()
    if status == BAD_SETUP and sys.stdout:
        # Python would try again to write what a full disk refused, and complain a second time.
        with suppress(OSError):
            sys.stdout.close()
    sys.exit(status)
