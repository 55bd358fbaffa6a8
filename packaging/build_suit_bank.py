"""Rebuild resources/bank/suits.tsv. With --keep --deals 0 it only renews the words.

python packaging/build_suit_bank.py [--seed N] [--each N] [--deals N] [--keep] [--motif NAME]...
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

import click

from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import Solver
from trainer.drills.contract import LEVELS
from trainer.drills.suits.answer_key import AnswerKey, quick_solver
from trainer.drills.suits.bank import bank_file, bank_line, high_cards, key_in
from trainer.drills.suits.entry_problems import with_one_card_changed
from trainer.drills.suits.generate import (
    NO_CHANGE,
    bidding_remarks,
    deal_keys,
    is_worth_playing_for,
    key_worth_asking,
    keys_of,
    tell_story,
)

FEWEST_LINES = 3
"""So that every key also serves as a choice of lines."""
EXTRA_ROOM = 6
"""In a group, for keys whose vacant places change the line."""
MOST_ALIKE = 3
"""Keys of a group with the same high cards. The search would otherwise fill it with one combination."""
SHARE_NEAR = 0.7
"""A rare level is found far sooner near a holding that shows the motif than by dealing."""


class Builder:
    def __init__(self, rng: Random, each: int) -> None:
        self.rng = rng
        self.each = each
        self.groups: dict[Motif, dict[int, dict[frozenset[str], AnswerKey]]] = {
            motif: {level: {} for level in LEVELS} for motif in Motif
        }

    def add(self, keys: Iterable[AnswerKey]) -> None:
        """Stories that change nothing are easy to find, so they may fill only half of a group."""
        for key in keys:
            group = self.groups[key.motif][key.level]
            is_dull = NO_CHANGE in key.remarks and any(NO_CHANGE in each.remarks for each in group.values())
            is_changed = bool(key.remarks) and NO_CHANGE not in key.remarks
            room = self.each // 2 if is_dull else self.each + EXTRA_ROOM * is_changed
            is_new = sum(high_cards(each) == high_cards(key) for each in group.values()) < MOST_ALIKE
            if len(key.lines) >= FEWEST_LINES and len(group) < room and is_new:
                group.setdefault(frozenset((key.holding.north, key.holding.south)), key)

    def deal(self, motif: Motif, deals: int) -> None:
        rng, groups = self.rng, list(self.groups[motif].values())
        for _ in range(deals):
            if not (short := [group for group in groups if len(group) < self.each]):
                return
            known = list((rng.choice(short) or rng.choice(groups)).values())
            if known and rng.random() < SHARE_NEAR and any(len(group) >= self.each / 2 for group in groups):
                holding = with_one_card_changed(rng.choice(known).holding, rng)
                self.add(keys_of(holding, rng, lambda found: found is motif))
            else:
                self.add(deal_keys(rng, lambda found: found is motif))

    def add_changed_lines(self, tries: int) -> None:
        """Vacant places seldom change a line, so holdings of the bank are tried with other stories."""
        keys = [key for levels in self.groups.values() for group in levels.values() for key in group.values()]
        for key in self.rng.choices(keys, k=tries):
            story, vacant = tell_story(self.rng, key.suit)
            holding = replace(with_one_card_changed(key.holding, self.rng), vacant=vacant)
            solver = quick_solver(holding)
            if not solver or (key.goal.target and not is_worth_playing_for(solver, key.goal.target)):
                continue
            remarks = bidding_remarks(solver, key.goal, to_be_set=True)
            if (
                remarks
                and NO_CHANGE not in remarks
                and (new := key_worth_asking(solver, key.goal, lambda _: True))
            ):
                self.add([replace(new, story=story, suit=key.suit, remarks=remarks)])


def renewed(keys: Iterable[AnswerKey]) -> Iterator[AnswerKey]:
    """Solved and worded again. Any that is no longer worth asking is left out."""
    for key in keys:
        solver = Solver(key.holding)
        if fresh := key_worth_asking(solver, key.goal, lambda _: True):
            remarks = bidding_remarks(solver, key.goal, to_be_set=True)
            if remarks or not key.story:
                yield replace(fresh, story=key.story, suit=key.suit, remarks=remarks)


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--each", default=40, show_default=True, help="Answer keys for each motif and level.")
@click.option("--deals", default=1000, show_default=True, help="The most holdings to try for a motif.")
@click.option("--keep", is_flag=True, help="Begin with the holdings that the bank has now.")
@click.option("--motif", "motifs", multiple=True, type=Motif, help="Renew and add to these motifs only.")
def main(seed: int, each: int, deals: int, keep: bool, motifs: tuple[Motif, ...]) -> None:
    builder, motifs = Builder(Random(seed), each), motifs or tuple(Motif)
    rows = bank_file().read_text(encoding="utf-8").splitlines()
    present = [key_in(row) for row in rows]
    builder.add(key for key in present if key.motif not in motifs)
    builder.add(renewed(key for key in present if keep and key.motif in motifs))
    for motif in motifs:
        builder.deal(motif, deals)
        click.echo(
            f"{motif}: {', '.join(str(len(each)) for each in builder.groups[motif].values())}", err=True
        )
    builder.add_changed_lines(deals)
    groups = (group for levels in builder.groups.values() for group in levels.values())
    lines = (bank_line(key) for group in groups for key in group.values())
    bank_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
