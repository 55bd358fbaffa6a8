"""`trainer cube`: analyse cube decisions."""

import re
from dataclasses import asdict

import click

from trainer.backgammon import bearoff
from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis, Depth
from trainer.backgammon.formats.ids import Entry, find_entries, to_gnubg_id, to_xgid
from trainer.backgammon.formats.match import SavedPositionError
from trainer.backgammon.formats.pasted import read_entry
from trainer.backgammon.formats.sgf import is_sgf, read_sgf
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.outside_analysis import OutsideAnalysis
from trainer.backgammon.position import Owner, Position
from trainer.cli import cube_explanation
from trainer.cli.output import BAD_SETUP, Result, input_name, json_option, read_input, show_each
from trainer.drills.solvers import Solvers
from trainer.errors import InputError, SetupError
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.evidence import Evidence
from trainer.explain.cube.explain import equities_table
from trainer.explain.cube.pasted import agreement, side_by_side
from trainer.explain.cube.wording import OPPONENT, YOU, action_label, score_text
from trainer.explain.figures import MAP_SCORES, ScoreMap
from trainer.practice.worker.jobs import Worker

SECONDS_ALLOWED = {Depth.QUICK: 60, Depth.STANDARD: 60, Depth.DEEP: 300, Depth.ROLLOUT: 900}


@click.command("cube", context_settings={"ignore_unknown_options": True})
@click.argument("ids", nargs=-1, metavar="ID...")
@click.option(
    "--file", "file_name", metavar="F", help="IDs, one a line, or pasted analysis; - is standard input."
)
@click.option(
    "--depth",
    type=click.Choice([depth.value for depth in Depth], case_sensitive=False),
    default=Depth.STANDARD.value,
    show_default=True,
    help="How hard the engine looks. Short bear-offs are always exact.",
)
@click.option("--map", "with_map", is_flag=True, help="Add the 36 scores from 2- to 7-away.")
@json_option
def command(ids: tuple[str, ...], file_name: str | None, depth: str, with_map: bool, as_json: bool) -> None:
    """Analyse cube decisions, given as XGIDs, GNU Backgammon IDs or OGIDs."""
    inputs = _inputs(ids, file_name)
    engine_failed = False

    def work(entry: Entry) -> Result:
        nonlocal engine_failed
        pasted = read_entry(entry)
        try:
            analysis, evidence, cells = _analyse(pasted.position, Depth(depth), with_map, worker)
        except SetupError as error:
            # Reported in its place like a bad ID: the other positions may not need the engine.
            engine_failed = True
            raise InputError(str(error)) from error
        outside = pasted.analysis
        decision = Decision.of(
            analysis, OPPONENT if pasted.position.double_offered else YOU, evidence=evidence
        )
        if as_json:
            fields = _fields(analysis) | {"pasted": outside and outside.to_json()}
            return Result(fields | cube_explanation.fields(decision, cells), "")
        report = "\n".join([_report(analysis), *cube_explanation.lines(decision, cells)])
        report += _beside(analysis, outside, Depth(depth)) if outside else ""
        return Result({}, report + "\n" * (len(inputs) > 1))

    with Worker() as worker:
        try:
            show_each(inputs, work, as_json)
        except click.exceptions.Exit as stop:
            raise click.exceptions.Exit(BAD_SETUP if engine_failed else stop.exit_code) from None


def _inputs(ids: tuple[str, ...], file_name: str | None) -> list[Entry]:
    # Unknown options are let through because an XGID without its prefix starts with a dash.
    if option := next((given for given in ids if given.startswith("-") and ":" not in given), None):
        raise click.NoSuchOption(option)
    # An argument is one input, but may be a whole paste with its analysis.
    entries = [
        found[0] if "\n" in given and len(found := find_entries(given)) == 1 else Entry(given)
        for given in ids
    ]
    if file_name is not None:
        return entries + _entries_in(file_name)
    if not entries:
        raise InputError("give an XGID or a GNU Backgammon ID, or --file")
    return entries


