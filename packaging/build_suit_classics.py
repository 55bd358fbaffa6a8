"""Rebuild resources/bank/classics.tsv: the commonest holdings that set a real decision.

python packaging/build_suit_classics.py
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from math import comb, perm

import click

from trainer.bridge.suits.holding import HAND_SIZE, RANKS, Holding, parse_hands
from trainer.bridge.suits.lines.classify import ONE_POINT
from trainer.bridge.suits.lines.line import Line, best_line
from trainer.bridge.suits.solver import Solver
from trainer.drills.suits.answer_key import AnswerKey, quick_solver
from trainer.drills.suits.bank import classic_line, classics_file
from trainer.drills.suits.generate import is_worth_playing_for, key_worth_asking
from trainer.drills.suits.listing import CLASSIC_SKILLS
from trainer.explain.suits.goal import Goal

NAMED = "AKQJT9"
LENGTHS = ((3, 3), (4, 2), (4, 3), (5, 2), (4, 4), (5, 3), (6, 2), (5, 4), (6, 3), (5, 5), (6, 4))
IN_A_FULL_GROUP = 21
"""A group's size is this times its skill's commonness."""
OF_ONE_LENGTH = 0.34
"""The most of a group that may hold the same number of cards."""
OPPOSITE_SMALL_CARDS = 6
"""How many times over a holding counts if one hand has only small cards: that is the form to learn first."""
TWO_GOALS = 2
"""The same, if the goal changes the line."""
CANDIDATES = 3
"""For each place in a group, so many of the commonest families are weighed."""


@dataclass
class Family:
    """Holdings with the same honours missing, as many cards, and the same line."""

    frequency: float = 0.0
    members: list[tuple[float, Holding]] = field(default_factory=list)


def patterns() -> Iterator[tuple[float, Holding]]:
    """Every placing of the nine and the honours, with the chance of being dealt it."""
    spots = len(RANKS) - len(NAMED)
    for seats, (long, short) in product(product("NS-", repeat=len(NAMED)), LENGTHS):
        north, south = ("".join(r for r, seat in zip(NAMED, seats, strict=True) if seat == s) for s in "NS")
        small = long - len(north), short - len(south)
        is_mirror_image = long == short and "".join(seats).lstrip("-").startswith("S")
        if min(small) < 0 or sum(small) > spots or is_mirror_image or not skill_of(north + south):
            continue
        ways = comb(spots, small[0]) * comb(spots - small[0], small[1]) * 2
        places = (
            perm(HAND_SIZE, long) * perm(HAND_SIZE, short) * perm(2 * HAND_SIZE, HAND_SIZE - long - short)
        )
        holding = parse_hands(north + "x" * small[0], south + "x" * small[1])
        weight = 1 if north and south else OPPOSITE_SMALL_CARDS
        yield weight * ways * places / perm(4 * HAND_SIZE, HAND_SIZE), holding


def skill_of(held: str) -> str:
    """Empty for a holding with all the top honours, or with too little to be worth a plan."""
    missing = "".join(rank for rank in "AKQJ" if rank not in held)
    if len(missing) == 3:
        return "missing-three" if "T" in held and "J" in missing else ""
    return f"missing-{missing.lower()}" if 0 < len(missing) < 3 else ""


def plain_lines(solver: Solver) -> dict[int, Line]:
    """For each target that is worth playing for, the highest first."""
    targets = (
        tricks for tricks in range(solver.holding.rounds, 0, -1) if is_worth_playing_for(solver, tricks)
    )
    lines = {target: best_line(solver, target) for target in targets}
    return {target: line for target, line in lines.items() if line.plan and line.is_plain}


def families() -> dict[str, list[Family]]:
    found: dict[tuple[object, ...], Family] = {}
    for frequency, holding in patterns():
        held = holding.north + holding.south
        solver = quick_solver(holding)
        lines = list(plain_lines(solver).values())[:2] if solver else []
        steps = tuple((step.kind, step.card) for line in lines for step in line.steps if step.kind != "cash")
        if lines and ("9" not in held or any("nine" in line.words for line in lines)):
            family = found.setdefault((skill_of(held), len(held), "T" in held, "9" in held, steps), Family())
            family.frequency += frequency
            family.members.append((frequency, holding))
    ranked = sorted(found.items(), key=lambda item: -item[1].frequency)
    return {skill.key: [family for key, family in ranked if key[0] == skill.key] for skill in CLASSIC_SKILLS}


def keys_for(holding: Holding) -> list[AnswerKey]:
    """Two goals that need different lines, or else the highest goal that sets a decision."""
    solver = Solver(holding)
    found = (key_worth_asking(solver, Goal(target), lambda _: True) for target in plain_lines(solver))
    keys = [key.with_lines(key.lines[:2]) for key in found if key]
    for more, fewer in combinations(keys, 2):
        wanted = solver.wanted(fewer.goal.target)
        both = solver.best_keeping(solver.wanted(more.goal.target), solver.layouts.possible)
        if solver.value(fewer.goal.target) - solver.layouts.value(both & wanted) >= ONE_POINT:
            return [more, fewer]
    return keys[:1]


def chosen(group: list[Family], size: int) -> list[list[AnswerKey]]:
    """The commonest families that set a decision, with no one length crowding out the others."""
    found = []
    for family in group[: CANDIDATES * size + 4]:
        _, holding = max(family.members, key=lambda member: member[0])
        if keys := keys_for(holding):
            found.append((family.frequency * (TWO_GOALS if keys[1:] else 1), keys))
    picked: list[list[AnswerKey]] = []
    for _, keys in sorted(found, key=lambda pair: -pair[0]):
        alike = sum(len(other[0].holding.missing) == len(keys[0].holding.missing) for other in picked)
        if len(picked) < size and alike < OF_ONE_LENGTH * size:
            picked.append(keys)
    return picked


@click.command(help=__doc__)
def main() -> None:
    groups, lines = families(), []
    for skill in CLASSIC_SKILLS:
        picked = chosen(groups[skill.key], round(IN_A_FULL_GROUP * skill.commonness))
        click.echo(f"{skill.key}: {len(picked)}", err=True)
        lines += [classic_line(skill.key, keys) for keys in picked]
    classics_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
