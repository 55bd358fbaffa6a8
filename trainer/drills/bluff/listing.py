"""The catalogue's entries for bluffing."""

from trainer.drills.bluff.settings import SETTINGS
from trainer.drills.contract import Game, Listing, Skill

BLUFF = Listing(
    key="bluff",
    game=Game.BACKGAMMON,
    title="Bluffing",
    blurb="The double is wrong, but so is your opponent. Does it pay?",
    lesson="bluffing",
    code="bluff.drill:BLUFF",
    skills=tuple(
        Skill(key, f"Bluffing: {setting.title.lower()}", setting.commonness)
        for key, setting in SETTINGS.items()
    ),
    focus_options={"score": ()},
)

LISTINGS = (BLUFF,)
