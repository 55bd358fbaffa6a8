"""What one side has going for it on a board with contact: counted facts, with the checkers that show them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, HOME, MIDPOINT, ZONE, Prime
from trainer.backgammon.position import BAR, OFF, Board, Side, pips, rearmost
from trainer.backgammon.position_types import PositionType, position_type
from trainer.english import listed
from trainer.explain.cube.wording import Voice, counted, spelt
from trainer.explain.figures import Mark

# How much a lead in the race matters in each kind of game. In the others it decides nothing.
_RACE_MATTERS = {
    PositionType.LATE_CONTACT: 3.0,
    PositionType.HOLDING: 2.0,
    PositionType.ONE_BACK: 1.2,
    PositionType.MIDDLEGAME: 1.0,
    PositionType.LOW_ANCHOR: 0.9,
    PositionType.BLITZ: 0.7,
    PositionType.PRIME: 0.7,
}
_OPEN_GAMES = (PositionType.MIDDLEGAME, PositionType.BLITZ, PositionType.PRIME, PositionType.ONE_BACK)
_HIT_LATE = (PositionType.BACKGAME, PositionType.CONTAINMENT)
_POINT_NAMES = {1: "ace point", 2: "deuce point", BAR_POINT: "bar point"}


class Topic(Enum):
    """A side makes at most one argument on each."""

    RACE = auto()
    BOARD = auto()
    PRIME = auto()
    SLOT = auto()
    ATTACK = auto()
    BLOTS = auto()
    ANCHOR = auto()
    BACK_CHECKERS = auto()
    OTHER_BACK_CHECKERS = auto()
    OTHER_BOARD = auto()
    TIMING = auto()
    OFF = auto()


@dataclass(frozen=True, slots=True)
class Argument:
    topic: Topic
    priority: float
    """Decides only what is said first and what is left out. It is no measure of winning chances."""
    subject: Voice
    predicate: str
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class View:
    """The board as one player sees it."""

    board: Board
    on_roll: bool
    voice: Voice

    @property
    def own(self) -> Side:
        return self.board.roller if self.on_roll else self.board.opponent

    @cached_property
    def other(self) -> View:
        return View(self.board, not self.on_roll, self.voice.other)

    @cached_property
    def kind(self) -> PositionType:
        return position_type(self.board)

    @cached_property
    def home_points(self) -> list[int]:
        return features.points_made(self.own)

    @cached_property
    def prime(self) -> Prime | None:
        return features.prime(self.own, self.other.own)

    @property
    def anchors(self) -> list[int]:
        return features.anchors(self.own)

    @property
    def back(self) -> int:
        return features.checkers_on(self.own, BACK)

    @property
    def zone(self) -> int:
        return features.checkers_on(self.own, ZONE)

    @property
    def blots(self) -> list[int]:
        return features.blots(self.own, self.other.own)

    @property
    def outside_blots(self) -> list[int]:
        """The blots that are not in the other side's home board."""
        return [point for point in self.blots if BAR - point not in HOME]

    def shots(self, blots: Iterable[int]) -> int:
        """The rolls that hit one of the other side's blots, as that side numbers them."""
        return features.hitting_rolls(self.own, self.other.own, {BAR - point for point in blots})

    def point(self, number: int) -> str:
        """A point is named after the player on whose half of the board it lies: "their 5-point"."""
        if number == BAR:
            return "the bar"
        if number == MIDPOINT:
            return f"{self.voice.possessive} midpoint"
        voice, near = (self.voice, number) if number < MIDPOINT else (self.voice.other, BAR - number)
        return f"{voice.possessive} {_POINT_NAMES.get(near, f'{near}-point')}"

    def mark(self, points: Iterable[int], label: str) -> Mark:
        """Of this player's checkers on these points."""
        return Mark(self.on_roll, tuple(point for point in points if self.own[point]), label)

    def stretch(self, points: Iterable[int], label: str) -> Mark:
        return Mark(self.on_roll, tuple(points), label, whole_points=True)

    def says(self, topic: Topic, priority: float, predicate: str, *marks: Mark) -> Argument:
        return Argument(topic, priority, self.voice, predicate, marks)


def arguments_for(view: View) -> list[Argument]:
    """The weightiest first."""
    sources = (
        _race,
        _on_the_bar,
        _board,
        _prime,
        _slots,
        _attack,
        _shots,
        _anchor,
        _escapes,
        _broken_board,
        _timing,
        _borne_off,
    )
    found = [each for source in sources for each in source(view)]
    if not view.on_roll:
        found += _work_left(view.other)
    best: dict[Topic, Argument] = {}
    for argument in sorted(found, key=lambda each: -each.priority):
        best.setdefault(argument.topic, argument)
    return list(best.values())


