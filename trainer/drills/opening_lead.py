"""What the suit of the opening lead says about the defenders' hands."""

from collections.abc import Sequence

from trainer.drills.contract import Skill
from trainer.drills.odds.drill import OddsDrill
from trainer.drills.odds.scene import Scene


class OpeningLeadDrill(OddsDrill):
    key = "opening-lead"
    title = "Reading the lead"
    blurb = "What the suit led says about the defenders' shapes, and about where a missing queen lies."
    lesson = "opening-lead"
    skills = (
        Skill("lead-length", "The length of the suit led", 0.5),
        Skill("likeliest-shape", "Division of sides: the leader's likeliest shape", 0.4),
        Skill("virtual-places", "Virtual vacant places", 0.4),
        Skill("lead-information", "How much a lead tells", 0.2),
    )

    def scenes(self) -> Sequence[type[Scene]]:
        from trainer.drills.odds.scenes.opening_lead import SCENES

        return SCENES


DRILL = OpeningLeadDrill()
