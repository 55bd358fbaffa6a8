"""The board as one player sees it, and a clause about it: a counted fact and its checkers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, DIRECT_SHOT, HOME, MIDPOINT, ZONE, Prime
from trainer.backgammon.position import BAR, OFF, Board, Side, pips, rearmost
from trainer.backgammon.position_types import PositionType, position_type
from trainer.english import listed
from trainer.explain.cube.wording import Voice
from trainer.explain.figures import Mark

POINT_NAMES = {1: "ace point", 2: "deuce point", BAR_POINT: "bar point"}


@dataclass(frozen=True, slots=True)
class Clause:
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

    @property
    def good_points(self) -> int:
        """Those from the 9-point to the 3-point, which make a prime."""
        return len(features.points_made(self.own, range(3, 10)))

    @cached_property
    def prime(self) -> Prime | None:
        return features.prime(self.own, self.other.own)

    @property
    def has_a_long_prime(self) -> bool:
        """Five points or more, in a row or not."""
        return self.prime is not None and len(self.prime.points) >= 5

    @property
    def walls_in(self) -> bool:
        """Whether its prime holds the other side. Four points do not hold a high anchor."""
        return self.has_a_long_prime or (self.prime is not None and not self.other.has_high_anchor)

    @property
    def anchors(self) -> list[int]:
        """Those that the other side has still to pass."""
        return [point for point in features.anchors(self.own) if BAR - point < rearmost(self.other.own)]

    @property
    def back(self) -> int:
        return features.checkers_on(self.own, BACK)

    @property
    def beyond_the_midpoint(self) -> int:
        return features.checkers_on(self.own, range(MIDPOINT + 1, BAR + 1))

    @property
    def zone(self) -> int:
        return features.checkers_on(self.own, ZONE)

    @property
    def home_anchors(self) -> list[int]:
        """Those in the other side's board. Its bar point shelters nothing."""
        return [point for point in self.anchors if BAR - point in HOME]

    @property
    def not_home(self) -> int:
        """The checkers that are outside its board, or on the bar."""
        return features.checkers_on(self.own, range(HOME.stop, BAR + 1))

    @property
    def live_zone(self) -> int:
        """Those in the zone that have not passed the other side's last checker."""
        return features.checkers_on(
            self.own, range(features.in_contact(self.own, self.other.own).start, ZONE.stop)
        )

    @property
    def has_ammunition(self) -> bool:
        """Whether the count of its zone means anything: checkers on the lowest points attack nothing."""
        return self.live_zone >= 7 and not self.own[OFF] and features.checkers_on(self.own, range(1, 4)) <= 6

    @property
    def has_a_target(self) -> bool:
        """Blots on the ace and deuce points are primed, not attacked, until there is a board behind it."""
        return bool(self.other.own[BAR]) or self.other.has_a_forward_blot or len(self.home_points) >= 4

    @property
    def has_a_forward_blot(self) -> bool:
        """In the other side's board, on the 3-point or higher."""
        return any(BAR - point in HOME[2:] for point in self.blots)

    @property
    def blots(self) -> list[int]:
        return features.blots(self.own, self.other.own)

    @property
    def outside_blots(self) -> list[int]:
        """The blots that are not in the other side's home board."""
        return [point for point in self.blots if BAR - point not in HOME]

    @property
    def kept(self) -> set[int]:
        """The points of its board and its prime."""
        return {*self.home_points, *(self.prime.points if self.prime else ())}

    @property
    def spare_moves(self) -> int:
        """The pips that can be played before one of those must go, while the back checkers stay."""
        wall = self.other.prime
        stuck_from = min(BAR - wall.points[0], BACK.start + 1) if wall else BACK.start
        return features.pips_before_breaking(self.own, self.other.own, self.kept, stuck_from)

    @property
    def blocks(self) -> list[int]:
        """Its points, out to the 9-point, that the other side's last checker has still to pass."""
        return features.points_made(self.own, range(features.in_contact(self.own, self.other.own).start, 10))

    @property
    def is_hemmed_in(self) -> bool:
        """Whether even its leading back checker has all but one of the blocking points still to pass."""
        foremost = next((point for point in BACK if self.own[point]), 0)
        return bool(foremost) and sum(point < BAR - foremost for point in self.other.blocks) <= 1

    @property
    def is_stuck_low(self) -> bool:
        """Whether it is anchored behind three points or more, where a race lead is little use."""
        return bool(self.home_anchors) and not self.has_high_anchor and len(self.other.blocks) >= 3

    @property
    def blocked_numbers(self) -> int:
        """Of the six, for its last checker."""
        return len(HOME) - len(features.free_dice(self.own, self.other.own))

    @property
    def has_high_anchor(self) -> bool:
        return any(map(features.is_advanced, self.anchors))

    @property
    def race_lead(self) -> float:
        """As a share of its own pip count."""
        return pips(self.other.own) / pips(self.own) - 1

    @property
    def stays_for_a_shot(self) -> bool:
        """Whether it has lost the race to a side that has escaped, and so has no wish to jump a prime."""
        return not self.other.back and pips(self.own) > 1.2 * pips(self.other.own)

    @property
    def is_coming_home(self) -> bool:
        """Whether it has escaped, and has an anchor still to pass."""
        return not self.back and bool(self.other.anchors)

    @property
    def distance_to_pass(self) -> int:
        """In pips, between the two sides' last checkers."""
        return rearmost(self.own) - (BAR - rearmost(self.other.own))

    @property
    def is_bearing_in(self) -> bool:
        return rearmost(self.own) <= BAR_POINT + 1

    @property
    def stragglers(self) -> list[int]:
        """Its checkers beyond the midpoint, or the last one if that is alone and can be hit."""
        last = rearmost(self.own)
        is_alone = self.own[last] == 1 and last not in HOME and self.other.shots([last]) >= DIRECT_SHOT
        return [point for point in range(MIDPOINT + 1, BAR) if self.own[point]] or [last] * is_alone

    @property
    def is_stripped(self) -> bool:
        """Whether no spare is in range of its best open home point, nor two of any other worth making."""
        best, *others = [point for point in reversed(HOME) if self.own[point] < 2] or [0]
        has_pair = any(features.builders(self.own, point) >= 2 for point in others if point > 2)
        return not features.builders(self.own, best) and not has_pair

    @property
    def is_at_the_edge(self) -> bool:
        """Whether a checker stands right behind a prime that one number jumps."""
        wall = self.other.prime
        return bool(wall and not wall.is_broken and not wall.is_full and self.own[BAR - wall.points[0] + 1])

    @property
    def is_at_a_shot(self) -> bool:
        """Whether the roller, against a side that has escaped, has a shot that may decide the game."""
        other = self.other
        return (
            self.on_roll
            and (
                (not other.back and pips(self.own) > pips(other.own))
                or self.kind is PositionType.LATE_CONTACT
            )
            and self.shots(other.outside_blots) >= DIRECT_SHOT
        )

    @property
    def board_mark(self) -> Mark:
        return self.mark(self.home_points, f"{len(self.home_points)}-point board")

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
        return f"{voice.possessive} {POINT_NAMES.get(near, f'{near}-point')}"

    def points(self, numbers: Sequence[int], whose: str = "") -> str:
        """Such as "your 6- and 5-points"; not for the ace and deuce points."""
        if len(numbers) == 1:
            return f"{whose} {numbers[0]}-point" if whose else self.point(numbers[0])
        return f"{whose or self.voice.possessive} {listed(f'{number}-' for number in numbers)}points"

    def mark(self, points: Iterable[int], label: str) -> Mark:
        """Of this player's checkers on these points."""
        return Mark(self.on_roll, tuple(point for point in points if self.own[point]), label)

    def stretch(self, points: Iterable[int], label: str) -> Mark:
        return Mark(self.on_roll, tuple(points), label, whole_points=True)

    def says(self, predicate: str, *marks: Mark) -> Clause:
        return Clause(self.voice, predicate, marks)


def joined(clauses: Sequence[Clause]) -> str:
    """Such as "you lead the race 136 to 157 and have a four-point board, and they have no anchor"."""
    subjects = dict.fromkeys(clause.subject for clause in clauses)
    return ", and ".join(
        f"{subject.pronoun} {_predicates([each.predicate for each in clauses if each.subject == subject])}"
        for subject in subjects
    )


def _predicates(predicates: list[str]) -> str:
    """A verb that they all share is said once."""
    verbs, objects = zip(*(predicate.split(maxsplit=1) for predicate in predicates), strict=True)
    is_short = all(len(each.split()) <= 5 for each in objects[:-1])
    return f"{verbs[0]} {listed(objects)}" if set(verbs) == {"have"} and is_short else listed(predicates)
