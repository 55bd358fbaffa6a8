"""The search for a scene that suits the level and gives nothing away, and for a deal that fits it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TypeVar

from trainer.bridge.odds.layouts import ImpossibleError
from trainer.drills.odds.deal import Deal
from trainer.drills.odds.scene import Decision, Distance, Scene

Kind = TypeVar("Kind")
Search = Callable[[], Sequence[Scene]]


def search_for(kind: type[Scene], level: int, rng: Random) -> Search:
    """It finds one fresh scene, or a pair for a coin to pick from."""
    if issubclass(kind, Decision) and rng.random() < kind.paired_shares[level - 1]:
        return lambda: _pair(kind, level, rng)
    return lambda: [_nearest(_fair(lambda: kind.draw(rng, level), kind.criteria(rng, level)), kind.tries)]


def twin_scene(first: Scene, level: int, rng: Random) -> Scene:
    distance = first.criteria(rng, level)
    # An extreme scene has few fair neighbours. After many tries, any fresh scene will do.
    draws = iter((first.similar,) * 3 * first.tries)
    twins = _fair(
        lambda: next(draws, first.draw)(rng, level), lambda scene: None if scene == first else distance(scene)
    )
    return _nearest(twins, first.tries)


def with_deal(find: Search, rng: Random) -> tuple[Scene, Deal | None]:
    """One of the first scenes found that can all be dealt, or the answer that is easier to deal would win."""
    while True:
        scenes = find()
        with suppress(ImpossibleError):
            return rng.choice([(scene, scene.deal(rng)) for scene in scenes])


def _fair(draw: Callable[[], Kind], distance: Distance[Kind]) -> Iterator[tuple[float, Kind]]:
    """Scenes that make fair problems, each with its distance from the criteria."""
    while True:
        with suppress(ImpossibleError):
            scene = draw()
            if (short_by := distance(scene)) is not None:
                yield short_by, scene


def _nearest(scenes: Iterator[tuple[float, Kind]], tries: int) -> Kind:
    seen = []
    for short_by, scene in islice(scenes, tries):
        if not short_by:
            return scene
        seen.append((short_by, scene))
    return min(seen, key=lambda found: found[0])[1]


def _pair(kind: type[Decision], level: int, rng: Random) -> tuple[Decision, Decision]:
    """Two similar scenes whose answers differ. One of them should suit the level."""

    def draw() -> tuple[Decision, Decision]:
        first = kind.draw(rng, level)
        for second in first.counterparts(rng, level):
            if first.distance_from(level) is None:
                break
            with suppress(ImpossibleError):
                if second.best != first.best and second.distance_from(level) is not None:
                    return first, second
        raise ImpossibleError("no similar scene has another answer")

    pairs = _fair(draw, lambda pair: min(scene.distance_from(level) or 0 for scene in pair))
    return _nearest(pairs, kind.pair_tries)
