"""You are doubled at a match score: take or pass?"""

from trainer.backgammon.analysis import CubeAnalysis
from trainer.drills.contract import Problem, Skill
from trainer.drills.cube.answers import REPLIES
from trainer.drills.cube.drill import DecisionDrill
from trainer.drills.cube.situations import Situation


class CubeTake(DecisionDrill):
    key = "cube-take"
    title = "Take or pass"
    blurb = "You are doubled at a match score, and see the board from your side."
    skills = (
        Skill(Situation.LEVEL.value, "Doubled at a level score", 0.95),
        Skill(Situation.LEADING.value, "Doubled when you lead", 0.9),
        Skill(Situation.TRAILING.value, "Doubled when you trail", 0.8),
        Skill(Situation.TWO_AWAY.value, "Doubled when you are 2-away", 0.7),
        Skill(Situation.AGAINST_TWO_AWAY.value, "Doubled by an opponent who is 2-away", 0.55),
        Skill(Situation.FREE_DROP.value, "Doubled after the Crawford game", 0.5),
        Skill(Situation.REDOUBLE_LEADING.value, "Redoubled when level or ahead", 0.4),
        Skill(Situation.REDOUBLE_TRAILING.value, "Redoubled when you trail", 0.3),
    )
    answers = REPLIES
    prompt = "Do you take or pass?"


DRILL = CubeTake()


def problem_for(analysis: CubeAnalysis) -> Problem:
    """Any analysed position as a problem for the player who is doubled. The doubler is on roll in it."""
    return DRILL.problem_for(analysis)
