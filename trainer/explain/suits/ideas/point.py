"""One point of an idea, and whether it is the answer to another line."""

from collections.abc import Collection
from itertools import takewhile, zip_longest
from typing import NamedTuple

from trainer.bridge.suits.lines.contrast import Claim, Lie, Lies, Study
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.steps import WINNERS, Kind, Step
from trainer.explain.suits.ideas.holdings import honours

_ENOUGH_OF_THE_LOSS = 0.6
_NEARLY_SAFE = 0.8


class Rival(NamedTuple):
    place: int
    step: Step | None
    """With which it leaves the best line. None is playing from the top."""
    loses: Lies
    loses_to_length: bool
    """Whether it loses to a void or a bare honour, or to bad breaks where the line is nearly safe."""
    finesses_only_once: bool
    """Whether it begins with a finesse, and then cashes a winner."""

    @classmethod
    def of(cls, study: Study, line: Line) -> "Rival":
        levels = study.solver.start.unseen.levels
        partings = (
            (place, other)
            for place, (ours, other) in enumerate(zip_longest(study.steps, line.steps))
            if not (ours and other and ours[:2] == other[:2] and levels[ours.card] == levels[other.card])
        )
        place, step = next(partings, (len(study.steps), None))
        ours, theirs = (
            len(list(takewhile(lambda s: s.kind in WINNERS, each))) for each in (study.steps, line.steps)
        )
        if place < theirs < min(ours, len(line.steps)) and ours < len(study.steps):
            place, step = theirs, line.steps[theirs]  # Which winner came first is beside the point.
        loses, high = study.gains_on(line), set(honours(study))
        is_nearly_safe = bool(study.target) and study.works.chance > _NEARLY_SAFE

        def is_about_length(lie: Lie) -> bool:
            short = min(lie.values(), key=len)
            return len(short) < 2 and (is_nearly_safe or set(short) <= high)

        only_once = [each.kind for each in line.steps[:2]] == [Kind.FINESSE, Kind.CASH]
        return cls(place, step, loses, loses.mostly(is_about_length), only_once)

    @property
    def kind(self) -> Kind:
        return self.step.kind if self.step else Kind.CASH


class Point(NamedTuple):
    words: str
    against: Collection[Kind] = tuple(Kind)
    """The other plays that it argues against."""
    claim: Claim = bool
    """The layouts that it is about."""
    from_place: int = 0
    """It is no answer to a line that leaves on an earlier round."""
    covers_the_next: bool = False
    """Whether it also explains the step that follows."""
    covers_the_winners: bool = False
    """Whether it also explains the winners before it."""
    only_places_cards: bool = False
    """Whether it says who must hold an honour, and nothing of his length."""
    is_a_reply: bool = False
    """Whether it is worth making only to somebody who would try the other play."""

    def answers(self, rival: Rival) -> bool:
        is_about_it = rival.kind in self.against and rival.place >= self.from_place
        if self.only_places_cards and rival.loses_to_length:
            return False
        return is_about_it and rival.loses.mostly(self.claim, _ENOUGH_OF_THE_LOSS)
