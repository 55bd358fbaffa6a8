"""A second solver for small cases, which shares no code with the real one and takes none of its short cuts.

Declarer may play any card at any turn. He knows only which deals are still possible, and a line's results
are a plain dictionary of tricks by deal.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

RANKS = "23456789TJQKA"


def solve(north, south, vacant=(13, 13), tell_equals_apart=False):
    """The chance of at least 1, 2... tricks, and the most tricks to be expected."""
    missing = [value for value, rank in enumerate(RANKS) if rank not in north + south]
    name = {}
    for card in missing:
        name[card] = card if tell_equals_apart else name.get(card - 1, card)
    chances = {}
    for count in range(min(len(missing), vacant[0]) + 1):
        for west in combinations(missing, count):
            east = [card for card in missing if card not in west]
            deal = tuple(name[card] for card in west), tuple(name[card] for card in east)
            ways = comb(sum(vacant) - len(missing), vacant[0] - count)
            chances[deal] = chances.get(deal, 0) + Fraction(ways, comb(sum(vacant), vacant[0]))
    hands = (tuple(sorted(map(RANKS.index, hand))) for hand in (north, south))
    lines = _lead(*hands, frozenset(deal for deal, chance in chances.items() if chance))
    _lead.cache_clear()
    at_least = [
        max(sum(chances[deal] for deal, tricks in line.items() if tricks >= target) for line in lines)
        for target in range(1, max(len(north), len(south)) + 1)
    ]
    return at_least, max(sum(chances[deal] * tricks for deal, tricks in line.items()) for line in lines)


@cache
def _lead(north, south, deals):
    if not (north or south) or deals == {((), ())}:
        return [dict.fromkeys(deals, max(len(north), len(south)))]
    return _best(_play((north, south), deals, (1, 0), ()) + _play((north, south), deals, (0, 1), ()))


def _play(hands, deals, order, trick):
    """`order` is the leader's hand and his partner's; West (0) plays after South (1)."""
    if len(trick) == 4:
        won = max(trick[::2]) > max(trick[1::2])
        return [{deal: tricks + won for deal, tricks in line.items()} for line in _lead(*hands, deals)]
    seat = order[len(trick) // 2]
    if len(trick) % 2 == 0:
        cards = hands[seat] or ((-1,) if trick else ())
        return _best(
            [line for card in cards for line in _play(_less(hands, seat, card), deals, order, (*trick, card))]
        )
    defender = 1 - seat
    lines = [{}]
    for card in {card for deal in deals for card in deal[defender] or (-1,)}:
        before = {_less(deal, defender, card): deal for deal in deals if card in (deal[defender] or (-1,))}
        replies = _play(hands, frozenset(before), order, (*trick, card))
        lines = _best(
            [
                line
                | {before[deal]: min(tricks, line.get(before[deal], 13)) for deal, tricks in reply.items()}
                for line, reply in product(lines, replies)
            ]
        )
    return lines


def _less(pair, side, card):
    hand = list(pair[side])
    if card in hand:
        hand.remove(card)
    return (tuple(hand), pair[1]) if side == 0 else (pair[0], tuple(hand))


def _best(lines):
    kept = []
    for line in sorted(lines, key=lambda line: -sum(line.values())):
        if not any(all(other[deal] >= tricks for deal, tricks in line.items()) for other in kept):
            kept.append(line)
    return kept
