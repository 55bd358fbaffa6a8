"""What every drill is: it makes problems, steps through their questions, and explains them."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.explain.figures import Explanation
from trainer.learning.verdict import Verdict

LEVELS = (1, 2, 3)
"""From the clearest decisions to the closest."""

Tags = Mapping[str, str]
"""What Progress groups by and a custom session asks for.

A problem may have `score` ("3-5": the player's away score, then the opponent's), `position_type`,
`stakes` (money), `ask` (double, take) and `motif`. A grade may have `direction` (missed_double, early_double,
wrong_take, wrong_pass, too_good_missed; two are joined by "+") and `fault` (position, score).
"""

NO_FOCUS: Tags = MappingProxyType({})

Json = Mapping[str, Any]
"""A JSON object, as the record stores it."""


class Game(StrEnum):
    BACKGAMMON = "backgammon"
    BRIDGE = "bridge"


class Unit(StrEnum):
    """What a cost is measured in. Costs of different units are never added."""

    EQUITY = "equity"
    CHANCE = "chance"
    """Chance of success given up, from 0 to 1."""
    TRICKS = "tricks"
    MATCHPOINTS = "matchpoints"
    """Share of a top given up, from 0 to 1."""
    MISS = "miss"
    """Distance of an estimate from the truth, from 0 to 1."""


class Skill(NamedTuple):
    """What is scheduled: a kind of decision, or in a drill of facts, one fact."""

    key: str
    """Stored for ever. Unique within its drill."""
    title: str
    commonness: float = 1.0
    """How often it comes up at the table, from 0 to 1. The commonest are introduced first."""


@dataclass(frozen=True, slots=True, eq=False)
class Listing:
    """A drill's entry in the catalogue: all that can be known of it without loading its code."""

    key: str
    game: Game
    title: str
    blurb: str
    """One line for the list of drills."""
    lesson: str
    """The key of the course's unit whose lesson a newcomer to it reads first."""
    code: str
    """Where its `Drill` is, under `trainer.drills`: "bluff.drill:BLUFF"."""
    skills: tuple[Skill, ...]
    weight: float = 0.3
    """Of its skills in the mix, from 0 to 1."""
    at_table: bool = False
    """Whether it sets real boards or suit combinations, which are most of the mix."""
    is_facts: bool = False
    """Whether each skill is one fact, reviewed by asking it once."""
    focus_options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The tags that `make` can aim at, with their values; an empty tuple allows any."""
    back_shows: Callable[[str], Iterable[tuple[str, str]]] | None = None
    """From a fact's skill, the drill and skill of each fact that the back of its card gives away."""

    def skill_title(self, key: str) -> str:
        return next((skill.title for skill in self.skills if skill.key == key), self.title)

    def can_aim_at(self, tag: str, value: str) -> bool:
        return tag in self.focus_options and value in (self.focus_options[tag] or [value])


class ProblemData(Protocol):
    def to_json(self) -> Json:
        """Stored for ever: fields may be added, but none renamed."""


Data = TypeVar("Data", bound=ProblemData, default=ProblemData)
_Data_co = TypeVar("_Data_co", bound=ProblemData, default=ProblemData, covariant=True)


@dataclass(frozen=True)
class Problem(Generic[_Data_co]):
    """A problem with its answer key. It is stored whole, and `catalogue.read_problem` reads it back."""

    drill: str
    skill: str
    level: int
    solver: str
    """The name and version of what made the key."""
    data: _Data_co
    tags: Tags = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "drill": self.drill,
            "skill": self.skill,
            "level": self.level,
            "solver": self.solver,
            "data": self.data.to_json(),
            "tags": dict(self.tags),
        }


@dataclass(frozen=True, slots=True)
class Grade:
    verdict: Verdict
    cost: float
    unit: Unit
    headline: str
    """Follows the verdict's name: "passing costs 0.246 (4.1% of the match)". May be empty when right."""
    right_answer: str
    """In words."""
    step_costs: tuple[float, ...]
    """One for each answer given."""
    parts: Mapping[str, float] = field(default_factory=dict)
    """Figures that the record keeps apart, such as the doubler's and the taker's error."""
    tags: Tags = field(default_factory=dict)


