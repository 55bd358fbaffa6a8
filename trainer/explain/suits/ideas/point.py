"""One point of an idea, and whether it is the answer to another line."""

from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

from trainer.bridge.suits.lines.contrast import Claim, Lies, Study
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.steps import Kind

_ENOUGH_OF_THE_LOSS = 0.6


class Rival(NamedTuple):
    place: int
    kind: Kind
    """Of the step with which it leaves the best line. Playing from the top counts as cashing."""
    loses: Lies

    @classmethod
    def of(cls, study: Study, line: Line) -> "Rival":
        levels = study.solver.start.unseen.levels
        partings = (
            (place, other)
            for place, (ours, other) in enumerate(zip_longest(study.steps, line.steps))
            if not (ours and other and ours[:2] == other[:2] and levels[ours.card] == levels[other.card])
        )
        place, step = next(partings, (len(study.steps), None))
        return cls(place, step.kind if step else Kind.CASH, study.gains_on(line))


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

    def answers(self, rival: Rival) -> bool:
        is_about_it = rival.kind in self.against and rival.place >= self.from_place
        return is_about_it and rival.loses.mostly(self.claim, _ENOUGH_OF_THE_LOSS)
