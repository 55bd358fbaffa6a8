"""Eight ever, nine never, and when a counted side suit overturns them."""

from collections.abc import Sequence

from trainer.drills.contract import Skill
from trainer.drills.odds.drill import OddsDrill
from trainer.drills.odds.scene import Scene


class VacantPlaces(OddsDrill):
    key = "vacant-places"
    title = "Vacant places"
    blurb = "Eight ever, nine never, and when a counted side suit changes the play."
    lesson = "vacant-places"
    skills = (
        Skill("place-a-card", "Placing one card by vacant places", 1.0),
        Skill("nine-never", "Nine never, and its exceptions", 0.9),
        Skill("eight-ever", "Eight ever: which way to finesse", 0.8),
        Skill("last-honour", "The jack with seven cards, the king with eleven", 0.5),
    )

    def scenes(self) -> Sequence[type[Scene]]:
        from trainer.drills.odds.scenes.vacant_places import SCENES

        return SCENES


DRILL = VacantPlaces()
