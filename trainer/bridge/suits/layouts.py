"""The ways in which the missing cards can lie, their chances, and results over all of them at once.

Missing cards of adjacent ranks form a group, whose members are equals and are all named by the highest.
A layout says how many of each group West holds, as one mixed-radix number below `Layouts.count`.

The results of a line are one integer: bit `t * count + layout` says "more than t tricks in that layout".
So the worse of two results is `a & b`, and `a` is at least as good everywhere when `a | b == a`.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import comb, prod
from typing import NamedTuple

from trainer.bridge.suits.cards import EAST, WEST, Card, Hand, card_of, levelling, plays_from
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.holding import RANKS, Holding

Results = int


class Group(NamedTuple):
    card: Card
    ranks: str
    stride: int
    """What one more of these cards with West adds to a layout's number."""


class DefenderPlay(NamedTuple):
    card: Card
    rest: Unseen
    shift: int
    """Turns the number of a layout of `rest` into that of the same layout before the play."""
    elsewhere: Results
    """Every trick of the layouts in which he has no such card, where this play proves nothing."""


class Unseen:
    """The missing cards that have not been played yet. There is one object for each such set."""

    __slots__ = ("cards", "every_layout", "every_trick", "groups", "levels", "plays", "void_layout")

    def __init__(self, cards: Hand, layouts: Layouts) -> None:
        self.cards = cards
        self.levels = levelling(cards)
        rests = [(card, layouts.unseen(rest)) for card, rest in plays_from(cards) if cards]
        self.groups = [card for card, _ in rests]
        self.every_layout: int = 1
        for card, rest in rests[:1]:
            self.every_layout = rest.every_layout | rest.every_layout << layouts.strides[card]
        self.every_trick: Results = self.every_layout * layouts.one_layout
        self.void_layout = {WEST: 0, EAST: self.every_layout.bit_length() - 1}
        self.plays = {
            WEST: [self._play(card, rest, layouts.strides[card]) for card, rest in rests],
            EAST: [self._play(card, rest, 0) for card, rest in rests],
        }

    def _play(self, card: Card, rest: Unseen, shift: int) -> DefenderPlay:
        return DefenderPlay(card, rest, shift, self.every_trick ^ rest.every_trick << shift)


class Layouts:
    def __init__(self, holding: Holding, conditions: Conditions = NO_CONDITIONS) -> None:
        self.holding = holding
        self.groups = _groups(holding.missing, conditions.cards_told_apart(holding))
        self.strides = {group.card: group.stride for group in self.groups}
        self.count = prod(len(group.ranks) + 1 for group in self.groups)
        self.up_to = [0]
        """The results of taking 0, 1, 2... tricks in layout 0."""
        for trick in range(holding.rounds):
            self.up_to.append(self.up_to[-1] | 1 << trick * self.count)
        self.one_layout = self.up_to[-1]
        self.weights = self._weights()
        for fact in conditions.facts:
            for layout in self.all_possible():
                if not fact.fits(self.hands(layout)[fact.seat == EAST]):
                    self.weights[layout] = 0
        self.total = sum(self.weights)
        by_weight: dict[int, int] = {}
        for layout, weight in enumerate(self.weights):
            if weight:
                by_weight[weight] = by_weight.get(weight, 0) | self.one_layout << layout
        self._by_weight = list(by_weight.items())
        self.possible: Results = sum(by_weight.values())
        """Every trick of every layout that the vacant places and the known cards allow."""
        self._unseen: dict[Hand, Unseen] = {}
        self.missing = self.unseen(bytes(group.card for group in reversed(self.groups) for _ in group.ranks))

    def unseen(self, cards: Hand) -> Unseen:
        if cards not in self._unseen:
            self._unseen[cards] = Unseen(cards, self)
        return self._unseen[cards]

    def group_of(self, card: Card) -> Group:
        """The group of any missing card."""
        return next(group for group in reversed(self.groups) if group.card >= card)

    def trick(self, number: int) -> Results:
        """The bits that say "at least this many tricks"."""
        return self.possible & ((1 << self.count) - 1) << (number - 1) * self.count

    def weight(self, results: Results) -> int:
        return sum([weight * (results & bits).bit_count() for weight, bits in self._by_weight])

    def value(self, results: Results) -> Fraction:
        """Expected tricks, or for the bits of a single trick, its chance."""
        return Fraction(self.weight(results), self.total)

    def tricks(self, results: Results, layout: int) -> int:
        return (results >> layout & self.one_layout).bit_count()

    def mirrored(self, results: Results) -> Results:
        """Exchanging the defenders' cards numbers the layouts backwards."""
        last = self.count - 1
        return sum((results >> layout & self.one_layout) << last - layout for layout in range(self.count))

    def all_possible(self) -> list[int]:
        return [layout for layout, weight in enumerate(self.weights) if weight]

    def west_holds(self, layout: int) -> list[int]:
        """How many of each group."""
        return [self.west_cards[layout].count(group.card) for group in self.groups]

    @cached_property
    def west_cards(self) -> list[Hand]:
        """For each layout."""
        hands = [b""]
        for group in self.groups:
            hands = [
                bytes([group.card] * held) + hand for held in range(len(group.ranks) + 1) for hand in hands
            ]
        return hands

    def hands(self, layout: int) -> tuple[str, str]:
        """West's and East's ranks in one of the deals with this layout."""
        shares = list(zip(self.groups, self.west_holds(layout), strict=True))
        return (
            "".join(group.ranks[:held] for group, held in shares),
            "".join(group.ranks[held:] for group, held in shares),
        )

    def layout_of(self, west: str) -> int:
        return sum(self.group_of(card_of(rank)).stride for rank in west)

    def _weights(self) -> list[int]:
        """The ways to fill West's vacant places."""
        ways = [(0, 1)]
        for group in self.groups:
            size = len(group.ranks)
            ways = [(held + k, count * comb(size, k)) for k in range(size + 1) for held, count in ways]
        west, east = self.holding.vacant
        others = west + east - len(self.holding.missing)
        return [count * comb(others, west - held) if held <= west else 0 for held, count in ways]


class Payoff:
    """What each number of tricks pays in each layout, as a weight on the bits of a line's results."""

    def __init__(self, layouts: Layouts, pay: Callable[[int, int], int]) -> None:
        """`pay(layout, tricks)` never falls as the tricks rise."""
        self._total = layouts.total
        self._without_a_trick = 0
        by_weight: dict[int, Results] = {}
        for layout in layouts.all_possible():
            weight = layouts.weights[layout]
            self._without_a_trick += weight * pay(layout, 0)
            for tricks in range(layouts.holding.rounds):
                if step := weight * (pay(layout, tricks + 1) - pay(layout, tricks)):
                    by_weight[step] = by_weight.get(step, 0) | 1 << tricks * layouts.count + layout
        self._by_weight = list(by_weight.items())
        self.counted: Results = sum(by_weight.values())

    def weight(self, results: Results) -> int:
        return sum([weight * (results & bits).bit_count() for weight, bits in self._by_weight])

    def value(self, results: Results) -> Fraction:
        """The mean pay."""
        return Fraction(self._without_a_trick + self.weight(results), self._total)


def _groups(missing: str, apart: str) -> list[Group]:
    groups = []
    stride = 1
    for _, run in groupby(RANKS, key=lambda rank: (rank in missing and rank not in apart) or rank):
        if (ranks := "".join(run)) in missing:
            groups.append(Group(card_of(ranks[0]), ranks, stride))
            stride *= len(ranks) + 1
    return groups
