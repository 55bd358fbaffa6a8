"""Placing the missing honours from the vacant places and the points that the bidding has shown."""

from collections.abc import Sequence

from trainer.drills.contract import Skill
from trainer.drills.odds.drill import OddsDrill
from trainer.drills.odds.scene import Scene


class HonourOdds(OddsDrill):
    key = "honour-odds"
    title = "Placing the honours"
    blurb = "Where the missing honours lie, from the count and the points shown in the bidding."
    lesson = "honour-odds"
    skills = (
        Skill("find-the-queen", "Finding a queen from the bidding", 0.8),
        Skill("king-or-jack", "The king-jack guess", 0.7),
        Skill("honour-chance", "How the honours and points lie", 0.6),
        Skill("rise-or-run", "Setting up a suit without the ace and queen", 0.3),
    )

    def scenes(self) -> Sequence[type[Scene]]:
        from trainer.drills.odds.scenes.honour_odds import SCENES

        return SCENES


DRILL = HonourOdds()
