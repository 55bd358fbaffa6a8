"""The side suits that declarer has counted, and the diagram of one suit round the table."""

from collections.abc import Iterable, Mapping
from random import Random

from trainer.bridge.odds.cards import SUITS, Defender, Suit
from trainer.bridge.odds.vacant import Vacant
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.explain.figures import DealDiagram, Seat
from trainer.explain.odds.words import NUMBERS, holding_text

Count = dict[str, dict[str, int]]
"""For each counted suit, the cards that each defender began with: {"hearts": {"West": 6, "East": 2}}."""

_FIRST_SPLITS = (
    (7, 1),
    (7, 2),
    (6, 0),
    (6, 1),
    (6, 2),
    (6, 3),
    (5, 1),
    (5, 2),
    (5, 3),
    (4, 1),
    (4, 2),
    (4, 3),
)
_SECOND_SPLITS = ((6, 1), (6, 2), (5, 0), (5, 1), (5, 2), (5, 3), (4, 1), (4, 2), (4, 3))
_FEWEST_PLACES = 4
_LONGEST_SIDE = 11


def split_of(long_hand: Defender, lengths: tuple[int, int]) -> dict[str, int]:
    return {long_hand.value: lengths[0], long_hand.partner.value: lengths[1]}


def deal_count(rng: Random, beside: str, missing: int, most_suits: int = 2, least_suits: int = 0) -> Count:
    """Counted suits that leave a likely deal, with `missing` cards out in the suit `beside` them."""
    while True:
        wanted = max(least_suits, min(most_suits, rng.choice((0, 1, 1, 1, 2, 2, 2))))
        suits = rng.sample([suit.value for suit in SUITS if suit != beside], wanted)
        count = {
            suit: split_of(rng.choice(tuple(Defender)), rng.choice(splits))
            for suit, splits in zip(suits, (_FIRST_SPLITS, _SECOND_SPLITS), strict=False)
        }
        vacant = vacant_after(count)
        uncounted = (vacant.west + vacant.east - missing) / (len(SUITS) - 1 - wanted)
        if min(vacant.west, vacant.east) >= _FEWEST_PLACES and _FEWEST_PLACES <= uncounted <= _LONGEST_SIDE:
            return count


def vacant_after(count: Count) -> Vacant:
    return Vacant(*(HAND_SIZE - sum(split[defender] for split in count.values()) for defender in Defender))


def longest_first(count: Count) -> list[tuple[Suit, Defender]]:
    """Each counted suit with the defender who is long in it."""
    suits = sorted(map(Suit, count), key=lambda suit: (-max(count[suit].values()), suit.place))
    return [(suit, max(Defender, key=count[suit].__getitem__)) for suit in suits]


def tell_count(count: Count) -> str:
    if not count:
        return "You know nothing about the other suits."
    facts = [
        f"{long_hand} began with {NUMBERS[count[suit][long_hand]]} {suit} "
        f"and {long_hand.partner} with {NUMBERS[count[suit][long_hand.partner]]}"
        for suit, long_hand in longest_first(count)
    ]
    return f"The bidding and play show that {', and that '.join(facts)}. You know nothing else."


def count_notes(count: Count, defender: Defender) -> tuple[str, ...]:
    lengths = ((suit, count[suit][defender]) for suit, _ in longest_first(count))
    return tuple(f"{length or 'no'} {suit.singular if length == 1 else suit}" for suit, length in lengths)


def suit_row(suit: Suit, ranks: str) -> tuple[str, str]:
    return suit.symbol, holding_text(ranks, " ")


def suit_diagram(
    suit: Suit, north: str, south: str, count: Count, centre: Iterable[str], notes: Mapping[Defender, str]
) -> DealDiagram:
    """Your holding in one suit, and what is known of each defender."""
    west, east = (
        Seat(notes=(*count_notes(count, defender), *filter(None, [notes.get(defender)])))
        for defender in Defender
    )
    return DealDiagram(
        Seat((suit_row(suit, north),)), east, Seat((suit_row(suit, south),)), west, tuple(centre)
    )
