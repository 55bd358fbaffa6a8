"""Formulas that give the leader's match-winning percentage at the table, when both need 2 or more."""

from itertools import pairwise

# (the trailer's away score, what each point of lead is worth)
_NEILS_NUMBERS = ((3, 10), (4, 9), (5, 8), (6, 7), (8, 6), (11, 5), (15, 4))


def neils_number(trailer_away: int) -> float:
    """What a point of lead is worth. Between the listed scores it falls evenly."""
    for (near, high), (far, low) in pairwise(_NEILS_NUMBERS):
        if trailer_away <= far:
            return high + (low - high) * (trailer_away - near) / (far - near)
    return _NEILS_NUMBERS[-1][1]


def neil(lead: int, trailer_away: int) -> float:
    return 50 + lead * neils_number(trailer_away)


def janowski(lead: int, trailer_away: int) -> float:
    return 50 + 85 * lead / (trailer_away + 6)


def turner(lead: int, trailer_away: int) -> float:
    return 50 + (24 / trailer_away + 3) * lead
