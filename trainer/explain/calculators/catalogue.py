"""The one list of calculators."""

from trainer.explain.calculators import game_show
from trainer.explain.calculators import hands
from trainer.explain.calculators import one_suit
from trainer.explain.calculators import points

CALCULATORS = (
    one_suit.BREAK,
    one_suit.QUEEN,
    one_suit.CHOICE,
    one_suit.SEQUENCE,
    game_show.DOORS,
    points.HONOURS,
    points.GUESS,
    hands.SHAPES,
    hands.LEAD,
    hands.VIRTUAL,
)
