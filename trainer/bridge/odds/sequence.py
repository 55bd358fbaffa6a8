"""Updating the odds of a few named layouts play by play."""

from collections.abc import Sequence

from trainer.bridge.odds.layouts import Chance, Odds, check_chance
from trainer.errors import InputError

MOST_LAYOUTS = 12
MOST_PLAYS = 26


def play_by_play(weights: Sequence[int], plays: Sequence[Sequence[Chance]]) -> list[Odds[int]]:
    """The odds at the start and after each play. A play is its chance in each layout, by number from 0."""
    if not 2 <= len(weights) <= MOST_LAYOUTS:
        raise InputError(f"give the weights of 2 to {MOST_LAYOUTS} layouts, not {len(weights)}")
    if min(weights) <= 0:
        raise InputError(f"a weight must be above 0, not {min(weights)}")
    if len(plays) > MOST_PLAYS:
        raise InputError(f"the defenders play only {MOST_PLAYS} cards, not {len(plays)}")
    stages = [Odds.of(range(len(weights)), weights.__getitem__)]
    for number, chances in enumerate(plays, 1):
        if len(chances) != len(weights):
            raise InputError(f"play {number} needs a chance for each of the {len(weights)} layouts")
        for chance in chances:
            check_chance(chance)
        stages.append(stages[-1].seeing(chances.__getitem__, f"no layout is left after play {number}"))
    return stages
