"""A set of layouts as at most three classes and a rare remainder."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from trainer.bridge.suits.cards import card_of
from trainer.bridge.suits.classes.vocabulary import LayoutClass, vocabulary
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.lines.steps import is_honour
from trainer.english import listed, percent

ANY_LAYOUT = -1
RARE_CASES = "rare cases"
_ANY_WAY = "the cards lie any way"

_MOST_CLASSES = 3
_MOST_TRIES = 600
"""A verdict must not wait, and a set that needs a longer search has no plain description."""
_MOST_RARE = Fraction(2, 100)
_NEGLIGIBLE = 0.0005
_MOST_RARE_SHARE = Fraction(1, 4)
_LEAST_TO_SAY_FAILS = Fraction(3, 5)
_NEARLY_SURE = Fraction(22, 25)

# Costs are in the vocabulary's units, where "West has the king" costs about 1.
_EACH_CLASS = 0.8
_OVERLAP = 1.5
_REMAINDER = 1.5
_EACH_POINT_OF_REMAINDER = 1.0
_SAYING_FAILS = 0.7
_NO_CARD_NAMED = 2.0
_TOO_WIDE = 1.0
_FAVOUR = 1.1
_PLAIN_CLASS = 3.5
_PLAIN_COVER = 9.5
_WORTH_ROUGHNESS = 1.6
_A_FREAK = 4
"""The difference between the defenders' lengths, as in a 5-1 break."""
_MOST_FREAKS, _MOST_OTHERS = 0.12, 0.03
"""As shares of the set."""
_LEAST_MAIN_SHARE = Fraction(2, 3)
_LONGEST = 11.0
"""Beyond this the table of layouts is easier to read."""


class Part(NamedTuple):
    words: str
    chance: float
    """Leaving out the layouts of the parts before it."""
    overlaps: bool = False


@dataclass(frozen=True, slots=True)
class When:
    parts: tuple[Part, ...]
    """The likeliest first. The last may be `RARE_CASES`."""
    fails: bool = False
    """Whether the parts are where a line fails rather than where it works."""
    is_plain: bool = True
    """Whether a book might put it so."""
    share: float = 1.0
    """Of the set, where the parts are only its chief ones."""
    is_rough: bool = False
    """Whether the one part differs from the set by a few layouts, nearly all of them freak breaks."""

    def clause(self, with_chances: bool = True) -> str:
        """Such as "mainly when West has the king (50%)"."""
        first, *rest = self.parts
        parts = [first, *(part for part in rest if part.chance >= _NEGLIGIBLE)]
        named = [part for part in parts if part.words != RARE_CASES]
        if self.is_rough:
            return f"when {first.words}" + f" (about {percent(first.chance, 0)})" * with_chances
        return "mainly " * (self.share < 1 or named != parts) + _listed(named, with_chances)

    @property
    def is_whole(self) -> bool:
        return self.share == 1 and self.parts[-1].words != RARE_CASES

    def sentence(self) -> str:
        if self.parts[0].words == _ANY_WAY:
            return "It works however the cards lie."
        return f"It {'fails only' if self.fails else 'works'} {_listed(self.parts, True)}."

    def to_json(self) -> dict[str, Any]:
        classes = [
            {"words": part.words, "chance": part.chance, "overlaps": part.overlaps} for part in self.parts
        ]
        return {"outcome": "fails" if self.fails else "makes", "classes": classes}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> When:
        parts = (Part(each["words"], each["chance"], each["overlaps"]) for each in stored["classes"])
        return cls(tuple(parts), stored["outcome"] == "fails")


def _listed(parts: Sequence[Part], with_chances: bool) -> str:
    """Two holdings of one defender share a clause: "when West has Ax (10%) or AJx (10%)"."""
    clauses: list[list[str]] = []
    for words, chance, overlaps in parts:
        figure = f" ({'a further ' * overlaps}{_short(chance)})" * with_chances
        who, _, holding = words.partition(" has ")
        both = f"{clauses[-1][-1]} {holding}" if clauses and clauses[-1][0].startswith(f"when {who} ") else ""
        if both and not re.search(r",|suit| or (?!longer|doubleton).* or (?!longer)", both):
            clauses[-1].append(holding + figure)
        else:
            clauses.append([f"{'in' if words == RARE_CASES else 'when'} {words}{figure}"])
    *first, last = (listed(clause, "or") for clause in clauses)
    return f"{', '.join(first)}{',' * (len(parts) > 2)} or {last}" if first else last


def _short(chance: float) -> str:
    return percent(chance).replace(".0%", "%")


def when_it_works(layouts: Layouts, results: Results, target: int) -> When | None:
    """None where there is no short form."""
    works, everywhere = (bits >> (target - 1) * layouts.count for bits in (results, layouts.trick(target)))
    works &= everywhere
    if works == everywhere:
        return When((Part(_ANY_WAY, 1.0),))
    sides = [(works, False)]
    if layouts.value(works) >= _LEAST_TO_SAY_FAILS:
        sides.append((everywhere ^ works, True))
    saying_fails = _SAYING_FAILS * (-1 if layouts.value(works) >= _NEARLY_SURE else 1)
    found = [
        (cover.cost + saying_fails * fails, fails, cover)
        for members, fails in sides
        if (cover := _Cover(layouts, members)).classes
    ]
    if not found:
        return None
    _, fails, cover = min(found, key=lambda each: each[:2])
    return When(cover.parts(), fails, cover.is_plain)


