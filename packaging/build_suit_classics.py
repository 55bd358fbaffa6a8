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
from trainer.bridge.suits.lines.steps import Kind
from trainer.bridge.suits.solver import Solver
from trainer.drills.suits.answer_key import AnswerKey, quick_solver
from trainer.drills.suits.bank import classic_line, classics_file
from trainer.drills.suits.generate import is_worth_playing_for, key_worth_asking
from trainer.drills.suits.listing import CLASSIC_SKILLS
from trainer.drills.suits.teachable import has_a_reason, is_natural
from trainer.explain.suits.goal import Goal

NAMED = "AKQJT9"
LENGTHS = ((3, 3), (4, 2), (4, 3), (5, 2), (4, 4), (5, 3), (6, 2), (5, 4), (6, 3), (5, 5), (6, 4))
IN_A_FULL_GROUP = 20
"""A group's size is this times its skill's commonness."""
OF_ONE_LENGTH = 0.3
"""The most of a group that may hold the same number of cards."""
OF_ONE_FORM = 0.55
"""The most of a group that may have all its honours in one hand, or have them divided."""
OF_ONE_LINE = 3
"""The most of a group that may have as many cards and the same kinds of step."""
EXAMPLES_TRIED = 2
PLAYED = {6: 1, 7: 1, 8: 1.5, 9: 5, 10: 10}
"""By the cards held, how much more often declarer has to play a suit than it is dealt."""
TWO_GOALS = 4
"""How many times over a holding counts if the goal changes the line."""
MOST_GAIN = 0.06
"""A holding counts by what its best line gains on the natural one, up to this much."""
TEXTBOOK = (Holding("AJ54", "K32"), Holding("KJ94", "A32"), Holding("AK94", "J532"))
"""Safety plays that every player is expected to know, in forms that the rules above pass over."""


@dataclass
class Family:
    """Holdings with the same honours missing, as many cards, the same form and the same line."""

    frequency: float = 0.0
    members: list[tuple[float, Holding]] = field(default_factory=list)

    @property
    def examples(self) -> list[Holding]:
        """Common ones, and for choice the most even: that is the form in which to learn it."""
        ranked = sorted(self.members, key=lambda member: -member[0] * len(member[1].south) ** 4)
        return [holding for _, holding in ranked[:EXAMPLES_TRIED]]


def is_divided(holding: Holding) -> bool:
    return all(set(hand) & set(NAMED) for hand in (holding.north, holding.south))


def patterns() -> Iterator[tuple[float, Holding]]:
    """Every placing of the nine and the honours, with how often declarer has to play it."""
    spots = len(RANKS) - len(NAMED)
    for seats, (long, short) in product(product("NS-", repeat=len(NAMED)), LENGTHS):
        north, south = ("".join(r for r, seat in zip(NAMED, seats, strict=True) if seat == s) for s in "NS")
        small = long - len(north), short - len(south)
        is_mirror_image = long == short and "".join(seats).lstrip("-").startswith("S")
        is_blocked = short == 2 and not small[1]
        if (
            is_blocked
            or min(small) < 0
            or sum(small) > spots
            or is_mirror_image
            or not skill_of(north + south)
        ):
            continue
        ways = comb(spots, small[0]) * comb(spots - small[0], small[1]) * 2
        places = (
            perm(HAND_SIZE, long) * perm(HAND_SIZE, short) * perm(2 * HAND_SIZE, HAND_SIZE - long - short)
        )
        holding = parse_hands(north + "x" * small[0], south + "x" * small[1])
        yield PLAYED[long + short] * ways * places / perm(4 * HAND_SIZE, HAND_SIZE), holding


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
    return {
        target: line
        for target, line in lines.items()
        if is_natural(line) and has_a_reason(solver, target, line)
    }


def families() -> dict[str, list[Family]]:
    found: dict[tuple[object, ...], Family] = {}
    for frequency, holding in patterns():
        held = holding.north + holding.south
        solver = quick_solver(holding)
        lines = list(plain_lines(solver).values())[:2] if solver else []
        steps = tuple((step.kind, step.card) for line in lines for step in line.steps if step.kind != "cash")
        if lines and ("9" not in held or any("nine" in line.words for line in lines)):
            family = found.setdefault(
                (skill_of(held), len(held), "T" in held, "9" in held, is_divided(holding), steps), Family()
            )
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


def _lesson(keys: list[AnswerKey]) -> tuple[int, list[list[Kind]]]:
    return len(keys[0].holding.missing), [[step.kind for step in key.best.line.steps] for key in keys]


def chosen(group: list[Family], size: int) -> list[list[AnswerKey]]:
    """The families that are most worth knowing, with no one length or form crowding out the others."""
    found = []
    for family in group:
        if keys := next(filter(None, map(keys_for, family.examples)), None):
            gain = min(keys[0].best.value - keys[0].lines[1].value, MOST_GAIN)
            found.append((family.frequency * gain * (TWO_GOALS if keys[1:] else 1), keys))
    picked: list[list[AnswerKey]] = []
    for _, keys in sorted(found, key=lambda pair: -pair[0]):
        holding, others = keys[0].holding, [other[0].holding for other in picked]
        as_long = sum(len(other.missing) == len(holding.missing) for other in others)
        of_its_form = sum(is_divided(other) == is_divided(holding) for other in others)
        is_new = sum(_lesson(other) == _lesson(keys) for other in picked) < OF_ONE_LINE
        if (
            len(picked) < size
            and is_new
            and as_long < OF_ONE_LENGTH * size
            and of_its_form < OF_ONE_FORM * size
        ):
            picked.append(keys)
    return picked


@click.command(help=__doc__)
def main() -> None:
    groups, lines = families(), []
    for skill in CLASSIC_SKILLS:
        picked = chosen(groups[skill.key], round(IN_A_FULL_GROUP * skill.commonness))
        picked += [keys_for(each) for each in TEXTBOOK if skill_of(each.north + each.south) == skill.key]
        click.echo(f"{skill.key}: {len(picked)}", err=True)
        lines += [classic_line(skill.key, keys) for keys in picked]
    classics_file().write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
