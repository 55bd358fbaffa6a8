"""Deals in which only the opening lead has been played."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random

from trainer.bridge.odds.cards import POINTS, SUITS, Card, Defender, Suit, without
from trainer.bridge.odds.leads import MAJORS
from trainer.bridge.odds.play import HONOURS, Split
from trainer.bridge.odds.shapes import Shape
from trainer.bridge.suits.holding import HAND_SIZE, RANKS
from trainer.drills.odds.count import FIT
from trainer.drills.odds.deal import Deal, Trick, ranks_in
from trainer.drills.odds.dealing.hands import (
    GAME_POINTS,
    LOW,
    Hands,
    Holding,
    cards_of,
    fill,
    first_that_fits,
    length_in,
    require,
    sorted_hand,
    top_tricks,
    your_points,
)

_OPENING_POINTS = 12
_DECLARER_POINTS = 8


def _top_losers(suit: Suit, hands: Hands, are_trumps: bool) -> int:
    """The missing aces, kings and queens that could take a trick."""
    rounds = (max if are_trumps else min)(length_in(suit, hand) for hand in hands.values())
    return len(without("AKQ"[:rounds], ranks_in(suit, hands["N"] + hands["S"])))


def _gives_a_discard(suit: Suit, hands: Hands) -> bool:
    """Whether the longer hand could set up a winner for the first round that the shorter cannot follow."""
    short, long = sorted(length_in(suit, hand) for hand in hands.values())
    if short == long:
        return False
    held = ranks_in(suit, hands["N"] + hands["S"])
    higher, usual_longest = RANKS.index(held[short]) - short, (HAND_SIZE - len(held)) // 2 + 1
    # One of the higher cards may be finessed.
    return min(higher - 1, usual_longest) <= short


def _usual_lead(suit: Suit, ranks: str) -> Card:
    """An ace, the top of a sequence, of touching honours or of a doubleton, and otherwise fourth best."""
    if ranks.startswith(("KJT", "KT9", "QT9")):
        return Card(suit, ranks[1])
    top = ranks[0] == "A" or len(ranks) < 3 or ranks[:2] in HONOURS + "9" or ranks[:3] in RANKS
    return Card(suit, ranks[0] if top else ranks[:4][-1])


def deal_for_lead(
    rng: Random, north: Shape, south: Shape, led: Suit, lower: int, placed: Mapping[Card, str]
) -> Deal:
    """3NT on hands of these shapes, and a lead with so many of the defenders' cards below it.

    `placed` gives some cards their seat: "N", "S", or empty text for the defenders.
    """

    def attempt() -> Deal:
        hands = {seat: [card for card in placed if placed[card] == seat] for seat in "NS"}
        for suit in SUITS:
            loose = [card for card in cards_of(suit, RANKS) if card not in placed]
            rng.shuffle(loose)
            for hand, shape in zip(hands.values(), (north, south), strict=True):
                hand += [loose.pop() for _ in range(shape[suit.place] - length_in(suit, hand))]
        held = ranks_in(led, hands["N"] + hands["S"])
        lead = Card(led, without(RANKS, held)[-1 - lower])
        higher = without(RANKS[: RANKS.index(lead.rank)], held)
        # With most of the honours out, or a sequence and little else, he would often lead an honour.
        require(len(higher) > 4 or higher[:3] not in RANKS)
        require(len(set(held) & set(HONOURS)) >= 2 and set(held) & set("AKQ"))
        require(your_points(hands) in GAME_POINTS and lead.rank in LOW[1:])
        require(sum(top_tricks(suit, hands["N"], hands["S"]) for suit in SUITS) < 9)
        return Deal("3NT", sorted_hand(hands["N"]), sorted_hand(hands["S"]), (Trick("W", (lead,)),))

    return first_that_fits(attempt)


def _could_declare(hands: Hands, trumps: Suit, overcaller: Defender | None, overcalled: Suit) -> bool:
    """Whether South would be first to bid trumps, and there was an opening bid for any overcall."""
    north, south = (sum(card.points for card in hands[seat]) for seat in "NS")
    in_north, in_south = (length_in(trumps, hands[seat]) for seat in "NS")
    if in_south < 4 or south < _DECLARER_POINTS or (in_south < in_north and south < north):
        return False
    if overcaller is None:
        return True
    seat, points = ("S", south) if overcaller is Defender.WEST else ("N", north)
    opened = max(SUITS, key=lambda suit: length_in(suit, hands[seat]))
    return points >= _OPENING_POINTS and opened.place > overcalled.place and (seat, opened) != ("N", trumps)


def deal_after_auction(
    rng: Random,
    holding: Holding,
    counted: Suit,
    defenders: Split,
    outside: Iterable[Card],
    overcaller: Defender | None,
) -> Deal:
    """A suit contract. You hold every honour of the other two suits but those `outside`."""
    others = [suit for suit in SUITS if suit not in (holding.suit, counted)]
    theirs = set(outside)
    sure = [card for suit in others for card in cards_of(suit, POINTS) if card not in theirs]
    sure += cards_of(counted, without(RANKS, "".join(defenders)))
    low = [card for suit in others for card in cards_of(suit, without(RANKS, POINTS))]

    def attempt() -> Deal:
        hands = {"N": cards_of(holding.suit, holding.north), "S": cards_of(holding.suit, holding.south)}
        wanted = 2 * HAND_SIZE - len(holding.north + holding.south) - len(sure)
        require(wanted >= 0)
        fill(rng, hands, "NS", sure + rng.sample(low, wanted))
        trumps = max(
            (holding.suit, *others), key=lambda suit: (length_in(suit, *hands.values()), -suit.place)
        )
        # Drawing trumps would place a missing trump honour.
        require(length_in(trumps, *hands.values()) >= FIT and not length_in(trumps, theirs))
        require(_could_declare(hands, trumps, overcaller, counted))
        require(all(1 <= length_in(suit, hand) <= 6 for suit in SUITS for hand in hands.values()))
        # A discard could save you the guess.
        side_suits = {counted, *others} - {trumps}
        require(trumps is holding.suit or not any(_gives_a_discard(suit, hands) for suit in side_suits))
        losers = sum(_top_losers(suit, hands, suit is trumps) for suit in (counted, *others))
        # With the guess right, the contract should make.
        highest = 7 - losers - ("A" not in holding.north)
        level = min(highest, 3) if your_points(hands) < GAME_POINTS.start else 4 if trumps in MAJORS else 5
        # With a stopper you would be in 3NT, not five of a minor.
        require(level < 5 or set("AK") <= set("".join(defenders)))
        require(2 + (trumps.place > counted.place) <= level <= highest)
        lead = _usual_lead(counted, defenders.west)
        return Deal(
            f"{level}{trumps.symbol}",
            sorted_hand(hands["N"]),
            sorted_hand(hands["S"]),
            (Trick("W", (lead,)),),
        )

    return first_that_fits(attempt)
