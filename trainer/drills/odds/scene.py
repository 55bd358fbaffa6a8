"""A short scene from the table that asks for one decision or one estimate."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Self

from trainer.explain.figures import Explanation, Figure, Paragraph, Section

Misfit = Callable[[Any], float | None]
"""How far a scene is from the one wanted: 0 when it will do, None when it is no fair problem at all."""


@dataclass(frozen=True)
class Scene(ABC):
    """Its fields are plain JSON, stored for ever with the problem: rename none."""

    skill: ClassVar[str]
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

    def spread_figure(self) -> Fraction:
        """The figure that is spread over `span`."""
        return self.truth()

    @classmethod
    def wanted(cls, rng: Random, level: int) -> Misfit:
        target = rng.uniform(*cls.span)

        def misfit(scene: Estimation) -> float | None:
            figure = float(scene.spread_figure())
            return max(0, abs(figure - target) - cls.tolerances[-1]) if 0 < figure < 1 else None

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