def clauses(arguments: Sequence[Argument]) -> str:
    """Such as "you lead the race 136 to 157 and have a four-point board, and they have no anchor"."""
    subjects = dict.fromkeys(argument.subject for argument in arguments)
    return ", and ".join(
        f"{subject.pronoun} {_predicates([each.predicate for each in arguments if each.subject == subject])}"
        for subject in subjects
    )


def _predicates(predicates: list[str]) -> str:
    """A verb that they all share is said once."""
    verbs, objects = zip(*(predicate.split(maxsplit=1) for predicate in predicates), strict=True)
    return f"{verbs[0]} {listed(objects)}" if set(verbs) in ({"have"}, {"hold"}) else listed(predicates)


def _race(me: View) -> Iterator[Argument]:
    own, other = pips(me.own), pips(me.other.own)
    matters, share = _RACE_MATTERS.get(me.kind, 0), (other - own) / min(own, other)
    if me.kind in _HIT_LATE and not me.on_roll and not me.own[OFF] and me.back and share > 0:
        yield me.says(Topic.RACE, 4.5, f"lead the race {own} to {other}")
    if not matters or len(me.other.home_points) == len(HOME):
        return
    if share >= 0.04 or (share > 0 and (matters >= 2 or not me.on_roll)):
        priority = matters * min(1.5 + 20 * share, 5) + (not me.on_roll)
        yield me.says(Topic.RACE, priority, f"lead the race {own} to {other}")
    elif not me.on_roll and share >= -0.08:
        behind = f"trail by only {counted(own - other, 'pip')}" if own > other else "are level in the race"
        yield me.says(Topic.RACE, 2.5 * matters, behind)


def _on_the_bar(me: View) -> Iterator[Argument]:
    made, other = len(me.home_points), me.other
    on_bar, waiting = other.own[BAR], other.mark([BAR], "on the bar")
    if on_bar and made == len(HOME):
        closed_out = f"have {counted(on_bar, 'checker')} closed out"
        yield me.says(Topic.BOARD, 12, closed_out, me.stretch(HOME, "closed"), waiting)
    elif on_bar and made + on_bar >= 3:
        where = "are on the bar" if on_bar == 1 else f"have {spelt(on_bar)} on the bar"
        where += f" against {me.voice.possessive} {spelt(made)}-point board"
        priority = 1.5 * made + 2.5 * min(on_bar - 1, 2)
        if me.on_roll and other.back >= 2 and not other.anchors:
            where, priority = f"{where} with no anchor", priority + 2
        yield other.says(
            Topic.BOARD, priority, where, waiting, me.mark(me.home_points, f"{made}-point board")
        )


def _board(me: View) -> Iterator[Argument]:
    """A home board matters only if a checker may yet be hit."""
    made, other = len(me.home_points), me.other
    board, lead = me.mark(me.home_points, f"{made}-point board"), made - len(other.home_points)
    nothing_to_hit = not me.back and other.anchors and not other.blots
    if nothing_to_hit or me.own[OFF] or rearmost(me.own) in HOME or HOME[-1] not in me.home_points:
        return
    strong = "have a closed board" if made == len(HOME) else f"have a {spelt(made)}-point board"
    if me.back and not other.back and made >= 4:
        yield me.says(Topic.BOARD, made, f"{strong} ready for a hit", board)
    elif made >= 4 and (lead > 0 or other.back):
        yield me.says(Topic.BOARD, made - 0.5 + 0.5 * lead, strong, board)
    elif lead >= 1:
        better = f"have {spelt(made)} home points to {other.voice.possessive} {spelt(made - lead)}"
        yield me.says(Topic.BOARD, 1 + 1.2 * lead, better, board)


def _prime(me: View) -> Iterator[Argument]:
    if (prime := me.prime) is None:
        yield from _blockade(me)
        return
    other, length = me.other, len(prime.points)
    behind = range(BAR - prime.points[0] + 1, BAR + 1)
    name = "a full prime" if length == 6 else f"a {spelt(length)}-point prime"
    if prime.is_broken:
        name = "a broken five-point prime"
    priority = 6 if prime.is_broken else {4: 4.5, 5: 8, 6: 11}[length]
    # A checker further forward on an anchor of its own is not held by the prime.
    if any(features.is_advanced(anchor) and anchor not in behind for anchor in other.anchors):
        priority -= 3
    yield me.says(
        Topic.BOARD if prime.points[-1] in HOME else Topic.PRIME,
        priority + 0.5 * min(prime.trapped - 1, 2),
        f"hold {counted(prime.trapped, 'checker')} behind {name}",
        me.stretch(prime.points, "prime"),
        other.mark(behind, "trapped"),
    )


