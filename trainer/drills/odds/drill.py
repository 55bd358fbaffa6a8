"""The drill that is made of scenes: it searches for a good one, asks it and grades it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Listing, Preferences, Problem, Tags
from trainer.drills.odds import listing
from trainer.drills.odds.deal import Deal
from trainer.drills.odds.generate import Search, search_for, twin_scene, with_deal
from trainer.drills.odds.grading import ChoiceKey, EstimateKey, Key, read_key
from trainer.drills.odds.scene import Decision, Scene
from trainer.drills.odds.scenes import (
    doors,
    format_1,
    honour_odds,
    opening_lead,
    restricted_choice,
    vacant_places,
)
from trainer.drills.questions import Choice, Choices, Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.figures import DealDiagram, Explanation, Figure
from trainer.explain.odds.words import in_letters

SOLVER = "bridge-odds 1"
_FORMAT_1_SCENES: dict[str, type[Scene]] = {kind.skill: kind for kind in format_1.SCENES}

Shown = TypeVar("Shown")


@dataclass(frozen=True, slots=True)
class OddsData:
    scene: Scene
    key: Key
    deal: Deal | None
    """None for the doors, and in problems of format 1."""
    language: str | None = None
    """Of the honour letters, once the problem has been tailored to a player."""

    @property
    def choices(self) -> Choices:
        assert isinstance(self.scene, Decision)
        assert isinstance(self.key, ChoiceKey)
        labels = self.scene.options()
        return Choices(tuple(Choice(choice, labels[choice]) for choice in self.key.order))

    def diagram(self, answered: bool) -> Figure:
        sketch = self.scene.diagram(answered)
        return (
            self.deal.diagram(sketch, answered) if self.deal and isinstance(sketch, DealDiagram) else sketch
        )

    def translated(self, shown: Shown) -> Shown:
        return in_letters(shown, self.language or "en")

    def to_json(self) -> Json:
        deal = {"deal": self.deal.to_json()} if self.deal else {}
        language = {"language": self.language} if self.language else {}
        return {"scene": self.scene.to_json(), **self.key.to_json(), **deal, **language}


OddsProblem = Problem[OddsData]


class OddsDrill(Drill[OddsData]):
    """Each skill has its kind of scene. Answers are graded by the key stored with the problem."""

    def __init__(self, listing: Listing, scenes: Sequence[type[Scene]]) -> None:
        super().__init__(listing)
        self._scenes = scenes

    def read_data(self, stored: Json, skill: str, solver: str) -> OddsData:
        key = read_key(stored)
        deal = Deal.from_json(stored["deal"]) if "deal" in stored else None
        kind = (None if deal else _FORMAT_1_SCENES.get(skill)) or self._kind(
            skill, lambda kind: issubclass(kind, Decision) == isinstance(key, ChoiceKey)
        )
        return OddsData(kind.from_json(stored["scene"]), key, deal, stored.get("language"))

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> OddsProblem:
        kind = self._kind(skill, lambda kind: level in kind.levels)
        return self._problem(search_for(kind, level, rng), level, rng)

    def twin(self, problem: OddsProblem, rng: Random, solvers: Solvers) -> OddsProblem:
        scene, level = problem.data.scene, problem.level
        if problem.data.deal and scene.levels:
            return self._problem(lambda: [twin_scene(scene, level, rng)], level, rng)
        # A scene of format 1 may have no neighbour that can be dealt.
        while (twin := self.make(problem.skill, level, rng, solvers)).data.scene == scene:
            pass
        return twin

    def vary(self, problem: OddsProblem, rng: Random) -> OddsProblem:
        data = problem.data
        if isinstance(data.scene, Decision) and isinstance(data.key, ChoiceKey):
            key = replace(data.key, order=data.scene.order(rng))
            return replace(problem, data=replace(data, key=key))
        return problem

    def tailor(self, problem: OddsProblem, preferences: Preferences) -> OddsProblem:
        return replace(problem, data=replace(problem.data, language=preferences.language))

    def step(self, problem: OddsProblem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        data, scene, key = problem.data, problem.data.scene, problem.data.key
        if answers:
            return (
                key.grade(answers[0]) if isinstance(key, EstimateKey) else key.grade(data.choices, answers[0])
            )
        reply: Choices | Estimate = key.reply if isinstance(key, EstimateKey) else data.choices
        return data.translated(Question(scene.prompt(), reply, data.diagram(answered=False), scene.story()))

    def explain(self, problem: OddsProblem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        data = problem.data
        return data.translated(replace(data.scene.explain(), scene=data.diagram(answered=True)))

    def best_answer(self, problem: OddsProblem, answers: Sequence[str], solvers: Solvers) -> str:
        return problem.data.key.answer

    def describe(self, problem: OddsProblem, solvers: Solvers) -> dict[str, object]:
        key, deal = problem.data.key, problem.data.deal
        fields = {
            "question": self.clipboard(problem),
            "answer": key.answer,
            "story": problem.data.scene.whole_story(),
            "deal": deal.to_json() if deal else None,
        }
        if isinstance(key, EstimateKey):
            return {**fields, "chance": key.chance, "tolerance": key.tolerance}
        choices = {choice.key: choice.label for choice in problem.data.choices.options}
        return {**fields, "choices": choices, "chances": key.chances}

    def caption(self, problem: OddsProblem) -> str:
        return problem.data.translated(problem.data.scene.caption())

    def clipboard(self, problem: OddsProblem) -> str:
        scene = problem.data.scene
        return problem.data.translated(
            f"{problem.data.deal or scene.caption()}. {scene.whole_story()} {scene.prompt()}"
        )

    def identity(self, problem: OddsProblem) -> object:
        return [problem.skill, problem.data.scene.to_json()]

    def _kind(self, skill: str, fits: Callable[[type[Scene]], bool]) -> type[Scene]:
        for kind in self._scenes:
            if kind.skill == skill and fits(kind):
                return kind
        raise InputError(f"the drill {self.key} has no skill {skill!r}")

    def _problem(self, find: Search, level: int, rng: Random) -> OddsProblem:
        scene, deal = with_deal(find, rng)
        return Problem(self.key, scene.skill, level, SOLVER, OddsData(scene, scene.key(rng, level), deal))


VACANT_PLACES = OddsDrill(listing.VACANT_PLACES, vacant_places.SCENES)
RESTRICTED_CHOICE = OddsDrill(listing.RESTRICTED_CHOICE, restricted_choice.SCENES)
DOORS = OddsDrill(listing.DOORS, doors.SCENES)
HONOUR_ODDS = OddsDrill(listing.HONOUR_ODDS, honour_odds.SCENES)
OPENING_LEAD = OddsDrill(listing.OPENING_LEAD, (*opening_lead.SCENES, format_1.LeadChance))
