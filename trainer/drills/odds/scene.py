"""A short scene from the table that asks for one decision or one estimate."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import ClassVar, Self, TypeVar

from trainer.bridge.odds.layouts import ImpossibleError
from trainer.drills.contract import LEVELS, Json
from trainer.drills.odds.deal import Deal
from trainer.drills.odds.grading import ChoiceKey, EstimateKey, Key
from trainer.explain.figures import Explanation, Figure, Paragraph, Section

HABITS_LEVEL = LEVELS[-1]
"""The only level at which a defender, or the host, has a stated habit."""

_ROUNDING = 0.005
"""A player rounds his sum to a whole percentage."""

Kind = TypeVar("Kind")
Distance = Callable[[Kind], float | None]
"""How far a scene is from the one wanted: 0 when it will do, None when it is no fair problem at all."""


@dataclass(frozen=True)
class Scene(ABC):
    skill: ClassVar[str]
    levels: ClassVar[tuple[int, ...]] = LEVELS
    """Those at which it is set. A skill may have one kind of decision and one kind of estimate."""
    tries: ClassVar[int] = 20
    """How many fair scenes to look at before settling for the nearest. It bounds the time taken."""

    @classmethod
    @abstractmethod
    def draw(cls, rng: Random, level: int) -> Self:
        """A scene at random. It may raise ImpossibleError, now or when its odds are worked out."""

    @classmethod
    @abstractmethod
    def criteria(cls, rng: Random, level: int) -> Distance[Self]:
        """What the next problem should be like. It is drawn at random, so that no answer is a safe guess."""

    @classmethod
    @abstractmethod
    def from_json(cls, stored: Json) -> Self: ...

    @abstractmethod
    def to_json(self) -> Json: ...

    def similar(self, rng: Random, level: int) -> Self:
        """A scene much like this one."""
        return self.draw(rng, level)

    def deal(self, rng: Random) -> Deal | None:
        """Whole hands and play that fit the story, and change no odds. It may raise ImpossibleError."""
        return None

    @abstractmethod
    def story(self) -> str:
        """What has happened, with every assumption that the answer needs and the diagram lacks."""

    def facts_shown(self) -> str:
        """What the diagram says beside the hands, for when there is only text."""
        return ""

    def whole_story(self) -> str:
        return f"{self.facts_shown()} {self.story()}".strip()

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def diagram(self, answered: bool = False) -> Figure:
        """What the scene itself knows. A deal fills in the other cards."""

    @abstractmethod
    def caption(self) -> str: ...

    @abstractmethod
    def key(self, rng: Random, level: int) -> Key: ...

    @abstractmethod
    def explain(self) -> Explanation: ...


class Decision(Scene):
    margins: ClassVar[tuple[float, ...]] = (0.16, 0.07, 0.02)
    """By level, the least lead of the best choice over the next."""
    guess_share: ClassVar[float] = 0.5
    """How often the obvious guess should be right."""
    paired_shares: ClassVar[tuple[float, ...]] = (0, 0, 0)
    """By level, how often a coin picks between two similar scenes whose answers differ.

    Then nothing that the two have in common, such as the call, says which answer is right.
    """
    pair_tries: ClassVar[int] = 2
    """As `tries`, for pairs."""

    @abstractmethod
    def options(self) -> dict[str, str]:
        """The label of each choice."""

    @abstractmethod
    def chances(self) -> dict[str, Fraction]:
        """How often each choice succeeds."""

    @abstractmethod
    def rule_holds(self) -> bool:
        """Whether the rule of thumb finds the best choice."""

    @property
    def best(self) -> str:
        chances = self.chances()
        return max(chances, key=chances.__getitem__)

    def method_works(self) -> bool:
        """Whether the sum that the explanation teaches finds the best choice. No other scene is set."""
        return True

    def guess_holds(self) -> bool:
        """Whether the obvious guess is right. Usually that is the rule of thumb."""
        return self.rule_holds()

    def counterparts(self, rng: Random, level: int) -> Iterator[Self]:
        """Scenes that look like this one, among which to seek one with another answer."""
        for _ in range(self.tries):
            with suppress(ImpossibleError):
                yield self.similar(rng, level)

    def distance_from(self, level: int) -> float | None:
        """How far the best choice's lead is from what the level asks. None if it is no fair problem."""
        widest, narrowest = (1, *self.margins)[level - 1 : level + 1]
        best, second, *_ = sorted(self.chances().values(), reverse=True)
        margin = float(best - second)
        if margin < self.margins[-1] or not self.method_works():
            return None
        return max(0, margin - widest, narrowest - margin)

    @classmethod
    def criteria(cls, rng: Random, level: int) -> Distance[Self]:
        by_guess = rng.random() < cls.guess_share

        def distance(scene: Decision) -> float | None:
            short_by = scene.distance_from(level)
            return None if short_by is None else short_by + (scene.guess_holds() != by_guess)

        return distance

    def order(self, rng: Random) -> tuple[str, ...]:
        return tuple(rng.sample(sorted(self.chances()), len(self.chances())))

    def key(self, rng: Random, level: int) -> Key:
        chances = {choice: float(chance) for choice, chance in self.chances().items()}
        return ChoiceKey(self.order(rng), chances)


class Estimation(Scene):
    tolerances: ClassVar[tuple[float, ...]] = (0.05, 0.04, 0.03)
    """By level."""
    span: ClassVar[tuple[float, float]] = (0.1, 0.9)
    """Answers are spread evenly over this range, so that no figure is a safe guess."""
    allows_evens: ClassVar[bool] = True
    """False where a blind 50% is what the drill should cure, so that it must not pass."""

    @abstractmethod
    def truth(self) -> Fraction: ...

    def by_method(self) -> Fraction:
        """What the sum taught for the table gives. A scene is set only if that would pass."""
        return self.truth()

    def spread_figure(self) -> Fraction:
        """The figure that is spread over `span`."""
        return self.truth()

    @classmethod
    def criteria(cls, rng: Random, level: int) -> Distance[Self]:
        target = rng.uniform(*cls.span)

        def distance(scene: Estimation) -> float | None:
            figure = float(scene.spread_figure())
            error = abs(scene.by_method() - scene.truth())
            if not 0 < figure < 1 or error > cls.tolerances[level - 1] - _ROUNDING:
                return None
            if not cls.allows_evens and abs(figure - 0.5) <= cls.tolerances[level - 1] + _ROUNDING:
                return None
            return max(0, abs(figure - target) - cls.tolerances[-1])

        return distance

    def misled_by(self, shortcut: Fraction) -> bool:
        return abs(shortcut - self.truth()) > self.tolerances[-1]

    def key(self, rng: Random, level: int) -> Key:
        return EstimateKey(float(self.truth()), self.tolerances[level - 1])


def with_working(reason: str, shortcut: str, warning: str, working: Figure, *more: Section) -> Explanation:
    """The reason; then the working and the shortcut for the table, with a warning if it fails here."""
    advice = [Paragraph(f"At the table: {shortcut}")]
    if warning:
        advice.append(Paragraph(warning, warning=True))
    return Explanation(reason, (Section("Working", (*advice, working)), *more))