def _blockade(me: View) -> Iterator[Argument]:
    """Four points among the six in front of the other side's last checker, with room to make a prime."""
    other, first = me.other, features.in_contact(me.own, me.other.own).start
    made = features.points_made(me.own, range(max(first, 3), min(max(first, 3) + 6, MIDPOINT)))
    if (
        len(made) >= 4
        and other.back
        and made[-1] not in HOME
        and not any(map(features.is_advanced, other.anchors))
    ):
        yield me.says(Topic.PRIME, 3.6, "have four blocking points", me.mark(made, "blocking"))


def _slots(me: View) -> Iterator[Argument]:
    """A blot that, once covered, makes a long prime or a strong board."""
    if not me.on_roll or not me.other.back:
        return
    for slot in (point for point in me.blots if 2 <= point <= BAR_POINT + 2):
        covered = tuple(count + (point == slot) for point, count in enumerate(me.own))
        wall, made = features.prime(covered, me.other.own), len(features.points_made(covered))
        if wall and len(wall.points) >= 5 and not wall.is_broken and slot in wall.points:
            prize, priority = "a full prime" if len(wall.points) == 6 else "a five-point prime", 6.5
        elif slot in HOME and made >= 4:
            prize, priority = "a closed board" if made == 6 else f"a {spelt(made)}-point board", made
        else:
            continue
        if (rolls := features.covering_rolls(me.own, me.other.own, slot)) >= 15:
            cover = f"have {rolls} rolls to cover {me.point(slot)} for {prize}"
            yield me.says(Topic.SLOT, priority, cover, me.mark([slot], f"{rolls} covers"))


def _attack(me: View) -> Iterator[Argument]:
    other = me.other
    if not me.on_roll or other.anchors or me.own[OFF] or len(me.home_points) >= 5 or me.own[BAR] > 1:
        return
    targets = [point for point in other.blots if BAR - point in HOME and me.shots([point])]
    blitzing = 2 * (me.kind is PositionType.BLITZ)
    if me.zone >= 9 and (targets or other.own[BAR]) and features.buried(me.own) <= 4:
        ready = f"{me.zone} checkers in the zone"
        blots = (
            counted(len(targets), "blot")
            if len(targets) > 1
            else "another blot"
            if other.own[BAR]
            else "a blot"
        )
        attack = f"are attacking {blots} with {ready}" if targets else f"have {ready}"
        marks = me.stretch(ZONE, f"{me.zone} in the zone"), other.mark(targets, "under attack")
        priority = min(me.zone - 6.5, 4.5) + blitzing - 2 * bool(me.prime and not blitzing)
        yield me.says(Topic.ATTACK, priority, attack, *marks)
    if other.back >= 2 and not other.own[BAR] and (me.zone >= 10 or len(me.home_points) >= 3):
        yield other.says(
            Topic.OTHER_BACK_CHECKERS, 3 + blitzing, "have no anchor", other.mark(BACK, "no anchor")
        )


