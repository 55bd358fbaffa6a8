"""A changed board in words, such as "with your 5-point made"."""

from __future__ import annotations

from trainer.backgammon.contrasts import Contrast, Feature
from trainer.explain.cube.arguments import View
from trainer.explain.cube.wording import spelt


def contrast_words(roller: View, contrast: Contrast) -> str:
    first, count = contrast.shifts[0], len(contrast.shifts)
    side = roller if first.by_roller else roller.other
    whose, source, target = side.voice.possessive, side.point(first.source), side.point(first.target)

    anchoring = " as an anchor" * (side.own[first.target] < 2 <= side.own[first.target] + count)

    def some(noun: str) -> str:
        return f"{whose} {noun}" if count == 1 else f"{whose} {spelt(count)} {noun}s"

    return {
        Feature.UNBURIED: f"with {some('deepest checker')} back on {target}",
        Feature.FREED: f"with {some('back checker')} safe on {target}",
        Feature.ENTERED: f"with {some('checker')} in from the bar on {target}{anchoring}",
        Feature.POINT_MADE: f"with {target} made",
        Feature.POINT_LOST: f"without {source}",
        Feature.TIDIED: f"with {whose} blot on {source} safe" if count == 1 else f"with {some('blot')} safe",
        Feature.CLEARED: f"with {source} already cleared",
        Feature.ANCHOR_LOWERED: f"with {whose} anchor back on {target}",
        Feature.BROUGHT_HOME: f"with {some('outside checker')} home",
    }[contrast.feature]


def feature_name(roller: View, contrast: Contrast) -> str:
    """What the change takes away."""
    side = roller if contrast.shifts[0].by_roller else roller.other
    whose = side.voice.possessive
    return {
        Feature.UNBURIED: f"{whose} dead checkers",
        Feature.FREED: f"{whose} blocked back checker{'s' * (side.back > 1)}",
        Feature.ENTERED: "the bar",
        Feature.POINT_MADE: f"{whose} open point",
        Feature.POINT_LOST: f"{whose} {'prime' if side.prime else 'board'}",
        Feature.TIDIED: f"{whose} loose position",
        Feature.CLEARED: f"{whose} rear point",
        Feature.ANCHOR_LOWERED: f"{whose} anchor",
        Feature.BROUGHT_HOME: f"{whose} long way home",
    }[contrast.feature]


def is_peculiar(roller: View, contrast: Contrast) -> bool:
    """Any side gains by a point and loses without one, so that alone says nothing of this board."""
    side = roller if contrast.shifts[0].by_roller else roller.other
    if contrast.feature is Feature.POINT_LOST:
        return bool(side.prime) or (
            len(side.home_points) >= 3 and not (side is roller and roller.other.anchors)
        )
    if contrast.feature is Feature.POINT_MADE:
        return side is roller and contrast.shifts[0].target >= 4 and len(side.home_points) >= 3
    if contrast.feature is Feature.FREED:
        return side is roller and side.other.good_points >= 4
    return contrast.feature is not Feature.BROUGHT_HOME
