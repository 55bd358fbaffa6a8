"""Principles that the engine has priced on this board, by valuing it with their feature changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.contrasts import Contrast, Feature
from trainer.backgammon.features import BACK, DIRECT_SHOT, FULL_ATTACK, HOME
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import percent
from trainer.explain.cube.board.arguments import View
from trainer.explain.cube.board.coming_home import gaps
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.comparing import gammon_share
from trainer.explain.cube.lessons.contrast_words import contrast_sentence
from trainer.explain.cube.wording import counted

# In winning chance. A change that does more shows a different game, not a feature of this one.
_ANOTHER_GAME = 0.25
# A repair that leaves fewer wins than this was not what a double lacked.
_A_DOUBLE = 0.63
_A_JOB = 0.06


class Principle(NamedTuple):
    words: str
    themes: tuple[Theme, ...]
    """The arguments that name its feature."""
    rarity: float = 1.0
    """Any side would gain by another point or an escape, so those gains count for less."""


def priced_maxims(decision: Decision) -> Iterator[Maxim]:
    chances, roller = decision.analysis.chances, decision.roller
    for contrast in decision.evidence.contrasts:
        side = roller if contrast.shifts[0].by_roller else roller.other
        gain = contrast.win - chances.win
        gain += (contrast.win_gammon - chances.win_gammon) / 2 * decision.gammons_matter
        principle = _PRINCIPLES[contrast.feature](decision, side, contrast)
        # Where it gains gammons but loses wins, it argues both ways.
        is_mixed = (contrast.win - chances.win) * contrast.way < -0.01 or gain * contrast.way < 0
        if principle and abs(contrast.win - chances.win) <= _ANOTHER_GAME and not is_mixed:
            example = contrast_sentence(decision, contrast)
            yield Maxim(abs(gain) * principle.rarity, gain < 0, principle.themes, principle.words, example)


def _is_only_pips(decision: Decision, contrast: Contrast) -> bool:
    """Freeing a checker also gains in the race, and where little blocks it that is all it does."""
    me = decision.roller
    return (
        contrast.feature is Feature.FREED
        and bool(me.back)
        and not (me.is_hemmed_in and len(me.other.blocks) >= 3)
    )


def work_to_do(decision: Decision) -> str:
    """For a take that nothing else explains: the doubler's dearest unfinished job."""
    win, tasks = (
        decision.analysis.chances.win,
        (Feature.FREED, Feature.POINT_MADE, Feature.CLEARED, Feature.TIDIED),
    )
    left = [
        each
        for each in decision.evidence.contrasts
        if each.feature in tasks
        and not _is_only_pips(decision, each)
        and each.way > 0
        and _A_JOB <= each.win - win <= _ANOTHER_GAME
    ]
    if not left or decision.analysis.action.passes or not decision.roller.other.back:
        return ""
    example = contrast_sentence(decision, max(left, key=lambda each: each.win))
    return (
        f"Ask what the doubler has still to do, since that is where the other side's chances lie. {example}"
    )


