"""Goals that leave declarer nothing to decide, and what to tell him instead of a line."""

from trainer.bridge.suits.after_show_out import top_tricks
from trainer.bridge.suits.solver import Solver, Target


def plain_words(solver: Solver, target: Target) -> str:
    """Empty where the order of play matters."""
    north, south, missing = solver.start.north, solver.start.south, solver.start.unseen.cards
    value = solver.value(target)
    if not value:
        return "There is no trick to be had."
    sure = top_tricks(north, south, missing)
    if sure >= (tricks := target or value):
        return f"{'A sure trick' if tricks == 1 else 'Sure tricks'}: no finesse or break is needed."
    if len(solver.layouts.groups) == 1:
        # The missing cards are all equals, so there is nothing to finesse against.
        return f"{'Play from the top' if sure else 'Keep leading the suit'}: only the break matters."
    return ""
