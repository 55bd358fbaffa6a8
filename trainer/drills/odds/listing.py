"""The catalogue's entries for the bridge odds."""

from trainer.drills.contract import Game, Listing, Skill
from trainer.drills.odds.break_data import Break

BREAKS = {
    **dict.fromkeys((Break(3, 2), Break(4, 1), Break(3, 3), Break(4, 2), Break(2, 2), Break(3, 1)), 0.9),
    **dict.fromkeys((Break(2, 1), Break(4, 3), Break(4, 0), Break(5, 1), Break(5, 0), Break(5, 2)), 0.6),
    **dict.fromkeys((Break(1, 1), Break(3, 0), Break(4, 4), Break(5, 3)), 0.4),
    **{
        Break(*split, *side): 0.25
        for side in ((6, 2), (7, 1))
        for split in ((2, 2), (3, 2), (4, 1), (3, 3), (3, 0))
    },
}
"""With how often each matters at the table."""


def _breaks_of_as_many_cards(skill: str) -> list[tuple[str, str]]:
    missing = next(fact.missing for fact in BREAKS if fact.key == skill)
    return [(SUIT_BREAK.key, fact.key) for fact in BREAKS if fact.missing == missing]


SUIT_BREAK: Listing = Listing(
    key="suit-break",
    game=Game.BRIDGE,
    title="Suit breaks",
    blurb="How often the missing cards divide 3–2, 4–1 and so on, also after a pre-empt.",
    lesson="suit-breaks",
    code="odds.suit_break:SUIT_BREAK",
    skills=tuple(Skill(fact.key, fact.title, commonness) for fact, commonness in BREAKS.items()),
    is_facts=True,
    back_shows=_breaks_of_as_many_cards,
)

VACANT_PLACES = Listing(
    key="vacant-places",
    game=Game.BRIDGE,
    title="Vacant places",
    blurb="Eight ever, nine never, and when a counted side suit changes the play.",
    lesson="vacant-places",
    code="odds.drill:VACANT_PLACES",
    skills=(
        Skill("place-a-card", "Placing one card by vacant places", 1.0),
        Skill("nine-never", "Nine never, and its exceptions", 0.9),
        Skill("eight-ever", "Eight ever: which way to finesse", 0.8),
        Skill("last-honour", "The jack with seven cards, the king with eleven", 0.5),
    ),
)

RESTRICTED_CHOICE = Listing(
    key="restricted-choice",
    game=Game.BRIDGE,
    title="Restricted choice",
    blurb="What a falling honour or a spot card says, against defenders with and without habits.",
    lesson="restricted-choice",
    code="odds.drill:RESTRICTED_CHOICE",
    skills=(
        Skill("equal-honours", "An honour falls: finesse or drop?", 0.8),
        Skill("card-by-card", "Updating the odds card by card", 0.5),
        Skill("spot-cards", "Reading spot cards", 0.4),
        Skill("false-cards", "Eight ever, and defenders with habits", 0.3),
        Skill("several-plays", "Weighing two falling honours together", 0.3),
    ),
)

DOORS = Listing(
    key="doors",
    game=Game.BRIDGE,
    title="Monty Hall doors",
    blurb="Stay or switch? Restricted choice without the cards.",
    lesson="doors",
    code="odds.drill:DOORS",
    skills=(
        Skill("which-door", "Stay or switch", 0.3),
        Skill("many-doors", "Many doors, several openings", 0.25),
        Skill("biased-host", "A favoured door, or a host with habits", 0.2),
    ),
)

HONOUR_ODDS = Listing(
    key="honour-odds",
    game=Game.BRIDGE,
    title="Placing the honours",
    blurb="Where the missing honours lie, from the count and the points shown in the bidding.",
    lesson="honour-odds",
    code="odds.drill:HONOUR_ODDS",
    skills=(
        Skill("find-the-queen", "Finding a queen from the bidding", 0.8),
        Skill("king-or-jack", "The king-jack guess", 0.7),
        Skill("honour-chance", "How the honours and points lie", 0.6),
        Skill("rise-or-run", "Setting up a suit without the ace and queen", 0.3),
    ),
)

OPENING_LEAD = Listing(
    key="opening-lead",
    game=Game.BRIDGE,
    title="Reading the lead",
    blurb="What a fourth-best lead says about the defenders' shapes, and about where a missing honour lies.",
    lesson="opening-lead",
    code="odds.drill:OPENING_LEAD",
    skills=(
        Skill("lead-length", "The length of the suit led", 0.5),
        Skill("likeliest-shape", "Division of sides: the leader's likeliest shape", 0.4),
        Skill("virtual-places", "Virtual vacant places", 0.4),
        Skill("lead-information", "What he did not lead", 0.2),
    ),
)

LISTINGS = (SUIT_BREAK, VACANT_PLACES, RESTRICTED_CHOICE, DOORS, HONOUR_ODDS, OPENING_LEAD)
