"""The catalogue's entries for the race drills."""

from trainer.drills.contract import Game, Listing, Skill

OWN, LEAD = "own", "lead"
LONG, SHORT, ROLLS = "long-race", "short-race", "rolls"

PIP_COUNT = Listing(
    key="pip-count",
    game=Game.BACKGAMMON,
    title="Pip count",
    blurb="Count a real board against the clock, then see a quick way to count it.",
    lesson="pip-count",
    code="races.pip_count:PIP_COUNT",
    skills=(Skill(OWN, "Counting your pips", 0.9), Skill(LEAD, "Counting the difference", 0.7)),
)

RACE_CUBE = Listing(
    key="race-cube",
    game=Game.BACKGAMMON,
    title="Race cube",
    blurb="Adjust the count, estimate the chance, apply the score, and decide.",
    lesson="races",
    code="races.race_cube:RACE_CUBE",
    skills=(
        Skill(LONG, "The cube in a long race", 0.9),
        Skill(SHORT, "The cube in a short race", 0.8),
        Skill(ROLLS, "The cube by counting rolls", 0.6),
    ),
)

LISTINGS = (PIP_COUNT, RACE_CUBE)
