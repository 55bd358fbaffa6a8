"""The drill that is made of scenes: it searches for a good one, asks it and grades it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import Any

from trainer.bridge.odds.layouts import ImpossibleError
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Listing, Preferences, Problem, Tags
from trainer.drills.odds import listing
from trainer.drills.odds.grading import grade_decision, grade_estimate, tolerance_hint, typed_percent
from trainer.drills.odds.letters import in_letters
from trainer.drills.odds.scene import Decision, Misfit, Scene
from trainer.drills.odds.scenes import doors, honour_odds, opening_lead, restricted_choice, vacant_places
from trainer.drills.questions import Choice, Choices, Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.figures import Explanation

SOLVER = "bridge-odds 1"


def _search(deal: Callable[[], Scene], misfit: Misfit, tries: int) -> Scene:
    fair: list[tuple[float, Scene]] = []
    while len(fair) < tries:
        try:
            scene = deal()
            distance = misfit(scene)
        except ImpossibleError:
            continue
        if distance == 0:
            return scene
        if distance is not None:
            fair.append((distance, scene))
    return min(fair, key=lambda found: found[0])[1]


def _language(problem: Problem) -> str:
    return str(problem.data.get("language", "en"))


class OddsDrill(Drill):
    """One kind of scene for each skill. Answers are graded by the key stored with the problem."""

    def __init__(self, listing: Listing, scenes: Sequence[type[Scene]]) -> None:
        super().__init__(listing)
        self.scenes = scenes

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        kind = self._kind(skill)
        return self._pose(
            _search(lambda: kind.deal(rng, level), kind.wanted(rng, level), kind.tries), level, rng
        )

    def twin(self, problem: Problem, rng: Random, solvers: Solvers) -> Problem:
        first, level = self.scene_of(problem), problem.level
        wanted = first.wanted(rng, level)
        # After many poor neighbours, such as those of an extreme scene, any fresh scene will do.
        neighbours = (first.nudged(rng, level) for _ in range(3 * first.tries))
        twin = _search(
            lambda: next(neighbours, None) or first.deal(rng, level),
            lambda scene: None if scene == first else wanted(scene),
            first.tries,
        )
        return self._pose(twin, level, rng)

    def vary(self, problem: Problem, rng: Random) -> Problem:
        scene = self.scene_of(problem)
        if isinstance(scene, Decision):
            return replace(problem, data={**problem.data, "order": scene.order(rng)})
        return problem

    def tailor(self, problem: Problem, preferences: Preferences) -> Problem:
        return replace(problem, data={**problem.data, "language": preferences.language})

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        scene, key = self.scene_of(problem), problem.data
        reply: Choices | Estimate
        if isinstance(scene, Decision):
            labels = scene.options()
            reply = Choices(tuple(Choice(choice, labels[choice]) for choice in key["order"]))
            if answers:
                return grade_decision(key["chances"], reply, answers[0])
        else:
            reply = Estimate(tolerance_hint(key["tolerance"]))
            if answers:
                return grade_estimate(key["chance"], key["tolerance"], reply.read(answers[0]) / 100)
        return in_letters(Question(scene.prompt(), reply, scene.diagram(), scene.story()), _language(problem))

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        scene = self.scene_of(problem)
        explanation = scene.explain()
        return in_letters(
            replace(explanation, scene=explanation.scene or scene.diagram()), _language(problem)
        )

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        if "chance" in problem.data:
            return typed_percent(problem.data["chance"])
        chances: dict[str, float] = problem.data["chances"]
        return max(chances, key=chances.__getitem__)

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        scene = self.scene_of(problem)
        fields = {"question": self.clipboard(problem), "answer": self.best_answer(problem, (), solvers)}
        if isinstance(scene, Decision):
            choices = {choice: scene.options()[choice] for choice in problem.data["order"]}
            return {**fields, "choices": choices, "chances": problem.data["chances"]}
        return {**fields, "chance": problem.data["chance"], "tolerance": problem.data["tolerance"]}

    def caption(self, problem: Problem) -> str:
        return in_letters(self.scene_of(problem).caption(), _language(problem))

    def clipboard(self, problem: Problem) -> str:
        scene = self.scene_of(problem)
        return in_letters(f"{scene.caption()}. {scene.story()} {scene.prompt()}", _language(problem))

    def identity(self, problem: Problem) -> object:
        return [problem.skill, problem.data["scene"]]

    def scene_of(self, problem: Problem) -> Scene:
        return self._kind(problem.skill)(**problem.data["scene"])

    def _kind(self, skill: str) -> type[Scene]:
        for kind in self.scenes:
            if kind.skill == skill:
                return kind
        raise InputError(f"the drill {self.key} has no skill {skill!r}")

    def _pose(self, scene: Scene, level: int, rng: Random) -> Problem:
        return Problem(
            self.key, scene.skill, level, SOLVER, {"scene": asdict(scene), **scene.key(rng, level)}
        )


VACANT_PLACES = OddsDrill(listing.VACANT_PLACES, vacant_places.SCENES)
RESTRICTED_CHOICE = OddsDrill(listing.RESTRICTED_CHOICE, restricted_choice.SCENES)
DOORS = OddsDrill(listing.DOORS, doors.SCENES)
HONOUR_ODDS = OddsDrill(listing.HONOUR_ODDS, honour_odds.SCENES)
OPENING_LEAD = OddsDrill(listing.OPENING_LEAD, opening_lead.SCENES)
