"""What a hit is worth, and why it may not decide the game."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.position import BAR, OFF
from trainer.english import listed, percent
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.work_left import SELDOM
from trainer.explain.cube.wording import counted

_MANY_SHOTS = 13
_FEW_PIPS = 9


def after_a_hit(decision: Decision) -> str:
    """Where there are many shots, but a hit usually leaves a take."""
    hits, market, why = (
        decision.next_roll and decision.next_roll.outside_hits,
        decision.market,
        why_it_goes_on(decision),
    )
    if (
        not (hits and market and why and threats.shots(decision, _MANY_SHOTS))
        or decision.analysis.action.passes
    ):
        return ""
    return (
        f"Count the shots, but also ask what a hit is worth. After one {decision.doubler.voice.pronoun} win "
        f"only {percent(hits.win, 0)}, and it is usually still a take: {why}."
    ) * (hits.win > decision.analysis.chances.win and hits.share_losing(market) <= SELDOM)


def why_it_goes_on(decision: Decision) -> str:
    return listed(causes[:2]) if (causes := [*_causes(decision)]) else ""


def _causes(decision: Decision) -> Iterator[str]:
    me, other = decision.roller, decision.roller.other
    they, blots = other.voice.pronoun, [point for point in other.outside_blots if me.shots([point])]
    if other.own[BAR]:
        return
    if other.own[OFF] >= facts.A_HEAD_START:
        yield f"{they} have {counted(other.own[OFF], 'checker')} off"
    if facts.strong_board(other) and me.shots(blots) < features.DIRECT_SHOT:
        yield f"a loose hit risks a return shot against {other.voice.possessive} {facts.board_name(other)}"
    if len(me.home_points) <= 3:
        yield f"{they} enter with {features.entering_rolls(me.own)} rolls in 36"
    elif gaps := features.open_high_points(me.own):
        yield f"{me.voice.possessive} board lacks {me.points(gaps, 'the')}"
    if blots and (lost := BAR - min(blots)) <= _FEW_PIPS:
        yield f"the hit costs {other.voice.object} only {counted(lost, 'pip')}"
    if other.home_anchors:
        yield f"{they} have an anchor to fall back on"
    if me.back > 2 or (me.back and len(other.blocks) >= 3 and not me.has_high_anchor):
        yield f"{me.voice.pronoun} still have {counted(me.back, 'back checker')} to bring round"
