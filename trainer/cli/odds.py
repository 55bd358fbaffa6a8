"""`trainer odds`: a subcommand for each bridge-odds calculator."""

from collections.abc import Iterator, Sequence

import click

from trainer.cli.output import Result, json_option, show
from trainer.explain.calculators.catalogue import CALCULATORS
from trainer.explain.calculators.form import Calculator, Field
from trainer.explain.figures import BarChart, Explanation, Table

_WEST_AND_EAST = ("vacant", "shown")
"""The options that take two numbers."""


@click.group("odds")
def command() -> None:
    """Exact odds for reading the cards at bridge. West is on declarer's left."""


def _subcommand(calculator: Calculator) -> click.Command:
    def run(as_json: bool, **given: str | tuple[str, ...] | None) -> None:
        typed = {
            name: " ".join(words) if isinstance(words, tuple) else words or ""
            for name, words in given.items()
        }
        figures, explanation = calculator.run(typed)
        show(Result(figures, "\n".join(_report(explanation))), as_json)

    subject, *options = calculator.fields
    made = click.Command(
        calculator.key,
        callback=run,
        params=[click.Argument([subject.name]), *map(_option, options)],
        help=f"{calculator.blurb}\n\n{subject.name.upper()}: {subject.label.lower()}. {subject.hint}.",
        short_help=calculator.title,
        # So that a negative number reaches the calculator, which says what is wrong with it.
        context_settings={"ignore_unknown_options": True},
    )
    return json_option(made)


def _option(field: Field) -> click.Option:
    is_pair = field.name in _WEST_AND_EAST
    default = f"Default: {field.default}" if field.default else ""
    return click.Option(
        [f"--{field.name.replace('_', '-')}"],
        nargs=2 if is_pair else 1,
        metavar="W E" if is_pair else "|".join(field.choices) or "TEXT",
        required=field.default is None,
        help=" ".join(f"{sentence}." for sentence in (field.label, field.hint, default) if sentence),
    )


def _report(explanation: Explanation) -> Iterator[str]:
    yield explanation.reason
    for section in explanation.sections:
        for figure in section.figures:
            if isinstance(figure, Table):
                yield from ("", figure.title, *_columns((figure.headers, *figure.rows)))
            elif isinstance(figure, BarChart):
                yield from ("", figure.title, *_columns([(bar.label, bar.text) for bar in figure.bars]))


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for first, *cells in rows:
        yield "  ".join(("", first.ljust(first_width), *map(str.rjust, cells, widths))).rstrip()


for _calculator in CALCULATORS:
    command.add_command(_subcommand(_calculator))
