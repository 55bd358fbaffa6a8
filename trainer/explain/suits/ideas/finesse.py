"""The first step of a line that is not a winner, with all that its reasons are drawn from."""

from functools import cached_property

from trainer.bridge.suits.lines.contrast import Contrast, Study
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, step_in_words
from trainer.bridge.suits.lines.steps import (
    FINESSES,
    Kind,
    Step,
    as_played,
    natural_steps,
)
from trainer.bridge.suits.turn import Turn
from trainer.explain.suits.ideas.holdings import (
    Through,
)

USUALLY, SELDOM = 0.6, 0.35
TEMPTING = 0.015
"""The least chance for which a player would think of another play."""


class Finesse:
    def __init__(self, study: Study, place: int, turn: Turn) -> None:
        self.study = study
        self.place = place
        self.turn = turn
        self.step = step = study.steps[place]
        self.next = next(iter(study.steps[place + 1 :]), None)
        if self.next and (later := study.turn_before(place + 1)):
            self.next = as_played(self.next, [later])
        assert study.line.plan
        self.plan = list(study.line.plan.main_line())[place]
        self.through = Through(study, step)
        self.name = card_name(step.card)
        self.natural = natural_steps(turn, False)
        self.cashing = study.worse(place, (each for each in self.natural if each.kind is Kind.CASH))
        """What is won and lost by cashing a winner instead, unless that is as good."""

    @cached_property
    def cashing_next(self) -> Contrast | None:
        """The same of the next round, where that goes through the same defender."""
        turn = self.study.turn_before(self.place + 1) if self.goes_through_him_again else None
        cashes = [step for step in natural_steps(turn, False) if step.kind is Kind.CASH] if turn else []
        return self.study.worse(self.place + 1, cashes)

    @property
    def leads_to_another_play(self) -> bool:
        """Whether the next step needs a reason of its own."""
        return bool(self.next and self.next.kind in (*FINESSES, Kind.DUCK) and not self.is_repeated)

    def others(self, *kinds: Kind) -> list[Step]:
        """From the same hand."""
        return [step for step in self.natural if step.kind in kinds and step.leader == self.step.leader]

    def is_equal(self, step: Step) -> bool:
        levels = self.study.solver.start.unseen.levels
        return levels[step.card] == levels[self.step.card]

    @property
    def goes_through_him_again(self) -> bool:
        return bool(self.next and self.next.kind in FINESSES and self.next.leader == self.step.leader)

    @property
    def is_repeated(self) -> bool:
        return bool(self.next and self.goes_through_him_again and self.is_equal(self.next))

    @property
    def play(self) -> str:
        return step_in_words(self.step) + f" on the {ROUNDS[self.place]} round" * bool(self.place)
