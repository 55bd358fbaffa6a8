"""Fact cards: how the missing cards of a suit break, with and without a known long suit."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from random import Random

from trainer.bridge.odds.cards import Defender, Suit, in_order, without
from trainer.bridge.odds.vacant import Vacant, breaks
from trainer.bridge.suits.holding import HAND_SIZE, RANKS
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
from trainer.explain.odds.words import NUMBERS, holding_text, how_often, places_text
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
        chance = float(_chance(FACTS[skill]))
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
        headers = ("Break", "Chance")
        rows: list[tuple[str, ...]] = [(each.name, percent(_chance(each))) for each in neighbours]
        reason = _rule(fact.missing)
        if fact.west_side:
            reason = (
                f"{places_text(Defender.WEST, _vacant(fact).west, _vacant(fact).east)}. When one suit breaks "
                "badly, the others are likelier to, with the length in the other hand."
            )
            rows = [
                (*row, percent(_chance(each))) for row, each in zip(rows, usual.neighbours(), strict=True)
            ]
        table = Table(
            f"{NUMBERS[fact.missing].title()} cards missing",
            (*headers, "No side suit") if fact.west_side else headers,
            tuple(rows),
            (neighbours.index(fact),),
        )
        chart = break_chart(breaks(fact.missing, _vacant(fact)), fact.missing, fact.longer, fact.shorter)
        shortcut = f"remember this break as about {_roughly(problem.data)}."
        return with_working(reason, shortcut, "", table, Section("Chart", (chart,)))

    def describe(self, problem: Problem[BreakData], solvers: Solvers) -> dict[str, object]:
        return {
            "question": self.clipboard(problem),
            "answer": self.best_answer(problem, (), solvers),
            "chance": problem.data.chance,
            "tolerance": problem.data.tolerance,
        }

    def clipboard(self, problem: Problem[BreakData]) -> str:
        fact = problem.data.fact
        hearts = f", West {NUMBERS[fact.west_side]} hearts and East {NUMBERS[fact.east_side]}" * bool(
            fact.west_side
        )
        return f"The defenders hold {NUMBERS[fact.missing]} spades{hearts}. {_story(fact)} {_prompt(fact)}"


def _vacant(fact: Break) -> Vacant:
    return Vacant(HAND_SIZE - fact.west_side, HAND_SIZE - fact.east_side)


def _chance(fact: Break) -> Fraction:
    return breaks(fact.missing, _vacant(fact)).chance(lambda west: west in (fact.longer, fact.shorter))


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
    if fact.west_side:
        return "West has pre-empted, and you have counted the hearts. You know nothing else."
    return "You know nothing about the other suits."


def _prompt(fact: Break) -> str:
    return (
        "How often do the spades break "
        f"{fact.name}{'' if fact.longer == fact.shorter else ', either way round'}?"
    )


def _rule(missing: int) -> str:
    if missing == 2:
        return (
            "Two cards break evenly a little more often than not: the first leaves less room for the second."
        )
    if missing % 2:
        return "An odd number of cards usually breaks as evenly as it can."
    return (
        "An even number of cards usually does not break evenly. The next break can lie either way round, so "
        "it counts twice."
    )


def _roughly(data: BreakData) -> str:
    """The simplest fraction that would be marked right."""
    if data.chance < _RARE:
        return f"once in {round(1 / data.chance)}"
    fractions = (Fraction(round(data.chance * whole), whole) for whole in count(2))
    return how_often(next(each for each in fractions if abs(each - data.chance) <= data.tolerance + 1e-9))


SUIT_BREAK = SuitBreak(listing.SUIT_BREAK)
