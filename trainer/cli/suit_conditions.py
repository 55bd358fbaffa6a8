"""The options of `trainer suit` that state entries, tricks to spare, a danger hand and known cards."""

from collections.abc import Callable

import click

_OPTIONS = [
    click.option(
        "--entries",
        nargs=2,
        default=("any", "any"),
        metavar="N S",
        help="North's and South's outside entries, each a number or any.",
    ),
    click.option(
        "--lead", default="south", metavar="north|south", help="The hand on lead: South unless stated."
    ),
    click.option("--may-lose", type=int, metavar="N", help="At most so many tricks may be lost on the way."),
    click.option("--danger", metavar="west|east", help="A defender who must not win a trick."),
    *(
        click.option(f"--{defender.lower()}-{name}", default="", metavar=example, help=about.format(defender))
        for name, example, about in (
            ("holds", "KJ", "Cards that {} is known to hold."),
            ("length", "4+", "{}'s length in this suit: 3, 4+ or 0-2."),
            ("points", "0-3", "{}'s high-card points in this suit."),
        )
        for defender in ("West", "East")
    ),
]


def condition_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
