"""Every class of layouts that a player would name, with its plainest phrase.

A set of layouts is an integer with one bit for each.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from trainer.bridge.suits.holding import RANKS, rank_name
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.lines.steps import is_honour
from trainer.english import listed

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905

_MOST_GROUPS_NAMED = 4
_MOST_CARDS_NAMED = 3
_MOST_HOLDINGS_LISTED = 4
_SHORT = ("", "singleton", "doubleton")
_AT_MOST_THREE = "singleton, doubleton or tripleton"
_NINE = 0.8
_SPOT_CARD = 2.2
_EACH_LATE_X = 0.55
_SMALL_CARDS = 1.6
"""A player says "West has Qxx" rather than "East has a small doubleton"."""
_FEWER_HONOURS = 0.5
"""And "West has AJx or KJx" rather than "East has Ax or Kx"."""
_BESIDE_A_MARKED_CARD = 1.0
"""And of a defender who is marked with the king, "KJ doubleton" rather than "a doubleton jack"."""
_RANGE_OF_LENGTHS = 1.5
"""A player seldom says "at most four cards", or "one, two or three"."""
_BARE_LENGTH = 1.6
"""And "East has Qxxx" rather than "four cards" or "West has a singleton", which hide the honour."""
_LIST_OF_FOUR = 0.9
_STIFFEST = 5.2


class LayoutClass(NamedTuple):
    cost: float
    """Of saying it. "West has the king" costs about 1."""
    layouts: int
    words: str


class _Fact(NamedTuple):
    """Something about one defender's hand, and where it is true of each."""

    west: int
    east: int
    cost: float
    words: str
    fewest: int = 0
    """The fewest cards that he then holds."""
    most: int = 0
    groups: frozenset[int] = frozenset()

    @property
    def names_every_card(self) -> bool:
        return self.fewest == self.most and "one of" not in self.words

    def together(self, other: _Fact, cost: float, words: str) -> _Fact:
        fewest = self.fewest + other.fewest
        return _Fact(self.west & other.west, self.east & other.east, cost, words, fewest)


@lru_cache(maxsize=8)
def vocabulary(layouts: Layouts, named_groups: int) -> list[LayoutClass]:
    """Cheapest first. Only cards of so many of the highest groups are named."""
    cheapest: dict[int, LayoutClass] = {}
    for cost, members, words in _Phrasebook(layouts, named_groups).classes():
        if members and cost <= _STIFFEST and (members not in cheapest or cost < cheapest[members].cost):
            cheapest[members] = LayoutClass(cost, members, words)
    return sorted(cheapest.values())


def _cards(ranks: str, joiner: str) -> str:
    return f"the {listed(map(rank_name, ranks), joiner)}"


def _alone(cards: str) -> str:
    """With nothing after it, "the king or queen" might be taken to leave out both together."""
    return re.sub(r"^the (\w+) or (\w+)$", r"the \1, the \2 or both", cards)


def _of_either(words: str) -> str:
    short = re.fullmatch(r"has (the [\w, ]+?) ((?:singleton or )?doubleton|singleton)", words)
    if short and not re.search(" with | but ", short[1]):
        return f"{short[1]} {'are' if ' and ' in short[1] else 'is'} {short[2]}"
    if falls := re.fullmatch(rf"has (the \w+) {_AT_MOST_THREE}", words):
        return f"{falls[1]} falls in three rounds"
    return f"either defender {words}"


def _of_one(words: str) -> str:
    """ "A singleton queen" and "QJ doubleton", as players say them."""
    if pair := re.fullmatch(r"has the (\w+) and (\w+) doubleton", words):
        ranks = {rank_name(rank): rank for rank in RANKS}
        words = f"has exactly {ranks[pair[1]]}{ranks[pair[2]]}".replace("T", "10")
    words = re.sub(r"^has exactly ((?:(?:[AKQJ2-9]|10){2}(?:, | or |$))+)$", r"has \1 doubleton", words)
    words = re.sub(r"^has exactly (.*x)$", r"has \1", words)
    return re.sub(r"^has the ([a-z, ]+?) ((?:singleton or )?doubleton|singleton)$", r"has a \2 \1", words)


