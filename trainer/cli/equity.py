"""`trainer equity`: the numbers of a match score."""

from dataclasses import asdict, fields
from typing import Any

import click

from trainer.backgammon.equity_table import DEFAULT_TABLE, TABLE_TITLES, equity_table
from trainer.backgammon.match_equity import MONEY, Stakes
from trainer.backgammon.score_sheet import BluffShares, DoublingPoints, TakePoints, score_sheet, stakes_at
from trainer.cli.output import Result, json_option, show
from trainer.english import percent
from trainer.explain.cube.score_tables import sheet_tables
from trainer.explain.cube.wording import points, score_text

_GROUPS: dict[str, Any] = {"take_point": TakePoints, "window": DoublingPoints, "bluff": BluffShares}


# Unknown options are let through so that "-3" is refused as a score, not as an option.
@click.command("equity", context_settings={"ignore_unknown_options": True})
@click.argument("away", metavar="A", type=int)
@click.argument("opponent_away", metavar="B", type=int)
@click.option("--cube", type=int, default=1, show_default=True, help="The cube's present value.")
@click.option(
    "--table",
    "table_name",
    type=click.Choice(list(TABLE_TITLES), case_sensitive=False),
    default=DEFAULT_TABLE,
    show_default=True,
    help="The match equity table.",
)
@click.option(
    "--post-crawford", is_flag=True, help="The Crawford game is over. Otherwise 1-away means it is on."
)
@json_option
def command(
    away: int, opponent_away: int, cube: int, table_name: str, post_crawford: bool, as_json: bool
) -> None:
    """The numbers of a score, for the player who needs A points against one who needs B."""
    stakes = stakes_at(away, opponent_away, post_crawford, equity_table(table_name))
    given = {"away": away, "opponent_away": opponent_away, "cube": cube, "table": table_name}
    figures = _figures(stakes, cube)
    report = _report(stakes, cube, figures["mwc"])
    show(
        Result({**given, "post_crawford": post_crawford, **figures, "money": _figures(MONEY, cube)}, report),
        as_json,
    )


def _figures(stakes: Stakes, cube: int) -> dict[str, Any]:
    """A group with no meaning keeps its fields, each null, so that a script can always look them up."""
    sheet = asdict(score_sheet(stakes, cube))
    return sheet | {
        name: dict.fromkeys(field.name for field in fields(group))
        for name, group in _GROUPS.items()
        if sheet[name] is None
    }


def _report(stakes: Stakes, cube: int, mwc: float) -> str:
    lines = [f"At {score_text(stakes.score)} you win {percent(mwc)} of matches ({stakes.table.title})."]
    if stakes.score and stakes.score.crawford:
        lines.append("Nobody may double in the Crawford game.")
    else:
        sides = (("you", stakes), ("your opponent", stakes.swapped()))
        lines += [
            f"A win for {points(cube)} gives {name} the match, so the cube is dead for {name}."
            for name, side in sides
            if not side.can_use(cube)
        ]
    for table in sheet_tables(stakes, cube):
        lines += ["", f"{table.title:<36}{table.headers[1]:>8}{table.headers[2]:>8}"]
        lines += [f"  {label:<34}{here:>8}{money:>8}" for label, here, money in table.rows]
        lines += [f"  {table.note}"] if table.note else []
    return "\n".join(lines)
