"""What the next roll decides: the rolls sorted by what their best plays do, and the wins after each kind.

A deed is named only if the look-ahead finds that it is what separates the good rolls from the bad.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.checker_play import ROLLS, ways
from trainer.backgammon.features import BACK, HOME, MIDPOINT
from trainer.backgammon.market import Market, RollOutcome
from trainer.backgammon.outlook import Reply
from trainer.backgammon.position import BAR, Side, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import count_of
from trainer.explain.cube.board.view import View
from trainer.explain.cube.wording import spelt

# The share of the variance between rolls that a deed must explain, and what a vaguer name costs of it.
_TELLING = 0.24
_VAGUE, _EITHER = 0.03, 0.1
# In winning chance, between the rolls that do a deed and the rest.
_WORTH_NAMING = 0.04
_A_GAIN = 0.05
"""In equity."""
REAL_THREAT = 9
"""In rolls of 36. Fewer good rolls are jokers, which a player cannot count on."""
_EVERY = frozenset(range(len(ROLLS)))
# A few jokers explain much of the variance, but are not the threat where many other rolls are good too.
_JOKERS, _ONLY_JOKERS = 5, 0.25
_COMING_HOME = (
    PositionType.HOLDING,
    PositionType.LOW_ANCHOR,
    PositionType.BACKGAME,
    PositionType.LATE_CONTACT,
    PositionType.CONTACT_BEAROFF,
)
_ORDINALS = {3: "third", 4: "fourth", 5: "fifth"}


class Kind(Enum):
    HIT = auto()
    ATTACK = auto()
    POINT = auto()
    ESCAPE = auto()
    ENTER = auto()
    CLEAR = auto()
    DANCE = auto()
    BLOT = auto()
    BREAK = auto()


HITS = (Kind.HIT, Kind.ATTACK)
_BAD = (Kind.DANCE, Kind.BLOT, Kind.BREAK)


class Deed(NamedTuple):
    kind: Kind
    words: str
    """What the rolls do: "cover your 5-point"."""
    is_vague: bool = False
    could: int = 0
    """The rolls of 36 that could do it, where a player would count them."""


@dataclass(frozen=True, slots=True)
class Group:
    deeds: tuple[Deed, ...]
    """Each roll does one of them."""
    rolls: frozenset[int]
    """Places in ROLLS."""
    win: float

    @property
    def count(self) -> int:
        return _count(self.rolls)

    @property
    def words(self) -> str:
        return " or ".join(deed.words for deed in self.deeds)

    def dice(self, are_the_best: bool = False) -> str:
        """Such as "any 6" or "17 rolls"; "17 good rolls" where others could do it too, but should not."""
        for die in HOME:
            if self.rolls == {place for place, dice in enumerate(ROLLS) if die in dice}:
                return f"any {die}"
        return count_of(
            self.count, "double" if self.count == len(self.rolls) else "good roll" if are_the_best else "roll"
        )

    @property
    def is_common(self) -> bool:
        """Against an anchor, even the few doubles that clear a point are the whole plan."""
        return self.count >= _JOKERS or (self.count > 2 and self.does(Kind.CLEAR, Kind.BLOT))

    def share_losing(self, market: Market) -> float:
        """Of the exchanges that start with one of these rolls, those that lose the market."""
        return sum(ways(ROLLS[place]) * market.rolls[place].losers for place in self.rolls) / (
            36 * self.count
        )

    def does(self, *kinds: Kind) -> bool:
        return any(deed.kind in kinds for deed in self.deeds)


@dataclass(frozen=True, slots=True)
class NextRoll:
    good: Group | None
    bad: Group | None
    wins: Sequence[float]
    """After each of ROLLS."""
    played: Mapping[Kind, int]
    """In how many rolls of 36 the best play does each kind of deed."""
    hitting_pays: bool
    """Whether the rolls that hit outside the board are the better ones."""
    outside_hits: Group | None
    """Those rolls, if there are any."""

    def win_without(self, *groups: Group) -> float:
        return _mean(self.wins, _EVERY.difference(*(group.rolls for group in groups)))

    @property
    def threat(self) -> Group | None:
        """The good rolls, if there are enough to count on."""
        return self.good if self.good and self.good.count >= REAL_THREAT else None

    @property
    def attacks(self) -> bool:
        """Whether the best plays hit in the board often enough to count on."""
        return self.played[Kind.ATTACK] >= REAL_THREAT

    @property
    def hits(self) -> int:
        return self.played[Kind.HIT] + self.played[Kind.ATTACK]

    @property
    def swing(self) -> float:
        """In winning chance, between the good rolls and all the others."""
        return self.good.win - self.win_without(self.good) if self.good else 0


def next_roll(roller: View, market: Market) -> NextRoll | None:
    if market.outlook is None or not roller.board.has_contact:
        return None
    wins, worths = market.outlook.wins, [roll.double_take for roll in market.rolls]
    doing: dict[Deed, set[int]] = defaultdict(set)
    for place, roll in enumerate(market.rolls):
        for deed in _deeds(roller, roll):
            doing[deed].add(place)
    hitting = set().union(*(rolls for deed, rolls in doing.items() if deed.kind in HITS))
    # Rolls that mostly hit are good for the hit, whatever else they do.
    helpful = [
        deed
        for deed, rolls in doing.items()
        if deed.kind in HITS or (deed.kind not in _BAD and 2 * _count(rolls & hitting) <= _count(rolls))
    ]
    # Where far more rolls could clear a point, it is not the clearing that makes these good.
    helpful = [
        deed for deed in helpful if deed.kind is not Kind.CLEAR or deed.could < 2 * _count(doing[deed])
    ]
    helpful.sort(key=lambda deed: deed.kind not in HITS)
    pairs = [
        (a, b)
        for a, b in combinations(helpful, 2)
        if _go_together(a, b) and _is_a_plan(doing[a] - doing[b]) and _is_a_plan(doing[b] - doing[a])
    ]
    fewest = min(_JOKERS, market.losers / 36 / 2)
    good = _most_telling([*((deed,) for deed in helpful), *pairs], doing, _EVERY, worths, wins, fewest)
    rest = _EVERY - good.rolls if good else _EVERY
    harmful = [(deed,) for deed in doing if deed.kind in _BAD]
    bad = _most_telling(harmful, doing, rest, [-worth for worth in worths], wins, 2)
    if bad and good and bad.does(Kind.DANCE) and doing[bad.deeds[0]] - rest:
        bad = None
    # Rolls that hit may leave a shot too, and then these are not all the rolls that do.
    if bad and bad.does(Kind.BLOT) and hitting and (turn := market.outlook.replies.get(Reply.HITS)):
        bad = bad if turn.exchanges <= 18 * bad.count else None
    played = {
        kind: _count(frozenset().union(*(rolls for deed, rolls in doing.items() if deed.kind is kind)))
        for kind in Kind
    }
    outside = frozenset().union(*(rolls for deed, rolls in doing.items() if deed.kind is Kind.HIT))
    others = _EVERY - outside - (good.rolls if good and not good.does(Kind.CLEAR) else frozenset())
    pays = bool(outside) and (
        _count(others) < _JOKERS or _mean(worths, outside) > _mean(worths, others) + _A_GAIN
    )
    return NextRoll(
        good, bad, wins, played, pays, Group((), outside, _mean(wins, outside)) if outside else None
    )


def _is_a_plan(rolls: set[int]) -> bool:
    """More than a few rolls, and not only doubles."""
    return _count(rolls) >= max(_JOKERS, len(rolls) + 1)


def _go_together(first: Deed, second: Deed) -> bool:
    kinds = {first.kind, second.kind}
    return (
        len(kinds) == 2
        and kinds.isdisjoint((Kind.ENTER, Kind.CLEAR))
        and not first.is_vague
        and not second.is_vague
    )


def _most_telling(
    names: Sequence[tuple[Deed, ...]],
    doing: Mapping[Deed, set[int]],
    among: frozenset[int],
    worths: Sequence[float],
    wins: Sequence[float],
    fewest: float,
) -> Group | None:
    mean = _mean(worths, among)
    variance = sum(ways(ROLLS[place]) * (worths[place] - mean) ** 2 for place in among)
    best, group = _TELLING, None
    for deeds in names:
        rolls = among & set().union(*(doing[deed] for deed in deeds))
        if not rolls or rolls == among or not variance:
            continue
        gap = _mean(worths, rolls) - _mean(worths, among - rolls)
        explained = gap**2 * _count(rolls) * _count(among - rolls) / _count(among) / variance
        explained -= _VAGUE * sum(deed.is_vague for deed in deeds) + _EITHER * (len(deeds) - 1)
        explained -= _ONLY_JOKERS * (_count(rolls) < fewest)
        win = _mean(wins, rolls)
        if gap > 0 and explained > best and abs(win - _mean(wins, among - rolls)) >= _WORTH_NAMING:
            best, group = explained, Group(deeds, rolls, win)
    return group


def _count(rolls: Iterable[int]) -> int:
    return sum(ways(ROLLS[place]) for place in rolls)


def _mean(values: Sequence[float], rolls: frozenset[int]) -> float:
    return sum(ways(ROLLS[place]) * values[place] for place in rolls) / _count(rolls)


def _deeds(me: View, roll: RollOutcome) -> Iterator[Deed]:
    after, other = roll.play.sides_after(me.board)
    hits = [move.target for move in roll.play.moves if move.hits]
    if rearmost(me.own) not in HOME or not features.blots(after, other):
        yield from _hits(me, hits, after)
    yield from _points(me, after, other)
    yield from _back_checkers(me, after, other)
    yield from _coming_home(me, after, other)
    if me.own[BAR]:
        everything = "enter" if me.own[BAR] == 1 else "enter both" if me.own[BAR] == 2 else "enter them all"
        if not after[BAR]:
            yield Deed(Kind.ENTER, everything)
        elif after[BAR] == me.own[BAR]:
            yield Deed(Kind.DANCE, "stay on the bar")


def _hits(me: View, hits: list[int], after: Side) -> Iterator[Deed]:
    for point in hits:
        if point not in HOME:
            is_second = me.other.back == 1 and BAR - point not in BACK
            yield Deed(Kind.HIT, f"hit on {me.other.point(BAR - point)}", could=me.shots([BAR - point]))
            yield Deed(
                Kind.HIT, "send a second checker back" if is_second else "hit a loose blot", is_vague=True
            )
            continue
        # The first of two names for the same rolls is the one that is used.
        if after[point] >= 2:
            yield Deed(Kind.ATTACK, f"point on the blot on {me.point(point)}")
            yield Deed(Kind.ATTACK, "point on a blot", is_vague=True)
        yield Deed(Kind.ATTACK, f"hit on {me.point(point)}", could=me.shots([BAR - point]))
    if hits:
        yield Deed(Kind.ATTACK if max(hits) in HOME else Kind.HIT, "hit", is_vague=True)
    if len(hits) >= 2:
        yield Deed(Kind.ATTACK, "hit two checkers")


def _points(me: View, after: Side, other: Side) -> Iterator[Deed]:
    whose, contact = me.voice.possessive, features.in_contact(after, other)
    home = len(features.points_made(after))
    wall, was = features.prime(after, other), me.prime
    if made := [point for point in range(1, 10) if me.own[point] < 2 <= after[point] and point in contact]:
        for point in made:
            making = f"{'cover' if me.own[point] else 'make'} {me.point(point)}"
            is_longer = wall and (not was or was.is_broken or len(wall.points) > len(was.points))
            if wall and is_longer and not wall.is_broken and set(made) & set(wall.points) == {point}:
                length = "full" if wall.is_full else f"{spelt(len(wall.points))}-point"
                yield Deed(Kind.POINT, f"{making} for a {length} prime")
            yield Deed(Kind.POINT, making)
        if home > len(me.home_points) > 1 and (max(made) > 2 or home >= len(HOME) - 1):
            more = len(me.home_points) + 1
            name = f"make a {_ORDINALS[more]} home point" if more < len(HOME) else f"close {whose} board"
            yield Deed(Kind.POINT, name, is_vague=True)
    # With moves to spare giving up a point is a choice, as it is beside an escape or for a better board.
    is_forced = features.checkers_on(after, BACK) >= me.back > 0 and home <= len(me.home_points)
    # A hit turns a prime of home points into a board, and breaks nothing.
    loses_a_point = was and min(after[point] for point in was.points) < 2
    if is_forced and me.spare_moves <= 3 * features.ROLL:
        if home < len(me.home_points):
            yield Deed(Kind.BREAK, f"break {whose} board")
        elif was and loses_a_point and (not wall or len(wall.points) < len(was.points)):
            yield Deed(Kind.BREAK, f"break {whose} prime")


def _back_checkers(me: View, after: Side, other: Side) -> Iterator[Deed]:
    whose, back = me.voice.possessive, features.checkers_on(after, BACK)
    # From the bar point it is out already, and has only to get past.
    if me.back == 1 and rearmost(me.own) == BACK.start:
        if features.is_past(after, other):
            yield Deed(Kind.ESCAPE, f"get {whose} last checker past")
        return
    # Where nothing blocks it, running a checker is no escape.
    if back < me.back and (len(me.other.blocks) >= 3 or me.back == 1):
        which = f"{whose} back checker" if me.back == 1 else "a back checker"
        yield Deed(Kind.ESCAPE, f"run {which} out")
        if not back and me.back == 2:
            yield Deed(Kind.ESCAPE, "run both back checkers out")
    if me.back == 1 and not me.own[BAR] and rearmost(after) < rearmost(me.own):
        yield Deed(Kind.ESCAPE, f"get {whose} back checker moving", is_vague=True)
    held = features.anchors(after)
    if any(map(features.is_advanced, held)) and not me.has_high_anchor:
        yield Deed(Kind.ESCAPE, "make a high anchor")
    elif held and not me.anchors:
        yield Deed(Kind.ESCAPE, "anchor")


def _coming_home(me: View, after: Side, other: Side) -> Iterator[Deed]:
    if me.back or me.kind not in _COMING_HOME:
        return
    contact, last = features.in_contact(me.own, me.other.own), rearmost(me.own)
    if me.kind is PositionType.LATE_CONTACT and me.distance_to_pass <= 2 and me.own[last] == 2:
        # Nearly every roll gets past, so those that do it at once are just the big ones.
        return
    is_exposed = any(features.blots(after, other))
    shots = features.hitting_rolls(other, after, [BAR - point for point in features.blots(after, other)])
    if features.is_past(after, other):
        # In a race where that takes a big double, it is the pips that do the good.
        if me.kind is not PositionType.LATE_CONTACT or features.checkers_on(me.own, contact) <= 2:
            yield Deed(Kind.CLEAR, "get past safely")
    elif not after[last] and not is_exposed:
        safe = f"get the checker on {me.point(last)} to safety"
        spots = [last - die for die in features.free_dice(me.own, me.other.own) if die < last]
        landings = sum(me.own[spot] > 0 or spot not in contact for spot in spots)
        words = f"clear {me.point(last)}" if me.own[last] > 1 else safe
        yield Deed(Kind.CLEAR, words, could=landings**2 * (me.own[last] == 2))
    if not is_exposed and me.blots and last <= MIDPOINT + 4:
        yield Deed(Kind.CLEAR, "play safely", is_vague=True)
    # A loose hit is an attack until it is too late to close the board.
    if shots >= features.DIRECT_SHOT and (other[BAR] == me.other.own[BAR] or last in HOME):
        yield Deed(Kind.BLOT, "leave a direct shot")
