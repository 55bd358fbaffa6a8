"""The one list of calculators."""

from trainer.explain.calculators import game_show, hands, one_suit, points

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
