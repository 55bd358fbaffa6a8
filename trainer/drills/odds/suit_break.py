"""Fact cards: how the missing cards of a suit break, with and without a known long suit."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from trainer.bridge.odds.vacant import Vacant, breaks
from trainer.bridge.suits.holding import HAND_SIZE
from trainer.drills.contract import NO_FOCUS, Drill, Game, Grade, Problem, Skill, Tags
from trainer.explain.figures import Explanation, Placard, Section, Table
from trainer.drills.odds.drill import SOLVER
from trainer.drills.odds.grading import grade_estimate, tolerance_hint, typed_percent
from trainer.drills.odds.scene import lesson_of
from trainer.explain.odds.words import NUMBERS, percent
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError

_RARE = 0.12


class Break(NamedTuple):
    """A break either way round, and West's and East's cards in a counted side suit."""

    longer: int
    shorter: int
    west_side: int = 0
    east_side: int = 0

    @property
    def missing(self) -> int:
        return self.longer + self.shorter

    @property
    def name(self) -> str:
        return f"{self.longer}–{self.shorter}"

    @property
    def vacant(self) -> Vacant:
        return Vacant(HAND_SIZE - self.west_side, HAND_SIZE - self.east_side)

    @property
    def key(self) -> str:
        side = f"-beside-{self.west_side}-{self.east_side}" if self.west_side else ""
        return f"{self.longer}-{self.shorter}{side}"

    @property
    def title(self) -> str:
        side = f" beside a {self.west_side}–{self.east_side} side suit" if self.west_side else ""
        return f"The {self.name} break{side}"

    def chance(self) -> Fraction:
        return breaks(self.missing, self.vacant).chance(lambda west: west in (self.longer, self.shorter))

    def neighbours(self) -> list[Break]:
        """Every break of as many cards, the most even first."""
        shorter = range(self.missing // 2, -1, -1)
        return [self._replace(longer=self.missing - fewer, shorter=fewer) for fewer in shorter]


COMMONNESS = {
    **dict.fromkeys((Break(3, 2), Break(4, 1), Break(3, 3), Break(4, 2), Break(2, 2), Break(3, 1)), 0.9),
    **dict.fromkeys((Break(2, 1), Break(4, 3), Break(4, 0), Break(5, 1), Break(5, 0), Break(5, 2)), 0.6),
    **dict.fromkeys((Break(1, 1), Break(3, 0), Break(4, 4), Break(5, 3)), 0.4),
    **{
        Break(*split, *side): 0.25
        for side in ((6, 2), (7, 1))
        for split in ((2, 2), (3, 2), (4, 1), (3, 3), (3, 0))
    },
}
FACTS = {fact.key: fact for fact in COMMONNESS}


class SuitBreak(Drill):
    key = "suit-break"
    game = Game.BRIDGE
    title = "Suit breaks"
    blurb = "How often the missing cards divide 3–2, 4–1 and so on, also after a pre-empt."
    lesson = "vacant-places"
    is_facts = True
    skills = tuple(Skill(fact.key, fact.title, commonness) for fact, commonness in COMMONNESS.items())

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        if skill not in FACTS:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        chance = float(FACTS[skill].chance())
        data = {"break": list(FACTS[skill]), "chance": chance, "tolerance": 0.01 if chance < _RARE else 0.02}
        return Problem(self.key, skill, level, SOLVER, data)

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        fact, key = Break(*problem.data["break"]), problem.data
        reply = Estimate(tolerance_hint(key["tolerance"]))
        if answers:
            return grade_estimate(key["chance"], key["tolerance"], reply.read(answers[0]) / 100)
        side = (("West's side suit", str(fact.west_side)), ("East's side suit", str(fact.east_side)))
        scene = Placard(
            f"{NUMBERS[fact.missing].title()} cards missing", fact.name, side if fact.west_side else ()
        )
        return Question(_prompt(fact), reply, scene, _story(fact))

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        # It brings in every model, which the launch must not wait for.
        from trainer.explain.odds.working import break_chart

        fact = Break(*problem.data["break"])
        usual, neighbours = Break(fact.longer, fact.shorter), fact.neighbours()
        reason = (
            f"With {NUMBERS[fact.missing]} cards missing, a {fact.name} break is {percent(fact.chance())}"
        )
        headers = ("Break", "Chance")
        rows: list[tuple[str, ...]] = [(each.name, percent(each.chance())) for each in neighbours]
        warning = ""
        if fact.west_side:
            reason += f" when West has {fact.vacant.west} vacant places and East {fact.vacant.east}"
            rows = [
                (*row, percent(each.chance())) for row, each in zip(rows, usual.neighbours(), strict=True)
            ]
            if abs(usual.chance() - fact.chance()) > problem.data["tolerance"]:
                warning = (
                    f"The usual {percent(usual.chance())} does not hold: when one suit breaks badly, "
                    "the others are likelier to."
                )
        table = Table(
            f"{NUMBERS[fact.missing].title()} cards missing",
            (*headers, "No side suit") if fact.west_side else headers,
            tuple(rows),
            (neighbours.index(fact),),
        )
        chart = break_chart(breaks(fact.missing, fact.vacant), fact.missing, fact.longer, fact.shorter)
        return lesson_of(f"{reason}.", _shortcut(usual), warning, table, Section("Chart", (chart,)))

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        return typed_percent(problem.data["chance"])

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        return {
            "question": self.clipboard(problem),
            "answer": self.best_answer(problem, (), solvers),
            "chance": problem.data["chance"],
            "tolerance": problem.data["tolerance"],
        }

    def clipboard(self, problem: Problem) -> str:
        fact = Break(*problem.data["break"])
        return f"{_story(fact)} {_prompt(fact)}"


def _story(fact: Break) -> str:
    known = "You know nothing about the other suits."
    if fact.west_side:
        known = (
            f"West has pre-empted with {NUMBERS[fact.west_side]} cards in another suit, "
            f"where East has {NUMBERS[fact.east_side]}. You know nothing else."
        )
    return f"The defenders hold {NUMBERS[fact.missing]} cards of your suit. {known}"


def _prompt(fact: Break) -> str:
    return (
        f"How often do they break {fact.name}{'' if fact.longer == fact.shorter else ', either way round'}?"
    )


def _shortcut(usual: Break) -> str:
    rule = "an odd number of cards usually breaks as evenly as it can"
    if usual.missing % 2 == 0:
        rule = "an even number of cards usually does not break evenly, unless it is two"
    figures = ", ".join(f"{each.name} is {float(each.chance()):.0%}" for each in usual.neighbours()[:3])
    return f"{rule}. With nothing else known, {figures}."


DRILL = SuitBreak()