def _entries_in(file_name: str) -> list[Entry]:
    text, name = read_input(file_name), input_name(file_name)
    if is_sgf(text):
        try:
            read_sgf(text)
        except SavedPositionError as saved:
            return [Entry(saved.xgid)]
        raise InputError(f"{name} is a match, not a position: use `trainer import`")
    if not (entries := find_entries(text)):
        advice = (
            "; it looks like a match, for `trainer import`" if re.search(r"(?im)^\s*game \d", text) else ""
        )
        raise InputError(f"there is no XGID or GNU Backgammon ID in {name}{advice}")
    return entries


def _analyse(
    position: Position, depth: Depth, with_map: bool, worker: Worker
) -> tuple[CubeAnalysis, Evidence, list[CubeAnalysis]]:
    if bearoff.applies(position):
        return _solve(Solvers(), position, depth, with_map)
    return worker.run(_solve, position, depth, with_map, timeout=SECONDS_ALLOWED[depth])


def _solve(
    solvers: Solvers, position: Position, depth: Depth, with_map: bool
) -> tuple[CubeAnalysis, Evidence, list[CubeAnalysis]]:
    analysis, evidence = solvers.explained(position, depth, reply_only=position.double_offered)
    if not with_map:
        return analysis, evidence, []
    positions = [each for each in ScoreMap(analysis).positions(position.owner) if each.score in MAP_SCORES]
    return (
        analysis,
        evidence,
        [analysis if cell.position == position else cell for cell in solvers.cubes(positions)],
    )


def _equities(analysis: CubeAnalysis) -> dict[str, float | None]:
    return {
        "no_double": analysis.no_double,
        "double_take": analysis.double_take,
        "double_pass": None if analysis.double_take is None else DOUBLE_PASS,
    }


def _fields(analysis: CubeAnalysis) -> dict[str, object]:
    position, equities = analysis.position, _equities(analysis)
    mwc = {name: None if equity is None else to_mwc(position, equity) for name, equity in equities.items()}
    return {
        "xgid": to_xgid(position),
        "gnubg_id": to_gnubg_id(position),
        "method": analysis.method.value,
        "solver": analysis.solver,
        "action": analysis.action.value,
        "equity": equities,
        "mwc": mwc if position.score else None,
        "chances": asdict(analysis.chances),
        "bluff_share": analysis.bluff_share,
        "rolled": position.rolled,
        "note": _note(position),
    }


def _note(position: Position) -> str | None:
    if position.rolled is None:
        return None
    return "The dice were already rolled ({}-{}): this is the cube decision before that roll.".format(
        *position.rolled
    )


def _report(analysis: CubeAnalysis) -> str:
    """From the side of the player who has to decide."""
    position, on_roll = analysis.position, not analysis.position.double_offered
    if on_roll:
        owner = {Owner.CENTRE: "in the centre", Owner.ROLLER: "yours", Owner.OPPONENT: "the opponent's"}
        cube = f"the cube is on {position.cube}, {owner[position.owner]}"
        turn = f"You are on roll: {score_text(position.score)}; {cube}."
    else:
        score = score_text(position.score and position.score.swapped())
        turn = f"You are doubled to {2 * position.cube}: {score}."
    lines = [
        to_xgid(position),
        turn,
        *filter(None, [_note(position)]),
        "",
        f"{action_label(analysis)} ({analysis.solver})",
    ]
    for label, equity, *match in equities_table(analysis, on_roll).rows:
        share = f"  {match[0]:>7} of the match" if match else ""
        lines.append(f"  {label:<16} {equity.replace('−', '-')}{share}")
    chances = analysis.chances if on_roll else analysis.chances.swapped()
    for name, side in (("You win", chances), ("You lose", chances.swapped())):
        gammons = f"gammon {side.win_gammon:.1%}, backgammon {side.win_backgammon:.1%}"
        lines.append(f"  {name:<16} {side.win:6.1%}  {gammons}")
    return "\n".join(lines)


def _beside(ours: CubeAnalysis, outside: OutsideAnalysis, depth: Depth) -> str:
    table = side_by_side(ours, outside.in_place_of(ours), not ours.position.double_offered)
    rows = (f"  {label:<15}{our:>8}{their:>8}" for label, our, their in (table.headers, *table.rows))
    return "\n".join(["\n", click.wrap_text(agreement(ours, outside, depth)), *rows])
