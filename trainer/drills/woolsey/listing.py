"""The catalogue's entries for Woolsey's method."""

from trainer.drills.contract import Game, Listing, Skill

WOOLSEY_METHOD = Listing(
    key="woolsey-method",
    game=Game.BACKGAMMON,
    title="Woolsey's method",
    blurb="Weigh each outcome by the match equity table, then decide.",
    lesson="woolsey-method",
    code="woolsey.drill:WOOLSEY_METHOD",
    skills=(
        Skill("take", "Working out a take", 0.6),
        Skill("gammonish-take", "Working out a take with gammons", 0.5),
        Skill("last-roll", "Working out a last-roll double", 0.4),
        Skill("race", "Working out a redouble in a race", 0.3),
        Skill("shot", "Working out a redouble before a shot", 0.2),
    ),
    focus_options={"score": ()},
)

LISTINGS = (WOOLSEY_METHOD,)