def when_it_gains(
    layouts: Layouts, results: Results, other: Results, among: int = ANY_LAYOUT, about: str = ""
) -> When | None:
    """Where one line does better than another. Its chief cases, unless all can be told plainly in two.

    `among` holds the layouts that the cards seen still allow. The words need be true only of those.
    `about` names a defender whose holding is to be told for choice.
    """
    gained = layouts_gained(layouts, results, other) & among
    cover = _Cover(layouts, gained, among)
    # One class that is true of either defender is not told as two.
    if about and not (len(cover.classes) == 1 and cover.classes[0].words.startswith("the ")):
        cover = _Cover(layouts, gained, among, about)
    whole = When(cover.parts()) if cover.is_plain and len(cover.classes) < _MOST_CLASSES else None
    is_exact = whole and (not gained or whole.is_whole)
    if among == ANY_LAYOUT and (
        rough := cover.but_for_freaks(cover.cost - _WORTH_ROUGHNESS if is_exact else _LONGEST)
    ):
        return rough
    if is_exact:
        return whole
    return cover.chief() or whole


def layouts_gained(layouts: Layouts, results: Results, other: Results) -> int:
    gained = results & ~other
    return sum(1 << layout for layout in layouts.all_possible() if layouts.tricks(gained, layout))


def _narrowed(phrases: list[LayoutClass], among: int) -> list[LayoutClass]:
    """A phrase that names no card is then dearer: "the suit breaks 3-1" would seem to mean every 3-1.

    So is one that is true of layouts ruled out: "a doubleton king", where only KJ is possible.
    """
    return sorted(
        LayoutClass(
            cost
            + _NO_CARD_NAMED * (not re.search("has the|[AKQJ]|10|(ton|ed) (ace|king|queen|jack|ten)", words))
            + _TOO_WIDE * bool(members & ~among) * (1 + ("breaks" in words)),
            members & among,
            words,
        )
        for cost, members, words in phrases
        if members & among
    )


def _favouring(phrases: list[LayoutClass], defender: str) -> list[LayoutClass]:
    """A bare honour stays as easy to say as the rest of the suit in his hand."""
    favoured = re.compile(f"{defender} has |.* a singleton (?!or)").match
    return sorted(each._replace(cost=each.cost - _FAVOUR * bool(favoured(each.words))) for each in phrases)


