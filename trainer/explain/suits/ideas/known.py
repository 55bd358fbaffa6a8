"""What is known besides the cards, where it bears on the play."""

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, PARTNER, SEAT_NAMES, WEST
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.conditions import points_of
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.solver import Solver
from trainer.explain.suits.ideas.holdings import above, all_of, any_of, marked

_LONG = 3


def marked_cards(solver: Solver) -> list[str]:
    seats = (WEST, EAST) if solver.conditions.facts else ()
    held = ((seat, marked(solver.layouts, seat)) for seat in seats)
    return [f"{SEAT_NAMES[seat]} is marked with {all_of(ranks)}." for seat, ranks in held if ranks]


def other_conditions(solver: Solver) -> list[str]:
    """What a stopper, a length or a limit on points comes to in this suit."""
    conditions, top_two = solver.conditions, solver.holding.missing[:2]
    said = ["With one stopper, you can afford only one loser in this suit."] * (conditions.may_lose == 1)
    for seat, known in (WEST, conditions.west), (EAST, conditions.east):
        name = SEAT_NAMES[seat]
        if known.length[0] >= _LONG:
            rest = len(solver.holding.missing) - known.length[0]
            partner = f"{SEAT_NAMES[PARTNER[seat]]} has {f'at most {NUMBERS[rest]}' if rest else 'none'}"
            said.append(f"{name} has at least {NUMBERS[known.length[0]]} of the suit, so {partner}.")
        elif top_two and points_of(top_two[0]) <= known.points[1] < points_of(top_two):
            said.append(f"{name} has too few points for {all_of(top_two)}.")
    return said


def vacant_places(solver: Solver, line: Line) -> str:
    """What the count means for this line, which may lead through either defender."""
    (more, roomy), (fewer, other) = sorted(
        zip(solver.holding.vacant, (WEST, EAST), strict=True), reverse=True
    )
    step = line.first_try
    so = "he is likelier to be long"
    if step and NEXT_SEAT[step.leader] == other:
        so = f"{SEAT_NAMES[other]} is the likelier to be short"
    elif step and len(against := above(solver.holding.missing, step.card).lstrip("A")) == 1:
        so = f"he is likelier to have {any_of(against)}"
    return (
        f"The count changes the odds: {SEAT_NAMES[roomy]} has {more} vacant places to {SEAT_NAMES[other]}'s "
        f"{fewer}, so {so}."
    )


def places_change_nothing(solver: Solver) -> str:
    west, east = solver.holding.vacant
    return (
        f"West has {west} vacant places and East {east}. Without that count, too, no line would be better "
        "than this one."
    )
