"""`trainer check`."""

from collections.abc import Callable

import click

from trainer.backgammon.position import OPENING_BOARD, Position
from trainer.cli.output import BAD_SETUP, Result, json_option, show
from trainer.cli.practice import missing_qt
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError, no_display
from trainer.folders import data_folder
from trainer.practice.record import check_record
from trainer.practice.worker.jobs import Worker, WorkerLostError


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Check the database, the engine and Qt. The status is 0 when all is well."""
    # The engine and Qt can both take a process down, so both are tried in the worker.
    with Worker() as worker:
        results = [
            _tried("database", _database),
            _tried("engine", lambda: worker.run(_engine)),
            _tried("qt", lambda: _display(worker)),
        ]
    for result in results:
        show(result, as_json)
    if not all(result.fields["ok"] for result in results):
        raise click.exceptions.Exit(BAD_SETUP)


def _tried(part: str, check: Callable[[], str]) -> Result:
    try:
        well, detail = True, check()
    except SetupError as error:
        well, detail = False, str(error)
    return Result(
        {"check": part, "ok": well, "detail": detail}, f"{part:<10}{'ok' if well else 'FAILED':<8}{detail}"
    )


def _database() -> str:
    folder = data_folder()
    if faults := check_record(folder):
        raise SetupError("; ".join(faults))
    return str(folder)


def _engine(solvers: Solvers) -> str:
    if why := solvers.engine_problem():
        raise SetupError(f"{why}; practice runs on the starter bank and the exact solvers")
    opening = solvers.cube(Position(OPENING_BOARD, None))
    if not 0.48 < opening.chances.win < 0.56:
        raise SetupError(f"{opening.solver} misjudges the opening position; install it again")
    return opening.solver


def _display(worker: Worker) -> str:
    try:
        return worker.run(_qt)
    except WorkerLostError as error:
        raise no_display() from error


def _qt(_: Solvers) -> str:
    try:
        from trainer.ui.platform import try_qt
    except ImportError as error:
        raise missing_qt(error) from error
    return try_qt()
