"""The catalogue's entries for the drills on real boards."""

from trainer.backgammon.position_types import PositionType
from trainer.drills.contract import Game, Listing, Skill
from trainer.drills.cube.situations import Situation

FOCUS_OPTIONS = {"score": (), "position_type": tuple(kind.value for kind in PositionType)}
GAMMONISH, QUIET, REDOUBLE = "gammonish", "quiet", "redouble"


CUBE_ACTION = Listing(
    key="cube-action",
    game=Game.BACKGAMMON,
    title="Cube action",
    blurb="A board from real play at a match score: is it a double, and is it a take?",
    lesson="cube-decisions",
    code="cube.drill:CUBE_ACTION",
    skills=(
        Skill(Situation.LEVEL.value, "Doubling at a level score", 1.0),
        Skill(Situation.TRAILING.value, "Doubling when you trail", 0.95),
        Skill(Situation.LEADING.value, "Doubling when you lead", 0.9),
        Skill(Situation.AGAINST_TWO_AWAY.value, "Doubling when the opponent is 1- or 2-away", 0.75),
        Skill(Situation.TWO_AWAY.value, "Doubling when you are 2-away", 0.65),
        Skill(Situation.REDOUBLE_TRAILING.value, "Redoubling when you trail", 0.45),
        Skill(Situation.REDOUBLE_LEADING.value, "Redoubling when level or ahead", 0.4),
    ),
    weight=1.0,
    at_table=True,
    focus_options={**FOCUS_OPTIONS, "stakes": ("money",), "ask": ("double",)},
)

CUBE_TAKE = Listing(
    key="cube-take",
    game=Game.BACKGAMMON,
    title="Take or pass",
    blurb="You are doubled at a match score, and see the board from your side.",
    lesson="what-is-a-take-point",
    code="cube.drill:CUBE_TAKE",
    skills=(
        Skill(Situation.LEVEL.value, "Doubled at a level score", 0.95),
        Skill(Situation.LEADING.value, "Doubled when you lead", 0.9),
        Skill(Situation.TRAILING.value, "Doubled when you trail", 0.8),
        Skill(Situation.TWO_AWAY.value, "Doubled when you are 2-away", 0.7),
        Skill(Situation.AGAINST_TWO_AWAY.value, "Doubled by an opponent who is 2-away", 0.55),
        Skill(Situation.FREE_DROP.value, "Doubled after the Crawford game", 0.5),
        Skill(Situation.REDOUBLE_LEADING.value, "Redoubled when level or ahead", 0.4),
        Skill(Situation.REDOUBLE_TRAILING.value, "Redoubled when you trail", 0.3),
    ),
    weight=0.4,
    at_table=True,
    focus_options={**FOCUS_OPTIONS, "stakes": ("money",), "ask": ("take",)},
)

SCORE_FLIP = Listing(
    key="score-flip",
    game=Game.BACKGAMMON,
    title="Score flip",
    blurb="One board at four scores: say where the answer changes.",
    lesson="score-flip",
    code="cube.score_flip:SCORE_FLIP",
    skills=(
        Skill(GAMMONISH, "How the score changes a gammonish cube", 0.7),
        Skill(QUIET, "How the score changes races and holding games", 0.6),
        Skill(REDOUBLE, "How the score changes a redouble", 0.35),
    ),
    focus_options=FOCUS_OPTIONS,
)

LISTINGS = (CUBE_ACTION, CUBE_TAKE, SCORE_FLIP)
