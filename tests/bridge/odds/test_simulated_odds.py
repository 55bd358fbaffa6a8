"""Shuffle and deal real cards, let the defenders play them, and count. Nothing here uses a weight."""

from collections import Counter
from fractions import Fraction
from math import log10, sqrt
from random import Random

import pytest

from trainer.bridge.odds.cards import Card, Defender, Suit
from trainer.bridge.odds.doors import GameShow, Host
from trainer.bridge.odds.guess import king_and_jack, rise_and_run, two_honour_guess
from trainer.bridge.odds.honours import Honours, Points
from trainer.bridge.odds.leads import LeadRule, OpeningLead
from trainer.bridge.odds.notation import read_cards, read_habits, read_plays
from trainer.bridge.odds.play import MissingSuit, chance_of_holding, play_by_play
from trainer.bridge.odds.shapes import Sides
from trainer.bridge.odds.vacant import Vacant, breaks, place_chance

WEST, EAST = Defender
DEALS = 20_000
VALUES = {"A": 4, "K": 3, "Q": 2, "J": 1}


def agrees(chance, outcomes):
    """Within four standard errors, over a sample big enough to mean something."""
    outcomes = list(outcomes)
    error = sqrt(chance * (1 - chance) / len(outcomes))
    return len(outcomes) > 200 and abs(sum(outcomes) / len(outcomes) - chance) <= 4 * error


def deals(cards, west, east, rng, number=DEALS):
    """Each defender's share of these cards, when they are shuffled in with his other unknown ones."""
    pack = [*cards, *[None] * (west + east - len(cards))]
    for _ in range(number):
        left = [card for card in rng.sample(pack, west) if card]
        yield left, [card for card in cards if card not in left]


def follow(hand, honours, rng):
    card = rng.choice([card for card in hand if card not in honours] or hand) if hand else None
    if card:
        hand.remove(card)
    return card


@pytest.mark.parametrize(("missing", "west", "east"), [(5, 13, 13), (6, 7, 11), (4, 2, 9)])
def test_suits_break_as_dealt(missing, west, east):
    lengths = [len(left) for left, _ in deals("23456789"[:missing], west, east, Random(1))]
    chances = breaks(missing, Vacant(west, east)).spread()
    assert set(lengths) == set(chances)
    assert all(agrees(chance, (length == held for length in lengths)) for held, chance in chances.items())


@pytest.mark.parametrize(
    ("missing", "honours", "played", "vacant", "habit"),
    [
        ("Q432", "Q", "W2 E3 W4", (13, 10), None),
        ("Q7532", "Q", "W2 E7 W3", (13, 13), None),
        ("Q7532", "Q", "W2 E7 W3", (9, 12), ("75", "7", 0.1)),
        ("QJ32", "QJ", "W2 EJ W3", (13, 13), None),
        ("QJ32", "QJ", "W2 EJ W3", (7, 11), ("QJ", "J", 0.9)),
        ("JT932", "JT9", "W2 ET W3 EJ", (13, 13), None),
    ],
)
def test_the_cards_played_place_the_honour(missing, honours, played, vacant, habit):
    rng, plays, onside = Random(2), read_plays(played), []
    honour = next(rank for rank in honours if rank not in played)
    for west, east in deals(missing, *vacant, rng, 30_000):
        hands, holds = {WEST: west, EAST: east}, honour in west
        for defender, rank in plays:
            if habit and defender is EAST and "".join(east) == habit[0]:
                card = habit[1] if rng.random() < habit[2] else habit[0].replace(habit[1], "")
            else:
                card = follow(hands[defender], honours, rng)
            if card != rank:
                break
        else:
            onside.append(holds)
    habits = read_habits(f"E {habit[1]} from {habit[0]} {habit[2]}") if habit else ()
    odds = MissingSuit(missing, Vacant(*vacant), habits, honours).after(plays)
    assert agrees(chance_of_holding(odds, WEST, honour), onside)


def test_plays_in_two_suits_multiply():
    """West has three of five cards: two spades and a heart, or one spade and two hearts."""
    rng, long_spades = Random(3), []
    for west, _ in deals(["S2", "S3", "H2", "H3", "H4"], 3, 2, rng, 40_000):
        spades, hearts = ([card for card in west if card[0] == suit] for suit in "SH")
        if set(west) in ({"S2", "S3", "H2"}, {"S2", "H2", "H3"}, {"S2", "H2", "H4"}):
            seen = (rng.choice(spades), rng.choice(hearts)) == ("S2", "H2")
            long_spades += [len(spades) == 2] * seen
    *_, odds = play_by_play([1, 2], [(Fraction(1, 2), 1), (1, Fraction(1, 2))])
    assert agrees(odds.spread()[0], long_spades)


