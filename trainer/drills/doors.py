"""Monty Hall: restricted choice as a game show."""

from collections.abc import Sequence

from trainer.drills.contract import Skill
from trainer.drills.odds.drill import OddsDrill
from trainer.drills.odds.scene import Scene


class DoorsDrill(OddsDrill):
    key = "doors"
    title = "Monty Hall doors"
    blurb = "Stay or switch? Restricted choice without the cards."
    lesson = "restricted-choice"
    skills = (
        Skill("which-door", "Stay or switch", 0.3),
        Skill("many-doors", "Many doors, several openings", 0.25),
        Skill("biased-host", "A host with habits", 0.2),
    )

    def scenes(self) -> Sequence[type[Scene]]:
        from trainer.drills.odds.scenes.doors import SCENES

        return SCENES


DRILL = DoorsDrill()