class Preferences(NamedTuple):
    """The settings that change how a problem is asked."""

    estimate_first: bool = False
    language: str = "en"
    """Of the honour letters."""


class Solution(NamedTuple):
    questions: list[Question]
    answer: str
    """In words."""
    explanation: Explanation


class Drill(ABC, Generic[Data]):
    """An answer is a string: a choice's key, a number as `Estimate.read` accepts it, or a card's rank."""

    is_slow_to_explain: ClassVar[bool] = False
    """Whether `explain` may take longer than a window can wait. It is then safe on a second thread."""

    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.key = listing.key

    @abstractmethod
    def read_data(self, stored: Json, skill: str, solver: str) -> Data:
        """The value that wrote this JSON, in this or any earlier release."""

    @abstractmethod
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[Data]:
        """A fresh problem; the same seed gives the same one.

        `focus` outranks `skill`: where they conflict, the problem names the skill that it really has.
        """

    @abstractmethod
    def step(self, problem: Problem[Data], answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        """The next question, or the grade. Quick, and never needs the engine. InputError for a bad answer."""

    @abstractmethod
    def explain(self, problem: Problem[Data], answers: Sequence[str], solvers: Solvers) -> Explanation:
        """The coach's view of a graded attempt. It never needs the engine."""

    @abstractmethod
    def best_answer(self, problem: Problem[Data], answers: Sequence[str], solvers: Solvers) -> str:
        """The key to the question that follows these answers."""

    @abstractmethod
    def describe(self, problem: Problem[Data], solvers: Solvers) -> dict[str, Any]:
        """The problem for `trainer problems`: a whole `question`, the `answer`, and its own fields."""

    def solution(self, problem: Problem[Data], solvers: Solvers) -> Solution:
        """Every question with the answer and its reason, where there is no attempt: on paper or in Anki."""
        questions: list[Question] = []
        answers: list[str] = []
        while not isinstance(step := self.step(problem, answers, solvers), Grade):
            questions.append(step)
            answers.append(self.best_answer(problem, answers, solvers))
        return Solution(questions, step.right_answer, self.explain(problem, answers, solvers))

    def caption(self, problem: Problem[Data]) -> str:
        """A few words that tell this problem from others in a list, with no solving: "AJ9 opposite 432"."""
        return self.listing.skill_title(problem.skill)

    def clipboard(self, problem: Problem[Data]) -> str:
        """What Ctrl+C copies. It does not give the answer away."""
        return self.caption(problem)

    def identity(self, problem: Problem[Data]) -> object:
        """The JSON value that two problems share when a player would call them the same."""
        return problem.data.to_json()

    def picture(self, problem: Problem[Data]) -> Hashable | None:
        """The board or holding, whatever is asked about it. A session shows none more than twice."""
        return None

    def twin(self, problem: Problem[Data], rng: Random, solvers: Solvers) -> Problem[Data]:
        """A near twin, whose answer differs about half the time."""
        return self.make(problem.skill, problem.level, rng, solvers)

    def always_has_a_twin(self, problem: Problem[Data]) -> bool:
        """Whether the twin follows a right answer too."""
        return False

    def vary(self, problem: Problem[Data], rng: Random) -> Problem[Data]:
        """The same decision in another dress: colours or sides changed, choices reshuffled."""
        return problem

    def can_deal_again(self, problem: Problem[Data], grade: Grade) -> bool:
        return False

    def deal_again(self, problem: Problem[Data], answers: Sequence[str]) -> Problem | None:
        """The same decision on cards that punish these answers. It is played unrated and not recorded."""
        return None

    def tailor(self, problem: Problem[Data], preferences: Preferences) -> Problem[Data]:
        """The problem as this player wants it asked. May be applied again with other preferences."""
        return problem

    def as_answered(self, problem: Problem[Data], answers: Sequence[str]) -> Problem[Data]:
        """The problem to store with a graded attempt: with whatever the drill itself played in reply."""
        return problem

    def fingerprint(self, problem: Problem[Data]) -> str:
        text = json.dumps([self.key, self.identity(problem)], sort_keys=True)
        return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()

    def read(self, stored: Json) -> Problem[Data]:
        skill, solver = stored["skill"], stored["solver"]
        data = self.read_data(stored["data"], skill, solver)
        return Problem(self.key, skill, stored["level"], solver, data, stored["tags"])