@pytest.mark.parametrize(
    "show",
    [
        GameShow(5, 2, (0, 4)),
        GameShow(4, 0, (1,), Host((1, 2, 1, 1), ((3, 1),))),
        GameShow(4, 0, (1, 2), Host((1, 2, 1, 1), ((3, 1),))),
        GameShow(4, 1, (3, 0), Host((1, 1, 4, 1)), hiding=(1, 3, 1, 1)),
        GameShow(4, 0, (1,), Host(knows=False)),
    ],
)
def test_the_prize_is_where_the_game_leaves_it(show):
    rng, prizes = Random(4), []
    for _ in range(DEALS):
        (prize,), opened = rng.choices(range(show.count), show.hiding or None), []
        for _ in show.opened:
            barred = (show.held, *opened, prize if show.host.knows else None)
            free = [door for door in range(show.count) if door not in barred]
            shunned = [door for door, other in show.host.shuns if other != prize]
            free = [door for door in free if door not in shunned] or free
            opened += rng.choices(
                free, [show.host.likings[door] for door in free] if show.host.likings else None
            )
        if tuple(opened) == show.opened and prize not in opened:
            prizes.append(prize)
    assert all(
        agrees(chance, (door == prize for prize in prizes)) for door, chance in show.odds().spread().items()
    )


def points(hand):
    return sum(VALUES.get(card.rank, 0) for card in hand)


def test_honours_lie_as_dealt_within_the_bidding():
    cards = read_cards("SAJ HKQ DAQ CK")
    hands = [
        west
        for west, east in deals(cards, 8, 11, Random(5))
        if 15 <= 6 + points(west) <= 17 and points(east) <= 9
    ]
    honours = Honours(cards, Vacant(8, 11), (Points(WEST, 15, 17, shown=6), Points(EAST, most=9)))
    assert all(
        agrees(chance, (card in hand for hand in hands)) for card, chance in honours.with_west().items()
    )
    for total, chance in honours.points(WEST).spread().items():
        assert agrees(chance, (points(hand) == total for hand in hands))


def test_the_two_honour_guess_wins_as_often_as_dealt():
    outside, (ace, queen, *low) = read_cards("HKJ CJ"), read_cards("DAQ432")
    hands = [
        {card for card in west if card.suit is Suit.DIAMONDS}
        for west, _ in deals([ace, queen, *low, *outside], 8, 11, Random(6))
        if 5 + points(west) >= 12 and set(west) & set(low)
    ]
    odds = two_honour_guess(Suit.DIAMONDS, 3, outside, Vacant(8, 11), (Points(WEST, 12, shown=5),))
    (king, jack), (rise, run) = king_and_jack(odds), rise_and_run(odds)
    assert agrees(king, (ace in hand for hand in hands))
    assert agrees(jack, (queen in hand for hand in hands))
    assert agrees(rise, (ace in hand and queen not in hand and len(hand) == 2 for hand in hands))
    assert agrees(run, ({ace, queen} < hand and len(hand) == 3 for hand in hands))


def test_the_sides_divide_as_dealt():
    rng, pack = Random(7), list("SHDC" * 13)
    patterns = [sorted(Counter(rng.sample(pack, 26)).values()) for _ in range(DEALS)]
    for lengths in ((5, 6, 7, 8), (6, 6, 7, 7), (4, 6, 7, 9)):
        assert agrees(Sides(lengths).pattern_chance, (pattern == list(lengths) for pattern in patterns))


def choose_lead(rule, shape, pack, rng):
    if rule is LeadRule.RANDOM:
        return rng.choice(pack).suit
    liking = {"longest": (0, 0, 0, 0), "major": (1, 1, 0, 0), "hearts": (1, 2, 0, 0)}[rule]
    return max(Suit, key=lambda suit: (shape[suit], liking[suit.place], rng.random()))


@pytest.mark.parametrize("rule", LeadRule)
def test_the_lead_says_what_it_does_at_the_table(rule):
    rng, sides, suit = Random(8), Sides((7, 8, 6, 5)), Suit.SPADES
    pack = [Card(each, rank) for each in Suit for rank in "Q2345678"[: sides.of(each)]]
    leads, hands = [], []
    for _ in range(12_000):
        west = rng.sample(pack, 13)
        shape = Counter(card.suit for card in west)
        leads.append(choose_lead(rule, shape, pack, rng))
        if leads[-1] is suit:
            hands.append((west, tuple(shape[each] for each in Suit)))
    lead = OpeningLead(sides, suit, rule)
    assert all(agrees(chance, (led is each for led in leads)) for each, chance in lead.suit_chances.items())
    for shape in ((4, 4, 3, 2), (4, 3, 3, 3), (5, 3, 3, 2)):
        assert agrees(lead.odds.spread().get(shape, 0), (dealt == shape for _, dealt in hands))
    for side in list(Suit)[1:]:
        assert agrees(lead.card_with_east(side), (Card(side, "Q") not in west for west, _ in hands))
    unled = [card for card in pack if card.suit is not suit]
    assert agrees(place_chance(*lead.virtual_places()), (rng.choice(unled) in west for west, _ in hands))
    shares = [times / len(leads) for times in Counter(leads).values()]
    assert lead.entropy == pytest.approx(-sum(share * log10(share) for share in shares), abs=0.01)
