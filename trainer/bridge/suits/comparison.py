"""Lines side by side: the layouts as players write them, and one line against another at matchpoints."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.solver import Solver


class Case(NamedTuple):
    """Layouts that differ only in small cards which matter to none of the lines."""

    west: str
    east: str
    """With an x for each small card."""
    chance: Fraction
    outcomes: tuple[int, ...]
    """For each line its tricks, or 1 and 0 for a target made and missed."""
    layout: int
    """One of the layouts."""


def cases(layouts: Layouts, lines: Sequence[Results]) -> list[Case]:
    """Every layout, the likeliest first, with as many cards written as x as the lines allow."""
    outcomes = {
        layout: tuple(layouts.tricks(line, layout) for line in lines) for layout in layouts.all_possible()
    }
    # A run of equals that reaches down among the spot cards is small, whatever its top.
    honours = sum(group.card >= TEN and "8" not in group.ranks for group in layouts.groups)
    for named in range(honours, len(layouts.groups) + 1):
        alike: dict[tuple[str, str], list[int]] = {}
        for layout in outcomes:
            alike.setdefault(_written(layouts, layout, named), []).append(layout)
        if all(len({outcomes[layout] for layout in same}) == 1 for same in alike.values()):
            break
    found = [
        Case(
            *hands,
            Fraction(sum(layouts.weights[layout] for layout in same), layouts.total),
            outcomes[same[0]],
            same[0],
        )
        for hands, same in alike.items()
    ]
    return sorted(found, key=lambda case: -case.chance)


def _written(layouts: Layouts, layout: int, named_groups: int) -> tuple[str, str]:
    named = "".join(group.ranks for group in layouts.groups[:named_groups])
    west, east = ("".join(rank if rank in named else "x" for rank in hand) for hand in layouts.hands(layout))
    return west, east


def matchpoint_score(layouts: Layouts, line: Results, field: Results) -> Fraction:
    """The share of a top that a line earns when everybody else takes the field's line."""
    return layouts.value(line & _matchpoint_bits(layouts, field)) / 2 + _share_without_a_trick(layouts, field)


def best_against(solver: Solver, field: Results) -> Results:
    """The line that scores best against the field's, and of those the one with most tricks."""
    return solver.best_keeping(_matchpoint_bits(solver.layouts, field), solver.layouts.possible)


def _matchpoint_bits(layouts: Layouts, field: Results) -> Results:
    """In each layout, "as many tricks as the field" and "one more": each is worth half a top."""
    equal = field & ~(field >> layouts.count)
    one_more = (field << layouts.count | layouts.trick(1)) & ~field
    return (equal | one_more) & layouts.possible


def _share_without_a_trick(layouts: Layouts, field: Results) -> Fraction:
    """Where the field takes no trick, every line at least ties."""
    return layouts.value(layouts.trick(1) & ~field) / 2
