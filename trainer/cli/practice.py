"""`trainer practice`, and opening the window."""

import click

from trainer.drills.catalogue import listing_for
from trainer.errors import SetupError
from trainer.loading import loading
from trainer.practice.session.plan import MatchPlan, Plan


def missing_qt(error: ImportError) -> SetupError:
    return SetupError(f"Qt cannot be loaded ({error}); `python3 packaging/run.py` installs what it needs")


def open_window(plan: Plan | MatchPlan | None) -> None:
    try:
        with loading():
            from trainer.ui.app import run_window
    except ImportError as error:
        raise missing_qt(error) from error
    run_window(plan)


@click.command()
@click.option("--drill", metavar="KEY", help="Practise one drill; `trainer drills` lists them.")
def command(drill: str | None) -> None:
    """Open the window on a first problem."""
    open_window(Plan() if drill is None else Plan(drills=(listing_for(drill).key,)))
