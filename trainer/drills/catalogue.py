"""The one list of drills. A drill's file is named after its key and defines `DRILL`."""

from functools import cache
from importlib import import_module

from trainer.drills.contract import Drill
from trainer.errors import InputError

KEYS = (
    "cube-action",
    "cube-take",
    "score-flip",
    "woolsey-method",
    "bluff",
    "match-equity",
    "take-point",
    "gammon-value",
    "suit-play",
    "suit-line",
    "suit-chance",
    "suit-break",
    "vacant-places",
    "restricted-choice",
    "doors",
    "honour-odds",
    "opening-lead",
)


@cache
def drill_for(key: str) -> Drill:
    if key not in KEYS:
        raise InputError(f"there is no drill {key!r}; the drills are {', '.join(KEYS)}")
    drill: Drill = import_module(f"trainer.drills.{key.replace('-', '_')}").DRILL
    return drill


def all_drills() -> tuple[Drill, ...]:
    return tuple(drill_for(key) for key in KEYS)
