"""A short scene from the table that asks for one decision or one estimate, and the drill made of such."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Self

from trainer.bridge.odds.layouts import ImpossibleError
from trainer.drills.contract import NO_FOCUS, Drill, Game, Grade, Problem, Skill, Tags
from trainer.drills.figures import Explanation, Figure, Paragraph, Section
from trainer.drills.odds.grading import grade_decision, grade_estimate, tolerance_hint, typed_percent
from trainer.drills.questions import Choice, Choices, Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError

SOLVER = "bridge-odds 1"

Misfit = Callable[[Any], float | None]
"""How far a scene is from the one wanted: 0 when it will do, None when it is no fair problem at all."""


@dataclass(frozen=True)
class Scene(ABC):
    """Its fields are plain JSON, stored for ever with the problem: rename none."""

    skill: ClassVar[Skill]
    tries: ClassVar[int] = 20
    """How many fair scenes to look at before settling for the nearest. It bounds the time taken."""

    @classmethod
    @abstractmethod
    def deal(cls, rng: Random, level: int) -> Self: ...

    @classmethod
    @abstractmethod
    def wanted(cls, rng: Random, level: int) -> Misfit: ...

    def nudged(self, rng: Random, level: int) -> Self:
        """A scene much like this one."""
        return self.deal(rng, level)

    @abstractmethod
    def story(self) -> str:
        """What has happened, with every assumption that the answer needs."""

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def diagram(self) -> Figure: ...

    @abstractmethod
    def caption(self) -> str: ...

    @abstractmethod
    def key(self, rng: Random, level: int) -> dict[str, Any]: ...

    @abstractmethod
    def explain(self) -> Explanation: ...


class Decision(Scene):
    margins: ClassVar[tuple[float, ...]] = (0.16, 0.07, 0.02)
    """By level, the least lead of the best choice over the next."""

    @abstractmethod
    def options(self) -> dict[str, str]:
        """The label of each choice."""

    @abstractmethod
    def chances(self) -> dict[str, Fraction]:
        """How often each choice succeeds."""

    @abstractmethod
    def rule_holds(self) -> bool:
        """Whether the simple rule finds the best choice."""

    @property
    def best(self) -> str:
        chances = self.chances()
        return max(chances, key=chances.__getitem__)

    @classmethod
    def wanted(cls, rng: Random, level: int) -> Misfit:
        by_rule = rng.random() < 0.5
        widest, narrowest = (1, *cls.margins)[level - 1 : level + 1]

        def misfit(scene: Decision) -> float | None:
            best, second, *_ = sorted(scene.chances().values(), reverse=True)
            margin = float(best - second)
            if margin < cls.margins[-1]:
                return None
            return (scene.rule_holds() != by_rule) + max(0, margin - widest, narrowest - margin)

        return misfit

    def order(self, rng: Random) -> list[str]:
        return rng.sample(sorted(self.options()), len(self.options()))

    def key(self, rng: Random, level: int) -> dict[str, Any]:
        chances = {choice: float(chance) for choice, chance in self.chances().items()}
        return {"order": self.order(rng), "chances": chances}


class Estimation(Scene):
    tolerances: ClassVar[tuple[float, ...]] = (0.05, 0.04, 0.03)
    """By level."""
    span: ClassVar[tuple[float, float]] = (0.1, 0.9)
    """Answers are spread evenly over this range, so that no figure is a safe guess."""

    @abstractmethod
    def truth(self) -> Fraction: ...

    @classmethod
    def wanted(cls, rng: Random, level: int) -> Misfit:
        target = rng.uniform(*cls.span)

        def misfit(scene: Estimation) -> float | None:
            truth = float(scene.truth())
            return max(0, abs(truth - target) - cls.tolerances[-1]) if 0 < truth < 1 else None

        return misfit

    def misled_by(self, shortcut: Fraction) -> bool:
        return abs(shortcut - self.truth()) > self.tolerances[-1]

    def key(self, rng: Random, level: int) -> dict[str, Any]:
        return {"chance": float(self.truth()), "tolerance": self.tolerances[level - 1]}


def lesson_of(reason: str, shortcut: str, warning: str, working: Figure, *more: Section) -> Explanation:
    """The reason; then the working and the shortcut for the table, with a warning if it fails here."""
    advice = [Paragraph(f"At the table: {shortcut}")]
    if warning:
        advice.append(Paragraph(warning, warning=True))
    return Explanation(reason, (Section("Working", (*advice, working)), *more))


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


class OddsDrill(Drill):
    """One kind of scene for each skill. Answers are graded by the key stored with the problem."""

    game = Game.BRIDGE
    scenes: ClassVar[tuple[type[Scene], ...]]

    def __init_subclass__(cls) -> None:
        cls.skills = tuple(scene.skill for scene in cls.scenes)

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
        return Question(scene.prompt(), reply, scene.diagram(), scene.story())

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        scene = self.scene_of(problem)
        explanation = scene.explain()
        return replace(explanation, scene=explanation.scene or scene.diagram())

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
        return self.scene_of(problem).caption()

    def clipboard(self, problem: Problem) -> str:
        scene = self.scene_of(problem)
        return f"{scene.caption()}. {scene.story()} {scene.prompt()}"

    def identity(self, problem: Problem) -> object:
        return [problem.skill, problem.data["scene"]]

    def scene_of(self, problem: Problem) -> Scene:
        return self._kind(problem.skill)(**problem.data["scene"])

    def _kind(self, skill: str) -> type[Scene]:
        for kind in self.scenes:
            if kind.skill.key == skill:
                return kind
        raise InputError(f"the drill {self.key} has no skill {skill!r}")

    def _pose(self, scene: Scene, level: int, rng: Random) -> Problem:
        return Problem(
            self.key, scene.skill.key, level, SOLVER, {"scene": asdict(scene), **scene.key(rng, level)}
        )
