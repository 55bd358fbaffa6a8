"""What is known besides the cards, where it bears on the play."""

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, PARTNER, SEAT_NAMES, TEN, WEST
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.conditions import points_of
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.solver import Solver
from trainer.explain.suits.ideas.holdings import above, all_of, any_of, is_a_bad_break, marked

_LONG = 3


def marked_cards(solver: Solver) -> list[str]:
    seats = (WEST, EAST) if solver.conditions.facts else ()
    held = ((seat, marked(solver.layouts, seat)) for seat in seats)
    return [f"{SEAT_NAMES[seat]} is marked with {all_of(ranks)}." for seat, ranks in held if ranks]


def other_conditions(solver: Solver) -> list[str]:
    """What a stopper, a length or a limit on points comes to in this suit, with no full stop."""
    conditions, top_two = solver.conditions, solver.holding.missing[:2]
    said = ["With one stopper, you can afford only one loser in this suit"] * (conditions.may_lose == 1)
    for seat, known in (WEST, conditions.west), (EAST, conditions.east):
        name = SEAT_NAMES[seat]
        if known.length[0] >= _LONG:
            rest = len(solver.holding.missing) - known.length[0]
            partner = f"{SEAT_NAMES[PARTNER[seat]]} has {f'at most {NUMBERS[rest]}' if rest else 'none'}"
            said.append(f"{name} has at least {NUMBERS[known.length[0]]} of the suit, so {partner}")
        elif top_two and points_of(top_two[0]) <= known.points[1] < points_of(top_two):
            said.append(f"{name} has too few points for {all_of(top_two)}")
    return said


def the_count(solver: Solver) -> str:
    roomy, other = _by_room(solver)
    fewer, more = sorted(solver.holding.vacant)
    return f"{SEAT_NAMES[roomy]} has {more} vacant places to {SEAT_NAMES[other]}'s {fewer}"


def _by_room(solver: Solver) -> tuple[str, str]:
    west, east = solver.holding.vacant
    return (WEST, EAST) if west > east else (EAST, WEST)


def vacant_places(solver: Solver, line: Line, gained: Results) -> str:
    """What the count means for this line, by the layouts that it gains on the usual one."""
    step, other = line.first_try, _by_room(solver)[1]
    so = "he is likelier to be long"
    if step and NEXT_SEAT[step.leader] == other:
        so = f"{SEAT_NAMES[other]} is the likelier to be short"
    elif honour := honour_placed(solver, line, gained):
        so = f"he is likelier to have {any_of(honour)}"
    return f"The count matters: {the_count(solver)}, so {so}."


def honour_placed(solver: Solver, line: Line, gained: Results) -> str:
    """The one card that the line finesses against, unless what it gains on the usual line is length."""
    step, missing = line.first_try, solver.holding.missing
    against = above(missing, step.card).lstrip("A") if step else ""
    is_of_length = len(above(missing, TEN).lstrip("A")) > 1 and Study(solver, None, line).lies(gained).mostly(
        is_a_bad_break
    )
    return against if len(against) == 1 and not is_of_length else ""