class _Cover:
    """The cheapest few classes that make up a set of layouts."""

    def __init__(self, layouts: Layouts, members: int, among: int = ANY_LAYOUT, about: str = "") -> None:
        self._layouts = layouts
        self._members = members
        self._among = among
        self._about = about
        phrases = vocabulary(layouts, self._groups_that_matter()) if members else []
        phrases = phrases if among == ANY_LAYOUT else _narrowed(phrases, among)
        self._vocabulary = _favouring(phrases, about) if about else phrases
        self._likeliest = sorted(
            (layout for layout in layouts.all_possible() if members >> layout & 1),
            key=lambda layout: -layouts.weights[layout],
        )
        self._options = self._classes_within()
        self._containing: dict[int, list[LayoutClass]] = {}
        self._most_rare = min(_MOST_RARE * layouts.total, _MOST_RARE_SHARE * layouts.weight(members))
        self.cost = _LONGEST
        self.classes: tuple[LayoutClass, ...] = ()
        self._tries_left = _MOST_TRIES
        for most in range(1, _MOST_CLASSES + 1):
            self._extend((), 0, 0.0, 0, most)

    def parts(self) -> tuple[Part, ...]:
        value = self._layouts.value
        parts, said = [], 0
        for _, members, words in sorted(self.classes, key=lambda each: -value(each.layouts)):
            parts.append(
                Part(self._in_full(words, members), float(value(members & ~said)), bool(members & said))
            )
            said |= members
        if said != self._members:
            parts.append(Part(RARE_CASES, float(value(self._members ^ said))))
        return tuple(parts)

    @property
    def is_plain(self) -> bool:
        if len(self.classes) == _MOST_CLASSES and any(part.overlaps for part in self.parts()):
            return False
        return self.cost <= _PLAIN_COVER and all(each.cost <= _PLAIN_CLASS for each in self.classes)

    def chief(self) -> When | None:
        """The likeliest plain class within the set, and another if that is needed to make most of it."""
        value, whole = self._layouts.value, self._layouts.value(self._members)
        parts, said = [], 0
        # "Mainly" stays true of a class that takes in a few layouts too many, but not if it names them.
        nearly_within = [
            each._replace(layouts=each.layouts & self._members)
            for each in takewhile(lambda each: each.cost <= _PLAIN_CLASS, self._vocabulary)
            if value(each.layouts & ~self._members)
            <= _MOST_FREAKS * value(each.layouts) * ("singleton" not in each.words)
        ]
        for _ in range(2):
            plain = [each for each in nearly_within if not each.layouts & said]
            if plain and value(said) < _LEAST_MAIN_SHARE * whole:
                _, members, words = max(plain, key=lambda each: value(each.layouts) / (each.cost + 3))
                parts.append(Part(self._in_full(words, members), float(value(members))))
                said |= members
        is_most = parts and value(said) >= _LEAST_MAIN_SHARE * whole
        return When(tuple(parts), share=float(value(said) / whole)) if is_most else None

    def but_for_freaks(self, most_cost: float) -> When | None:
        """One plain class that is all but the set."""
        for cost, named, words in self._vocabulary:
            if cost > min(most_cost - _EACH_CLASS, _PLAIN_CLASS):
                break
            # A player knows the chance of a break by heart, so that figure must not be rough.
            is_a_break = words.startswith("the suit breaks")
            if named != self._members and not is_a_break and self._is_slight(named ^ self._members):
                return When((Part(words, float(self._layouts.value(self._members))),), is_rough=True)
        return None

    def _is_slight(self, exceptions: int) -> bool:
        """Whether a book would pass over them: a few freak breaks, and hardly anything else."""
        weigh = self._layouts.weight
        whole = weigh(self._members)
        return (
            weigh(exceptions) <= _MOST_FREAKS * whole
            and weigh(exceptions & self._usual) <= _MOST_OTHERS * whole
        )

    @cached_property
    def _usual(self) -> int:
        hands = {each: self._layouts.hands(each) for each in self._layouts.all_possible()}
        return sum(1 << each for each, (west, east) in hands.items() if abs(len(west) - len(east)) < _A_FREAK)

    def _in_full(self, words: str, members: int) -> str:
        """ "East has Kx" may only be a way of saying that West has the jack."""
        layouts, about = self._layouts, self._about
        if not about or words.startswith(about) or not re.fullmatch("(West|East) has .*x", words):
            return words
        honours = "".join(group.ranks for group in layouts.groups if is_honour(layouts, group.card))
        hands = (
            layouts.hands(each)[about == "East"] for each in layouts.all_possible() if members >> each & 1
        )
        held, *others = {"".join(rank for rank in hand if rank in honours) for hand in hands}
        if others or not 0 < len(held) < 3 or layouts.group_of(card_of(held[0])).ranks != held:
            return words
        return f"{words}, leaving {about} the {listed(map(rank_name, held))}"

    def _classes_within(self) -> list[LayoutClass]:
        """Leaving out any that a much cheaper one contains, and an exception that need not be made."""
        within: list[LayoutClass] = []
        for each in self._vocabulary:
            margin = 0 if "does not have" in each.words else _OVERLAP
            if not each.layouts & ~self._members and not any(
                other.cost < each.cost - margin and not each.layouts & ~other.layouts for other in within
            ):
                within.append(each)
        return within

    def _groups_that_matter(self) -> int:
        """Below so many of the highest groups, only the number of cards counts."""
        layouts = self._layouts
        possible = (layout for layout in layouts.all_possible() if self._among >> layout & 1)
        hands = [(layouts.west_holds(layout), self._members >> layout & 1) for layout in possible]
        # Among few layouts a length may tell all, and a player would still name the honour.
        for named in range(self._among != ANY_LAYOUT, len(layouts.groups)):
            seen: dict[tuple[int, ...], int] = {}
            if all(seen.setdefault((*held[:named], sum(held)), inside) == inside for held, inside in hands):
                return named
        return len(layouts.groups)

    def _extend(self, chosen: tuple[LayoutClass, ...], said: int, cost: float, rare: int, room: int) -> None:
        """`rare` holds the layouts given up to the remainder so far."""
        weigh = self._layouts.weight
        left = self._members & ~said
        if not left or weigh(left) < self._most_rare:
            points = 100 * weigh(left) / self._layouts.total
            total = cost + (left and _REMAINDER + _EACH_POINT_OF_REMAINDER * points)
            if total < self.cost:
                self.cost, self.classes = total, chosen
        self._tries_left -= 1
        if not room or self._tries_left < 0:
            return
        for layout in self._likeliest:
            if not (left & ~rare) >> layout & 1:
                continue
            for each in self._classes_with(layout):
                more = cost + each.cost + _EACH_CLASS
                if more >= self.cost:
                    break
                if not each.layouts & rare:
                    # A class that is mostly told already would name holdings that add nothing.
                    twice = weigh(each.layouts & said)
                    more += _OVERLAP * (bool(twice) + (2 * twice > weigh(each.layouts)))
                    self._extend((*chosen, each), said | each.layouts, more, rare, room - 1)
            rare |= 1 << layout
            if weigh(rare) >= self._most_rare:
                break

    def _classes_with(self, layout: int) -> list[LayoutClass]:
        if layout not in self._containing:
            self._containing[layout] = [each for each in self._options if each.layouts >> layout & 1]
        return self._containing[layout]
