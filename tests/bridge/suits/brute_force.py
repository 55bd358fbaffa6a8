"""A second solver for small cases, which shares no code with the real one and takes none of its short cuts.

Declarer may play any card at any turn. He knows only which deals are still possible, and a line's results
are a plain dictionary of tricks by deal.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, inf
from typing import NamedTuple

RANKS = "23456789TJQKA"


class Rules(NamedTuple):
    """North is hand 0 and South hand 1; West is defender 0 and East defender 1."""

    on_lead: int | None = None
    entries: tuple[float, float] = (inf, inf)
    may_lose: float = inf
    danger: int | None = None


def solve(north, south, vacant=(13, 13), tell_equals_apart=False, conditions=None):
    """The chance of at least 1, 2... tricks, and the most tricks to be expected."""
    missing = [value for value, rank in enumerate(RANKS) if rank not in north + south]
    name = {}
    for card in missing:
        name[card] = card if tell_equals_apart or conditions else name.get(card - 1, card)
    ways = {}
    for count in range(min(len(missing), vacant[0]) + 1):
        for west in combinations(missing, count):
            east = [card for card in missing if card not in west]
            if not conditions or (_fits(conditions.west, west) and _fits(conditions.east, east)):
                deal = tuple(name[card] for card in west), tuple(name[card] for card in east)
                ways[deal] = ways.get(deal, 0) + comb(sum(vacant) - len(missing), vacant[0] - count)
    chances = {deal: Fraction(count, sum(ways.values())) for deal, count in ways.items() if count}
    hands = tuple(tuple(sorted(map(RANKS.index, hand))) for hand in (north, south))
    lines = _lead(hands, frozenset(chances), _rules(conditions) if conditions else Rules())
    _lead.cache_clear()
    at_least = [
        max(sum(chances[deal] for deal, tricks in line.items() if tricks >= target) for line in lines)
        for target in range(1, max(len(north), len(south)) + 1)
    ]
    return at_least, max(sum(chances[deal] * tricks for deal, tricks in line.items()) for line in lines)


def _fits(known, hand):
    points = sum(max(card - RANKS.index("T"), 0) for card in hand)
    return (
        all(RANKS.index(rank) in hand for rank in known.holds)
        and known.length[0] <= len(hand) <= known.length[1]
        and known.points[0] <= points <= known.points[1]
    )


def _rules(conditions):
    north, south, may_lose = (
        inf if count is None else count
        for count in (conditions.north_entries, conditions.south_entries, conditions.may_lose)
    )
    return Rules(
        "NS".index(conditions.lead), (north, south), may_lose, {"W": 0, "E": 1}.get(conditions.danger)
    )


@cache
def _lead(hands, deals, rules):
    lines = [dict.fromkeys(deals, 0)]
    if deals == {((), ())} and rules.entries == (inf, inf) and rules.may_lose >= 0:
        return [dict.fromkeys(deals, max(map(len, hands)))]
    for seat in (1, 0):
        entries = tuple(count - (side == seat != rules.on_lead) for side, count in enumerate(rules.entries))
        if hands[seat] and entries[seat] >= 0 and rules.may_lose >= 0:
            lines += _play(hands, deals, rules._replace(entries=entries), (seat, 1 - seat), ())
    return _best(lines)


def _play(hands, deals, rules, order, trick):
    """`order` is the leader's hand and his partner's; West (0) plays after South (1)."""
    if len(trick) == 4:
        place = trick.index(max(trick))
        seat, won = order[place // 2], place % 2 == 0
        if won:
            rules = rules._replace(on_lead=seat if rules.entries[seat] < inf else None)
        else:
            rules = rules._replace(
                on_lead=None, may_lose=-1 if 1 - seat == rules.danger else rules.may_lose - 1
            )
        return [{deal: tricks + won for deal, tricks in line.items()} for line in _lead(hands, deals, rules)]
    seat = order[len(trick) // 2]
    if len(trick) % 2 == 0:
        return _best(
            [
                line
                for card in hands[seat] or (-1,)
                for line in _play(_less(hands, seat, card), deals, rules, order, (*trick, card))
            ]
        )
    defender = 1 - seat
    lines = [{}]
    for card in {card for deal in deals for card in deal[defender] or (-1,)}:
        before = {_less(deal, defender, card): deal for deal in deals if card in (deal[defender] or (-1,))}
        replies = _play(hands, frozenset(before), rules, order, (*trick, card))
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
