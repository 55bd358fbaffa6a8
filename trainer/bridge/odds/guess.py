"""The guess in a suit that lacks the ace and the queen, when the bidding has limited a defender's points."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.bridge.odds.cards import Card, Defender, Suit
from trainer.bridge.odds.honours import Condition, Holds, Honours
from trainer.bridge.odds.layouts import Odds
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import RANKS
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
    parts = [tuple(Card(suit, rank) for rank in ranks) for ranks in ("A", "Q", RANKS[-low:])]
    asked = tuple(Holds(second_hand, cards) for cards in parts)
    honours = Honours((*outside, *(card for cards in parts for card in cards)), vacant, limits, asked)
    aces, queens, lows = map(honours.count, asked)
    layouts = honours.odds.grouped(lambda west: SecondHand(bool(aces(west)), bool(queens(west)), lows(west)))
    return layouts.given(lambda held: held.low > 0, f"within those limits {second_hand} has no low card")


def king_and_jack(odds: Odds[SecondHand]) -> tuple[Fraction, Fraction]:
    """The chance that each holds K-J to one loser: the king needs the ace onside, the jack the queen."""
    return odds.chance(lambda held: held.ace), odds.chance(lambda held: held.queen)


def rise_and_run(odds: Odds[SecondHand]) -> tuple[Fraction, Fraction]:
    """To set up a long suit: the chances of A-x, when the king is right, and A-Q-x, when the finesse is."""
    chances = odds.spread()
    rise, run = (chances.get(SecondHand(True, queen, 1), Fraction()) for queen in (False, True))
    return rise, run
