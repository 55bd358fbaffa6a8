"""Rebuild resources/bank/entries.tsv. With --keep --deals 0 it only renews the words.

python packaging/build_entries_bank.py [--seed N] [--each N] [--deals N] [--keep]
"""

from collections.abc import Iterator
from itertools import chain, product
from random import Random

import click

from trainer.bridge.suits.cards import NORTH, SOUTH
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.holding import Holding, parse_holding
from trainer.bridge.suits.motifs import EntryPlay
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import entries_file, entries_line, entry_keys, shape
from trainer.drills.suits.entry_problems import (
    EntryProblem,
    deal_entry_problems,
    entry_problems,
    with_one_card_changed,
)

GROUPS = list(product(EntryPlay, (True, False)))
TEXTBOOK = ("AKxxx/xxx", "AKxxx/xx", "AKxxxx/xx", "Axxxx/xxx", "AQxxx/xxx", "AKQxxx/xx", "AKxx/xxx")
"""With no entry to the long hand. A deal seldom leaves declarer so few spot cards."""
MOST_ALIKE = 2
"""In a group, of keys that differ only in their low cards."""


class Builder:
    def __init__(self, rng: Random, each: int) -> None:
        self.rng = rng
        self.each = each
        self.groups: dict[tuple[EntryPlay, bool], dict[frozenset[str], AnswerKey]] = {
            group: {} for group in GROUPS
        }

    def has_room(self, play: EntryPlay, is_needed: bool) -> bool:
        return len(self.groups[play, is_needed]) < self.each

    def add(self, problem: EntryProblem) -> None:
        play, is_needed, key = problem
        group = self.groups[play, is_needed]
        alike = sum(shape(each) == shape(key) for each in group.values())
        if self.has_room(play, is_needed) and alike < MOST_ALIKE:
            group.setdefault(frozenset((key.holding.north, key.holding.south)), key)

    def kept(self) -> Iterator[EntryProblem]:
        """The present bank's holdings, solved and worded again."""
        stated: dict[Holding, Conditions] = {}
        for play, is_needed in GROUPS:
            for key in entry_keys(play, is_needed):
                scarce = SOUTH if key.conditions.north_entries is None else NORTH
                conditions = key.conditions if is_needed else key.conditions.with_entries(scarce, 0)
                stated.setdefault(key.holding, conditions)
        for holding, conditions in stated.items():
            yield from entry_problems(holding, conditions, self.rng, self.has_room)

    def textbook(self) -> Iterator[EntryProblem]:
        for hands, entries in product(TEXTBOOK, (0, 1)):
            yield from entry_problems(parse_holding(hands), Conditions(entries), self.rng, self.has_room)

    def dealt(self, deals: int) -> Iterator[EntryProblem]:
        rng = self.rng
        for number in range(deals):
            short = [play for play, is_needed in GROUPS if self.has_room(play, is_needed)]
            if not short:
                return
            # The rare plays are found far sooner near one that is known than by dealing.
            known = list(self.groups[rng.choice(short), True].values())
            if known and number > deals // 3 and rng.random() < 0.5:
                key = rng.choice(known)
                holding = with_one_card_changed(with_one_card_changed(key.holding, rng), rng)
                yield from entry_problems(holding, key.conditions, rng, self.has_room)
            else:
                yield from deal_entry_problems(rng, self.has_room)


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=24, show_default=True, help="Problems for each play, needed and not.")
@click.option("--deals", default=1000, show_default=True, help="The most new holdings to look at.")
@click.option("--keep", is_flag=True, help="Begin with the holdings that the bank has now.")
def main(seed: int, each: int, deals: int, keep: bool) -> None:
    builder, lines = Builder(Random(seed), each), []
    for problem in chain(builder.textbook(), builder.kept() if keep else (), builder.dealt(deals)):
        builder.add(problem)
    for (play, is_needed), keys in builder.groups.items():
        click.echo(f"{play}, {'needed' if is_needed else 'only tempting'}: {len(keys)}", err=True)
        lines += [entries_line(play, is_needed, key.with_lines(key.lines[:2])) for key in keys.values()]
    entries_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
