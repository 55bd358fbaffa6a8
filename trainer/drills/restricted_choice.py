"""Restricted choice: a card that a defender had to play says more than one he might have played."""

from collections.abc import Sequence

from trainer.drills.contract import Skill
from trainer.drills.odds.drill import OddsDrill
from trainer.drills.odds.scene import Scene


class RestrictedChoice(OddsDrill):
    key = "restricted-choice"
    title = "Restricted choice"
    blurb = "What a falling honour or a spot card says, against defenders with and without habits."
    lesson = "restricted-choice"
    skills = (
        Skill("equal-honours", "An honour falls: finesse or drop?", 0.8),
        Skill("card-by-card", "Updating the odds card by card", 0.5),
        Skill("spot-cards", "Reading spot cards", 0.4),
        Skill("false-cards", "Eight ever against a defender with habits", 0.3),
        Skill("several-plays", "Weighing several plays together", 0.3),
    )

    def scenes(self) -> Sequence[type[Scene]]:
        from trainer.drills.odds.scenes.restricted_choice import SCENES

        return SCENES


DRILL = RestrictedChoice()
