"""Fact cards: how the missing cards of a suit break, with and without a known long suit."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from trainer.bridge.odds.cards import Suit, in_order, without
from trainer.bridge.odds.vacant import breaks
from trainer.bridge.suits.holding import RANKS
from trainer.drills.contract import NO_FOCUS, Json, Problem, Tags
from trainer.drills.estimates import FactCard, Truth
from trainer.drills.odds import listing
from trainer.drills.odds.break_data import Break, BreakData
from trainer.drills.odds.deal import suit_row
from trainer.drills.odds.drill import SOLVER
from trainer.drills.odds.grading import tolerance_hint
from trainer.drills.odds.scene import with_working
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.english import count_of, percent
from trainer.errors import InputError
from trainer.explain.figures import DealDiagram, Explanation, Seat, Section, Table
from trainer.explain.odds.words import NUMBERS, holding_text
from trainer.explain.odds.working import break_chart

_RARE = 0.12
_MISSING_FIRST = "J8T5397246"
FACTS = {fact.key: fact for fact in listing.BREAKS}


class SuitBreak(FactCard[BreakData]):
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[BreakData]:
        if skill not in FACTS:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        chance = float(FACTS[skill].chance())
        data = BreakData(FACTS[skill], chance, 0.01 if chance < _RARE else 0.02)
        return Problem(self.key, skill, level, SOLVER, data)

    def read_data(self, stored: Json, skill: str, solver: str) -> BreakData:
        return BreakData.from_json(stored)

    def truth(self, problem: Problem[BreakData]) -> Truth:
        data = problem.data
        return Truth(100 * data.chance, 100 * data.tolerance, Estimate(tolerance_hint(data.tolerance)))

    def front(self, problem: Problem[BreakData]) -> Question:
        fact, reply = problem.data.fact, self.truth(problem).reply
        return Question(_prompt(fact), reply, _diagram(fact), _story(fact))

    def explain(self, problem: Problem[BreakData], answers: Sequence[str], solvers: Solvers) -> Explanation:
        fact = problem.data.fact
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
            if abs(usual.chance() - fact.chance()) > problem.data.tolerance:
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
        return with_working(f"{reason}.", _shortcut(usual), warning, table, Section("Chart", (chart,)))

    def describe(self, problem: Problem[BreakData], solvers: Solvers) -> dict[str, object]:
        return {
            "question": self.clipboard(problem),
            "answer": self.best_answer(problem, (), solvers),
            "chance": problem.data.chance,
            "tolerance": problem.data.tolerance,
        }

    def clipboard(self, problem: Problem[BreakData]) -> str:
        fact = problem.data.fact
        return f"{_story(fact)} {_prompt(fact)}"


def _diagram(fact: Break) -> DealDiagram:
    """A suit in which just so many cards are missing."""
    missing = in_order(_MISSING_FIRST[: fact.missing])
    yours = without(RANKS, missing)
    north, south = (Seat((suit_row(Suit.SPADES, yours[start::2]),)) for start in (0, 1))
    west, east = (
        Seat(notes=(count_of(length, "heart"),) if length else ())
        for length in (fact.west_side, fact.east_side)
    )
    return DealDiagram(north, east, south, west, ("Missing", holding_text(missing, " ")))


def _story(fact: Break) -> str:
    known = "You know nothing about the other suits."
    if fact.west_side:
        known = (
            f"West has pre-empted with {NUMBERS[fact.west_side]} hearts, "
            f"and East has {NUMBERS[fact.east_side]}. You know nothing else."
        )
    return f"The defenders hold {NUMBERS[fact.missing]} spades. {known}"


def _prompt(fact: Break) -> str:
    return (
        "How often do the spades break "
        f"{fact.name}{'' if fact.longer == fact.shorter else ', either way round'}?"
    )


def _shortcut(usual: Break) -> str:
    rule = "an odd number of cards usually breaks as evenly as it can"
    if usual.missing % 2 == 0:
        rule = "an even number of cards usually does not break evenly, unless it is two"
    figures = ", ".join(f"{each.name} is {float(each.chance()):.0%}" for each in usual.neighbours()[:3])
    return f"{rule}. With nothing else known, {figures}."


SUIT_BREAK = SuitBreak(listing.SUIT_BREAK)