def _shots(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    if not me.on_roll:
        # The other side moves first, so only a blot that it must tidy up under fire counts.
        exposed = [point for point in other.outside_blots if me.shots([point]) >= 11]
        if exposed and (made >= 3 or len(exposed) >= 2):
            which = (
                f"a blot on {other.point(exposed[0])}"
                if len(exposed) == 1
                else f"{spelt(len(exposed))} blots"
            )
            priority = 0.7 * made + 0.6 * min(len(exposed), 3)
            yield other.says(Topic.BLOTS, priority, f"have {which} exposed", other.mark(exposed, "exposed"))
        return
    blots = [point for point in other.outside_blots if me.shots([point])]
    if (shots := me.shots(blots)) >= 6:
        which = (
            f"the blot on {other.point(blots[0])}" if len(blots) == 1 else f"{spelt(len(blots))} loose blots"
        )
        priority = shots / 36 * (4 + 1.6 * made) + 4 * (not other.back and made >= 4)
        yield me.says(
            Topic.BLOTS, priority, f"have {shots} shots at {which}", other.mark(blots, f"{shots} shots")
        )
    # Each further checker that is picked up makes a gammon much likelier.
    if (loose := other.outside_blots) and other.back and (other.own[BAR] or me.prime) and made >= 3:
        lying = f"have {counted(len(loose), 'loose blot')} that could be picked up too"
        priority = 1.5 + 1.2 * min(len(loose), 3)
        yield other.says(Topic.BLOTS, priority, lying, other.mark(loose, "loose"))


def _anchor(me: View) -> Iterator[Argument]:
    if not (anchors := me.anchors):
        return
    inside = [anchor for anchor in anchors if BAR - anchor in HOME]
    if len(inside) >= 2:
        names = listed(f"{BAR - anchor}-" for anchor in reversed(inside))
        held = f"hold {me.voice.other.possessive} {names}points"
        yield me.says(Topic.ANCHOR, 4 if me.on_roll else 8, held, me.mark(inside, "anchors"))
        return
    high = features.is_advanced(anchors[0])
    if me.on_roll:
        priority = 3.0 if high else 0.5
    else:
        priority = (
            7.0 if high else 5.5 if BAR - anchors[0] == 3 or me.kind is PositionType.LOW_ANCHOR else 3.5
        )
    # Everybody starts on the other side's ace point.
    if BAR - anchors[0] == 1 and me.other.zone <= 8:
        priority = 0.5
    yield me.says(
        Topic.ANCHOR, priority, f"hold an anchor on {me.point(anchors[0])}", me.mark(anchors[:1], "anchor")
    )


def _escapes(me: View) -> Iterator[Argument]:
    other = me.other
    if not me.back and other.back and me.kind in _OPEN_GAMES:
        yield me.says(Topic.BACK_CHECKERS, 4, "have no back checkers left to free")
    if me.on_roll and not me.back and other.anchors:
        outside = features.points_to_clear(me.own, other.own)
        if len(outside) == 1 and outside[0] < MIDPOINT and rearmost(me.own) <= outside[0]:
            last = f"have only {me.point(outside[0])} left to clear outside"
            yield me.says(Topic.BACK_CHECKERS, 6, last, me.mark(outside, "to clear"))
        elif rearmost(me.own) in HOME:
            yield me.says(Topic.BACK_CHECKERS, 6, "have every checker home")
    if me.on_roll and other.back >= 3 and not (me.prime and me.prime.trapped >= 3):
        many = f"have {spelt(other.back)} checkers back"
        yield other.says(Topic.OTHER_BACK_CHECKERS, other.back, many, other.mark(BACK, f"{other.back} back"))
    if not me.on_roll and me.back == 1 and not me.own[BAR] and me.kind is not PositionType.MIDDLEGAME:
        straggler, wall = rearmost(me.own), other.prime
        if wall is None:
            lone = me.mark(BACK, "last checker")
            yield me.says(Topic.BACK_CHECKERS, 3.5, "have only one checker to free", lone)
        elif len(wall.points) < 6 and BAR - straggler + 1 == wall.points[0]:
            edge = me.mark([straggler], "at the edge")
            yield me.says(Topic.BACK_CHECKERS, 4.5, "are at the edge of the prime", edge)


def _broken_board(me: View) -> Iterator[Argument]:
    """Checkers that the other side has buried can neither attack nor contain."""
    other, deep = me.other, features.buried(me.other.own)
    if deep >= 5 and len(other.home_points) <= 4 and not other.own[OFF] and rearmost(other.own) not in HOME:
        buried = f"have {spelt(deep)} checkers buried on the ace and deuce points"
        if not all(other.own[1:3]):
            buried = f"have {spelt(deep)} checkers buried on the {_POINT_NAMES[1 if other.own[1] else 2]}"
        yield other.says(Topic.OTHER_BOARD, min(0.8 * deep, 7), buried, other.mark((1, 2), "buried"))


def _timing(me: View) -> Iterator[Argument]:
    """Whoever is stuck behind the other side breaks a board or a prime when the spare moves run out."""
    other = me.other
    waiting_games = (PositionType.BACKGAME, PositionType.LOW_ANCHOR, PositionType.PRIME_AGAINST_PRIME)
    if me.kind not in waiting_games:
        return
    outside = range(BAR_POINT, BACK.start)
    if me.kind is not PositionType.PRIME_AGAINST_PRIME and pips(me.own) > pips(other.own):
        if (spare := features.spare_pips(me.own)) >= 30 and features.buried(me.own) <= 2:
            time = f"have {spare} pips to play outside before {me.voice.possessive} board breaks"
            yield me.says(Topic.TIMING, 4.5, time, me.mark(outside, "spare moves"))
    elif other.anchors and not other.own[BAR] and (spare := features.spare_pips(other.own)) <= 10:
        left = f"only {counted(spare, 'pip')}" if spare else "nothing"
        short = f"have {left} to play outside before {other.voice.possessive} board starts to break"
        if (
            len(other.home_points) >= 3
            and features.buried(other.own) <= 4
            and other.back <= 2 * len(other.anchors)
        ):
            yield other.says(Topic.TIMING, 4.5, short, other.mark(outside, "spare moves"))


def _borne_off(me: View) -> Iterator[Argument]:
    if off := me.own[OFF]:
        # Five off is where a close-out stops being a pass.
        priority = 9 if off >= 5 else 5
        yield me.says(
            Topic.OFF, priority, f"have {counted(off, 'checker')} off", me.mark([OFF], f"{off} off")
        )


def _work_left(doubler: View) -> Iterator[Argument]:
    """What the doubler has still to do is the taker's hope."""
    taker, made = doubler.other, len(doubler.home_points)
    if doubler.back and not (taker.prime and taker.prime.trapped == doubler.back):
        blockade = len(features.points_made(taker.own, range(2, 10)))
        stuck = f"still have {counted(doubler.back, 'back checker')} to free"
        priority = 1.5 + 0.5 * blockade + 0.3 * min(doubler.back, 3)
        has_begun = doubler.zone >= 10 or len(doubler.home_points) >= 3
        if (
            has_begun
            and doubler.kind is not PositionType.HOLDING
            and not taker.own[OFF]
            and not doubler.own[BAR]
        ):
            yield doubler.says(Topic.OTHER_BACK_CHECKERS, priority, stuck, doubler.mark(BACK, "still back"))
    if not doubler.back and (taker.anchors or doubler.kind is PositionType.LATE_CONTACT):
        yield from _clearing(doubler)
    if taker.back and not taker.anchors and not doubler.own[OFF] and (made >= 3 or doubler.zone >= 9):
        yield from _closing(doubler)
    if doubler.kind is PositionType.CONTACT_BEAROFF and rearmost(doubler.own) in HOME:
        yield doubler.says(Topic.BLOTS, 3, "may still leave a shot while bearing off")


def _clearing(doubler: View) -> Iterator[Argument]:
    taker = doubler.other
    points = features.points_to_clear(doubler.own, taker.own)
    if rearmost(doubler.own) in HOME:
        points = features.points_made(doubler.own, features.in_contact(doubler.own, taker.own))
        task = f"must still clear {counted(len(points), 'point')} in front of the anchor"
    elif len(points) == 1:
        task = f"must still clear {doubler.point(points[0])}"
    else:
        task = f"must still clear {spelt(len(points))} outside points"
    if points:
        yield doubler.says(Topic.TIMING, 3 + min(len(points), 3), task, doubler.mark(points, "to clear"))


def _closing(doubler: View) -> Iterator[Argument]:
    taker, made = doubler.other, len(doubler.home_points)
    # A point that the taker's last checker has passed no longer needs closing.
    unmade = [point for point in HOME if doubler.own[point] < 2 and point >= BAR - rearmost(taker.own)]
    slots, open_points = [point for point in unmade if doubler.own[point]], doubler.stretch(unmade, "open")
    if made == 5 and slots:
        yield doubler.says(
            Topic.OTHER_BOARD,
            5,
            f"must still cover {doubler.point(slots[0])}",
            doubler.mark(slots, "uncovered"),
        )
    elif made <= 2:
        few = f"hold only {counted(made, 'home point')}"
        yield doubler.says(
            Topic.OTHER_BOARD, 4.5, few, doubler.mark(doubler.home_points, f"{made}-point board")
        )
    elif len(unmade) == 1:
        yield doubler.says(
            Topic.OTHER_BOARD, 3.2, f"must still close {doubler.point(unmade[0])}", open_points
        )
    elif unmade and taker.back >= 2:
        yield taker.says(
            Topic.OTHER_BOARD, 3.2, f"have {spelt(len(unmade))} open points to anchor on", open_points
        )
    elif unmade:
        yield doubler.says(
            Topic.OTHER_BOARD, 3, f"have {spelt(len(unmade))} home points still to close", open_points
        )
    if doubler.zone <= 9 and taker.own[BAR] and made <= 4:
        few, zone = (
            f"have only {doubler.zone} checkers in the zone",
            doubler.stretch(ZONE, f"{doubler.zone} in the zone"),
        )
        yield doubler.says(Topic.ATTACK, min(12.5 - doubler.zone, 5), few, zone)
