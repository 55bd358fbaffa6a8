"""`trainer suit`: the best line and its chance, for every number of tricks."""

import re
from textwrap import indent
from typing import Any

import click

from trainer.bridge.suits.conditions import Conditions, parse_conditions
from trainer.bridge.suits.contract import Contract, stated_contract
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
from trainer.cli.output import Result, input_name, json_option, read_input, show_each
from trainer.cli.suit_conditions import condition_options
from trainer.english import percent
from trainer.explain.suits.goal import Goal
from trainer.explain.suits.scoring import ContractLines, ScoredLine, contract_lines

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
@condition_options
@click.option("--contract", "contract_name", metavar="3NT", help="Add the best lines for the score.")
@click.option("--need", type=int, metavar="N", help="The tricks from this suit that just make the contract.")
@click.option("--vulnerable", is_flag=True, help="Score the contract vulnerable.")
@json_option
def command(
    hands: tuple[str, ...],
    file_name: str | None,
    vacant: Vacant,
    language: str,
    contract_name: str | None,
    need: int | None,
    vulnerable: bool,
    as_json: bool,
    **stated: Any,
) -> None:
    """Solve a suit combination, such as AJ9 xxx or "AJ9 opposite xxx".

    A file's line is a holding, then optionally West's and East's vacant places after a tab each.
    """
    for argument in hands:
        if re.fullmatch(r"--[a-z]{3,}[-=\w]*", argument) and not is_holding(argument, language):
            raise click.NoSuchOption(argument)
    if bool(hands) == (file_name is not None):
        raise click.UsageError("give either a holding, such as AJ9 xxx, or --file")
    conditions = parse_conditions(**stated, language=language)
    contract = stated_contract(contract_name, need, vulnerable)

    def solve(holding: Holding) -> Result:
        return _solve(Solver(holding, conditions), contract, language)

    if file_name is None:
        show_each([" ".join(hands)], lambda _: solve(_from_arguments(hands, language, vacant)), as_json)
        return
    if not (rows := find_rows(read_input(file_name), language)):
        raise HoldingError(f"there is no holding in {input_name(file_name)}")
    show_each(rows, lambda row: solve(row.holding(language, vacant)), as_json)


def _from_arguments(hands: tuple[str, ...], language: str, vacant: Vacant) -> Holding:
    if len(hands) == 2:
        return parse_hands(*hands, language, vacant)
    return parse_holding(" ".join(hands), language, vacant)


def _solve(solver: Solver, contract: Contract | None, language: str) -> Result:
    summary = summarise(solver)
    fields = _fields(solver.holding, summary)
    fields |= {"conditions": solver.conditions.to_json(), "contract": None}
    report = _report(solver.holding, solver.conditions, summary, language)
    if contract and (lines := contract_lines(solver, contract)):
        fields["contract"] = _contract_fields(contract, lines)
        report += _contract_report(contract, lines)
    elif contract:
        fields["unfinished"].append("contract")
        report += f"\n  Not finished within {TIME_LIMIT:g} seconds: the lines for {contract.name}."
    return Result(fields, report)


def _contract_fields(contract: Contract, lines: ContractLines) -> dict[str, Any]:
    def line_fields(line: ScoredLine) -> dict[str, Any]:
        return {
            "mean_score": float(line.mean_score),
            "line": line.words,
            "probability": float(line.chance),
            "imps": float(line.imps),
            "matchpoints": float(line.matchpoints),
        }

    return {
        **contract.to_json(),
        **line_fields(lines.total_points),
        "at_imps": line_fields(lines.imps),
        "safest": line_fields(lines.safest),
        "most_tricks": line_fields(lines.most_tricks),
    }


def _contract_report(contract: Contract, lines: ContractLines) -> str:
    report = ["", f"{contract}; IMPs and matchpoints are against the safest line"]
    for line, title in lines.titles().items():
        report.append(f"  {title}: {line.figures}")
        report.append(indent(line.words, "    "))
    return "\n".join(report)


def _fields(holding: Holding, summary: Summary) -> dict[str, Any]:
    def goal_fields(goal: Target) -> dict[str, Any]:
        value, line = summary.values[goal], summary.lines.get(goal)
        return {
            "fraction": f"{value.numerator}/{value.denominator}",
            "line": line.words if line else _NO_LINE,
            "left_out": 0.0 if line else None,
            **({"when": summary.when[goal].to_json() if goal in summary.when else None} if goal else {}),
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


def _report(holding: Holding, conditions: Conditions, summary: Summary, language: str) -> str:
    heading = f"{holding.text(language)}, missing {local_ranks(holding.missing, language) or 'nothing'}"
    if holding.vacant != NOTHING_KNOWN:
        heading += "; vacant places West {}, East {}".format(*holding.vacant)
    report = [heading, *([". ".join(stated) + "."] if (stated := conditions.in_words()) else [])]
    for target in summary.targets[::-1]:
        report.append(_goal_report(summary, target, percent(summary.values[target], 2)))
    if MOST_TRICKS in summary.values:
        report.append(_goal_report(summary, MOST_TRICKS, f"{float(summary.values[MOST_TRICKS]):.3f}"))
    if summary.unfinished:
        goals = ", ".join(Goal(goal).title.lower() for goal in summary.unfinished)
        report.append(f"  Not finished within {TIME_LIMIT:g} seconds: {goals}. The figures above are exact.")
    return "\n".join(report)


def _goal_report(summary: Summary, goal: Target, value: str) -> str:
    words = summary.lines[goal].words if goal in summary.lines else _NO_LINE
    if goal in summary.when and summary.values[goal] < 1:
        words += f"\n{summary.when[goal].sentence()}"
    start = f"  {Goal(goal).title.lower():<12}{value:>8}  "
    return start + indent(words, " " * len(start)).lstrip()
