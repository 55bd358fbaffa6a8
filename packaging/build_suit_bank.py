"""Rebuild resources/bank/suits.tsv. The same seed gives the same bank.

python packaging/build_suit_bank.py [--seed N] [--each N] [--deals N]
"""

from random import Random

import click

from trainer.bridge.suits.motifs import Motif
from trainer.drills.contract import LEVELS
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import bank_file, bank_line
from trainer.drills.suits.generate import deal_keys

FEWEST_LINES = 3
"""So that every key also serves as a choice of lines."""


def keys_by_level(motif: Motif, rng: Random, each: int, deals: int) -> list[list[AnswerKey]]:
    groups: dict[int, dict[str, AnswerKey]] = {level: {} for level in LEVELS}
    for _ in range(deals):
        if all(len(group) == each for group in groups.values()):
            break
        for key in deal_keys(rng, lambda found: found is motif):
            if len(key.lines) >= FEWEST_LINES and len(groups[key.level]) < each:
                groups[key.level].setdefault(str(key.holding), key)
    return [list(group.values()) for group in groups.values()]


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=20, show_default=True, help="Answer keys for each motif and level.")
@click.option("--deals", default=450, show_default=True, help="The most holdings to try for a motif.")
def main(seed: int, each: int, deals: int) -> None:
    lines = []
    for motif in Motif:
        groups = keys_by_level(motif, Random(f"{seed} {motif}"), each, deals)
        click.echo(f"{motif}: {', '.join(str(len(group)) for group in groups)}", err=True)
        lines += [bank_line(key) for group in groups for key in group]
    bank_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
