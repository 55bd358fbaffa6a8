"""`trainer suit`: the best line and its chance, for every number of tricks."""

import re
from typing import Any

import click

from trainer.bridge.suits.holding import (
    LANGUAGES,
    NOTHING_KNOWN,
    Holding,
    HoldingError,
    local_ranks,
    parse_hands,
    parse_holding,
)
from trainer.bridge.suits.holding_list import Vacant, find_rows, is_holding
from trainer.bridge.suits.solver import MOST_TRICKS, Solver, Target
from trainer.bridge.suits.summary import TIME_LIMIT, Summary, summarise
from trainer.bridge.suits.words import tricks_in_words
from trainer.cli.output import Result, input_name, json_option, read_input, show_each
from trainer.english import percent

_NO_LINE = "The time limit was reached before this line was put into words."


# A void is written as a dash, so an argument may begin with one.
@click.command("suit", context_settings={"ignore_unknown_options": True})
@click.argument("hands", nargs=-1, metavar="NORTH SOUTH")
@click.option("--file", "file_name", metavar="F", help="Read one holding a line; - is standard input.")
@click.option("--vacant", nargs=2, type=int, default=NOTHING_KNOWN, metavar="W E", help="Vacant places.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    help="The language of the honour letters.",
)
@json_option
def command(
    hands: tuple[str, ...], file_name: str | None, vacant: Vacant, language: str, as_json: bool
) -> None:
    """Solve a suit combination, such as AJ9 xxx or "AJ9 opposite xxx".

    A file's line is a holding, then optionally West's and East's vacant places after a tab each.
    """
    for argument in hands:
        if re.fullmatch(r"--[a-z]{3,}[-=\w]*", argument) and not is_holding(argument, language):
            raise click.NoSuchOption(argument)
    if bool(hands) == (file_name is not None):
        raise click.UsageError("give either a holding, such as AJ9 xxx, or --file")
    if file_name is None:
        show_each(
            [" ".join(hands)], lambda _: _solve(_from_arguments(hands, language, vacant), language), as_json
        )
        return
    if not (rows := find_rows(read_input(file_name), language)):
        raise HoldingError(f"there is no holding in {input_name(file_name)}")
    show_each(rows, lambda row: _solve(row.holding(language, vacant), language), as_json)


def _from_arguments(hands: tuple[str, ...], language: str, vacant: Vacant) -> Holding:
    if len(hands) == 2:
        return parse_hands(*hands, language, vacant)
    return parse_holding(" ".join(hands), language, vacant)


def _solve(holding: Holding, language: str) -> Result:
    summary = summarise(Solver(holding))
    return Result(_fields(holding, summary), _report(holding, summary, language))


def _fields(holding: Holding, summary: Summary) -> dict[str, Any]:
    def goal_fields(goal: Target) -> dict[str, Any]:
        value, line = summary.values[goal], summary.lines.get(goal)
        return {
            "fraction": f"{value.numerator}/{value.denominator}",
            "line": summary.words.get(goal, _NO_LINE),
            "left_out": line and float(line.left_out),
        }

    finished = MOST_TRICKS in summary.values
    return {
        "north": holding.north or "-",
        "south": holding.south or "-",
        "vacant": list(holding.vacant),
        "expected_tricks": float(summary.values[MOST_TRICKS]) if finished else None,
        "targets": [
            {"tricks": target, "probability": float(summary.values[target]), **goal_fields(target)}
            for target in summary.targets
        ],
        "most_tricks": goal_fields(MOST_TRICKS) if finished else None,
        "unfinished": [goal or "most_tricks" for goal in summary.unfinished],
    }


def _report(holding: Holding, summary: Summary, language: str) -> str:
    heading = f"{holding.text(language)}, missing {local_ranks(holding.missing, language) or 'nothing'}"
    if holding.vacant != NOTHING_KNOWN:
        heading += "; vacant places West {}, East {}".format(*holding.vacant)
    rows = [
        (tricks_in_words(target), percent(summary.values[target], 2), target)
        for target in summary.targets[::-1]
    ]
    report = [
        heading,
        *(f"  {goal:<12}{value:>8}  {summary.words.get(target, _NO_LINE)}" for goal, value, target in rows),
    ]
    if MOST_TRICKS in summary.values:
        average = float(summary.values[MOST_TRICKS])
        report.append(f"  {'most tricks':<12}{average:>8.3f}  {summary.words.get(MOST_TRICKS, _NO_LINE)}")
    if summary.unfinished:
        goals = ", ".join(map(tricks_in_words, summary.unfinished))
        report.append(f"  Not finished within {TIME_LIMIT:g} seconds: {goals}. The figures above are exact.")
    return "\n".join(report)
