"""Rebuild resources/bank/table.tsv: suits with a contract or conditions. The same seed gives the same bank.

python packaging/build_table_bank.py [--seed N] [--each N] [--deals N]
"""

from collections import defaultdict
from random import Random

import click

from trainer.bridge.suits.holding import Holding
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import bank_file, bank_line, key_in, shape, table_file
from trainer.drills.suits.entry_problems import with_one_card_changed
from trainer.drills.suits.generate import deal_holding
from trainer.drills.suits.table_problems import keys_with_a_contract, keys_with_conditions

FEWEST_LINES = 3
"""So that every key also serves as a choice of lines."""
SHARE_FRESH = 0.2


def some_holding(rng: Random) -> Holding:
    """Usually one near a holding of suits.tsv, which sets a problem far more often than a fresh one."""
    if rng.random() < SHARE_FRESH:
        return deal_holding(rng)
    row = rng.choice(bank_file().read_text(encoding="utf-8").splitlines())
    return with_one_card_changed(key_in(row).holding, rng)


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=4, show_default=True, help="Keys of each kind for a motif and level.")
@click.option("--deals", default=2400, show_default=True, help="Holdings to try for each kind.")
def main(seed: int, each: int, deals: int) -> None:
    rng, lines = Random(seed), []
    for deal in (keys_with_conditions, keys_with_a_contract):
        groups: dict[tuple[str, int], dict[object, AnswerKey]] = defaultdict(dict)
        for _ in range(deals):
            for key in deal(some_holding(rng), rng, lambda _: True):
                if len(key.lines) >= FEWEST_LINES and len(group := groups[key.motif, key.level]) < each:
                    group.setdefault(shape(key), key)
        lines += [bank_line(key) for _, group in sorted(groups.items()) for key in group.values()]
    click.echo(f"{len(lines)} answer keys", err=True)
    table_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
