"""You are on roll at a match score: is it a double, and is it a take?"""

from trainer.backgammon.analysis import CubeAnalysis
from trainer.drills.contract import Problem, Skill
from trainer.drills.cube.answers import CUBE_ACTIONS
from trainer.drills.cube.drill import DecisionDrill
from trainer.drills.cube.situations import Situation


class CubeAction(DecisionDrill):
    key = "cube-action"
    title = "Cube action"
    blurb = "A board from real play at a match score: is it a double, and is it a take?"
    skills = (
        Skill(Situation.LEVEL.value, "Doubling at a level score", 1.0),
        Skill(Situation.TRAILING.value, "Doubling when you trail", 0.95),
        Skill(Situation.LEADING.value, "Doubling when you lead", 0.9),
        Skill(Situation.AGAINST_TWO_AWAY.value, "Doubling when the opponent is 1- or 2-away", 0.75),
        Skill(Situation.TWO_AWAY.value, "Doubling when you are 2-away", 0.65),
        Skill(Situation.REDOUBLE_TRAILING.value, "Redoubling when you trail", 0.45),
        Skill(Situation.REDOUBLE_LEADING.value, "Redoubling when level or ahead", 0.4),
    )
    answers = CUBE_ACTIONS
    prompt = "What is the right cube action?"


DRILL = CubeAction()


def problem_for(analysis: CubeAnalysis) -> Problem:
    """Any analysed position as a problem for the player on roll."""
    return DRILL.problem_for(analysis)
