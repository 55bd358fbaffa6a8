"""Rebuild resources/bank/suits.tsv. The same seed gives the same bank.

python packaging/build_suit_bank.py [--seed N] [--each N] [--deals N]
"""

from itertools import product
from random import Random

import click

from trainer.bridge.suits.motifs import Motif
from trainer.drills.contract import LEVELS
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import bank_file, bank_line
from trainer.drills.suits.generate import deal_keys

FEWEST_LINES = 3
"""So that every key also serves as a choice of lines."""


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=24, show_default=True, help="Answer keys for each motif and level.")
@click.option("--deals", default=12_000, show_default=True, help="The most holdings to look at.")
def main(seed: int, each: int, deals: int) -> None:
    rng = Random(seed)
    groups: dict[tuple[Motif, int], dict[str, AnswerKey]] = {group: {} for group in product(Motif, LEVELS)}

    def has_room(motif: Motif) -> bool:
        return any(len(groups[motif, level]) < each for level in LEVELS)

    for _ in range(deals):
        if not any(map(has_room, Motif)):
            break
        for key in deal_keys(rng, has_room):
            group = groups[key.motif, key.level]
            if len(key.lines) >= FEWEST_LINES and len(group) < each:
                group.setdefault(str(key.holding), key)
    for (motif, level), group in groups.items():
        click.echo(f"{motif}, level {level}: {len(group)}", err=True)
    lines = [bank_line(key) for group in groups.values() for key in group.values()]
    bank_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
