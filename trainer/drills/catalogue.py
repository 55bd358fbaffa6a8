"""The one list of drills. Reading it loads no drill: each is loaded when it is first used."""

from pkgutil import resolve_name

from trainer.drills.bluff import listing as bluff
from trainer.drills.contract import Drill, Json, Listing, Problem
from trainer.drills.cube import listing as cube
from trainer.drills.odds import listing as odds
from trainer.drills.races import listing as races
from trainer.drills.reference import listing as reference
from trainer.drills.score_facts import listing as score_facts
from trainer.drills.suits import listing as suits
from trainer.drills.woolsey import listing as woolsey
from trainer.errors import InputError

CATALOGUE: dict[str, Listing] = {
    listing.key: listing
    for family in (cube, races, woolsey, bluff, score_facts, reference, suits, odds)
    for listing in family.LISTINGS
}


def listing_for(key: str) -> Listing:
    if key not in CATALOGUE:
        raise InputError(f"there is no drill {key!r}; the drills are {', '.join(CATALOGUE)}")
    return CATALOGUE[key]


def drill_for(key: str) -> Drill:
    drill: Drill = resolve_name(f"trainer.drills.{listing_for(key).code}")
    return drill


def read_problem(stored: Json) -> Problem:
    return drill_for(stored["drill"]).read(stored)