class _Phrasebook:
    def __init__(self, layouts: Layouts, named_groups: int) -> None:
        self._layouts = layouts
        self._named = named_groups
        self._ranks = [group.ranks for group in layouts.groups]
        self._honours = "".join(group.ranks for group in layouts.groups if is_honour(layouts, group.card))
        self._missing = len(layouts.holding.missing)
        self._west = {layout: layouts.west_holds(layout) for layout in layouts.all_possible()}
        self._east = {
            layout: [len(ranks) - count for ranks, count in zip(self._ranks, held, strict=True)]
            for layout, held in self._west.items()
        }
        self._is_even_handed = layouts.mirrored(layouts.possible) == layouts.possible
        self._by_length = self._counting(range(len(self._ranks)))
        self._placed = [
            group
            for group in range(len(self._ranks))
            if len({held[group] for held in self._west.values()}) == 1
        ]

    def classes(self) -> Iterator[tuple[float, int, str]]:
        lengths, breaks, cards = list(self._lengths()), list(self._breaks()), self._card_facts()
        yield from ((fact.cost, fact.west, fact.words) for fact in breaks)
        for fact in lengths:
            is_a_range = fact.fewest < fact.most and (
                fact.most < self._missing or 2 * fact.fewest <= self._missing
            )
            cost = fact.cost + 2 * _RANGE_OF_LENGTHS * is_a_range
            cost += _BARE_LENGTH * (0 < fact.fewest == fact.most < self._missing and fact.most != 2)
            cost += _BESIDE_A_MARKED_CARD * (
                bool(self._placed) and fact.most > 0 and fact.fewest < self._missing
            )
            yield from self._of_each_defender(fact._replace(cost=cost, words=self._length_alone(fact)))
        for group, length in product(self._placed, lengths):
            if len(rank := self._ranks[group]) == 1:
                marked = _Fact(*self._counting([group])(1, 1), 1.0, _cards(rank, "or"), 1, 1)
                if with_length := self._with_length(marked, length):
                    yield from self._of_each_defender(with_length)
        for fact in cards:
            yield from self._of_each_defender(fact._replace(words=f"has {_alone(fact.words)}"))
            for length in lengths:
                if with_length := self._with_length(fact, length):
                    yield from self._of_each_defender(with_length)
            for division in breaks:
                words = f"has {fact.words} and {division.words}"
                joining = 1.1 if re.search(" and | but | with ", fact.words) else 0.3
                is_extreme = bool(re.search(r"breaks \d-1", division.words))
                joining += _RANGE_OF_LENGTHS * (is_extreme and " or " in fact.words)
                joining += _RANGE_OF_LENGTHS * ("," in fact.words and " or " in fact.words)
                yield from self._of_each_defender(
                    fact.together(division, fact.cost + division.cost + joining, words)
                )
        yield from self._splits(breaks)
        for fact in self._in_notation():
            yield from self._of_each_defender(fact)

    def _counting(self, groups: Sequence[int]) -> Callable[[int, int], tuple[int, int]]:
        """For West and for East, where he has from so few to so many of these groups' cards."""
        sides = [[0] * (self._missing + 1), [0] * (self._missing + 1)]
        for side, hands in zip(sides, (self._west, self._east), strict=True):
            for layout, held in hands.items():
                side[sum([held[group] for group in groups])] |= 1 << layout
        return lambda fewest, most: (sum(sides[0][fewest : most + 1]), sum(sides[1][fewest : most + 1]))

    def _of_each_defender(self, fact: _Fact) -> Iterator[tuple[float, int, str]]:
        yield fact.cost, fact.west, f"West {_of_one(fact.words)}"
        yield fact.cost, fact.east, f"East {_of_one(fact.words)}"
        if "but not" not in fact.words:
            either = _of_either(fact.words)
            extra = 1.5 if re.search("including|bare", either) else 0.2
            # "Either" might name a holding that the bidding has ruled out.
            if self._is_even_handed or not either.startswith("either"):
                yield fact.cost + extra, fact.west | fact.east, either

    # Lengths

    def _lengths(self) -> Iterator[_Fact]:
        for fewest, most in combinations(range(self._missing + 2), 2):
            most -= 1
            if fewest == most:
                cost, words = 0.9 if most == self._missing else 1.0, f"exactly {NUMBERS[most]}"
            elif fewest == 0:
                cost, words = 1.1, f"at most {NUMBERS[most]}"
            elif most == self._missing:
                cost, words = 1.2, f"at least {NUMBERS[fewest]}"
            elif most - fewest < 3:
                cost, words = 1.7, listed((NUMBERS[count] for count in range(fewest, most + 1)), "or")
            else:
                continue
            cards = "card" if words.endswith(" one") else "cards"
            yield _Fact(*self._by_length(fewest, most), cost, f"{words} {cards}", fewest, most)

    def _length_alone(self, length: _Fact) -> str:
        if length.fewest == self._missing:
            return f"has all {NUMBERS[self._missing]}" if self._missing > 2 else f"has {length.words}"
        short = {(0, 0): "is void", (1, 1): "has a singleton", (2, 2): "has a doubleton"}
        return short.get((length.fewest, length.most), f"has {length.words}")

    def _breaks(self) -> Iterator[_Fact]:
        missing = self._missing
        for short in range(missing // 2 + 1):
            long = missing - short
            exactly, no_worse, or_worse = (
                west | east
                for west, east in (
                    self._by_length(*each) for each in ((long, long), (short, long), (long, missing))
                )
            )
            # Where only one defender can be the long one, he is named.
            cost = 0.6 if all(self._by_length(long, long)) else 0.6 + _BESIDE_A_MARKED_CARD
            yield _Fact(exactly, exactly, cost, f"the suit breaks {long}-{short}")
            if short and long - short > 1 and long < 6:
                yield _Fact(no_worse, no_worse, 0.8, f"the suit breaks no worse than {long}-{short}")
                yield _Fact(or_worse, or_worse, 0.9, f"the suit breaks {long}-{short} or worse")

    # Cards

    def _sets_of_groups(self) -> Iterator[tuple[tuple[int, ...], str]]:
        # A card that is known to be with one defender tells no layouts apart.
        top = [group for group in range(self._named) if group not in self._placed][:_MOST_GROUPS_NAMED]
        for size in (1, 2, 3):
            for groups in combinations(top, size):
                ranks = "".join(self._ranks[group] for group in groups)
                if len(ranks) <= _MOST_CARDS_NAMED + (size == 1):
                    yield groups, ranks

    def _card_facts(self) -> list[_Fact]:
        held, lacking = [], []
        for groups, ranks in self._sets_of_groups():
            count, size, named = self._counting(groups), len(ranks), frozenset(groups)
            cost = 0.8 + 0.15 * size + 0.4 * (groups[-1] - groups[0] >= len(groups))
            cost += _SPOT_CARD * (ranks[-1] not in "AKQJT9")
            both = "both " * (size == 2)
            held.append(_Fact(*count(size, size), cost, both + _cards(ranks, "and"), size, size, named))
            lacking.append(_Fact(*count(0, 0), cost + 0.4, _cards(ranks, "or"), 0, 0, named))
            if size > 1:
                held.append(_Fact(*count(1, size), cost + 0.2, _cards(ranks, "or"), 1, size, named))
                held.append(
                    _Fact(*count(1, 1), cost + 0.8, f"just one of {_cards(ranks, 'and')}", 1, 1, named)
                )
            if size > 2:
                words = f"at least two of {_cards(ranks, 'and')}"
                held.append(_Fact(*count(2, size), cost + 0.8, words, 2, size, named))
        facts = list(held)
        for one, other in product(held, held + lacking):
            if one.groups & other.groups or len(one.groups | other.groups) > 3:
                continue
            cost = one.cost + other.cost
            if not other.fewest and "," not in other.words:
                facts.append(one.together(other, cost, f"{one.words} but not {other.words}"))
            elif other.fewest and one.names_every_card and not other.names_every_card:
                facts.append(
                    one.together(other, cost, f"{one.words.removeprefix('both ')} with {other.words}")
                )
        return facts

    def _with_length(self, cards: _Fact, length: _Fact) -> _Fact | None:
        if re.search(" with | but |at least", cards.words) or (
            " of the " in cards.words and length.most > cards.fewest
        ):
            return None
        if length.most < cards.fewest or 0 < length.fewest < cards.fewest:
            return None
        words = cards.words.removeprefix("both ")
        if length.most == cards.fewest < len(_SHORT):
            return cards.together(length, cards.cost + 0.4, f"has {words} {_SHORT[length.most]}")
        if cards.fewest == 1 and length.most == 2 and words.startswith("the"):
            short = "doubleton" if length.fewest == 2 else "singleton or doubleton"
            # Beside a marked card it cannot be singleton, and then the narrower phrase must win.
            cost = cards.cost + 0.6 + 0.001 * (length.fewest < 2)
            cost += _BESIDE_A_MARKED_CARD * bool(self._placed and cards.groups)
            return cards.together(length, cost, f"has {words} {short}")
        if cards.most == 1 and length.fewest < 2 and length.most == 3 < self._missing:
            return cards.together(length, cards.cost + 2.1, f"has {words} {_AT_MOST_THREE}")
        joining = 0.5 + _RANGE_OF_LENGTHS * (2 < length.most < self._missing and length.fewest < length.most)
        held, is_one_card = (
            f"{length.words} including {words}".removeprefix("exactly "),
            cards.most == 1 and cards.names_every_card,
        )
        joining += _RANGE_OF_LENGTHS * (" or " in words)
        if is_one_card and (length.fewest, length.most) == (2, self._missing):
            return cards.together(length, cards.cost + 1.5, f"has {words.replace('the', 'a guarded')}")
        if cards.names_every_card and max(cards.groups, default=0) == len(cards.groups) - 1:
            count = re.sub(r"at least (\w+)", r"\1 or more", length.words).removeprefix("exactly ")
            held = held if "at most" in count else f"{count} headed by {words}"
        return cards.together(length, cards.cost + length.cost + joining, f"has {held}")

    def _splits(self, breaks: list[_Fact]) -> Iterator[tuple[float, int, str]]:
        for groups, ranks in self._sets_of_groups():
            if len(ranks) == 2:
                split, words = self._counting(groups)(1, 1)[0], f"{_cards(ranks, 'and')} are split"
                yield 1.1, split, words
                yield from (
                    (1.4 + each.cost, split & each.west, f"{words} and {each.words}") for each in breaks
                )
                yield from self._even_unless_together(groups, ranks)

    def _even_unless_together(self, groups: tuple[int, ...], ranks: str) -> Iterator[tuple[float, int, str]]:
        """The even break that is left to a player who goes by restricted choice."""
        half, odd = divmod(self._missing, 2)
        if len(groups) == 1 and not odd:
            even = self._by_length(half, half)[0]
            for who, both in zip(("West", "East"), self._counting(groups)(2, 2), strict=True):
                words = f"the suit breaks {half}-{half} and {who} does not have both {_cards(ranks, 'and')}"
                yield 1.7, even & ~both, words

    # The notation of the books: "K10x or Q10x"

    def _in_notation(self) -> Iterator[_Fact]:
        """An x is any card that is no honour, and is lower than those written."""
        honours = sum(is_honour(self._layouts, group.card) for group in self._layouts.groups)
        for named in range(honours, max(honours, self._named) + 1):
            rows: dict[tuple[int, ...], dict[int, list[int]]] = {}
            for side, hands in enumerate((self._west, self._east)):
                for layout, held in hands.items():
                    by_small_cards = rows.setdefault(tuple(held[:named]), {})
                    by_small_cards.setdefault(sum(held[named:]), [0, 0])[side] |= 1 << layout
            for counts, by_small_cards in rows.items():
                if any(counts[-1:]) or named == honours:
                    choices = (combinations(ranks, n) for ranks, n in zip(self._ranks, counts, strict=False))
                    yield from self._holdings(
                        ["".join(map("".join, each)) for each in product(*choices)], by_small_cards
                    )
            if named == honours == len(self._honours) == 2 and (1, 0) in rows and (0, 1) in rows:
                one, other = rows[1, 0], rows[0, 1]
                either = {
                    n: [a | b for a, b in zip(one[n], other[n], strict=True)]
                    for n in one.keys() & other.keys()
                }
                yield from self._holdings(list(self._honours), either)

    def _holdings(self, cards: list[str], by_small_cards: dict[int, list[int]]) -> Iterator[_Fact]:
        """Each of `cards` is the high cards of one holding, and all are as many."""
        tops, held = [each.replace("T", "10") for each in cards], len(cards[0])
        yield from self._or_longer(tops, by_small_cards)
        partner_has_more = len(self._honours) > 2 and held == 1 < len(tops) and cards[0] == self._honours[0]
        for fewest, size in product(by_small_cards, range(1, min(3, _MOST_HOLDINGS_LISTED // len(tops)) + 1)):
            smalls = range(fewest, fewest + size)
            if fewest + held and all(small in by_small_cards for small in smalls):
                written = [top + "x" * small for small in smalls for top in tops]
                west, east = (sum(by_small_cards[small][side] for small in smalls) for side in (0, 1))
                cost = 1.3 + 0.1 * (held + fewest) + 0.3 * len(written)
                cost += _SPOT_CARD if re.search("[2-8]", "".join(tops)) else _NINE * ("9" in tops[0])
                cost += _EACH_LATE_X * max(0, smalls[-1] - 2)
                cost += _FEWER_HONOURS * partner_has_more
                # "Kx, Qx, Kxx or Qxx" is better told from the other side.
                cost += _LIST_OF_FOUR * (len(written) > 3 and fewest > 0)
                if not held:
                    yield _Fact(west, east, cost + _SMALL_CARDS + (size > 2), f"has {_small_cards(smalls)}")
                elif held == 1 and not fewest and size == 1:
                    yield _Fact(west, east, cost, f"has {_cards(''.join(cards), 'or')} singleton")
                elif held == 1 and not fewest:
                    bare = _cards("".join(cards), "or").replace("the", "the bare")
                    yield _Fact(west, east, cost, f"has {listed([bare, *written[len(tops) :]], 'or')}")
                else:
                    yield _Fact(west, east, cost, f"has {'exactly ' * (not fewest)}{listed(written, 'or')}")

    def _or_longer(self, tops: list[str], by_small_cards: dict[int, list[int]]) -> Iterator[_Fact]:
        """ "Kx or longer" might be taken for any guarded king, so an honour that it leaves out is named."""
        if not tops[0] or len(tops) > 2 or re.search("[2-9]", tops[0]):
            return
        others = "".join(rank for rank in self._honours if rank not in "".join(tops).replace("10", "T"))
        without = f" without {_cards(others, 'or')}" if others else ""
        for fewest in filter(None, by_small_cards):
            if len(longer := [sides for small, sides in by_small_cards.items() if small >= fewest]) > 2:
                west, east = (sum(sides[side] for sides in longer) for side in (0, 1))
                shortest = " or ".join(top + "x" * fewest for top in tops) + "," * (len(tops) > 1)
                cost = 1.7 + 0.6 * len(tops) + 0.7 * len(others)
                yield _Fact(west, east, cost, f"has {shortest} or longer{without}")


def _small_cards(counts: range) -> str:
    if counts[-1] < len(_SHORT):
        return f"a small {listed((_SHORT[count] for count in counts), 'or')}"
    return f"just {listed((NUMBERS[count] for count in counts), 'or')} small cards"
