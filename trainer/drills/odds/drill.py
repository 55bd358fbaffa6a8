"""The drill that is made of scenes: it searches for a good one, asks it and grades it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from trainer.bridge.odds.layouts import ImpossibleError
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Listing, Preferences, Problem, Tags
from trainer.drills.odds import listing
from trainer.drills.odds.grading import ChoiceKey, EstimateKey, Key, read_key
from trainer.drills.odds.scene import Decision, Distance, Scene
from trainer.drills.odds.scenes import doors, honour_odds, opening_lead, restricted_choice, vacant_places
from trainer.drills.questions import Choice, Choices, Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.figures import Explanation
from trainer.explain.odds.words import in_letters

SOLVER = "bridge-odds 1"

Shown = TypeVar("Shown")


@dataclass(frozen=True, slots=True)
class OddsData:
    scene: Scene
    key: Key
    language: str | None = None
    """Of the honour letters, once the problem has been tailored to a player."""

    @property
    def choices(self) -> Choices:
        assert isinstance(self.scene, Decision)
        assert isinstance(self.key, ChoiceKey)
        labels = self.scene.options()
        return Choices(tuple(Choice(choice, labels[choice]) for choice in self.key.order))

    def translated(self, shown: Shown) -> Shown:
        return in_letters(shown, self.language or "en")

    def to_json(self) -> Json:
        language = {"language": self.language} if self.language else {}
        return {"scene": self.scene.to_json(), **self.key.to_json(), **language}


OddsProblem = Problem[OddsData]


def _search(deal: Callable[[], Scene], distance: Distance[Scene], tries: int) -> Scene:
    """The first scene that meets the criteria, or else the nearest of `tries` fair ones."""
    fair: list[tuple[float, Scene]] = []
    while len(fair) < tries:
        try:
            scene = deal()
            short_by = distance(scene)
        except ImpossibleError:
            continue
        if short_by == 0:
            return scene
        if short_by is not None:
            fair.append((short_by, scene))
    return min(fair, key=lambda found: found[0])[1]


class OddsDrill(Drill[OddsData]):
    """One kind of scene for each skill. Answers are graded by the key stored with the problem."""

    def __init__(self, listing: Listing, scenes: Sequence[type[Scene]]) -> None:
        super().__init__(listing)
        self._kinds = {kind.skill: kind for kind in scenes}

    def read_data(self, stored: Json, skill: str, solver: str) -> OddsData:
        return OddsData(
            self._kind(skill).from_json(stored["scene"]), read_key(stored), stored.get("language")
        )

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> OddsProblem:
        kind = self._kind(skill)
        scene = _search(lambda: kind.draw(rng, level), kind.criteria(rng, level), kind.tries)
        return self._problem(scene, level, rng)

    def twin(self, problem: OddsProblem, rng: Random, solvers: Solvers) -> OddsProblem:
        first, level = problem.data.scene, problem.level
        distance = first.criteria(rng, level)
        # An extreme scene has few fair neighbours. After many tries, any fresh scene will do.
        neighbours = (first.similar(rng, level) for _ in range(3 * first.tries))
        twin = _search(
            lambda: next(neighbours, None) or first.draw(rng, level),
            lambda scene: None if scene == first else distance(scene),
            first.tries,
        )
        return self._problem(twin, level, rng)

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
        return data.translated(Question(scene.prompt(), reply, scene.diagram(), scene.story()))

    def explain(self, problem: OddsProblem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        scene = problem.data.scene
        explanation = scene.explain()
        return problem.data.translated(replace(explanation, scene=explanation.scene or scene.diagram()))

    def best_answer(self, problem: OddsProblem, answers: Sequence[str], solvers: Solvers) -> str:
        return problem.data.key.answer

    def describe(self, problem: OddsProblem, solvers: Solvers) -> dict[str, object]:
        key = problem.data.key
        fields = {"question": self.clipboard(problem), "answer": key.answer}
        if isinstance(key, EstimateKey):
            return {**fields, "chance": key.chance, "tolerance": key.tolerance}
        choices = {choice.key: choice.label for choice in problem.data.choices.options}
        return {**fields, "choices": choices, "chances": key.chances}

    def caption(self, problem: OddsProblem) -> str:
        return problem.data.translated(problem.data.scene.caption())

    def clipboard(self, problem: OddsProblem) -> str:
        scene = problem.data.scene
        return problem.data.translated(f"{scene.caption()}. {scene.story()} {scene.prompt()}")

    def identity(self, problem: OddsProblem) -> object:
        return [problem.skill, problem.data.scene.to_json()]

    def _kind(self, skill: str) -> type[Scene]:
        if skill not in self._kinds:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        return self._kinds[skill]

    def _problem(self, scene: Scene, level: int, rng: Random) -> OddsProblem:
        return Problem(self.key, scene.skill, level, SOLVER, OddsData(scene, scene.key(rng, level)))


VACANT_PLACES = OddsDrill(listing.VACANT_PLACES, vacant_places.SCENES)
RESTRICTED_CHOICE = OddsDrill(listing.RESTRICTED_CHOICE, restricted_choice.SCENES)
DOORS = OddsDrill(listing.DOORS, doors.SCENES)
HONOUR_ODDS = OddsDrill(listing.HONOUR_ODDS, honour_odds.SCENES)
OPENING_LEAD = OddsDrill(listing.OPENING_LEAD, opening_lead.SCENES)
