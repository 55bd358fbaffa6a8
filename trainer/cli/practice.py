"""`trainer practice`, and opening the window."""

import gc

import click

from trainer.drills.catalogue import drill_for
from trainer.errors import SetupError
from trainer.practice.session.plan import Plan


def missing_qt(error: ImportError) -> SetupError:
    return SetupError(f"Qt cannot be loaded ({error}); `python3 packaging/run.py` installs what it needs")


def open_window(plan: Plan | None) -> None:
    # Loading makes no garbage worth looking for; the window turns collection on again as it opens.
    gc.disable()
    try:
        from trainer.ui.app import run_window
    except ImportError as error:
        raise missing_qt(error) from error
    else:
        run_window(plan)
    finally:
        gc.enable()


@click.command()
@click.option("--drill", metavar="KEY", help="Practise one drill; `trainer drills` lists them.")
def command(drill: str | None) -> None:
    """Open the window on a first problem."""
    open_window(Plan() if drill is None else Plan(drills=(drill_for(drill).key,)))