def _dead_checkers(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    if len(contrast.shifts) < 2 or features.has_crashed(side.own) or side.other.own[BAR]:
        return None
    if abs(contrast.win - decision.analysis.chances.win) < 0.04 or not features.open_high_points(side.own):
        return None
    return Principle(
        f"Look at {side.voice.possessive} buried checkers: they can neither attack nor block, so with high "
        "points still open a board is weaker than its count of points.",
        (Theme.BURIED, Theme.GAPPY_BOARD),
        1.6,
    )


def _checkers_to_free(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    other, themes = (
        side.other,
        (Theme.STILL_BACK, Theme.STUCK, Theme.TO_CLEAR, Theme.STRAGGLER, Theme.PRIME, Theme.HOME_PRIME),
    )
    if not side.on_roll or not other.back:
        return None
    if not side.back:
        if not other.anchors or contrast.win < decision.analysis.chances.win + 0.06:
            return None
        return Principle("A race lead is not banked until the last checkers are safely past.", themes)
    if not _is_only_pips(decision, contrast) and (side.prime or len(side.home_points) >= 4):
        wall = "A prime" if side.prime else "A strong board"
        return Principle(
            f"{wall} wins only if its owner's back checkers get out before it has to break, so look at both "
            "ends of the board.",
            themes,
            0.7,
        )
    if side.back == 1 and (other.zone >= 9 or len(other.home_points) >= 3):
        return Principle(
            "A last checker that has still to get round can be attacked, and is the other side's way back "
            "into the game.",
            themes,
            0.6,
        )
    return None


def _open_point(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    other, point = side.other, contrast.shifts[0].target
    if not side.on_roll or not other.back:
        return None
    if point in gaps(side):
        return Principle(
            "An open point in front of an anchor leaves fewer places to land, so shots come more often.",
            (Theme.GAPPY_BOARD,),
            1.5,
        )
    made = len(side.home_points)
    if made > 2 or point not in HOME or other.anchors or other.back < 2 or side.prime or side.zone < 8:
        return None
    return Principle(
        f"An attack needs a board behind it: against {counted(made, 'home point')} a hit checker enters with "
        f"{features.entering_rolls(side.own)} rolls in 36, and soon anchors or hits back.",
        (Theme.OPEN_POINTS,),
        0.5,
    )


def _blots(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    other, roll = side.other, decision.next_roll
    if side.on_roll:
        if len(other.home_points) < 3 or other.shots(side.outside_blots) < DIRECT_SHOT:
            return None
        return Principle(
            "Against a good board, every loose blot is a way to lose: it must be tidied up, or risk a "
            "return shot.",
            (Theme.EXPOSED, Theme.STRAGGLER),
        )
    themes = (Theme.LOOSE_BLOTS, Theme.SHOTS, Theme.LAST_SHOT)
    if side.own[OFF]:
        return Principle(
            "Once several checkers are off, one closed-out checker can still win the race, so a second "
            "checker is what decides it.",
            themes,
        )
    fewer_gammons = decision.analysis.chances.win_gammon - contrast.win_gammon
    is_extra = any(shift.source not in BACK for shift in contrast.shifts)
    if side.back and is_extra and decision.gammons_matter and fewer_gammons >= 0.06:
        return Principle(
            "Count the loose blots: each is another checker to pick up, and extra checkers make the gammons.",
            themes,
            1.2,
        )
    hits = roll.good if roll and roll.good and roll.good.does(Kind.HIT) else None
    if (
        roll
        and hits
        and len(hits.deeds) == 1
        and not decision.plays_on
        and (missed := roll.win_without(hits)) > 0.55
    ):
        return Principle(
            f"Look at both sides of a shot. Here a hit wins {percent(hits.win, 0)} and a miss still "
            f"{percent(missed, 0)}, so the doubler has much to gain and little to regret.",
            themes,
            1.2,
        )
    return None


def _rear_point(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    if not side.on_roll or not side.is_coming_home or side.stragglers or not side.other.has_high_anchor:
        return None
    return Principle(
        "Against an anchor, most shots come as the rearmost point is cleared, so look at how it will be "
        "done.",
        (Theme.TO_CLEAR,),
        0.6,
    )


def _no_anchor(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    other = side.other
    if side.on_roll:
        if len(other.home_points) < 3 or side.own[BAR]:
            return None
        return Principle(
            "An attacker with no anchor has much to lose too: against a good board, one return hit turns "
            "the game.",
            (Theme.STILL_BACK,),
            0.8,
        )
    if other.zone < 8 or other.is_stripped or rearmost(other.own) in HOME:
        return None
    extra = decision.analysis.chances.win_gammon - contrast.win_gammon
    gammons = ", and the gammons mount" * (decision.gammons_matter and extra >= 0.06)
    words = (
        "In an attack, first ask whether the defender has an anchor. Without one, every hit may lead to a "
        f"close-out{gammons}."
    )
    return Principle(
        (other.kind is PositionType.BLITZ and gammon_share(decision)) or words,
        (Theme.NO_ANCHOR, Theme.ON_THE_BAR, Theme.ZONE, Theme.ATTACK),
        0.6,
    )


def _high_anchor(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    other = side.other
    if side.on_roll and side.prime and len(other.blocks) >= 3:
        return Principle(
            "A prime is only as good as its owner's back checkers. From a high anchor they cannot be "
            "attacked and are hard to trap, so the prime should last.",
            (Theme.ANCHOR,),
            0.8,
        )
    is_shelter = not side.on_roll and BAR - side.anchors[0] in HOME and not side.own[BAR]
    if other.is_coming_home or not is_shelter or (other.prime and other.prime.trapped == side.back):
        return None
    return Principle(
        "A high anchor cannot be closed out and is hard to prime, so it stays in the game to the end.",
        (Theme.ANCHOR,),
        0.8,
    )


def _low_anchor(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    if side.on_roll or side.other.kind is PositionType.LOW_ANCHOR or side.other.prime:
        return None
    return Principle(
        "Even a low anchor stops a close-out, which takes much of the sting out of an attack.",
        (Theme.ANCHOR,),
    )


def _thin_attack(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    other = side.other
    if not side.on_roll or other.anchors or side.own[BAR] or contrast.win < _A_DOUBLE:
        return None
    return Principle(
        f"An attack needs about {FULL_ATTACK} checkers in the zone, and with {side.zone} it often stalls.",
        (Theme.THIN_ATTACK,),
        1.1,
    )


def _far_from_home(decision: Decision, side: View, contrast: Contrast) -> Principle | None:
    if (
        side.on_roll
        or not decision.gammons_matter
        or contrast.win_gammon >= decision.analysis.chances.win_gammon
    ):
        return None
    return Principle(
        "Against a strong board, the gammon depends on how far the other checkers are from home.",
        (Theme.FAR_FROM_HOME,),
        0.5,
    )


_PRINCIPLES: dict[Feature, Callable[[Decision, View, Contrast], Principle | None]] = {
    Feature.UNBURIED: _dead_checkers,
    Feature.FREED: _checkers_to_free,
    Feature.POINT_MADE: _open_point,
    Feature.TIDIED: _blots,
    Feature.CLEARED: _rear_point,
    Feature.ANCHORED: _no_anchor,
    Feature.ANCHOR_LOWERED: _high_anchor,
    Feature.ANCHOR_SPLIT: _low_anchor,
    Feature.REINFORCED: _thin_attack,
    Feature.BROUGHT_HOME: _far_from_home,
}
