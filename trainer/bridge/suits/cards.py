"""Cards as the solver holds them: a card is a number from 2 to 14, a hand is bytes, lowest first."""

from functools import lru_cache

from trainer.bridge.suits.holding import RANKS

Card = int
Hand = bytes

ACE = 14
TEN = 10
NO_CARD = 0
"""What a hand plays when it has none of the suit left. It loses to everything."""

NORTH, EAST, SOUTH, WEST = "NESW"
NEXT_SEAT = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH}
PARTNER = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST}
SEAT_NAMES = {NORTH: "North", EAST: "East", SOUTH: "South", WEST: "West"}


def card_of(rank: str) -> Card:
    return ACE - RANKS.index(rank)


def rank_of(card: Card) -> str:
    return RANKS[ACE - card]


def hand_of(ranks: str) -> Hand:
    return bytes(sorted(map(card_of, ranks)))


def ranks_of(hand: Hand) -> str:
    return "".join(map(rank_of, reversed(hand)))


@lru_cache(maxsize=1 << 11)
def without(hand: Hand, card: Card) -> Hand:
    return hand.replace(bytes([card]), b"", 1)


@lru_cache(maxsize=1 << 11)
def plays_from(hand: Hand) -> tuple[tuple[Card, Hand], ...]:
    """Each different card, lowest first, with what it leaves."""
    return tuple((card, without(hand, card)) for card in sorted(set(hand))) or ((NO_CARD, hand),)


@lru_cache(maxsize=1 << 11)
def useful_plays(hand: Hand, to_beat: Card) -> tuple[tuple[Card, Hand], ...]:
    """The lowest card and those that take the lead in the trick.

    With entries to spare a higher card is never worse to keep, so no other play can gain.
    """
    lowest, *others = plays_from(hand)
    return (lowest, *(play for play in others if play[0] > to_beat))


@lru_cache(maxsize=1 << 11)
def levelling(missing: Hand) -> bytes:
    """A table for `bytes.translate` that makes declarer's cards equal unless a missing card parts them."""
    levels = [max((rival for rival in missing if rival < card), default=0) + 1 for card in range(1, ACE + 1)]
    return bytes([NO_CARD, *levels]).ljust(256, b"\0")


@lru_cache(maxsize=1 << 10)
def levelled_in_order(north: Hand, south: Hand, levels: bytes) -> tuple[Hand, Hand]:
    """Like `translate(levels)`, but a card of partner's also parts two cards: it matters who wins."""
    hands: tuple[list[Card], list[Card]] = ([], [])
    level, last = NO_CARD, (NO_CARD, 0)
    for card, side in sorted([(card, side) for side, hand in enumerate((north, south)) for card in hand]):
        level = levels[card] if levels[card] != last[0] else level + (side != last[1])
        last = levels[card], side
        hands[side].append(level)
    return bytes(hands[0]), bytes(hands[1])


@lru_cache(maxsize=1 << 10)
def renumbered(*hands: Hand) -> tuple[Hand, ...]:
    """The same hands with each run of touching cards made equal, and the runs numbered from 1."""
    numbered: list[list[Card]] = [[] for _ in hands]
    number, last = NO_CARD, -1
    for _, side in sorted([(card, side) for side, hand in enumerate(hands) for card in hand]):
        number, last = number + (side != last), side
        numbered[side].append(number)
    return tuple(map(bytes, numbered))
