"""Rebuild resources/bank/suits.tsv. The same seed gives the same bank.

python packaging/build_suit_bank.py [--seed N] [--each N] [--deals N]
"""

from itertools import product
from random import Random

import click

from trainer.bridge.suits.motifs import Motif
from trainer.drills.contract import LEVELS
from trainer.drills.suits.answer_key import Study
from trainer.drills.suits.bank import bank_file, bank_line
from trainer.drills.suits.generate import deal_studies

FEWEST_LINES = 3
"""So that every study also serves as a choice of lines."""


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=24, show_default=True, help="Studies for each motif and level.")
@click.option("--deals", default=12_000, show_default=True, help="The most holdings to look at.")
def main(seed: int, each: int, deals: int) -> None:
    rng = Random(seed)
    shelves: dict[tuple[Motif, int], dict[str, Study]] = {shelf: {} for shelf in product(Motif, LEVELS)}

    def has_room(motif: Motif) -> bool:
        return any(len(shelves[motif, level]) < each for level in LEVELS)

    for _ in range(deals):
        if not any(map(has_room, Motif)):
            break
        for study in deal_studies(rng, has_room):
            shelf = shelves[study.motif, study.level]
            if len(study.lines) >= FEWEST_LINES and len(shelf) < each:
                shelf.setdefault(str(study.holding), study)
    for (motif, level), shelf in shelves.items():
        click.echo(f"{motif}, level {level}: {len(shelf)}", err=True)
    lines = [bank_line(study) for shelf in shelves.values() for study in shelf.values()]
    bank_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
