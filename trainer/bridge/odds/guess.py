"""The guess in a suit that lacks the ace and the queen, when the bidding has limited a defender's points."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from trainer.bridge.odds.cards import Card, Defender, Suit
from trainer.bridge.odds.honours import Condition, Holds, Honours
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.vacant import Vacant
from trainer.errors import InputError

MOST_LOW = 8


class SecondHand(NamedTuple):
    """What the defender in front of the king was dealt."""

    ace: bool
    queen: bool
    low: int


def two_honour_guess(
    suit: Suit,
    low: int,
    outside: Sequence[Card],
    vacant: Vacant,
    limits: tuple[Condition, ...],
    second_hand: Defender = Defender.WEST,
) -> Odds[SecondHand]:
    """The odds once second hand has played low, as he does whenever he can.

    The suit's ace, queen and `low` small cards are missing, and the `outside` honours of other suits.
    """
    if not 1 <= low <= MOST_LOW:
        raise InputError(f"from 1 to {MOST_LOW} low cards can be missing, not {low}")
    if strays := [card for card in outside if card.suit is suit]:
        raise InputError(
            f"the other honours must be outside the {suit.singular} suit, unlike the {strays[0]}"
        )
    asked = tuple(Holds(second_hand, (Card(suit, rank),)) for rank in "AQ")
    honours = Honours((*outside, Card(suit, "A"), Card(suit, "Q")), vacant, limits, asked)
    aces, queens = map(honours.count, asked)
    known = len(honours.cards)
    vacant.check_room(known + low)
    placings = honours.odds.grouped(lambda west: (bool(aces(west)), bool(queens(west)), sum(west)))
    # No limit concerns the low cards, so they are shared out last, among far fewer layouts.
    rows = []
    for (ace, queen, held), weight, score in zip(
        placings.layouts, placings.weights, placings.scores, strict=True
    ):
        fillings = vacant.deals(known, held)
        for with_west in range(low + 1):
            if ways := comb(low, with_west) * vacant.deals(known + low, held + with_west):
                his = with_west if second_hand is Defender.WEST else low - with_west
                rows.append(
                    (SecondHand(ace, queen, his), weight * ways // fillings, score * ways // fillings)
                )
    hands, weights, scores = zip(*rows, strict=True)
    layouts: Odds[SecondHand] = Odds(hands, weights, scores).grouped(lambda held: held)
    return layouts.given(lambda held: held.low > 0, f"within those limits {second_hand} has no low card")


def king_and_jack(odds: Odds[SecondHand]) -> tuple[Fraction, Fraction]:
    """The chance that each holds K-J to one loser: the king needs the ace onside, the jack the queen."""
    return odds.chance(lambda held: held.ace), odds.chance(lambda held: held.queen)


def rise_and_run(odds: Odds[SecondHand]) -> tuple[Fraction, Fraction]:
    """To set up a long suit: the chances of A-x, when the king is right, and A-Q-x, when the finesse is."""
    chances = odds.spread()
    rise, run = (chances.get(SecondHand(True, queen, 1), Fraction()) for queen in (False, True))
    return rise, run
