"""Rebuild resources/bank/entries.tsv. The same seed gives the same bank.

python packaging/build_entries_bank.py [--seed N] [--each N] [--deals N]
"""

from itertools import product
from random import Random

import click

from trainer.bridge.suits.motifs import EntryPlay
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import entries_file, entries_line
from trainer.drills.suits.entry_problems import deal_entry_problems, entry_problems, with_one_card_changed


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=20, show_default=True, help="Problems for each play, needed and not.")
@click.option("--deals", default=1000, show_default=True, help="The most holdings to look at.")
def main(seed: int, each: int, deals: int) -> None:
    rng = Random(seed)
    groups: dict[tuple[EntryPlay, bool], dict[str, AnswerKey]] = {
        group: {} for group in product(EntryPlay, (True, False))
    }

    def has_room(play: EntryPlay, is_needed: bool) -> bool:
        return len(groups[play, is_needed]) < each

    for number in range(deals):
        short = [play for (play, _), keys in groups.items() if len(keys) < each]
        if not short:
            break
        # The rare plays are found far sooner near one that is known than by dealing.
        known = list(groups[rng.choice(short), True].values())
        if known and number > deals // 3 and rng.random() < 0.5:
            key = rng.choice(known)
            holding = with_one_card_changed(with_one_card_changed(key.holding, rng), rng)
            problems = entry_problems(holding, key.conditions, rng, has_room)
        else:
            problems = deal_entry_problems(rng, has_room)
        for play, is_needed, key in problems:
            if len(keys := groups[play, is_needed]) < each:
                keys.setdefault(" ".join(sorted((key.holding.north, key.holding.south))), key)
    lines = []
    for (play, is_needed), keys in groups.items():
        click.echo(f"{play}, {'needed' if is_needed else 'only tempting'}: {len(keys)}", err=True)
        lines += [entries_line(play, is_needed, key.with_lines(key.lines[:2])) for key in keys.values()]
    entries_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
